"""Keeping the GM's own injury tables, forgetting what they typed, and hiding the starter table."""

from tracker.engine.api.action import Action
from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.durations import format_duration
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import Flag, Json, Label, Name, Step
from tracker.engine.base.wording import capitalised, counted, listed, quoted
from tracker.engine.forms.blocks import Field, Option
from tracker.engine.forms.form import Form
from tracker.engine.model.campaign import Injury
from tracker.engine.model.inputs import Inputs
from tracker.engine.simulation.injury_tables import InjuryTable, find_injury_table, tables_of
from tracker.engine.simulation.modifiers import in_words
from tracker.engine.simulation.templates import SaveTemplate as SaveTemplate
from tracker.engine.simulation.templates import build_template, input_columns, place_of, save_templates
from tracker.engine.simulation.typed_injuries import TYPED_BEFORE, forget_injury, typed_table


class RemoveTemplate(Inputs):
    name: Name | None = None
    table: Label | None = None
    """Alone, it removes the whole table."""


class ShowStarter(Inputs):
    shown: Flag = True


def save_template(state: WorkingCampaign, step: SaveTemplate) -> None:
    template = build_template(state, step)
    if not step.replaces and not step.roll:  # as when an injury that was rolled is kept again
        place = place_of(step.table, step.name)
        for old in (
            template
            for template in state.campaign.templates
            if place_of(template.table, template.name) == place
        ):
            template = template.replace(roll=old.roll, dice=old.dice)
    old_table = step.table if step.replaces_in is None else step.replaces_in
    save_templates(state, [template], place_of(old_table, step.replaces) if step.replaces else None)
    table = find_injury_table(state, template.table)
    for band, *rows in table.overlaps() if template.roll else ():
        if template in rows:
            state.warn(f"{listed(row.name for row in rows)} overlap at {band}.")
    state.log(f"{step.name} is saved in {table.title}.", private=True)


def remove_template(state: WorkingCampaign, step: RemoveTemplate) -> None:
    own = {table.name.casefold() for table in tables_of(state.campaign.templates)}
    if step.table and step.table.casefold() == TYPED_BEFORE.casefold() and step.table.casefold() not in own:
        _forget(state, step.name)
        return
    if step.name is not None:
        table = _table_holding(state, step.name, step.table)
        gone, told = [table.named(step.name)], f"{step.name} is removed from {table.title}."
    elif step.table is not None:
        table = find_injury_table(state, step.table)
        gone = list(table.rows)
        told = f"{capitalised(table.title)} is removed, with its {counted(len(gone), 'row')}."
    else:
        raise Refusal("Name is needed.", "name", "missing")
    removed = set(map(id, gone))
    state.change(
        templates=tuple(template for template in state.campaign.templates if id(template) not in removed)
    )
    state.log(told, private=True)


def _forget(state: WorkingCampaign, name: str | None) -> None:
    if name is not None and not typed_table(state).named(name):
        raise Refusal(f"You have typed no injury called {quoted(name)}.", "name")
    forget_injury(state, name)
    state.log(f"{name or 'What you typed before'} is no longer offered.", private=True)


def show_starter(state: WorkingCampaign, step: ShowStarter) -> None:
    state.change(starter_hidden=not step.shown)
    state.log(f"The starter table is {'shown' if step.shown else 'hidden'}.", private=True)


def show_starter_form(form: Form, state: WorkingCampaign) -> None:
    form.say(form.tick("shown", "Offer the starter table's injuries", state.campaign.starter_hidden))


def _table_holding(state: WorkingCampaign, name: str, table: str | None) -> InjuryTable:
    tables = tables_of(state.campaign.templates) if table is None else [find_injury_table(state, table)]
    found = [table for table in tables if table.named(name)]
    if not found:
        raise Refusal(f"The injury table has no {quoted(name)}.", "name")
    if len(found) > 1 and found[0].name:
        raise Refusal(
            f"Say which table: {listed((table.title for table in found), 'or')}.", "table", "missing"
        )
    return found[0]


def template_from(state: WorkingCampaign, injury: Injury) -> Step:
    """The step that would keep this injury as a template, as it was first suffered.

    Its fields are named as the table's columns are. Where play changes one, `first_` and that name holds the original.
    """
    step: Step = {"do": "template", "name": injury.name}
    for column in input_columns(state):
        value: Json = getattr(injury, f"first_{column.key}", None)
        if value is None:
            value = getattr(injury, column.key, None)
        if value and column.kind == "duration" and not isinstance(value, str):
            step[column.key] = format_duration(value if isinstance(value, int) else value.length)
        elif value and column.key == "modifies":
            step[column.key] = in_words(state, value)
        elif value:
            step[column.key] = value
    return step


def template_form(form: Form, state: WorkingCampaign) -> None:
    form.act = "Save the template"
    for key in ("replaces", "replaces_in"):
        if form.get(key) is not None:
            form.fixed(key, form.get(key))
    fields: list[Field] = [form.text("name", "Name", required=True, width=24)]
    for column in input_columns(state):
        key, label = column.key, column.label
        if column.kind == "flag":
            fields.append(form.tick(key, label))
        elif column.kind == "number":
            fields.append(form.number(key, label))
        elif column.kind == "duration":
            fields.append(form.text(key, label, hint="3 days, or 1d6 days"))
        elif column.kind == "choice":
            options = [Option(choice, capitalised(choice)) for choice in column.choices]
            fields.append(
                form.choice(key, label, options if column.required else [Option(None, "None"), *options])
            )
        else:
            fields.append(form.text(key, label, width=30))
    form.details(*fields)
    tables = [table.name for table in tables_of(state.campaign.templates) if table.name]
    roll = form.text("roll", "Roll", width=7, hint="11-16")
    form.say(
        "It comes up on",
        roll,
        *(("of", form.text("dice", "Table dice", width=5, hint="dice")) if roll.value else ()),
        "in",
        form.text("table", "Table", width=14, hint="the injury table", suggestions=tables),
    )


def remove_template_form(form: Form, state: WorkingCampaign) -> None:
    tables = tables_of(state.campaign.templates)
    if not tables:
        raise Refusal("The injury table is empty.")
    table, choice = tables[0], None
    if len(tables) > 1:
        choice = form.choice(
            "table", "Table", (Option(table.name, table.name or "Injury table") for table in tables)
        )
        table = find_injury_table(state, choice.value)
    options = (Option(row.name, row.name) for row in table.rows)
    form.say("Remove", form.choice("name", "Template", options), "from", choice or table.title)


SHOW_STARTER = Action(
    "starter_table", "Starter table", ShowStarter, show_starter, show_starter_form, "campaign", listed=False
)
