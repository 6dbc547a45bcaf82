"""Journal entries. They are data: times in their wording are rendered when shown, in today's calendar."""

import re
from collections.abc import Iterable
from typing import Annotated, NamedTuple, Self, TypeAlias

from pydantic import Field

from tracker.engine.base.calendar import Calendar
from tracker.engine.base.values import Flag, Id, Instant, Model, Tone
from tracker.engine.base.wording import signed
from tracker.engine.model.fight import Round

Wording: TypeAlias = str | tuple[str | Instant, ...]
"""Plain text, or pieces of text with instants between them."""
Line: TypeAlias = tuple[Tone, str]
"""One consequence of an entry, such as `("good", "Health 5 → 9")`. Its text may hold a `stamp`."""
Paragraph: TypeAlias = tuple[Line, ...]
"""Lines that are shown together."""

_STAMP = re.compile("\ufdd0(-?[0-9]{1,15})\ufdd0")


def stamp(instant: int) -> str:
    """A time for use in the text of a journal entry, a warning or a refusal."""
    return f"\ufdd0{instant}\ufdd0"


def wording(text: str) -> Wording:
    pieces = _STAMP.split(text)
    if len(pieces) == 1:
        return text
    return tuple(int(piece) if place % 2 else piece for place, piece in enumerate(pieces) if piece)


def render(words: Wording, calendar: Calendar, now: int | None = None, *, dated: bool = False) -> str:
    """Wording as text. Its times are exact, or else as `Calendar.about` words them from `now`."""
    if isinstance(words, str):
        return words

    def worded(instant: int) -> str:
        return calendar.show(instant) if now is None else calendar.about(instant, now, dated=dated)

    return "".join(piece if isinstance(piece, str) else worded(piece) for piece in words)


class MovedLine(tuple[Tone, str]):
    """A line that says how a number moved. Code reads its attributes, and never its text."""

    label: str
    before: int
    after: int

    @classmethod
    def of(cls, line: Line, label: str, before: int, after: int) -> Self:
        typed = cls(line)
        typed.label, typed.before, typed.after = label, before, after
        return typed


class Move(NamedTuple):
    """What an entry stores of a `MovedLine`. `line` is its index in the entry's lines."""

    line: int
    label: str
    before: int
    after: int


def moves_in(lines: Iterable[Line]) -> tuple[Move, ...]:
    return tuple(
        Move(index, line.label, line.before, line.after)
        for index, line in enumerate(lines)
        if isinstance(line, MovedLine)
    )


def is_move_of(line: Line | None, label: str) -> bool:
    """Whether the line says how the number with that label moved."""
    return isinstance(line, MovedLine) and line.label == label


def moved(label: str, before: int, after: int, *, up_is_good: bool = True) -> Line | None:
    """`Health 5 → 9`, or nothing if the number did not move."""
    if before == after:
        return None
    was, now = (signed(number) if number < 0 else str(number) for number in (before, after))
    tone: Tone = "good" if (after > before) == up_is_good else "danger"
    return MovedLine.of((tone, f"{label} {was} → {now}"), label, before, after)


def because(reason: str) -> Line | None:
    """The arithmetic or the rule behind the lines before it."""
    return ("muted", reason) if reason else None


class Peril(NamedTuple):
    """An injury that may kill, and when, if it has a deadline."""

    injury: Id
    deadline: Instant | None


class Borne(NamedTuple):
    """A condition on a character. The sheet forgets one that has ended, so the journal keeps its name."""

    who: Id
    condition: Id
    name: str


class Entry(Model):
    at: Instant
    action: str
    text: Wording
    lines: tuple[tuple[Tone, Wording], ...] = ()
    moves: tuple[Move, ...] = ()
    """The numbers behind those of its lines that say how a number moved."""
    about: tuple[Id, ...] = ()
    """Every character and injury that it names, removed ones too. Filters and secrets go by these."""
    secrets: tuple[Id, ...] = ()
    """The ids in `about` that were secret when it was written. It is hidden from players until all are revealed."""
    private: Flag = False
    """For the GM's eyes only, whoever it is about."""
    round: Round = 0
    """The round of the fight in which it happened, or 0."""
    rest: str = ""
    """The title of the rest or break whose outcome it tells."""
    perils: tuple[Peril, ...] = ()
    """The injuries in `about` that might kill once all that was due had happened."""
    conditions: tuple[Borne, ...] = ()
    """The conditions in `about` that were in force."""
    ago: Annotated[int, Field(strict=True, ge=0)] = 0
    """How many seconds earlier the harm was suffered, if it was entered late."""
    title: str = ""
    """The title of the game night that it begins."""
    on: str = ""
    """The real date, stamped by the session."""
    played: Annotated[int, Field(strict=True, ge=0, le=2**34)] = 0
    """The real time in Unix seconds, stamped with it. Format 1 kept none."""

    def with_secrets(self, secrets: tuple[str, ...]) -> Self:
        """A copy that is also about those secrets."""
        if not secrets:
            return self
        about, secrets = (tuple(dict.fromkeys((*ids, *secrets))) for ids in (self.about, self.secrets))
        return self.replace(about=about, secrets=secrets)

    def as_text(self, calendar: Calendar) -> str:
        """The entry and its consequences on one line, without its own time."""
        told = [render(words, calendar, self.at, dated=True) for _, words in self.lines]
        lines = "; ".join([words.removesuffix(".") for words in told[:-1]] + told[-1:])
        return render(self.text, calendar, self.at, dated=True) + (f" ({lines})" if lines else "")


def as_told(entry: Entry, calendar: Calendar, *, dated: bool = False) -> Paragraph:
    """The entry's text, and then its lines. A note says that it is one, and mere bookkeeping is muted."""
    text = render(entry.text, calendar, entry.at, dated=dated)
    first: Line = "plain", text
    if entry.action == "note":
        first = "info", f"{'GM note' if entry.private else 'Note'}: {text}"
    elif entry.action == "amend" or (
        entry.action in ("advance", "next_turn") and entry.private and not entry.about
    ):
        first = "muted", text
    return first, *((tone, render(words, calendar, entry.at, dated=dated)) for tone, words in entry.lines)
