import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.table import SYSTEMS, Table
from tracker.engine.base.refusal import Refusal
from tracker.engine.entry.quick.entry import completions, understand
from tracker.engine.entry.quick.reader import Reader
from tracker.engine.simulation.play import apply
from tracker.session.samples import sample_steps

TAM, MARA, OLD_TOM = "c-1", "c-2", "c-3"


@pytest.fixture(scope="module")
def state():
    table = Table("critical")
    for name in ("Tam", "Mara", "Old Tom", "Tamsin"):
        table.do("add", name=name, max_health=20)
    table.do("correct", who="Tamsin", presence="away")
    return table.state


@pytest.mark.parametrize(
    ("text", "step"),
    [
        ("tam 5", {"do": "damage", "who": TAM, "amount": 5}),
        ("5", {"do": "damage", "who": MARA, "amount": 5}),
        ("OLD TOM takes 2 damage", {"do": "damage", "who": OLD_TOM, "amount": 2}),
        ("tam, mara and old 3", {"do": "damage", "who": [TAM, MARA, OLD_TOM], "amount": 3}),
        ("tom 2", {"do": "damage", "who": OLD_TOM, "amount": 2}),
        ("rest tom", {"do": "rest", "who": [OLD_TOM]}),
        ("injure tom broken arm", {"do": "injure", "who": OLD_TOM, "name": "broken arm"}),
        ("heal mar 4", {"do": "heal", "who": MARA, "amount": 4}),
        ("mara treats tam", {"do": "field_treatment", "who": TAM, "healer": MARA}),
        (
            "mara treats tam for 4m failure",
            {
                "do": "field_treatment",
                "who": TAM,
                "healer": MARA,
                "takes": "4m",
                "result": {"success": False},
            },
        ),
        (
            "field treatment tam 4 hits 3",
            {"do": "field_treatment", "who": TAM, "takes": "4 minutes", "result": {"hits": 3}},
        ),
        ("injure tam broken arm", {"do": "injure", "who": TAM, "name": "broken arm"}),
        ("rest all", {"do": "rest", "who": [TAM, MARA, OLD_TOM]}),
        ("rest 3 nights tonight", {"do": "rest", "nights": 3, "_start": "tonight"}),
        ("+3d", {"do": "advance", "by": "3d", "rest": False}),
        ("+1d4h", {"do": "advance", "by": "1d 4h", "rest": False}),
        ("skip 2h 30m", {"do": "advance", "by": "2h 30m"}),
        ("note Tam owes 5 gold", {"do": "note", "text": "Tam owes 5 gold"}),
        ("add Ilse 10", {"do": "add", "name": "Ilse", "max_health": 10}),
    ],
)
def test_text_means_a_step(state, text, step):
    assert understand(state, text, selected=[MARA]).steps == (step,)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("ta 5", "could be Tam or Tamsin"),
        ("tam dances", "Expected a number or an action"),
        ("tam 5, mara", "Expected a number or an action"),
        ("zed 5", "Expected a name"),
        ("injure marra broken arm", "Did you mean Mara"),
        ("rest 2 nights tom", "does not fit"),
        ("tam 5 7", "does not fit"),
        ("tam, mara treats tom", "one character at a time"),
    ],
)
def test_it_says_what_it_expected(state, text, reason):
    with pytest.raises(Refusal, match=reason):
        understand(state, text)


def test_completions_offer_names_before_verbs(state):
    assert completions(state, "mara treats ta") == ["Tam", "Tamsin", "takes"]


def sample(system):
    table = Table(system)
    for step in sample_steps(table.system):
        table.do(step.pop("do"), **step)
    return table


SAMPLES = {system: sample(system) for system in SYSTEMS}


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_action_is_known_by_its_title(system):
    state = SAMPLES[system].state
    for action in state.system.actions:
        assert understand(state, action.title).steps[0]["do"] == action.id


@pytest.mark.parametrize("system", SYSTEMS)
@given(data=st.data())
def test_any_text_gets_a_reply_whose_steps_can_be_applied(system, data):
    table = SAMPLES[system]
    verbs = st.sampled_from([action.title for action in table.system.actions])
    known = [sheet.name for sheet in table.campaign.party] + [
        "all",
        "3",
        "-1",
        "2h",
        "success",
        "and",
        "someone",
        "2d6",
        "+3",
        "4,",
        "dead",
        "+1d",
    ]
    words = data.draw(st.lists(st.sampled_from(known) | st.text(max_size=4), max_size=5))
    words.insert(data.draw(st.integers(0, 1)), data.draw(verbs))
    reply = Reader(max).read(table.state, " ".join(words), ["c-1"])
    assert reply.hints
    if reply.steps:
        apply(table.system, table.campaign, reply.steps)
