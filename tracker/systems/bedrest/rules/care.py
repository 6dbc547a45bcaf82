"""The Healing check and healing magic. Both take no time, and keep the days already rested."""

from tracker.engine.base.values import Label, Ref
from tracker.engine.base.wording import counted
from tracker.engine.model.inputs import Helper, Inputs
from tracker.engine.model.journal import because
from tracker.systems.bedrest.model import Healer, Result, Sheet, SomeDays, WorkingCampaign
from tracker.systems.bedrest.wording import COMPLICATIONS, changes, level_arithmetic, sheet_and_wounds

_DEEDS = {"failure": "fails to treat {}", "success": "treats {}", "total": "treats {}: a Total success"}


class Treat(Inputs):
    healer: Helper
    who: Ref
    result: Result
    note: Label = ""
    """A complication, in the GM's words."""


def nothing_to_treat(state: WorkingCampaign, sheet: Sheet) -> str:
    """Why a Healing check is of no use, or an empty string."""
    if sheet.unchecked:
        return ""
    if not sheet.injuries:
        return f"{sheet.name} has no wound."
    return f"Each of {sheet.name}'s wounds has had its Healing check, and there is no second try."


def treat(state: WorkingCampaign, step: Treat) -> None:
    healer, before = state.helper(step.healer, Healer), state.character(step.who)
    state.require(before.unchecked, nothing_to_treat(state, before), "who")
    failed = [wound for wound in before.injuries if wound.treatment == "failure"]
    # A second try that the GM allows goes to the wounds that failed, and can only better the others.
    improvable = before.injuries if step.result == "total" else ()
    covered = [wound.replace(treatment=step.result) for wound in before.unchecked or failed or improvable]
    after = state.put(before.with_changed(covered))
    patient = "their own wounds" if healer.id == before.id else before.name
    state.log(
        f"{healer.name} {_DEEDS[step.result].format(patient)}.",
        *changes(state, before, after),
        *level_arithmetic(state, after, covered),
        ("warning", COMPLICATIONS) if step.result == "failure" and not step.note else None,
        ("warning", f"Complication: {step.note}") if step.note else None,
        about=[*sheet_and_wounds(after), healer],
    )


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
        state.log(f"A spell on {before.name} does nothing.", because(useless), about=sheet_and_wounds(before))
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
        about=sheet_and_wounds(after),
    )
