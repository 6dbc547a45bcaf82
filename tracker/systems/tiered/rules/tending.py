"""Tending, which stops an injury from worsening. It takes no time on the clock."""

from typing import Literal

from tracker.engine.api.working_campaign import find
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import Flag, Positive, Ref
from tracker.engine.base.wording import counted
from tracker.engine.model.inputs import Helper, Inputs
from tracker.engine.model.journal import Line
from tracker.systems.tiered.model import Carer, Game, Healer, Injury, Sheet
from tracker.systems.tiered.rules.injuries import mend, merge_any, moved_to
from tracker.systems.tiered.rules.pools import changes


class Tend(Inputs):
    who: Ref
    injury: Ref
    healer: Helper | None = None
    professional: Flag = False
    rests_saved: Positive | None = None
    outcome: Literal["stays", "harmful", "healed"] = "stays"
    others_too: Flag = False


def tend(game: Game, step: Tend) -> None:
    sheet = game.character(step.who)
    injury = find(sheet.injuries, step.injury, f"injury of {sheet.name}'s", "injury")
    healer = None if step.healer is None else game.helper(step.healer, Healer)
    if injury.tier == "grave":
        game.rule(step.professional, "Only a professional can tend a Grave injury.", "professional")
    elif step.outcome != "stays":
        raise Refusal(f"Only a Grave injury takes an outcome, and this is {injury.tier.title()}.", "outcome")
    if isinstance(healer, Sheet):
        game.rule(not healer.unconscious, f"{healer.name} is Unconscious.", "healer")
    if (step.rests_saved or 0) > game.options.care_saves_rests and not step.professional:
        game.warn("Only professional care saves rests.")
    _tend(game, sheet, injury, healer, step)
    for other in sheet.injuries if step.others_too else ():
        if other is not injury and gains_from_tending(other, professional=step.professional):
            _tend(game, game.party[sheet.id], other, healer, step.but(outcome="stays"))
    if step.outcome == "harmful":
        merge_any(game, game.party[sheet.id])


def gains_from_tending(injury: Injury, *, professional: bool) -> bool:
    if professional:
        return not injury.treated or (injury.tier == "harmful" and not injury.rests_saved)
    return not injury.treated and injury.tier != "grave"


def _tend(game: Game, sheet: Sheet, injury: Injury, healer: Carer | None, step: Tend) -> None:
    tended = moved_to(game, injury, "harmful", game.now) if step.outcome == "harmful" else injury
    tended = tended.but(treated=True)
    if step.professional and tended.tier == "harmful":
        tended = tended.but(
            rests_saved=max(tended.rests_saved, step.rests_saved or game.options.care_saves_rests)
        )
    if tended == injury and step.outcome == "stays":
        game.warn(f"{injury.name} has had this care already, and care does not stack.")
    after = game.put(sheet.with_injury(tended).clamped())
    by = f" by {healer.name}" if healer else " by a professional" if step.professional else ""
    game.log(
        f"{sheet.name}'s {injury.name} is tended{by}.",
        ("good", "Grave → Harmful") if step.outcome == "harmful" else None,
        *changes(sheet, after),
        None if injury.treated or step.outcome == "healed" else ("good", "It will not worsen"),
        _rests_saved(game, injury, tended),
        about=[sheet, injury, *([healer] if healer else [])],
    )
    if step.outcome == "healed":
        mend(game, after, [tended], "under that care")


def _rests_saved(game: Game, before: Injury, after: Injury) -> Line | None:
    needed = after.rests_needed(game.options)
    if needed == before.rests_needed(game.options):
        return None
    return ("good", f"Heals after {counted(needed, 'Full Rest')} in place of {game.options.harmful_rests}")
