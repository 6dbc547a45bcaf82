"""Exertion. It ends a rest, and can send healing back to its beginning."""

from typing import Literal

from tracker.engine.base.values import Refs
from tracker.engine.base.wording import counted, listed
from tracker.engine.model.inputs import Inputs
from tracker.engine.simulation.work import interrupt
from tracker.systems.bedrest.model import Game, Sheet
from tracker.systems.bedrest.rules.recovery import days_left, restarted
from tracker.systems.bedrest.wording import changes, with_wounds

Exertion = Literal["extreme", "strenuous"]


class Exert(Inputs):
    who: Refs | None = None
    kind: Exertion


def is_serious(game: Game, sheet: Sheet) -> bool:
    return sheet.levels >= game.options.serious_from


def sets_back(game: Game, sheet: Sheet, kind: Exertion) -> bool:
    return kind == "extreme" or is_serious(game, sheet)


def days_at_stake(game: Game, sheet: Sheet) -> int:
    """How many more days of rest a restart would cost."""
    return days_left(restarted(sheet), game.options) - days_left(sheet, game.options)


def exert(game: Game, step: Exert) -> None:
    sheets = game.characters(step.who)
    deed = "Extreme exertion" if step.kind == "extreme" else "Running or fighting"
    game.log(f"{deed} for {listed(sheet.name for sheet in sheets)}.", about=sheets)
    for before in sheets:
        at_stake = days_at_stake(game, before)
        if sets_back(game, before, step.kind):
            after = game.put(restarted(before))
            text = f"{before.name}'s healing starts again, and loses {counted(at_stake, 'day')} of rest."
        else:
            after = before
            text = f"{before.name} is not seriously wounded, and keeps {counted(at_stake, 'day')} of rest."
        if at_stake:
            game.log(text, *changes(game, before, after), about=with_wounds(before))
        interrupt(game, before.id)
