"""A summary over the journal. It blocks nothing, and leaves the keys where they are."""

from collections.abc import Callable

from PySide6.QtCore import QRect, QSize, Qt, Signal
from PySide6.QtGui import QGuiApplication, QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QFrame, QSizePolicy

from tracker.engine.model.journal import Paragraph
from tracker.reports.summary import TABLE_HEADINGS, Summary, SummaryRow
from tracker.ui.commands import Commands
from tracker.ui.models.rows import ListRow
from tracker.ui.widgets.basics import Button, Label, column, row
from tracker.ui.widgets.flow import Flow
from tracker.ui.widgets.lists import InkList, RowLook
from tracker.ui.widgets.painting import Ink

_LONGEST_LINE = 600
_HEADINGS = SummaryRow("", *((("muted", heading.upper()),) for heading in TABLE_HEADINGS))


def _draw_row(ink: Ink, rect: QRect, told: SummaryRow) -> int:
    """The name and three columns. Where it is narrow, the name goes above. A row with no name holds the headings."""
    wide, gap = rect.width() >= ink.em * 36, ink.em // 4
    left, top = rect.x() + (ink.em * 7 if wide else 0), rect.y() + gap
    if told.name:
        ink.rule(rect.x(), rect.y(), rect.width())
        ink.text(
            rect.x(), top, told.name, style="strong", most=left - rect.x() - gap if wide else rect.width()
        )
        top += 1 if wide else ink.em
    width = (rect.right() - left) // len(told.cells)
    heights = [
        _draw(ink, QRect(left + place * width, top, width - 2 * gap, 0), _with_commas(cell), RowLook())
        for place, cell in enumerate(told.cells)
    ]
    return top + max(heights) - rect.y()


def _with_commas(cell: Paragraph) -> Paragraph:
    return (*((tone, f"{text},") for tone, text in cell[:-1]), *cell[-1:])


def _draw(ink: Ink, rect: QRect, content: SummaryRow | Paragraph | str, look: RowLook) -> int:
    """A row of the table, a caption, or a paragraph whose parts run on while they fit."""
    if look.focused:
        ink.box(rect, "selected")
    if isinstance(content, SummaryRow):
        return _draw_row(ink, rect, content)
    if isinstance(content, str):
        ink.rule(rect.x(), rect.y() + ink.em // 4, rect.width())
        ink.text(rect.x(), rect.y() + ink.em // 2, content.upper(), "muted", "caption")
        return ink.em * 3 // 2
    x, y, pitch = rect.x(), rect.y(), ink.height("small")
    for place, (tone, whole) in enumerate(content):
        text = whole if len(whole) <= _LONGEST_LINE else whole[:_LONGEST_LINE] + "…"
        needed = rect.width() if "\n" in text else ink.width(text, "small")
        if place and x + needed > rect.right():
            x, y = rect.x() + pitch * 2 // 3, y + pitch
        if x + needed <= rect.right():
            x += ink.text(x, y, text, tone, "small") + pitch * 2 // 3
        else:
            x, y = rect.right(), y + ink.paragraph(x, y, rect.right() - x, text, tone, "small") - pitch
    return y + pitch + pitch // 5 - rect.y()


class _Paragraphs(InkList):
    """It asks for the height of its text, up to two fifths of the window's."""

    def __init__(self) -> None:
        super().__init__("Summary", _draw)
        self.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Maximum)
        self.rows.shown.connect(self.updateGeometry)

    def sizeHint(self) -> QSize:
        ink, room = Ink(self.font()), QRect(0, 0, self.viewport().width(), 0)
        needed = sum(_draw(ink, room, listed.content, RowLook()) for listed in self.rows.rows)
        return QSize(0, min(needed + 2 * self.frameWidth(), self.window().height() * 2 // 5))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, Ink(self.font()).em)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.updateGeometry()


class SummaryPanel(QFrame):
    left = Signal()
    """The panel is closing while it has the focus, which should go back to the party."""

    def __init__(self, commands: Commands, print_it: Callable[[], None]) -> None:
        super().__init__()
        self._commands = commands
        self.summary = Summary("", "", ())
        self.setProperty("look", "well")
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self._title, self._subtitle = Label(style="name", wrap=True), Label("", "muted", "small", wrap=True)
        self.list = _Paragraphs()
        close = Button("Close", self.put_away, "quiet")
        copy = Button("Copy for the players", self._copy, "link")
        close.setAccessibleName("Close the summary")
        self._print = Button("Print…", print_it, "link")
        for control in (self.list, close, copy, self._print):
            control.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        top = row(self._title, close)
        top.setAlignment(close, Qt.AlignmentFlag.AlignTop)
        buttons = Flow(copy, self._print)
        self.setLayout(column(column(top, self._subtitle, gap=0), self.list, buttons, gap=0.3, margin=0.5))

    def tell(self, summary: Summary, *, printable: bool) -> None:
        self.summary = summary
        self.setAccessibleName(summary.title)
        self._title.say(summary.title)
        self._subtitle.say(summary.subtitle)
        private = ("For you alone", *summary.private) if summary.private else ()
        headings = [ListRow("headings", _HEADINGS, ", ".join(TABLE_HEADINGS))] if summary.table else []
        self.list.rows.show(
            headings
            + [ListRow(("row", place), told, told.spoken) for place, told in enumerate(summary.table)]
            + [
                ListRow(
                    place,
                    paragraph,
                    paragraph if isinstance(paragraph, str) else " ".join(text for _, text in paragraph),
                )
                for place, paragraph in enumerate((*summary.aloud, *private))
            ]
        )
        self.list.scrollToTop()
        self._print.setVisible(printable)
        self.show()

    def put_away(self) -> None:
        if (focused := self.window().focusWidget()) and self.isAncestorOf(focused):
            self.left.emit()  # or Qt would pass the focus on, to a button that moves the clock
        self.hide()

    def _copy(self) -> None:
        from tracker.reports.markdown import summary_markdown

        QGuiApplication.clipboard().setText(summary_markdown(self.summary._replace(private=())))
        self._commands.said.emit("The players' copy is on the clipboard.", "muted")
