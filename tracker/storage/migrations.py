"""Bringing the raw data of an older file up to today's format, before it is validated.

To change a released format, append a function that turns it into the next. Until that one is released in its
turn, further changes go into the same function.
"""

from collections.abc import Callable
from typing import TypeAlias

from tracker.engine.base.values import Json
from tracker.engine.simulation.duplicate_names import with_number

Migration: TypeAlias = Callable[[dict[str, Json]], dict[str, Json]]


def _from_1(raw: dict[str, Json]) -> dict[str, Json]:
    """What version 2 adds has defaults. The new number keeps a Sawbones that lacks them from opening the file."""
    campaign = raw.get("campaign")
    if isinstance(campaign, dict) and isinstance(party := campaign.get("party"), list):
        _number_namesakes(
            [one for one in party if isinstance(one, dict) and isinstance(one.get("name"), str)]
        )
    return raw


def _number_namesakes(party: list[dict[str, Json]]) -> None:
    """As `with_unique_name` would have, had those who are secret come last."""
    by_name: dict[str, list[dict[str, Json]]] = {}
    for sheet in sorted(party, key=lambda sheet: bool(sheet.get("secret"))):
        by_name.setdefault(sheet["name"].casefold(), []).append(sheet)
    for sheets in (sheets for sheets in by_name.values() if len(sheets) > 1):
        for number, sheet in enumerate(sheets, 1):
            if number > 1 or not sheets[1].get("secret"):
                sheet.update(name=with_number(sheet["name"], number), shared_name=sheet["name"])


def _from_2(raw: dict[str, Json]) -> dict[str, Json]:
    """The fields that format 3 adds have defaults."""
    return raw


MIGRATIONS: list[Migration] = [_from_1, _from_2]
"""The first turns version 1 into version 2."""


def current_version() -> int:
    return len(MIGRATIONS) + 1


def migrate(raw: dict[str, Json]) -> dict[str, Json]:
    for migration in MIGRATIONS[raw["version"] - 1 :]:
        raw = migration(raw)
    return {**raw, "version": current_version()}
