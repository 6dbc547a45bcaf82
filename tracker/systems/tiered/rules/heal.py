"""The Heal action: a Study check, and then dice that restore Vitality. It takes no time on the clock."""

from tracker.engine.inputs import Helper, Inputs
from tracker.engine.journal import Line, because, moved
from tracker.engine.refusal import Refusal
from tracker.engine.values import Number, Ref, Whole
from tracker.engine.wording import signed
from tracker.systems.tiered.model import SP, VITALITY, Game, Healer, Sheet, Training
from tracker.systems.tiered.rules.pools import afford, changes, limit


class Heal(Inputs):
    healer: Helper
    who: Ref
    check: Number
    """Before the healer's injury penalty."""
    dice: Number | None = None
    sp: Whole = 1


def penalty_of(healer: Training) -> int:
    return healer.penalty if isinstance(healer, Sheet) else 0


def succeeds(healer: Training, check: int) -> bool:
    return check + penalty_of(healer) >= healer.threshold


def check_sum(healer: Training, check: int) -> str:
    """`17 − 4 for injuries = 13 against 14`"""
    penalty = penalty_of(healer)
    less = f" − {-penalty} for injuries = {signed(check + penalty).removeprefix('+')}" if penalty else ""
    return f"{signed(check).removeprefix('+')}{less} against {healer.threshold}"


def target(healer: Training) -> str:
    penalty = penalty_of(healer)
    if not penalty:
        return f"Needs {healer.threshold}, the Heal Threshold"
    return f"Needs {healer.threshold - penalty}: Threshold {healer.threshold}, and {signed(penalty)} for injuries"


def restored(patient: Sheet, rolled: int) -> int:
    return min(rolled, VITALITY.missing(patient))


def restorable(healer: Training, patient: Sheet) -> tuple[int, int]:
    """The least and the most Vitality that a success can restore."""
    return restored(patient, healer.healing_dice.lowest), restored(patient, healer.healing_dice.highest)


def heal(game: Game, step: Heal) -> None:
    healer, patient = game.helper(step.healer, Healer), game.character(step.who)
    dice, success = healer.healing_dice, succeeds(healer, step.check)
    if step.dice is not None and not dice.lowest <= step.dice <= dice.highest:
        raise Refusal(f"{dice} gives {dice.lowest} to {dice.highest}, not {step.dice}.", "dice")
    _allow_heal(game, healer, patient, step.sp)
    if success and step.dice is None:
        raise Refusal(f"The check succeeds. Roll {dice} for the Vitality restored.", "dice", "missing")
    cost = _pay(game, healer, step.sp) if success or game.options.failed_heal_costs_sp else None
    patient, check = game.party[patient.id], because(f"Study {check_sum(healer, step.check)}.")
    whom = "themselves" if healer.id == patient.id else patient.name
    if not success or step.dice is None:
        game.log(f"{healer.name} fails to Heal {whom}.", cost, check, about=[healer, patient])
        return
    after = game.put(VITALITY.changed(patient, step.dice))
    game.log(
        f"{healer.name} Heals {whom}: {step.dice} on {dice}.",
        *changes(patient, after),
        cost,
        check,
        limit(patient, VITALITY, step.dice),
        about=[healer, patient],
    )
    if game.options.heal_tends_injuries:
        for injury in (injury for injury in after.injuries if not injury.treated):
            game.put(game.party[patient.id].with_injury(injury.but(treated=True)))
            game.log(f"The Heal also treats {patient.name}'s {injury.name}.", about=[patient, injury])


def _allow_heal(game: Game, healer: Sheet | Healer, patient: Sheet, sp: int) -> None:
    game.rule(sp >= 1, "A Heal costs at least 1 SP.", "sp")
    if isinstance(healer, Sheet):
        game.rule(not healer.unconscious, f"{healer.name} is Unconscious.", "healer")
        afford(game, healer, SP, sp)
    revivable = patient.vitality or game.options.revive_at_zero
    game.rule(
        revivable, f"{patient.name} is at 0 Vitality, and in this campaign Heal does not revive.", "who"
    )


def _pay(game: Game, healer: Sheet | Healer, sp: int) -> Line | None:
    if not isinstance(healer, Sheet):
        return None
    after = game.put(SP.changed(healer, -sp))
    return moved(f"{healer.name}'s SP", SP.current(healer), SP.current(after))
