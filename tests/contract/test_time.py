"""The clock gives the same campaign however it is moved, and a forecast is what then happens."""

import json
import re
from contextlib import suppress

from tests.contract.filling import made_up
from tests.contract.stories import STORIES, accepted, attempt, retelling, some
from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.calendar import plain_time
from tracker.engine.base.durations import DAY, HOUR
from tracker.engine.simulation.conditions.party_ticks import TICK
from tracker.engine.simulation.play import apply
from tracker.engine.views.forecast import forecast


def running(system):
    """Turns after which the clock can move."""
    return [turn for turn in accepted(system) if not turn.after.prompts]


def skip_to(instant):
    return {"do": "advance", "to": plain_time(instant)}


def but_for_ticks(entries):
    """Ticks in a row are one line, so their lines depend on where skips end."""
    return [entry for entry in entries if entry.action != TICK]


def test_one_long_advance_equals_many_short_ones(system, random):
    for turn in some(running(system), 25):
        start = turn.after
        if any(sheet.presence == "resting" for sheet in start.party):
            continue  # each skip books their rests for its own length
        span = random.choice((2 * HOUR, DAY, 4 * DAY, 30 * DAY))
        on_the_dot = [work.end for work in start.work if work.end < start.now + span]
        stops = sorted(
            {*(start.now + random.randint(1, span) for _ in range(4)), *on_the_dot, start.now + span}
        )
        with turn.retold(*map(skip_to, stops)):
            long = apply(system, start, [skip_to(stops[-1])])
            campaign, entries = start, []
            for stop in stops:
                if not campaign.prompts:
                    short = apply(system, campaign, [skip_to(stop)])
                    campaign, entries = short.campaign, [*entries, *short.entries[:-1]]
            assert campaign == long.campaign
            assert but_for_ticks(entries) == but_for_ticks(long.entries[:-1])


def without_order(campaign, first_new_id):
    """The campaign but for the order of its lists of people, and the numbers of the ids just given out."""

    def anonymous(found):
        return found[0] if int(found[2]) < first_new_id else f'"{found[1]}-new"'

    def ordered(value):
        if isinstance(value, dict):
            return {key: ordered(part) for key, part in value.items()}
        if isinstance(value, list) and not any(isinstance(part, int | None) for part in value):
            return sorted(map(ordered, value), key=lambda part: json.dumps(part, sort_keys=True))
        return value

    text = re.sub(r"\b(condition|reminder)\.\d+", r"\1", campaign.model_dump_json())
    return ordered(json.loads(re.sub(r'"([a-z]+)-(\d+)"', anonymous, text)))


def test_party_order_changes_no_result(system):
    for turn in some(accepted(system), 40):
        steps = [turn.step] if turn.after.prompts else [turn.step, {"do": "advance", "by": "9d"}]
        with retelling(*turn.history, *steps):
            one = attempt(system, turn.before, *steps).campaign
            other = apply(system, turn.before.replace(party=turn.before.party[::-1]), steps).campaign
            assert without_order(other, turn.before.next_id) == without_order(one, turn.before.next_id)


def distances(system, campaign):
    """How far off each character's timers and recovery are, and what their gauges read."""
    state = WorkingCampaign(system, campaign)
    return [
        (
            [
                event._replace(at=event.at - state.now)
                for event in state.events(sheet)
                if event.at >= state.now
            ],
            None if (at := forecast(state, sheet).at) is None else at - state.now,
            [gauge[:4] for gauge in system.sheets.describe(state, sheet).gauges],
        )
        for sheet in campaign.party
        if not sheet.dead  # the chance to treat a loss passes for the dead
    ]


def test_a_frozen_characters_timers_keep_their_distance(system):
    for turn in some(running(system), 6):
        freeze, thaw = (
            [{"do": "correct", "who": sheet.id, "presence": presence} for sheet in turn.after.party]
            for presence in ("frozen", "present")
        )
        skip = {"do": "advance", "by": "40d"}
        start = turn.after.replace(reminders=())  # those that are about nobody would stop the skip
        with turn.retold(*freeze, skip, *thaw):
            later = apply(system, start, [*freeze, skip, *thaw]).campaign
            at_once = apply(system, start, [*freeze, *thaw]).campaign if freeze else start
            assert later.now == turn.after.now + 40 * DAY
            assert distances(system, later) == distances(system, at_once)


def settled(system, campaign, random, person, *, results_too):
    """With the prompts that a forecast passes over answered, and nobody dead of it.

    Those are reminders, all about other people, and any result of that person's which it takes to have no bearing.
    """
    for _ in range(100):
        passed_over = (
            one
            for one in campaign.prompts
            if one.who != person or one.kind == "reminder" or (results_too and one.work)
        )
        if (prompt := next(passed_over, None)) is None:
            return campaign
        step = {"do": "answer", "prompt": prompt.id, "choice": "dismiss"}
        if prompt.kind in ("result", "check"):
            step = made_up(system, campaign.replace(prompts=(prompt,)), {"do": "answer"}, random, meddling=0)
        if outcome := attempt(system, campaign, step):
            campaign = outcome.campaign
    raise AssertionError(f"No answer settles {prompt}.")


class Nagged(Exception):
    """A reminder stops the clock so often, perhaps every round for weeks, that the case is not worth its time."""


def lived_until(system, campaign, person, instant, random):
    reminded = 0
    while campaign.now < instant:
        if (
            reminded := reminded + any(prompt.kind in ("reminder", "check") for prompt in campaign.prompts)
        ) > 30:
            raise Nagged
        campaign = settled(system, campaign, random, person, results_too=True)
        campaign = apply(system, campaign, [skip_to(instant)]).campaign
    return settled(system, campaign, random, person, results_too=False)


def unfit(system, campaign, person):
    return system.bind(campaign).forecast.fit_goal.unmet(
        next(sheet for sheet in campaign.party if sheet.id == person)
    )


def in_any_order(system, random):
    """With no clock there are few dates to find, and no reason to go through every turn for them."""
    found = accepted(system) if system.clock.runs else some(accepted(system), 30)
    return random.sample(found, len(found))


def test_living_through_a_forecasts_steps_gives_its_date(system, random):
    lived = 0
    for turn in in_any_order(system, random):
        if lived >= 10 * (STORIES or 1):
            break
        for sheet in turn.after.party:
            ahead = forecast(WorkingCampaign(system, turn.after), sheet)
            if ahead.at is None or not unfit(system, turn.after, sheet.id):
                continue
            if {step.get("injury") for _, step in ahead.steps} - {None, *(one.id for one in sheet.parts)}:
                continue  # an injury that is yet to come gets another id with the whole party there
            campaign = turn.after
            with (
                suppress(Nagged),
                turn.retold({"forecast for": sheet.id, "at": ahead.at, "steps": ahead.steps}),
            ):
                for instant, step in ahead.steps:
                    campaign = lived_until(system, campaign, sheet.id, instant, random)
                    if "prompt" in step:  # the whole party uses up ids faster than one character does
                        step = {**step, "prompt": None, "who": sheet.id}
                    campaign = apply(system, campaign, [step]).campaign
                if campaign.now < ahead.at:
                    campaign = lived_until(system, campaign, sheet.id, ahead.at - 1, random)
                    assert unfit(system, campaign, sheet.id)
                campaign = lived_until(system, campaign, sheet.id, ahead.at, random)
                assert (campaign.now, unfit(system, campaign, sheet.id)) == (ahead.at, False)
                lived += 1
    assert lived >= 10 or not system.clock.runs


def test_following_a_forecasts_first_assumption_leaves_its_date_alone(system, random):
    dated = 0
    for turn in in_any_order(system, random):
        if dated >= 30 * (STORIES or 1):
            break
        for sheet in turn.after.party:
            ahead = forecast(WorkingCampaign(system, turn.after), sheet)
            dated += ahead.at is not None
            if ahead.steps and ahead.at is not None:
                with (
                    suppress(Nagged),
                    turn.retold({"forecast for": sheet.id, "at": ahead.at, "steps": ahead.steps}),
                ):
                    check_first_assumption(system, turn.after, sheet.id, ahead, random)
    assert dated >= 10


def check_first_assumption(system, campaign, person, ahead, random):
    instant, step = ahead.steps[0]
    if campaign.now < instant:
        campaign = lived_until(system, campaign, person, instant, random)
    if "prompt" in step:
        step = {**step, "prompt": None, "who": person}
    if step.get("injury") not in (None, *(one.id for sheet in campaign.party for one in sheet.parts)):
        return
    state = WorkingCampaign(system, apply(system, campaign, [step]).campaign)
    then = forecast(state, state.party[person])
    if (
        len(list(system.forecast.fit_goal.plans())) > 1
        and (then.certain or not then.steps)
        and not ahead.certain
    ):
        assert then.at >= ahead.at  # a date that needs no lucky treatment takes the place of the earliest one
        return
    assert then.at == ahead.at
    if "nights" in step:
        # A GM may book one night at a time. That can gain on a daily round, but must never lose.
        assert date_for(system, apply(system, campaign, [{**step, "nights": 1}]).campaign, person) <= ahead.at


def date_for(system, campaign, person):
    state = WorkingCampaign(system, campaign)
    return forecast(state, state.party[person]).at
