"""The rest that the party takes during a long skip: what the forecast promised, and a night's rest each day."""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial

from tracker.engine.base.calendar import plain_time
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import Step
from tracker.engine.simulation.bedtimes import is_a_night
from tracker.engine.simulation.play import perform
from tracker.engine.simulation.rests import in_need_of_rest
from tracker.engine.views.forecast import forecast
from tracker.systems.rulebook.forecast.best_case import suppositions
from tracker.systems.rulebook.forecast.daily_rests import DailyRest, fixed_lengths
from tracker.systems.rulebook.forecast.goals import lacking
from tracker.systems.rulebook.runtime import broken_rests
from tracker.systems.rulebook.runtime.model import Sheet, WorkingCampaign
from tracker.systems.rulebook.runtime.rules import Rules, rules_of


def rests_during(state: WorkingCampaign, until: int) -> list[Step]:
    rules = rules_of(state)
    lengths = {key: length for key, length in fixed_lengths(state).items() if not rules.may_ask(key)}
    booked = WorkingCampaign(state.system, state.campaign)
    booked.keeps_journal = False
    steps = [*_resume_broken_rests(booked, lengths, until), *_book_promised_rests(booked, until)]
    for key in sorted(lengths, key=lambda key: (lengths[key], key), reverse=True):
        rest = DailyRest(key, lengths[key])
        needy = in_need_of_rest(state, partial(_is_hurt, rules), key)
        if able := [sheet for sheet in needy if rest.first_start(booked, sheet) is not None]:
            runs = ((sheet.id, run) for sheet in able for run in rest.allowed_nights(booked, sheet, until))
            return [*steps, *rest.steps(runs)]
    return steps


def _is_hurt(rules: Rules, sheet: Sheet) -> bool:
    return bool(sheet.injuries) or lacking(rules, sheet)


def _resume_broken_rests(state: WorkingCampaign, rests: Iterable[str], until: int) -> list[Step]:
    """Take up again each of those rests that was just broken and would end in time, and return the steps."""
    steps = []
    for sheet in state.present():
        for key in rests:
            if 0 < broken_rests.time_left(sheet, key, state.now) <= until - state.now:
                step: Step = {"do": key, "who": [sheet.id], "start": plain_time(state.now)}
                with suppress(Refusal):  # they may be busy, or too badly hurt
                    perform(state, step)
                    steps.append(step)
    return steps


def _book_promised_rests(state: WorkingCampaign, until: int) -> list[Step]:
    """Book the rests other than nights that the "fit again" dates assume, and return their steps.

    Rests that would follow a treatment are left out. So are the results that the forecast hoped for.
    """
    rules, lengths = rules_of(state), fixed_lengths(state)
    supposed = (supposition.do for supposition in suppositions(rules))
    kinds = {key for key in supposed if key in lengths and not is_a_night(lengths[key])}
    steps = []
    for sheet in state.present() if kinds else ():
        for start, assumed in forecast(state, sheet).steps:
            if assumed["do"] not in (*rules.rests, "advance", "answer"):
                break
            if assumed["do"] in kinds and start + lengths[assumed["do"]] <= until:
                step = assumed | {"who": [sheet.id], "start": plain_time(start), "result": None}
                with suppress(Refusal):  # what bars it now may have passed by then
                    perform(state, step)
                    steps.append(step)
    return steps
