"""Adding several characters at once, from a grid with a row for each."""

from typing import Annotated

from pydantic import Field

from tracker.engine.actions import characters
from tracker.engine.api.action import Action, form_in
from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import MAX_COUNT, Json
from tracker.engine.model.inputs import Inputs


class AddParty(Inputs):
    characters: Annotated[tuple[dict[str, Json], ...], Field(max_length=MAX_COUNT)] = ()
    """The inputs of `add` for each."""


def add_party(state: WorkingCampaign, step: AddParty) -> None:
    if not step.characters:
        raise Refusal("Type a name in the first row.", "characters", "missing")
    for place, given in enumerate(step.characters):
        try:
            characters.add(state, state.read(characters.Add, given))
        except Refusal as refusal:
            refusal.field = ("characters", place, *refusal.field)
            raise


ADD_PARTY = Action(
    "add_party",
    "Add the party",
    AddParty,
    add_party,
    form_in("tracker.engine.actions.party_form", "party_form"),
    "campaign",
)
