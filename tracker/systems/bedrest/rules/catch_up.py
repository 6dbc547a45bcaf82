"""Crediting days of rest that were taken before the app was told."""

from tracker.engine.base.refusal import Refusal
from tracker.engine.base.wording import counted
from tracker.engine.model.inputs import Inputs
from tracker.engine.model.journal import because
from tracker.engine.simulation.conditions import course
from tracker.engine.simulation.rests import ByName, each_named
from tracker.systems.bedrest.model import Days, WorkingCampaign
from tracker.systems.bedrest.rules.recovery import days_left, rested
from tracker.systems.bedrest.wording import changes, sheet_and_wounds


class CatchUp(Inputs):
    days: ByName[Days] = {}


def catch_up(state: WorkingCampaign, step: CatchUp) -> None:
    credits = {ref: days for ref, days in step.days.items() if days}
    if not credits:
        raise Refusal("Say how many days somebody has rested.", "days", "missing")
    for before, days in each_named(state, credits, "days"):
        after = state.put(rested(before, state.options, days, state.now))
        needed = days_left(before, state.options)
        state.log(
            f"{before.name} has already rested {counted(days, 'day')}.",
            *changes(state, before, after),
            because(f"Healing needed {counted(needed, 'day')}." if days > needed else ""),
            about=sheet_and_wounds(before),
        )
        course.rested(state, [before.id], "rest")
