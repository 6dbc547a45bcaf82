"""Correcting a sheet or an injury. A correction merges no injuries and refills no pool by itself."""

from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import Whole
from tracker.engine.model.countdown import shifted
from tracker.engine.model.inputs import InjuryEdit, NearTime
from tracker.systems.tiered.model import NEXT_TIER, Injury, InjuryFields, Sheet, WorkingCampaign
from tracker.systems.tiered.options import Tier
from tracker.systems.tiered.rules.injuries import check_rests
from tracker.systems.tiered.rules.pools import changes
from tracker.systems.tiered.rules.rest import retime_rests


class Edit(InjuryFields, InjuryEdit):
    tier: Tier = "trivial"
    worsens_at: NearTime | None = None
    """Null means that it never worsens."""
    rests_saved: Whole = 0


def injuries_revised(before: Sheet, after: Sheet, edit: Edit | None) -> Sheet:
    worse = (injury for injury in after.injuries if injury not in before.injuries)
    return after.clamped().with_losses_recorded(before, worse)


def follow_options(state: WorkingCampaign) -> None:
    """Apply changed house rules. Penalties change at once, nothing merges, and running timers keep their ends."""
    retime_rests(state)
    for before in list(state.party.values()):
        after = before.replace(
            injuries=tuple(injury.with_tier_penalty(state.options) for injury in before.injuries)
        )
        if after != before:
            lines = changes(before, state.put(injuries_revised(before, after, None)))
            state.log(
                f"{before.name}'s injuries take their new numbers.", *lines, about=[before, *before.injuries]
            )
        for tier in NEXT_TIER:
            if (count := len(before.in_tier(tier))) >= state.options.merge_at:
                state.warn(f"{before.name}'s {count} {tier.title()} injuries will merge at the next injury.")


def correct_injury(state: WorkingCampaign, injury: Injury, edit: Edit) -> Injury:
    if injury.healed_at is not None and edit.given("healed") and not edit.healed:
        # Resume its timer from when it healed, or it might worsen the moment that it comes back.
        injury = shifted(injury, state.now - injury.healed_at).replace(counted_at=injury.counted_at)
        short_of_healed = injury.rests_needed(state.options) - 1
        injury = injury.replace(rests=min(injury.rests, short_of_healed))
    if edit.given("tier") and edit.tier != injury.tier:
        injury = injury.replace(first_tier=None)
    injury = injury.replace(**edit.given("tier", "source", "treated", "rests_saved")).with_tier_penalty(
        state.options
    )
    if edit.given("worsens_at"):
        if edit.worsens_at is not None and injury.treated:
            raise Refusal("A treated injury does not worsen. Mark it untreated too.", "worsens_at")
        injury = injury.replace(week_ends=edit.worsens_at)
    check_rests(state, injury.tier, edit.rests)
    if injury.tier != "harmful":
        return injury.without_rests()
    if not edit.given("rests"):
        return injury
    if not edit.rests:
        return injury.without_rests()
    rest_by = injury.rest_by if injury.rests_at(state.now) else state.now + state.options.longest_gap
    return injury.replace(rests=edit.rests, rest_by=rest_by)
