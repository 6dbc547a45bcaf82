"""Crediting rest that was taken before the app was told."""

from typing import Annotated

from pydantic import Field

from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import MAX_NIGHTS, Flag, Refs, Whole
from tracker.engine.base.wording import counted
from tracker.engine.model.inputs import Inputs
from tracker.engine.model.journal import moved
from tracker.engine.simulation.conditions import course
from tracker.systems.squad.jobs import Care
from tracker.systems.squad.model import WorkingCampaign
from tracker.systems.squad.rules.lockdown import end_suppressions, lockdown_terms
from tracker.systems.squad.rules.r_and_r import recuperate
from tracker.systems.squad.rules.repair_projects import credit_projects
from tracker.systems.squad.rules.treatment import preview_care


class CatchUp(Inputs):
    who: Refs | None = None
    lockdowns: Annotated[Whole, Field(le=MAX_NIGHTS)] = 0
    r_and_r: Flag = False


def catch_up(state: WorkingCampaign, step: CatchUp) -> None:
    squad = state.characters(step.who)
    if not step.lockdowns and not step.r_and_r:
        raise Refusal("Give a number of Lockdowns, or R&R.", "lockdowns", "missing")
    for sheet in squad:
        if step.lockdowns:
            with course.finishing_rest(state, [sheet.id], "lockdown"):
                _credit_lockdowns(state, sheet.id, step.lockdowns)
        if step.r_and_r:
            recuperate(state, state.party[sheet.id], f"{sheet.name} has already had R&R.")
    if step.lockdowns:
        credit_projects(state, step.lockdowns)


def _credit_lockdowns(state: WorkingCampaign, person: str, lockdowns: int) -> None:
    """The sleep alone: what a Medic or an item did is entered as a correction."""
    end_suppressions(state, person)
    before = after = state.party[person]
    terms, sleep = lockdown_terms(state.options), Care(who=person)
    for _ in range(min(lockdowns, max(before.missing, before.exhaustion))):
        after = preview_care(state, after, terms, sleep).sheet
    after = state.put(after.replace(locks=(), patched=False))
    state.log(
        f"{before.name} has already rested through {counted(lockdowns, 'Lockdown')}.",
        moved("HITS", before.hits, after.hits),
        moved("Exhaustion", before.exhaustion, after.exhaustion, up_is_good=False),
        about=[before],
    )
