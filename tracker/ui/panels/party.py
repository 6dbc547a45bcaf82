"""The party list: its order, its groups and who is selected."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QPoint
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QWidget

from tracker.engine.model.campaign import Character
from tracker.engine.views.character_view import CharacterView
from tracker.storage.preferences import Preferences
from tracker.ui.commands import Commands
from tracker.ui.models.rows import ROOT, ListRow
from tracker.ui.panels.party_rows import Group, Member, draw_row, member_row
from tracker.ui.view_model import ViewModel
from tracker.ui.widgets.basics import Button, Label, column, em, row
from tracker.ui.widgets.keys import ADD_CHARACTER
from tracker.ui.widgets.lists import InkList
from tracker.ui.widgets.menus import item, popup

_GONE, _FOES = "Dead and retired", "Foes"
DENSITIES = {"auto": "Compact when they do not fit", "roomy": "Always roomy", "compact": "Always compact"}
_EM_FOR_A_ROOMY_ROW = 4.6
_EM_FOR_THE_REST = 17


def _group_of(sheet: Character) -> str:
    if sheet.dead or sheet.presence == "retired":
        return _GONE
    return sheet.group or (_FOES if sheet.foe else "")


class PartyPanel(QWidget):
    def __init__(self, view_model: ViewModel, commands: Commands, preferences: Preferences) -> None:
        super().__init__()
        self._view_model, self._commands, self._preferences = view_model, commands, preferences
        self._folded = {_GONE}
        self._syncing = False
        self._places: dict[str, int] = {}
        """The order in which the characters were last shown."""
        self._at_work_since: int | None = None
        """The game time at which the GM last chose a row. Until the clock moves, no row does."""
        self._out_of_order = False
        self._compact = False
        self.order = Button("", self.toggle_order, "quiet")
        self.order.setAccessibleName("Order of the party")
        self.list = InkList("Party", draw_row)
        self.list.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.add = Button("+ Add character", lambda: commands.open({"do": "add"}), "quiet", ADD_CHARACTER[0])
        self.setLayout(
            column(row(Label("Party", "muted", "caption"), None, self.order), self.list, self.add, gap=0.3)
        )
        self.list.selectionModel().selectionChanged.connect(self._picked)
        self.list.pressed.connect(self._picked)
        self.list.spot_clicked.connect(lambda spot: self._clicked(*spot))
        self.list.entered_row.connect(self._entered)
        self.list.customContextMenuRequested.connect(self._menu)
        view_model.changed.connect(self._refresh)
        view_model.selection_changed.connect(self._follow_selection)
        self._refresh()

    def toggle_order(self) -> None:
        """Catch up with the chosen order if rows have kept their places, or else change to the other."""
        if not self._out_of_order:
            self._preferences.set("triage", not self._preferences.get("triage", True))
        self._places = {}
        self._refresh()

    def choose_density(self, density: str) -> None:
        self._preferences.set("party_rows", density)
        self._refresh()

    def _wants_compact(self) -> bool:
        """It goes by the window and the size of the party, so that no hit or booking changes it."""
        density = self._preferences.get("party_rows", "auto")
        sheets = (one.sheet for one in self._view_model.characters.values())
        listed = sum(not (sheet.dead or sheet.foe or sheet.presence == "retired") for sheet in sheets)
        room = self.window().height() / em() - _EM_FOR_THE_REST
        return listed * _EM_FOR_A_ROOMY_ROW > room if density == "auto" else density == "compact"

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._wants_compact() != self._compact:
            self._refresh()
        super().resizeEvent(event)

    def step(self, by: int) -> None:
        """Select the next or the previous character."""
        people = [str(row.key) for row in self.list.rows.rows if isinstance(row.content, Member)]
        if people:
            self._at_work_since = self._view_model.state.now
            at = next((people.index(one) for one in self._view_model.selection if one in people), 0)
            self._view_model.select([people[(at + by) % len(people)]])

    def _in_order(self) -> list[CharacterView]:
        """Rows keep their places under the pointer and between two keys, or the next would land on another."""
        shown = wanted = list(self._view_model.characters.values())
        if self._preferences.get("triage", True):
            wanted.sort(key=lambda one: one.triage)
            if self.list.underMouse() or self._at_work_since == self._view_model.state.now:
                shown = sorted(wanted, key=lambda one: self._places.get(one.sheet.id, len(self._places)))
        self._places = {one.sheet.id: place for place, one in enumerate(shown)}
        self._out_of_order = [one.triage for one in shown] != [one.triage for one in wanted]
        return shown

    def _rows(self) -> Iterator[ListRow]:
        characters = self._in_order()
        named = sorted({_group_of(one.sheet) for one in characters} - {"", _GONE}, key=str.casefold)
        groups: dict[str, list[CharacterView]] = {name: [] for name in ("", *named, _GONE)}
        for one in characters:
            groups[_group_of(one.sheet)].append(one)
        for name, members in groups.items():
            if name and members:
                group = Group(name, len(members), name in self._folded)
                yield ListRow(
                    ("group", name), group, f"{name}, {len(members)}, {'folded' if group.folded else 'open'}"
                )
            yield from (
                () if name in self._folded else (member_row(one, compact=self._compact) for one in members)
            )

    def _refresh(self) -> None:
        if self._view_model.state.fight:  # the table has its place
            return
        self._syncing, self._compact = True, self._wants_compact()
        self.list.rows.show(list(self._rows()))
        self._syncing = False
        order = "Most urgent first ⇅" if self._preferences.get("triage", True) else "As added ⇅"
        self.order.relabel("Sort by urgency ⇅" if self._out_of_order else order)
        self._follow_selection()

    def _chosen(self) -> list[str]:
        """The selected characters, the one with the cursor first."""
        indexes = sorted(self.list.selectedIndexes(), key=lambda index: index != self.list.currentIndex())
        rows = (self.list.rows.rows[index.row()] for index in indexes)
        return [str(row.key) for row in rows if isinstance(row.content, Member)]

    def _follow_selection(self) -> None:
        places = [
            place
            for person in self._view_model.selection
            if (place := self.list.rows.place_of(person)).isValid()
        ]
        on_a_group = (
            self.list.hasFocus() and self.list.current and isinstance(self.list.current.content, Group)
        )
        if on_a_group or set(self._chosen()) == set(self._view_model.selection):
            return
        self._syncing, selection = True, QItemSelection()
        for place in places:
            selection.select(place, place)
        self.list.selectionModel().setCurrentIndex(
            places[0] if places else ROOT, QItemSelectionModel.SelectionFlag.NoUpdate
        )
        self.list.selectionModel().select(selection, QItemSelectionModel.SelectionFlag.ClearAndSelect)
        self._syncing = False

    def _picked(self) -> None:
        if not self._syncing:
            self._at_work_since = self._view_model.state.now
            self._view_model.select(self._chosen())

    def _clicked(self, spot: object) -> None:
        if isinstance(spot, Group):
            self._folded ^= {spot.name}
            self._refresh()
        elif isinstance(spot, dict):
            self._commands.commit(spot)

    def _entered(self) -> None:
        row, current = self.list.current, self._view_model.current
        if row and isinstance(row.content, Group):
            self._clicked(row.content)
        elif current:
            offer = current.description.need.offer
            self._commands.open(offer.step if offer else {"do": "correct", "who": current.sheet.id})

    def _menu(self, point: QPoint) -> None:
        if self.list.current and isinstance(self.list.current.content, Group):
            return  # its entries would be about somebody who was not clicked
        menu = popup(self)
        for action in self._view_model.system.actions:
            if action.scope != "campaign" and not self._commands.why_not(action):
                item(menu, f"{action.title}…", partial(self._commands.start_for_selection, action))
        menu.popup(self.list.menu_point(point))
