"""The combatants as a table model, made from each system's own description of a sheet."""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from typing import NamedTuple

from PySide6.QtCore import QAbstractTableModel, QObject, Qt

from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.wording import signed
from tracker.engine.model.campaign import Character
from tracker.engine.model.display import Badge, Gauge, Offer, Urgency
from tracker.engine.simulation.fight.order import is_down
from tracker.engine.views.character_view import CharacterView
from tracker.ui.models.rows import ROOT, Index
from tracker.ui.widgets.basics import plain_tip

Role = Qt.ItemDataRole


class Column(IntEnum):
    TURN = 0
    NAME = 1
    POOL = 2
    OTHERS = 3
    """Further pools, and what comes off a blow."""
    STATE = 4


class Combatant(NamedTuple):
    id: str
    name: str
    initiative: str
    has_turn: bool
    foe: bool
    down: bool
    gauge: Gauge
    others: str
    badges: tuple[Badge, ...]
    offer: Offer | None
    """What would save their life, if it is at stake."""

    def text(self, column: int) -> str:
        standing = ", ".join(badge.text for badge in self.badges)
        return (self.initiative, self.name, self.gauge.amount, self.others, standing)[column]

    def spoken(self, column: int) -> str:
        """Each cell says whose it is, since the arrow keys move down one column."""
        name = f"{self.name}, foe" if self.foe else self.name
        turn = "has the turn" if self.has_turn else ""
        parts = {
            Column.TURN: (self.initiative and f"initiative {self.initiative}", turn),
            Column.NAME: (turn, self.gauge.text, self.text(Column.STATE)),
            Column.POOL: (self.gauge.text, self.gauge.note),
            Column.OTHERS: (self.others,),
            Column.STATE: (self.text(Column.STATE) or "no conditions or injuries",),
        }[Column(column)]
        return ", ".join(filter(None, (name, *parts)))


def _states(one: CharacterView) -> Iterable[Badge]:
    """Of a foe, what is only for information is left out, such as how long they would take to heal."""
    return (badge for badge in one.states if not one.sheet.foe or badge.card or badge.tone != "info")


def _with_tick(state: WorkingCampaign, sheet: Character, badge: Badge) -> Badge:
    """`Poisoned 3 rounds · −1 a round`."""
    for one in sheet.active_conditions:
        if one.id == badge.card and one.every == state.options.round_seconds and (one.heal or one.damage):
            return badge._replace(text=f"{badge.text} · {signed(one.heal - one.damage)} a round")
    return badge


def combatant(state: WorkingCampaign, one: CharacterView) -> Combatant:
    sheet, shown, down = one.sheet, one.description, is_down(state, one.sheet)
    badges = (
        Badge("Down") if down and not sheet.dead else None,
        *(
            ()
            if down and sheet.foe and not sheet.dead
            else (_with_tick(state, sheet, badge) for badge in _states(one))
        ),
        Badge(shown.penalty, "plain") if shown.penalty and not sheet.dead else None,
        *(Badge(card.title) for card in shown.injuries),
        Badge("Secret", "info") if sheet.secret else None,
    )
    return Combatant(
        sheet.id,
        " ".join(sheet.name.split()),
        "" if sheet.initiative is None else signed(sheet.initiative).removeprefix("+"),
        state.fight is not None and state.fight.turn == sheet.id,
        sheet.foe,
        down,
        shown.gauges[0],
        " · ".join(filter(None, (*(gauge.text for gauge in shown.gauges[1:]), shown.defence))),
        tuple(filter(None, badges)),
        shown.need.offer if shown.need.urgency is Urgency.DYING else None,
    )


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
            return row.spoken(index.column())
        if role == Role.ToolTipRole:
            return plain_tip(row.gauge.note if index.column() == Column.POOL else row.text(index.column()))
        return row.text(index.column()) if role == Role.DisplayRole else None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole
    ) -> str | None:
        if role != Role.DisplayRole or orientation != Qt.Orientation.Horizontal:
            return None
        pool = self.rows[0].gauge.label if self.rows else ""
        return ("Turn", "Name", pool, "", "Conditions and injuries")[section]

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
                same_name = old._replace(gauge=new.gauge, others=new.others, badges=new.badges) == new
                self.dataChanged.emit(
                    self.index(place, Column.POOL if same_name else 0), self.index(place, Column.STATE)
                )
