"""The GM's injury tables: a list from which templates are added, edited and removed."""

from PySide6.QtCore import QRect
from PySide6.QtWidgets import QWidget

from tracker.engine.base.wording import capitalised
from tracker.engine.forms.blocks import Option
from tracker.engine.model.campaign import Template
from tracker.engine.simulation.injury_tables import InjuryTable, tables_of
from tracker.engine.simulation.typed_injuries import typed_table
from tracker.ui import manual
from tracker.ui.blocks.picker import Picker
from tracker.ui.commands import Commands
from tracker.ui.dialogs.shell import Shell
from tracker.ui.models.rows import ListRow
from tracker.ui.view_model import ViewModel
from tracker.ui.widgets.basics import Button, Label, em
from tracker.ui.widgets.lists import InkList, RowLook
from tracker.ui.widgets.painting import Ink

_HOW_TO_USE = "The injury dialog offers these first."
_HOW_TO_ROLL = "Type a name or the roll of {} in the injury dialog, and the rest is filled in."
_HOW_TO_FILL = (
    "Nothing here yet. Make one with New, keep one from an injury's ⋯ menu, or use Campaign › Import."
)


def _draw(ink: Ink, rect: QRect, content: tuple[str, str], look: RowLook) -> int:
    if look.selected:
        ink.box(rect, "selected")
    x, y, width = rect.x() + ink.em // 2, rect.y() + ink.em // 4, rect.width() - ink.em
    ink.text(x, y, content[0], style="strong", most=width)
    return ink.em * 3 // 2 + ink.paragraph(x, y + ink.em, width, content[1][:400], "muted", "small")


class TemplatesDialog(Shell):
    def __init__(self, parent: QWidget, view_model: ViewModel, commands: Commands) -> None:
        super().__init__(parent, "Injury table", width=34)
        self._view_model, self._commands = view_model, commands
        self._table = InjuryTable("", [])
        self.tables = Picker("Table", self._turn_to)
        self._remove_table = Button("Remove this table", self._remove_all, "link")
        self.header.addWidget(self.tables)
        self.header.addWidget(self._remove_table)
        manual.offer_help(self, manual.INJURY_TABLES)
        self.list = InkList("Templates", _draw)
        self.list.setMinimumHeight(em() * 16)
        self._hint, self._flaws = Label(tone="muted", wrap=True), Label(tone="warning", wrap=True)
        for widget in (self._hint, self._flaws, self.list):
            self.body.addWidget(widget)
        self.add_button(
            "New…", lambda: commands.open({"do": "template", "table": self._table.name}), left=True
        )
        self._for_one = [
            self.add_button("Edit…", self._edit, left=True),
            self.add_button("Remove", self._remove, left=True),
        ]
        self.add_button("Close", self.accept, primary=True)
        self.list.entered_row.connect(self._edit)
        view_model.changed.connect(self._refresh)
        self._refresh()
        self.list.setFocus()

    def _refresh(self) -> None:
        self._turn_to(self._table.name)

    def _turn_to(self, name: str) -> None:
        state = self._view_model.state
        tables, typed = tables_of(state.campaign.templates) or [InjuryTable("", [])], typed_table(state)
        if typed.rows and all(table.name.casefold() != typed.name.casefold() for table in tables):
            tables.append(typed)
        self._table = table = next((table for table in tables if table.name == name), tables[0])
        self.tables.offer([Option(table.name, table.name or "Injury table") for table in tables], table.name)
        self.heading.say("Injury tables" if tables[1:] else table.name or "Injury table")
        rolled = {row.name: row for _, row in table.rolled}
        others = sorted((row for row in table.rows if not row.roll), key=lambda row: row.name.casefold())
        self.list.rows.show([self._row(template) for template in (*rolled.values(), *others)])
        if table.rows and self.list.current is None:
            self.list.setCurrentIndex(self.list.rows.index(0))
        self._hint.say(
            _HOW_TO_ROLL.format(table.dice) if rolled else _HOW_TO_USE if table.rows else _HOW_TO_FILL
        )
        self._flaws.say(" ".join(table.flaws()))
        self._flaws.setVisible(bool(self._flaws.text()))
        self._remove_table.setVisible(len(table.rows) > 1 or len(tables) > 1)
        for button in self._for_one:
            button.setEnabled(bool(table.rows))

    def _row(self, template: Template) -> ListRow:
        given = (
            (column.label, template.inputs.get(column.key))
            for column in self._view_model.system.table("injuries").columns
        )
        summary = " · ".join(
            label if value is True else f"{label}: {capitalised(str(value))}"
            for label, value in given
            if value
        )
        title = f"{template.roll.replace('-', '–')}  {template.name}".strip()
        return ListRow(template.name, (title, summary), title)

    def _edit(self) -> None:
        if self.list.current and (template := self._table.named(str(self.list.current.key))):
            is_kept = template in self._view_model.state.campaign.templates
            was = {"replaces": template.name, "replaces_in": template.table} if is_kept else {}
            self._commands.open(
                {"do": "template", **template.model_dump(exclude={"inputs"}), **template.inputs, **was}
            )

    def _remove(self) -> None:
        if self.list.current:
            self._commands.commit(
                {"do": "remove_template", "name": self.list.current.key, "table": self._table.name}
            )

    def _remove_all(self) -> None:
        self._commands.commit({"do": "remove_template", "table": self._table.name})
