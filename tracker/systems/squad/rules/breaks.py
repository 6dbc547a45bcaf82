"""What a Stim Break and a Lockdown share: checking the plan, booking it, and applying it at the end."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from tracker.engine.api.working_campaign import matching
from tracker.engine.base.durations import format_duration
from tracker.engine.base.refusal import M
from tracker.engine.base.values import Flag, Label
from tracker.engine.base.wording import listed
from tracker.engine.model.journal import Line, because, stamp
from tracker.engine.simulation.clock import run_to
from tracker.engine.simulation.rests import BookRest
from tracker.engine.simulation.work import book, claim
from tracker.systems.squad.jobs import Break, Care, Rows, WeaponWork
from tracker.systems.squad.model import WorkingCampaign
from tracker.systems.squad.rules.armor import RepairRow, repair, repair_jobs
from tracker.systems.squad.rules.care_limits import CarePlan, CareRow
from tracker.systems.squad.rules.hits_recovery import Terms
from tracker.systems.squad.rules.specialists import warn_if_down
from tracker.systems.squad.rules.stock import free_stock
from tracker.systems.squad.rules.treatment import apply_care
from tracker.systems.squad.sheet import Sheet


class CallBreak(BookRest):
    overwatch: Label | None = None
    """A soldier, or whatever else keeps watch."""
    care: Rows[CareRow] = ()
    repairs: Rows[RepairRow] = ()
    suggest: Flag = False
    """Fill in `care` and `repairs`, each if it is empty."""
    use_items: Flag = True
    """Whether a suggestion may spend stock."""


def claim_squad(state: WorkingCampaign, step: CallBreak) -> tuple[int, dict[str, Sheet]]:
    """When the break starts, and who is in it."""
    called = state.characters(step.who)
    start = claim(state, called, "who", step.start)
    return start, {sheet.id: state.party[sheet.id] for sheet in called}


def sheets_at(state: WorkingCampaign, start: int) -> dict[str, Sheet]:
    """Every sheet as booked work will leave it by `start`. Weapon work is skipped, as it may wait for a roll."""
    if start <= state.now:
        return dict(state.party)
    work = (
        work.replace(weapon_work=()) if isinstance(work, Break) else work
        for work in state.work.values()
        if work.start < start and not isinstance(work, WeaponWork)
    )
    trial: WorkingCampaign = WorkingCampaign(state.system, state.with_only(state.party.values(), work, ()))
    trial.keeps_journal = False
    run_to(trial, start)
    return trial.party


def with_plan(state: WorkingCampaign, work: Break, terms: Terms, step: CallBreak) -> Break:
    then = sheets_at(state, work.start)
    squad = {person: then[person] for person in work.workers}
    sheets = list(squad.values())
    care: Sequence[CareRow] = step.care
    repairs: Sequence[RepairRow] = step.repairs
    if step.suggest:
        from tracker.systems.squad.suggest.plan import suggest_care
        from tracker.systems.squad.suggest.repairs import suggest_repairs

        plan_care = partial(suggest_care, state, terms, sheets, sheets, use_items=step.use_items)
        care = care or _as_suggested(state, step, CareRow, plan_care)
        repairs = repairs or _as_suggested(
            state, step, RepairRow, partial(suggest_repairs, terms, sheets, sheets)
        )
    if terms.is_lockdown and work.start > state.now:
        _warn_of_banes(state, sheets)
    plan = CarePlan(state, terms, squad)
    for place, row in enumerate(care):
        plan.add(row, ("care", place))
    return work.replace(care=tuple(plan.jobs), repairs=tuple(repair_jobs(state, terms, squad, repairs)))


def _as_suggested(
    state: WorkingCampaign, step: CallBreak, model: type[M], suggest: Callable[[], Sequence[M]]
) -> list[M]:
    """Suggest rows once and reuse them in replays, unless the GM changes who takes part or `use_items`."""
    key = f"plan {model.__name__} {step.who} {step.use_items}"
    rows = state.decided(
        key, lambda: [row.model_dump(mode="json", exclude_defaults=True) for row in suggest()]
    )
    return [model.model_validate(row) for row in rows]


def _warn_of_banes(state: WorkingCampaign, squad: Sequence[Sheet]) -> None:
    banes = (
        f"{sheet.name}'s {wound.name}" for sheet in squad for wound in sheet.injuries if wound.suppressed
    )
    if names := listed(banes, most=4):
        state.warn(f"When the Lockdown starts, it ends the suppression of {names}.")


def book_break(state: WorkingCampaign, work: Break, step: CallBreak) -> None:
    watch = step.overwatch or ""
    watchers = [state.character(watch, "overwatch")] if matching(state.party.values(), watch) else []
    overwatch: Line = ("muted", f"Overwatch: {watchers[0].name if watchers else watch}")
    if not watch:
        overwatch = ("warning", "Nobody keeps overwatch")
        state.warn("Unwatched, the squad risks an intrusion or an ambush.")
    for watcher in watchers:
        warn_if_down(state, watcher, "keeps overwatch")
    everyone = all(sheet.secret or sheet.id in work.workers for sheet in state.present())
    names = "the squad" if everyone else listed(state.party[person].name for person in work.workers)
    later = f"from {stamp(work.start)} " if work.start > state.now else ""
    state.log(
        f"{work.title} for {names}: {format_duration(work.length)}, {later}until {stamp(work.end)}.",
        overwatch,
        because(_set_aside(state, work)),
        about=[*work.workers, *watchers],
    )
    book(state, work.replace(patients=work.workers))


def _set_aside(state: WorkingCampaign, work: Break) -> str:
    used, free = Counter(item for care in work.care for item in care.items), free_stock(state)
    items = listed(
        f"{used[item.id]} × {item.name} ({max(free[item.id] - used[item.id], 0)} left)"
        for item in state.campaign.stock
        if used[item.id]
    )
    return f"Uses {items}." if items else ""


def apply_break(state: WorkingCampaign, work: Break, terms: Terms) -> None:
    """Apply the care and the repairs that take effect at the end of the break."""
    state.log(f"The {work.title} ends.", about=work.workers)
    at_the_end = {care.who: care for care in work.care if care.after is None}
    for sheet in sorted((state.party[person] for person in work.workers), key=lambda sheet: sheet.triage):
        care = at_the_end.get(sheet.id) or Care(who=sheet.id)
        apply_care(state, terms, care, work.regained.get(sheet.id, 0))
    for job in work.repairs:
        repair(state, job)
