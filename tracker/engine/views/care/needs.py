"""Gathering the party's needs and healers from a game's rules."""

from collections.abc import Iterable
from typing import NamedTuple

from tracker.engine.api.care import CareNeed, CareRules, Stock
from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.model.campaign import Character
from tracker.engine.model.display import Event
from tracker.engine.simulation.work import busy_until


class Healer(NamedTuple):
    free_in: int = 0
    """The seconds until their booked work ends."""
    reserve: Stock | None = None


class Ward(NamedTuple):
    """All that the planner works from."""

    needs: tuple[CareNeed, ...]
    """The gravest first."""
    healers: dict[str, Healer]
    """By id, those who are fit to work."""
    supplies: Stock | None = None


def why_unfit(state: WorkingCampaign, rules: CareRules, sheet: Character) -> str:
    return rules.unfit(state, sheet) or ("down" if sheet.down else "")


def free_in(state: WorkingCampaign, person: str) -> int:
    """The seconds until work that is queued for them would start."""
    at = state.now
    while (until := busy_until(state, person, at)) is not None:
        at = until
    return at - state.now


def ward_of(state: WorkingCampaign, rules: CareRules) -> Ward:
    present = state.present()
    fit = [sheet for sheet in present if not why_unfit(state, rules, sheet)]
    fit.sort(key=lambda sheet: len(sheet.injuries))  # of two who are as skilled, the first is chosen
    healers = {sheet.id: Healer(free_in(state, sheet.id), rules.reserve(sheet)) for sheet in fit}
    return Ward(tuple(sorted(rules.needs(state, present, fit), key=urgency)), healers, rules.supplies(state))


def urgency(need: CareNeed) -> tuple[int, bool, float, int]:
    """By stake; then what takes no time, since it is done first; then by deadline."""
    deadline = need.deadline.mean if need.deadline else float("inf")
    return need.stake, need.length is not None, deadline, -need.gravity


def unattended_deadlines(state: WorkingCampaign, needs: Iterable[CareNeed]) -> list[tuple[Character, Event]]:
    """Those that are beyond the plan: no need stands for them, and no work is booked on their injury."""
    attended = {
        *(need.step.get("injury") for need in needs),
        *(work.injury for work in state.work.values()),
    } - {None}
    events = ((sheet, event) for sheet in state.party.values() for event in state.events(sheet))
    found = (pair for pair in events if pair[1].kind == "deadline" and pair[1].injury not in attended)
    return sorted(found, key=lambda pair: pair[1].at)


def anyone_needs_care(state: WorkingCampaign, rules: CareRules) -> bool:
    return any(True for _ in rules.needs(state, state.present(), ()))
