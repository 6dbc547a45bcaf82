"""The box for a new injury's name. It takes a name or a roll from a table, and gives its dialog the picker."""

from collections.abc import Callable
from contextlib import suppress
from textwrap import shorten

from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import Step
from tracker.engine.base.wording import listed
from tracker.engine.forms.blocks import InjuryPicker, Option, Text, Typed
from tracker.engine.forms.form import Form
from tracker.engine.model.campaign import Template
from tracker.engine.simulation.injury_tables import InjuryTable, find_table_for_step, roll_in, roll_tables

_LONGEST_HINT = 40
ROLL_NOW = "_roll_now"
"""Marks a step for which a roll was asked. The rules never roll, so the dialog rolls as it opens."""
PICKED = "_picked"
"""Holds the row that was taken in the picker, with its dice unrolled."""


def injury_name(
    form: Form,
    state: WorkingCampaign,
    *,
    required: bool = False,
    brief: Callable[[Step], Text] | None = None,
    first_number: str = "",
) -> Typed:
    """A table's row fills in the fields that are made after this. See `InjuryPicker` for the last two arguments."""
    if not form.path:
        form.picker = InjuryPicker(brief, first_number)
    if (picked := _picked_inputs(form, state)) is not None:
        form.defaults = picked
        field = form.text("name", "Name", required=required, width=22)
    elif row := _row_of_the_step(form, state):
        form.use_defaults(row.inputs)
        field = form.text("name", "Name", row.name, required=required, width=22)
    else:
        field = _name_or_roll(form, state, required=required or bool(form.get(ROLL_NOW)))
    if form.defaults or picked is not None or roll_in(field.text) is not None:
        _ask_for_what_is_left_open(form, state)
    return field


def _picked_inputs(form: Form, state: WorkingCampaign) -> Step | None:
    """A picked row can be renamed, but gives way to a row of the GM's whose name is typed over it."""
    if (picked := form.get(PICKED)) is None:
        return None
    name, inputs = str(form.get("name") or ""), dict(picked["inputs"])
    is_renamed = name.strip().casefold() != picked["name"].casefold()
    if is_renamed and InjuryTable("", list(state.campaign.templates)).named(name):
        for key in (PICKED, *inputs):
            form.values.pop(key, None)
        return None
    return inputs


def _row_of_the_step(form: Form, state: WorkingCampaign) -> Template | None:
    """The row that a typed step took from a shipped table, so that the eraser shows what it did."""
    if not form.get("table"):
        return None
    with suppress(Refusal):
        table = find_table_for_step(state, form.get("table"))
        if table.rows[0] in state.campaign.templates:
            return None
        roll = roll_in(form.get("roll"))
        row = table.named(str(form.get("name", ""))) if roll is None else table.row_for(roll)
        if row:
            form.fixed("table", table.name)
            if roll is not None:
                form.fixed("roll", roll)
        return row
    return None


def _name_or_roll(form: Form, state: WorkingCampaign, *, required: bool) -> Typed:
    templates, tables = InjuryTable("", list(state.campaign.templates)), roll_tables(state)
    rolled = str(form.get("roll", "")) if tables else ""
    roll = roll_in(form.get("name", rolled)) if tables else None
    # Within another step there is no picker. A list of names would take the Enter that follows a roll.
    names = dict.fromkeys(row.name for row in templates.rows) if form.path and roll is None else ()
    field = form.text("name", "Name", rolled, required=required, width=22, suggestions=names)
    table = _table(form, tables, roll) if tables else templates
    if roll is None:
        row = table.named(field.text) or templates.named(field.text)
    elif row := _row(table, roll):
        form.fixed("name", row.name)
    else:  # for the step to refuse, with the reason
        form.fixed("roll", roll)
        form.fixed("table", table.name)
    form.use_defaults(row.inputs if row else {})
    if tables and not field.text:
        # Once it is filled in, the key that rolls goes on to the row's own dice.
        form.fields[form.fields.index(field)] = field = field._replace(dice=table.dice, hint="name or roll")
    return field


def _ask_for_what_is_left_open(form: Form, state: WorkingCampaign) -> None:
    needed = (column for column in state.system.table("injuries").columns[1:] if column.required)
    if open_ones := [column.label for column in needed if form.get(column.key) is None]:
        form.open_question = True
        form.say(Text(f"Its row gives no {listed(open_ones, 'or')}: choose below.", "warning"))


def _row(table: InjuryTable, roll: int) -> Template | None:
    try:
        return table.row_for(roll)
    except Refusal:
        return None


def _table(form: Form, tables: list[InjuryTable], roll: int | None) -> InjuryTable:
    """Say which table is rolled on, and what came up."""
    table, choice = tables[0], None
    if len(tables) > 1:
        options = [Option(table.name, table.name or "Injury table") for table in tables]
        choice = form.choice("_table", "Table", options, form.get("table", ""))
        table = next(table for table in tables if table.name == choice.value)
    on = "on" if choice else f"on {table.title}"
    if roll is None:
        form.say(Text(f"Give its name, or a roll of {table.dice} {on}", "muted"), choice)
    elif row := _row(table, roll):
        effect = str(row.inputs.get("effect", "")).partition("\n")[0]
        hint = Text(shorten(effect, _LONGEST_HINT, placeholder="…"), "muted") if effect else None
        form.say(
            f"{roll} {on}" + ("" if choice else " is"),
            choice,
            choice and "is",
            Text(row.name, strong=True),
            hint,
        )
    else:
        form.say(f"{roll} {on}", choice)
    return table
