"""The left side of the print dialog: what to print, for whom and on what."""

from collections.abc import Mapping
from typing import Generic, TypeVar

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import (
    QButtonGroup,
    QCheckBox,
    QComboBox,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QSizePolicy,
    QWidget,
)

from tracker.engine.base.refusal import Refusal
from tracker.reports.game_nights import GameNights
from tracker.reports.request import Layout, Request
from tracker.session.session import Session
from tracker.storage.preferences import Preferences
from tracker.ui.paper.pages import Paper, local_paper
from tracker.ui.widgets.basics import Button, Label, column, em, plain_tip, row

K = TypeVar("K")

_LAYOUTS: dict[Layout, str] = {
    "party": "Party",
    "slips": "Slips",
    "record": "Record",
    "rules": "Rules",
    "journal": "Journal",
    "recap": "Recap",
}
_PAPERS: dict[Paper, str] = {"a4": "A4", "letter": "Letter"}
_ABOUT_LAYOUT = {
    "party": "Everyone at a glance, most urgent first.",
    "slips": "One for each character, to cut out and tick off in pencil.",
    "record": "A medical record for each character: scars, injuries and who treated them.",
    "rules": "One page for the GM's screen, with your house rules.",
    "journal": "Tick one character for their medical history.",
    "recap": "A game night to read aloud: who nearly died, and what is left.",
}
_ABOUT_COPY = {
    False: "With your notes and every secret.",
    True: "No GM notes and no secrets. Pools and penalties stay true, even where a secret injury lowers them.",
}
_ID = Qt.ItemDataRole.UserRole


class _OneOf(QButtonGroup, Generic[K]):
    """Buttons side by side, of which one is down."""

    def __init__(self, parent: QWidget, labels: Mapping[K, str], first: object) -> None:
        super().__init__(parent)
        self._values = list(labels)
        for place, (value, label) in enumerate(labels.items()):
            button = Button(label)
            button.setCheckable(True)
            self.addButton(button, place)
            button.setChecked(not place or value == first)

    @property
    def value(self) -> K:
        return self._values[self.checkedId()]

    def choose(self, value: K) -> None:
        self.button(self._values.index(value)).setChecked(True)


def _night_chooser(nights: GameNights) -> QComboBox:
    chooser = QComboBox()
    chooser.setAccessibleName("Game night")
    chooser.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
    chooser.addItem("Every game night")
    for night in reversed(nights.all()):
        chooser.addItem(night.title, str(night.number))
    return chooser


class Choices(QWidget):
    changed = Signal()

    def __init__(self, session: Session, preferences: Preferences, layout: Layout | None = None) -> None:
        super().__init__()
        self._session, self._preferences = session, preferences
        copies = {False: "GM's", True: "Players'"}
        self._layout = _OneOf(self, _LAYOUTS, layout or preferences.get("print_layout", ""))
        # Slips and records are handed out, so they keep a choice of their own, which starts as the players' copy.
        self._for_players = {
            "print_for_players": preferences.get("print_for_players", False),
            "print_slips_for_players": preferences.get("print_slips_for_players", True),
        }
        self._copy = _OneOf(self, copies, self._for_players[self._copy_setting])
        self._paper = _OneOf(self, _PAPERS, preferences.get("print_paper", str(local_paper())))
        self._about_layout, self._about_copy = (Label("", "muted", "small", wrap=True) for _ in range(2))
        self.characters = QListWidget()
        self.characters.setAccessibleName("Characters")
        self.characters.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.characters.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        self.characters.setMinimumHeight(em() * 4)
        self.since = QLineEdit(placeholderText="the start")
        self.since.setAccessibleName("From")
        self.until = QLineEdit(placeholderText="now")
        self.until.setAccessibleName("Until")
        self.night = _night_chooser(GameNights(session.journal))
        self.fold_rests = QCheckBox("Each rest as one entry")
        self.fold_rests.setChecked(preferences.get("print_fold_rests", True))
        times = row(Label("From"), self.since, Label("until"), self.until)
        self._span = QWidget()
        self._span.setLayout(column(times, self.fold_rests, gap=0.35))
        self._restore()
        self._arrange()
        self._explain()
        self._layout.idToggled.connect(self._layout_toggled)
        for group in (self._copy, self._paper):
            group.idToggled.connect(self._toggled)
        self.characters.itemChanged.connect(self.changed)
        self.since.textChanged.connect(self.changed)
        self.until.textChanged.connect(self.changed)
        self.night.currentIndexChanged.connect(self._night_chosen)
        self.fold_rests.toggled.connect(self.changed)

    def _arrange(self) -> None:
        def caption(text: str) -> Label:
            return Label(text, "muted", "caption")

        everyone = Button("All", lambda: self._tick_all(Qt.CheckState.Checked), "link")
        nobody = Button("None", lambda: self._tick_all(Qt.CheckState.Unchecked), "link")
        copies, papers = (row(*group.buttons(), None, gap=0.3) for group in (self._copy, self._paper))
        buttons = self._layout.buttons()
        for button in buttons:
            button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        layouts = column(row(*buttons[:3], gap=0.3), row(*buttons[3:], gap=0.3), gap=0.3)
        parts = column(
            column(caption("Layout"), layouts, self._about_layout, self.night, self._span, gap=0.35),
            column(caption("Copy"), copies, self._about_copy, gap=0.35),
            column(caption("Paper"), papers, gap=0.35),
            gap=1,
        )
        parts.addLayout(
            column(row(caption("Characters"), None, everyone, nobody), self.characters, gap=0.2), 1
        )
        self.setLayout(parts)
        self.setFixedWidth(em() * 19)

    @property
    def paper(self) -> Paper:
        return self._paper.value

    @property
    def _copy_setting(self) -> str:
        return "print_slips_for_players" if self._layout.value in ("slips", "record") else "print_for_players"

    def request(self) -> Request:
        """Raises Refusal if nobody is ticked."""
        if self._layout.value == "rules":
            return Request("rules", self._copy.value)
        offered = [item for item in self._items() if not item.isHidden()]
        ticked = [item.data(_ID) for item in offered if item.checkState() == Qt.CheckState.Checked]
        if offered and not ticked:
            raise Refusal("Tick at least one character.", "who")
        request = Request(self._layout.value, self._copy.value, () if len(ticked) == len(offered) else ticked)
        if request.layout == "journal":
            return request._replace(
                since=self.since.text(),
                until=self.until.text(),
                night=self.night.currentData(),
                fold_rests=self.fold_rests.isChecked(),
            )
        return request._replace(night=self.night.currentData()) if request.layout == "recap" else request

    def remember(self) -> None:
        """Keep the choices for next time. Characters and times hold only for the same campaign."""
        self._preferences.set("print_layout", self._layout.value)
        for setting, for_players in self._for_players.items():
            self._preferences.set(setting, for_players)
        self._preferences.set("print_paper", self.paper)
        self._preferences.set("print_fold_rests", self.fold_rests.isChecked())
        self._preferences.set("print_campaign", str(self._session.path))
        self._preferences.set("print_since", self.since.text())
        self._preferences.set("print_until", self.until.text())
        left_out = [item.data(_ID) for item in self._items() if item.checkState() != Qt.CheckState.Checked]
        self._preferences.set("print_left_out", left_out)

    def _restore(self) -> None:
        left_out: list[str] = []
        if self._preferences.get("print_campaign", "") == str(self._session.path):
            self.since.setText(self._preferences.get("print_since", ""))
            self.until.setText(self._preferences.get("print_until", ""))
            left_out = self._preferences.get("print_left_out", left_out)
        for sheet in (sheet for sheet in self._session.campaign.party if not sheet.foe):
            item = QListWidgetItem(sheet.name + (" (secret)" if sheet.secret else ""), self.characters)
            item.setData(_ID, sheet.id)
            item.setToolTip(plain_tip(sheet.name))
            item.setCheckState(Qt.CheckState.Unchecked if sheet.id in left_out else Qt.CheckState.Checked)

    def _items(self) -> list[QListWidgetItem]:
        return [self.characters.item(place) for place in range(self.characters.count())]

    def _tick_all(self, state: Qt.CheckState) -> None:
        with QSignalBlocker(self):
            for item in self._items():
                item.setCheckState(state)
        self.changed.emit()

    def _night_chosen(self) -> None:
        """It takes the place of a span that was typed, perhaps weeks ago."""
        with QSignalBlocker(self):
            self.since.clear()
            self.until.clear()
        self.changed.emit()

    def _layout_toggled(self, place: int, down: bool) -> None:
        if down:
            with QSignalBlocker(self._copy):
                self._copy.choose(self._for_players[self._copy_setting])
            self._toggled(place, down)

    def _toggled(self, _: int, down: bool) -> None:
        if down:
            self._for_players[self._copy_setting] = self._copy.value
            self._explain()
            self.changed.emit()

    def _explain(self) -> None:
        """Show what the layout and the copy mean. A players' copy holds nobody secret, and slips nobody retired."""
        self._about_layout.say(_ABOUT_LAYOUT[self._layout.value])
        self._about_copy.say(_ABOUT_COPY[self._copy.value])
        self._span.setVisible(self._layout.value == "journal")
        is_recap = self._layout.value == "recap"
        self.night.setVisible(self.night.count() > 2 and (is_recap or self._layout.value == "journal"))
        self.night.setItemText(0, "The last night played" if is_recap else "Every game night")
        self.characters.setEnabled(self._layout.value != "rules")
        barred = {
            sheet.id
            for sheet in self._session.campaign.party
            if (sheet.secret and self._copy.value)
            or (sheet.presence == "retired" and self._layout.value == "slips")
        }
        for item in self._items():
            item.setHidden(item.data(_ID) in barred)
