"""A hit: damage less DR, which is fresh until it is treated, and the armor and the Wound that it may cost."""

from typing import Annotated

from pydantic import BeforeValidator

from tracker.engine.actions.harm import Damage, tell_of_damage
from tracker.engine.base.durations import format_duration
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import Flag, Name, Ref, Step, Whole
from tracker.engine.model.inputs import Harm, InjuryNotes
from tracker.engine.model.journal import Line, because
from tracker.engine.simulation.play import perform
from tracker.engine.simulation.work import disturb
from tracker.systems.squad.model import WorkingCampaign
from tracker.systems.squad.rules.armor import DamageArmor, damage_armor
from tracker.systems.squad.sheet import HITS, Armor, Bane, Sheet, Wound, name_as_inputs


class Hit(Damage):
    damage_type: Name | None = None
    """The soldier's DR of that type comes off."""
    armor_lost: Whole = 0
    """The DR of that type that the hit then tears off their armor."""
    armor: Ref | None = None
    wound: Annotated[Step | None, BeforeValidator(name_as_inputs)] = None
    """The name of a Wound that comes with it, or inputs of the `wound` step."""
    treated: Flag = False
    """It has had its treatment already, so it is not fresh."""


def _treated_since(sheet: Sheet, at: int) -> bool:
    return sheet.treated_at is not None and at < sheet.treated_at


def harm(state: WorkingCampaign, sheet: Sheet, amount: int, at: int) -> Sheet:
    after = HITS.changed(sheet, -amount)
    if not _treated_since(sheet, at):
        after = after.replace(fresh=sheet.fresh + sheet.hits - after.hits, patched=False)
    return state.put(after)


def heal(state: WorkingCampaign, sheet: Sheet, amount: int) -> Sheet:
    """Plain healing is not a treatment, so the damage that remains stays fresh."""
    return state.put(HITS.changed(sheet, amount).with_fresh_capped())


def damage(state: WorkingCampaign, step: Hit) -> None:
    """Ruling: DR comes off as it stood before the hit."""
    sheet = state.character(step.who)
    dr = sheet.dr_against(step.damage_type) if step.damage_type else 0
    if step.damage_type and sheet.armor and not pieces_against(sheet, step.damage_type):
        state.warn(f"{sheet.name} has no DR against {step.damage_type}, so nothing comes off.")
    if step.amount > dr:
        _suffer(state, sheet, step, dr)
    else:
        text = f"{sheet.name}'s armor stops {step.amount} {step.damage_type} damage{step.earlier}."
        state.log(text, because(f"DR {dr}"), about=[sheet])
    if step.armor_lost:
        _lose_armor(state, sheet, step)
    if step.wound is not None:
        timing = {"ago": format_duration(step.ago), "interrupts": step.interrupts}
        _add_wound(state, {**step.wound, **timing, "who": sheet.id})


def _suffer(state: WorkingCampaign, sheet: Sheet, step: Hit, dr: int) -> None:
    through, at = step.amount - dr, state.now - step.ago
    if treated := step.treated or _treated_since(sheet, at):
        state.put(HITS.changed(sheet, -through))
    else:
        harm(state, sheet, through, at)
    less_dr = because(f"{step.amount} {step.damage_type}, −{dr} for DR" if dr else "")
    stale = because("Treated since, so it is not fresh." if treated else "")
    tell_of_damage(state, sheet, step.replace(amount=through), less_dr, stale)
    disturb(state, sheet.id, step)


def pieces_against(sheet: Sheet, damage_type: str) -> list[Armor]:
    """The armor that is rated for it, that with most DR left first."""
    rated = [(armor.current(kind), armor) for armor in sheet.armor if (kind := armor.rated_for(damage_type))]
    return [armor for _, armor in sorted(rated, key=lambda pair: -pair[0])]


def _lose_armor(state: WorkingCampaign, sheet: Sheet, step: Hit) -> None:
    pieces = pieces_against(sheet, step.damage_type) if step.damage_type else []
    armor = step.armor or (pieces[0].id if pieces else None)
    lost = DamageArmor(who=sheet.id, armor=armor, damage_type=step.damage_type, amount=step.armor_lost)
    damage_armor(state, lost.replace(ago=step.ago))


def _add_wound(state: WorkingCampaign, inputs: Step) -> None:
    try:
        perform(state, {**inputs, "do": "wound"})
    except Refusal as refusal:
        refusal.field = ("wound", *refusal.field)
        raise


class AddWound(Bane, Harm, InjuryNotes):
    who: Ref
    name: Name = "Wound"


def wound(state: WorkingCampaign, step: AddWound) -> None:
    sheet = state.character(step.who)
    new = Wound(id=state.new_id("i"), name=step.name, suppressed=step.suppressed, **step.notes())
    state.put(sheet.with_injury(new).replace(patched=False))
    bane: Line | None = ("warning", f"Bane: {new.effect}") if new.effect else None
    name = f": {new.name}" if new.name != "Wound" else ""
    state.log(f"{sheet.name} takes a Wound{name}{step.earlier}.", bane, about=[sheet, new])
    disturb(state, sheet.id, step)
