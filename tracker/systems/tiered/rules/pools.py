"""Vitality, SP, Chance and Guard: spending them and getting them back."""

from collections.abc import Iterator

from tracker.engine.api.pool import Pool
from tracker.engine.api.system import LeftOver
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import Flag, Ref, Whole
from tracker.engine.base.wording import listed
from tracker.engine.model.inputs import Inputs
from tracker.engine.model.journal import Line, because, moved
from tracker.systems.tiered.model import POOLS, Game, Sheet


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


def limit(sheet: Sheet, pool: Pool, gain: int) -> Line | None:
    """Why less than that came back, if it did."""
    whose = "the lowered" if pool.lowered_by and sheet.penalty else "its"
    stops = f"{pool.label} stops at {whose} maximum of {pool.maximum(sheet)}."
    return because(stops if gain > pool.missing(sheet) else "")


def _amounts(game: Game, sheet: Sheet, step: Spend, verb: str) -> dict[Pool, int]:
    amounts = {pool: amount for pool in POOLS if (amount := getattr(step, pool.key, 0))}
    if not amounts:
        raise Refusal(f"Say how much to {verb}.", cause="missing")
    for pool in amounts:
        if pool not in sheet.pools:
            game.warn(f"{sheet.name}'s {pool.label} has no maximum, so it is not tracked.")
    return amounts


def _listed(amounts: dict[Pool, int]) -> str:
    return listed(f"{amount} {pool.label}" for pool, amount in amounts.items())


def afford(game: Game, sheet: Sheet, pool: Pool, cost: int) -> None:
    """Refuse a cost that the pool cannot meet. One that is not tracked meets any."""
    enough = pool not in sheet.pools or cost <= pool.current(sheet)
    game.rule(enough, f"{sheet.name} has {pool.current(sheet)} {pool.label} and needs {cost}.", pool.key)


def spend(game: Game, step: Spend) -> None:
    after = sheet = game.character(step.who)
    amounts = _amounts(game, sheet, step, "spend")
    for pool, amount in amounts.items():
        afford(game, sheet, pool, amount)
        after = pool.changed(after, -amount)
    game.log(f"{sheet.name} spends {_listed(amounts)}.", *changes(sheet, game.put(after)), about=[sheet])


def restore(game: Game, step: Restore) -> None:
    after = sheet = game.character(step.who)
    amounts = _amounts(game, sheet, step, "restore")
    for pool, amount in amounts.items():
        after = pool.changed(after, amount)
    game.log(
        f"{sheet.name} regains {_listed(amounts)}.",
        *changes(sheet, game.put(after)),
        *(limit(sheet, pool, amount) for pool, amount in amounts.items() if pool in sheet.pools),
        about=[sheet],
    )


def knock_out(game: Game, step: KnockOut) -> None:
    sheet = game.character(step.who)
    if sheet.unconscious == step.unconscious:
        game.warn(f"{sheet.name} is already {'Unconscious' if sheet.unconscious else 'awake'}.")
    game.put(sheet.but(unconscious=step.unconscious))
    game.log(f"{sheet.name} {'falls Unconscious' if step.unconscious else 'comes round'}.", about=[sheet])


def left_overs(game: Game, sheet: Sheet) -> Iterator[LeftOver]:
    if sheet.unconscious:
        yield LeftOver("Unconscious", {"do": "knock_out", "who": sheet.id, "unconscious": False})
