"""Bleeding: stacks that the GM counts, and that by a house rule deal damage each round."""

from collections.abc import Iterator

from tracker.engine.api.system import LeftOver, Recurring
from tracker.engine.base.values import Number, Ref
from tracker.engine.model.inputs import Inputs
from tracker.engine.model.journal import moved
from tracker.systems.critical.model import Game, Sheet


class Bleed(Inputs):
    who: Ref
    by: Number


def bleed(game: Game, step: Bleed) -> None:
    sheet = game.character(step.who)
    after = game.put(sheet.but(bleeding=max(sheet.bleeding + step.by, 0)))
    change = moved("Bleeding", sheet.bleeding, after.bleeding, up_is_good=False)
    game.log(f"{sheet.name}'s Bleeding {'changes' if change else 'stays as it is'}.", change, about=[sheet])


def damage_each_round(game: Game, sheet: Sheet) -> int:
    return sheet.bleeding * game.options.bleeding_damage


def recurring(game: Game, sheet: Sheet) -> Iterator[Recurring]:
    if damage := damage_each_round(game, sheet):
        yield Recurring("Bleeding", game.options.round_seconds, -damage)


def left_overs(game: Game, sheet: Sheet) -> Iterator[LeftOver]:
    if sheet.bleeding:
        yield LeftOver("Bleeding", {"do": "bleed", "who": sheet.id, "by": -sheet.bleeding})
