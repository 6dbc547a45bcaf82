"""Slips to cut out and carry on in pencil, six to a page."""

from math import ceil
from typing import NamedTuple

from tracker.reports.handout import Handout, handout
from tracker.reports.request import Report
from tracker.ui.paper import cards, tracks
from tracker.ui.paper.column import Column
from tracker.ui.paper.galley import Galley, Steps, secrecy_label
from tracker.ui.paper.marks import ASIDE, GREY, HAIRLINE, LABEL, NAME, SMALL, Box, Mark
from tracker.ui.paper.pages import Piece

_ROWS = 3
_PADDING = 14
_FIGURE_HEIGHT = 160
_RULE_SPACING = 22
_SCALES = (1, 0.9, 0.8)
"""A slip is set smaller before it is given more than its sixth of the page."""


class _Slip(NamedTuple):
    top: Column
    foot: Column
    scale: float
    rows: int


def set_slips(galley: Galley, report: Report) -> Steps[None]:
    """Slips stand in pairs of one height, so that every cut is straight. A very long one gets whole pages."""
    view = report.view
    pair: list[_Slip] = []
    for done, member in enumerate(view.party):
        told = handout(view, member, forecast=False)
        slip = _fitted(galley, told, view.now)
        if slip.rows <= _ROWS:
            pair.append(slip)
        if len(pair) == 2 or slip.rows > _ROWS:
            _put_pair(galley, pair)
            pair = []
        if slip.rows > _ROWS:
            _put_long(galley, told, view.now)
        yield done / len(view.party)
    _put_pair(galley, pair)


def _fitted(galley: Galley, told: Handout, now: str) -> _Slip:
    """The largest setting that takes the fewest rows."""
    tries = []
    for scale in _SCALES:
        width = (galley.width / 2 - 2 * _PADDING) / scale
        top, foot = _top(Column(width), told, now), _foot(Column(width), told)
        rows = ceil(((top.y + foot.y) * scale + 2 * _PADDING) / (galley.height / _ROWS))
        tries.append(_Slip(top, foot, scale, rows))
        if rows == 1:
            break
    return min(tries, key=lambda slip: slip.rows)


def _top(column: Column, told: Handout, now: str) -> Column:
    card = told.card
    column.split(
        (card.name, NAME), secrecy_label("secret" * told.secret), right=(now, SMALL._replace(colour=GREY))
    )
    if card.dead:
        column.text("Dead", NAME._replace(size=14))
    else:
        tracks.main_pool(column, card.gauge)
    column.y += 3
    beside, feet = cards.beside_figure(column, card, _FIGURE_HEIGHT)
    tracks.other_pools(beside, card.other_gauges)
    cards.states(beside, told)
    for trouble in told.troubles:
        cards.trouble(beside, trouble, boxes=True)
    for badge in told.tallies:
        beside.y += 2
        tracks.tally(beside, badge)
    if told.need:
        beside.write(("Next: ", LABEL), (told.need, SMALL), gap=5)
    beside.y += 3
    cards.closing_lines(beside, told, boxes=True)
    for reminder in told.reminders:
        beside.write(("Reminder: ", LABEL), (reminder, ASIDE), gap=2)
    column.clear(beside, feet)
    return column


def _foot(column: Column, told: Handout) -> Column:
    if told.rule:
        column.rule()
        column.text(told.rule, ASIDE)
    return column


def _put_pair(galley: Galley, pair: list[_Slip]) -> None:
    if not pair:
        return
    width, height = galley.width / 2, max(slip.rows for slip in pair) * galley.height / _ROWS
    pieces = []
    for place, (top, foot, scale, _) in enumerate(pair):
        left, foot_at = place * width, height - _PADDING - foot.y * scale
        # Sides that are drawn one by one, so that the dashes of two neighbours fall on each other.
        sides = (0, 0, width, 0), (0, height, width, 0), (0, 0, 0, height), (width, 0, 0, height)
        frame: list[Mark] = [Box(x, y, across, down, GREY, dashed=True) for x, y, across, down in sides]
        lines = range(int(foot_at) - 6, int(_PADDING + top.y * scale) + _RULE_SPACING // 2, -_RULE_SPACING)
        frame += (Box(_PADDING, y, width - 2 * _PADDING, 0, HAIRLINE) for y in lines[bool(foot.y) :])
        pieces += [
            Piece(frame, left, 0),
            Piece(top.marks, left + _PADDING, _PADDING, scale),
            Piece(foot.marks, left + _PADDING, foot_at, scale),
        ]
    galley.put(height, *pieces)


def _put_long(galley: Galley, told: Handout, now: str) -> None:
    galley.turn_page()
    galley.add(_foot(_top(galley.column(), told, now), told), name=told.card.name)
    galley.put(galley.room)
