"""Measuring and drawing the cells of the fight's table."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from PySide6.QtCore import QRect

from tracker.engine.model.display import Badge
from tracker.engine.model.journal import Paragraph
from tracker.ui.fight.model import Column, Combatant
from tracker.ui.theme import Colour
from tracker.ui.widgets.painting import Ink

_FOE = " foe"
_FADED = 0.55


class Look(NamedTuple):
    """What a cell shows besides its combatant."""

    selected: bool = False
    focused: bool = False
    amount_width: int = 0
    """That of the widest pool in the table, so that the bars line up."""
    preview: Paragraph = ()
    """What the line that is being typed would do to them."""
    box_width: int = 0
    """The room to leave for that line."""


def amount_width(ink: Ink, rows: Sequence[Combatant]) -> int:
    """A pool is measured full, so that no blow moves the columns."""
    amounts = (row.gauge._replace(value=row.gauge.maximum).amount for row in rows)
    return max((ink.width(amount, "strong") for amount in (*amounts, "00 / 00")), default=0)


def column_widths(ink: Ink, rows: Sequence[Combatant], whole: int) -> list[int]:
    """Of all but the last, which takes the rest. A column with nothing in it has no width."""
    em = ink.em
    turn = max((ink.width(row.initiative) + 2 * em for row in rows if row.initiative), default=0)
    names = (ink.width(row.name, "strong") + row.foe * ink.width(_FOE) + em * 3 // 2 for row in rows)
    others = max((ink.width(row.others, "small") + em for row in rows if row.others), default=0)
    return [
        turn and max(turn, ink.width("TURN", "caption") + em),
        min(max((*names, em * 6)), whole // 4),
        amount_width(ink, rows) + em + min(whole // 7, em * 9),
        min(others, whole // 4),
    ]


def draw_heading(ink: Ink, rect: QRect, title: str) -> None:
    top = rect.bottom() - ink.height("caption") - ink.em // 4
    ink.text(rect.x() + ink.em // 2, top, title.upper(), "muted", "caption", most=rect.width() - ink.em // 2)
    ink.rule(rect.x(), rect.bottom(), rect.width())


def draw_cell(ink: Ink, cell: QRect, row: Combatant, column: int, look: Look) -> None:
    ground: Colour = "selected" if look.selected else "window" if row.foe else "card"
    ink.rule(cell.x(), cell.y(), cell.width(), cell.height(), ground)
    ink.rule(cell.x(), cell.bottom(), cell.width(), 1, "info" if look.focused else "line")
    if look.focused:
        ink.rule(cell.x(), cell.y(), cell.width(), 1, "info")
    if row.down and ink.painter and not look.preview:
        ink.painter.setOpacity(_FADED)
    inside = cell.adjusted(ink.em // 2, 0, -ink.em // 2, 0)
    inside.setTop(cell.y() + (cell.height() - ink.em) // 2)
    inside.setHeight(ink.em)
    if column == Column.TURN:
        ink.text(inside.x(), inside.y(), "▶" if row.has_turn else "", "info")
        tone: Colour = "plain" if row.has_turn else "muted"
        ink.text(inside.right(), inside.y(), row.initiative, tone, right=True)
    elif column == Column.NAME:
        room = max(inside.width() - row.foe * ink.width(_FOE), 1)
        used = ink.text(
            inside.x(), inside.y(), row.name, "info" if row.has_turn else "plain", "strong", most=room
        )
        ink.text(inside.x() + used, inside.y(), _FOE * row.foe, "muted")
    elif column == Column.POOL:
        _pool(ink, inside, row, look.amount_width)
    elif column == Column.OTHERS:
        ink.text(inside.x(), inside.y() + ink.em // 12, row.others, "muted", "small", most=inside.width() + 1)
    else:
        _state(ink, inside, row, look)
    if ink.painter:
        ink.painter.setOpacity(1)


def _pool(ink: Ink, line: QRect, row: Combatant, width: int) -> None:
    gauge = row.gauge
    if gauge.reading:
        ink.text(line.x(), line.y(), gauge.reading)
    elif gauge.value > 0:
        ink.text(line.x() + width, line.y(), gauge.amount, right=True)
    else:
        ink.text(line.x() + width, line.y(), gauge.amount, "danger", "strong", right=True)
    left, height = line.x() + width + ink.em * 2 // 3, ink.em // 2
    ink.gauge(QRect(left, line.y() + (ink.em - height) // 2, line.right() - left, height), gauge)


def _state(ink: Ink, line: QRect, row: Combatant, look: Look) -> None:
    gap = ink.em * 2 // 3
    if look.box_width:
        line.setLeft(line.x() + look.box_width + gap // 2)
    for tone, text in look.preview:
        if line.width() > ink.em:
            line.setLeft(line.x() + ink.text(line.x(), line.y(), text, tone, most=line.width()) + gap)
    if row.offer and not look.box_width and line.width() > ink.width(row.offer.label) + ink.em * 14:
        width = ink.text(line.right(), line.y(), f"{row.offer.label}…", "info", right=True)
        ink.spots.append((QRect(line.right() - width, line.y(), width, line.height()), row.offer))
        line.setRight(line.right() - width - gap)
    if line.width() > ink.em * 5:
        top = line.y() + (ink.em - ink.height("small") - ink.em // 4) // 2
        ink.pills(line.x(), top, line.width(), _as_many_as_fit(ink, row.badges, line.width()))


def _as_many_as_fit(ink: Ink, badges: Sequence[Badge], width: int) -> Sequence[Badge]:
    """The first always shows, cut short if need be, and a count stands for those that are left out."""
    if len(badges) < 2:
        return badges
    gap = ink.em // 3
    ends = list(accumulate(ink.pill_width(badge) + gap for badge in badges[: width // ink.em]))
    for kept in range(len(ends), 0, -1):
        more = [Badge(f"+{len(badges) - kept}")] if kept < len(badges) else []
        if ends[kept - 1] + (ink.pill_width(more[0]) if more else -gap) <= width:
            return (*badges[:kept], *more)
    return badges[:1]
