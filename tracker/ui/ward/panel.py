"""The ward: who is in it, who is selected, and what a click or a key on a card does."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QPoint, Signal
from PySide6.QtWidgets import QWidget

from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.body import Region
from tracker.engine.model.display import Offer
from tracker.engine.views.character_view import CharacterView, character_view
from tracker.engine.views.ward import WardCard, clicked_step, ward_card
from tracker.storage.preferences import Preferences
from tracker.ui.commands import Commands
from tracker.ui.models.rows import ROOT, ListRow
from tracker.ui.view_model import ViewModel
from tracker.ui.ward.foot import WardFoot, nobody_yet
from tracker.ui.ward.layout import Density
from tracker.ui.ward.menus import fill_card_menu, fill_work_menu
from tracker.ui.ward.order import GONE, Order
from tracker.ui.ward.portraits import Portraits
from tracker.ui.ward.view import Bed, Group, WardView
from tracker.ui.widgets.basics import column
from tracker.ui.widgets.menus import item, popup

if TYPE_CHECKING:
    from tracker.ui.ward.entry import CardEntry

DENSITIES: dict[Density, str] = {
    "auto": "Compact when they do not fit",
    "roomy": "Always roomy",
    "compact": "Always compact",
}


class WardPanel(QWidget):
    sheet_wanted = Signal()
    forecast_shown = Signal(str)
    """The caption of the forecast that is shown, or an empty string when the ward is back at today."""

    def __init__(self, view_model: ViewModel, commands: Commands, preferences: Preferences) -> None:
        super().__init__()
        self._view_model, self._commands, self._preferences = view_model, commands, preferences
        self._order, self._folded, self._syncing = Order(), {GONE}, False
        self._at_work_since: int | None = None
        """The game time at which the GM last chose a card. Until the clock moves, no card does."""
        self._later: WorkingCampaign | None = None
        self._invitation: QWidget | None = None
        self.entry: CardEntry | None = None
        self.list = WardView()
        self.foot = WardFoot(view_model, commands)
        self._portraits = Portraits(self.list, view_model, commands)
        self._column = column(self.list, self.foot, gap=0.25)
        self._column.setStretch(0, 1)
        self.setLayout(self._column)
        self.setFocusProxy(self.list)
        self.list.selectionModel().selectionChanged.connect(self._picked)
        self.list.pressed.connect(self._picked)
        self.list.spot_clicked.connect(lambda spot: self._clicked(*spot))
        self.list.entered_row.connect(self._entered)
        self.list.typed.connect(self._start_typing)
        self.list.customContextMenuRequested.connect(self._menu)
        self.foot.sheet.clicked.connect(self.sheet_wanted)
        self.foot.sort.clicked.connect(self.toggle_order)
        view_model.changed.connect(self.show_today)
        view_model.forecasts_ready.connect(self._refresh)
        view_model.selection_changed.connect(self._follow_selection)
        self._refresh()

    def show_forecast(self, later: WorkingCampaign, caption: str) -> None:
        """Show the party as it is in that copy, marked as a forecast. Cards keep today's places and sizes."""
        self._later = later
        self.forecast_shown.emit(caption)
        self._refresh()

    def show_today(self) -> None:
        if self._later is not None:
            self._later = None
            self.forecast_shown.emit("")
        self._refresh()

    def toggle_order(self) -> None:
        """Catch up with the chosen order if cards have kept their places, or else change to the other."""
        if not self._order.is_stale:
            self._preferences.set("triage", not self._preferences.get("triage", True))
        self._order.release()
        if self.foot.sort.hasFocus():  # it is about to be hidden
            self.setFocus()
        self._refresh()
        by_urgency = self._preferences.get("triage", True)
        self._commands.said.emit(
            "The most urgent come first." if by_urgency else "In the order added.", "muted"
        )

    def choose_density(self, density: Density) -> None:
        self._preferences.set("party_rows", density)
        self._refresh()

    def step(self, by: int) -> None:
        """Select the next or the previous character."""
        if people := [row.content.card.id for row in self.list.rows.rows if isinstance(row.content, Bed)]:
            self._at_work_since = self._view_model.state.now
            at = next((people.index(person) for person in self._view_model.selection if person in people), 0)
            self._view_model.select([people[(at + by) % len(people)]])

    def _refresh(self) -> None:
        if self._view_model.state.fight:  # the table has its place
            return
        stored = self._preferences.get("party_rows", "auto")
        self.list.density = next((density for density in DENSITIES if density == stored), "auto")
        if self.list.is_forecast != (self._later is not None):
            self.list.is_forecast = self._later is not None
            self.list.viewport().update()
        self._syncing = True
        self.list.rows.show(list(self._rows()))
        self._syncing = False
        self.foot.sort.setVisible(self._order.is_stale)
        self._invite(not self._view_model.characters)
        self._follow_selection()

    def _invite(self, is_empty: bool) -> None:
        if is_empty and self._invitation is None:
            self._invitation = nobody_yet(self._view_model, self._commands)
            self.list.viewport().setLayout(column(self._invitation))
        if self._invitation:
            self._invitation.setVisible(is_empty)
            self.foot.setVisible(not is_empty)

    def _rows(self) -> Iterator[ListRow]:
        """Cards keep their places under the pointer and between two keys, or the next would land on another."""
        view_model = self._view_model
        hold = (
            self._later is not None or self.list.underMouse() or self._at_work_since == view_model.state.now
        )
        by_urgency = self._preferences.get("triage", True)
        characters = view_model.characters.values()
        cards = {character.sheet.id: self._today(character) for character in characters}
        hurt = {person for person, card in cards.items() if card.is_hurt}
        for name, members in self._order.groups(characters, hurt, by_urgency=by_urgency, hold=hold).items():
            folded = name in self._folded
            if name:
                spoken = f"{name}, {len(members)}, {'folded' if folded else 'open'}"
                yield ListRow(("group", name), Group(name, len(members), folded), spoken)
            yield from () if folded else (self._row(cards[member.sheet.id]) for member in members)

    def _today(self, character: CharacterView) -> WardCard:
        ahead = self._view_model.prognosis(character.sheet.id)
        return ward_card(self._view_model.state, character, ahead.ready if ahead else None)

    def _row(self, today: WardCard) -> ListRow:
        card, later = today, self._later
        if later and today.id in later.party:
            card = ward_card(later, character_view(later, later.party[today.id]))
            card = card._replace(outlook=today.outlook if card.is_hurt else "", offer=None)
        bed = Bed(card, "card" if today.is_hurt or card.is_hurt else "line")
        return ListRow(today.id, bed, f"Forecast: {card.spoken}" if later else card.spoken)

    def _chosen(self) -> list[str]:
        """The selected characters, the one with the cursor first."""
        indexes = sorted(self.list.selectedIndexes(), key=lambda index: index != self.list.currentIndex())
        rows = (self.list.rows.rows[index.row()] for index in indexes)
        return [row.content.card.id for row in rows if isinstance(row.content, Bed)]

    def _group_under_cursor(self) -> Group | None:
        row = self.list.current
        return row.content if row and isinstance(row.content, Group) else None

    def _follow_selection(self) -> None:
        wanted, Flag = self._view_model.selection, QItemSelectionModel.SelectionFlag
        if (self.list.hasFocus() and self._group_under_cursor()) or set(self._chosen()) == set(wanted):
            return
        places = [place for person in wanted if (place := self.list.rows.place_of(person)).isValid()]
        self._syncing, selection = True, QItemSelection()
        for place in places:
            selection.select(place, place)
        self.list.selectionModel().setCurrentIndex(places[0] if places else ROOT, Flag.NoUpdate)
        self.list.selectionModel().select(selection, Flag.ClearAndSelect)
        self._syncing = False

    def _picked(self) -> None:
        if not self._syncing:
            self._at_work_since = self._view_model.state.now
            self._view_model.select(self._chosen())
            if not self.list.selectedIndexes():  # a click between the cards
                self._follow_selection()

    def _start_typing(self, text: str) -> None:
        if not self._chosen():
            return
        if self.entry is None:
            from tracker.ui.ward.entry import CardEntry

            self.entry = CardEntry(self.list, self._view_model, self._commands)
        self.show_today()
        self.entry.start(text)

    def _clicked(self, spot: object) -> None:
        state, row = self._view_model.state, self.list.current
        if isinstance(spot, Group):
            self._folded ^= {spot.name}
            self._refresh()
        elif isinstance(spot, Offer):
            self._commands.open(spot.step)
        elif isinstance(spot, dict):
            self._commands.commit(spot)
        elif row and isinstance(row.content, Bed) and isinstance(spot, Region):
            self._commands.open(clicked_step(state, row.content.card, spot))
        elif row:
            fill_work_menu(menu := popup(self), state, str(row.key), self._commands)
            self.list.open_menu(menu, self.list.viewport().mapFromGlobal(self.cursor().pos()))

    def _entered(self) -> None:
        if group := self._group_under_cursor():
            self._clicked(group)
        elif self._view_model.current:
            self.show_today()
            self.sheet_wanted.emit()

    def _menu(self, point: QPoint) -> None:
        current = self._view_model.current
        if current is None or self._group_under_cursor():
            return
        self.show_today()
        item(menu := popup(self), "Open the sheet", self.sheet_wanted.emit)
        fill_card_menu(menu, self._view_model.state, current, self._commands)
        menu.addSeparator()
        self._portraits.fill_menu(menu, current.sheet)
        menu.popup(self.list.menu_point(point))
