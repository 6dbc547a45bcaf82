"""The GM's injury table: a list from which templates are added, edited and removed."""

from PySide6.QtCore import QRect
from PySide6.QtWidgets import QWidget

from tracker.engine.campaign import Template
from tracker.engine.wording import capitalised
from tracker.ui.commands import Commands
from tracker.ui.dialogs.shell import Shell
from tracker.ui.models.rows import ListRow
from tracker.ui.view_model import ViewModel
from tracker.ui.widgets.basics import Label, em
from tracker.ui.widgets.lists import InkList, State
from tracker.ui.widgets.painting import Ink

_HOW_TO_USE = "Type one of these names in the injury dialog, and the rest is filled in."
_HOW_TO_FILL = (
    "Nothing here yet. Make one with New, keep one from an injury's ⋯ menu, or use Campaign › Import."
)


def _draw(ink: Ink, rect: QRect, content: tuple[str, str], state: State) -> int:
    if state.selected:
        ink.box(rect, "selected")
    x, y, width = rect.x() + ink.em // 2, rect.y() + ink.em // 4, rect.width() - ink.em
    ink.text(x, y, content[0], style="strong", most=width)
    return ink.em * 3 // 2 + ink.paragraph(x, y + ink.em, width, content[1][:400], "muted", "small")


class TemplatesDialog(Shell):
    def __init__(self, parent: QWidget, view_model: ViewModel, commands: Commands) -> None:
        super().__init__(parent, "Injury table", width=34)
        self._view_model = view_model
        self._commands = commands
        self.list = InkList("Templates", _draw)
        self.list.setMinimumHeight(em() * 16)
        self._hint = Label(tone="muted", wrap=True)
        self.body.addWidget(self._hint)
        self.body.addWidget(self.list)
        self.add_button("New…", lambda: self._commands.open({"do": "template"}), left=True)
        self._for_one = [
            self.add_button("Edit…", self._edit, left=True),
            self.add_button("Remove", self._remove, left=True),
        ]
        self.add_button("Close", self.accept, primary=True)
        self.list.entered_row.connect(self._edit)
        view_model.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        templates = sorted(self._view_model.game.campaign.templates, key=lambda one: one.name.casefold())
        self.list.rows.show(
            [ListRow(one.name, (one.name, self._summary(one)), one.name) for one in templates]
        )
        if templates and self.list.current is None:
            self.list.setCurrentIndex(self.list.rows.index(0))
        self._hint.say(_HOW_TO_USE if templates else _HOW_TO_FILL)
        for button in self._for_one:
            button.setEnabled(bool(templates))

    def _summary(self, template: Template) -> str:
        given = (
            (column.label, template.inputs.get(column.key))
            for column in self._view_model.system.table("injuries").columns
        )
        return " · ".join(
            label if value is True else f"{label}: {capitalised(str(value))}"
            for label, value in given
            if value
        )

    def _edit(self) -> None:
        for template in self._view_model.game.campaign.templates:
            if self.list.current and template.name == self.list.current.key:
                self._commands.open(
                    {"do": "template", "name": template.name, "replaces": template.name, **template.inputs}
                )

    def _remove(self) -> None:
        if self.list.current:
            self._commands.commit({"do": "remove_template", "name": self.list.current.key})
