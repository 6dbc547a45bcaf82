"""Finding, listing and editing a soldier's armor and weapons, and keeping a sheet consistent."""

import re
from collections.abc import Iterator, Sequence
from itertools import count
from typing import Annotated, TypeVar

from pydantic import Field

from tracker.engine.game import find
from tracker.engine.inputs import Inputs
from tracker.engine.journal import because
from tracker.engine.refusal import Refusal
from tracker.engine.system import Revision
from tracker.engine.values import MAX_COUNT, Flag, Model, Name, Names, Number, Path, Ref, Whole
from tracker.engine.wording import listed, quoted, signed
from tracker.systems.squad.model import Game
from tracker.systems.squad.sheet import Armor, Gear, Sheet, Weapon

GearT = TypeVar("GearT", bound=Gear)
_LONGEST_STEM = 16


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


class EditWeapon(Inputs):
    who: Ref
    weapon: Ref | None = None
    name: Name | None = None
    quality: Number = 0
    accuracy: Number = 0
    familiarity: Number = 0
    accessories: Names = ()
    remove: Flag = False


def _one_of(gear: Sequence[GearT], ref: str | None, what: str, sheet: Sheet, field: str | Path) -> GearT:
    if ref is not None:
        return find(gear, ref, f"{what} of {sheet.name}'s", field)
    if len(gear) != 1:
        raise Refusal(f"Say which {what}." if gear else f"{sheet.name} has no {what} listed.", field)
    return gear[0]


def armor_of(sheet: Sheet, ref: str | None, field: str | Path = "armor") -> Armor:
    """The armor of that name. One who has only one need not name it."""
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


def weapon_line(weapon: Weapon) -> str:
    accuracy, familiarity = percent(weapon.accuracy), signed(weapon.familiarity)
    return f"Quality {weapon.quality} · accuracy {accuracy} · Familiarity {familiarity}"


def revise(sheet: Sheet, revision: Revision) -> Sheet:
    hits = revision.pool("hits", sheet.hits, sheet.max_hits)
    missing = sheet.max_hits - hits
    if "fresh" in revision.given and sheet.fresh > missing:
        raise Refusal(f"Fresh damage cannot be more than the {missing} HITS that are missing.", "fresh")
    # A roster may put zeros in the Medic columns of those who are not Medics.
    is_medic = sheet.medic and (sheet.medic.tier or sheet.medic.rank)
    return sheet.but(
        hits=hits,
        fresh=min(_still_fresh(sheet, revision), missing),
        medic=sheet.medic if is_medic else None,
        armor=tuple(_identified([_checked(armor) for armor in sheet.armor], f"{sheet.id}.a")),
        weapons=tuple(_identified(sheet.weapons, f"{sheet.id}.w")),
    )


def _still_fresh(sheet: Sheet, revision: Revision) -> int:
    """HITS that a correction gives back take the latest damage away, and that is the fresh damage."""
    before = revision.before
    if not isinstance(before, Sheet) or "fresh" in revision.given:
        return sheet.fresh
    given_back = min(sheet.hits - before.hits, before.missing - sheet.missing)
    return max(sheet.fresh - max(given_back, 0), 0)


def _checked(armor: Armor) -> Armor:
    if len({kind.casefold() for kind in armor.dr}) < len(armor.dr):
        raise Refusal(f"{armor.name} lists a damage type twice.", "armor")
    for kind, lost in armor.lost.items():
        if kind not in armor.dr or lost > armor.dr[kind]:
            raise Refusal(f"{armor.name} cannot have lost more {kind} DR than it has.", "armor")
    return armor.but(lost={kind: lost for kind, lost in armor.lost.items() if lost})


def _identified(gear: Sequence[GearT], prefix: str) -> Iterator[GearT]:
    """The gear with ids that are unique in the campaign, because each starts with its owner's.

    A new id holds the name, so that booked jobs still find gear whose list was typed in again.
    """
    ours = re.compile(rf"{re.escape(prefix)}\..*\.[0-9]+", re.DOTALL)
    holders = {one.id: place for place, one in enumerate(gear) if ours.fullmatch(one.id)}
    for place, one in enumerate(gear):
        if holders.get(one.id) != place:
            stem = f"{prefix}.{one.name.casefold()[:_LONGEST_STEM]}"
            one = one.but(id=next(key for number in count(1) if (key := f"{stem}.{number}") not in holders))
            holders[one.id] = place
        yield one


def _put_gear(game: Game, sheet: Sheet, key: str, old: Gear | None, new: Gear | None, told: str = "") -> None:
    gear = [new if one is old else one for one in getattr(sheet, key)] + [None if old else new]
    game.put(revise(sheet.but(**{key: tuple(filter(None, gear))}), Revision(frozenset(), new=False)))
    if new:
        text = (
            f"The record of {sheet.name}'s {new.name} is corrected."
            if old
            else f"{sheet.name} now has {new.name}."
        )
        game.log(text, because(told), about=[sheet], private=bool(old))
    elif old:
        game.log(f"{sheet.name} no longer has {old.name}.", about=[sheet])


def edit_armor(game: Game, step: EditArmor) -> None:
    sheet = game.anyone(step.who)
    old = armor_of(sheet, step.armor) if step.armor or step.remove else None
    if step.remove:
        _put_gear(game, sheet, "armor", old, None)
        return
    armor = game.read(Armor, {**dict(old or ()), **step.model_dump(include={"name"}, exclude_none=True)})
    if step.ratings is not None:
        armor = armor.but(dr={}, lost={})
    for place, rating in enumerate(step.ratings or ()):
        kind, current = rating.damage_type, rating.maximum if rating.current is None else rating.current
        if armor.rated_for(kind):
            raise Refusal(f"{quoted(kind)} is listed twice.", ("ratings", place, "damage_type"))
        if current > rating.maximum:
            raise Refusal(
                f"DR cannot be above its maximum of {rating.maximum}.", ("ratings", place, "current")
            )
        armor = armor.but(dr={**armor.dr, kind: rating.maximum}).with_current(kind, current)
    _put_gear(game, sheet, "armor", old, armor, armor_line(armor))


def edit_weapon(game: Game, step: EditWeapon) -> None:
    sheet = game.anyone(step.who)
    old = weapon_of(sheet, step.weapon) if step.weapon or step.remove else None
    if step.remove:
        _put_gear(game, sheet, "weapons", old, None)
        return
    given = step.model_dump(include=step.model_fields_set & Weapon.model_fields.keys())
    weapon = game.read(Weapon, {**dict(old or ()), **given})
    _put_gear(game, sheet, "weapons", old, weapon, weapon_line(weapon))
