"""Stabilization: some AP and a First Aid test, which take no time on the clock."""

from tracker.engine.base.durations import HOUR, format_duration
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import Flag, Positive, Ref
from tracker.engine.model.countdown import Countdown
from tracker.engine.model.house_rules import dice_of
from tracker.engine.model.inputs import Helper, Inputs
from tracker.engine.model.journal import because, moved, stamp
from tracker.engine.simulation.work import busy_until
from tracker.systems.critical.model import Healer, Result, Sheet, WorkingCampaign
from tracker.systems.critical.rules.complications import aftermath, complicate, pinned
from tracker.systems.critical.rules.recovery import outlook, paced
from tracker.systems.critical.rules.supplies import use_supplies


class Stabilize(Inputs):
    healer: Helper
    who: Ref
    injury: Ref
    supplies: Flag = True
    result: Result
    hours: Positive | None = None


def nothing_unstable(state: WorkingCampaign, sheet: Sheet) -> str:
    return "" if any(one.unstable for one in sheet.injuries) else f"{sheet.name} has no Unstable injury."


def stabilize(state: WorkingCampaign, step: Stabilize) -> None:
    healer, patient = state.helper(step.healer, Healer), state.character(step.who)
    injury, options = patient.injury(step.injury), state.options
    dice = dice_of(options.surgery_within_hours)
    if step.hours is not None and not dice.lowest <= step.hours <= dice.highest:
        raise Refusal(f"{dice} gives {dice.lowest} to {dice.highest}, not {step.hours}.", "hours")
    state.require(
        injury.unstable, f"{injury.name} is not Unstable, so there is nothing to stabilize.", "injury"
    )
    if healer.id in state.party and (until := busy_until(state, healer.id)) is not None:
        state.warn(f"{healer.name} is busy until {stamp(until)}, and this does not interrupt that.")
    complication = pinned(state, patient.id, step.result.complication)
    if step.result.delay:
        delay = format_duration(step.result.delay)
        state.warn(
            f"Stabilization takes no time on the clock. To charge the {delay}, move the clock on first."
        )
    subject, about = f"{patient.name}'s {injury.name}", [patient, healer, injury]
    penalty = 0 if step.supplies else options.stabilize_penalty
    unequipped = because(f"−{penalty} without supplies." if penalty else "")
    if not step.result.success:
        setback = complicate(state, patient.id, complication)
        state.log(f"{healer.name} fails to stabilize {subject}.", unequipped, *setback, about=about)
        use_supplies(state, used=step.supplies)
        aftermath(state, patient.id, complication)
        return
    rolled = ""
    if injury.unstable and injury.needs_surgery_to_live:
        if step.hours is None:
            raise Refusal(f"Roll {dice} for the hours that are left until surgery.", "hours", "missing")
        injury = injury.replace(
            stabilized=True, timer=Countdown.of(step.hours * HOUR, state.now), in_rounds=False
        )
        rolled = f", {str(dice).removeprefix('1') if dice.number == 1 else dice} = {step.hours}"
    elif injury.unstable:
        injury = paced(injury.replace(stabilized=True, timer=None), state.now)
    stopped = options.stabilize_bleeding + step.result.positive_hits * options.stabilize_bleeding_per_hit
    bleeding = max(patient.bleeding - stopped, 0)
    state.put(patient.with_injury(injury).replace(bleeding=bleeding))
    state.log(
        f"{healer.name} stabilizes {subject}: {step.result.verdict}{rolled}.",
        moved("Bleeding", patient.bleeding, bleeding, up_is_good=False),
        outlook(injury),
        unequipped,
        *complicate(state, patient.id, complication),
        about=about,
    )
    use_supplies(state, used=step.supplies)
    aftermath(state, patient.id, complication)
