"""A report as pages."""

from collections.abc import Callable

from tracker.reports.phrases import joined
from tracker.reports.request import Layout, Report
from tracker.ui.paper.galley import Galley, Steps
from tracker.ui.paper.journal_pages import set_journal, set_recap
from tracker.ui.paper.pages import Pages, Paper
from tracker.ui.paper.party_sheet import set_party
from tracker.ui.paper.record_sheet import set_records
from tracker.ui.paper.rules_page import set_rules
from tracker.ui.paper.slips import set_slips

_LAYOUTS: dict[Layout, Callable[[Galley, Report], Steps[None]]] = {
    "party": set_party,
    "slips": set_slips,
    "record": set_records,
    "rules": set_rules,
    "journal": set_journal,
    "recap": set_recap,
}


def typeset(report: Report, paper: Paper) -> Steps[Pages]:
    view = report.view
    footer = joined(view.system.info.title, "Players' copy" if view.for_players else "GM's copy")
    galley = Galley(Pages(report.title, footer, paper))
    nobody_to_print = report.layout in ("slips", "record") and not view.party
    yield from _LAYOUTS["party" if nobody_to_print else report.layout](galley, report)
    return galley.pages
