"""The parts of a character that a slip and the party sheet both draw."""

from tracker.engine.views.ward import WardCard
from tracker.reports.handout import Handout, Trouble
from tracker.reports.phrases import details, joined
from tracker.ui.paper import tracks
from tracker.ui.paper.column import Column
from tracker.ui.paper.galley import gm_note, secrecy_label
from tracker.ui.paper.marks import ASIDE, DISC, GREY, LABEL, SMALL, STRONG, Body, Box, Together, disc
from tracker.ui.widgets.figure import WIDTH_PER_HEIGHT

_MOST_KEPT_TOGETHER = 150
_MUTED = SMALL._replace(colour=GREY)
_BOLD = SMALL._replace(bold=True)


def beside_figure(column: Column, card: WardCard, height: float) -> tuple[Column, Column]:
    """Draw the figure, if they have one. Returns the column beside it, and one that ends at its feet."""
    feet = column.inset()
    if not card.has_figure:
        return column.inset(), feet
    width = height * WIDTH_PER_HEIGHT
    column.marks.append(Body(column.x + 2, column.y + 3, width, height, card.ailments))
    feet.y += height + 3
    return column.inset(left=width + 15), feet


def states(column: Column, told: Handout) -> None:
    """The penalty, and whatever else is true of the whole character."""
    column.text(told.card.penalty, STRONG, gap=3)
    column.text(joined(*told.states), SMALL, gap=2)


def trouble(column: Column, told: Trouble, *, boxes: bool) -> None:
    """What it does comes first, then what it is with its one time, then what must be done."""
    column.y += 5
    _bullet(column, told)
    text = column.inset(left=DISC + 5)
    text.text(told.effect, STRONG)
    name = (told.title, SMALL if told.effect else STRONG), secrecy_label(told.secrecy)
    detail = told.detail and f" · {told.detail}", _MUTED
    if told.care or told.deadly or told.time.startswith("by "):
        text.write(*name, detail)
        lead = f"May kill{'.' if told.care else ''} " if told.deadly else "Care: " * bool(told.care)
        text.text(f"{lead}{told.to_do}".strip(), _BOLD if told.deadly else SMALL)
    else:
        text.split(*name, detail, right=(told.time, _MUTED))
    if boxes and told.ticks:
        tracks.ticks(text, told.ticks)
    gm_note(text, told.gm_notes)
    if text.y - column.y < _MOST_KEPT_TOGETHER:
        column.marks.append(Together(column.x, column.y, column.width, text.y - column.y))
    column.clear(text)


def _bullet(column: Column, told: Trouble) -> None:
    if told.number:
        column.marks += disc(column.x, column.y + 1, told.number)
    else:
        column.marks.append(Box(column.x + 5, column.y + 6, 4, 4, fill=STRONG.colour, radius=2))


def closing_lines(column: Column, told: Handout, *, boxes: bool) -> None:
    """Lasting marks, gear and the GM's notes."""
    for mark in told.marks:
        column.write(
            ("Lasting mark: ", LABEL),
            (joined(mark.title, mark.effect), ASIDE),
            secrecy_label(mark.secrecy),
            gap=2,
        )
        gm_note(column, mark.gm_notes)
    for section, item in told.gear:
        column.write(
            (f"{section}: ", LABEL), (joined(item.title, item.subtitle, details(item)), ASIDE), gap=2
        )
        if boxes and item.ticks:
            tracks.ticks(column, item.ticks)
    gm_note(column, told.gm_notes)
