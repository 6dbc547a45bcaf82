"""Shows a form that holds a care plan: its alerts, lanes and table, and the selected row's further fields."""

from collections.abc import Callable, Iterator, Sequence

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QScrollArea, QVBoxLayout, QWidget

from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import Path
from tracker.engine.entry.proposal import Remedy
from tracker.engine.forms.blocks import Block, Details, Sentence, Typed
from tracker.engine.forms.care_board import CareBoard, CareRow
from tracker.ui.blocks.fields import Edit
from tracker.ui.blocks.view import FormView
from tracker.ui.care.lanes import CareLanes
from tracker.ui.care.table import CareTable, roll
from tracker.ui.widgets.basics import Button, column, row


def _further_fields(shown: CareRow) -> Iterator[Block]:
    if shown.outsider:
        yield Sentence(tuple(part for field in shown.outsider for part in (field.label, field)))
    if shown.extras:
        yield Details(shown.extras, "More about the selected treatment")


class CareView(FormView):
    """The lanes and the table stand between two plain forms: one for the alerts, and one for all that follows."""

    def __init__(
        self, edit: Edit, choose: Callable[[Remedy | None], None], unfolded: Callable[[], None]
    ) -> None:
        super().__init__(edit, choose, unfolded)
        self.board: CareBoard | None = None
        self.alerts, self.below = FormView(edit), FormView(edit, choose, unfolded)
        self.lanes, self.table = CareLanes(self), CareTable(self, edit)
        self._change, self._refresh, self._shown_row = edit, unfolded, 0
        self.roll_button = Button("Roll the lengths", self.roll, "link", key="Ctrl+R")
        self.roll_button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.lanes.setLayout(column(row(None, self.roll_button), None))
        layout = self.layout()
        assert isinstance(layout, QVBoxLayout)
        for part in (self.alerts, self.lanes, self.table, self.below):
            layout.addWidget(part)
        layout.addStretch(1)
        self.table.moved.connect(self._follow_the_table)
        self.lanes.picked.connect(self._select)
        self.below.moved_to.connect(self.moved_to)

    def show_form(
        self, blocks: Sequence[Block], refusal: Refusal | None = None, remedy: Remedy | None = None
    ) -> None:
        self.board = board = next((block for block in blocks if isinstance(block, CareBoard)), None)
        above: list[Block] = []
        below: list[Block] = [block for block in blocks if block is not board]
        if board:
            self.table.show_rows(board.rows)
            self._shown_row, current = self.table.current, board.rows[self.table.current]
            self.lanes.show_board(board, current.key)
            self.roll_button.setVisible(bool(self._blank_lengths()))
            above = [Sentence((alert,)) for alert in board.alerts]
            above += [Sentence((board.outside_help,))] if board.outside_help else []
            below[:0] = _further_fields(current)
        self.lanes.setVisible(board is not None)
        self.table.setVisible(board is not None)
        self.alerts.show_form(above)
        self.alerts.setVisible(bool(above))
        self.below.show_form(below, refusal, remedy)
        for part in (self.alerts, self.below):
            part.updateGeometry()  # or the dialog would be fitted to their old heights

    def inputs(self) -> list[object]:
        return self.below.inputs()

    def tab_stops(self) -> list[QWidget]:
        return [*self.alerts.tab_stops(), self.table, *self.below.tab_stops()]

    def focus_first(self, wanted: Path = ()) -> None:
        """Go to the roll at that path, else to the first that must be given, else to the first of all."""
        if self.board is None:
            return
        rolls = self.table.rolls()
        blanks = [(place, field) for place, field in rolls if field.required and field.value is None]
        found = [(place, field) for place, field in rolls if field.path == wanted] or blanks or rolls
        self.table.setFocus(Qt.FocusReason.TabFocusReason)
        self.table.go_to(*((found[0][0], found[0][1].path) if found else (self.table.current, ())))

    def roll(self) -> None:
        """Roll every length that is still blank. With none, roll the dice of the current box."""
        if self.board is None:
            return
        boxes, current = self._blank_lengths(), self.table.field
        if isinstance(current, Typed) and current.dice and not (boxes and current.kind != "duration"):
            boxes.append(current)
        self._change({box.path: roll(box) for box in boxes})
        self.focus_first()

    def _blank_lengths(self) -> list[Typed]:
        boxes = (field for _, field in self.table.rolls() if isinstance(field, Typed))
        return [box for box in boxes if box.dice and box.kind == "duration" and box.value is None]

    def _select(self, key: str) -> None:
        self.table.setFocus()
        self.table.go_to([shown.key for shown in self.table.rows].index(key))

    def _follow_the_table(self) -> None:
        if self.table.current != self._shown_row:
            self._refresh()
        QTimer.singleShot(0, self, self._scroll_to_the_row)  # once it has been laid out

    def _scroll_to_the_row(self) -> None:
        viewport = self.parentWidget()
        if viewport and isinstance(area := viewport.parentWidget(), QScrollArea):
            rect = self.table.row_rect(self.table.current).translated(self.table.pos())
            area.ensureVisible(0, rect.center().y(), 0, rect.height())
