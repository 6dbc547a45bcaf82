"""Adding foes, each of whom may have rolled their own points."""

from typing import Annotated

from pydantic import Field

from tracker.engine.actions import characters
from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import MAX_COUNT, Flag, Positive
from tracker.engine.base.wording import counted


class AddFoes(characters.Add):
    foe: Flag = True
    rolled_points: Annotated[tuple[Positive, ...], Field(max_length=MAX_COUNT)] = ()
    """The maximum of each one's main pool. The maximum that the step itself gives is the one that is remembered."""


def add_foes(state: WorkingCampaign, step: AddFoes) -> None:
    pools = state.system.sheets.pools
    if step.rolled_points and not pools:
        raise Refusal(f"In {state.system.info.title} a foe has no points.", "rolled_points")
    if step.rolled_points and len(step.rolled_points) != step.count:
        raise Refusal(f"Give {counted(step.count, 'number')}, one for each foe.", "rolled_points")
    characters.add(state, step, [{pools[0].max_key: points} for points in step.rolled_points])
