"""Bringing the raw data of an older file up to today's format, before it is validated.

To change a released format, append a function that turns it into the next. Until that one is released in its
turn, further changes go into the same function.
"""

from collections.abc import Callable
from typing import TypeAlias

from tracker.engine.values import Json

Migration: TypeAlias = Callable[[dict[str, Json]], dict[str, Json]]


def _from_1(raw: dict[str, Json]) -> dict[str, Json]:
    """What version 2 adds has defaults. The new number keeps a Sawbones that lacks them from opening the file."""
    return raw


MIGRATIONS: list[Migration] = [_from_1]
"""The first turns version 1 into version 2."""


def current_version() -> int:
    return len(MIGRATIONS) + 1


def migrate(raw: dict[str, Json]) -> dict[str, Json]:
    for migration in MIGRATIONS[raw["version"] - 1 :]:
        raw = migration(raw)
    return {**raw, "version": current_version()}
