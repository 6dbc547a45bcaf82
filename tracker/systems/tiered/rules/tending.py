"""Tending, which stops an injury from worsening. It takes no time on the clock."""

from typing import Literal

from tracker.engine.api.working_campaign import find
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import Flag, Positive, Ref
from tracker.engine.base.wording import counted
from tracker.engine.model.inputs import Helper, Inputs
from tracker.engine.model.journal import Line
from tracker.systems.tiered.model import Carer, Healer, Injury, Sheet, WorkingCampaign
from tracker.systems.tiered.rules.injuries import heal_injuries, merge_any, moved_to_tier, whose_injury
from tracker.systems.tiered.rules.pools import changes


class Tend(Inputs):
    who: Ref
    injury: Ref
    healer: Helper | None = None
    professional: Flag = False
    rests_saved: Positive | None = None
    outcome: Literal["stays", "harmful", "healed"] = "stays"
    others_too: Flag = False


def tend(state: WorkingCampaign, step: Tend) -> None:
    sheet = state.character(step.who)
    injury = find(sheet.injuries, step.injury, f"injury of {sheet.name}'s", "injury")
    healer = None if step.healer is None else state.helper(step.healer, Healer)
    if injury.tier == "grave":
        state.require(step.professional, "Only a professional can tend a Grave injury.", "professional")
    elif step.outcome != "stays":
        raise Refusal(f"Only a Grave injury takes an outcome, and this is {injury.tier.title()}.", "outcome")
    if isinstance(healer, Sheet):
        state.require(not healer.unconscious, f"{healer.name} is Unconscious.", "healer")
    if (step.rests_saved or 0) > state.options.care_saves_rests and not step.professional:
        state.warn("Only professional care saves rests.")
    _tend(state, sheet, injury, healer, step)
    if step.others_too:
        for other in also_worth_tending(sheet, injury, professional=step.professional):
            _tend(state, state.party[sheet.id], other, healer, step.replace(outcome="stays"))
    if step.outcome == "harmful":
        merge_any(state, state.party[sheet.id])


def also_worth_tending(sheet: Sheet, tended: Injury, *, professional: bool) -> list[Injury]:
    """The patient's other injuries that the same care would help."""
    return [injury for injury in sheet.injuries if injury is not tended and _gains(injury, professional)]


def _gains(injury: Injury, professional: bool) -> bool:
    if professional:
        return not injury.treated or (injury.tier == "harmful" and not injury.rests_saved)
    return not injury.treated and injury.tier != "grave"


def _tend(state: WorkingCampaign, sheet: Sheet, injury: Injury, healer: Carer | None, step: Tend) -> None:
    tended = moved_to_tier(state, injury, "harmful", state.now) if step.outcome == "harmful" else injury
    tended = tended.replace(treated=True)
    if step.professional and tended.tier == "harmful":
        tended = tended.replace(
            rests_saved=max(tended.rests_saved, step.rests_saved or state.options.care_saves_rests)
        )
    if tended == injury and step.outcome == "stays":
        state.warn(f"{injury.name} has had this care already, and care does not stack.")
    after = state.put(sheet.with_injury(tended).clamped())
    carer = healer.name if healer else "A professional" if step.professional else ""
    subject = whose_injury(sheet, injury)
    state.log(
        f"{carer} tends {subject}." if carer else f"{subject} is tended.",
        ("good", "Grave → Harmful") if step.outcome == "harmful" else None,
        *changes(sheet, after),
        None if injury.treated or step.outcome == "healed" else ("good", "It will not worsen"),
        _rests_saved(state, injury, tended),
        about=[sheet, injury, *([healer] if healer else [])],
    )
    if step.outcome == "healed":
        heal_injuries(state, after, [tended], "under that care")


def _rests_saved(state: WorkingCampaign, before: Injury, after: Injury) -> Line | None:
    needed = after.rests_needed(state.options)
    if needed == before.rests_needed(state.options):
        return None
    return ("good", f"Heals after {counted(needed, 'Full Rest')} instead of {state.options.harmful_rests}")
