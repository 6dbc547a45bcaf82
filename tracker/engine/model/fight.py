"""What a campaign holds of a fight and of its foes."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, PlainSerializer

from tracker.engine.base.durations import MINUTE
from tracker.engine.base.values import (
    MAX_CHARACTERS,
    MAX_COUNT,
    MAX_NUMBER,
    MAX_SECONDS,
    Flag,
    Id,
    Json,
    Model,
    Name,
    Seconds,
)
from tracker.engine.model.privacy import players_see

A_FEW_MINUTES = 5 * MINUTE
"""Shorter times are shown in rounds. A longer skip probably means that the fight is over."""
MOST_KNOWN_FOES = 200

Round = Annotated[int, Field(strict=True, ge=0, le=MAX_SECONDS)]
MOST_PLACES = 2 * MAX_CHARACTERS
_DECIMALS = 4


def _tidied(number: float) -> float:
    """`12.0` is stored and shown as `12`."""
    number = round(number, _DECIMALS)
    return int(number) if number == int(number) else number


Initiative = Annotated[
    float,
    Field(strict=True, ge=-MAX_NUMBER, le=MAX_NUMBER, allow_inf_nan=False),
    AfterValidator(_tidied),
    PlainSerializer(_tidied),
]
_People = Annotated[tuple[Id, ...], Field(max_length=MOST_PLACES)]


@players_see("of at")
class Cue(Model):
    """A moment that comes once in every round: the start or the end of somebody's turn."""

    of: Id
    at: Literal["start", "end"] = "start"


@players_see("who initiative left")
class Place(Model):
    """Somebody's place in the round."""

    who: Id
    initiative: Initiative | None = None
    left: Flag = False
    """They have left the fight. Their place is still passed in each round, for the timers that wait on it."""


@players_see("members round into_round turn", never="places ties acted played")
class Fight(Model):
    """It holds no instant, so a change of date or of the round's length leaves it as it is."""

    members: Annotated[tuple[Id, ...], Field(max_length=MAX_CHARACTERS)] = ()
    round: Annotated[Round, Field(ge=1)] = 1
    into_round: Seconds = 0
    turn: Id | None = None
    """Who has the turn. Nobody has in a fight with no order, or when the last to act has left."""
    places: Annotated[tuple[Place, ...], Field(max_length=MOST_PLACES)] = ()
    """The order as the last step left it."""
    ties: _People = ()
    """Those whose tie the GM has settled, the first to act first."""
    acted: _People = ()
    """Those whose turn in this round is over or was passed over, and newcomers who wait for the next."""
    played: Flag = False
    """Whether this round has seen anything but arrivals and changes to the order."""

    @property
    def has_order(self) -> bool:
        """Whether its rounds are played in turns."""
        ranked = any(place.initiative is not None and not place.left for place in self.places)
        return ranked or bool(self.turn or self.acted)

    def after(self, seconds: int, round_seconds: int) -> Self:
        """The fight so much later. In a new round, nobody has had a turn or holds it yet."""
        rounds, into_round = divmod(self.into_round + seconds, round_seconds)
        later = self.replace(round=self.round + rounds, into_round=into_round)
        return later.replace(turn=None, acted=(), played=False) if rounds else later


class KnownFoe(Model):
    """A kind of foe that was added before, so that the next one needs only its name."""

    name: Name
    inputs: Annotated[dict[Id, Json], Field(max_length=MAX_COUNT)] = {}
