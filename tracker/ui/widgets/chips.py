"""Drawing badges as chips: an icon, a few words, and pips or a − and a +. Callers reach these through `Ink`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import QRect

from tracker.engine.base.icons import Icon, icon_for
from tracker.engine.model.display import Badge

if TYPE_CHECKING:
    from tracker.ui.widgets.painting import Ink

_SIGNS = {"danger": Icon.WARNING, "warning": Icon.CONDITION}


def _icon(badge: Badge) -> Icon | None:
    """A warning or a danger always has one, so that colour never carries the meaning alone."""
    sign = None if badge.pips else _SIGNS.get(badge.tone)
    return badge.icon or (sign and icon_for(badge.text, sign))


def _tail_width(ink: Ink, badge: Badge) -> int:
    pips = ink.measuring().pips(0, 0, badge.pips, "plain") + ink.em // 3 if badge.pips else 0
    return pips + (2 * ink.pill_height - ink.em // 4 if badge.up else 0)


def chip_width(ink: Ink, badge: Badge) -> int:
    icon = ink.height("label") + ink.em // 5 if _icon(badge) else 0
    return icon + ink.width(badge.text, "label") + _tail_width(ink, badge) + ink.em // 2 * 2


def draw_chips(ink: Ink, room: QRect, badges: Sequence[Badge], most_rows: int) -> int:
    height, gap = ink.pill_height, ink.em // 3
    left, row = 0, 0
    for place, badge in enumerate(badges):
        wide, after = min(chip_width(ink, badge), room.width()), len(badges) - place - 1
        if left and left + wide > room.width() and row + 1 != most_rows:
            left, row = 0, row + 1
        top = room.y() + row * (height + gap)
        if row + 1 == most_rows:
            free = room.width() - left - (chip_width(ink, Badge(f"+{after}")) + gap if after else 0)
            if left and wide > free:
                rest = Badge(f"+{after + 1}")
                _draw_chip(ink, QRect(room.x() + left, top, chip_width(ink, rest), height), rest)
                break
            wide = min(wide, free)
        _draw_chip(ink, QRect(room.x() + left, top, wide, height), badge)
        left += wide + gap
    return (row + 1) * (height + gap) - gap if badges else 0


def _draw_chip(ink: Ink, rect: QRect, badge: Badge) -> None:
    pad, height = ink.em // 2, rect.height()
    ink.tint(rect, "muted" if badge.tone == "plain" else badge.tone, height / 2)
    left, top = rect.x() + pad, rect.y() + (height - ink.height("label")) // 2
    if icon := _icon(badge):
        left += ink.icon(left - 1, top, icon, badge.tone, "label") + ink.em // 5
    room = rect.x() + rect.width() - pad - _tail_width(ink, badge) - left
    left += ink.text(left, top, badge.text, badge.tone, "label", most=max(room, 1))
    if badge.pips:
        ink.pips(left + ink.em // 3, rect.y() + height // 2, badge.pips, badge.tone)
    if badge.up:
        for place, (sign, step) in enumerate(((Icon.ADD, badge.up), (Icon.REMOVE, badge.down)), 1):
            button = QRect(rect.x() + rect.width() - place * height, rect.y(), height, height)
            ink.tint(button.adjusted(2, 2, -2, -2), "muted", height / 2, 0.22)
            inset = (height - ink.height("caption")) // 2
            ink.icon(button.x() + inset, button.y() + inset, sign, "plain", "caption")
            ink.spots.append((button, step))
