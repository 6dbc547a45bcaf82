"""Remembering the injuries that the GM types by hand, so that the injuring dialog can offer them again."""

from contextlib import suppress

from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import MAX_COUNT, Step
from tracker.engine.model.campaign import Template
from tracker.engine.simulation.injury_tables import InjuryTable, shipped_tables
from tracker.engine.simulation.modifiers import in_words
from tracker.engine.simulation.templates import input_columns

TYPED_BEFORE = "Typed before"
_OF_ONE_PATIENT = ("gm_notes", "location", "treatment")


def typed_table(state: WorkingCampaign) -> InjuryTable:
    return InjuryTable(TYPED_BEFORE, list(state.campaign.typed_injuries))


def remember_injury(state: WorkingCampaign, given: Step) -> None:
    """Keep the inputs of an accepted injuring step, unless it came from a table or anything in it is secret."""
    name = given.get("name")
    if not name or given.get("secret") or given.get("secret_deadline") or _is_from_a_table(state, given):
        return
    keys = (column.key for column in input_columns(state) if column.key not in _OF_ONE_PATIENT)
    inputs = {key: given[key] for key in keys if given.get(key)}
    if "modifies" in inputs:
        inputs["modifies"] = in_words(state, inputs["modifies"])
    with suppress(Refusal):  # an input that no table could hold
        typed = state.read(Template, {"name": name, "inputs": inputs})
        state.change(typed_injuries=(typed, *_others(state, typed.name))[:MAX_COUNT])


def forget_injury(state: WorkingCampaign, name: str | None) -> None:
    """With no name, forget them all."""
    state.change(typed_injuries=() if name is None else _others(state, name))


def _others(state: WorkingCampaign, name: str) -> tuple[Template, ...]:
    return tuple(row for row in state.campaign.typed_injuries if row.name.casefold() != name.casefold())


def _is_from_a_table(state: WorkingCampaign, given: Step) -> bool:
    """A dialog's step holds a row's inputs and not its table. The effect tells a shipped row from a namesake."""
    name = str(given["name"])
    if InjuryTable("", list(state.campaign.templates)).named(name):
        return True
    rows = (table.named(name) for table in shipped_tables(state))
    return any(row and row.inputs.get("effect", "") == (given.get("effect") or "") for row in rows)
