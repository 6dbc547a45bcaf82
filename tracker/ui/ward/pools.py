"""Drawing the numbers of a card's pools."""

from PySide6.QtCore import QRect

from tracker.engine.model.display import Gauge
from tracker.engine.views.ward import WardCard
from tracker.ui.theme import Colour
from tracker.ui.widgets.painting import Ink, Style


def short_reading(gauge: Gauge) -> str:
    """`3/4`. A track counts what is marked."""
    return f"{gauge.drawn}/{gauge.maximum}" if gauge.fills else gauge.amount.replace(" / ", "/")


def draw_amount(ink: Ink, right: int, y: int, card: WardCard, style: Style, most: int) -> int:
    """`4 / 16`, ending at `right`, with the first number in that style. Returns the width."""
    gauge, lower = card.gauge, y + ink.font_ascent(style) - ink.font_ascent("body")
    if gauge.reading and not gauge.fills:
        tone: Colour = "muted" if card.dead else "plain"
        return ink.text(right, lower, gauge.reading, tone, "strong", most=most, right=True)
    used = ink.text(
        right, lower, f" +{gauge.temporary}" if gauge.temporary else "", "info", "strong", right=True
    )
    used += ink.text(right - used, lower, f" / {gauge.maximum}", "muted", right=True)
    value = str(gauge.drawn if gauge.fills else gauge.value).replace("-", "−")
    used += ink.text(right - used, y, value, "danger" if gauge.value <= 0 else "plain", style, right=True)
    if gauge.fills and most - used > 2 * ink.em:  # without its name, a track would be read as points left
        used += ink.em // 3
        used += ink.text(right - used, lower, gauge.label, "muted", most=most - used, right=True)
    return used


def draw_other_pools(ink: Ink, line: QRect, card: WardCard) -> int:
    """One line of numbers. Those that are not full come first, since the line may be cut. Returns the height."""
    left = line.x()
    for gauge in sorted(card.other_gauges, key=lambda gauge: gauge.value >= gauge.maximum):
        amount, label = short_reading(gauge), f"{gauge.label} "
        icon = ink.height("small") if gauge.icon else 0
        if left + icon + ink.width(label, "small") + ink.width(amount, "label") > line.right():
            ink.text(left, line.y(), "…", "muted", "small", most=max(line.right() - left, 1))
            break
        if gauge.icon:
            ink.icon(left, line.y(), gauge.icon, "muted", "small")
        left += icon + ink.text(left + icon, line.y(), label, "muted", "small")
        tone: Colour = "plain" if gauge.tone == "good" else gauge.tone
        is_full = gauge.value >= gauge.maximum
        left += ink.text(left, line.y(), amount, "muted" if is_full else tone, "label") + ink.em * 2 // 3
    return ink.height("small")
