"""The line under the ward, with what can be done for the selected cards, and the invitation in an empty ward."""

from functools import partial

from PySide6.QtGui import QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from tracker.engine.base.icons import Icon
from tracker.ui.commands import Commands
from tracker.ui.panels.action_buttons import CharacterButtons
from tracker.ui.view_model import ViewModel
from tracker.ui.widgets.basics import Button, Label, Line, column, em, row
from tracker.ui.widgets.flow import Flow
from tracker.ui.widgets.keys import ADD_CHARACTER

_LEAST_WIDTH_FOR_ALL = 50
"""In em."""


class _Hint(Line):
    """It is left out where it would be cut."""

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.sizeHint().width() <= self.width():
            super().paintEvent(event)


class WardFoot(QWidget):
    def __init__(self, view_model: ViewModel, commands: Commands) -> None:
        super().__init__()
        self._view_model = view_model
        self.name = Line(style="strong")
        self.name.setAccessibleDescription("Who the buttons are for")
        self.buttons = CharacterButtons(view_model, commands, "quiet")
        self.sheet = Button("Sheet", look="quiet", key="Enter")
        self.add = Button("Add character", partial(commands.open, {"do": "add"}), "quiet", icon=Icon.ADD)
        self.sort = Button("Sort by urgency", look="link")
        heals = any(action.id == "heal" for action in view_model.system.actions)
        hint = _Hint(f"Type 5 or 2d6 to harm{', +3 to heal' * heals}", "muted", "small")
        hint.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        buttons = Flow(*self.buttons.values(), self.buttons.more, self.sheet)
        self.setLayout(layout := row(self.name, buttons, hint, self.sort, self.add, gap=0.7))
        layout.setStretch(2, 1)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        view_model.changed.connect(self._refresh)
        view_model.selection_changed.connect(self._refresh)
        self._refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        is_narrow = self.width() < em() * _LEAST_WIDTH_FOR_ALL
        self.add.abbreviate(is_narrow)
        self.name.setVisible(not is_narrow)
        super().resizeEvent(event)

    def _refresh(self) -> None:
        current, chosen = self._view_model.current, len(self._view_model.selection)
        if current and not self._view_model.state.fight:
            self.name.say(f"{chosen} selected" if chosen > 1 else " ".join(current.sheet.name.split()))
            self.name.setFixedWidth(em() * 5)  # so that the buttons stay where they are
            self.buttons.refresh()


def nobody_yet(view_model: ViewModel, commands: Commands) -> QWidget:
    def add_the_party() -> None:
        from tracker.ui.dialogs.party import PartyDialog

        PartyDialog(page.window(), view_model.session, commands).open()

    page, title = QWidget(), Label("Nobody here yet", style="title")
    hint = Label("Type in your players' characters, or drop a spreadsheet of them here.", "muted", wrap=True)
    several = Button("Add the party", add_the_party, "primary")
    single = Button("Add a character", partial(commands.open, {"do": "add"}), key=ADD_CHARACTER[0])
    page.setLayout(column(None, title, hint, row(several, single, None), None, None, margin=2))
    return page
