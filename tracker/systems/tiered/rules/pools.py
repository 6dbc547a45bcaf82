"""Vitality, SP, Chance and Guard: spending them and getting them back."""

from collections.abc import Iterator

from tracker.engine.api.pool import FieldPool
from tracker.engine.api.system_parts import OpenEffect
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import Flag, Ref, Whole
from tracker.engine.base.wording import listed
from tracker.engine.model.inputs import Inputs
from tracker.engine.model.journal import Line, because, moved
from tracker.systems.tiered.model import POOLS, Sheet, WorkingCampaign


class Spend(Inputs):
    who: Ref
    sp: Whole = 0
    chance: Whole = 0
    guard: Whole = 0


class Restore(Spend):
    vitality: Whole = 0


class KnockOut(Inputs):
    who: Ref
    unconscious: Flag = True


def changes(before: Sheet, after: Sheet) -> Iterator[Line | None]:
    """Each number on the sheet that moved, for the journal."""
    yield moved("Penalty", before.penalty, after.penalty)
    yield from (pool.moved(before, after) for pool in after.pools)


def capped_line(sheet: Sheet, pool: FieldPool, gain: int) -> Line | None:
    """The journal line that explains a gain which the pool's maximum cut short."""
    whose = "the lowered" if pool.lowered_by and sheet.penalty else "its"
    stops = f"{pool.label} stops at {whose} maximum of {pool.maximum(sheet)}."
    return because(stops if gain > pool.missing(sheet) else "")


def _amounts(state: WorkingCampaign, sheet: Sheet, step: Spend, verb: str) -> dict[FieldPool, int]:
    amounts = {pool: amount for pool in POOLS if (amount := getattr(step, pool.key, 0))}
    if not amounts:
        raise Refusal(f"Say how much to {verb}.", cause="missing")
    for pool in amounts:
        if pool not in sheet.pools:
            state.warn(f"{sheet.name}'s {pool.label} has no maximum, so it is not tracked.")
    return amounts


def _listed(amounts: dict[FieldPool, int]) -> str:
    return listed(f"{amount} {pool.label}" for pool, amount in amounts.items())


def require_enough(state: WorkingCampaign, sheet: Sheet, pool: FieldPool, cost: int) -> None:
    """Refuse a cost that the pool cannot pay. An untracked pool can pay any cost."""
    enough = pool not in sheet.pools or cost <= pool.current(sheet)
    state.require(enough, f"{sheet.name} has {pool.current(sheet)} {pool.label} and needs {cost}.", pool.key)


def spend(state: WorkingCampaign, step: Spend) -> None:
    after = sheet = state.character(step.who)
    amounts = _amounts(state, sheet, step, "spend")
    for pool, amount in amounts.items():
        require_enough(state, sheet, pool, amount)
        after = pool.changed(after, -amount)
    state.log(f"{sheet.name} spends {_listed(amounts)}.", *changes(sheet, state.put(after)), about=[sheet])


def restore(state: WorkingCampaign, step: Restore) -> None:
    after = sheet = state.character(step.who)
    amounts = _amounts(state, sheet, step, "restore")
    for pool, amount in amounts.items():
        after = pool.changed(after, amount)
    state.log(
        f"{sheet.name} regains {_listed(amounts)}.",
        *changes(sheet, state.put(after)),
        *(capped_line(sheet, pool, amount) for pool, amount in amounts.items() if pool in sheet.pools),
        about=[sheet],
    )


def knock_out(state: WorkingCampaign, step: KnockOut) -> None:
    sheet = state.character(step.who)
    if sheet.unconscious == step.unconscious:
        state.warn(f"{sheet.name} is already {'Unconscious' if sheet.unconscious else 'awake'}.")
    state.put(sheet.replace(unconscious=step.unconscious))
    state.log(f"{sheet.name} {'falls Unconscious' if step.unconscious else 'comes round'}.", about=[sheet])


def open_effects(state: WorkingCampaign, sheet: Sheet) -> Iterator[OpenEffect]:
    if sheet.unconscious:
        yield OpenEffect("Unconscious", {"do": "knock_out", "who": sheet.id, "unconscious": False})
