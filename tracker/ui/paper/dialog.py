"""The print dialog: choices beside a live preview, to a printer, a PDF or the clipboard."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtGui import QGuiApplication
from PySide6.QtPrintSupport import QPrinter
from PySide6.QtWidgets import QFileDialog, QLineEdit, QProgressBar, QWidget

from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import Tone
from tracker.engine.base.wording import counted
from tracker.reports.markdown import as_markdown
from tracker.reports.request import Layout, Report, report
from tracker.session.session import Session
from tracker.storage.errors import NotSaved, StorageError, cause_of
from tracker.storage.outputs import check_output
from tracker.storage.places import file_stem
from tracker.storage.preferences import Preferences
from tracker.ui import manual
from tracker.ui.dialogs.shell import Shell, scrolling
from tracker.ui.paper.choices import Choices
from tracker.ui.paper.galley import Steps
from tracker.ui.paper.job import Job
from tracker.ui.paper.output import page_numbers, save_pdf
from tracker.ui.paper.pages import Pages
from tracker.ui.paper.preview import Preview
from tracker.ui.paper.printer import choose_printer, send
from tracker.ui.paper.typeset import typeset
from tracker.ui.widgets.basics import Button, Label, em, row
from tracker.ui.widgets.speech import announce


class PrintDialog(Shell):
    def __init__(
        self, parent: QWidget | None, session: Session, preferences: Preferences, layout: Layout | None = None
    ) -> None:
        super().__init__(parent, "Print", width=40)
        manual.offer_help(self, manual.PRINTING)
        self._session, self._preferences = session, preferences
        self._report: Report | None = None
        self._job = Job(self)
        self._job.progressed.connect(self._show_progress)
        self._job.failed.connect(self._fail)
        self.choices = Choices(session, preferences, layout)
        self.preview = Preview()
        self.status = Label(wrap=True)
        self.progress = QProgressBar(textVisible=False)
        self.progress.setAccessibleName("Progress")
        self.progress.setFixedSize(em() * 12, em() // 2)
        self.wanted = QLineEdit(placeholderText="All pages", maxLength=200)
        self.wanted.setToolTip("Such as 2 or 1, 4-5")
        self.wanted.setAccessibleName("Pages to print")
        self.wanted.setFixedWidth(em() * 7)
        self._stop = Button("Stop", self._stopped)
        choices = scrolling(self.choices)
        choices.setFixedWidth(self.choices.maximumWidth() + em())
        self.body.addLayout(row(choices, self.preview, gap=0.3), 1)
        self.body.addLayout(row(self.status, self.progress, self._stop, self.wanted))
        self.add_cancel("Close")
        self._outputs = (
            self.add_button("Copy as text", self._copy),
            self.add_button("Save as PDF…", self._ask_for_file),
            self.add_button("Print…", self._ask_for_printer, primary=True),
        )
        self._outputs[-1].setFocus()
        self.resize(QSize(em() * 62, em() * 42).boundedTo(self.screen().availableSize() * 0.9))
        self.choices.changed.connect(self._refresh)
        self._refresh()

    def done(self, result: int) -> None:
        self._job.stop()
        self.choices.remember()
        super().done(result)

    def _refresh(self) -> None:
        session = self._session
        self._job.stop()
        self.preview.show_pages(None)
        try:
            self._report = report(session.system, session.campaign, session.journal, self.choices.request())
        except Refusal as refusal:
            self._report = None
            self._fail(refusal.reason)
        else:
            self._job.start(
                self._pages(), lambda pages: self._say(counted(len(pages.pages), "page"), "muted")
            )
        for button in self._outputs:
            button.setEnabled(self._report is not None)

    def _pages(self) -> Steps[Pages]:
        """The preview's pages, laid out first if it has none yet."""
        if self.preview.pages:
            return self.preview.pages
        assert self._report
        self.status.say("Laying out the pages…", "muted")
        pages = yield from typeset(self._report, self.choices.paper)
        self.preview.show_pages(pages)
        return pages

    def _output(self, doing: str, steps: Callable[[Pages, list[int]], Steps[None]]) -> Steps[None]:
        pages = yield from self._pages()
        self.status.say(doing, "muted")
        yield from steps(pages, page_numbers(pages, self.wanted.text()))

    def _copy(self) -> None:
        assert self._report
        QGuiApplication.clipboard().setText(as_markdown(self._report))
        self.status.say("Copied as Markdown.", "good")
        announce(self, self.status.text())

    def _ask_for_file(self) -> None:
        assert self._report
        campaign = self._session.path
        folder = Path(self._preferences.get("print_folder", str(campaign.parent)))
        copy = " for players" if self._report.view.for_players else ""
        picker = QFileDialog(self, "Save as PDF", str(folder), "PDF files (*.pdf)")
        picker.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        picker.setDefaultSuffix("pdf")
        picker.selectFile(f"{file_stem(self._session.campaign.name)} {self._report.layout}{copy}.pdf")
        picker.fileSelected.connect(lambda name: self.save_as(Path(name)))
        picker.finished.connect(picker.deleteLater)
        picker.open()

    def save_as(self, out: Path) -> None:
        try:
            check_output(out, self._session.path, "the PDF")
        except StorageError as error:
            self._fail(str(error))
            return

        def write(pages: Pages, numbers: list[int]) -> Steps[None]:
            try:
                yield from save_pdf(pages, out, numbers)
            except OSError as error:
                raise Refusal(str(NotSaved(out, cause_of(error)))) from None
            self._preferences.set("print_folder", str(out.parent))

        self._job.start(self._output("Saving…", write), lambda _: self._say(f"Saved as {out.name}.", "good"))

    def _ask_for_printer(self) -> None:
        try:
            if self.preview.pages:
                page_numbers(
                    self.preview.pages, self.wanted.text()
                )  # a slip is told before the printer is asked for
            choose_printer(self, self.choices.paper, self.print_on)
        except Refusal as refusal:
            self.status.say(refusal.reason, "danger")
            announce(self, refusal.reason, urgent=True)

    def print_on(self, printer: QPrinter) -> None:
        steps = self._output("Printing…", lambda pages, numbers: send(pages, printer, numbers))
        # macOS's Open in Preview prints to a file, which Qt opens as soon as this returns.
        self._job.start(steps, lambda _: self.accept(), at_once=bool(printer.outputFileName()))

    def _show_progress(self, fraction: float) -> None:
        self.progress.setValue(round(fraction * 100))
        self.progress.show()
        self._stop.show()

    def _stopped(self) -> None:
        self._say("Stopped.", "muted")

    def _fail(self, reason: str) -> None:
        self._say(reason, "danger")

    def _say(self, text: str, tone: Tone) -> None:
        """End whatever is running, and say how it went."""
        self._job.stop()
        self.status.say(text, tone)
        announce(self, text, urgent=tone == "danger")
        self.progress.hide()
        self._stop.hide()
