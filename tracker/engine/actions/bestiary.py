"""Saving and removing the GM's own kinds of foe."""

from tracker.engine.api.action import Action, AnyAction
from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import Flag, Name
from tracker.engine.base.wording import quoted
from tracker.engine.forms.blocks import Option
from tracker.engine.forms.form import Form
from tracker.engine.model.inputs import Inputs
from tracker.engine.simulation.bestiary import SaveFoeKind, build_kind, number_columns, save_kinds


class RemoveFoeKind(Inputs):
    name: Name | None = None
    all: Flag = False


def _save(state: WorkingCampaign, step: SaveFoeKind) -> None:
    kind = build_kind(state, step)
    save_kinds(state, [kind], step.replaces or "")
    state.log(f"{kind.name} is saved in the bestiary.", ("plain", kind.summary), private=True)


def _remove(state: WorkingCampaign, step: RemoveFoeKind) -> None:
    campaign = state.campaign
    if step.name is None and not step.all:
        raise Refusal("Name is needed.", "name", "missing")
    names = {kind.name.casefold() for kind in campaign.bestiary}
    gone = names if step.name is None else names & {step.name.casefold()}
    if not gone:
        raise Refusal(f"The bestiary has no {quoted(step.name) if step.name else 'kinds of foe'}.", "name")
    state.change(
        bestiary=tuple(kind for kind in campaign.bestiary if kind.name.casefold() not in gone),
        foes=tuple(foe for foe in campaign.foes if foe.name.casefold() not in gone),
    )
    state.log(
        f"{step.name} is removed from the bestiary." if step.name else "The bestiary is emptied.",
        private=True,
    )


def _save_form(form: Form, state: WorkingCampaign) -> None:
    form.act = "Save it"
    if replaces := form.get("replaces"):
        form.fixed("replaces", replaces)
    points = state.system.table("foes").columns[1].label
    form.details(
        form.text("name", "Name", required=True, width=24),
        form.number("points", points, required=not form.get("dice")),
        form.text("dice", "As dice", hint="such as 2d8 + 2"),
        form.number("ac", "AC"),
        form.number("initiative_bonus", "Initiative bonus"),
        form.text("note", "Note", width=30, hint="such as what it resists"),
    )
    if numbers := [form.number(column.key, column.label) for column in number_columns(state)]:
        form.details(*numbers, title="More numbers")


def _remove_form(form: Form, state: WorkingCampaign) -> None:
    if not state.campaign.bestiary:
        raise Refusal("The bestiary has no kinds of foe.")
    options = (Option(kind.name, kind.name) for kind in state.campaign.bestiary)
    form.say("Remove", form.choice("name", "Kind of foe", options))


BESTIARY_ACTIONS: tuple[AnyAction, ...] = (
    Action("foe_kind", "Kind of foe", SaveFoeKind, _save, _save_form, "campaign"),
    Action("remove_foe_kind", "Remove a kind of foe", RemoveFoeKind, _remove, _remove_form, "campaign"),
)
