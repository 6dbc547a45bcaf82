"""A list that drops down, for a dialog that is not made from a form."""

from collections.abc import Callable, Sequence

from tracker.engine.base.values import Json
from tracker.engine.forms.blocks import Choice, Option
from tracker.ui.blocks.choices import DropDown


class Picker(DropDown):
    def __init__(self, label: str, chosen: Callable[[Json], None]) -> None:
        super().__init__(Choice((label,), label, None, ()), lambda changes: chosen(*changes.values()))

    def offer(self, options: Sequence[Option], value: Json) -> None:
        """It is hidden when there is nothing to choose."""
        self.show_part(self.field._replace(options=tuple(options), value=value))
        self.setVisible(len(options) > 1)
