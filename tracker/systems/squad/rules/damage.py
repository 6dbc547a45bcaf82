"""A hit: damage less DR, which is fresh until it is treated, and the armor and the Wound that it may cost."""

from typing import Annotated

from pydantic import BeforeValidator

from tracker.engine.actions.harm import Damage, tell_of_damage
from tracker.engine.base.durations import spell
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import Flag, Name, Ref, Step, Whole
from tracker.engine.model.journal import because
from tracker.engine.simulation.play import perform
from tracker.engine.simulation.work import disturb
from tracker.systems.squad.model import Game
from tracker.systems.squad.rules.armor import DamageArmor, damage_armor
from tracker.systems.squad.sheet import HITS, Armor, Sheet, name_alone


class Hit(Damage):
    damage_type: Name | None = None
    """The soldier's DR of that type comes off."""
    armor_lost: Whole = 0
    """The DR of that type that the hit then tears off their armor."""
    armor: Ref | None = None
    wound: Annotated[Step | None, BeforeValidator(name_alone)] = None
    """The name of a Wound that comes with it, or inputs of the `wound` step."""
    treated: Flag = False
    """It has had its treatment already, so it is not fresh."""


def _treated_since(sheet: Sheet, at: int) -> bool:
    return sheet.treated_at is not None and at < sheet.treated_at


def harm(game: Game, sheet: Sheet, amount: int, at: int) -> Sheet:
    after = HITS.changed(sheet, -amount)
    if not _treated_since(sheet, at):
        after = after.but(fresh=sheet.fresh + sheet.hits - after.hits, patched=False)
    return game.put(after)


def heal(game: Game, sheet: Sheet, amount: int) -> Sheet:
    """It is no treatment, so damage stays fresh for as long as it is missing."""
    return game.put(HITS.changed(sheet, amount).within_missing())


def damage(game: Game, step: Hit) -> None:
    """Ruling: DR comes off as it stood before the hit."""
    sheet = game.character(step.who)
    dr = sheet.dr_against(step.damage_type) if step.damage_type else 0
    if step.damage_type and sheet.armor and not pieces_against(sheet, step.damage_type):
        game.warn(f"{sheet.name} has no DR against {step.damage_type}, so nothing comes off.")
    if step.amount > dr:
        _suffer(game, sheet, step, dr)
    else:
        text = f"{sheet.name}'s armor stops {step.amount} {step.damage_type} damage{step.earlier}."
        game.log(text, because(f"DR {dr}"), about=[sheet])
    if step.armor_lost:
        _lose_armor(game, sheet, step)
    if step.wound is not None:
        _add_wound(
            game, {**step.wound, "who": sheet.id, "ago": spell(step.ago), "interrupts": step.interrupts}
        )


def _suffer(game: Game, sheet: Sheet, step: Hit, dr: int) -> None:
    through, at = step.amount - dr, game.now - step.ago
    if treated := step.treated or _treated_since(sheet, at):
        game.put(HITS.changed(sheet, -through))
    else:
        harm(game, sheet, through, at)
    less_dr = because(f"{step.amount} {step.damage_type} − {dr} DR = {through}" if dr else "")
    stale = because("Treated since, so it is not fresh." if treated else "")
    tell_of_damage(game, sheet, step.but(amount=through), less_dr, stale)
    disturb(game, sheet.id, step)


def pieces_against(sheet: Sheet, damage_type: str) -> list[Armor]:
    """The armor that is rated for it, that with most DR left first."""
    rated = [(armor.current(kind), armor) for armor in sheet.armor if (kind := armor.rated_for(damage_type))]
    return [armor for _, armor in sorted(rated, key=lambda one: -one[0])]


def _lose_armor(game: Game, sheet: Sheet, step: Hit) -> None:
    pieces = pieces_against(sheet, step.damage_type) if step.damage_type else []
    armor = step.armor or (pieces[0].id if pieces else None)
    lost = DamageArmor(who=sheet.id, armor=armor, damage_type=step.damage_type, amount=step.armor_lost)
    damage_armor(game, lost.but(ago=step.ago))


def _add_wound(game: Game, inputs: Step) -> None:
    try:
        perform(game, {**inputs, "do": "wound"})
    except Refusal as refusal:
        refusal.field = ("wound", *refusal.field)
        raise
