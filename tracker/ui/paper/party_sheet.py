"""The party sheet: the ward in black and white."""

from tracker.engine.model.display import Urgency
from tracker.reports.handout import Handout, handout
from tracker.reports.phrases import details, joined
from tracker.reports.request import Report
from tracker.reports.view import View
from tracker.ui.paper import cards, tracks
from tracker.ui.paper.column import Column
from tracker.ui.paper.galley import Galley, Steps, secrecy_label
from tracker.ui.paper.marks import ASIDE, BLACK, HEADING, LABEL, MUTED, SHADE, SMALL, STRONG, Box
from tracker.ui.paper.pages import Piece

_MOST_ALARMS = 6
_GUTTER, _PADDING = 8, 9
_FIGURE_HEIGHT = 104


def set_party(galley: Galley, report: Report) -> Steps[None]:
    view = report.view
    galley.add_title(report.title, view.now)
    _alarms(galley, view.alarms())
    pair: list[tuple[Handout, Column]] = []
    unhurt = []
    for done, member in enumerate(view.by_urgency()):
        told = handout(view, member, forecast=True)
        if told.card.is_hurt or told.troubles or told.tallies:
            _add_card(galley, told, pair)
        else:
            unhurt.append(told)
        yield done / len(view.party)
    _put_pair(galley, pair)
    for told in unhurt:
        galley.add(_line(galley.column(), told), name=told.card.name)
    _closing(galley, view)


def _alarms(galley: Galley, alarms: list[str]) -> None:
    if not alarms:
        return
    block = galley.column()
    block.y = 5
    text = block.inset(11, 11)
    for alarm in alarms[:_MOST_ALARMS]:
        text.text(f"▲ {alarm}", STRONG, gap=2)
    if more := len(alarms[_MOST_ALARMS:]):
        text.text(f"… and {more} more in danger, below.", STRONG, gap=2)
    if text.y < galley.height / 2:
        block.marks.append(Box(0, 0, block.width, text.y + 7, weight=2))
    block.y = text.y + 7 + _GUTTER
    galley.add(block)


def _add_card(galley: Galley, told: Handout, pair: list[tuple[Handout, Column]]) -> None:
    """A card that is too long for half the page's width takes all of it, and goes on to the next page."""
    card = _card(Column((galley.width - _GUTTER) / 2 - 2 * _PADDING), told)
    is_long = card.y > galley.height * 0.6
    if not is_long:
        pair.append((told, card))
    if is_long or len(pair) == 2:
        _put_pair(galley, pair)
        pair.clear()
    if is_long:
        block = galley.column()
        block.rule(BLACK)
        _card(block, told).y += _GUTTER
        galley.add(block, name=told.card.name)


def _put_pair(galley: Galley, pair: list[tuple[Handout, Column]]) -> None:
    if not pair:
        return
    width, height = (galley.width - _GUTTER) / 2, max(card.y for _, card in pair) + 2 * _PADDING
    pieces = []
    for place, (told, card) in enumerate(pair):
        edge, weight = (BLACK, 2.0) if told.card.urgency is Urgency.DYING else (SHADE, 0.8)
        left = place * (width + _GUTTER)
        pieces += [
            Piece([Box(0, 0, width, height, edge, weight, radius=6)], left, 0),
            Piece(card.marks, left + _PADDING, _PADDING),
        ]
    galley.put(height + _GUTTER, *pieces)


def _card(column: Column, told: Handout) -> Column:
    card = told.card
    text, feet = cards.beside_figure(column, card, _FIGURE_HEIGHT)
    level = "Dead" if card.dead else card.gauge.text
    text.split((card.name, HEADING), secrecy_label("secret" * told.secret), right=(level, STRONG))
    tracks.bar(text, card.gauge)
    temporary = f"{card.gauge.temporary} temporary" if card.gauge.temporary else ""
    treatable = card.gauge.note if card.gauge.marked and not card.gauge.reading else ""
    text.text(joined(treatable, temporary, *(gauge.text for gauge in card.other_gauges)), ASIDE)
    cards.states(text, told)
    for trouble in told.troubles:
        cards.trouble(text, trouble, boxes=False)
    for badge in told.tallies:
        tracks.tally(text, badge)
    text.y += 3
    cards.closing_lines(text, told, boxes=False)
    if told.need:
        text.write(("Next: ", LABEL), (told.need, SMALL), gap=2)
    text.text(card.activity, SMALL, gap=2)
    if card.outlook.replace("Fit", "heals") not in (trouble.time for trouble in told.troubles):
        text.text(card.outlook, SMALL._replace(bold=True), gap=2)
    column.clear(text, feet)
    return column


def _line(column: Column, told: Handout) -> Column:
    card = told.card
    temporary = f"{card.gauge.temporary} temporary" if card.gauge.temporary else ""
    gauges = (card.gauge.text, temporary, *(gauge.text for gauge in card.other_gauges))
    facts = (
        "Dead"
        if card.dead
        else joined(*gauges, *told.states, card.activity, told.need and f"Next: {told.need}")
    )
    column.write((card.name, STRONG), secrecy_label("secret" * told.secret), (f"   {facts}", MUTED))
    cards.closing_lines(column, told, boxes=False)
    column.rule()
    return column


def _closing(galley: Galley, view: View) -> None:
    block = galley.column()
    block.text(view.outlook() if view.party else "Nobody is in the party yet.", STRONG, gap=4)
    galley.add(block)
    for section in view.shared():
        above = galley.subheading(section.title)
        for start in range(0, len(section.cards), 2):
            block = galley.column()
            halves = block.inset(right=block.width / 2 + _GUTTER), block.inset(left=block.width / 2)
            for half, item in zip(halves, section.cards[start : start + 2], strict=False):
                half.write((f"{item.title}  ", SMALL), (joined(item.subtitle, details(item)), ASIDE), gap=2)
            block.clear(*halves)
            galley.add(block, above)
    for title, lines in (*view.lists(), ("Waiting for you", view.waiting())):
        galley.add_lines(title, lines)
