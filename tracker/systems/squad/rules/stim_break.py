"""The Stim Break: a few minutes for one consumable each, a little DR and accessories."""

from collections.abc import Container, Iterator, Sequence

from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import Model, Name, Ref, Whole
from tracker.engine.model.inputs import Helper
from tracker.engine.simulation.work import bookings
from tracker.systems.squad.jobs import Break, Fitting, Leave, Rows
from tracker.systems.squad.model import WorkingCampaign, with_id
from tracker.systems.squad.options import Options
from tracker.systems.squad.rules.breaks import CallBreak, apply_break, book_break, claim_squad, with_plan
from tracker.systems.squad.rules.gear import weapon_of
from tracker.systems.squad.rules.hits_recovery import Terms
from tracker.systems.squad.rules.specialists import acting_engineer, log_job, participant
from tracker.systems.squad.rules.stock import HOT_PATCH, Stock, stock
from tracker.systems.squad.sheet import Sheet


class AccessoryRow(Model):
    engineer: Helper
    who: Ref
    weapon: Ref | None = None
    accessory: Name


class CallStimBreak(CallBreak):
    accessories: Rows[AccessoryRow] = ()
    add_hot_patches: Whole = 0
    """They join the stock first, so that the break can use them."""


def stim_break_terms(options: Options) -> Terms:
    return Terms(
        "Stim Break",
        options,
        options.stim_break_items,
        (options.stim_break_cap, options.stim_break_medic_cap),
        heals_cap=options.stim_break_heals_cap,
        dr=options.stim_break_dr,
        quick_repair=options.stim_break_quick_repair,
    )


def _patched_by(state: WorkingCampaign, sheet: Sheet, start: int) -> bool:
    """Whether the last thing to happen to them by then will have been a Stim Break."""
    before = (
        work for work in bookings(state, sheet.id) if isinstance(work, Break | Leave) and work.end <= start
    )
    last = max(before, key=lambda work: work.end, default=None)
    if last is None or (last.begun and last.kind == "stim_break"):
        return sheet.patched
    return last.kind == "stim_break"


def add_hot_patches(state: WorkingCampaign, count: int) -> None:
    if count:
        stock(state, Stock(item=HOT_PATCH, count=count))


def call_stim_break(state: WorkingCampaign, step: CallStimBreak) -> None:
    add_hot_patches(state, step.add_hot_patches)
    start, squad = claim_squad(state, step)
    reason = "Nobody has been hit since the last Stim Break, so another would do nothing."
    state.require(not all(_patched_by(state, sheet, start) for sheet in squad.values()), reason)
    work = Break(
        id=state.new_id("w"),
        kind="stim_break",
        start=start,
        length=state.options.stim_break_takes,
        workers=tuple(squad),
    )
    work = with_plan(state, work, stim_break_terms(state.options), step)
    book_break(state, work.replace(accessories=tuple(_fittings(state, squad, step.accessories))), step)


def _fittings(
    state: WorkingCampaign, squad: Container[str], rows: Sequence[AccessoryRow]
) -> Iterator[Fitting]:
    for place, row in enumerate(rows):
        at = ("accessories", place)
        person, _ = acting_engineer(state, row.engineer, squad, (*at, "engineer"))
        sheet = participant(state, row.who, squad, (*at, "who"))
        weapon = weapon_of(sheet, row.weapon, (*at, "weapon"))
        if row.accessory.casefold() in map(str.casefold, weapon.accessories):
            raise Refusal(f"{sheet.name}'s {weapon.name} already has {row.accessory}.", (*at, "accessory"))
        yield Fitting(who=sheet.id, by=person.id, weapon=weapon.id, accessory=row.accessory)


def begin(state: WorkingCampaign, work: Break) -> None:
    for person in work.workers:
        state.put(state.party[person].replace(patched=True))


def finish(state: WorkingCampaign, work: Break) -> None:
    apply_break(state, work, stim_break_terms(state.options))
    for job in work.accessories:
        _fit(state, job)


def cut_short(state: WorkingCampaign, work: Break) -> None:
    if work.begun and not all(state.party[person].dead for person in work.workers):
        for person in work.workers:
            state.put(state.party[person].replace(patched=False))


def _fit(state: WorkingCampaign, job: Fitting) -> None:
    sheet = state.party[job.who]
    weapon = with_id(sheet.weapons, job.weapon)
    if weapon and job.accessory.casefold() not in map(str.casefold, weapon.accessories):
        state.put(sheet.with_weapon(weapon.replace(accessories=(*weapon.accessories, job.accessory))))
        log_job(state, job, f"fits {job.accessory} to {sheet.name}'s {weapon.name}")
