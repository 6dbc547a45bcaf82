"""What a game tells the care plan: what each character needs, and who could give it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import IntEnum
from typing import Any, NamedTuple

from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.odds import Odds
from tracker.engine.base.values import Step


class Stake(IntEnum):
    """What is lost without the care, the gravest first."""

    LIFE = 0
    LASTING_HARM = 1
    WINDOW = 2
    """A chance that runs out."""
    RECOVERY = 3
    """Nothing but time."""


class Candidate(NamedTuple):
    """How one healer would do at one kind of care."""

    skill: int
    """Higher is better. Someone with under half of the best one's is used only to meet a deadline."""
    note: str = ""
    """What they roll against: `Medicine 55`."""
    length: Odds | None = None
    """How long they take, if that is not the need's own `length`."""


class CareNeed(NamedTuple):
    """One treatment that a character needs, and that is not booked in time already."""

    step: Step
    """Its `do`, `who` and any `injury`, by id. The plan adds a `healer`, and the action's form asks for the rest."""
    text: str
    """`Stabilize Punctured lung`"""
    stake: Stake
    loss: str
    """What happens without it: `or dies`. If it still reads the same after an attempt, that attempt failed."""
    candidates: Mapping[str, Candidate]
    """By id, those of the fit whom the rules would accept."""
    length: Odds | None = None
    """None if it takes no time on the clock."""
    start_by: Odds | None = None
    end_by: Odds | None = None
    """Both are in seconds from now."""
    by: str = ""
    """The deadline in words, where a time would not do: `1d6 hours after`."""
    gravity: int = 0
    """Orders the needs with the same stake and deadline, the highest first."""
    after: str = ""
    """The `key` of care which takes no time, and which must succeed first."""
    holds_patient: bool = False
    """The patient can treat nobody while it lasts."""
    supplies: int = 0
    """What it takes from the party's stock."""
    without_supplies: Step | None = None
    """The inputs with which it can be done when the stock has run out."""
    effort: int = 0
    """What it takes from the healer's own `reserve`."""
    same_form: str | None = None
    """Needs of one action that share this are asked the same things, so that a blank form is laid out only once."""
    lacking: str = "Nobody is fit to do it"
    """Said if it has no candidate."""
    outsider: Step | None = None
    """What an outside healer must have, besides a name."""
    by_outsider: Step | None = None
    """Further inputs of the step, when an outside healer gives it."""

    @property
    def key(self) -> str:
        return key_of(self.step)

    @property
    def patient(self) -> str:
        return str(self.step["who"])

    @property
    def deadline(self) -> Odds | None:
        return self.end_by or self.start_by


def key_of(step: Step) -> str:
    """Tells a need, or the step that meets it, from the others."""
    return f"{step.get('do')} {step.get('who')} {step.get('injury') or ''}".rstrip()


class Stock(NamedTuple):
    name: str
    left: int


class CareRules(NamedTuple):
    needs: Callable[[WorkingCampaign, Sequence[Any], Sequence[Any]], Iterable[CareNeed]]
    """Lists the needs of those patients, given those healers who are fit to work."""
    unfit: Callable[[WorkingCampaign, Any], str] = lambda _state, _sheet: ""
    """Returns why that character cannot work, to follow their name and `is`, or an empty string."""
    supplies: Callable[[WorkingCampaign], Stock | None] = lambda _state: None
    """Returns the party's stock, if it is counted."""
    reserve: Callable[[Any], Stock | None] = lambda _sheet: None
    """Returns what that healer can spend, if it is counted."""
