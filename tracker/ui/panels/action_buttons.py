"""The buttons of a game's own actions."""

from collections.abc import Container
from functools import partial
from typing import Literal

from tracker.ui.commands import Commands
from tracker.ui.view_model import ViewModel
from tracker.ui.widgets.basics import Button
from tracker.ui.widgets.menus import drop, item, popup

Look = Literal["plain", "quiet"]


class ActionButtons(dict[str, Button]):
    """A button for each action of those scopes that asks for one, by the action's id."""

    def __init__(
        self, view_model: ViewModel, commands: Commands, scopes: Container[str], look: Look = "plain"
    ) -> None:
        self._system, self._commands = view_model.system, commands
        for action in self._system.actions:
            if action.button and action.scope in scopes:
                self[action.id] = Button(action.title, partial(commands.start, action), look, action.key)

    def refresh(self) -> None:
        """Dim the buttons that are of no use just now."""
        for action_id, button in self.items():
            button.dim(self._commands.why_not(self._system.action(action_id)))


class CharacterButtons(ActionButtons):
    """What can be done for the selected characters. `more` has the actions that ask for no button."""

    def __init__(self, view_model: ViewModel, commands: Commands, look: Look = "plain") -> None:
        super().__init__(view_model, commands, ("character", "each"), look)
        self.more = Button("More ▾", self._show_more, look)

    def _show_more(self) -> None:
        menu, commands = popup(self.more), self._commands
        for action in self._system.actions:
            if action.scope == "party":
                item(menu, f"{action.title}…", partial(commands.start_for_selection, action))
            elif action.scope != "campaign" and action.id not in (*self, "down"):
                why = commands.why_not(action)
                title = f"{action.title}…  {why and f'({why[:-1]})'}"
                item(menu, title, partial(commands.start, action), action.key)
        drop(menu, self.more)
