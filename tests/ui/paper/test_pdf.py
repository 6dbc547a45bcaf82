import os
import re
import subprocess
import sys
import unicodedata

import pytest
from pypdf import PdfReader
from PySide6.QtCore import QLocale
from PySide6.QtGui import QFontDatabase

from tests.reports.parties import AWKWARD_NAMES, LAYOUTS, RULES, add, injure, sample
from tests.table import Table
from tests.ui.paper.reading import pages_of, squeezed
from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.views.character_view import character_view
from tracker.ui.paper import command
from tracker.ui.paper.command import write_pdf


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out.pdf"


@pytest.fixture
def printed(qapp, out):
    def print_and_read(table, layout="party", paper="a4", **choices):
        write_pdf(table.system, table.campaign, table.journal, out, layout=layout, paper=paper, **choices)
        return pages_of(out)

    return print_and_read


@pytest.mark.parametrize("layout", ["party", "slips"])
@pytest.mark.parametrize("rules", RULES)
def test_every_name_injury_deadline_and_penalty_is_selectable_text(printed, rules, layout):
    table = sample(rules)
    state = WorkingCampaign(table.system, table.campaign, dated=True)
    text = " ".join(printed(table, layout))

    assert state.when(state.now) in text
    for sheet in table.campaign.party:
        shown = character_view(state, sheet).description
        assert sheet.name in text and shown.penalty in text
        for card in shown.injuries:
            assert card.title in text and card.effect in text
            assert card.when in text


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("rules", RULES)
def test_a_usual_party_fits_one_page(printed, rules, paper):
    assert len(printed(sample(rules), paper=paper)) == 1


@pytest.mark.parametrize("rules", RULES)
def test_the_journal_holds_every_entry_in_order(printed, rules):
    table = sample(rules)
    text, place = squeezed(" ".join(printed(table, "journal"))), 0

    for entry in table.journal:
        place = text.find(squeezed(entry.replace(lines=()).as_text(table.campaign.calendar)), place)
        assert place >= 0, entry


def test_the_party_is_most_urgent_first_with_when_each_is_fit(printed):
    table = Table("critical")
    for name in ("Well", "Mending", "Dying"):
        add(table, name)
    injure(table, "Mending", "Bruise", 0)
    injure(table, "Dying", "Gut wound", 2)
    alarm, rows = printed(table)[0].split("without Stabilization.")

    assert "Dying dies at Day 1, 10:00" in alarm
    assert rows.index("Dying") < rows.index("Mending") < rows.index("Well")
    assert "heals Day 4" in rows


def test_the_retired_get_a_slip_only_when_asked_for_by_name(printed):
    table = sample("critical")
    table.do("correct", who="Mara", presence="retired")

    assert "Mara" not in " ".join(printed(table, "slips"))
    assert "Mara" in printed(table, "slips", who=["Mara"])[0] and "Mara" in printed(table)[0]


def test_a_huge_pool_gets_a_blank_in_place_of_boxes(printed):
    table = Table("critical")
    table.do("add", name="Titan", max_health=1_000_000)

    assert "Health 1000000 of 1000000 today Now: ___" in printed(table, "slips")[0]


def test_a_medical_history_has_only_that_character(printed):
    text = printed(sample("critical"), "journal", who=["Dov"])[0]

    assert "Dov: medical history" in text and "Dov takes 9 damage." in text
    assert "Tam takes" not in text


def test_a_journal_entry_longer_than_a_page_loses_no_word(printed):
    table, words = Table("critical"), [f"word{number}x" for number in range(1_000)]
    table.do("note", text=" ".join(words))
    pages = printed(table, "journal")
    assert len(pages) > 1
    assert re.findall(r"word\d+x", " ".join(pages)) == words


@pytest.mark.parametrize("layout", ["party", "slips"])
def test_no_short_character_is_split_across_pages(printed, layout):
    table = Table("critical")
    for number in range(20):
        add(table, f"Name{number}x", gm_notes=f"End{number}x")
        for cut in range(number % 4):
            injure(table, f"Name{number}x", f"Cut{number}x{cut}")
    pages = printed(table, layout)

    assert len(pages) > 1
    for number in range(20):
        assert sum(bool(re.search(f"(Name|Cut|End){number}x", page)) for page in pages) == 1
    assert all(f"page {place} of {len(pages)}" in page for place, page in enumerate(pages, 1))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_forty_injuries_are_each_printed_once(printed, layout):
    table = Table("critical")
    add(table, "Ash")
    for number in range(40):
        injure(table, "Ash", f"Cut{number}x", location="Arm", effect="Aches")
    pages = printed(table, layout)

    assert re.findall(r"Cut(\d+)x", " ".join(pages)) == [str(number) for number in range(40)]
    assert layout == "journal" or pages[1].startswith("Ash, continued")


@pytest.mark.parametrize("layout", ["party", "slips", "record"])
def test_the_longest_names_and_notes_print_whole_and_on_the_paper(printed, layout):
    table = Table("critical")
    add(table, "Q" * 1_000, gm_notes="\n".join(f"line{number}x" for number in range(300)))
    injure(table, "Q" * 1_000, "Z" * 1_000, gm_notes="J" * 3_000)
    text = " ".join(printed(table, layout))

    assert set(re.findall(r"line(\d+)x", text)) == {str(number) for number in range(300)}
    assert text.count("Q") >= 1_000 and text.count("Z") >= 1_000
    assert sum(len(run) for run in re.findall("J{2,}", text)) >= 2_999
    assert max(len(run) for run in re.findall("[QZJ]+", text)) < 300  # wrapped, not run off the page


@pytest.mark.parametrize("layout", LAYOUTS)
def test_markup_and_accents_print_as_typed(printed, layout):
    table = Table("critical")
    table.do("rename", name="<i>Road</i>")
    for name in AWKWARD_NAMES:
        add(table, name, gm_notes=f"N{name}")
        injure(table, name, f"I{name}", effect=f"E{name}")
    text = " ".join(printed(table, layout))

    assert layout == "slips" or "<i>Road</i>" in text
    for name in AWKWARD_NAMES:
        for prefix in ("I",) if layout == "journal" else ("N", "I", "E"):
            assert prefix + name in text


@pytest.mark.parametrize(
    ("script", "name"), [("TraditionalChinese", "李小龍"), ("Hebrew", "שרה"), ("Arabic", "علي")]
)
def test_other_scripts_print_with_no_missing_glyph(printed, script, name):
    if not QFontDatabase.families(QFontDatabase.WritingSystem[script]):
        pytest.skip(f"No font has {script}")
    table = Table("critical")
    add(table, name, gm_notes=name)
    text = printed(table)[0]

    assert "\0" not in text
    assert set(name) <= set(unicodedata.normalize("NFKC", text))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_an_empty_campaign_prints_a_page_that_says_so(printed, layout):
    (page,) = printed(Table("critical"), layout)

    assert ("nothing to show" if layout == "journal" else "Nobody is in the party yet.") in page


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("rules", RULES)
def test_no_secret_is_in_a_players_pdf(printed, rules, layout):
    table = Table(rules)
    add(table, "Ash", gm_notes="Hush")
    add(table, "Hush", secret=True)
    injure(table, "Ash", "Hush wound", 2, secret=True)
    text = " ".join(printed(table, layout, for_players=True))

    assert "Ash" in text and "Players' copy" in text
    assert "Hush" not in text
    assert "Hush wound" in " ".join(printed(table, layout))


@pytest.mark.parametrize(("locale", "points"), [("en_US", (612, 792)), ("de_DE", (595, 842))])
def test_the_paper_goes_by_locale(printed, out, locale, points):
    before = QLocale()
    QLocale.setDefault(QLocale(locale))
    try:
        printed(Table("critical"), paper=None)
    finally:
        QLocale.setDefault(before)

    box = PdfReader(out).pages[0].mediabox
    assert (round(box.width), round(box.height)) == points


def test_a_missing_folder_is_an_error_and_nothing_is_made(qapp, tmp_path):
    table = sample("critical")

    with pytest.raises(FileNotFoundError):
        write_pdf(table.system, table.campaign, table.journal, tmp_path / "gone" / "out.pdf")
    assert list(tmp_path.iterdir()) == []


def test_a_failed_print_leaves_the_old_file_whole(printed, out, monkeypatch):
    def full_disk(descriptor):
        raise OSError("No space left on device")

    out.write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", full_disk)

    with pytest.raises(OSError, match="No space"):
        printed(sample("critical"))
    assert [(path, path.read_bytes()) for path in out.parent.iterdir()] == [(out, b"old")]


def test_a_slow_print_shows_its_progress_on_a_terminal_only(printed, monkeypatch, capsys):
    monkeypatch.setattr(command, "_QUIET_SECONDS", 0)
    printed(sample("critical"))
    assert capsys.readouterr().err == ""

    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    printed(sample("critical"))
    assert "Writing: 100%" in capsys.readouterr().err


def test_the_command_needs_no_screen(tmp_path, out):
    environment = {
        key: value
        for key, value in os.environ.items()
        if key not in ("QT_QPA_PLATFORM", "DISPLAY", "WAYLAND_DISPLAY")
    }
    campaign = tmp_path / "road.sawbones"
    for arguments in (
        ["new", campaign, "--rules", "critical", "--sample"],
        ["print", campaign, "--pdf", out],
    ):
        subprocess.run([sys.executable, "-m", "tracker", *arguments], env=environment, check=True)

    assert "Punctured lung" in pages_of(out)[0]
