"""What a campaign holds of a fight and of its foes."""

from typing import Annotated, Self

from pydantic import Field

from tracker.engine.base.durations import MINUTE
from tracker.engine.base.values import MAX_CHARACTERS, MAX_COUNT, MAX_SECONDS, Id, Json, Model, Name, Seconds
from tracker.engine.model.privacy import players_see

A_FEW_MINUTES = 5 * MINUTE
"""Shorter times are shown in rounds. A longer skip probably means that the fight is over."""
MOST_KNOWN_FOES = 200

Round = Annotated[int, Field(strict=True, ge=0, le=MAX_SECONDS)]


@players_see("members round into_round turn")
class Fight(Model):
    """It holds no instant, so a change of date or of the round's length leaves it as it is."""

    members: Annotated[tuple[Id, ...], Field(max_length=MAX_CHARACTERS)] = ()
    round: Annotated[Round, Field(ge=1)] = 1
    into_round: Seconds = 0
    turn: Id | None = None
    """The combatant who has the turn, or None while nobody has an initiative."""

    def after(self, seconds: int, round_seconds: int) -> Self:
        rounds, into_round = divmod(self.into_round + seconds, round_seconds)
        return self.replace(round=self.round + rounds, into_round=into_round)


class KnownFoe(Model):
    """A kind of foe that was added before, so that the next one needs only its name."""

    name: Name
    inputs: Annotated[dict[Id, Json], Field(max_length=MAX_COUNT)] = {}
