"""The box for a new injury's name, which also takes a roll on one of the GM's tables."""

from collections.abc import Iterable
from textwrap import shorten

from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.wording import listed
from tracker.engine.forms.blocks import Option, Text, Typed
from tracker.engine.forms.form import Form
from tracker.engine.model.campaign import Template
from tracker.engine.simulation.injury_tables import InjuryTable, roll_in, roll_tables

_LONGEST_HINT = 40
ROLL_NOW = "_roll_now"
"""Marks a step for which a roll was asked. The rules never roll, so the dialog rolls as it opens."""


def injury_name(
    form: Form, state: WorkingCampaign, examples: Iterable[str] = (), *, required: bool = False
) -> Typed:
    """A template's name, or its roll, fills in the fields that are made after this."""
    templates, tables = state.campaign.templates, roll_tables(state)
    names = dict.fromkeys((*(template.name for template in templates), *examples))
    required = required or bool(form.get(ROLL_NOW))
    rolled = str(form.get("roll", "")) if tables else ""
    roll = roll_in(form.get("name", rolled)) if tables else None
    # A list of names would take the Enter that follows a roll.
    field = form.text(
        "name", "Name", rolled, required=required, width=22, suggestions=names if roll is None else ()
    )
    if state.fight and templates and roll is None:  # one Enter both picks a row and applies it
        rows = tuple(dict.fromkeys(template.name for template in templates))
        form.fields[-1] = field = field._replace(suggestions=rows, completes=True)
        form.starts_at = field.path  # a bare number is typed on the row instead
    table = _table(form, tables, roll) if tables else InjuryTable("", [])
    if roll is None:
        row = table.named(field.text) or InjuryTable("", list(templates)).named(field.text)
    else:
        row = _row(table, roll)
        if row:
            form.fixed("name", row.name)
        else:  # for the step to refuse, with the reason
            form.fixed("roll", roll)
            form.fixed("table", table.name)
    form.use_defaults(row.inputs if row else {})
    needed = [column for column in state.system.table("injuries").columns[1:] if row and column.required]
    if open_ones := [column.label for column in needed if form.get(column.key) is None]:
        form.open_question = True
        form.say(Text(f"Its row gives no {listed(open_ones, 'or')}: choose below.", "warning"))
    if tables and not field.text:
        # Once it is filled in, the key that rolls goes on to the row's own dice.
        form.fields[form.fields.index(field)] = field = field._replace(dice=table.dice, hint="name or roll")
    return field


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
