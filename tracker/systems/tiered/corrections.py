"""Setting a sheet or an injury right. A correction merges nothing, and gives nothing back unasked."""

from tracker.engine.countdown import shifted
from tracker.engine.inputs import InjuryEdit, NearTime
from tracker.engine.refusal import Refusal
from tracker.engine.values import Whole
from tracker.systems.tiered.model import Game, Injury, Sheet, Tier, Traits
from tracker.systems.tiered.options import LONGEST_GAP


class Edit(Traits, InjuryEdit):
    tier: Tier = "trivial"
    worsens_at: NearTime | None = None
    """Null ends its week."""
    rests_saved: Whole = 0


def injuries_revised(before: Sheet, after: Sheet, edit: Edit | None) -> Sheet:
    worse = (one for one in after.injuries if one not in before.injuries)
    return after.clamped().charged(before, worse)


def correct_injury(game: Game, injury: Injury, edit: Edit) -> Injury:
    if injury.healed_at is not None and edit.given("healed") and not edit.healed:
        # Its week goes on from where it stood, or it might worsen the moment it came back.
        injury = shifted(injury, game.now - injury.healed_at).but(counted_at=injury.counted_at)
        injury = injury.but(rests=min(injury.rests, injury.rests_needed - 1))  # or it would heal again
    if edit.given("tier") and edit.tier != injury.tier:
        injury = injury.but(first_tier=None)
    injury = injury.but(**edit.given("tier", "source", "treated", "rests_saved"))
    if edit.given("worsens_at"):
        if edit.worsens_at is not None and injury.treated:
            raise Refusal("A treated injury does not worsen. Mark it untreated too.", "worsens_at")
        injury = injury.but(week_ends=edit.worsens_at)
    if injury.tier != "harmful":
        if edit.rests:
            raise Refusal("Only a Harmful injury counts Full Rests.", "rests")
        return injury.unrested()
    if not edit.given("rests"):
        return injury
    if not edit.rests:
        return injury.unrested()
    rest_by = injury.rest_by if injury.rests_at(game.now) else game.now + LONGEST_GAP
    return injury.but(rests=edit.rests, rest_by=rest_by)
