"""The Lockdown: hours of sleep, in which a Medic's or an Engineer's jobs land one by one."""

from tracker.engine.base.durations import HOUR, spell
from tracker.engine.base.values import Flag, Json
from tracker.engine.model.inputs import Duration
from tracker.engine.model.journal import because
from tracker.engine.simulation.conditions import course
from tracker.systems.squad.jobs import Break, Job, Rows, WeaponJob
from tracker.systems.squad.model import Game
from tracker.systems.squad.options import Options
from tracker.systems.squad.rules.breaks import CallBreak, call, gather, land, planned
from tracker.systems.squad.rules.hits_recovery import Terms
from tracker.systems.squad.rules.repair_projects import count_toward_projects, warn_of_shared_hours
from tracker.systems.squad.rules.treatment import treat
from tracker.systems.squad.rules.weapon_work import (
    WeaponRow,
    ask_for_rolls,
    weapon_jobs,
    with_rolls,
    work_on_weapon,
)


class CallLockdown(CallBreak):
    takes: Duration | None = None
    facility: Flag = False
    weapon_work: Rows[WeaponRow] = ()


def lockdown_terms(options: Options, length: int = 0, *, facility: bool = False) -> Terms:
    return Terms(
        "Lockdown",
        options,
        options.lockdown_items,
        (options.lockdown_cap, options.lockdown_cap),
        fresh_only=False,
        dr=options.lockdown_dr,
        quick_repair=options.lockdown_quick_repair,
        length=length,
        asleep=True,
        facility=facility,
    )


def _in_words(*lengths: int) -> str:
    """`6 to 8 hours`."""
    lengths = tuple(dict.fromkeys(lengths))
    if any(length % HOUR for length in lengths) or lengths == (HOUR,):
        return " to ".join(map(spell, lengths))
    return f"{' to '.join(str(length // HOUR) for length in lengths)} hours"


def call_lockdown(game: Game, step: CallLockdown) -> None:
    start, squad = gather(game, step)
    shortest, longest = game.options.lockdown_takes, game.options.lockdown_longest
    takes = step.takes or shortest
    game.rule(shortest <= takes <= longest, f"A Lockdown takes {_in_words(shortest, longest)}.", "takes")
    terms = lockdown_terms(game.options, takes, facility=step.facility)
    work = Break(id=game.new_id("w"), kind="lockdown", start=start, length=takes, workers=tuple(squad))
    work = planned(game, work.but(facility=step.facility), terms, step)
    warn_of_shared_hours(game, work)
    call(game, work.but(weapon_work=tuple(weapon_jobs(game, terms, squad, step.weapon_work))), step)


def _can_land(job: Job) -> bool:
    return not isinstance(job, WeaponJob) or job.rolled


def _scheduled(work: Break) -> Break:
    """With its checkpoint at the next job that can land before the end."""
    times = (work.due(job) for job in work.jobs if _can_land(job))
    return work.but(checkpoint=min((at for at in times if at is not None), default=None))


def begin(game: Game, work: Break) -> None:
    for person in work.workers:
        end_suppressions(game, person)
    game.work[work.id] = _scheduled(work)


def end_suppressions(game: Game, person: str) -> None:
    for wound in game.party[person].injuries:
        if wound.suppressed:
            sheet = game.put(game.party[person].with_injury(wound.but(suppressed=False)))
            text = f"As the Lockdown starts, the Bane of {sheet.name}'s {wound.name} is active again."
            game.log(text, about=[sheet, wound])


def _worked(game: Game, work: Break, job: Job) -> bool:
    due = work.due(job)
    return due is not None and due <= game.now


def land_hours(game: Game, work: Break) -> None:
    def lands(job: Job) -> bool:
        return _worked(game, work, job) and _can_land(job)

    done, regained = work.keeping(lands), dict(work.regained)
    awake = lockdown_terms(game.options, work.length)._replace(asleep=False)
    for care in done.care:
        regained[care.who] = treat(game, awake, care)
    for job in done.weapon_work:
        work_on_weapon(game, job)
    game.work[work.id] = _scheduled(work.keeping(lambda job: not lands(job)).but(regained=regained))


def with_result(game: Game, work: Break, result: Json) -> Break:
    work = with_rolls(game, work, result)
    return _scheduled(work) if work.begun else work


def finish(game: Game, work: Break) -> None:
    """An hour's job that is not done by now is lost."""
    land(game, work, lockdown_terms(game.options, work.length))
    for person in work.workers:
        game.put(game.party[person].but(locks=(), patched=False))
    count_toward_projects(game, work)
    _ask_for_rolls(game, work)


def cut_short(game: Game, work: Break) -> None:
    if not work.begun or all(game.party[person].dead for person in work.workers):
        return
    if game.now - work.start >= game.options.lockdown_takes:
        finish(game, work)
        course.rested(game, work.workers, work.kind)
    else:
        nothing_else = because("Finished hours of work stand, and nothing else happens.")
        text = f"The Lockdown lasted less than {_in_words(game.options.lockdown_takes)}."
        game.log(text, nothing_else, about=work.workers)
        _ask_for_rolls(game, work)


def _ask_for_rolls(game: Game, work: Break) -> None:
    ask_for_rolls(game, tuple(job for job in work.weapon_work if _worked(game, work, job)))
