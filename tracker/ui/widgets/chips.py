"""Drawing badges as chips: an icon, a few words, and pips or a − and a +. Callers reach these through `Ink`."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate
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
    if not badge.text and not badge.pips:
        return ink.pill_height + ink.em // 4
    icon = ink.height("label") + ink.em // 5 if _icon(badge) else 0
    return icon + ink.width(badge.text, "label") + _tail_width(ink, badge) + ink.em // 2 * 2


def draw_chips(ink: Ink, room: QRect, badges: Sequence[Badge], most_rows: int) -> int:
    height, gap = ink.pill_height, ink.em // 3
    rest, top, rows = list(badges), room.y(), 0
    while rest:
        rows += 1
        if rows == most_rows:
            row, rest = _squeezed(ink, rest, room.width()), []
        else:
            count = max(_how_many_fit(ink, rest, room.width()), 1)
            row, rest = rest[:count], rest[count:]
        widths, left = [chip_width(ink, badge) for badge in row], room.x()
        widths[0] = min(widths[0], room.width() - sum(widths[1:]) - gap * len(widths[1:]))
        for badge, width in zip(row, widths, strict=True):
            _draw_chip(ink, QRect(left, top, width, height), badge)
            left += width + gap
        top += height + gap
    return max(top - gap - room.y(), 0)


def _how_many_fit(ink: Ink, badges: Sequence[Badge], width: int) -> int:
    ends = accumulate(chip_width(ink, badge) + ink.em // 3 for badge in badges[: width // ink.em])
    return sum(end - ink.em // 3 <= width for end in ends)


def _squeezed(ink: Ink, badges: Sequence[Badge], width: int) -> list[Badge]:
    """Chips for one row. To fit, they lose their − and +, then the last ones their words, and then their place."""
    bare = [badge._replace(down=None, up=None) for badge in badges]
    bare = [badge._replace(text=badge.text.rpartition(" ")[2]) if badge.pips else badge for badge in bare]
    rows = [list(badges), bare]
    for kept in range(min(len(bare) - 1, width // ink.em), 0, -1):
        icons = [Badge("", badge.tone, icon=_icon(badge)) for badge in bare[kept:]]
        rows += [[*bare[:kept], *icons]] if all(badge.icon for badge in icons) else []
        rows.append([*bare[:kept], Badge(f"+{len(icons)}")])
    return next((row for row in rows if _how_many_fit(ink, row, width) == len(row)), rows[-1])


def _draw_chip(ink: Ink, rect: QRect, badge: Badge) -> None:
    pad, height = ink.em // 2, rect.height()
    ink.tint(rect, "muted" if badge.tone == "plain" else badge.tone, height / 2)
    left, top = rect.x() + pad, rect.y() + (height - ink.height("label")) // 2
    if not badge.text and not badge.pips:
        left = rect.x() + (rect.width() - ink.height("label")) // 2 + 1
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
