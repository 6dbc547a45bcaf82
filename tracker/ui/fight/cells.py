"""Measuring and drawing the rows of the fight's table."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRect

from tracker.engine.base.icons import Icon
from tracker.engine.model.display import Badge
from tracker.engine.model.journal import Paragraph
from tracker.engine.views.fight_rows import Chip, Combatant
from tracker.ui.fight.model import Column
from tracker.ui.widgets.painting import Ink
from tracker.ui.widgets.portraits import draw_portrait

_FADED = 0.55
_LEAST_STATE_EMS = 12
"""In a narrow window, the further pools give way to the conditions."""
_MOST_CHIPS_IN_FULL = 8


class Look(NamedTuple):
    """What a cell shows besides its combatant."""

    amount_width: int = 0
    """That of the widest pool in the table, so that the bars line up."""
    temporary_width: int = 0
    preview: Paragraph = ()
    """What the line that is being typed would do to them."""
    box_width: int = 0
    """The room to leave for that line."""


def _token(ink: Ink) -> int:
    return ink.em * 8 // 5


def measured(ink: Ink, rows: Sequence[Combatant]) -> Look:
    """A pool is measured full, so that no blow moves the columns."""
    amounts = (row.gauge._replace(value=row.gauge.maximum).amount for row in rows)
    extras = (f" +{row.gauge.temporary}" for row in rows if row.gauge.temporary)
    return Look(
        max(ink.width(amount, "strong") for amount in (*amounts, "00 / 00")),
        max((ink.width(extra, "label") + ink.em // 4 for extra in extras), default=0),
    )


def column_widths(ink: Ink, rows: Sequence[Combatant], whole: int) -> list[int]:
    """Of all but the last, which takes the rest. A column with nothing in it has no width."""
    em, look = ink.em, measured(ink, rows)
    initiative = max(
        (ink.width(row.initiative, "strong") + em // 2 for row in rows if row.initiative), default=0
    )
    names = (ink.width(row.name, "name") + _token(ink) + em * 3 // 2 + 2 for row in rows)
    defence = max(
        (ink.width(row.defence_score) + em * 5 // 2 for row in rows if row.defence_score), default=0
    )
    others = max((ink.width(row.others, "small") + em for row in rows if row.others), default=0)
    widths = [
        em * 2 + initiative,
        min(max((*names, em * 7)), whole // 4),
        min(defence, em * 6),
        look.amount_width + look.temporary_width + em + min(whole // 9, em * 8),
    ]
    others = min(others, whole // 5, whole - sum(widths) - em * _LEAST_STATE_EMS)
    return [*widths, others if others >= em * 3 else 0]


def draw_ground(ink: Ink, rect: QRect, row: Combatant, *, selected: bool, focused: bool) -> None:
    """The turn has a coloured frame. The selection is grey, so that it is never taken for the turn."""
    inner = rect.adjusted(0, 1, 0, -1)
    if row.has_turn:
        ink.box(inner, "selected", "info", 8)
        if selected:
            ink.box(inner.adjusted(1, 1, -1, -1), None, "info", 7)
    elif selected:
        ink.box(inner, "hover", "edge" if focused else None, 8)
    else:
        ink.rule(rect.x(), rect.bottom(), rect.width())


def draw_cell(ink: Ink, cell: QRect, row: Combatant, column: int, look: Look) -> None:
    dimmed = row.down or (row.has_acted and column in (Column.TURN, Column.NAME, Column.DEFENCE))
    if dimmed and ink.painter and not (look.preview or row.has_turn):
        ink.painter.setOpacity(_FADED if row.foe or column != Column.STATE else 1)
    line = QRect(
        cell.x() + ink.em // 2, cell.y() + (cell.height() - ink.em) // 2, cell.width() - ink.em, ink.em
    )
    if column == Column.TURN:
        _turn(ink, line, row)
    elif column == Column.NAME:
        _name(ink, line, row, min(_token(ink), cell.height() - 6))
    elif column == Column.DEFENCE and row.defence_score:
        left = line.x() + ink.icon(line.x(), line.y(), Icon.SHIELD, "muted") + ink.em // 5
        ink.text(left, line.y(), row.defence_score, "muted", most=cell.right() - left)
    elif column == Column.POOL:
        _pool(ink, line, row, look)
    elif column == Column.OTHERS:
        ink.text(line.x(), line.y() + ink.em // 12, row.others, "muted", "small", most=line.width() + 1)
    elif column == Column.STATE:
        _state(ink, line, cell.height(), row, look)
    if ink.painter:
        ink.painter.setOpacity(1)


def _turn(ink: Ink, line: QRect, row: Combatant) -> None:
    if row.has_turn:
        ink.icon(line.x(), line.y(), Icon.TURN, "info")
    elif row.has_acted:
        ink.icon(line.x(), line.y(), Icon.DONE)
    ink.text(line.right() + ink.em // 4, line.y(), row.initiative, style="strong", right=True)


def _name(ink: Ink, line: QRect, row: Combatant, side: int) -> None:
    token = QRect(line.x(), line.y() + (ink.em - side) // 2, side, side)
    draw_portrait(ink, token, row.name, row.portrait, foe=row.foe)
    left, top = token.right() + ink.em // 2, line.y() + (ink.em - ink.height("name")) // 2
    ink.text(left, top, row.name, style="name", most=max(line.right() - left, 1))


def _pool(ink: Ink, line: QRect, row: Combatant, look: Look) -> None:
    gauge, right = row.gauge, line.x() + look.amount_width
    if gauge.reading:
        ink.text(line.x(), line.y(), gauge.reading, style="strong")
    else:
        value, _, maximum = gauge.amount.partition(" ")
        used = ink.text(right, line.y(), f" {maximum}", "muted", right=True)
        ink.text(
            right - used, line.y(), value, "plain" if gauge.value > 0 else "danger", "strong", right=True
        )
    left, height = right + ink.em * 2 // 3, ink.em // 2
    end = line.right() - look.temporary_width
    ink.gauge(QRect(left, line.y() + (ink.em - height) // 2, end - left, height), gauge)
    if gauge.temporary:
        ink.text(line.right(), line.y() + ink.em // 12, f"+{gauge.temporary}", "info", "label", right=True)


def _state(ink: Ink, line: QRect, height: int, row: Combatant, look: Look) -> None:
    gap = ink.em * 2 // 3
    if look.box_width:
        line.setLeft(line.x() + look.box_width + gap // 2)
    for tone, text in look.preview:
        if line.width() > ink.em:
            line.setLeft(line.x() + ink.text(line.x(), line.y(), text, tone, most=line.width()) + gap)
    if row.offer and not look.box_width and line.width() > ink.em * 20 and height >= ink.em * 9 // 5:
        top = line.y() - ink.em * 3 // 10
        line.setRight(ink.button(line.right(), top, row.offer.label, row.offer, most=ink.em * 9).x() - gap)
    if line.width() > ink.em * 5:
        rows = 2 if height >= 2 * ink.pill_height + ink.em * 2 // 3 else 1
        badges = _as_full_as_fit(ink, row.chips, line.width(), rows)
        tall = ink.measuring().pills(0, 0, line.width(), badges, most_rows=rows)
        ink.pills(line.x(), line.y() + (ink.em - tall) // 2, line.width(), badges, most_rows=rows)


def _as_full_as_fit(ink: Ink, chips: Sequence[Chip], width: int, rows: int) -> list[Badge]:
    """Where room is short, the last chips give up saying what they do before any is left out."""
    room, gap = rows * ink.pill_height + (rows - 1) * (ink.em // 3), ink.em // 3
    badges = [chip.badge for chip in chips]
    for full in range(min(len(chips), _MOST_CHIPS_IN_FULL), 0, -1):
        tried = [*(chip.in_full for chip in chips[:full]), *badges[full:]]
        if ink.measuring().pills(0, 0, width - gap, tried) <= room:
            return tried
    return badges
