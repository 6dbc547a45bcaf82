"""What a Stim Break and a Lockdown share: the whole plan is checked, booked, and landed at the end."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from tracker.engine.api.working_campaign import matching
from tracker.engine.base.durations import spell
from tracker.engine.base.refusal import M
from tracker.engine.base.values import Flag, Label
from tracker.engine.base.wording import listed
from tracker.engine.model.journal import Line, because, stamp
from tracker.engine.simulation.clock import run_to
from tracker.engine.simulation.rests import BookRest
from tracker.engine.simulation.work import book, claim
from tracker.systems.squad.jobs import Break, Care, Rows, WeaponWork
from tracker.systems.squad.model import Game
from tracker.systems.squad.rules.armor import RepairRow, repair, repair_jobs
from tracker.systems.squad.rules.care_limits import CarePlan, CareRow
from tracker.systems.squad.rules.hits_recovery import Terms
from tracker.systems.squad.rules.specialists import warn_if_down
from tracker.systems.squad.rules.stock import free_stock
from tracker.systems.squad.rules.treatment import treat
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


def gather(game: Game, step: CallBreak) -> tuple[int, dict[str, Sheet]]:
    """When the break starts, and who is in it."""
    called = game.characters(step.who)
    start = claim(game, called, "who", step.start)
    return start, {sheet.id: game.party[sheet.id] for sheet in called}


def sheets_at(game: Game, start: int) -> dict[str, Sheet]:
    """Every sheet once the work booked until then has landed. Weapon work is left out: it may wait for a roll."""
    if start <= game.now:
        return dict(game.party)
    work = (
        one.but(weapon_work=()) if isinstance(one, Break) else one
        for one in game.work.values()
        if one.start < start and not isinstance(one, WeaponWork)
    )
    trial: Game = Game(game.system, game.with_only(game.party.values(), work, ()))
    trial.keeps_journal = False
    run_to(trial, start)
    return trial.party


def planned(game: Game, work: Break, terms: Terms, step: CallBreak) -> Break:
    then = sheets_at(game, work.start)
    squad = {person: then[person] for person in work.workers}
    sheets = list(squad.values())
    care: Sequence[CareRow] = step.care
    repairs: Sequence[RepairRow] = step.repairs
    if step.suggest:
        from tracker.systems.squad.suggest.plan import suggest_care
        from tracker.systems.squad.suggest.repairs import suggest_repairs

        plan_care = partial(suggest_care, game, terms, sheets, sheets, use_items=step.use_items)
        care = care or _as_suggested(game, step, CareRow, plan_care)
        repairs = repairs or _as_suggested(
            game, step, RepairRow, partial(suggest_repairs, terms, sheets, sheets)
        )
    if terms.is_lockdown and work.start > game.now:
        _warn_of_banes(game, sheets)
    plan = CarePlan(game, terms, squad)
    for place, row in enumerate(care):
        plan.add(row, ("care", place))
    return work.but(care=tuple(plan.jobs), repairs=tuple(repair_jobs(game, terms, squad, repairs)))


def _as_suggested(game: Game, step: CallBreak, model: type[M], suggest: Callable[[], Sequence[M]]) -> list[M]:
    """A plan stays as it was made, unless the GM changes who is in the break or whether it may spend stock."""
    key = f"plan {model.__name__} {step.who} {step.use_items}"
    rows = game.decided(
        key, lambda: [row.model_dump(mode="json", exclude_defaults=True) for row in suggest()]
    )
    return [model.model_validate(row) for row in rows]


def _warn_of_banes(game: Game, squad: Sequence[Sheet]) -> None:
    banes = (f"{sheet.name}'s {one.name}" for sheet in squad for one in sheet.injuries if one.suppressed)
    if names := listed(banes, most=4):
        game.warn(f"When the Lockdown starts, it ends the suppression of {names}.")


def call(game: Game, work: Break, step: CallBreak) -> None:
    watch = step.overwatch or ""
    watchers = [game.character(watch, "overwatch")] if matching(game.party.values(), watch) else []
    overwatch: Line = ("muted", f"Overwatch: {watchers[0].name if watchers else watch}")
    if not watch:
        overwatch = ("warning", "Nobody keeps overwatch")
        game.warn("Unwatched, the squad risks an intrusion or an ambush.")
    for watcher in watchers:
        warn_if_down(game, watcher, "keeps overwatch")
    everyone = set(work.workers) == {sheet.id for sheet in game.present()}
    names = "the squad" if everyone else listed(game.party[person].name for person in work.workers)
    later = f"from {stamp(work.start)} " if work.start > game.now else ""
    game.log(
        f"{work.title} for {names}: {spell(work.length)}, {later}until {stamp(work.end)}.",
        overwatch,
        because(_set_aside(game, work)),
        about=[*work.workers, *watchers],
    )
    book(game, work.but(patients=work.workers))


def _set_aside(game: Game, work: Break) -> str:
    used, free = Counter(item for care in work.care for item in care.items), free_stock(game)
    items = listed(
        f"{used[item.id]} {item.name} ({max(free[item.id] - used[item.id], 0)} left)"
        for item in game.campaign.stock
        if used[item.id]
    )
    return f"Uses {items}." if items else ""


def land(game: Game, work: Break, terms: Terms) -> None:
    """Land the care and the repairs that wait for the end."""
    game.log(f"The {work.title} ends.", about=work.workers)
    at_the_end = {care.who: care for care in work.care if care.after is None}
    for sheet in sorted((game.party[person] for person in work.workers), key=lambda sheet: sheet.triage):
        treat(game, terms, at_the_end.get(sheet.id) or Care(who=sheet.id), work.regained.get(sheet.id, 0))
    for job in work.repairs:
        repair(game, job)
