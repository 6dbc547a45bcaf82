"""The interpreter's own promises: order, rolls, limits on a stranger's rulebook, and the engine's parts."""

import json

import pytest

from tests.systems.rulebook.books import ALL, system_of, table_with
from tests.table import SYSTEMS, Table
from tracker.engine.entry.proposal import Proposal
from tracker.engine.views.character_view import character_view
from tracker.engine.views.outlook import outlook
from tracker.engine.views.prognosis import prognosis
from tracker.engine.views.rule_differences import remarks
from tracker.storage.document import Document, encode, new_id
from tracker.storage.errors import Damaged
from tracker.storage.loading import decode

HP = '[pools.hp]\nmax = "100"\n'
HIT = f'{HP}[actions.hit]\ninputs.amount = {{}}\nthen = [{{ harm = "hp", by = "amount" }}]\n'


def grit(**sheet):
    table = Table(system_of("grit"))
    table.do("add", name="Tam", **sheet)
    return table


def test_the_journal_shows_each_effect_with_its_arithmetic():
    table = grit(medicine=2)
    table.do("hit", who="Tam", amount=10)
    table.do("stitch", healer="Tam", who="Tam", result={"outcome": "success", "rolls": [3]})
    table.do("advance", by="10m")
    assert (
        table.told()[1]
        == "Tam takes 10 damage. (Guard 4 → 0; Grit 12 → 6; Gash: Bleeding; Time runs out at Day 1, 09:00)"
    )
    assert "Grit 6 → 11; 5 Grit: 3 rolled, +2 for healer’s Medicine" in table.told()[3]
    assert "5 days: 7, −2 for Toughness" in table.told()[3]


@pytest.mark.parametrize("rolls", [[4, 6], [None, 6], [6]])
def test_rolls_go_by_the_order_written_and_one_that_is_not_needed_may_be_left_out(rolls):
    text = '[actions.zap]\nthen = [{ harm = "hp", by = "1d4", if = "no" }, { harm = "hp", by = "1d6" }]'
    table = table_with(HP + text)
    table.do("zap", who="Ash", result={"rolls": rolls})
    assert table["Ash"]["pools"]["hp"] == 94


@pytest.mark.parametrize(
    ("step", "reason"),
    [
        ({}, "Amount is needed."),
        ({"amount": -1}, "must be at least 0"),
        ({"amout": 1}, "Did you mean “amount”?"),
        ({"amount": 1, "healer": "Tam"}, "takes no “healer”"),
        ({"amount": 1, "result": {"rolls": [1]}}, "more rolls than dice"),
        ({"amount": 1, "result": {"outcome": "success"}}, "no outcome"),
    ],
)
def test_a_step_that_does_not_fit_its_action_is_refused(step, reason):
    assert reason in grit().refused("hit", who="Tam", **step).reason


def test_work_that_ends_without_its_result_asks_for_it_before_the_tick():
    table = grit()
    table.do("hit", who="Tam", amount=10)
    table.do("stitch", healer="Tam", who="Tam")
    table.do("advance", by="1h")
    assert (table.status["prompts"][0]["kind"], table["Tam"]["pools"]["grit"]) == ("result", 6)
    assert "Roll 1d4" in table.refused("answer", result={"outcome": "success"}).reason
    table.do("answer", result={"outcome": "Failure"})
    assert table["Tam"]["pools"]["grit"] == 5


def test_harm_breaks_a_rest_which_then_counts_towards_no_limit():
    table = grit()
    table.do("sleep")
    table.do("hit", who="Tam", amount=1, interrupts=False)
    assert table["Tam"]["busy"]
    table.do("hit", who="Tam", amount=1)
    assert not table["Tam"]["busy"]
    table.do("sleep")


def test_the_window_says_when_the_pools_will_be_restored_and_a_skip_can_rest_on_the_way():
    table = grit(grit=8)
    state = table.state
    tam = state.anyone("Tam")
    told = outlook(state, character_view(state, tam), prognosis(state, tam))
    assert "4 Grit back on Day 3, 06:00" in told  # 2 a sleep, so two nights from 22:00
    table.do("advance", by="2d", rest=True)
    assert table["Tam"]["pools"]["grit"] == 12


def test_a_correction_fires_no_trigger_and_keeps_pools_within_their_limits():
    table = grit()
    table.do("correct", who="Tam", toughness=1, grit=2)
    assert (table["Tam"]["pools"], table["Tam"]["injuries"]) == ({"grit": 2, "guard": 2}, [])
    assert "Toughness 2 → 1" in table.told()[-1]
    assert "maximum of 11" in table.refused("correct", who="Tam", grit=12).reason


def test_a_condition_of_the_gms_harms_by_the_main_action_and_changes_numbers():
    table = grit()
    table.do("condition", who="Tam", name="Poison", lasts="3 rounds", every="1 round", damage=2)
    table.do("condition", who="Tam", name="Weak", modifies={"Toughness": -1}, ends_with="sleep")
    table.do("advance", by="1m")
    assert (table["Tam"]["pools"], table["Tam"]["numbers"]["toughness"]) == ({"grit": 7, "guard": 0}, 1)
    table.do("sleep")
    table.do("advance", by="8h")
    assert table["Tam"]["active_conditions"] == []


def test_a_foe_needs_a_name_and_one_number_and_makes_no_death_saves():
    table = Table("srd5")
    table.do("add", name="Bandit", foe=True, count=2, max_hp=11)
    table.do("damage", who="Bandit 1", amount=40)
    table.do("add", name="Bandit", foe=True)
    assert (table["Bandit 1"]["injuries"], table.status["prompts"]) == ([], [])
    assert table["Bandit 3"]["pools"]["hp"] == 11


def test_a_dialog_has_a_box_for_each_roll_that_the_effects_reach():
    table = Table("cairn")
    table.do("add", name="Ash", max_hp=4)
    proposal = Proposal(table.system, table.campaign, {"do": "damage", "amount": 4})
    box = next(field for field in proposal.form.fields if getattr(field, "dice", None))
    proposal.edit({box.path: 5})
    assert proposal.start.outcome.campaign.party[0].injuries[0].name == "Broken rib"


def test_triggers_that_set_one_another_off_are_stopped_with_a_warning():
    again = '{ harm = "hp", by = 1 }'
    table = table_with(f'{HIT}[[triggers]]\non = "harm"\nthen = [{again}]')
    assert "keep setting one another off" in table.do("hit", who="Ash", amount=1).warnings[0]
    assert table["Ash"]["pools"]["hp"] == 100 - 1 - 12


def test_an_action_that_runs_itself_many_times_over_is_stopped():
    calls = ", ".join(['{ run = "echo" }'] * 30)
    assert table_with(f"{HP}[actions.echo]\nthen = [{calls}]").do("echo", who="Ash").warnings


def test_a_stage_that_comes_to_no_time_at_all_cannot_hang_the_clock():
    table = table_with(
        f'{HP}[injuries.loop.stages.a]\nafter = {{ time = "hp - 100 s", then = [{{ stage = "a" }}] }}'
    )
    assert "keeps falling due" in table.refused("add_injury", who="Ash", kind="loop").reason


def test_a_skip_over_endless_ticks_is_refused_and_their_forecast_gives_up(monkeypatch):
    monkeypatch.setattr("tracker.systems.rulebook.runtime.reckoner.MOST_EFFORT", 40_000)
    table = table_with(f'{HP}[injuries.drip.stages.a]\nevery = {{ time = "1 s" }}')
    table.do("add_injury", who="Ash", kind="drip")
    assert table["Ash"]["fit_at"] is None
    assert "Skip less" in table.refused("advance", by="52w").reason


def test_dividing_by_zero_refuses_the_gms_own_action_and_never_sticks_the_clock():
    bad = '[{ harm = "hp", by = "1 / luck" }, { end = true }]'
    table = table_with(f"""numbers.luck = {{}}
        {HP}
        [injuries.jinx.stages.a]
        after = {{ time = "1 hour", then = {bad} }}
        [actions.lift]
        on = "jinx"
        then = {bad}
    """)
    table.do("add_injury", who="Ash", kind="jinx")
    assert "actions.lift.then[1]. The formula divides by zero." in table.refused("lift", who="Ash").reason
    assert "divides by zero" in table.do("advance", by="1d").warnings[0]
    assert table["Ash"]["injuries"] == []


def test_a_key_that_is_taken_is_dropped_with_a_notice():
    system = table_with(f'{HP}[actions.nap]\nkey = "n"').system
    assert (system.action("nap").key, system.notices) == ("", ("Nap has no key: N belongs to the window.",))


@pytest.mark.parametrize("name", ALL)
def test_none_of_our_rulebooks_clashes_with_the_engine(name):
    assert system_of(name).notices == ()


@pytest.mark.parametrize(
    ("path", "value", "place"),
    [
        (("rulebook", "pools", "hp", "min"), "nonsense", "rulebook.pools.hp.min"),
        (("party", 0, "values", "hp"), "full", "values.hp"),
        (("party", 0, "injuries", 0, "stage"), "gone", "injuries[0]"),
        (("party", 0, "waiting", 0, "tasks", -1, "path"), ["actions", "gone"], "waiting[0]"),
        (("work", 0, "kind"), "gone", "work[0]"),
    ],
)
def test_a_file_that_does_not_fit_its_rulebook_is_refused_with_the_place(path, value, place):
    table = Table("srd5")
    table.do("add", name="Ash", hp=0)
    table.do("add", name="Birch")
    table.do("long_rest")
    table.do("advance", by="1m")
    inner = (raw := json.loads(encode(Document(table.system, new_id(), 0, table.campaign, []))))["campaign"]
    for key in path[:-1]:
        inner = inner[key]
    inner[path[-1]] = value
    with pytest.raises(Damaged) as caught:
        decode(json.dumps(raw).encode(), "road.sawbones", SYSTEMS)
    assert place in str(caught.value)


def test_a_rulebooks_own_round_is_no_house_rule():
    table = Table("cairn")
    assert (table.campaign.options.round_seconds, remarks(table.campaign)) == (10, {})


def test_a_template_gives_an_injury_its_kind_and_its_numbers():
    table = Table("basic")
    table.do("add", name="Ash")
    table.do("template", name="Broken arm", kind="injury", days=21, roll="1-6")
    table.do("add_injury", who="Ash", roll=3, stage="mending")
    assert (table["Ash"]["injuries"][0]["name"], table["Ash"]["fit_at"]) == ("Broken arm", "Day 22 08:00:00")
