"""An Engineer's hours on weapons in a Lockdown, and the rolls that they wait for."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Sequence
from typing import Literal, TypeVar

from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import Json, Path, Ref
from tracker.engine.base.wording import counted
from tracker.engine.model.inputs import Helper
from tracker.engine.model.journal import Line, MovedLine, because, moved
from tracker.engine.simulation.work import begin
from tracker.systems.squad.jobs import Break, Roll, Rows, WeaponJob, WeaponWork
from tracker.systems.squad.model import WorkingCampaign, with_id
from tracker.systems.squad.options import Options
from tracker.systems.squad.rules.gear import percent, weapon_of
from tracker.systems.squad.rules.hits_recovery import Terms
from tracker.systems.squad.rules.specialists import acting_engineer, log_job, one_every, participant
from tracker.systems.squad.rules.stock import customisation_cost, free_cores
from tracker.systems.squad.sheet import Weapon

_WorkT = TypeVar("_WorkT", Break, WeaponWork)


class WeaponRow(Roll):
    engineer: Helper
    who: Ref
    weapon: Ref | None = None
    job: Literal["customise", "quality"]


class Rolls(Roll):
    """Either a roll for each unfinished weapon job, or a single roll for the first job that lacks one."""

    weapon_work: Rows[Roll] | None = None


def check_roll(state: WorkingCampaign, weapon: Weapon | None, job: str, roll: Roll, at: Path) -> None:
    if job == "customise" and roll.quality is not None:
        raise Refusal("A Customisation changes accuracy, not Quality.", (*at, "quality"))
    if job == "quality" and roll.success and roll.quality is None:
        raise Refusal("Give the weapon's new Quality.", (*at, "quality"), "missing")
    if weapon and roll.quality is not None:
        change = f"the Quality of {weapon.name} from {weapon.quality} to {roll.quality}"
        if roll.success and roll.quality < weapon.quality:
            state.warn(f"The roll succeeded, yet this lowers {change}.")
        if roll.success is False and roll.quality > weapon.quality:
            state.warn(f"The roll failed, yet this raises {change}.")


def weapon_jobs(
    state: WorkingCampaign, terms: Terms, squad: Container[str], rows: Sequence[WeaponRow]
) -> Iterator[WeaponJob]:
    turns, earlier, cores = Counter[str](), defaultdict[str, list[WeaponJob]](list), free_cores(state)
    takes = state.options.weapon_takes
    for place, row in enumerate(rows):
        at, most = ("weapon_work", place), terms.weapons
        with state.waivers() as not_an_engineer:
            person, _ = acting_engineer(state, row.engineer, squad, (*at, "engineer"))
        sheet = participant(state, row.who, squad, (*at, "who"))
        weapon = weapon_of(sheet, row.weapon, (*at, "weapon"))
        turns[person.id] += 1
        reason = f"{person.name} can work on {counted(most, 'weapon')}: {one_every(takes)}."
        held = [not not_an_engineer, state.require(turns[person.id] <= most, reason, (*at, "engineer"))]
        if row.job == "customise":
            limits = _customisation_limits(
                state.options, f"{sheet.name}'s {weapon.name}", weapon, earlier[weapon.id], cores
            )
            held += [state.require(holds, reason, (*at, "job")) for holds, reason in limits]
            cores -= customisation_cost(state, row)
        job = WeaponJob(
            who=sheet.id, by=person.id, after=turns[person.id] * takes, weapon=weapon.id, job=row.job
        )
        check_roll(state, _weapon_after(state, job, earlier[weapon.id]), row.job, row, at)
        job = job.replace(success=row.success, quality=row.quality, waived=not all(held))
        earlier[weapon.id].append(job)
        yield job


def _customisation_limits(
    options: Options, whose: str, weapon: Weapon, earlier: Sequence[WeaponJob], cores: int
) -> Iterator[tuple[bool, str]]:
    most, cost = options.customisation_attempts, options.customisation_cores
    attempts = "one Customisation attempt" if most == 1 else f"{most} Customisation attempts"
    yield sum(job.job == "customise" for job in earlier) < most, f"{whose} gets {attempts} in a Lockdown."
    yield (
        weapon.accuracy < options.most_accuracy,
        f"{whose} is at the cap of {percent(options.most_accuracy)}.",
    )
    price = "a core resource" if cost == 1 else f"{cost} core resources"
    yield (
        max(cores, 0) >= cost,
        f"A Customisation takes {price}, and there is {f'only {cores}' if cores > 0 else 'none'} to spare.",
    )


def accuracy_after_success(options: Options, weapon: Weapon) -> int:
    """The weapon's accuracy after a success. It passes the cap only if the GM overrode that rule."""
    accuracy = weapon.accuracy + options.customisation_gain
    return min(accuracy, options.most_accuracy) if weapon.accuracy < options.most_accuracy else accuracy


def spend_cores_on(
    state: WorkingCampaign, person: str, weapon: Weapon, accuracy: int, cost: int
) -> list[Line | None]:
    """Spend core resources to set a weapon's accuracy. Returns the journal lines."""
    spent = min(cost, state.campaign.cores)
    state.put(state.party[person].with_weapon(weapon.replace(accuracy=accuracy)))
    state.change(cores=state.campaign.cores - spent)
    # The cores are the squad's, so they are not told as a number of the weapon's owner.
    price = f"The squad spends {counted(spent, 'core resource')}, and has {state.campaign.cores} left."
    better: Line = ("good", f"Accuracy {percent(weapon.accuracy)} → {percent(accuracy)}")
    better = MovedLine.of(better, f"{weapon.name} accuracy", weapon.accuracy, accuracy)
    return [better if accuracy != weapon.accuracy else None, because(price if spent else "")]


def work_on_weapon(state: WorkingCampaign, job: WeaponJob) -> None:
    sheet = state.party[job.who]
    weapon = with_id(sheet.weapons, job.weapon)
    if weapon is None:
        return
    whose = f"{sheet.name}'s {weapon.name}"
    paid_for = state.campaign.cores >= state.options.customisation_cores
    if job.job == "quality":
        quality = weapon.quality if job.quality is None else job.quality
        state.put(sheet.with_weapon(weapon.replace(quality=quality)))
        verb = "fails to mend" if job.success is False else "works on"
        log_job(state, job, f"{verb} {whose}", moved(f"{weapon.name} Quality", weapon.quality, quality))
    elif not job.waived and (not paid_for or weapon.accuracy >= state.options.most_accuracy):
        reason = "It is at the cap." if paid_for else "No core resource is left."
        log_job(state, job, f"cannot customise {whose}", because(reason))
    else:
        accuracy = accuracy_after_success(state.options, weapon) if job.success else weapon.accuracy
        lines = spend_cores_on(state, sheet.id, weapon, accuracy, customisation_cost(state, job))
        log_job(state, job, f"{'customises' if job.success else 'fails to customise'} {whose}", *lines)


def ask_for_rolls(state: WorkingCampaign, jobs: tuple[WeaponJob, ...]) -> None:
    """Raise one prompt for all of these jobs, whose hours have been worked."""
    if jobs:
        engineers = tuple(dict.fromkeys(job.by for job in jobs if job.by))
        # An Engineer who is among the patients is not said to be treating the others.
        soldiers = dict.fromkeys(
            (*(job.who for job in jobs), *(engineer for engineer in engineers if engineer in state.party))
        )
        waiting = WeaponWork(id=state.new_id("w"), start=state.now, length=0, weapon_work=jobs)
        begin(state, waiting.replace(workers=engineers, patients=tuple(soldiers)))


def _weapon_after(state: WorkingCampaign, job: WeaponJob, earlier: Sequence[WeaponJob]) -> Weapon | None:
    """The job's weapon, with the Quality that the earlier jobs leave it."""
    weapon = with_id(state.party[job.who].weapons, job.weapon)
    qualities = [
        other.quality for other in earlier if other.weapon == job.weapon and other.quality is not None
    ]
    return weapon.replace(quality=qualities[-1]) if weapon and qualities else weapon


def with_rolls(state: WorkingCampaign, work: _WorkT, result: Json) -> _WorkT:
    """The work holding the rolls in a result. A result of None takes every roll back."""
    jobs: Sequence[WeaponJob] = work.weapon_work
    if not jobs:
        raise Refusal("No weapon work is left to take a result.", "result")
    given = state.read(Rolls, {"weapon_work": [{}] * len(jobs)} if result is None else result, ("result",))
    rolls: dict[int, tuple[Roll, Path]]
    if given.weapon_work is None:
        first = next((place for place, job in enumerate(jobs) if not job.rolled), 0)
        rolls = {first: (given, ("result",))}
    elif len(given.weapon_work) == len(jobs) and not given.rolled:
        rolls = {
            place: (roll, ("result", "weapon_work", place)) for place, roll in enumerate(given.weapon_work)
        }
    else:
        raise Refusal(f"Give {counted(len(jobs), 'roll')}, one for each job.", ("result", "weapon_work"))
    if result is not None and not any(roll.rolled for roll in (*jobs, *(roll for roll, _ in rolls.values()))):
        raise Refusal("Say whether the roll succeeded.", "result", "missing")
    held = list(jobs)
    for place, (roll, at) in rolls.items():
        check_roll(state, _weapon_after(state, jobs[place], held[:place]), jobs[place].job, roll, at)
        held[place] = jobs[place].replace(success=roll.success, quality=roll.quality)
    return work.replace(weapon_work=tuple(held))


def awaits_rolls(state: WorkingCampaign, work: WeaponWork) -> bool:
    return not all(job.rolled for job in work.weapon_work)


def apply_rolls(state: WorkingCampaign, work: WeaponWork) -> None:
    for job in work.weapon_work:
        work_on_weapon(state, job)
