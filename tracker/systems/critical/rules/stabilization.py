"""Stabilization: some AP and a First Aid test, which take no time on the clock."""

from tracker.engine.base.durations import HOUR, format_duration
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import Flag, Positive, Ref
from tracker.engine.base.wording import counted
from tracker.engine.model.countdown import Countdown
from tracker.engine.model.house_rules import dice_of
from tracker.engine.model.inputs import Helper, Inputs
from tracker.engine.model.journal import Line, because, moved, stamp
from tracker.engine.simulation.work import busy_until
from tracker.systems.critical.model import Healer, Injury, Result, Sheet, WorkingCampaign
from tracker.systems.critical.rules.care import whose
from tracker.systems.critical.rules.complications import (
    apply_complication,
    apply_side_effects,
    with_injury_id,
)
from tracker.systems.critical.rules.recovery import prognosis
from tracker.systems.critical.rules.supplies import use_supplies


class Stabilize(Inputs):
    healer: Helper
    who: Ref
    injury: Ref
    supplies: Flag = True
    result: Result
    hours: Positive | None = None


def nothing_unstable(state: WorkingCampaign, sheet: Sheet) -> str:
    return "" if sheet.unstable else f"{sheet.name} has no Unstable injury."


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
    complication = with_injury_id(state, patient.id, step.result.complication)
    if step.result.delay:
        delay = format_duration(step.result.delay)
        state.warn(
            f"Stabilization takes no time on the clock. To charge the {delay}, move the clock on first."
        )
    subject = f"{whose(state, healer.id, patient.id)} {injury.name}"
    text = f"{healer.name} fails to stabilize {subject}."
    lines: list[Line | None] = []
    if step.result.success:
        rolled, lines = _succeed(state, patient, injury, step)
        text = f"{healer.name} stabilizes {subject}: {step.result.verdict}{rolled}."
    if not step.supplies and options.stabilize_penalty:
        lines.append(because(f"−{options.stabilize_penalty} without supplies."))
    state.log(
        text, *lines, *apply_complication(state, patient.id, complication), about=[patient, healer, injury]
    )
    use_supplies(state, used=step.supplies)
    apply_side_effects(state, patient.id, complication)


def _succeed(
    state: WorkingCampaign, patient: Sheet, injury: Injury, step: Stabilize
) -> tuple[str, list[Line | None]]:
    """End or reset the death timer, and stop Bleeding. Returns the roll for surgery and the journal lines."""
    options, dice, rolled = state.options, dice_of(state.options.surgery_within_hours), ""
    if injury.unstable and injury.needs_surgery_to_live:
        if step.hours is None:
            raise Refusal(f"Roll {dice} for the hours that are left until surgery.", "hours", "missing")
        injury = injury.replace(
            stabilized=True, timer=Countdown.of(step.hours * HOUR, state.now), in_rounds=False
        )
        rolled = f", and {counted(step.hours, 'hour')} to operate"
    elif injury.unstable:
        injury = injury.replace(stabilized=True, timer=None).with_recovery_paced(state.now)
    stopped = options.stabilize_bleeding + step.result.positive_hits * options.stabilize_bleeding_per_hit
    bleeding = max(patient.bleeding - stopped, 0)
    state.put(patient.with_injury(injury).replace(bleeding=bleeding))
    return rolled, [moved("Bleeding", patient.bleeding, bleeding, up_is_good=False), prognosis(injury)]
