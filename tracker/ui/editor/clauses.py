"""Shows a page of a draft: clauses that wrap, on cards, each with its faults under it.

All of its widgets are its own children, placed by hand, so one that moves to another line or card keeps the focus.
"""

from collections.abc import Hashable, Iterator, Mapping
from itertools import groupby, pairwise
from typing import Any, NamedTuple

from PySide6.QtCore import QEvent, QObject, QRect, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QLabel, QWidget

from tracker.engine.base.values import Json, Path
from tracker.engine.forms.blocks import Text, Typed
from tracker.engine.forms.drafts import DraftPage, Word
from tracker.ui.blocks.fields import Edit
from tracker.ui.editor.words import FIELDS, kind_of, widget_for
from tracker.ui.widgets.basics import em, restyle
from tracker.ui.widgets.painting import Ink


class _Line(NamedTuple):
    words: dict[Hashable, Word]
    depth: int
    card: int


class ClausesView(QWidget):
    focused = Signal(QWidget, str)
    """A widget has taken the focus, and this is its help."""

    def __init__(self, edit: Edit) -> None:
        super().__init__()
        self.setObjectName("page")
        self._edit = edit
        self._lines: list[_Line] = []
        self._widgets: dict[Hashable, Any] = {}
        self._words: dict[Hashable, Word] = {}
        self._help: Mapping[Path, str] = {}
        self._cards: list[QRect] = []

    def show_page(self, page: DraftPage) -> None:
        self._lines, self._help, before = list(_lines_of(page)), page.help, self._words
        self._words = {key: word for line in self._lines for key, word in line.words.items()}
        for line in self._lines:
            for key, word in line.words.items():
                widget = self._widgets.get(key) or self._make(key, word, alone=len(line.words) == 1)
                if before.get(key) != word:
                    widget.show_part(word)
                if isinstance(word, FIELDS):
                    restyle(widget, "faulty", word.path in page.faulty)
        if list(before) != list(self._words):
            for first, second in pairwise(self.tab_stops()):
                self.setTabOrder(first, second)
            for widget in [self._widgets.pop(key) for key in before if key not in self._words]:
                if widget.hasFocus():  # left to Qt, the focus would run on to the foot of the dialog
                    self.setFocus()
                widget.hide()
                widget.deleteLater()
        self._lay_out()

    def _make(self, key: Hashable, word: Word, *, alone: bool) -> Any:
        widget = self._widgets[key] = widget_for(word, self._edit, self._press, alone=alone)
        widget.setParent(self)
        widget.installEventFilter(self)
        widget.show()
        return widget

    def inputs(self) -> list[Any]:
        """The widgets of the fields, in reading order. Each has its `field`."""
        return [self._widgets[key] for key, word in self._words.items() if isinstance(word, FIELDS)]

    def tab_stops(self) -> list[QWidget]:
        return [self._widgets[key] for key, word in self._words.items() if not isinstance(word, Text)]

    def focus_first(self, among: list[Any] | None = None) -> None:
        """A field at fault, or else the first box, which on a new page is the name."""
        inputs = self.inputs() if among is None else among
        faulty = (widget for widget in inputs if widget.property("faulty"))
        boxes = (widget for widget in inputs if isinstance(widget.field, Typed))
        for widget in (*faulty, *boxes, *inputs)[:1]:
            widget.setFocus(Qt.FocusReason.TabFocusReason)

    def _press(self, changes: Mapping[Path, Json]) -> None:
        """Go on to what the button has brought up."""
        before = self.inputs()
        self._edit(changes)
        self.focus_first([widget for widget in self.inputs() if widget not in before])

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusIn:
            field = getattr(watched, "field", None)
            self.focused.emit(watched, self._help.get(field.path, "") if field else "")
        return False

    def _lay_out(self) -> None:
        gap, y, self._cards = em() // 3, 0, []
        for card, lines in groupby(self._lines, lambda line: line.card):
            pad = em() * 3 // 5 if card else 0
            top, y = y, y + pad
            for line in lines:
                y += self._place(line, pad + line.depth * em(), y, self.width() - pad) + gap
            y += pad - gap
            self._cards += [QRect(0, top, self.width(), y - top)] if card else []
            y += em() // 2
        self.setMinimumHeight(y)
        self.update()

    def _place(self, line: _Line, left: int, top: int, right: int) -> int:
        """Returns its height."""
        widgets = [self._widgets[key] for key in line.words]
        if isinstance(prose := widgets[0], QLabel) and prose.wordWrap():
            prose.setGeometry(left, top, right - left, prose.heightForWidth(right - left))
            return prose.height()
        gap, x, rows = em() // 3, left, [list[QWidget]()]
        for widget in widgets:
            size = widget.sizeHint().boundedTo(widget.maximumSize()).expandedTo(widget.minimumSize())
            width = min(size.width(), right - left - em())
            if rows[-1] and x + width > right:
                x = left + em()
                rows.append([])
            widget.setGeometry(x, 0, width, size.height())
            rows[-1].append(widget)
            x += width + gap
        y = top
        for row in rows:
            height = max(widget.height() for widget in row)
            for widget in row:
                widget.move(widget.x(), y + (height - widget.height()) // 2)
            y += height + gap
        return y - gap - top

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            ink = Ink(self.font(), painter)
            for card in self._cards:
                ink.box(card, "window", "line", radius=8)


def _lines_of(page: DraftPage) -> Iterator[_Line]:
    for number, clause in enumerate(page.clauses):
        words: dict[Hashable, Word] = {}
        for place, word in enumerate(clause.words):
            where = (number, place) if isinstance(word, Text) else word.path
            words[kind_of(word, alone=len(clause.words) == 1), where] = word
        yield _Line(words, clause.depth, clause.card)
        for place, reason in enumerate(clause.faults):
            yield _Line({("fault", number, place): Text(f"▲ {reason}", "danger")}, clause.depth, clause.card)
