"""What a game tells the forecast: when a character counts as well, and what to suppose is done until then."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple, TypeAlias

from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.values import Step
from tracker.engine.model.campaign import Character, Work


class Assumption(NamedTuple):
    """A step that a forecast assumes. With no step the forecast stops, and the wording says what it waits for."""

    step: Step | None
    wording: str = ""
    """Follows "if", or "waits for" when there is no step: `Dov rests from now`. It may be empty."""
    hopeful: bool = False
    """It depends on a roll or on treatment, so that the date is only the earliest possible."""
    beat: str = ""
    """The story beat that the step ends, such as `session`. A forecast that counts any has no date."""


Assume: TypeAlias = Callable[[WorkingCampaign, Any], Assumption | None]
"""Says what a forecast should suppose is done now for that character, or None to let time pass."""


class Goal(NamedTuple):
    """What one forecast looks for, and what it supposes on the way."""

    unmet: Callable[[Any], bool]
    plans: Callable[[], Iterable[Assume]]
    """Makes the ways of getting there, afresh for each forecast. They are tried in order, until one gives a date."""


def _can_heal(sheet: Character) -> bool:
    return any(not injury.permanent for injury in sheet.injuries)


def injuries_healed(assume: Assume = lambda _state, _sheet: None) -> Goal:
    """The usual goal: no injury is left that could heal."""
    return Goal(_can_heal, lambda: (assume,))


class NightlyRoll(NamedTuple):
    """For a game that rolls Hits for each night's rest. Its rest step takes `caregivers`, and its result `hits`."""

    with_hits: Callable[[Any, int], Work]
    """Returns the rest with that many Hits for each night that has none yet. Other work is returned as it is."""
    kept_awake: Callable[[WorkingCampaign, Mapping[str, str]], set[str]]
    """Given the id of each patient's caregiver, returns the caregivers who get no rest."""


class Forecasting(NamedTuple):
    fit_goal: Goal = injuries_healed()
    full_pools_goal: Goal | None = None
    """By default, the pools are filled by the rests that a long skip would book."""
    nightly_roll: NightlyRoll | None = None
    recovery_hint: Callable[[WorkingCampaign], str] = lambda _state: ""
    """Returns a sentence on how the party together could beat the forecast, which sees one character alone."""
