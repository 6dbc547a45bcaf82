"""The party: a card for each character, with their gauge and what is most urgent."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QPoint, QRect
from PySide6.QtWidgets import QAbstractItemView, QWidget

from tracker.engine.character_view import CharacterView
from tracker.engine.display import Badge, Gauge, Urgency
from tracker.engine.wording import counted
from tracker.storage.preferences import Preferences
from tracker.ui.commands import Commands
from tracker.ui.models.rows import ROOT, ListRow
from tracker.ui.view_model import ViewModel
from tracker.ui.widgets.basics import Button, Label, column, row
from tracker.ui.widgets.keys import ADD_CHARACTER
from tracker.ui.widgets.lists import InkList, State
from tracker.ui.widgets.menus import item, popup
from tracker.ui.widgets.painting import Ink

_GONE = "Dead and retired"
_STRIPES = {Urgency.DYING: "danger", Urgency.NEEDS_CARE: "warning"}


class Member(NamedTuple):
    name: str
    gauge: Gauge
    badges: tuple[Badge, ...]
    urgency: Urgency
    state: str
    """Stands in for the badges when there are none."""


class Group(NamedTuple):
    name: str
    size: int
    folded: bool


def _member(one: CharacterView) -> ListRow:
    shown = one.description
    penalty = (Badge(shown.penalty, "plain"),) if shown.penalty and not one.sheet.dead else ()
    secret = (Badge("Secret"),) if one.sheet.secret else ()
    if not secret and (hidden := sum(own.secret or own.secret_deadline for own in one.sheet.injuries)):
        secret = (Badge(counted(hidden, "secret")),)
    injuries = counted(len(one.sheet.injuries), "injury", "injuries") if one.sheet.injuries else ""
    state = "Unhurt" if shown.need.urgency is Urgency.WELL else injuries or shown.gauges[0].note or "Hurt"
    member = Member(
        one.sheet.name, shown.gauges[0], (*penalty, *shown.badges, *secret), shown.need.urgency, state
    )
    spoken = (
        member.name,
        member.gauge.text,
        *(badge.text for badge in member.badges),
    )
    return ListRow(one.sheet.id, member, ", ".join(spoken))


def _draw(ink: Ink, rect: QRect, content: Member | Group, state: State) -> int:
    em = ink.em
    if isinstance(content, Group):
        title = f"{'▸' if content.folded else '▾'} {content.name.upper()}  {content.size}"
        ink.text(
            rect.x() + 2,
            rect.y() + em // 2,
            title,
            "info" if state.focused else "muted",
            "caption",
            most=rect.width(),
        )
        ink.spots.append((rect, content))
        return em * 7 // 4
    gap, pad = em * 2 // 5, em * 3 // 4
    ink.card(rect.adjusted(0, 0, 0, -gap), _STRIPES.get(content.urgency, "plain"), **state._asdict())
    left, width, y = rect.x() + pad, rect.width() - 2 * pad, rect.y() + em // 2
    gone = content.urgency is Urgency.GONE
    reading = ink.text(
        left + width,
        y + 1,
        content.gauge.amount,
        "muted" if gone else "plain",
        most=width // 2,
        right=True,
    )
    ink.text(left, y, content.name, "muted" if gone else "plain", "name", most=width - reading - gap)
    y += ink.height("name") + em // 4
    ink.gauge(QRect(left, y, width, em * 2 // 5), content.gauge)
    y += em * 2 // 5 + gap
    if content.badges:
        y += ink.pills(left, y, width, content.badges)
    else:
        ink.text(left, y, content.state, "muted", "small", most=width)
        y += ink.height("small")
    return y + em // 2 + gap - rect.y()


class PartyPanel(QWidget):
    def __init__(self, view_model: ViewModel, commands: Commands, preferences: Preferences) -> None:
        super().__init__()
        self._view_model, self._commands, self._preferences = view_model, commands, preferences
        self._folded = {_GONE}
        self._syncing = False
        self.order = Button("", self.toggle_order, "quiet")
        self.order.setAccessibleName("Order of the party")
        self.list = InkList("Party", _draw)
        self.list.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.add = Button("+ Add character", lambda: commands.open({"do": "add"}), "quiet", ADD_CHARACTER[0])
        self.setLayout(
            column(row(Label("Party", "muted", "caption"), None, self.order), self.list, self.add, gap=0.3)
        )
        self.list.selectionModel().selectionChanged.connect(self._picked)
        self.list.spot_clicked.connect(lambda spot: self._clicked(*spot))
        self.list.entered_row.connect(self._entered)
        self.list.customContextMenuRequested.connect(self._menu)
        view_model.changed.connect(self._refresh)
        view_model.selection_changed.connect(self._follow_selection)
        self._refresh()

    def toggle_order(self) -> None:
        self._preferences.set("triage", not self._preferences.get("triage", True))
        self._refresh()

    def step(self, by: int) -> None:
        """Select the next or the previous character."""
        people = [str(row.key) for row in self.list.rows.rows if isinstance(row.content, Member)]
        if people:
            at = next((people.index(one) for one in self._view_model.selection if one in people), 0)
            self._view_model.select([people[(at + by) % len(people)]])

    def _rows(self) -> Iterator[ListRow]:
        characters = list(self._view_model.characters.values())
        if self._preferences.get("triage", True):
            characters.sort(key=lambda one: one.triage)
        named = sorted({one.sheet.group for one in characters} - {"", _GONE}, key=str.casefold)
        groups: dict[str, list[CharacterView]] = {name: [] for name in ("", *named, _GONE)}
        for one in characters:
            groups[_GONE if one.sheet.dead or one.sheet.presence == "retired" else one.sheet.group].append(
                one
            )
        for name, members in groups.items():
            if name and members:
                group = Group(name, len(members), name in self._folded)
                yield ListRow(
                    ("group", name), group, f"{name}, {len(members)}, {'folded' if group.folded else 'open'}"
                )
            yield from () if name in self._folded else map(_member, members)

    def _refresh(self) -> None:
        self.order.relabel("Most urgent first ⇅" if self._preferences.get("triage", True) else "As added ⇅")
        self._syncing = True
        self.list.rows.show(list(self._rows()))
        self._syncing = False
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
        menu = popup(self)
        for action in self._view_model.system.actions:
            if action.scope != "campaign" and not self._commands.why_not(action):
                item(menu, f"{action.title}…", partial(self._commands.start, action))
        menu.popup(self.list.menu_point(point))
