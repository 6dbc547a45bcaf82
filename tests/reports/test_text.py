import subprocess
import sys

import pytest
from PySide6.QtGui import QTextDocument

from tests.reports.parties import AWKWARD_NAMES, RULES, add, injure, markdown, report_of, sample
from tests.table import Table
from tracker.engine.base.refusal import Refusal
from tracker.engine.model.display import Gauge
from tracker.engine.views.gauge_words import quarters
from tracker.reports.markdown import party_markdown
from tracker.reports.text import journal_text, status_text


@pytest.mark.parametrize("rules", RULES)
def test_the_status_and_the_markdown_name_everyone_and_every_injury(rules):
    table = sample(rules)
    status = status_text(table.system, table.campaign)
    copied = party_markdown(table.system, table.campaign, for_players=False)

    for sheet in table.campaign.party:
        for name in (sheet.name, *(injury.name for injury in sheet.injuries)):
            assert name in status
            assert name in copied


def test_the_status_gives_timers_work_and_what_is_waiting():
    table = sample("critical")
    before = status_text(table.system, table.campaign)
    table.do("advance", by="1h")

    assert "! Dov dies at Day 1, 17:50 without Advanced Treatment." in before
    assert "Work\n  Treatment for Ilse by Tam, until Day 1, 15:50" in before
    assert "Waiting for you\n  Treatment for Ilse by Tam has ended" in status_text(
        table.system, table.campaign
    )


def test_an_empty_party_says_so():
    table = Table("critical")

    assert status_text(table.system, table.campaign).endswith("Nobody is in the party yet.")
    assert markdown(table).endswith("Nobody is in the party yet.\n")


def test_text_needs_no_qt():
    code = "import sys, tracker.reports.text, tracker.reports.markdown; print({'PySide6'} & {*sys.modules})"

    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_the_journal_is_one_dated_line_for_each_entry():
    table = Table("critical")
    add(table, "Ash")
    table.do("damage", who="Ash", amount=5)

    assert journal_text(table.journal, table.campaign.calendar, table.campaign.now).splitlines() == [
        "Day 1, 08:00  Ash joins the campaign.",
        "Day 1, 08:00  Ash takes 5 damage. (Health 12 → 7)",
    ]


def test_a_journal_of_whole_days_has_no_times_of_day():
    table = Table("bedrest")
    table.do("add", name="Ash")
    table.do("advance", by="2d")
    assert journal_text(table.journal, table.campaign.calendar, table.campaign.now).splitlines() == [
        "Day 1  Ash joins the campaign.",
        "Day 3  The clock moves on by 2 days.",
    ]


@pytest.mark.parametrize("name", [*AWKWARD_NAMES, "*a* _b_ `c` ~~d~~", "[a](b) \\", "# a #", "1. a", "- a"])
def test_a_markdown_reader_shows_names_as_typed(qapp, name):
    table = Table("critical")
    add(table, name)
    injure(table, name, name)
    document = QTextDocument()
    document.setMarkdown(markdown(table))

    lines = document.toPlainText().splitlines()
    assert name in lines
    assert f"{name} · 3 days to heal · heals Day 4" in lines


@pytest.fixture
def three_days():
    table = Table("critical")
    add(table, "Ash")
    add(table, "Bel")
    for day in (1, 2, 3):
        table.do("advance", to=f"Day {day} 20:00")
        table.do("damage", who="Bel" if day == 2 else "Ash", amount=day)
    return table


@pytest.mark.parametrize(
    ("choices", "amounts"),
    [
        ({}, [1, 2, 3]),
        ({"since": "Day 2"}, [2, 3]),
        ({"until": "Day 2"}, [1, 2]),
        ({"since": "Day 2", "until": "Day 2"}, [2]),
        ({"since": "Day 1 20:00", "until": "Day 2 19:59"}, [1]),
        ({"since": "09:00"}, [3]),
        ({"who": ["ash"]}, [1, 3]),
    ],
)
def test_the_journal_covers_a_span_or_a_character(three_days, choices, amounts):
    entries = report_of(three_days, "journal", **choices).entries

    assert [int(entry.text.split()[2]) for entry in entries if entry.action == "damage"] == amounts


@pytest.mark.parametrize(
    ("layout", "choices", "reason"),
    [
        ("journal", {"since": "soon"}, "“soon” is not a time"),
        ("journal", {"since": "Day 3", "until": "Day 2"}, "ends before it begins"),
        ("party", {"until": "Day 2"}, "Only the journal"),
        ("slips", {"who": ["Cyr"]}, "no character called “Cyr”"),
    ],
)
def test_a_request_that_makes_no_sense_is_refused(three_days, layout, choices, reason):
    with pytest.raises(Refusal, match=reason):
        report_of(three_days, layout, **choices)


def test_only_an_empty_pool_is_empty_and_only_a_full_one_full():
    levels = [quarters(Gauge("Health", value, 100)) for value in (0, 1, 25, 26, 50, 75, 99, 100)]

    assert levels == [0, 1, 1, 2, 2, 3, 4, 5]
