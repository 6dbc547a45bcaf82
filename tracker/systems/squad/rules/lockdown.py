"""The Lockdown: hours of sleep, during which Medics and Engineers finish their jobs one by one."""

from tracker.engine.base.durations import HOUR, format_duration
from tracker.engine.base.values import Flag, Json
from tracker.engine.model.inputs import Duration
from tracker.engine.model.journal import because
from tracker.engine.simulation.conditions import course
from tracker.systems.squad.jobs import Break, Job, Rows, WeaponJob
from tracker.systems.squad.model import WorkingCampaign
from tracker.systems.squad.options import Options
from tracker.systems.squad.rules.breaks import CallBreak, apply_break, book_break, claim_squad, with_plan
from tracker.systems.squad.rules.hits_recovery import Terms
from tracker.systems.squad.rules.repair_projects import count_toward_projects, warn_of_shared_hours
from tracker.systems.squad.rules.treatment import apply_care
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
        return " to ".join(map(format_duration, lengths))
    return f"{' to '.join(str(length // HOUR) for length in lengths)} hours"


def call_lockdown(state: WorkingCampaign, step: CallLockdown) -> None:
    start, squad = claim_squad(state, step)
    shortest, longest = state.options.lockdown_takes, state.options.lockdown_longest
    takes = step.takes or shortest
    state.require(shortest <= takes <= longest, f"A Lockdown takes {_in_words(shortest, longest)}.", "takes")
    terms = lockdown_terms(state.options, takes, facility=step.facility)
    work = Break(id=state.new_id("w"), kind="lockdown", start=start, length=takes, workers=tuple(squad))
    work = with_plan(state, work.replace(facility=step.facility), terms, step)
    warn_of_shared_hours(state, work)
    jobs = tuple(weapon_jobs(state, terms, squad, step.weapon_work))
    book_break(state, work.replace(weapon_work=jobs), step)


def _is_ready(job: Job) -> bool:
    return not isinstance(job, WeaponJob) or job.rolled


def _scheduled(work: Break) -> Break:
    """Set the checkpoint to when the next timed job is due, skipping jobs that wait for a roll."""
    times = (work.due(job) for job in work.jobs if _is_ready(job))
    return work.replace(checkpoint=min((at for at in times if at is not None), default=None))


def begin(state: WorkingCampaign, work: Break) -> None:
    for person in work.workers:
        end_suppressions(state, person)
    state.work[work.id] = _scheduled(work)


def end_suppressions(state: WorkingCampaign, person: str) -> None:
    for wound in state.party[person].injuries:
        if wound.suppressed:
            sheet = state.put(state.party[person].with_injury(wound.replace(suppressed=False)))
            text = f"As the Lockdown starts, the Bane of {sheet.name}'s {wound.name} is active again."
            state.log(text, about=[sheet, wound])


def _worked(state: WorkingCampaign, work: Break, job: Job) -> bool:
    due = work.due(job)
    return due is not None and due <= state.now


def finish_timed_jobs(state: WorkingCampaign, work: Break) -> None:
    def is_done(job: Job) -> bool:
        return _worked(state, work, job) and _is_ready(job)

    done, regained = work.with_jobs_where(is_done), dict(work.regained)
    awake = lockdown_terms(state.options, work.length)._replace(asleep=False)
    for care in done.care:
        regained[care.who] = apply_care(state, awake, care)
    for job in done.weapon_work:
        work_on_weapon(state, job)
    remaining = work.with_jobs_where(lambda job: not is_done(job))
    state.work[work.id] = _scheduled(remaining.replace(regained=regained))


def with_result(state: WorkingCampaign, work: Break, result: Json) -> Break:
    work = with_rolls(state, work, result)
    return _scheduled(work) if work.begun else work


def finish(state: WorkingCampaign, work: Break) -> None:
    """End the Lockdown. Any timed job that is not done by now is lost."""
    apply_break(state, work, lockdown_terms(state.options, work.length))
    for person in work.workers:
        state.put(state.party[person].replace(locks=(), patched=False))
    count_toward_projects(state, work)
    _ask_for_rolls(state, work)


def cut_short(state: WorkingCampaign, work: Break) -> None:
    if not work.begun or all(state.party[person].dead for person in work.workers):
        return
    if state.now - work.start >= state.options.lockdown_takes:
        with course.finishing_rest(state, work.workers, work.kind):
            finish(state, work)
    else:
        nothing_else = because("Finished hours of work stand, and nothing else happens.")
        text = f"The Lockdown lasted less than {_in_words(state.options.lockdown_takes)}."
        state.log(text, nothing_else, about=work.workers)
        _ask_for_rolls(state, work)


def _ask_for_rolls(state: WorkingCampaign, work: Break) -> None:
    ask_for_rolls(state, tuple(job for job in work.weapon_work if _worked(state, work, job)))
