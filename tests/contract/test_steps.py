"""Any step is applied or refused, and what is applied can be saved, opened and undone."""

import re
from copy import deepcopy

from hypothesis import given, seed, settings
from hypothesis import strategies as st

from tests.contract.stories import (
    SEED,
    STORIES,
    SYSTEMS,
    accepted,
    attempt,
    empty,
    its_share,
    retelling,
    stories,
    turns,
    unreached,
)
from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.forms.paths import put_at
from tracker.engine.simulation.play import StepRefused, apply
from tracker.engine.views.rule_differences import house_rules
from tracker.engine.views.status import status
from tracker.session.session import Session
from tracker.storage.document import Document, encode, new_id
from tracker.storage.loading import decode, load

JUNK = (
    None,
    True,
    -1,
    0,
    10**6,
    10**30,
    1.5,
    "",
    "?",
    "999999w",
    "\ufdd01\ufdd0",
    "\ud800",
    [],
    [None],
    {},
    {"name": 7},
)
ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner, max_size=3),
    max_leaves=4,
)
RENDERED_TIME = re.compile(r"\bDay -?\d|\b\d\d:\d\d\b")


def places(value, path=()):
    """The path of everything inside a step."""
    inside = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, part in inside:
        yield (*path, key)
        yield from places(part, (*path, key))


def inputs_of(system, step):
    """The places that the step has, and the inputs that it could have had."""
    models = [system.action(step["do"]).inputs]
    if step["do"] in ("add", "correct"):
        models.append(system.models.injury_edit if "injury" in step else system.models.sheet)
    if step["do"] == "option":
        models.append(system.models.campaign.model_fields["options"].annotation)
    own = list(places(step))
    own = own[:: len(own) // 10] if step["do"] == "rulebook" else own  # a rulebook has hundreds
    return list(dict.fromkeys((*own, *((key,) for model in models for key in model.model_fields))))


def reopened(system, campaign, entries=()):
    data = encode(Document(system, new_id(), 0, campaign, list(entries)))
    return decode(data, "story.sawbones", SYSTEMS)


def check_with_junk(system, turn, path, junk):
    step = deepcopy(turn.step)
    put_at(step, path, deepcopy(junk))
    with retelling(*turn.history, step):
        try:
            outcome = apply(system, turn.before, [step])
        except StepRefused as refusal:
            assert refusal.reason.encode()
            assert "\ufdd0" not in refusal.reason or "\ufdd0" in str(junk)
        else:
            assert reopened(system, outcome.campaign, outcome.entries).campaign == outcome.campaign
            state = WorkingCampaign(system, outcome.campaign)
            assert all(system.sheets.describe(state, sheet).gauges for sheet in state.party.values())


def test_the_stories_reach_every_action_and_most_of_their_steps_are_accepted(system):
    assert unreached(system, turns(system)) == []
    assert len(accepted(system)) > 0.6 * len(turns(system))


def test_some_stories_are_played_under_house_rules(system):
    assert stories(system)[0][0].step["do"] == "option"
    book = empty(system).options
    changed = {key for key, value in stories(system)[0][0].after.options if value != getattr(book, key)}
    assert len(changed) >= len(house_rules(book)) // 8


def test_junk_in_any_input_is_refused_with_a_reason_or_leaves_a_campaign_that_opens(system, random):
    for turn in its_share(system):
        for path in inputs_of(system, turn.step):
            for junk in random.sample(JUNK, 4 if STORIES else 2):
                check_with_junk(system, turn, path, junk)


def test_so_is_any_json_at_all(system):
    candidates = accepted(system)

    @seed(SEED)
    @settings(max_examples=6 * (STORIES or 3))
    @given(st.integers(0, len(candidates) - 1), st.integers(0, 200), ANY_JSON)
    def check(which, where, junk):
        paths = inputs_of(system, candidates[which].step)
        check_with_junk(system, candidates[which], paths[where % len(paths)], junk)

    check()


def test_a_step_always_has_the_same_outcome_and_alters_nothing_that_it_is_given(system):
    for turn in turns(system):
        with retelling(*turn.history, turn.step):
            step, before = deepcopy(turn.step), turn.before.model_dump_json()
            assert attempt(system, turn.before, step) == turn.outcome
            assert (step, turn.before.model_dump_json()) == (turn.step, before)


def test_every_campaign_is_the_same_after_saving_and_loading(system):
    for turn in accepted(system):
        with turn.retold():
            document = reopened(system, turn.after, turn.outcome.entries)
            assert (document.campaign, document.journal) == (turn.after, list(turn.outcome.entries))


def test_a_refusal_changes_nothing_and_undo_and_redo_restore_equal_campaigns(system, tmp_path, monkeypatch):
    monkeypatch.setattr("os.fsync", lambda descriptor: None)
    for number, story in enumerate(stories(system)[::8]):
        session = Session.create(tmp_path / f"{number}.sawbones", system, "Contract", story[0].history)
        states = [(session.campaign, list(session.journal))]
        with story[-1].retold():
            for turn in story:
                saved = session.path.read_bytes()
                for steps in ([turn.step, {"do": "nothing known"}], [turn.step]):
                    try:
                        session.commit(steps)
                        states.append((session.campaign, list(session.journal)))
                    except StepRefused:
                        assert (session.campaign, session.journal) == states[-1]
                        assert session.path.read_bytes() == saved
                assert session.campaign == turn.after
            for move, expected in ((session.undo, states[-2::-1]), (session.redo, states[1:])):
                for state in expected:
                    move()
                    assert (session.campaign, session.journal) == state
            session.close()
            assert status(system, load(session.path, SYSTEMS).campaign) == status(system, story[-1].after)


def test_no_journal_entry_holds_a_time_as_text(system):
    """A change of calendar must reach every time in the journal, but for the line that announces it."""
    for turn in accepted(system):
        entries = [entry for entry in turn.outcome.entries if entry.action != "calendar"]
        wordings = [
            words for entry in entries for words in (entry.text, *(words for _, words in entry.lines))
        ]
        pieces = [piece for words in wordings for piece in ([words] if isinstance(words, str) else words)]
        with turn.retold():
            assert [piece for piece in pieces if RENDERED_TIME.search(str(piece))] == []


def named_for_their_ids(campaign):
    def renamed(thing):
        return thing.replace(name=f"«{thing.id}»")

    def whole(sheet):
        parts = {key: tuple(map(renamed, getattr(sheet, key))) for key in ("injuries", "healed", "marks")}
        return renamed(sheet).replace(**parts)

    return campaign.replace(party=tuple(map(whole, campaign.party)))


def test_an_entry_that_players_may_read_is_about_everyone_and_every_injury_that_it_names(system):
    """Secrets are kept out of the players' journal by `about` alone."""
    for turn in accepted(system):
        outcome = attempt(system, named_for_their_ids(turn.before), turn.step)
        for entry in outcome.entries if outcome else ():
            named = set(re.findall("«(.+?)»", entry.as_text(turn.after.calendar)))
            with turn.retold():
                assert entry.private or named <= set(entry.about), entry
