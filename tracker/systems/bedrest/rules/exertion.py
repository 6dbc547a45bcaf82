"""Exertion. It ends a rest, and can send healing back to its beginning."""

from typing import Literal

from tracker.engine.base.values import Refs
from tracker.engine.base.wording import counted, listed
from tracker.engine.model.inputs import Inputs
from tracker.engine.simulation.work import interrupt
from tracker.systems.bedrest.model import Sheet, WorkingCampaign
from tracker.systems.bedrest.rules.recovery import days_left, with_healing_restarted
from tracker.systems.bedrest.wording import changes, sheet_and_wounds

Exertion = Literal["extreme", "strenuous"]


class Exert(Inputs):
    who: Refs | None = None
    kind: Exertion


def is_serious(state: WorkingCampaign, sheet: Sheet) -> bool:
    return sheet.levels >= state.options.serious_from


def sets_back(state: WorkingCampaign, sheet: Sheet, kind: Exertion) -> bool:
    return kind == "extreme" or is_serious(state, sheet)


def days_at_stake(state: WorkingCampaign, sheet: Sheet) -> int:
    """How many more days of rest a restart would cost."""
    return days_left(with_healing_restarted(sheet), state.options) - days_left(sheet, state.options)


def exert(state: WorkingCampaign, step: Exert) -> None:
    sheets = state.characters(step.who)
    deed = "been pushed to the limit" if step.kind == "extreme" else "been running or fighting"
    names = listed(sheet.name for sheet in sheets)
    state.log(f"{names} {'has' if len(sheets) == 1 else 'have'} {deed}.", about=sheets)
    for before in sheets:
        at_stake = days_at_stake(state, before)
        if sets_back(state, before, step.kind):
            after = state.put(with_healing_restarted(before))
            text = f"{before.name} loses {counted(at_stake, 'day')} of rest: healing starts again."
        else:
            after = before
            text = f"{before.name} is not seriously wounded, and keeps {counted(at_stake, 'day')} of rest."
        if at_stake:
            state.log(text, *changes(state, before, after), about=sheet_and_wounds(before))
        interrupt(state, before.id)
