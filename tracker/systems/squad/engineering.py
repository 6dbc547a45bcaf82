"""Holding the Engineers' rows of a worksheet to the rules, and turning them into jobs."""

from collections import Counter
from collections.abc import Container, Iterator, Sequence
from typing import Literal

from tracker.engine.durations import HOUR
from tracker.engine.inputs import Helper
from tracker.engine.refusal import Refusal
from tracker.engine.values import Model, Name, Path, Positive, Ref
from tracker.engine.wording import counted
from tracker.systems.squad import crew, supplies
from tracker.systems.squad.gear import armor_of, damage_type_of, percent, weapon_of
from tracker.systems.squad.healing import Terms
from tracker.systems.squad.jobs import Fitting, Repair, Roll, WeaponJob
from tracker.systems.squad.model import Game
from tracker.systems.squad.sheet import MOST_ACCURACY, Weapon


class RepairRow(Model):
    engineer: Helper
    who: Ref
    armor: Ref | None = None
    damage_type: Name | None = None
    amount: Positive = 1


class AccessoryRow(Model):
    engineer: Helper
    who: Ref
    weapon: Ref | None = None
    accessory: Name


class WeaponRow(Roll):
    engineer: Helper
    who: Ref
    weapon: Ref | None = None
    job: Literal["customise", "quality"]


def repairs(game: Game, terms: Terms, squad: Container[str], rows: Sequence[RepairRow]) -> Iterator[Repair]:
    spent, planned = Counter[str](), Counter[tuple[str, str, str]]()
    first_armor: dict[str, tuple[str, str]] = {}
    for place, row in enumerate(rows):
        at = ("repairs", place)
        person, engineer = crew.engineer(game, row.engineer, squad, (*at, "engineer"))
        sheet = crew.member(game, row.who, squad, (*at, "who"))
        armor = armor_of(sheet, row.armor, (*at, "armor"))
        kind = damage_type_of(armor, row.damage_type, (*at, "damage_type"))
        if not terms.is_lockdown:
            same = first_armor.setdefault(person.id, (sheet.id, armor.id)) == (sheet.id, armor.id)
            game.rule(same, f"{person.name} can work on only one armor in a Stim Break.", (*at, "amount"))
        spent[person.id] += row.amount
        budget = terms.dr_of(engineer)
        reason = (
            f"{person.name} can repair {budget} DR in a {terms.title}, and this makes {spent[person.id]}."
        )
        game.rule(spent[person.id] <= budget, reason, (*at, "amount"))
        left = armor.lost.get(kind, 0) - planned[sheet.id, armor.id, kind]
        whose = f"{sheet.name}'s {armor.name}"
        if (
            game.rule(left > 0, f"{whose} has no {kind} DR left to repair.", (*at, "amount"))
            and row.amount > left
        ):
            game.warn(f"{whose} needs only {left} {kind} DR.")
        planned[sheet.id, armor.id, kind] += row.amount
        yield Repair(who=sheet.id, by=person.id, armor=armor.id, damage_type=kind, amount=row.amount)


def accessories(game: Game, squad: Container[str], rows: Sequence[AccessoryRow]) -> Iterator[Fitting]:
    for place, row in enumerate(rows):
        at = ("accessories", place)
        person, _ = crew.engineer(game, row.engineer, squad, (*at, "engineer"))
        sheet = crew.member(game, row.who, squad, (*at, "who"))
        weapon = weapon_of(sheet, row.weapon, (*at, "weapon"))
        if row.accessory.casefold() in map(str.casefold, weapon.accessories):
            raise Refusal(f"{sheet.name}'s {weapon.name} already has {row.accessory}.", (*at, "accessory"))
        yield Fitting(who=sheet.id, by=person.id, weapon=weapon.id, accessory=row.accessory)


def check_roll(game: Game, weapon: Weapon | None, job: str, roll: Roll, at: Path) -> None:
    if job == "customise" and roll.quality is not None:
        raise Refusal("A Customisation changes accuracy, not Quality.", (*at, "quality"))
    if job == "quality" and roll.success and roll.quality is None:
        raise Refusal("Give the weapon's new Quality.", (*at, "quality"), "missing")
    if weapon and roll.quality is not None:
        change = f"the Quality of {weapon.name} from {weapon.quality} to {roll.quality}"
        if roll.success and roll.quality < weapon.quality:
            game.warn(f"The roll succeeded, yet this lowers {change}.")
        if roll.success is False and roll.quality > weapon.quality:
            game.warn(f"The roll failed, yet this raises {change}.")


def weapon_work(
    game: Game, terms: Terms, squad: Container[str], rows: Sequence[WeaponRow]
) -> Iterator[WeaponJob]:
    hours, cores = Counter[str](), supplies.free_cores(game)
    customised: set[tuple[str, str]] = set()
    reworked: dict[str, Weapon] = {}
    for place, row in enumerate(rows):
        at = ("weapon_work", place)
        with game.waivers() as waived:
            person, _ = crew.engineer(game, row.engineer, squad, (*at, "engineer"))
            sheet = crew.member(game, row.who, squad, (*at, "who"))
            weapon = weapon_of(sheet, row.weapon, (*at, "weapon"))
            hours[person.id] += 1
            most = terms.hours or 0
            reason = f"{person.name} can work on {counted(most, 'weapon')}: one an hour."
            game.rule(hours[person.id] <= most, reason, (*at, "engineer"))
            if row.job == "customise":
                whose, field = f"{sheet.name}'s {weapon.name}", (*at, "job")
                first = (sheet.id, weapon.id) not in customised
                game.rule(first, f"{whose} gets one Customisation attempt in a Lockdown.", field)
                game.rule(
                    weapon.accuracy < MOST_ACCURACY,
                    f"{whose} is at the cap of {percent(MOST_ACCURACY)}.",
                    field,
                )
                game.rule(
                    cores > 0, "A Customisation takes a core resource, and there is none to spare.", field
                )
                customised.add((sheet.id, weapon.id))
                cores -= supplies.customisation_cost(game, row)
            check_roll(game, reworked.get(weapon.id, weapon), row.job, row, at)
            if row.quality is not None:
                reworked[weapon.id] = weapon.but(quality=row.quality)
        yield WeaponJob(
            who=sheet.id,
            by=person.id,
            after=hours[person.id] * HOUR,
            waived=bool(waived),
            weapon=weapon.id,
            job=row.job,
            success=row.success,
            quality=row.quality,
        )
