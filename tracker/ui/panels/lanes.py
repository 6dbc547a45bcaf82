"""Drawing the timeline. Its axis is logarithmic, so that a round and a month are readable side by side."""

from collections.abc import Sequence
from functools import lru_cache, partial
from math import log1p
from typing import NamedTuple

from PySide6.QtCore import QRect, QRectF

from tracker.engine.base.durations import DAY, HOUR, MINUTE, WEEK, format_rounded
from tracker.engine.views.timeline import Stretch
from tracker.ui.theme import Colour
from tracker.ui.widgets.lists import RowLook
from tracker.ui.widgets.painting import Ink

_TICKS = (6, 30, MINUTE, 5 * MINUTE, 15 * MINUTE, HOUR, 3 * HOUR, 8 * HOUR, DAY, 3 * DAY, WEEK, 2 * WEEK)
_LONG_TICKS = tuple(days * DAY for days in (30, 90, 365, 3_650, 36_500))
_POINTS: dict[str, tuple[str, Colour]] = {
    "deadline": ("▲", "danger"),
    "worsening": ("●", "warning"),
    "recovery": ("✓", "good"),
    "check": ("●", "info"),
    "condition": ("○", "plain"),
    "reminder": ("■", "info"),
    "fit": ("◆", "good"),
}
_FILLS: dict[str, Colour] = {"work": "accent", "rest": "selected", "patient": "hover"}


class Axis(NamedTuple):
    now: int
    near: int
    """Seconds to the first event, within which the scale is about even."""
    far: int

    @classmethod
    def over(cls, now: int, instants: Sequence[int]) -> "Axis":
        ahead = [at - now for at in instants if at > now] or [HOUR]
        return cls(now, min(ahead), max(ahead))

    def x(self, em: int, width: int, at: int) -> int:
        """Names take the left end, and the last event's words the right."""
        left, right = em * 5, width - min(em * 10, width // 8)
        along = log1p(max(at - self.now, 0) / self.near) / log1p(self.far / self.near)
        return left + round((right - left) * along)


@lru_cache(maxsize=1)  # every lane asks for the same ones
def ticks(axis: Axis, em: int, width: int) -> list[tuple[int, str]]:
    found = [(axis.x(em, width, axis.now), "now")]
    for seconds in (*_TICKS, *_LONG_TICKS):
        x = axis.x(em, width, axis.now + seconds)
        if found[-1][0] + em * 5 <= x < width - em * 4:
            found.append((x, f"+{format_rounded(seconds)}"))
    return found


class Lane(NamedTuple):
    name: str
    axis: Axis
    stretches: tuple[Stretch, ...]
    times: tuple[str, ...]
    """When each stretch ends, in words."""
    chosen: int | None = None


def lane_height(ink: Ink) -> int:
    return ink.em * 7 // 5


def draw_lane(ink: Ink, rect: QRect, lane: Lane, look: RowLook) -> int:
    height = lane_height(ink)
    if not rect.height():
        return height
    if look.focused:
        ink.box(rect, "card")
    ink.text(rect.x() + 2, rect.y() + (height - ink.em) // 2, lane.name, most=ink.em * 9 // 2)
    x_of = partial(lane.axis.x, ink.em, rect.width())
    for x, _ in ticks(lane.axis, ink.em, rect.width()):
        ink.rule(x, rect.y(), 1, height)
    places = [x_of(stretch.at) for stretch in lane.stretches]
    starts = [
        x if one.since is None else x_of(one.since) for x, one in zip(places, lane.stretches, strict=True)
    ]
    spots: dict[int, QRect] = {}
    taken = x_of(lane.axis.now)  # how far the lane is filled
    for at, stretch in sorted(enumerate(lane.stretches), key=lambda one: one[1].kind != "window"):
        if stretch.since is not None:
            spots[at] = _span(
                ink, QRect(starts[at], rect.y() + 2, max(places[at] - starts[at], 3), height - 4), stretch
            )
    for at, stretch in enumerate(lane.stretches):
        if stretch.since is None:
            until = min((start for start in starts[at + 1 :] if start >= places[at]), default=rect.right())
            spots[at] = _point(
                ink, QRect(taken, rect.y(), until - taken, height), places[at], stretch, lane.times[at]
            )
        taken = max(taken, spots[at].right() + ink.em // 2)
    ink.spots += [(spot, lane.stretches[at]) for at, spot in spots.items()]
    if look.focused and lane.chosen is not None:
        ink.box(spots[lane.chosen].adjusted(-2, -1, 2, 1), None, "plain", 4)
    return height


def _span(ink: Ink, rect: QRect, stretch: Stretch) -> QRect:
    if stretch.kind == "window":
        ink.hatch(QRectF(rect.x(), rect.center().y() - 1, rect.width(), ink.em // 3))
        return rect
    ink.box(rect, _FILLS[stretch.kind], "info" if stretch.kind == "rest" else None, 3)
    if rect.width() > ink.em * 2:
        top = rect.y() + (rect.height() - ink.height("small")) // 2
        tone: Colour = "on_accent" if stretch.kind == "work" else "plain"
        ink.text(rect.x() + 5, top, stretch.text, tone, "small", most=rect.width() - 8)
    return rect


def _point(ink: Ink, free: QRect, x: int, stretch: Stretch, when: str) -> QRect:
    """A sign at `x`, with its words after it or, if there is more room there, before it."""
    sign, tone = _POINTS[stretch.kind]
    words, half, line = f"{when}: {stretch.text}", ink.em // 2, ink.height("small")
    before, after, needed = x - half - free.x(), free.right() - x - ink.em, ink.width(words, "small")
    leads = needed > after and before > after
    room = before if leads else after
    width, top = min(needed, room) if room > ink.em * 3 else 0, free.y() + (free.height() - line) // 2
    spot = QRect(x - half - (width if leads else 0), top, width + ink.em, line)
    ink.box(spot, "window", radius=3)
    ink.text(x - ink.em // 3, top, sign, tone, "small")
    if width:
        ink.text(spot.x() if leads else x + half, top, words, tone, "small", most=width)
    return spot
