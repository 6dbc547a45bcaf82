"""Numbering those who are added together, and remembering foes by name."""

import re
from collections.abc import Mapping

from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.values import Json
from tracker.engine.model.fight import MOST_KNOWN_FOES, KnownFoe
from tracker.engine.simulation.bestiary import kind_named as kind_named
from tracker.engine.simulation.bestiary import kind_names, sheet_inputs

_NOT_REMEMBERED = ("name", "foe", "presence", "initiative", "down", "dead", "secret", "lurking", "alias")


def known_foe(state: WorkingCampaign, name: Json) -> KnownFoe | None:
    wanted = name.strip().casefold() if isinstance(name, str) else None
    return next((foe for foe in state.campaign.foes if foe.name.casefold() == wanted), None)


def foe_names(state: WorkingCampaign) -> list[str]:
    """The names to complete: the last that was added first, then the GM's kinds, then the game's. They may repeat."""
    return [*(foe.name for foe in reversed(state.campaign.foes)), *kind_names(state)]


def _inputs_of_kind(state: WorkingCampaign, name: Json) -> dict[str, Json]:
    kind = kind_named(state, name)
    return sheet_inputs(state, kind) if kind else {}


def recalled(state: WorkingCampaign, name: Json) -> dict[str, Json]:
    """The inputs of that kind, under those last typed for it. Any that the sheet no longer takes are left out."""
    known, fields = known_foe(state, name), state.system.sheet_keys
    typed = {key: value for key, value in known.inputs.items() if key in fields} if known else {}
    return _inputs_of_kind(state, name) | typed


def filled_in(state: WorkingCampaign, given: Mapping[str, Json]) -> dict[str, Json]:
    """A foe's inputs, over those that are remembered. The main pool's value is its maximum unless one is given."""
    inputs = {**recalled(state, given.get("name")), **given, "foe": True}
    for pool in state.system.sheets.pools[:1]:
        if pool.key in inputs and pool.max_key in state.system.models.sheet.model_fields:
            inputs.setdefault(pool.max_key, inputs[pool.key])
    return inputs


def remember(state: WorkingCampaign, name: str, given: Mapping[str, Json]) -> None:
    """Remember how a foe differs from its kind, but not its current pools: the next one starts unhurt."""
    fields, old = state.system.sheet_keys, known_foe(state, name)
    usual = _inputs_of_kind(state, name)
    inputs = {
        key: value
        for key, value in given.items()
        if key not in _NOT_REMEMBERED and f"max_{key}" not in fields and (key, value) not in usual.items()
    }
    others = (foe for foe in state.campaign.foes if foe is not old)
    state.change(foes=(*others, KnownFoe(name=name, inputs=inputs))[-MOST_KNOWN_FOES:])


def numbered(state: WorkingCampaign, name: str, count: int) -> list[str]:
    """`Bandit 1` to `Bandit 4`, or on from the highest that there is. The only one of its kind has no number."""
    kind = re.compile(rf"{re.escape(name)}(?: ([0-9]{{1,9}}))?", re.IGNORECASE)
    taken = [int(found[1] or 1) for sheet in state.party.values() if (found := kind.fullmatch(sheet.name))]
    if count == 1 and not taken:
        return [name]
    first = max(taken, default=0) + 1
    return [f"{name} {number}" for number in range(first, first + count)]
