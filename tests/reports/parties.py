"""Campaigns for the tests of reports, in any of the four systems."""

import copy
from functools import cache

from tests.table import Table
from tests.ui.paper.reading import typeset_whole, words_on
from tracker.reports.markdown import as_markdown
from tracker.reports.request import Request, report
from tracker.session.samples import sample_steps

SHEETS = {
    "bedrest": {},
    "critical": {"max_health": 12},
    "squad": {"max_hits": 12},
    "tiered": {"max_vitality": 30},
}
INJURIES = {
    "bedrest": [{"levels": 1}, {"minor": 3}, {"levels": 2, "minor": 1}],
    "critical": [
        {"recovery": "3d"},
        {"treatment_required": True, "recovery": "40d"},
        {"timer": "2h", "procedure": "advanced", "to_survive": True, "recovery": "9d"},
    ],
    "squad": [{}, {"effect": "Limps"}, {"effect": "Cannot aim"}],
    "tiered": [{"tier": "trivial"}, {"tier": "harmful"}, {"tier": "grave"}],
}
"""Three for each system, the gravest last."""
RULES = list(SHEETS)
LAYOUTS = ["party", "slips", "record", "journal"]
AWKWARD_NAMES = ["<b>Tam</b> & Co", "{{ 7*7 }}", "Zoë Ångström", "&amp; {% raw %}", "Rifle officer"]


@cache
def _played(rules):
    table = Table(rules)
    for step in sample_steps(table.system):
        table.do(step.pop("do"), **step)
    return table


def sample(rules):
    table = copy.copy(_played(rules))
    table.journal = list(table.journal)
    return table


def add(table, name, **fields):
    table.do("add", name=name, **SHEETS[table.system.info.id], **fields)


def injure(table, who, name, kind=0, **fields):
    table.do(
        table.system.injuries.action, who=who, name=name, **INJURIES[table.system.info.id][kind] | fields
    )


def report_of(table, layout="party", **choices):
    return report(table.system, table.campaign, table.journal, Request(layout, **choices))


def markdown(table, layout="party", **choices):
    return as_markdown(report_of(table, layout, **choices))


def printed(table, layout="party", **choices):
    """The words on its pages. It needs the `qapp` fixture."""
    return words_on(typeset_whole(report_of(table, layout, **choices)))
