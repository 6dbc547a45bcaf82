"""The cells of an import, as a model whose edits become the GM's choices."""

from collections.abc import Callable

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt

from tracker.engine.model.import_spec import ImportSpec
from tracker.storage.tables.importing import Import
from tracker.storage.tables.sheet import letters
from tracker.ui.theme import colours
from tracker.ui.widgets.basics import plain_tip

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole

_LONGEST_CELL = 200
_ROOT = QModelIndex()


class PreviewModel(QAbstractTableModel):
    """A column of row numbers to tick, then all of the source's columns, headed by what they are read as."""

    def __init__(
        self, parent: QObject, edit: Callable[[int, int, str], None], take: Callable[[int, bool], None]
    ) -> None:
        super().__init__(parent)
        self._edit, self._take = edit, take
        self._planned: Import | None = None
        self._headings: list[str] = []
        self._numbers: list[int] = []
        self._faults: dict[tuple[int | None, int | None], str] = {}

    def show_plan(self, table: ImportSpec, planned: Import | None) -> None:
        """The current cell stays where it is, unless the rows or the columns are others."""
        numbers = [row.number for row in planned.grid.rows] if planned else []
        headings = _headings(planned) if planned else ["Row", *(column.label for column in table.columns)]
        other_shape = numbers != self._numbers or len(headings) != len(self._headings)
        if other_shape:
            self.beginResetModel()
        self._planned, self._numbers, self._headings = planned, numbers, headings
        self._faults = (
            {(fault.row, fault.place): fault.sentence for fault in planned.faults} if planned else {}
        )
        if other_shape:
            self.endResetModel()
            return
        self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, len(headings) - 1)
        if numbers:
            self.dataChanged.emit(self.index(0, 0), self.index(len(numbers) - 1, len(headings) - 1))

    def cell(self, number: int | None, place: int | None) -> QModelIndex:
        return self.index(
            0 if number is None else self._numbers.index(number), 0 if place is None else place + 1
        )

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self._numbers)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self._headings)

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole
    ) -> str | None:
        wanted = orientation == Qt.Orientation.Horizontal and role == Role.DisplayRole
        return self._headings[section] if wanted else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        if not index.isValid():
            return Qt.ItemFlag.NoItemFlags
        return super().flags(index) | (
            Qt.ItemFlag.ItemIsEditable if index.column() else Qt.ItemFlag.ItemIsUserCheckable
        )

    def data(self, index: Index, role: int = Role.DisplayRole) -> object:
        if not (index.isValid() and self._planned):
            return None
        grid, margins = self._planned.grid, self._planned.margins
        row, place = grid.rows[index.row()], index.column() - 1 if index.column() else None
        fault, left_out = self._faults.get((row.number, place)), row.number in margins.left_out
        text = grid.row_name(row.number).partition(" ")[2] if place is None else row.cell(place)
        is_row = not left_out and row.number not in margins.sections
        if role == Role.DisplayRole:
            return ("⚠ " if fault else "") + " ".join(text[:_LONGEST_CELL].split())
        if role == Role.EditRole:
            return text
        if role == Role.CheckStateRole and place is None:
            return Qt.CheckState.Checked if is_row else Qt.CheckState.Unchecked
        if role == Role.ForegroundRole:
            unused = left_out or place is None or not grid.is_read(place)
            return colours()["danger" if fault else "muted" if unused else "plain" if is_row else "info"]
        if role == Role.BackgroundRole and fault:
            return colours()["alert"]
        return plain_tip(fault) if fault and role == Role.ToolTipRole else None

    def setData(self, index: Index, value: object, role: int = Role.EditRole) -> bool:
        if index.isValid() and index.column() and role == Role.EditRole:
            self._edit(self._numbers[index.row()], index.column() - 1, str(value))
        elif index.isValid() and not index.column() and role == Role.CheckStateRole:
            self._take(
                self._numbers[index.row()],
                value in (Qt.CheckState.Checked, Qt.CheckState.Checked.value),
            )
        else:
            return False
        return True


def _headings(planned: Import) -> list[str]:
    """What each column is read as, over the source's own heading."""
    grid, doubted = planned.grid, {fault.place for fault in planned.faults if fault.row is None}
    headings = ["\nColumn" if grid.swapped else "\nRow"]
    for place in range(grid.width):
        meaning = grid.meanings.get(place)
        name = meaning.column.label if meaning and meaning.column else "Left out"
        if duration := grid.unit_owner(place):
            name = f"Unit of {duration.label}"
        unit = f" ({meaning.unit})" if meaning and meaning.unit else ""
        own = " ".join(grid.header.cell(place)[:40].split())
        source = f"“{own}”" if own else str(place + 1) if grid.swapped else letters(place)
        headings.append(f"{'⚠ ' if place in doubted else ''}{name}{unit} ▾\n{source}")
    return headings
