"""Bleeding: stacks that the GM counts, and that by a house rule deal damage each round."""

from collections.abc import Iterator

from tracker.engine.api.system_parts import OpenEffect, Recurring
from tracker.engine.base.values import Number, Ref
from tracker.engine.model.inputs import Inputs
from tracker.engine.model.journal import moved
from tracker.systems.critical.model import Sheet, WorkingCampaign


class Bleed(Inputs):
    who: Ref
    by: Number


def bleed(state: WorkingCampaign, step: Bleed) -> None:
    sheet = state.character(step.who)
    after = state.put(sheet.replace(bleeding=max(sheet.bleeding + step.by, 0)))
    change = moved("Bleeding", sheet.bleeding, after.bleeding, up_is_good=False)
    state.log(f"{sheet.name}'s Bleeding {'changes' if change else 'stays as it is'}.", change, about=[sheet])


def damage_each_round(state: WorkingCampaign, sheet: Sheet) -> int:
    return sheet.bleeding * state.options.bleeding_damage


def recurring(state: WorkingCampaign, sheet: Sheet) -> Iterator[Recurring]:
    if damage := damage_each_round(state, sheet):
        yield Recurring("Bleeding", state.options.round_seconds, -damage)


def open_effects(state: WorkingCampaign, sheet: Sheet) -> Iterator[OpenEffect]:
    if sheet.bleeding:
        yield OpenEffect("Bleeding", {"do": "bleed", "who": sheet.id, "by": -sheet.bleeding})
