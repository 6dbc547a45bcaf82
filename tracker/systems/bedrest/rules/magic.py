"""Healing magic. It takes no time, and keeps the days already rested."""

from tracker.engine.base.values import Ref
from tracker.engine.base.wording import counted
from tracker.engine.model.inputs import Inputs
from tracker.engine.model.journal import because
from tracker.systems.bedrest.model import Sheet, SomeDays, WorkingCampaign
from tracker.systems.bedrest.wording import changes, level_arithmetic, with_wounds


class Magic(Inputs):
    who: Ref
    days: SomeDays | None = None


def nothing_to_hasten(state: WorkingCampaign, sheet: Sheet) -> str:
    """Why a spell is of no use, or an empty string."""
    return "" if sheet.levels else f"{sheet.name} has no wound level for magic to shorten."


def magic(state: WorkingCampaign, step: Magic) -> None:
    before, days = state.character(step.who), step.days or state.options.spell_days
    if useless := nothing_to_hasten(state, before):
        state.warn(useless)
        state.log(f"A spell on {before.name} does nothing.", because(useless), about=with_wounds(before))
        return
    held = [wound for wound in before.injuries if wound.levels]
    hastened = [wound.replace(magic=max(wound.magic, days)) for wound in held]
    after = state.put(before.with_changed(hastened))
    stacked = any(wound.magic for wound in held)
    state.log(
        f"Magic takes {counted(days, 'day')} off each of {before.name}'s levels.",
        *changes(state, before, after),
        *level_arithmetic(state, after, hastened),
        because("Spells do not add up: the strongest counts." if stacked else ""),
        about=with_wounds(after),
    )
