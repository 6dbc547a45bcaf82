"""The buttons of a game's own actions."""

from collections.abc import Container
from functools import partial

from tracker.ui.commands import Commands
from tracker.ui.view_model import ViewModel
from tracker.ui.widgets.basics import Button


class ActionButtons(dict[str, Button]):
    """A button for each action of those scopes that asks for one, by the action's id."""

    def __init__(self, view_model: ViewModel, commands: Commands, scopes: Container[str]) -> None:
        self._system, self._commands = view_model.system, commands
        for action in self._system.actions:
            if action.button and action.scope in scopes:
                self[action.id] = Button(action.title, partial(commands.start, action), key=action.key)

    def refresh(self) -> None:
        """Dim the buttons that are of no use just now."""
        for action_id, button in self.items():
            button.dim(self._commands.why_not(self._system.action(action_id)))
