"""Damage, which is fresh until it is treated."""

from tracker.engine.actions.harm import Damage, tell_of_damage
from tracker.engine.journal import because
from tracker.engine.values import Flag
from tracker.engine.work import disturb
from tracker.systems.squad.model import Game
from tracker.systems.squad.sheet import HITS, Sheet


class Hit(Damage):
    treated: Flag = False
    """It has had its treatment already, so it is not fresh."""


def _treated_since(sheet: Sheet, at: int) -> bool:
    return sheet.treated_at is not None and at < sheet.treated_at


def harm(game: Game, sheet: Sheet, amount: int, at: int) -> Sheet:
    after = HITS.changed(sheet, -amount)
    if not _treated_since(sheet, at):
        after = after.but(fresh=sheet.fresh + sheet.hits - after.hits, patched=False)
    return game.put(after)


def heal(game: Game, sheet: Sheet, amount: int) -> Sheet:
    """It is no treatment, so damage stays fresh for as long as it is missing."""
    after = HITS.changed(sheet, amount)
    return game.put(after.but(fresh=min(after.fresh, after.missing)))


def damage(game: Game, step: Hit) -> None:
    sheet, at = game.character(step.who), game.now - step.ago
    if treated := step.treated or _treated_since(sheet, at):
        game.put(HITS.changed(sheet, -step.amount))
    else:
        harm(game, sheet, step.amount, at)
    tell_of_damage(game, sheet, step, because("Treated since, so it is not fresh." if treated else ""))
    disturb(game, sheet.id, step)
