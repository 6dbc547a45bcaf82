"""Boxes for a pencil: a pool's numbered track, the days that an injury has to run, and saves."""

from collections.abc import Sequence

from tracker.engine.model.display import Badge, Gauge, Ticks
from tracker.ui.paper.column import Column
from tracker.ui.paper.marks import ASIDE, GREY, SHADE, SMALL, STRONG, Box, Style, labelled

MOST_BOXES = 200
"""A pool or a count that is larger gets a blank to write in."""
_LONGEST_TRACK = 50
"""A larger pool has one track for its tens and one for its ones."""
_GAP, _GROUP_GAP = 2, 4
_POOL_LABEL = Style(10)


def standing(gauge: Gauge) -> str:
    """`5 of 10`, or the gauge's own words."""
    temporary = f", +{gauge.temporary} temporary" if gauge.temporary else ""
    return gauge.reading or f"{gauge.value} of {gauge.maximum}{temporary}".replace("-", "−")


def main_pool(column: Column, gauge: Gauge) -> None:
    """The track has every value, with today's ringed, since a printed cross could not be rubbed out."""
    today = "" if gauge.reading else " today"
    column.write((f"{gauge.label}  ", STRONG), (standing(gauge) + today, SMALL._replace(colour=GREY)))
    _track(column, gauge, 17)


def other_pools(column: Column, gauges: Sequence[Gauge]) -> None:
    """Smaller tracks, which all begin after the widest label."""
    labels = [f"{gauge.label} {'' if gauge.reading else gauge.amount.replace(' ', '')}" for gauge in gauges]
    indent = min(max(map(_POOL_LABEL.width, labels), default=0) + 5, column.width * 0.4)
    for gauge, text in zip(gauges, labels, strict=True):
        if _has_track(gauge):
            label, track = column.inset(right=column.width - indent + 2), column.inset(left=indent)
            label.text(text, _POOL_LABEL, gap=1)
            _track(track, gauge, 13)
            column.clear(label, track)
        else:
            column.text(gauge.text, _POOL_LABEL, gap=2)


def _has_track(gauge: Gauge) -> bool:
    return gauge.maximum > 0 and (gauge.fills or not gauge.reading)


def _track(column: Column, gauge: Gauge, size: int) -> None:
    today = gauge.maximum - gauge.value if gauge.fills else gauge.value
    if not _has_track(gauge):
        return
    if gauge.maximum > MOST_BOXES:
        _blank(column)
    elif gauge.maximum > _LONGEST_TRACK:
        tens, ones = divmod(today, 10) if today >= 0 else (-1, -1)
        _numbers(column, range(0, gauge.maximum + 1, 10), tens * 10, size)
        _numbers(column, range(10), ones, size, "+")
    else:
        below_zero = [today] if today < 0 else []
        _numbers(column, [*below_zero, *range(gauge.maximum + 1)], today, size)


def _numbers(column: Column, values: Sequence[int], today: int, size: int, sign: str = "") -> None:
    """The first stands apart, so that rows begin with 1, 11 or 16."""
    column.y += _GAP
    first = Box(column.x, column.y, size, size - 2)
    rest = column.inset(left=size + _GAP + _GROUP_GAP)
    boxes = [first, *_grid(rest, len(values) - 1, size, size - 2, 5)]
    column.y += size
    column.clear(rest)
    for box, value in zip(boxes, values, strict=True):
        ringed = value == today
        style = Style((size + 1) // 2 - (value > 99), bold=ringed, colour=STRONG.colour if ringed else GREY)
        shape = box._replace(weight=size / 9, radius=box.height / 2) if ringed else box._replace(edge=SHADE)
        column.marks += labelled(shape, f"{sign}{value}".replace("-", "−"), style)


def _grid(column: Column, count: int, width: float, height: float, group: int) -> Sequence[Box]:
    """Places for so many boxes, in groups that are not broken across rows. The column moves on past them."""
    stride = group * (width + _GAP) + _GROUP_GAP
    in_a_row = max(int((column.width + _GAP + _GROUP_GAP) // stride), 1) * group
    boxes = []
    for place in range(count):
        row, across = divmod(place, in_a_row)
        x = column.x + across * (width + _GAP) + across // group * _GROUP_GAP
        boxes.append(Box(x, column.y + row * (height + _GAP), width, height))
    column.y += -(-count // in_a_row) * (height + _GAP)
    return boxes


def _boxes(column: Column, done: int, total: int, label: str, *, group: int = 5, size: int = 10) -> None:
    """Those that are done are shaded. The label follows the last box if there is room."""
    if total > MOST_BOXES:
        column.text(f"{label}: {done} of {total}", ASIDE)
        _blank(column)
        return
    column.y += _GAP
    boxes = _grid(column, total, size, size, group)
    column.marks += (box._replace(fill=SHADE) if place < done else box for place, box in enumerate(boxes))
    after = column.inset(left=boxes[-1].x + size + 5 - column.x if boxes else 0)
    if boxes and ASIDE.width(label) <= after.width:
        after.y = boxes[-1].top + (size - ASIDE.pitch) / 2
        after.text(label, ASIDE)
    else:
        column.text(label, ASIDE)


def ticks(column: Column, count: Ticks) -> None:
    for earns, days in count.rows:
        _boxes(column, 0, days, earns)
    if count.total and not count.rows:
        _boxes(column, count.done, count.total, count.label, group=7 if count.label == "Days" else 5)


def tally(column: Column, badge: Badge) -> None:
    """Such as death saves."""
    if badge.pips:
        _boxes(column, badge.pips.filled, badge.pips.total, badge.text, size=14)


def bar(column: Column, gauge: Gauge) -> None:
    """The ward's bar, which nobody writes on."""
    share = min(max(gauge.value / max(gauge.maximum, 1), 0), 1)
    whole = Box(column.x, column.y + 2, column.width, 5)
    filled = whole._replace(width=whole.width * (1 - share if gauge.fills else share), fill=GREY)
    column.marks += (whole, filled) if filled.width else (whole,)
    column.y += 10


def _blank(column: Column) -> None:
    column.text("Now: ____________", ASIDE, gap=8)
