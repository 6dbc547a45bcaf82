"""An Engineer's jobs landing, on the gear as it then is, and the rolls that weapon work waits for."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from tracker.engine.journal import Line, because, moved
from tracker.engine.refusal import Refusal
from tracker.engine.values import MAX_LIST, Json, Path
from tracker.engine.wording import counted
from tracker.engine.work import begin
from tracker.systems.squad.engineering import check_roll
from tracker.systems.squad.gear import percent
from tracker.systems.squad.jobs import Fitting, Job, Repair, Roll, WeaponJob, WeaponWork
from tracker.systems.squad.model import Game, with_id
from tracker.systems.squad.sheet import MOST_ACCURACY, Weapon
from tracker.systems.squad.supplies import customisation_cost


class Rolls(Roll):
    """One roll for each weapon job that has yet to land, or a single one for the first that lacks its roll."""

    weapon_work: Annotated[tuple[Roll, ...], Field(max_length=MAX_LIST)] | None = None


def _log(game: Game, job: Job, deed: str, *lines: Line | None) -> None:
    engineer = job.by or job.who
    game.log(f"{game.person(engineer).name} {deed}.", *lines, about=[engineer, job.who])


def repair(game: Game, job: Repair) -> None:
    sheet = game.party[job.who]
    armor = with_id(sheet.armor, job.armor)
    if armor and (kind := armor.rated_for(job.damage_type)) and kind in armor.lost:
        after = armor.with_current(kind, armor.current(kind) + job.amount)
        game.put(sheet.with_armor(after))
        change = moved(f"DR against {kind}", armor.current(kind), after.current(kind))
        _log(game, job, f"repairs {sheet.name}'s {armor.name}", change)


def fit(game: Game, job: Fitting) -> None:
    sheet = game.party[job.who]
    weapon = with_id(sheet.weapons, job.weapon)
    if weapon and job.accessory.casefold() not in map(str.casefold, weapon.accessories):
        game.put(sheet.with_weapon(weapon.but(accessories=(*weapon.accessories, job.accessory))))
        _log(game, job, f"fits {job.accessory} to {sheet.name}'s {weapon.name}")


def retuned(game: Game, person: str, weapon: Weapon, accuracy: int, cost: int) -> list[Line | None]:
    """Spend core resources on a weapon's accuracy, and say what moved."""
    cores = game.campaign.cores
    game.put(game.party[person].with_weapon(weapon.but(accuracy=accuracy)))
    game.change(cores=max(cores - cost, 0))
    better: Line = ("good", f"Accuracy {percent(weapon.accuracy)} → {percent(accuracy)}")
    return [
        better if accuracy != weapon.accuracy else None,
        moved("Core resources", cores, game.campaign.cores),
    ]


def work_on_weapon(game: Game, job: WeaponJob) -> None:
    sheet = game.party[job.who]
    weapon = with_id(sheet.weapons, job.weapon)
    if weapon is None:
        return
    whose = f"{sheet.name}'s {weapon.name}"
    if job.job == "quality":
        quality = weapon.quality if job.quality is None else job.quality
        game.put(sheet.with_weapon(weapon.but(quality=quality)))
        verb = "fails to mend" if job.success is False else "works on"
        _log(game, job, f"{verb} {whose}", moved("Quality", weapon.quality, quality))
    elif not job.waived and (not game.campaign.cores or weapon.accuracy >= MOST_ACCURACY):
        reason = "It is at the cap." if game.campaign.cores else "No core resource is left."
        _log(game, job, f"cannot customise {whose}", because(reason))
    else:
        accuracy = weapon.accuracy + bool(job.success)
        lines = retuned(game, sheet.id, weapon, accuracy, customisation_cost(game, job))
        _log(game, job, f"{'customises' if job.success else 'fails to customise'} {whose}", *lines)


def ask_for_rolls(game: Game, jobs: tuple[WeaponJob, ...]) -> None:
    """Raise one prompt for all of these jobs, whose hours have been worked."""
    if jobs:
        engineers = tuple(dict.fromkeys(job.by for job in jobs if job.by))
        # An Engineer who is among the patients is not said to be treating the others.
        soldiers = dict.fromkeys(
            (*(job.who for job in jobs), *(one for one in engineers if one in game.party))
        )
        waiting = WeaponWork(id=game.new_id("w"), start=game.now, length=0, weapon_work=jobs)
        begin(game, waiting.but(workers=engineers, patients=tuple(soldiers)))


def forget_rolls_of_the_removed(game: Game) -> None:
    """Removing a Lockdown's last soldier cuts it short, which asks for their rolls just before they go."""
    for work in list(game.work.values()):
        if isinstance(work, WeaponWork) and game.party.keys().isdisjoint(work.patients):
            del game.work[work.id]


def _weapon_after(game: Game, job: WeaponJob, earlier: Sequence[WeaponJob]) -> Weapon | None:
    """The job's weapon, with the Quality that the earlier jobs leave it."""
    weapon = with_id(game.party[job.who].weapons, job.weapon)
    qualities = [one.quality for one in earlier if one.weapon == job.weapon and one.quality is not None]
    return weapon.but(quality=qualities[-1]) if weapon and qualities else weapon


def with_rolls(game: Game, jobs: Sequence[WeaponJob], result: Json) -> tuple[WeaponJob, ...]:
    """The jobs holding the rolls in a result. A result of None takes every roll back."""
    if not jobs:
        raise Refusal("No weapon work is left to take a result.", "result")
    given = game.read(Rolls, {"weapon_work": [{}] * len(jobs)} if result is None else result, ("result",))
    rolls: dict[int, tuple[Roll, Path]]
    if given.weapon_work is None:
        first = next((place for place, job in enumerate(jobs) if not job.rolled), 0)
        rolls = {first: (given, ("result",))}
    elif len(given.weapon_work) == len(jobs) and not given.rolled:
        rolls = {
            place: (one, ("result", "weapon_work", place)) for place, one in enumerate(given.weapon_work)
        }
    else:
        raise Refusal(f"Give {counted(len(jobs), 'roll')}, one for each job.", ("result", "weapon_work"))
    if result is not None and not any(roll.rolled for roll in (*jobs, *(one for one, _ in rolls.values()))):
        raise Refusal("Say whether the roll succeeded.", "result", "missing")
    held = list(jobs)
    for place, (roll, at) in rolls.items():
        check_roll(game, _weapon_after(game, jobs[place], held[:place]), jobs[place].job, roll, at)
        held[place] = jobs[place].but(success=roll.success, quality=roll.quality)
    return tuple(held)
