"""Resting until fit, and looking ahead, agree with the forecast and with playing there."""

import pytest

from tests.contract.stories import accepted, attempt, some
from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.calendar import plain_time
from tracker.engine.base.durations import DAY, HOUR, MINUTE
from tracker.engine.simulation.clock import next_event
from tracker.engine.simulation.downtime import is_unwell
from tracker.engine.simulation.play import apply
from tracker.engine.views.character_view import character_view
from tracker.engine.views.course import is_treatment
from tracker.engine.views.forecast_cache import ForecastCache
from tracker.engine.views.prognosis import prognosis
from tracker.engine.views.projection import Projection, StoryProjection


def can_skip_cheaply(system, campaign):
    """A rulebook plays every tick, so a condition that ticks each round makes a long skip slow."""
    periods = (condition.every or DAY for sheet in campaign.party for condition in sheet.active_conditions)
    return not campaign.prompts and (system.harm.adds_up or min(periods, default=DAY) >= 4 * HOUR)


def hurt_parties(system, random):
    """Turns with somebody unwell and nothing waiting, in a random order."""
    turns = [turn for turn in accepted(system) if not turn.after.prompts]
    if system.clock.runs:
        turns = [turn for turn in turns if not turn.after.fight and can_skip_cheaply(system, turn.after)]
    for turn in random.sample(turns, len(turns)):
        state = WorkingCampaign(system, turn.after)
        if any(is_unwell(state, sheet) for sheet in state.present()):
            yield turn, state


def hits_for(system, hits):
    return {"hits": hits} if system.forecast.nightly_roll else {}


def ward(state):
    """All that the cards are drawn from. The ids of bookings and new conditions differ, and are not shown."""
    views = (character_view(state, sheet) for sheet in state.party.values())
    return [
        (
            view.sheet.name,
            view.description.gauges,
            view.description.penalty,
            view.description.need.text,
            [badge.text for badge in view.description.badges],
            [
                (card.title, card.subtitle, card.timer)
                for card in (*view.description.injuries, *view.conditions)
            ],
        )
        for view in views
    ]


def recovery(state):
    """What rest is for. Which rests are booked or were taken needlessly is left out."""
    return [
        (
            [injury.name for injury in sheet.injuries],
            [pool.gauge(sheet)[:3] for pool in state.system.sheets.pools if pool.tracked(sheet)],
        )
        for sheet in state.present()
    ]


def test_resting_until_fit_ends_on_the_later_date_and_equals_the_nights_one_by_one(system, random):
    if not system.clock.runs:
        turn, _ = next(hurt_parties(system, random))
        assert not attempt(system, turn.after, {"do": "advance", "until_fit": True})
        return
    rested = 0
    for turn, state in hurt_parties(system, random):
        hits = random.randint(1, 4)
        unwell = [sheet for sheet in state.present() if is_unwell(state, sheet)]
        ahead = [prognosis(state, sheet, hits) for sheet in unwell]
        if any(part.treated or part.forecast.at is None for each in ahead for part in each):
            continue
        step = {"do": "advance", "until_fit": True, **hits_for(system, hits)}
        date = max(max(each.fit.at, each.full.at) for each in ahead)
        if date - state.now > 60 * DAY:
            continue
        with turn.retold(step):
            outcome = apply(system, turn.after, [step])
            assert (outcome.stopped_short_of or outcome.campaign.now) == date
            if outcome.campaign.prompts:
                continue
            after = WorkingCampaign(system, outcome.campaign)
            assert not any(is_unwell(after, after.party[sheet.id]) for sheet in unwell)
            long_rests = [step for each in ahead for step in each.full.steps if "start" not in step[1]]
            assert recovery(night_by_night(system, turn.after, date, hits, long_rests)) == recovery(after)
        if (rested := rested + 1) == 4:
            break
    assert rested >= 2


def night_by_night(system, campaign, date, hits, long_rests):
    """Book the rests as a plain skip would, then go from event to event and enter each night's Hits.

    A plain skip books no long rest for pools alone, so those that the forecast supposes are taken by hand.
    """
    while True:
        state = WorkingCampaign(system, campaign)
        if campaign.prompts:
            steps = [{"do": "answer", "result": {"hits": hits}}]
        elif campaign.now == date:
            return state
        else:
            for at, step in long_rests:
                if at == campaign.now and (rested := attempt(system, campaign, step)):
                    state = WorkingCampaign(system, campaign := rested.campaign)
            idle = {sheet.id for sheet in state.present() if not state.work.of(sheet.id)}
            rests = system.bind(campaign).clock.rests_during(state, date)
            rests = [step | {"who": sorted(idle & {*step["who"]})} for step in rests if idle & {*step["who"]}]
            campaign = apply(system, campaign, rests).campaign if rests else campaign
            due = next_event(WorkingCampaign(system, campaign)) or date
            steps = [{"do": "advance", "to": plain_time(min(due, date))}]
        campaign = apply(system, campaign, steps).campaign


def test_the_ward_shown_for_a_later_day_is_the_ward_after_playing_there(system, random):
    compared = 0
    for turn, state in hurt_parties(system, random):
        ahead = {sheet.id: prognosis(state, sheet) for sheet in state.party.values()}
        with turn.retold():
            compared += (skip_there if system.clock.runs else play_the_beats)(state, ahead, random)
        if compared >= 8:
            break
    assert compared >= 5


def skip_there(state, ahead, random):
    """Start the treatments that are supposed now, then press Enter on a few days, in any order."""
    treatments = [
        (at, assumption.step)
        for each in ahead.values()
        if each.fit.at is not None
        for at, assumption in each.injuries.assumed
        if is_treatment(state, assumption)
    ]
    if any(at > state.now for at, _ in treatments):
        return 0
    started = (
        attempt(state.system, state.campaign, *(step for _, step in treatments)) if treatments else state
    )
    projection, compared = Projection(state, ahead), 0
    last = min(max(each.at or 0 for each in ahead.values()), state.now + 40 * DAY)
    for instant in (
        max(last, state.now + HOUR),
        state.now + 2 * HOUR,
        state.now + random.randint(1, 9) * DAY,
    ):
        step = {"do": "advance", "to": plain_time(instant), "as_forecast": True, **hits_for(state.system, 1)}
        played = started and attempt(state.system, started.campaign, step)
        if played and not played.campaign.prompts:
            assert ward(projection.at(instant)) == ward(WorkingCampaign(state.system, played.campaign))
            compared += 1
    return compared


def takes_no_time(state, forecast):
    """In a game with no clock, a condition may still tick by it. The look ahead does not follow that."""
    return {at for at, _ in forecast.steps} == {state.now}


def play_the_beats(state, ahead, random):
    """For each character alone, the last stop is what their forecast's steps lead to."""
    planned = {person: each for person, each in ahead.items() if takes_no_time(state, each.fit)}
    for person, each in planned.items():
        story = StoryProjection(state, {person: each})
        played = apply(state.system, state.campaign, [step for _, step in each.fit.steps]).campaign
        assert ward(story.at(story.length)) == ward(WorkingCampaign(state.system, played))
    return len(planned)


def test_on_each_ones_date_the_ward_shows_them_fit(system, random):
    shown = 0
    for turn, state in hurt_parties(system, random):
        ahead = {sheet.id: prognosis(state, sheet) for sheet in state.party.values()}
        projection = (Projection if system.clock.runs else StoryProjection)(state, ahead)
        for sheet in state.present():
            fit = ahead[sheet.id].fit
            if system.bind(turn.after).forecast.fit_goal.unmet(sheet) and (
                (fit.after and not system.clock.runs and takes_no_time(state, fit))
                or (fit.at and fit.at < state.now + 60 * DAY)
            ):
                with turn.retold({"forecast for": sheet.id, "at": fit.at, "steps": fit.steps}):
                    then = projection.at(fit.at if system.clock.runs else projection.length)
                    if system.clock.runs and then.now < fit.at:
                        continue  # it stopped for a ruling on somebody else, and says so
                    assert not system.bind(turn.after).forecast.fit_goal.unmet(then.party[sheet.id])
                shown += 1
        if shown >= 6:
            break
    assert shown


@pytest.mark.parametrize("later", [MINUTE, 5 * HOUR, 13 * HOUR])
def test_a_forecast_that_is_kept_as_the_clock_moves_is_still_true(system, later):
    for turn in some([turn for turn in accepted(system) if can_skip_cheaply(system, turn.after)], 4):
        cache, skip = ForecastCache(), {"do": "advance", "by": f"{later}s"}
        with turn.retold(skip):
            for campaign in (turn.after, apply(system, turn.after, [skip]).campaign):
                cache.follow(state := WorkingCampaign(system, campaign))
                for sheet in campaign.party:
                    cache.renew(sheet)
            for sheet in campaign.party:
                kept, fresh = cache.prognosis(sheet.id), prognosis(state, sheet)
                assert (kept.fit[:4], kept.full[:4]) == (fresh.fit[:4], fresh.full[:4])
