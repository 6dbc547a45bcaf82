"""Stabilization: 3 AP and a First Aid test, which take no time on the clock."""

from typing import Annotated

from pydantic import Field

from tracker.engine.countdown import Countdown
from tracker.engine.durations import HOUR, spell
from tracker.engine.inputs import Helper, Inputs
from tracker.engine.journal import because, moved, stamp
from tracker.engine.refusal import Refusal
from tracker.engine.values import Flag, Positive, Ref
from tracker.engine.work import busy_until
from tracker.systems.critical.model import Game, Healer, Result, Sheet
from tracker.systems.critical.rules.complications import aggravate, complicate, pinned
from tracker.systems.critical.rules.recovery import outlook, paced


class Stabilize(Inputs):
    healer: Helper
    who: Ref
    injury: Ref
    supplies: Flag = True
    result: Result
    hours: Annotated[Positive, Field(le=6)] | None = None


def nothing_unstable(game: Game, sheet: Sheet) -> str:
    return "" if any(one.unstable for one in sheet.injuries) else f"{sheet.name} has no Unstable injury."


def stabilize(game: Game, step: Stabilize) -> None:
    healer, patient = game.helper(step.healer, Healer), game.character(step.who)
    injury = patient.injury(step.injury)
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
    unequipped = because("" if step.supplies else "−10 without supplies.")
    if not step.result.success:
        setback = complicate(game, patient.id, complication)
        game.log(f"{healer.name} fails to stabilize {subject}.", unequipped, *setback, about=about)
        aggravate(game, patient.id, complication)
        return
    rolled = ""
    if injury.unstable and injury.needs_surgery_to_live:
        if step.hours is None:
            raise Refusal("Roll 1d6 for the hours that are left until surgery.", "hours", "missing")
        injury = injury.but(stabilized=True, timer=Countdown.of(step.hours * HOUR, game.now), in_rounds=False)
        rolled = f", d6 = {step.hours}"
    elif injury.unstable:
        injury = paced(injury.but(stabilized=True, timer=None), game.now)
    bleeding = max(patient.bleeding - 1 - step.result.positive_hits, 0)
    game.put(patient.with_injury(injury).but(bleeding=bleeding))
    game.log(
        f"{healer.name} stabilizes {subject}: {step.result.verdict}{rolled}.",
        moved("Bleeding", patient.bleeding, bleeding, up_is_good=False),
        outlook(injury),
        unequipped,
        *complicate(game, patient.id, complication),
        about=about,
    )
    aggravate(game, patient.id, complication)
