"""What the four grades of treatment share: a healer is booked, and a test is made when the time is up."""

from collections.abc import Iterable
from typing import NamedTuple

from tracker.engine.campaign import Mark
from tracker.engine.dice import Dice
from tracker.engine.durations import HOUR, MINUTE, spell
from tracker.engine.inputs import Duration, Helper, Inputs
from tracker.engine.journal import Line, stamp
from tracker.engine.values import Flag, Json, Ref
from tracker.engine.work import book, concerned
from tracker.systems.critical.model import Care, CareKind, Game, Result, Skills
from tracker.systems.critical.options import WITHOUT_SUPPLIES
from tracker.systems.critical.rules.complications import aggravate, complicate, pinned
from tracker.systems.critical.rules.injuries import hold_timers


class Grade(NamedTuple):
    title: str
    rank: int
    """A higher one also satisfies the lower ones."""
    dice: Dice
    unit: str
    seconds: int
    """In one of its units."""


GRADES: dict[str, Grade] = {
    "field_treatment": Grade("Field Treatment", 0, Dice(1, 6), "minutes", MINUTE),
    "treatment": Grade("Treatment", 1, Dice(1, 6, 10), "minutes", MINUTE),
    "advanced_treatment": Grade("Advanced Treatment", 2, Dice(1, 6), "hours", HOUR),
    "extraordinary_treatment": Grade("Extraordinary Treatment", 3, Dice(1, 6, 4), "hours", HOUR),
}


class BookCare(Inputs):
    healer: Helper
    who: Ref
    takes: Duration
    supplies: Flag = True
    result: Result | None = None


def tested_against(kind: str, skills: Skills, supplies: bool) -> str:
    """What the healer rolls against, and why."""
    if kind == "extraordinary_treatment":
        return f"Expertise: {', '.join(skills.expertises) or 'none'}"
    if kind not in ("field_treatment", "stabilize"):
        return f"Medicine {skills.medicine}"
    less = "" if supplies else f" − {-WITHOUT_SUPPLIES} = {skills.first_aid + WITHOUT_SUPPLIES}"
    return f"First Aid {skills.first_aid}{less}"


def new_care(game: Game, kind: CareKind, step: BookCare, healer: str, patient: str, start: int) -> Care:
    care = Care(
        id=game.new_id("w"), kind=kind, workers=(healer,), patients=(patient,), start=start, length=step.takes
    )
    return _holding(game, care.but(supplies=step.supplies), step.result)


def _holding(game: Game, care: Care, result: Result | None) -> Care:
    if result:
        result = result.but(complication=pinned(game, care.patient, result.complication))
    return care.but(result=result, overrun=result.delay if result else 0)


def with_result(game: Game, care: Care, given: Json) -> Care:
    return _holding(game, care, None if given is None else game.read(Result, given, ("result",)))


def awaits_result(game: Game, care: Care) -> bool:
    return care.result is None


def book_care(game: Game, care: Care, subject: str) -> None:
    healer = game.person(care.healer).name
    if care.start == game.now:
        text = f"{healer} starts {care.title} on {subject}, {spell(care.length)}."
    else:
        text = f"{healer} will start {care.title} on {subject} at {stamp(care.start)}, {spell(care.length)}."
    game.log(text, about=concerned(care))
    book(game, care)


def conclude(game: Game, care: Care, text: str, *lines: Line | None, about: Iterable[Mark] = ()) -> None:
    """Log the outcome, with any Complication."""
    complication = care.result.complication if care.result else None
    game.log(text, *lines, *complicate(game, care.patient, complication), about=[*concerned(care), *about])
    aggravate(game, care.patient, complication)
    hold_timers(game, care.patient)
