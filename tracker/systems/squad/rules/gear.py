"""A soldier's armor and weapons: finding a piece, wording it, and changing the list."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from tracker.engine.api.pool import Revision
from tracker.engine.api.working_campaign import find
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import MAX_COUNT, Flag, Model, Name, Path, Ref, Whole
from tracker.engine.base.wording import listed, quoted, signed
from tracker.engine.model.inputs import Inputs
from tracker.engine.model.journal import because
from tracker.systems.squad.corrections import revise
from tracker.systems.squad.model import WorkingCampaign
from tracker.systems.squad.rules.lost_jobs import warn_of_jobs_on
from tracker.systems.squad.sheet import Armor, Gear, GearT, Sheet, Weapon, WeaponStats


class Rating(Model):
    damage_type: Name
    maximum: Whole
    current: Whole | None = None


class EditArmor(Inputs):
    who: Ref
    armor: Ref | None = None
    name: Name | None = None
    ratings: Annotated[tuple[Rating, ...], Field(max_length=MAX_COUNT)] | None = None
    remove: Flag = False


class EditWeapon(WeaponStats, Inputs):
    who: Ref
    weapon: Ref | None = None
    name: Name | None = None
    remove: Flag = False


def _one_of(gear: Sequence[GearT], ref: str | None, what: str, sheet: Sheet, field: str | Path) -> GearT:
    if ref is not None:
        return find(gear, ref, f"{what} of {sheet.name}'s", field)
    if len(gear) != 1:
        raise Refusal(f"Say which {what}." if gear else f"{sheet.name} has no {what} listed.", field)
    return gear[0]


def armor_of(sheet: Sheet, ref: str | None, field: str | Path = "armor") -> Armor:
    """The armor of that name. The name may be left out if the soldier has only one piece."""
    return _one_of(sheet.armor, ref, "armor", sheet, field)


def weapon_of(sheet: Sheet, ref: str | None, field: str | Path = "weapon") -> Weapon:
    return _one_of(sheet.weapons, ref, "weapon", sheet, field)


def damage_type_of(armor: Armor, given: str | None, field: str | Path = "damage_type") -> str:
    if given is None and len(armor.dr) == 1:
        return next(iter(armor.dr))
    if given is None:
        raise Refusal("Say which damage type.", field, "missing")
    if (kind := armor.rated_for(given)) is None:
        rated = listed(armor.dr) or "nothing"
        raise Refusal(f"{armor.name} has no DR against {quoted(given)}. It is rated for {rated}.", field)
    return kind


def percent(accuracy: int) -> str:
    return f"{signed(accuracy)}%"


def armor_line(armor: Armor) -> str:
    return " · ".join(f"{kind} {armor.current(kind)} / {most}" for kind, most in armor.dr.items())


def dr_line(sheet: Sheet) -> str:
    """`DR Ballistic 4 · Energy 2`, or nothing for one who has no armor."""
    types = " · ".join(f"{kind} {dr}" for kind, dr in sheet.dr().items())
    return types and f"DR {types}"


def weapon_line(weapon: Weapon) -> str:
    accuracy, familiarity = percent(weapon.accuracy), signed(weapon.familiarity)
    return f"Quality {weapon.quality} · accuracy {accuracy} · Familiarity {familiarity}"


def _put_gear(
    state: WorkingCampaign, sheet: Sheet, key: str, old: Gear | None, new: Gear | None, told: str = ""
) -> None:
    gear = [new if piece is old else piece for piece in getattr(sheet, key)] + [None if old else new]
    state.put(revise(sheet.replace(**{key: tuple(filter(None, gear))}), Revision()))
    if new:
        corrected = f"{sheet.name}'s {new.name} is corrected."
        text = corrected if old else f"{sheet.name} now has {new.name}."
        state.log(text, because(told), about=[sheet], private=bool(old))
    elif old:
        warn_of_jobs_on(state, old)
        state.log(f"{sheet.name} no longer has {old.name}.", about=[sheet])


def edit_armor(state: WorkingCampaign, step: EditArmor) -> None:
    sheet = state.anyone(step.who)
    old = armor_of(sheet, step.armor) if step.armor or step.remove else None
    if step.remove:
        _put_gear(state, sheet, "armor", old, None)
        return
    armor = state.read(Armor, {**dict(old or ()), **step.model_dump(include={"name"}, exclude_none=True)})
    if step.ratings is not None:
        armor = armor.replace(dr={}, lost={})
    for place, rating in enumerate(step.ratings or ()):
        kind, current = rating.damage_type, rating.maximum if rating.current is None else rating.current
        if armor.rated_for(kind):
            raise Refusal(f"{quoted(kind)} is listed twice.", ("ratings", place, "damage_type"))
        if current > rating.maximum:
            raise Refusal(
                f"DR cannot be above its maximum of {rating.maximum}.", ("ratings", place, "current")
            )
        armor = armor.replace(dr={**armor.dr, kind: rating.maximum}).with_current(kind, current)
    _put_gear(state, sheet, "armor", old, armor, armor_line(armor))


def edit_weapon(state: WorkingCampaign, step: EditWeapon) -> None:
    sheet = state.anyone(step.who)
    old = weapon_of(sheet, step.weapon) if step.weapon or step.remove else None
    if step.remove:
        _put_gear(state, sheet, "weapons", old, None)
        return
    given = step.model_dump(include=step.model_fields_set & Weapon.model_fields.keys())
    weapon = state.read(Weapon, {**dict(old or ()), **given})
    _put_gear(state, sheet, "weapons", old, weapon, weapon_line(weapon))
