"""Putting a step that was played back into its form, whose choices hold ids where a typed step holds names."""

from contextlib import suppress
from copy import deepcopy

from tracker.engine.api.working_campaign import WorkingCampaign, matching
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import Json, Step
from tracker.engine.forms.blocks import Choice, Picks
from tracker.engine.forms.form import Form
from tracker.engine.forms.paths import put_at, value_at


def with_ids(state: WorkingCampaign, step: Step) -> Step:
    """The step with an id for each name that its form offers as a choice."""
    values: Step = _people_by_id(state, step)
    if "start" not in values:
        values["_start"] = "now"  # which a dialog may not offer first
    parts = (part for sheet in state.party.values() for part in sheet.parts)
    names = {part.id: part.name for part in (*parts, *state.campaign.outsiders)}
    with suppress(Refusal):
        while _replace_one_name(state, values, names):  # a choice can decide what the next one offers
            pass
    return values


def _people_by_id(state: WorkingCampaign, given: Json, key: str = "") -> Json:
    """Replace the names in `who` and `injury` by ids. Forms need those before they can lay out anything else."""
    if isinstance(given, dict):
        values = {key: _people_by_id(state, value, key) for key, value in given.items()}
        sheet, injury = state.party.get(str(values.get("who"))), values.get("injury")
        if sheet and isinstance(injury, str) and (meant := matching(sheet.parts[1:], injury)):
            values["injury"] = meant[0].id
        return values
    if isinstance(given, list):
        return [_people_by_id(state, value, key) for value in given]
    found = matching(state.party.values(), given) if key == "who" and isinstance(given, str) else []
    return found[0].id if found else given


def _replace_one_name(state: WorkingCampaign, values: Step, names: dict[str, str]) -> bool:
    state.system.action(values["do"]).form(form := Form(deepcopy(values)), state)
    for field in form.fields:
        if isinstance(field, Choice | Picks):
            given = value_at(values, field.path)
            ids = [_option(field, item, names) for item in (given if isinstance(given, list) else [given])]
            if (meant := ids if isinstance(given, list) else ids[0]) != given:
                put_at(values, field.path, meant)
                return True
    return False


def _option(field: Choice | Picks, given: Json, names: dict[str, str]) -> Json:
    if not isinstance(given, str) or any(option.value == given for option in field.options):
        return given
    for value, label in field.options:
        if isinstance(value, str) and names.get(value, label).casefold() == given.strip().casefold():
            return value
    return given
