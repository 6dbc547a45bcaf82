"""A list model of keyed rows. A new version is applied as moves, so selection and scrolling survive it."""

from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple, TypeAlias

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, Qt, Signal

Index: TypeAlias = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
_CHOOSABLE = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
_SPOKEN = (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole)


class ListRow(NamedTuple):
    key: Hashable
    content: Any
    """What the delegate draws."""
    text: str
    """What a screen reader says."""
    choosable: bool = True


class RowsModel(QAbstractListModel):
    shown = Signal()
    """`show` has finished updating the rows."""

    def __init__(self, parent: Any = None) -> None:
        super().__init__(parent)
        self.rows: list[ListRow] = []

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        return self.rows[index.row()].text if role in _SPOKEN and index.isValid() else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _CHOOSABLE if index.isValid() and self.rows[index.row()].choosable else Qt.ItemFlag.NoItemFlags

    def place_of(self, key: Hashable) -> QModelIndex:
        return next((self.index(place) for place, row in enumerate(self.rows) if row.key == key), ROOT)

    def show(self, rows: Sequence[ListRow]) -> None:
        """Replace the rows with these."""
        places = {row.key: place for place, row in enumerate(rows)}
        self._remove_all_but(places)
        held = {row.key for row in self.rows}
        if new := [row for row in rows if row.key not in held]:
            self.beginInsertRows(ROOT, len(self.rows), len(self.rows) + len(new) - 1)
            self.rows += new
            self.endInsertRows()
        if [row.key for row in self.rows] != list(places):
            self.layoutAboutToBeChanged.emit()
            before = self.persistentIndexList()
            after = [self.createIndex(places[self.rows[index.row()].key], 0) for index in before]
            self.rows = list(rows)
            self.changePersistentIndexList(before, after)
            self.layoutChanged.emit()
        else:
            changed = [
                place for place, (old, new) in enumerate(zip(self.rows, rows, strict=True)) if old != new
            ]
            self.rows = list(rows)
            if changed:
                self.dataChanged.emit(self.index(changed[0]), self.index(changed[-1]), list(_SPOKEN))
        self.shown.emit()

    def _remove_all_but(self, kept: dict[Hashable, int]) -> None:
        last = len(self.rows) - 1
        while last >= 0:
            first = last + 1
            while first and self.rows[first - 1].key not in kept:
                first -= 1
            if first <= last:
                self.beginRemoveRows(ROOT, first, last)
                del self.rows[first : last + 1]
                self.endRemoveRows()
            last = first - 2 if first <= last else last - 1
