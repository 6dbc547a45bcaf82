"""Numbering those who are added together, and remembering foes by name."""

import re
from collections.abc import Mapping

from tracker.engine.api.working_campaign import AnyGame
from tracker.engine.base.values import Json
from tracker.engine.model.fight import MOST_KNOWN_FOES, KnownFoe

_OF_THE_MOMENT = ("name", "foe", "presence", "initiative", "down", "dead", "secret")


def known_foe(game: AnyGame, name: Json) -> KnownFoe | None:
    wanted = name.strip().casefold() if isinstance(name, str) else None
    return next((one for one in game.campaign.foes if one.name.casefold() == wanted), None)


def recalled(game: AnyGame, name: Json) -> dict[str, Json]:
    """What was given for the last foe of that name, as far as the sheet still has it."""
    known, fields = known_foe(game, name), game.system.sheet_keys
    return {key: value for key, value in known.inputs.items() if key in fields} if known else {}


def filled_in(game: AnyGame, given: Mapping[str, Json]) -> dict[str, Json]:
    """A foe's inputs, over those that are remembered. If the main pool is its one number, that is its maximum too."""
    inputs = {**recalled(game, given.get("name")), **given, "foe": True}
    for pool in game.system.pools[:1]:
        if pool.key in inputs and pool.max_key in game.system.sheet_model.model_fields:
            inputs.setdefault(pool.max_key, inputs[pool.key])
    return inputs


def remember(game: AnyGame, name: str, given: Mapping[str, Json]) -> None:
    """The next one starts unhurt, so what is left in a pool is not kept."""
    fields, old = game.system.sheet_keys, known_foe(game, name)
    inputs = {
        key: value for key, value in given.items() if key not in _OF_THE_MOMENT and f"max_{key}" not in fields
    }
    others = (one for one in game.campaign.foes if one is not old)
    game.change(foes=(*others, KnownFoe(name=name, inputs=inputs))[-MOST_KNOWN_FOES:])


def numbered(game: AnyGame, name: str, count: int) -> list[str]:
    """`Bandit 1` to `Bandit 4`, or on from the highest that there is. The only one of its kind has no number."""
    kind = re.compile(rf"{re.escape(name)}(?: ([0-9]{{1,9}}))?", re.IGNORECASE)
    taken = [int(found[1] or 1) for one in game.party.values() if (found := kind.fullmatch(one.name))]
    if count == 1 and not taken:
        return [name]
    first = max(taken, default=0) + 1
    return [f"{name} {number}" for number in range(first, first + count)]
