"""The typed inputs of actions. Durations and times are read by the campaign's round length and calendar."""

from contextlib import suppress
from typing import Annotated, ClassVar, Literal, NamedTuple

from pydantic import AfterValidator, BeforeValidator, ConfigDict, PlainValidator, ValidationInfo

from tracker.engine.base.calendar import Calendar
from tracker.engine.base.dice import as_days
from tracker.engine.base.durations import DAY, assumptions, format_duration, is_in_rounds, parse_duration
from tracker.engine.base.icons import Icon
from tracker.engine.base.values import Flag, Instant, Json, Label, Model, Modifiers, Name, Note, Seconds
from tracker.engine.model.privacy import players_see


class Reading(NamedTuple):
    """The validation context of a step. A file has none, and holds plain seconds."""

    now: int
    round_seconds: int
    calendar: Calendar
    warnings: list[str]
    """Takes whatever was assumed in reading."""

    def seconds(self, given: Json, *, never_rolled: bool = False) -> int:
        """`1d4h` is dice, which are refused until rolled. In what is `never_rolled`, it is a day and four hours."""
        text = as_days(given) if never_rolled and isinstance(given, str) else given
        seconds = parse_duration(text, self.round_seconds)
        self.warnings.extend(assumptions(given, self.round_seconds))
        return seconds


class Moment(int):
    """An instant that was typed as a time, which tells it from a plain number."""


class Span(NamedTuple):
    """A duration that remembers whether it was given in rounds."""

    seconds: int
    in_rounds: bool


def _duration(given: object, info: ValidationInfo) -> object:
    return info.context.seconds(given) if info.context else given


def _fixed_duration(given: object, info: ValidationInfo) -> object:
    return info.context.seconds(given, never_rolled=True) if info.context else given


def _more_than_none(seconds: int) -> int:
    if not seconds:
        raise ValueError("The length of time must be more than nothing.")
    return seconds


def _span(given: Json, info: ValidationInfo) -> Span:
    assert info.context
    return Span(_more_than_none(info.context.seconds(given)), is_in_rounds(given))


def _time(given: object, info: ValidationInfo) -> object:
    return info.context.calendar.parse(given, info.context.now) if info.context else given


def _near_time(given: object, info: ValidationInfo) -> object:
    if not info.context:
        return given
    now, calendar = info.context.now, info.context.calendar
    ahead: int = calendar.parse(given, now)
    with suppress(ValueError):  # this year may have no such day
        behind: int = calendar.parse(given, now, ahead=False)
        if behind // DAY < now // DAY and now - behind < ahead - now:
            return behind
    return ahead


def _name_or_object(given: object) -> object:
    if not isinstance(given, str | dict):
        raise ValueError("A healer is a name, or an object with a name and skills.")
    return given


Elapsed = Annotated[Seconds, BeforeValidator(_fixed_duration)]
"""A duration that may be nothing, such as `ago`."""
FixedDuration = Annotated[Elapsed, AfterValidator(_more_than_none)]
"""A length that nobody rolls for, such as a skip or a house rule."""
Remaining = Annotated[Seconds, BeforeValidator(_duration)]
"""What is left of a `Duration`, which may be nothing."""
Duration = Annotated[Remaining, AfterValidator(_more_than_none)]
"""How long an injury, a condition or a treatment lasts."""
Timespan = Annotated[Span, PlainValidator(_span)]
Time = Annotated[Instant, BeforeValidator(_time), AfterValidator(Moment)]
NearTime = Annotated[Instant, BeforeValidator(_near_time), AfterValidator(Moment)]
"""For a correction, which may look back: a date with no year is last week's rather than next year's."""
Helper = Annotated[str | dict[str, Json], PlainValidator(_name_or_object)]
"""A character, a remembered outsider, or a new outsider's name and skills. See `WorkingCampaign.helper`."""


class Inputs(Model):
    """What every step takes."""

    anyway: Flag = False
    if_busy: Literal["queue", "interrupt"] | None = None


class OpenInputs(Inputs):
    """Inputs whose remaining keys are fields of some other model, which validates them."""

    model_config = ConfigDict(extra="allow")

    @property
    def others(self) -> dict[str, Json]:
        return self.model_extra or {}


def earlier(ago: int) -> str:
    """For the end of a journal sentence: `, 4 days earlier`, or nothing if it happens now."""
    return f", {format_duration(ago)} earlier" if ago else ""


class Harm(Inputs):
    """What every damage, injury and wound takes."""

    ago: Elapsed = 0
    interrupts: Flag = True
    """False says that it did not break the patient's rest."""

    @property
    def earlier(self) -> str:
        return earlier(self.ago)


@players_see("effect location icon lost secret secret_deadline modifies", never="gm_notes")
class InjuryNotes(Model):
    """What the GM may say of any injury, wound or lasting mark."""

    effect: Label = ""
    location: Label = ""
    """Where it is, in words. The regions of the figure are derived from it, or else from the name."""
    icon: Icon | None = None
    """Left out, it goes by the name."""
    lost: Flag = False
    """That part of the body is gone."""
    gm_notes: Note = ""
    secret: Flag = False
    secret_deadline: Flag = False
    modifies: Modifiers = {}

    def notes(self) -> dict[str, Json]:
        """These fields alone, to pass on to the injury."""
        return {key: getattr(self, key) for key in InjuryNotes.model_fields}


class InjuryEdit(InjuryNotes):
    """A correction to an injury. A system adds its own fields; only those that were given apply."""

    progress: ClassVar[tuple[str, ...]] = ()
    """The fields that say how much is left to heal. Giving one a value brings a healed injury back."""

    name: Name = "Injury"
    healed: Flag = False

    def leaves_healed(self, *, was_healed: bool) -> bool:
        if self.given("healed"):
            return self.healed
        return was_healed and not any(self.given(*self.progress).values())

    def given(self, *keys: str) -> dict[str, Json]:
        """Those of these fields that the step held."""
        return {key: getattr(self, key) for key in keys if key in self.model_fields_set}
