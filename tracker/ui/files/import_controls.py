"""The choices around an import's preview: how the sheet is laid out, and what the current column is."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from tracker.engine.base.values import MAX_NAME
from tracker.engine.base.wording import capitalised
from tracker.engine.forms.blocks import Option
from tracker.engine.model.import_spec import Column, ImportSpec
from tracker.storage.tables.cells import AS_DICE, AS_FIXED
from tracker.storage.tables.choices import NO_HEADER
from tracker.storage.tables.headings import Meaning
from tracker.storage.tables.importing import Import
from tracker.storage.tables.sheet import Sheet
from tracker.ui.blocks.picker import Picker
from tracker.ui.widgets.basics import Label, Line, em, restyle, row

_UNITS = (
    Option("", "with units in its cells"),
    *(
        Option(unit, f"in {unit}")
        for unit in ("rounds", "minutes", "hours", "days", "weeks", "months", "years")
    ),
    Option(AS_DICE, "where 1d12h is dice"),
    Option(AS_FIXED, "where 1d12h is a day and 12 hours"),
)
_HEADERS_OFFERED = 10


class LayoutBar(QWidget):
    def __init__(
        self,
        pick_table: Callable[[str], None],
        pick_sheet: Callable[[int], None],
        choose: Callable[..., None],
    ) -> None:
        """`choose` takes fields of `Choices`."""
        super().__init__()
        self.table, self.sheet = Picker("What it holds", pick_table), Picker("Sheet", pick_sheet)
        self.headings = Picker("Headings", lambda number: choose(header=number))
        self.swap = QCheckBox("Swap rows and columns")
        self.swap.clicked.connect(lambda ticked: choose(swapped=ticked))
        self.setLayout(row(self.table, self.sheet, self.headings, self.swap, None))

    def show_plan(
        self,
        tables: Sequence[ImportSpec],
        table: ImportSpec,
        sheets: Sequence[Sheet],
        sheet: int,
        planned: Import | None,
    ) -> None:
        self.table.offer([Option(table.id, table.title) for table in tables], table.id)
        self.sheet.offer([Option(place, f"Sheet: {sheet.name}") for place, sheet in enumerate(sheets)], sheet)
        self.swap.setVisible(bool(sheets))
        if planned is None:
            self.headings.hide()
            return
        grid = planned.grid
        self.swap.setChecked(grid.swapped)
        numbers = {
            source_row.number for source_row in (*grid.above, grid.header, *grid.rows[:_HEADERS_OFFERED])
        } - {NO_HEADER}
        options = [Option(number, f"Headings in {grid.row_name(number)}") for number in sorted(numbers)]
        self.headings.offer([Option(NO_HEADER, "No headings"), *options], grid.header.number)


class ColumnBar(QWidget):
    """`Column C (Healing time) is [Recovery] [in days]`, and the name of an injury table."""

    def __init__(self, mean: Callable[[int, Meaning], None], rename: Callable[[str], None]) -> None:
        super().__init__()
        self._assign_column, self._place = mean, 0
        self._columns: dict[str, Column] = {}
        self._words, self._into = Line(), Label("Into", "muted")
        self._words.setMaximumWidth(em() * 18)
        self.column = Picker("Column", lambda key: mean(self._place, Meaning(self._columns.get(key))))
        self.unit = Picker("Unit", self._pick_unit)
        self.name = QLineEdit(placeholderText="the injury table", maxLength=MAX_NAME)
        self.name.setAccessibleName("Table")
        self.name.setFixedWidth(em() * 10)
        self.name.textEdited.connect(rename)
        self.setLayout(row(self._words, self.column, self.unit, None, self._into, self.name))

    def _pick_unit(self, unit: str) -> None:
        self._assign_column(self._place, Meaning(self._columns[self.column.field.value], unit))

    def show_column(self, planned: Import, place: int) -> None:
        self._place, self._columns = place, {column.key: column for column in planned.table.columns}
        meaning = planned.grid.meanings.get(place, Meaning(None))
        column, unit = meaning.column, meaning.unit
        self._words.say(f"{capitalised(planned.grid.place_name(place))} is")
        options = (Option(column.key, column.label) for column in planned.table.columns)
        self.column.offer([Option(None, "Left out"), *options], column and column.key)
        units = list(_UNITS) if column and column.kind == "duration" else []
        if column and column.sorts:
            units = [Option("", "as its cells say"), *(Option(sort, sort) for sort in column.sorts)]
        if all(option.value != unit for option in units) and units:
            units.append(Option(unit, unit if column and column.sorts else f"in {unit}"))
        asked = any(fault.place == place and fault.question in ("unit", "dice") for fault in planned.faults)
        if asked and not unit:
            units[0] = Option("", "in what unit?")
        self.unit.offer(units, unit)
        restyle(self.unit, "faulty", asked)
        for widget in (self._into, self.name):
            widget.setVisible(planned.table.id == "injuries")
        if self.name.text() != planned.name:
            self.name.setText(planned.name)
