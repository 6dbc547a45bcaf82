"""The GM's own injury table. No game's text has one, so it starts empty."""

from tracker.engine.campaign import Injury, Template
from tracker.engine.dice import dice_duration
from tracker.engine.durations import spell
from tracker.engine.forms.blocks import Field, Option
from tracker.engine.forms.form import Form
from tracker.engine.game import AnyGame
from tracker.engine.inputs import Inputs, OpenInputs
from tracker.engine.refusal import Refusal
from tracker.engine.tables import Column
from tracker.engine.values import Json, Name, Step
from tracker.engine.wording import capitalised, quoted


class SaveTemplate(OpenInputs):
    name: Name
    replaces: Name | None = None
    """The template's old name, to rename it."""


class RemoveTemplate(Inputs):
    name: Name


def _columns(game: AnyGame) -> list[Column]:
    return [column for column in game.system.table("injuries").columns if column.key != "name"]


def _others(game: AnyGame, *names: str | None) -> tuple[Template, ...]:
    folded = {name.casefold() for name in names if name}
    return tuple(one for one in game.campaign.templates if one.name.casefold() not in folded)


def save_template(game: AnyGame, step: SaveTemplate) -> None:
    columns = {column.key: column for column in _columns(game)}
    inputs = {
        key: value for key, value in step.others.items() if value not in (None, "") and value is not False
    }
    trial: Step = {"who": "anyone", "name": step.name}
    for key in step.others.keys() - columns.keys():
        raise Refusal(f"{quoted(key)} is not part of a template.", key)
    for key, value in inputs.items():
        dice = dice_duration(value) if columns[key].kind == "duration" and isinstance(value, str) else None
        trial[key] = f"{dice[0].highest} {dice[1]}" if dice else value
    game.read(game.system.action(game.system.injuring_action).inputs, trial)
    template = game.read(Template, {"name": step.name, "inputs": inputs})
    others = _others(game, step.name, step.replaces)
    if len(game.campaign.templates) - len(others) > (step.replaces is not None):
        game.warn(f"This takes the place of the {step.name} that is in the table now.")
    game.change(templates=(*others, template))
    game.log(f"{step.name} is saved in the injury table.", private=True)


def remove_template(game: AnyGame, step: RemoveTemplate) -> None:
    others = _others(game, step.name)
    if len(others) == len(game.campaign.templates):
        raise Refusal(f"The injury table has no {quoted(step.name)}.", "name")
    game.change(templates=others)
    game.log(f"{step.name} is removed from the injury table.", private=True)


def template_from(game: AnyGame, injury: Injury) -> Step:
    """The step that would keep this injury as a template, as it was first suffered.

    Its fields are named as the table's columns are. Where play changes one, `first_` and that name holds the original.
    """
    step: Step = {"do": "template", "name": injury.name}
    for column in _columns(game):
        value: Json = getattr(injury, f"first_{column.key}", None)
        if value is None:
            value = getattr(injury, column.key, None)
        if value and column.kind == "duration" and not isinstance(value, str):
            step[column.key] = spell(value if isinstance(value, int) else value.length)
        elif value:
            step[column.key] = value
    return step


def template_form(form: Form, game: AnyGame) -> None:
    form.act = "Save the template"
    if replaces := form.get("replaces"):
        form.fixed("replaces", replaces)
    fields: list[Field] = [form.text("name", "Name", required=True, width=24)]
    for column in _columns(game):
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


def remove_template_form(form: Form, game: AnyGame) -> None:
    if not game.campaign.templates:
        raise Refusal("The injury table is empty.")
    options = (Option(template.name, template.name) for template in game.campaign.templates)
    form.say("Remove", form.choice("name", "Template", options), "from the injury table")
