"""Calling a Stim Break or a Lockdown: the whole plan is checked, and then booked."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from typing import Annotated

from pydantic import Field

from tracker.engine.durations import HOUR, MINUTE, spell
from tracker.engine.game import matching
from tracker.engine.inputs import Duration, Inputs, Time
from tracker.engine.journal import Line, because, stamp
from tracker.engine.refusal import M
from tracker.engine.values import MAX_LIST, Flag, Label, Refs
from tracker.engine.wording import listed
from tracker.engine.work import book, bookings, claim
from tracker.systems.squad import crew, engineering, healing, projects, supplies
from tracker.systems.squad.ahead import sheets_at
from tracker.systems.squad.care import CarePlan, CareRow
from tracker.systems.squad.engineering import AccessoryRow, RepairRow, WeaponRow
from tracker.systems.squad.healing import Terms
from tracker.systems.squad.jobs import Break, Leave
from tracker.systems.squad.model import Game
from tracker.systems.squad.sheet import Sheet
from tracker.systems.squad.suggestion import suggest_care, suggest_repairs

STIM_BREAK = 5 * MINUTE
SHORTEST_LOCKDOWN = 6 * HOUR
LONGEST_LOCKDOWN = 8 * HOUR


class CallBreak(Inputs):
    who: Refs | None = None
    start: Time | None = None
    overwatch: Label | None = None
    """A soldier, or whatever else keeps watch."""
    care: Annotated[tuple[CareRow, ...], Field(max_length=MAX_LIST)] = ()
    repairs: Annotated[tuple[RepairRow, ...], Field(max_length=MAX_LIST)] = ()
    suggest: Flag = False
    """Fill in `care` and `repairs`, each if it is empty."""
    use_items: Flag = True
    """Whether a suggestion may spend stock."""


class CallStimBreak(CallBreak):
    accessories: Annotated[tuple[AccessoryRow, ...], Field(max_length=MAX_LIST)] = ()


class CallLockdown(CallBreak):
    takes: Duration = SHORTEST_LOCKDOWN
    facility: Flag = False
    weapon_work: Annotated[tuple[WeaponRow, ...], Field(max_length=MAX_LIST)] = ()


def _gather(game: Game, step: CallBreak) -> tuple[int, dict[str, Sheet]]:
    """When the break starts, and who is in it."""
    called = game.characters(step.who)
    start = claim(game, called, "who", step.start)
    return start, {sheet.id: game.party[sheet.id] for sheet in called}


def _patched_by(game: Game, sheet: Sheet, start: int) -> bool:
    """Whether the last thing to happen to them by then will have been a Stim Break."""
    before = (
        work for work in bookings(game, sheet.id) if isinstance(work, Break | Leave) and work.end <= start
    )
    last = max(before, key=lambda work: work.end, default=None)
    if last is None or (last.begun and last.kind == "stim_break"):
        return sheet.patched
    return last.kind == "stim_break"


def stim_break(game: Game, step: CallStimBreak) -> None:
    start, squad = _gather(game, step)
    reason = "Nobody has been hit since the last Stim Break, so another would do nothing."
    game.rule(not all(_patched_by(game, sheet, start) for sheet in squad.values()), reason)
    work = Break(id=game.new_id("w"), kind="stim_break", start=start, length=STIM_BREAK, workers=tuple(squad))
    work = _planned(game, work, healing.stim_break(game.options), step)
    _call(game, work.but(accessories=tuple(engineering.accessories(game, squad, step.accessories))), step)


def lockdown(game: Game, step: CallLockdown) -> None:
    start, squad = _gather(game, step)
    game.rule(SHORTEST_LOCKDOWN <= step.takes <= LONGEST_LOCKDOWN, "A Lockdown takes 6 to 8 hours.", "takes")
    terms = healing.lockdown(step.takes, facility=step.facility)
    work = Break(id=game.new_id("w"), kind="lockdown", start=start, length=step.takes, workers=tuple(squad))
    work = _planned(game, work.but(facility=step.facility), terms, step)
    projects.warn_of_shared_hours(game, work)
    _call(
        game, work.but(weapon_work=tuple(engineering.weapon_work(game, terms, squad, step.weapon_work))), step
    )


def _planned(game: Game, work: Break, terms: Terms, step: CallBreak) -> Break:
    then = sheets_at(game, work.start)
    squad = {person: then[person] for person in work.workers}
    sheets = list(squad.values())
    care: Sequence[CareRow] = step.care
    repairs: Sequence[RepairRow] = step.repairs
    if step.suggest:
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
    return work.but(care=tuple(plan.jobs), repairs=tuple(engineering.repairs(game, terms, squad, repairs)))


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


def _call(game: Game, work: Break, step: CallBreak) -> None:
    watch = step.overwatch or ""
    watchers = [game.character(watch, "overwatch")] if matching(game.party.values(), watch) else []
    overwatch: Line = ("muted", f"Overwatch: {watchers[0].name if watchers else watch}")
    if not watch:
        overwatch = ("warning", "Nobody keeps overwatch")
        game.warn("Unwatched, the squad risks an intrusion or an ambush.")
    for watcher in watchers:
        crew.warn_if_down(game, watcher, "keeps overwatch")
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
    used, free = Counter(item for care in work.care for item in care.items), supplies.free_stock(game)
    items = listed(
        f"{used[item.id]} {item.name} ({max(free[item.id] - used[item.id], 0)} left)"
        for item in game.campaign.stock
        if used[item.id]
    )
    return f"Uses {items}." if items else ""
