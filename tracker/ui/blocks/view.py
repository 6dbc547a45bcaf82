"""Shows a form, and each later version of it, keeping the widgets that are still wanted and their focus."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from itertools import groupby, pairwise
from typing import Any

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QGridLayout, QLayout, QWidget

from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import Json, Path
from tracker.engine.entry.proposal import Remedy
from tracker.engine.forms.blocks import Block, Grid, Typed
from tracker.ui.blocks import choices, displays, fields
from tracker.ui.blocks.month_page import MonthPageView
from tracker.ui.blocks.plan import REFUSAL, Cell, Piece, Planner, Strip, rows_of
from tracker.ui.widgets.basics import column, em, hairline, restyle, row

Key = tuple[Hashable, ...]
_INPUTS = ("box", "note", "choice", "segments", "picks", "tick")


class FormView(QWidget):
    moved_to = Signal(QWidget)
    """The focus was put on a field that may be scrolled out of view."""

    def __init__(
        self,
        edit: fields.Edit,
        choose: Callable[[Remedy | None], None] = lambda remedy: None,
        unfolded: Callable[[], None] = lambda: None,
    ) -> None:
        super().__init__()
        self.setObjectName("page")
        self._edit, self._choose, self._after_unfolding = edit, choose, unfolded
        self.spare_letters_choose: Path = ()
        """The drop-down list that gets a letter for which nothing else has a use."""
        self._widgets: dict[Key, Any] = {}
        self._parts: dict[Key, object] = {}
        self._shape: object = None
        self._unfolded: set[str] = set()
        self._lengths: dict[str, int] = {}
        self._rules: list[QWidget] = []
        self._column = column(gap=0.55)
        self.setLayout(self._column)

    def show_form(
        self, blocks: Sequence[Block], refusal: Refusal | None = None, remedy: Remedy | None = None
    ) -> None:
        for grid in (block for block in blocks if isinstance(block, Grid)):
            if len(grid.rows) > self._lengths.get(grid.title, len(grid.rows)):
                self._unfolded.add(rows_of(grid))  # a row that was just added is there to be filled in
            self._lengths[grid.title] = len(grid.rows)
        fault = refusal.field if refusal else None
        strips = Planner(self._unfolded, fault).plan(blocks, (refusal, remedy))
        pieces = [piece for strip in strips for cell in strip.cells for piece in cell]
        for piece in pieces:
            if piece.key not in self._widgets:
                widget = self._widgets[piece.key] = self._make(piece)
                if widget.parent() is not self:
                    widget.setParent(self)
            if self._parts.get(piece.key) != piece.part:
                self._widgets[piece.key].show_part(piece.part)
            if piece.key[0] in _INPUTS:
                restyle(self._widgets[piece.key], "faulty", piece.key[1] == fault and not remedy)
        self._parts = dict(pieces)
        shape = [
            (strip.kind, strip.group, [[piece.key for piece in cell] for cell in strip.cells])
            for strip in strips
        ]
        if shape != self._shape:
            self._shape = shape
            self._lay_out(strips)

    def inputs(self) -> list[Any]:
        """The widgets of the fields in view, in reading order. Each has its `field`."""
        return [self._widgets[key] for key in self._parts if key[0] in _INPUTS]

    def tab_stops(self) -> list[QWidget]:
        return [stop for key in self._parts for stop in _tab_stops(self._widgets[key])]

    def focus_first(self, wanted: Path = ()) -> None:
        """Go to the field at that path, else to the first that must be typed, else to the likeliest."""
        inputs = self.inputs()
        boxes = [widget for widget in inputs if isinstance(widget.field, Typed)]
        candidates = (
            *(widget for widget in inputs if wanted and widget.field.path[: len(wanted)] == wanted),
            *self._blanks(),
            *(
                widget
                for widget in inputs
                if isinstance(widget, choices.Segments) and widget.field.value is None
            ),
            *(
                box for box in boxes if not any(isinstance(key, int) for key in box.field.path)
            ),  # not in a row
            *(widget for widget in inputs if isinstance(widget, choices.Segments)),
            *inputs,
        )
        if candidates:
            self._go_to(candidates[0])

    def fill_in(self, changes: Mapping[Path, Json]) -> None:
        """Make a button's changes, and go to what they leave to be filled in: a blank box, or a new row."""
        before = self.inputs()
        self._edit(changes)
        for field in (*self._blanks(), *(widget for widget in self.inputs() if widget not in before))[:1]:
            self._go_to(field)

    def _pick(self, changes: Mapping[Path, Json]) -> None:
        """Make a choice, and go to a box that it brings up and that must be filled in."""
        before = self.inputs()
        self._edit(changes)
        for box in [box for box in self._blanks() if box not in before][:1]:
            self._go_to(box)

    def _blanks(self) -> list[fields.Box]:
        boxes = (box for box in self.inputs() if isinstance(box, fields.Box))
        return [
            box for box in boxes if (box.field.required and box.field.value is None) or box.field.unrolled
        ]

    def _go_to(self, field: QWidget) -> None:
        field.setFocus(Qt.FocusReason.TabFocusReason)
        QTimer.singleShot(0, field, lambda: self.moved_to.emit(field))  # once it has been laid out

    def roll(self) -> None:
        """Roll the dice of the box with the focus, else of the first that waits for them."""
        boxes = [box for box in self.inputs() if isinstance(box, fields.Box) and box.field.dice]
        if boxes:
            max(boxes, key=lambda box: (box.hasFocus(), not box.text() or box.field.unrolled)).roll()

    def _next_box(self, box: fields.Box, comma: bool) -> bool:
        """Go on to the next box, and return whether there is one.

        Where several characters are asked the same thing, optional boxes on the way are skipped, but no roll is.
        """
        boxes = [widget for widget in self.inputs() if isinstance(widget, fields.Box)]
        later = boxes[boxes.index(box) + 1 :]
        below = [
            widget for widget in later if widget.field.required and widget.field.label == box.field.label
        ]
        if comma and not below and "numbers" not in (other.field.kind for other in (box, *later[:1])):
            return False  # it may be the comma of 1,5h or 1,000
        needed = [other for other in later if other.field.required or other.field.dice]
        for following in (needed if below else later)[:1]:
            self._go_to(following)
        return bool(later)

    def _take_letter(self, event: QKeyEvent) -> bool:
        """Offer a letter that the focused field has no use for to the choices: `f` for Failure."""
        rows = (widget for widget in self.inputs() if isinstance(widget, choices.Segments))
        if any(buttons.choose_by_letter(event.text()) for buttons in rows):
            return True
        choice = self._widgets.get(("choice", self.spare_letters_choose))
        if choice is None or not event.text().isalpha():
            return False
        self._go_to(choice)
        choice.keyPressEvent(event)
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """A digit that a choice had no use for is meant for the box after it: `3d` after "in"."""
        focused = self.focusWidget()
        following = next(
            (after for field, after in pairwise(self.inputs()) if focused and field.isAncestorOf(focused)),
            None,
        )
        if event.text().isdigit() and isinstance(following, fields.Box):
            self._go_to(following)
            following.keyPressEvent(event)
        elif not (self.spare_letters_choose and event.text().isalpha() and self._take_letter(event)):
            super().keyPressEvent(event)

    def _unfold(self, title: str) -> None:
        self._unfolded ^= {title}
        self._after_unfolding()

    def _make(self, piece: Piece) -> QWidget:
        part: Any = piece.part
        name: Any = piece.key[-1]
        makers: dict[Hashable, Callable[[], QWidget]] = {
            "box": lambda: fields.Box(part, self._edit, self._next_box, self._take_letter),
            "note": lambda: fields.NoteBox(part, self._edit),
            "choice": lambda: choices.DropDown(part, self._edit, self),
            "segments": lambda: choices.Segments(part, self._edit, self._pick),
            "picks": lambda: choices.Several(part, self._edit, self),
            "tick": lambda: fields.TickBox(part, self._edit),
            "button": lambda: displays.FormButton(part, self.fill_in),
            "roll": lambda: self._roll_button(name),
            "fold": lambda: displays.Toggle("", lambda: self._unfold(name), "link"),
            "words": displays.Words,
            "prose": lambda: displays.Words(wrap=True),
            "caption": lambda: displays.Words(style="caption"),
            "heading": lambda: displays.Words(style="small"),
            "month": lambda: MonthPageView(part, self._edit),
            "meter": displays.MeterView,
            "budgets": displays.Budgets,
            "refusal": lambda: displays.RefusalView(self._choose),
        }
        return makers[piece.key[0]]()

    def _roll_button(self, path: Path) -> QWidget:
        button = displays.Toggle("", lambda: self._widgets["box", path].roll(), key="Ctrl+R")
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        return button

    def _lay_out(self, strips: list[Strip]) -> None:
        while item := self._column.takeAt(0):
            if layout := item.layout():
                layout.deleteLater()
                _empty(layout)
        unwanted = [self._widgets.pop(key) for key in list(self._widgets) if key not in self._parts]
        for widget in (*unwanted, *self._rules):
            widget.hide()
            widget.deleteLater()
        self._rules = []
        # Fields beside labels line up across blocks; a grid keeps its own columns.
        for (kind, _), run in groupby(
            strips, lambda strip: (strip.kind, strip.group if strip.kind == "grid" else 0)
        ):
            if kind in ("grid", "pairs"):
                self._column.addLayout(self._table(list(run), ruled=kind == "grid"))
                continue
            for strip in run:
                left = self._of(strip.cells[0])
                right = self._of(strip.cells[1]) if kind == "line" else []
                stretch = (
                    [None]
                    if kind == "line" and not any(isinstance(w, displays.Budgets) for w in right)
                    else []
                )
                self._column.addLayout(row(*left, *stretch, *right))
        self._column.addStretch(1)
        widgets = [self._widgets[key] for key in self._parts]
        for widget in (*widgets, *self._rules):
            widget.show()
        for first, second in pairwise(self.tab_stops()):
            self.setTabOrder(first, second)

    def _of(self, cell: Cell) -> list[QWidget]:
        return [self._widgets[piece.key] for piece in cell]

    def _table(self, strips: list[Strip], *, ruled: bool) -> QGridLayout:
        grid, columns = QGridLayout(), max(len(strip.cells) for strip in strips)
        grid.setHorizontalSpacing(em() * 4 // 5)
        grid.setVerticalSpacing(em() // 6 if ruled else em() * 2 // 5)
        grid.setColumnStretch(columns - 1, 1)
        for place, strip in enumerate(strips):
            if strip.cells and strip.cells[0] and strip.cells[0][0].key == REFUSAL:
                grid.addWidget(self._widgets[REFUSAL], 2 * place if ruled else place, 0, 1, columns)
                continue
            if ruled and place:
                self._rules.append(rule := hairline())
                rule.setParent(self)
                grid.addWidget(rule, 2 * place - 1, 0, 1, columns)
            line = 2 * place if ruled else place
            for at, widgets in enumerate(map(self._of, strip.cells)):
                if len(widgets) == 1:
                    grid.addWidget(widgets[0], line, at, Qt.AlignmentFlag.AlignLeft)
                elif widgets:
                    grid.addLayout(row(*widgets, None), line, at)
        return grid


def _empty(layout: QLayout) -> None:
    """Let go of a layout's widgets without touching their parent, which would cost them the focus."""
    while item := layout.takeAt(0):
        if inner := item.layout():
            inner.deleteLater()
            _empty(inner)


def _tab_stops(widget: QWidget) -> list[QWidget]:
    if isinstance(widget, displays.RefusalView):
        return list(widget.buttons.values())
    if isinstance(widget, choices.Segments):
        return list(widget.buttons)
    return [widget] if widget.focusPolicy() != Qt.FocusPolicy.NoFocus else []
