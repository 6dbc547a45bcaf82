"""Drawing a card's injuries as a list, in as much detail as there is room for."""

from collections.abc import Sequence

from PySide6.QtCore import QRect

from tracker.engine.base.icons import Icon
from tracker.engine.views.ward import Ailment
from tracker.ui.theme import Colour
from tracker.ui.widgets.body import draw_bullet
from tracker.ui.widgets.painting import Ink


def draw_ailments(ink: Ink, room: QRect, ailments: Sequence[Ailment]) -> int:
    """The gravest get a line for their effect first, and a count stands for any left out. Returns the height."""
    shown = ailments[: max(room.height() // ink.em, 1)]
    spare, y = room.height() - len(shown) * ink.em, room.y()
    gap = min(spare // max(len(shown), 1), ink.em // 8)
    spare -= gap * len(shown)
    extra_lines = [0] * len(shown)
    for wanted in (1, 2):
        for place, ailment in enumerate(shown):
            if _lines_wanted(ink, room, ailment) >= wanted and spare >= ink.height("small"):
                extra_lines[place] = wanted
                spare -= ink.height("small")
    gap += max(min(spare // max(len(shown), 1), ink.em // 4), 0)
    for place, (ailment, lines) in enumerate(zip(shown, extra_lines, strict=True), 1):
        left_out = len(ailments) - place if place == len(shown) else 0
        _draw(ink, QRect(room.x(), y, room.width(), ink.em), ailment, lines, left_out)
        y += ink.em + lines * ink.height("small") + gap
    return y - room.y()


def height_in_full(ink: Ink, ailments: Sequence[Ailment]) -> int:
    """With a line for each effect."""
    return sum(ink.em + ink.height("small") * bool(ailment.effect) for ailment in ailments)


def _indent(ink: Ink) -> int:
    return ink.em + ink.em // 3


def _is_crowded(ink: Ink, room: QRect, ailment: Ailment) -> bool:
    """Whether the time would cut the name short, and so belongs under it."""
    needed = (
        _indent(ink) + ink.width(ailment.title, "strong") + ink.em // 3 + ink.width(ailment.time, "label")
    )
    return bool(ailment.time) and needed > room.width()


def _lines_wanted(ink: Ink, room: QRect, ailment: Ailment) -> int:
    """Under the name."""
    time = ink.width(ailment.time, "label") + ink.em // 3 if _is_crowded(ink, room, ailment) else 0
    return -(-(ink.width(ailment.effect, "small") + time) // max(room.width() - _indent(ink), 1))


def _draw(ink: Ink, line: QRect, ailment: Ailment, extra_lines: int, left_out: int) -> None:
    time_is_under = bool(extra_lines) and _is_crowded(ink, line, ailment)
    draw_bullet(ink, line.x(), line.y(), ailment)
    left, right, gap = line.x() + _indent(ink), line.right() + 1, ink.em // 3
    lower = line.y() + ink.font_ascent("body") - ink.font_ascent("small")
    if left_out:
        right -= ink.text(right, lower, f"+{left_out} more", "muted", "label", right=True) + gap
    if ailment.time and not time_is_under:
        most = max((right - left) // 2, right - left - ink.width(ailment.title, "strong") - gap)
        right -= ink.text(right, lower, ailment.time, ailment.tone, "label", most=most, right=True) + gap
    tone: Colour = "muted" if ailment.tone == "muted" else "plain"
    lock = ink.height("small") if ailment.secret else 0
    end = left + ink.text(left, line.y(), ailment.title, tone, "strong", most=max(right - left - lock, 1))
    if ailment.secret:
        end += ink.icon(end + 1, lower, Icon.SECRET, "info", "small")
    if extra_lines:
        under = QRect(left, line.y() + ink.em, line.right() + 1 - left, 0)
        if time_is_under:
            used = ink.text(left, under.y(), ailment.time, ailment.tone, "label", most=under.width())
            extra_lines -= (own_line := extra_lines > 1)
            under = (
                under.translated(0, ink.height("small")) if own_line else under.adjusted(used + gap, 0, 0, 0)
            )
        _effect(ink, under, ailment, extra_lines, tone)
    elif right - end - gap > ink.em * 2:
        ink.text(end + gap, lower, ailment.effect, tone, "small", most=right - end - gap)


def _effect(ink: Ink, room: QRect, ailment: Ailment, lines: int, tone: Colour) -> None:
    for place, text in enumerate(ink.wrap(ailment.effect, room.width(), lines, "small")):
        ink.text(
            room.x(), room.y() + place * ink.height("small"), text, tone, "small", most=max(room.width(), 1)
        )
