import re
import sys

import pytest
from pypdf import PdfReader
from PySide6.QtCore import Qt
from PySide6.QtPrintSupport import QPrintDialog, QPrinter, QPrinterInfo
from PySide6.QtWidgets import QApplication, QFileDialog, QLabel, QLineEdit

from tests.fixtures.campaigns import posix_only
from tests.table import SYSTEMS
from tests.ui.paper.reading import pages_of, words_on
from tracker.session.samples import sample_steps
from tracker.session.session import Session
from tracker.storage.preferences import Preferences
from tracker.ui.paper import job
from tracker.ui.paper.dialog import PrintDialog
from tracker.ui.theme import apply_theme
from tracker.ui.widgets.basics import Button


@pytest.fixture(autouse=True)
def no_printers(monkeypatch, tmp_path):
    """Keeps the tests away from this computer's own printers."""
    monkeypatch.setenv("CUPS_SERVER", str(tmp_path / "cups.sock"))
    monkeypatch.setattr(QPrinterInfo, "availablePrinterNames", list)


@pytest.fixture
def session(tmp_path):
    system = SYSTEMS["critical"]
    spy = {"do": "add", "name": "Spy", "max_health": 5, "secret": True}
    session = Session.create(tmp_path / "road.sawbones", system, "Road", [*sample_steps(system), spy])
    yield session
    session.close()


class Printing:
    """The print dialog, worked by its own buttons."""

    def __init__(self, qtbot, session):
        self.qtbot = qtbot
        self.dialog = PrintDialog(None, session, Preferences())
        self.dialog.open()

    def button(self, label):
        return next(button for button in self.dialog.findChildren(Button) if button.label == label)

    def press(self, *labels):
        for label in labels:
            self.qtbot.mouseClick(self.button(label), Qt.MouseButton.LeftButton)

    def tick(self, name):
        (item,) = self.dialog.choices.characters.findItems(name, Qt.MatchFlag.MatchExactly)
        self.dialog.choices.characters.setCurrentItem(item)
        self.qtbot.keyClick(self.dialog.choices.characters, Qt.Key.Key_Space)

    def settled(self):
        """What the dialog says once it has nothing left to do."""
        self.qtbot.waitUntil(lambda: not self.dialog.progress.isVisible())
        return self.dialog.status.text()

    def previewed(self):
        self.settled()
        shown = self.dialog.preview.pages
        return words_on(shown)

    def save(self, path):
        self.press("Save as PDF…")
        picker = next(one for one in self.dialog.findChildren(QFileDialog) if one.isVisible())
        picker.setOption(QFileDialog.Option.DontConfirmOverwrite)
        picker.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        picker.accept()


@pytest.fixture
def opened(qtbot, session):
    def open_dialog():
        return Printing(qtbot, session)

    yield open_dialog
    for window in QApplication.topLevelWidgets():
        if isinstance(window, PrintDialog):
            window.close()


@pytest.fixture
def printing(opened):
    return opened()


def test_the_preview_follows_each_choice(printing):
    assert "Spy" in printing.previewed()
    assert printing.settled() == "1 page"

    printing.press("Players'")
    assert "Spy" not in printing.previewed()
    printing.press("Slips")
    assert "9 of 16 today" in printing.previewed()
    printing.press("Record")
    assert "Dov: medical record" in printing.previewed() and "Spy" not in printing.previewed()
    printing.press("None", "Rules")
    assert "Stabilization" in printing.previewed() and printing.settled() == "1 page"
    printing.press("Journal", "None")
    printing.tick("Dov")
    assert "Dov: medical history" in printing.previewed()
    printing.qtbot.keyClicks(printing.dialog.choices.since, "15:00")
    assert "Ilse treats Dov" in printing.previewed() and "takes 9" not in printing.previewed()


def test_slips_start_as_the_players_copy_and_keep_a_choice_of_their_own(opened):
    first = opened()
    first.press("Slips")
    assert "Spy" not in first.previewed()
    first.press("Party")
    assert "Spy" in first.previewed()
    first.press("Slips", "GM's", "Close")

    assert "Spy" in opened().previewed()


def test_the_retired_are_not_offered_a_slip(opened, session):
    session.commit([{"do": "correct", "who": "Mara", "presence": "retired"}])
    printing = opened()
    printing.press("Slips")
    printing.tick("Ilse")

    assert "Dov" in printing.previewed() and "Mara" not in printing.previewed()


def test_the_gm_is_told_that_a_players_copy_keeps_true_pools(printing):
    printing.press("Players'")

    assert any(
        "Pools and penalties stay true" in label.text() for label in printing.dialog.findChildren(QLabel)
    )


def test_the_page_is_black_on_white_in_the_dark_theme(opened):
    apply_theme("dark")
    try:
        printing = opened()
        printing.settled()
        image = printing.dialog.preview.viewport().grab().toImage()
    finally:
        apply_theme("light")

    shades = [image.pixelColor(image.width() // 4, y).lightness() for y in range(30, image.height() // 2)]
    assert max(shades, key=shades.count) == 255 and min(shades) < 30


def test_a_choice_that_makes_no_sense_is_explained_and_blocks_printing(printing):
    printing.press("None")
    assert printing.settled() == "Tick at least one character."
    assert not printing.button("Print…").isEnabled()

    printing.press("All", "Journal")
    assert printing.button("Print…").isEnabled()
    printing.qtbot.keyClicks(printing.dialog.choices.until, "soon")
    assert "“soon” is not a time" in printing.settled()
    assert not printing.button("Save as PDF…").isEnabled()


def test_choices_are_remembered(opened):
    first = opened()
    first.press("Journal", "Players'", "Letter")
    first.tick("Mara")
    first.qtbot.keyClicks(first.dialog.choices.since, "Day 1")
    request = first.dialog.choices.request()
    first.press("Close")

    again = opened().dialog.choices
    assert (again.request(), again.paper) == (request, "letter")
    assert (request.layout, request.for_players, len(request.who), request.since) == (
        "journal",
        True,
        3,
        "Day 1",
    )


def test_a_pdf_is_what_the_preview_shows(printing, tmp_path):
    printing.press("Slips", "Letter")
    printing.tick("Ilse")
    printing.save(tmp_path / "slips")

    assert printing.settled() == "Saved as slips.pdf."
    assert "Punctured lung" in pages_of(tmp_path / "slips.pdf")[0]
    assert "Broken arm" not in " ".join(pages_of(tmp_path / "slips.pdf"))
    assert PdfReader(tmp_path / "slips.pdf").pages[0].mediabox.width == 612


@pytest.mark.parametrize("linked", [False, pytest.param(True, marks=posix_only)])
def test_a_pdf_never_overwrites_the_campaign(printing, session, tmp_path, linked):
    before, link = session.path.read_bytes(), tmp_path / "link.pdf"
    if linked:
        link.symlink_to(session.path)
    printing.save(link if linked else session.path)

    assert "is the campaign itself" in printing.settled()
    assert session.path.read_bytes() == before


def test_a_folder_that_has_gone_is_named(printing, tmp_path):
    printing.dialog.save_as(tmp_path / "gone" / "party.pdf")

    assert "party.pdf" in printing.settled() and "folder" in printing.settled()


def test_copy_as_text_follows_the_choices(printing):
    printing.press("Players'", "Copy as text")

    copied = QApplication.clipboard().text()
    assert "## Dov" in copied and "Spy" not in copied


def test_a_missing_printer_gets_a_clear_error(printing):
    printing.settled()
    printing.qtbot.keyClick(printing.dialog, Qt.Key.Key_Return)

    assert printing.settled().startswith("No printer is set up")


@pytest.mark.skipif(
    sys.platform != "linux", reason="the dialog is the system's own, and needs a real printer"
)
def test_print_asks_which_printer(printing, monkeypatch):
    monkeypatch.setattr(QPrinterInfo, "availablePrinterNames", lambda: ["Inkwell"])
    printing.press("Print…")

    asked = printing.dialog.findChild(QPrintDialog)
    assert asked.isVisible()
    asked.reject()
    assert printing.dialog.isVisible()


def printer_into(path):
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setOutputFileName(str(path))
    return printer


def test_a_printer_gets_the_pages_and_the_dialog_closes(printing, tmp_path):
    with printing.qtbot.waitSignal(printing.dialog.accepted):
        printing.dialog.print_on(printer_into(tmp_path / "tray.pdf"))

    assert "Dov dies at Day 1, 17:50" in pages_of(tmp_path / "tray.pdf")[0]


@pytest.mark.qt_log_ignore("QPainter::begin", extend=True)
def test_a_printer_that_cannot_be_reached_gets_a_clear_error(printing, tmp_path):
    printing.dialog.print_on(printer_into(tmp_path / "gone" / "tray.pdf"))

    assert printing.settled().startswith("The printer did not take the pages.")


@pytest.mark.parametrize("button", ["Stop", "Close"])
def test_a_long_print_shows_progress_and_can_be_stopped(printing, tmp_path, monkeypatch, button):
    out = tmp_path / "party.pdf"
    out.write_bytes(b"old")
    printing.settled()
    monkeypatch.setattr(job, "_SLICE_MS", 0)
    printing.dialog.save_as(out)
    assert printing.dialog.progress.isVisible()

    printing.press(button)
    printing.qtbot.wait(20)
    assert out.read_bytes() == b"old"


def test_the_window_opens_it_with_ctrl_p(gm):
    gm.start("squad", sample=True)
    gm.press("Ctrl+P")
    gm.click("Copy as text")
    gm.press("Escape")

    assert "## Stock" in QApplication.clipboard().text()


def printed_numbers(path):
    return [int(re.search(r"page (\d+) of", page)[1]) for page in pages_of(path)]


@pytest.fixture
def long_print(opened, session):
    session.commit([{"do": "add", "name": f"Guard {number}", "max_health": 5} for number in range(120)])
    printing = opened()
    printing.settled()
    assert len(printing.dialog.preview.pages.pages) >= 3
    return printing


def test_chosen_pages_are_printed_in_the_printers_order(long_print, tmp_path):
    long_print.qtbot.keyClicks(long_print.dialog.wanted, "1, 2-3")
    printer = printer_into(tmp_path / "tray.pdf")
    printer.setPageOrder(QPrinter.PageOrder.LastPageFirst)
    long_print.dialog.print_on(printer)
    assert printed_numbers(tmp_path / "tray.pdf") == [3, 2, 1]


def test_one_page_can_be_had_again(long_print, tmp_path):
    long_print.qtbot.keyClicks(long_print.dialog.wanted, "2")
    long_print.dialog.save_as(tmp_path / "again.pdf")
    long_print.settled()
    assert printed_numbers(tmp_path / "again.pdf") == [2]


@pytest.mark.parametrize(
    ("wanted", "words"), [("99", "There is no page 99"), ("two", "as numbers"), ("0", "as numbers")]
)
def test_pages_that_do_not_exist_are_refused_before_the_printer_is_asked_for(printing, wanted, words):
    printing.settled()
    printing.qtbot.keyClicks(printing.dialog.wanted, wanted)
    printing.press("Print…")
    assert words in printing.settled()


def test_printing_to_a_file_is_over_on_return_as_macos_preview_needs(printing, tmp_path, monkeypatch):
    monkeypatch.setattr(job, "_SLICE_MS", 0)
    printing.dialog.print_on(printer_into(tmp_path / "tray.pdf"))
    assert printed_numbers(tmp_path / "tray.pdf") == [1]


def test_a_note_of_several_lines_reaches_the_recap(gm):
    gm.start("critical", sample=True)
    gm.press("Ctrl+J")
    gm.type("North gate")
    gm.press("Shift+Return")
    gm.type("Bring rope")
    gm.press("Return", "Ctrl+P")
    gm.click("Recap")
    gm.click("Copy as text")
    gm.press("Escape")

    assert "North gate  \n  Bring rope" in QApplication.clipboard().text()
