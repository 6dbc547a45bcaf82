"""Stabilization: some AP and a First Aid test, which take no time on the clock."""

from tracker.engine.base.durations import HOUR, spell
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import Flag, Positive, Ref
from tracker.engine.model.countdown import Countdown
from tracker.engine.model.house_rules import dice_of
from tracker.engine.model.inputs import Helper, Inputs
from tracker.engine.model.journal import because, moved, stamp
from tracker.engine.simulation.work import busy_until
from tracker.systems.critical.model import Game, Healer, Result, Sheet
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


def nothing_unstable(game: Game, sheet: Sheet) -> str:
    return "" if any(one.unstable for one in sheet.injuries) else f"{sheet.name} has no Unstable injury."


def stabilize(game: Game, step: Stabilize) -> None:
    healer, patient = game.helper(step.healer, Healer), game.character(step.who)
    injury, options = patient.injury(step.injury), game.options
    dice = dice_of(options.surgery_within_hours)
    if step.hours is not None and not dice.lowest <= step.hours <= dice.highest:
        raise Refusal(f"{dice} gives {dice.lowest} to {dice.highest}, not {step.hours}.", "hours")
    game.rule(injury.unstable, f"{injury.name} is not Unstable, so there is nothing to stabilize.", "injury")
    if healer.id in game.party and (until := busy_until(game, healer.id)) is not None:
        game.warn(f"{healer.name} is busy until {stamp(until)}, and this does not interrupt that.")
    complication = pinned(game, patient.id, step.result.complication)
    if step.result.delay:
        delay = spell(step.result.delay)
        game.warn(
            f"Stabilization takes no time on the clock. To charge the {delay}, move the clock on first."
        )
    subject, about = f"{patient.name}'s {injury.name}", [patient, healer, injury]
    penalty = 0 if step.supplies else options.stabilize_penalty
    unequipped = because(f"−{penalty} without supplies." if penalty else "")
    if not step.result.success:
        setback = complicate(game, patient.id, complication)
        game.log(f"{healer.name} fails to stabilize {subject}.", unequipped, *setback, about=about)
        use_supplies(game, used=step.supplies)
        aftermath(game, patient.id, complication)
        return
    rolled = ""
    if injury.unstable and injury.needs_surgery_to_live:
        if step.hours is None:
            raise Refusal(f"Roll {dice} for the hours that are left until surgery.", "hours", "missing")
        injury = injury.but(stabilized=True, timer=Countdown.of(step.hours * HOUR, game.now), in_rounds=False)
        rolled = f", {str(dice).removeprefix('1') if dice.number == 1 else dice} = {step.hours}"
    elif injury.unstable:
        injury = paced(injury.but(stabilized=True, timer=None), game.now)
    stopped = options.stabilize_bleeding + step.result.positive_hits * options.stabilize_bleeding_per_hit
    bleeding = max(patient.bleeding - stopped, 0)
    game.put(patient.with_injury(injury).but(bleeding=bleeding))
    game.log(
        f"{healer.name} stabilizes {subject}: {step.result.verdict}{rolled}.",
        moved("Bleeding", patient.bleeding, bleeding, up_is_good=False),
        outlook(injury),
        unequipped,
        *complicate(game, patient.id, complication),
        about=about,
    )
    use_supplies(game, used=step.supplies)
    aftermath(game, patient.id, complication)
