"""Ending a condition or changing its level, whether the engine or the game stores it."""

from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.model.tracked import MAX_LEVEL, KnownCondition
from tracker.engine.simulation.conditions import course
from tracker.engine.simulation.conditions.borne import Borne, borne_called


def end(state: WorkingCampaign, person: str, borne: Borne) -> None:
    if borne.condition:
        course.end(state, person, borne.condition)
    elif storage := state.system.conditions.storage_of(borne.name):
        storage.end(state, state.party[person])


def change_level(state: WorkingCampaign, person: str, ref: str, by: int) -> None:
    """Raise or lower that condition, if they have it. It ends at 0, and one with no level counts as level 1."""
    sheet = before = state.party[person]
    if (borne := borne_called(state, sheet, ref)) is None:
        return
    level = min((borne.level or 1) + by, MAX_LEVEL)
    if level <= 0:
        end(state, person, borne)
        return
    if borne.condition:
        sheet = state.put(course.with_condition(sheet, borne.condition.replace(level=level)))
    if borne.condition and borne.id == borne.condition.id:
        text = f"{sheet.name}'s {borne.name} {'rises' if by > 0 else 'falls'} to {level}."
        state.log(text, about=[sheet, borne.condition])
        state.system.conditions.changed(state, before)
    elif storage := state.system.conditions.storage_of(borne.name):
        storage.give(state, sheet, KnownCondition(name=borne.name, level=level))
