"""The Heal action: a Study check, and then dice that restore Vitality. It takes no time on the clock."""

from functools import lru_cache
from typing import NamedTuple

from tracker.engine.base.breakdown import Breakdown
from tracker.engine.base.dice import Dice
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import Number, Ref, Whole
from tracker.engine.base.wording import signed
from tracker.engine.model.house_rules import dice_of
from tracker.engine.model.inputs import Helper, Inputs
from tracker.engine.model.journal import Line, because, moved
from tracker.systems.tiered.model import SP, VITALITY, Carer, Healer, Sheet, WorkingCampaign
from tracker.systems.tiered.options import OF_HEALER, OF_LEVEL
from tracker.systems.tiered.rules.pools import capped_line, changes, require_enough


class Heal(Inputs):
    healer: Helper
    who: Ref
    check: Number
    """Before the healer's injury penalty."""
    dice: Number | None = None
    sp: Whole | None = None
    """By default, the least that a Heal costs."""


class HealSkill(NamedTuple):
    """A healer's numbers for a Heal, with every modifier applied."""

    level: int
    exp: int
    threshold: int
    dice: Dice
    penalty: int

    def succeeds(self, check: int) -> bool:
        return check + self.penalty >= self.threshold

    def check_arithmetic(self, check: int) -> str:
        """`13 (17, −4 for injuries) against 14`"""
        return f"{Breakdown(check).plus(self.penalty, 'injuries')} against {self.threshold}"

    def target(self) -> str:
        threshold, penalty = self.threshold, self.penalty
        if not penalty:
            return f"Needs {threshold}, the Heal Threshold"
        return f"Needs {threshold - penalty}: Threshold {threshold}, and {signed(penalty)} for injuries"


@lru_cache(maxsize=256)
def _usual_exp(formula: str, level: int) -> int:
    return OF_LEVEL.worked(formula, {"level": level}).value


@lru_cache(maxsize=256)
def _threshold(formula: str, level: int, exp: int) -> int:
    return OF_HEALER.worked(formula, {"level": level, "exp": exp}).value


def skill_of(state: WorkingCampaign, healer: Carer) -> HealSkill:
    options, sheet = state.options, healer if isinstance(healer, Sheet) else None
    level = max(healer.number("level"), 1)
    # Ruling: the text never defines EXP, but every row of its table fits the usual formula.
    exp = _usual_exp(options.usual_exp, level) if healer.exp is None else healer.exp
    exp += sum(by for _, by in sheet.modifiers("exp")) if sheet else 0
    threshold = _threshold(options.heal_threshold, level, exp)
    first = dice_of(options.heal_dice)
    number = min(first.number + (level - 1) // options.heal_die_every, options.heal_most_dice)
    return HealSkill(level, exp, threshold, first._replace(number=number), sheet.penalty if sheet else 0)


def modifier_texts(healer: Carer) -> list[str]:
    """Why the healer's level and EXP are not what the sheet says: `Level 3 (4, −1 for Drained)`."""
    if not isinstance(healer, Sheet):
        return []
    level = [f"Level {healer.reckoning('level')}"] if healer.modifiers("level") else []
    return [*level, *(f"EXP {signed(by)} for {name}" for name, by in healer.modifiers("exp"))]


def restored(patient: Sheet, rolled: int) -> int:
    return min(rolled, VITALITY.missing(patient))


def heal(state: WorkingCampaign, step: Heal) -> None:
    healer, patient = state.helper(step.healer, Healer), state.character(step.who)
    skill, sp = skill_of(state, healer), state.options.heal_sp if step.sp is None else step.sp
    dice, success = skill.dice, skill.succeeds(step.check)
    if step.dice is not None and not dice.lowest <= step.dice <= dice.highest:
        raise Refusal(f"{dice} gives {dice.lowest} to {dice.highest}, not {step.dice}.", "dice")
    _allow_heal(state, healer, patient, sp)
    if success and step.dice is None:
        raise Refusal(f"The check succeeds. Roll {dice} for the Vitality restored.", "dice", "missing")
    cost = _pay(state, healer, sp) if success or state.options.failed_heal_costs_sp else None
    patient, check = state.party[patient.id], because(f"Study {skill.check_arithmetic(step.check)}.")
    whom = "themselves" if healer.id == patient.id else patient.name
    if not success or step.dice is None:
        state.log(f"{healer.name} fails to Heal {whom}.", cost, check, about=[patient, healer])
        return
    after = state.put(VITALITY.changed(patient, step.dice))
    state.log(
        f"{healer.name} Heals {whom}: {step.dice} rolled on {dice}.",
        *changes(patient, after),
        cost,
        check,
        capped_line(patient, VITALITY, step.dice),
        about=[patient, healer],
    )
    if state.options.heal_tends_injuries:
        for injury in (injury for injury in after.injuries if not injury.treated):
            state.put(state.party[patient.id].with_injury(injury.replace(treated=True)))
            state.log(f"The Heal also treats {patient.name}'s {injury.name}.", about=[patient, injury])


def _allow_heal(state: WorkingCampaign, healer: Carer, patient: Sheet, sp: int) -> None:
    state.require(sp >= state.options.heal_sp, f"A Heal costs at least {state.options.heal_sp} SP.", "sp")
    if isinstance(healer, Sheet):
        state.require(not healer.unconscious, f"{healer.name} is Unconscious.", "healer")
        require_enough(state, healer, SP, sp)
    revivable = patient.vitality or state.options.revive_at_zero
    state.require(
        revivable, f"{patient.name} is at 0 Vitality, and in this campaign Heal does not revive.", "who"
    )


def _pay(state: WorkingCampaign, healer: Carer, sp: int) -> Line | None:
    if not isinstance(healer, Sheet):
        return None
    after = state.put(SP.changed(healer, -sp))
    return moved(f"{healer.name}'s SP", SP.current(healer), SP.current(after))
