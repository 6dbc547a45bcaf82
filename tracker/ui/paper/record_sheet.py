"""Medical records, each beginning a page."""

from collections.abc import Sequence

from tracker.reports.phrases import joined
from tracker.reports.record import Case, Record
from tracker.reports.request import Report
from tracker.ui.paper import cards
from tracker.ui.paper.column import Column
from tracker.ui.paper.galley import Galley, Steps, gm_note, secrecy_label
from tracker.ui.paper.marks import ASIDE, BLACK, BODY, DISC, LABEL, MUTED, STRONG, disc

_FIGURE_HEIGHT = 300
_KEY = "Shaded: still open. Stitched: a scar. Dashed: lost. A number alone: healed."
_COLUMNS = (("began", "From", 0.16), ("outcome", "Outcome", 0.26), ("carers", "Treated by", 0.19))
"""The field, heading and share of the width of each column after the first."""


def set_records(galley: Galley, report: Report) -> Steps[None]:
    for done, record in enumerate(report.records):
        name = record.today.card.name
        galley.turn_page()
        galley.add_title(f"{name}: medical record", report.view.now, report.view.name)
        galley.add(_overview(galley.column(), record), name=name)
        _cases(galley, record.cases, name)
        yield done / len(report.records)


def _overview(column: Column, record: Record) -> Column:
    told, card = record.today, record.today.card
    text, feet = cards.beside_figure(column, card._replace(ailments=record.figure), _FIGURE_HEIGHT)
    text = text.inset(left=16 * card.has_figure)
    _heading(text, "Today")
    gauges = (gauge.text for gauge in (card.gauge, *card.other_gauges))
    text.write(
        ("Dead" if card.dead else joined(*gauges), STRONG), secrecy_label("secret" * told.secret), gap=2
    )
    cards.states(text, told)
    text.text(card.outlook, gap=2)
    gm_note(text, told.gm_notes)
    _heading(text, "Scars and lasting marks")
    for mark in record.marks:
        text.y += 4
        _title(text, mark._replace(detail=joined(mark.detail, mark.began and f"since {mark.began}")))
    if not record.marks:
        text.text("None.", MUTED, gap=2)
    if record.figure:
        text.y = max(text.y + 8, feet.y - ASIDE.pitch)
        text.text(_KEY, ASIDE)
    column.clear(text, feet)
    return column


def _heading(column: Column, title: str) -> None:
    column.text(title.upper(), LABEL, gap=12)
    column.rule(BLACK, gap=2)


def _title(column: Column, case: Case) -> None:
    if case.number:
        column.marks += disc(column.x, column.y + 1, case.number)
    text = column.inset(left=DISC + 6)
    text.write((case.title, STRONG), secrecy_label(case.secrecy))
    text.text(case.detail, ASIDE)
    gm_note(text, case.gm_notes)
    column.clear(text)


def _cases(galley: Galley, cases: Sequence[Case], name: str) -> None:
    """A column that no case fills is left out."""
    if not cases:
        galley.add_lines("Injuries and illnesses", ["None so far."])
        return
    used = [column for column in _COLUMNS if any(getattr(case, column[0]) for case in cases)]
    shares = [share for _, _, share in used]
    above = galley.column()
    headings = _cells(above, shares)
    for cell, heading in zip(
        headings, ("Injury or illness", *(heading for _, heading, _ in used)), strict=True
    ):
        cell.text(heading.upper(), LABEL, gap=14)
    above.clear(*headings)
    above.rule(BLACK, gap=3)
    for case in cases:
        block = galley.column()
        first, *others = _cells(block, shares)
        _title(first, case)
        for cell, (field, _, _) in zip(others, used, strict=True):
            cell.text(getattr(case, field), BODY)
        block.clear(first, *others)
        block.rule()
        galley.add(block, above, name)


def _cells(row: Column, shares: Sequence[float]) -> list[Column]:
    """The first takes the width that the others leave."""
    cells, left = [], 0.0
    for share in (1 - sum(shares), *shares):
        cells.append(row.inset(left * row.width, (1 - left - share) * row.width + 8))
        left += share
    return cells
