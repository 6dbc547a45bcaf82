"""The eraser against a GM with all the time in the world, who enters the whole evening again."""

import json
import re
from collections import Counter
from contextlib import closing
from copy import deepcopy

from tests.contract.filling import made_up
from tests.contract.stories import STORIES, SYSTEMS, attempt, empty, its_share, retelling, stories
from tracker.engine.api.replay_record import ReplayRecord
from tracker.engine.base.calendar import plain_time
from tracker.engine.base.refusal import Refusal
from tracker.engine.entry.changing import Changing, Striking, has_form
from tracker.engine.model.tracked import NUMBERED_APART
from tracker.engine.simulation.play import StepRefused, apply
from tracker.engine.simulation.replay import OutOfReach, Played, Replay
from tracker.session.session import Session
from tracker.session.steps import take_step
from tracker.storage.loading import load

ID = re.compile(rf"\b(?:[a-z]+-|(?:{'|'.join(NUMBERED_APART)})\.)[0-9]+\b")
MOST_TRIES = 30


def entered(system, campaign, step):
    """The outcome, and the ids that it made."""
    outcome = apply(system, campaign, [step], replay := ReplayRecord())
    return outcome, {key: ids for key, ids in replay.record.items() if key.startswith("id ")}


def first_time(system, steps):
    """For each step: the campaign before it, its outcome and its ids."""
    campaign, evening = empty(system), []
    for step in steps:
        evening.append((campaign, *entered(system, campaign, step)))
        campaign = evening[-1][1].campaign
    return evening


class CannotBeTyped(Exception):
    """No one step says what must be kept, such as "book rests for a week, but stop after a day"."""


def entered_again(system, steps, evening, place, instead):
    """The campaign and its journal, or None if a step is refused. Ids fall as they will, and are looked up anew."""
    campaign, earlier = evening[place][0], evening[:place]
    journal = [entry for _, outcome, _ in earlier for entry in outcome.entries]
    ids = {one: one for *_, made in earlier for some in made.values() for one in some}

    def anew(text):
        return ID.sub(lambda found: ids.get(found[0], "gone-0"), text)

    for at, (step, (before, was, had)) in list(enumerate(zip(steps, evening, strict=True)))[place:]:
        if at == place and not (step := instead):
            continue
        asked = {prompt.subject: prompt.id for prompt in campaign.prompts}
        ids |= {prompt.id: asked.get(anew(prompt.subject), "gone-0") for prompt in before.prompts}
        step = json.loads(anew(json.dumps(step)))
        if (
            at > place
            and step["do"] == "fight"
            and not step.get("who")
            and at_hand(campaign) != at_hand(before)
        ):
            raise CannotBeTyped  # a fight keeps the combatants that it first had
        try:
            outcome, made = entered(system, campaign, step)
            if step["do"] == "advance" and at > place:
                outcome, made = kept_to_its_time(system, campaign, step, before, was) or (outcome, made)
        except StepRefused:
            return None
        if at > place and is_decided_anew(step, campaign, outcome.campaign, before, was.campaign):
            raise CannotBeTyped
        for key, old in had.items():
            ids |= dict(zip(old, made.get(anew(key), ()), strict=False))
        campaign, journal = outcome.campaign, [*journal, *outcome.entries]
    return campaign, journal


def at_hand(campaign):
    return [sheet.name for sheet in campaign.party if sheet.presence == "present"]


def is_decided_anew(step, before, after, first_before, first_after):
    """Whether it took in others than those present the first time, or a round ended on another turn."""
    if step["do"] == "next_turn":
        return before.now == first_before.now and after.now != first_after.now
    present = ([sheet.name for sheet in one.party if sheet.present] for one in (before, first_before))
    return step.get("rest") and next(present) != next(present)


def kept_to_its_time(system, campaign, step, before, was):
    """The skip entered with the end that it must keep, if as it stands it would have another."""
    end, ends_now = was.campaign.now, apply(system, campaign, [step]).campaign.now
    if campaign.now != before.now:
        end = min(ends_now, max(end, campaign.now + end - before.now)) if was.stopped_short_of else ends_now
    if end == ends_now:
        return None
    if step.get("rest"):
        raise CannotBeTyped
    return entered(system, campaign, {"do": "advance", "to": plain_time(end)})


def ids_aside(campaign, journal):
    numbers = {}
    fields = campaign.model_dump(
        mode="json", exclude={*campaign.id_counters, "removed_secrets", "revealed_secrets"}
    )
    lines = [
        entry.model_dump(mode="json", exclude={"on", "played"})
        for entry in journal
        if entry.action != "amend"
    ]
    text = ID.sub(
        lambda found: f"#{numbers.setdefault(found[0], len(numbers))}", json.dumps([fields, lines], indent=1)
    )
    secrets = campaign.removed_secrets, campaign.revealed_secrets
    return [*text.splitlines(), *({numbers[key] for key in ids if key in numbers} for ids in secrets)]


def second_thought(system, before, step, random):
    """Another step of the same kind, or None to strike it."""
    try:
        other = made_up(system, before, deepcopy(step), random, meddling=0.5)
    except Refusal:
        return None
    in_order = {
        key: other[key] for key in step | other if key in other
    }  # some lines follow the order of inputs
    return in_order if random.random() < 0.6 and attempt(system, before, other) else None


def test_erasing_gives_what_entering_it_so_would_have_or_changes_nothing(
    system, random, tmp_path, monkeypatch
):
    monkeypatch.setattr("os.fsync", lambda descriptor: None)
    seen = Counter()
    for number, story in enumerate(stories(system)):
        if min(seen["amend"], seen["strike"]) >= 3 and not STORIES:
            break
        steps = [*story[0].history, *(turn.step for turn in story if turn.outcome)]
        evening = first_time(system, steps)
        with closing(Session.create(tmp_path / str(number), system, "Contract")) as session:
            for step in steps:
                session.commit([step])
            today = session.campaign, list(session.journal)
            for tried in range(MOST_TRIES):
                if min(seen["amend"], seen["strike"]) >= 3 and tried >= 5:
                    break
                place = len(steps) - 1 - int(len(steps) * random.random() ** 2)
                instead = second_thought(system, evening[place][0], steps[place], random)
                erasing = {"do": "strike", "back": len(steps) - place}
                if instead:
                    erasing |= {"do": "amend", "with": dict.fromkeys(steps[place]) | instead}
                with retelling(*steps, erasing):
                    seen[check(session, erasing, steps, evening, place, instead)] += 1
                    assert (session.campaign, session.journal) == today
    assert min(seen["amend"], seen["strike"]) >= 3, seen


def check(session, erasing, steps, evening, place, instead):
    data, system = session.path.read_bytes(), session.system
    try:
        take_step(session, erasing)
    except Refusal as refusal:
        assert not isinstance(refusal, OutOfReach)
        assert session.path.read_bytes() == data
        return "refused"
    got, saved = (session.campaign, list(session.journal)), load(session.path, SYSTEMS)
    assert (saved.campaign, saved.journal) == got
    session.undo()
    try:
        expected = entered_again(system, steps, evening, place, instead)
    except CannotBeTyped:
        return "not compared"
    assert expected
    assert ids_aside(*got) == ids_aside(*expected)
    return erasing["do"]


def test_every_step_opens_again_as_it_was_and_can_be_struck(system):
    for turn in its_share(system):
        with turn.retold():
            outcome = apply(system, turn.before, [turn.step], replay := ReplayRecord())
            played = Played([turn.step], "", len(outcome.entries), json.loads(json.dumps(replay.record)))
            replay = Replay(system, turn.before, [played], outcome.campaign)
            assert Striking(replay, 0).preview()
            if has_form(played):
                changing = Changing(replay, 0)
                assert changing.refusal.reason == "Nothing has been changed yet."
                assert changing.form.step.get("who") == turn.step.get("who")
