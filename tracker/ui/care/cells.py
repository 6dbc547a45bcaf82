"""Where each part of the care plan's table lies, and how a row is painted."""

from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import NamedTuple

from PySide6.QtCore import QRect

from tracker.engine.base.values import Json, Path
from tracker.engine.forms.blocks import Choice, Option, Typed
from tracker.engine.forms.care_board import CareRow
from tracker.ui.theme import Colour
from tracker.ui.widgets.painting import Ink

HEADERS = ("Need", "By", "Healer", "Starts", "Rolls and result")
_NARROWEST, _WIDEST_NEED, _WIDEST_HEALER = 8, 32, 11
"""In em."""
_MOST_SEGMENTS = 3
_SHORT_LABEL = 5


class Cell(NamedTuple):
    field: Typed | Choice
    rect: QRect
    segments: tuple[tuple[QRect, Option], ...] = ()
    """For a choice that is drawn as buttons."""


class Columns(NamedTuple):
    """The left edge of each column, and the table's width."""

    need: int
    by: int
    healer: int
    starts: int
    rolls: int
    end: int


def row_height(ink: Ink) -> int:
    return ink.em * 5 // 2


class Widths(NamedTuple):
    """What each column needs, so that none of its text is cut short."""

    need: int = 0
    by: int = 0
    healer: int = 0
    starts: int = 0
    rolls: int = 0

    def least(self, ink: Ink) -> int:
        """In a narrow window, the needs are cut short first."""
        return sum(self[1:]) + min(self.need, ink.em * _NARROWEST)

    def columns(self, ink: Ink, width: int) -> Columns:
        """The needs get whatever width is spare."""
        by, healer, starts, rolls = accumulate((width - sum(self[1:]), self.by, self.healer, self.starts))
        return Columns(ink.em // 2, by, healer, starts, rolls, width)


def widened(ink: Ink, widths: Widths, rows: Iterable[CareRow]) -> Widths:
    """Wide enough for those rows too. Columns never shrink, which would make them jump while the GM types."""
    em = ink.em
    wanted = [widths, Widths(0, em * 5, em * 7, em * 5, em * 14)]
    for row in rows:
        title = ink.width(row.patient, "strong") + ink.width(row.care) + em // 2
        need = min(max(title, ink.width(row.loss.text, "small")), em * _WIDEST_NEED)
        healer = max(ink.width(_healer_name(row)) + em, ink.width(row.skill, "small"))
        by = max(ink.width(row.by), ink.width(row.verdict.text, "small") if row.starts else 0)
        rolls = max((cell.rect.right() for cell in roll_cells(ink, row, 0, 0)), default=0)
        rolls = rolls if row.starts else ink.width(row.verdict.text) - em * 5
        starts = ink.width(row.starts) + em * 2
        wanted.append(
            Widths(
                need + em * 3 // 2, by + em, min(healer + em, em * _WIDEST_HEALER), starts, rolls + em // 2
            )
        )
    return Widths(*map(max, *wanted))


def _healer_name(row: CareRow) -> str:
    return str(row.outsider[0].value or "") if row.outsider else chosen_label(row.healer)


def _buttons(field: Typed | Choice) -> list[Option]:
    options = (
        [option for option in field.options if option.value is not None] if isinstance(field, Choice) else []
    )
    return options if len(options) <= _MOST_SEGMENTS else []


def _prompt(field: Typed) -> str:
    """What an empty box shows."""
    if not field.dice:
        return field.label
    return (
        f"{field.dice} {field.label.lower()}" if field.label in ("Hours", "Minutes") else f"Roll {field.dice}"
    )


def _filled(field: Typed) -> str:
    """What a box shows once it is filled in: its number with its unit."""
    if field.value is None:
        return ""
    if field.kind == "duration":
        return str(field.value).replace("minutes", "min").replace("hours", "h")
    return f"{field.label} {field.text}" if len(field.label) <= _SHORT_LABEL else field.text


def roll_cells(ink: Ink, row: CareRow, left: int, top: int) -> Iterator[Cell]:
    height = ink.em * 8 // 5
    top += (row_height(ink) - height) // 2
    for field in row.rolls:
        segments, right = [], left
        for option in _buttons(field):
            segments.append((QRect(right, top, ink.width(option.label, "small") + ink.em, height), option))
            right += segments[-1][0].width()
        if not segments:
            words = ink.width(_prompt(field), "small") if isinstance(field, Typed) else ink.em * 6
            right += (
                max(words, ink.em * (4 if isinstance(field, Typed) and field.kind == "duration" else 3))
                + ink.em
            )
        yield Cell(field, QRect(left, top, right - left, height), tuple(segments))
        left = right + ink.em // 3


def cells(ink: Ink, row: CareRow, at: Columns, top: int) -> list[Cell]:
    """All that can be changed on the row, from left to right."""
    inset, height = ink.em // 4, row_height(ink) - 4
    found = [Cell(row.healer, QRect(at.healer - inset, top + 2, at.starts - at.healer - inset, height))]
    if row.start:
        found.append(Cell(row.start, QRect(at.starts - inset, top + 2, at.rolls - at.starts - inset, height)))
    return [*found, *roll_cells(ink, row, at.rolls, top)]


def chosen_label(field: Choice) -> str:
    return next((label for value, label in field.options if _is_same(value, field.value)), "")


def _is_same(value: Json, other: Json) -> bool:
    return type(value) is type(other) and value == other


def draw_row(ink: Ink, row: CareRow, at: Columns, top: int, focus: Path, typed: str | None) -> None:
    """`focus` is the path of the field with the keyboard, and `typed` its text while that is being typed."""
    first, second, gap = top + ink.em // 4, top + ink.em * 5 // 4, ink.em // 2
    ink.box(QRect(0, first, 3, row_height(ink) - gap), row.loss.tone, radius=1.5)
    left = at.need + ink.text(at.need, first, row.patient, style="strong", most=ink.em * 7) + gap
    ink.text(left, first, row.care, most=at.by - left - gap)
    ink.text(at.need, second, row.loss.text, row.loss.tone, "small", most=at.by - at.need - gap)
    ink.text(at.by, first, row.by, most=at.healer - at.by - gap)
    given = bool(row.starts)
    if given:
        ink.text(at.by, second, row.verdict.text, row.verdict.tone, "small", most=at.healer - at.by - gap)
        ink.text(at.healer, second, row.skill, "muted", "small", most=at.starts - at.healer - gap)
        ink.text(at.starts, first, row.starts, most=at.rolls - at.starts - ink.em - gap)
    else:
        ink.text(
            at.starts, top + ink.em * 3 // 4, row.verdict.text, row.verdict.tone, most=at.end - at.starts
        )
    for cell in cells(ink, row, at, top):
        focused = cell.field.path == focus
        if cell.field is row.healer:
            room = cell.rect.width() - ink.em - gap
            ink.text(at.healer, first, _healer_name(row), "plain" if given else "muted", most=room)
        if cell.field is row.healer or cell.field is row.start:
            ink.text(cell.rect.right() - gap // 2, first, "▾", "muted", right=True)
        else:
            _draw_roll(ink, cell, typed if focused else None)
        if focused:
            ink.box(cell.rect, None, "info")
    if row.start and row.start.value is not None:
        ink.text(at.starts, second, chosen_label(row.start), "muted", "small")


def _draw_roll(ink: Ink, cell: Cell, typed: str | None) -> None:
    field, rect, pad = cell.field, cell.rect, ink.em // 2
    line = rect.y() + (rect.height() - ink.height("small")) // 2
    ink.box(rect, "button" if isinstance(field, Choice) else "field", "edge")
    for place, (segment, option) in enumerate(cell.segments):
        picked = _is_same(option.value, field.value)
        if picked:
            ink.box(segment, "accent")
        elif place:
            ink.rule(segment.x(), segment.y() + 4, 1, segment.height() - 8)
        ink.text(segment.x() + pad, line, option.label, "on_accent" if picked else "plain", "small")
    if cell.segments:
        return
    text = (
        (_filled(field) if typed is None else typed)
        if isinstance(field, Typed)
        else f"{chosen_label(field)} ▾"
    )
    tone: Colour = "plain" if text else "muted"
    shown = text or (_prompt(field) if isinstance(field, Typed) else "")
    ink.text(rect.x() + pad, line, shown, tone, "small", most=rect.width() - pad - 2)
