"""Making templates and keeping them, one at a time or a whole table at once."""

from collections.abc import Sequence

from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.dice import read_dice, read_rolled_length
from tracker.engine.base.durations import is_permanent
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.table_rolls import Rolls, TableDice
from tracker.engine.base.values import Json, Label, Name
from tracker.engine.base.wording import quoted
from tracker.engine.model.campaign import Template
from tracker.engine.model.import_spec import MODIFIES, PLACING, Column
from tracker.engine.model.inputs import InjuryNotes, OpenInputs
from tracker.engine.simulation.modifiers import in_words, with_modifiers_read


class SaveTemplate(OpenInputs):
    name: Name
    table: Label = ""
    roll: Rolls = ""
    dice: TableDice = ""
    replaces: Name | None = None
    """The template's old name, to rename it."""
    replaces_in: Label | None = None
    """Its old table, to move it."""


def input_columns(state: WorkingCampaign) -> list[Column]:
    left_out = PLACING if state.system.numbers else (*PLACING, MODIFIES)
    return [
        column
        for column in state.system.table("injuries").columns
        if column.key != "name" and column not in left_out
    ]


def place_of(table: str, name: str) -> tuple[str, str]:
    return table.casefold(), name.casefold()


def build_template(state: WorkingCampaign, step: SaveTemplate) -> Template:
    """Build the template. Refuses unless it would make a valid injury once its dice were rolled."""
    columns = {column.key: column for column in (*input_columns(state), MODIFIES)}
    inputs = {
        key: value for key, value in step.others.items() if value not in (None, "") and value is not False
    }
    for key in step.others.keys() - columns.keys():
        raise Refusal(f"{quoted(key)} is not part of a template.", key)
    trial = {
        key: _as_if_rolled(columns[key], value)
        for key, value in inputs.items()
        if not _is_permanent(columns[key], value)
    }
    if "modifies" in trial:  # a template holds them as they are typed
        trial = with_modifiers_read(state, trial)
        inputs["modifies"] = in_words(
            state, state.read(InjuryNotes, {"modifies": trial["modifies"]}).modifies
        )
    try:
        state.read(
            state.system.action(state.system.injuries.action).inputs,
            {"who": "anyone", "name": step.name, **trial},
        )
    except Refusal as refusal:
        # What has no column is asked for when the injury is suffered. So is whatever a published row leaves open.
        if refusal.cause != "missing" or (refusal.field[0] in columns and not step.roll):
            raise
    return state.read(
        Template, {**step.model_dump(include={"name", "table", "roll", "dice"}), "inputs": inputs}
    )


def _is_permanent(column: Column, value: Json) -> bool:
    return column.kind == "duration" and is_permanent(value)


def _as_if_rolled(column: Column, value: Json) -> Json:
    if column.kind == "duration" and isinstance(value, str) and (rolled := read_rolled_length(value)):
        return f"{rolled[0].highest} {rolled[1]}"
    if column.kind == "number" and isinstance(value, str) and (dice := read_dice(value)):
        return dice.highest
    return value


def save_templates(
    state: WorkingCampaign, new: Sequence[Template], moved: tuple[str, str] | None = None
) -> None:
    """Save templates, replacing any of the same name and table. `moved` is the old place of one that was edited."""
    places = {place_of(template.table, template.name): template for template in new}
    kept = []
    for template in state.campaign.templates:
        if (place := place_of(template.table, template.name)) in places and place != moved:
            state.warn(f"This takes the place of the {places[place].name} that is in the table now.")
        elif place != moved:
            kept.append(template)
    state.change(templates=(*kept, *places.values()))
