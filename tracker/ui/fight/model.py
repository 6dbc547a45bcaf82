"""The combatants as a table model."""

from collections.abc import Sequence
from enum import IntEnum

from PySide6.QtCore import QAbstractTableModel, QObject, Qt

from tracker.engine.views.fight_rows import Combatant
from tracker.ui.models.rows import ROOT, Index
from tracker.ui.widgets.basics import plain_tip

Role = Qt.ItemDataRole


class Column(IntEnum):
    TURN = 0
    NAME = 1
    DEFENCE = 2
    POOL = 3
    OTHERS = 4
    STATE = 5


def _text(row: Combatant, column: int) -> str:
    standing = ", ".join(chip.in_full.spoken for chip in row.chips)
    return (row.initiative, row.name, row.defence_score, row.gauge.amount, row.others, standing)[column]


def _pool(row: Combatant) -> str:
    return f"{row.gauge.text}, {row.gauge.temporary} temporary" if row.gauge.temporary else row.gauge.text


def _spoken(row: Combatant, column: int) -> str:
    """Each cell says whose it is, since the arrow keys move down one column."""
    name = f"{row.name}, foe" if row.foe else row.name
    turn = "has the turn" if row.has_turn else "has acted" if row.has_acted else ""
    parts = {
        Column.TURN: (row.initiative and f"initiative {row.initiative}", turn),
        Column.NAME: (turn, _pool(row), _text(row, Column.STATE)),
        Column.DEFENCE: (row.defence_score and f"defence {row.defence_score}",),
        Column.POOL: (_pool(row), row.gauge.note),
        Column.OTHERS: (row.others,),
        Column.STATE: (_text(row, Column.STATE) or "no conditions or injuries",),
    }[Column(column)]
    return ", ".join(filter(None, (name, *parts)))


def _tip(row: Combatant, column: int) -> str:
    tips: dict[int, str] = {
        Column.TURN: "A double click here gives them the turn. Drag the row to move them.",
        Column.POOL: " · ".join(filter(None, (_pool(row), row.gauge.note))),
        Column.STATE: "\n".join(chip.in_full.spoken for chip in row.chips),
    }
    return tips.get(column, _text(row, column))


class FightModel(QAbstractTableModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.rows: list[Combatant] = []

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(Column)

    def data(self, index: Index, role: int = Role.DisplayRole) -> str | None:
        if not index.isValid():
            return None
        row = self.rows[index.row()]
        if role == Role.AccessibleTextRole:
            return _spoken(row, index.column())
        if role == Role.ToolTipRole:
            return plain_tip(_tip(row, index.column()))
        return _text(row, index.column()) if role == Role.DisplayRole else None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole
    ) -> str | None:
        if role != Role.DisplayRole or orientation != Qt.Orientation.Horizontal:
            return None
        pool = self.rows[0].gauge.label if self.rows else ""
        return ("Turn", "Name", "Defence", pool, "", "Conditions and injuries")[section]

    def place_of(self, person: str) -> int | None:
        return next((place for place, row in enumerate(self.rows) if row.id == person), None)

    def show(self, rows: Sequence[Combatant]) -> None:
        """Become these rows. Only those that differ are drawn again, unless somebody came, went or moved."""
        if [row.id for row in rows] != [row.id for row in self.rows]:
            self.beginResetModel()
            self.rows = list(rows)
            self.endResetModel()
            return
        before, self.rows = self.rows, list(rows)
        for place, (old, new) in enumerate(zip(before, rows, strict=True)):
            if old != new:
                self.dataChanged.emit(self.index(place, 0), self.index(place, Column.STATE))
