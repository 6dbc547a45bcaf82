"""Bringing the raw data of an older file up to today's format, before it is validated.

To change a released format, append a function that turns it into the next. Until that one is released in its
turn, further changes go into the same function.

The same functions migrate each state in the undo history. There `journal` holds only some of the entries, so a
migration may change an entry, but must not add one, remove one or depend on its neighbours.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeAlias

from tracker.engine.base.values import Json
from tracker.engine.model.fight import Fight, Place
from tracker.engine.simulation.duplicate_names import with_number
from tracker.engine.simulation.fight.order import in_order
from tracker.storage.journal_migration import add_moves_and_secrets

Migration: TypeAlias = Callable[[dict[str, Json]], dict[str, Json]]

MISSHAPEN = (LookupError, TypeError, ValueError, AttributeError)
"""What a migration raises when the data is not laid out as its format should be."""


def _from_1(raw: dict[str, Json]) -> dict[str, Json]:
    """What version 2 adds has defaults. The new number keeps a Sawbones that lacks them from opening the file."""
    campaign = raw.get("campaign")
    if isinstance(campaign, dict) and isinstance(party := campaign.get("party"), list):
        _number_duplicate_names(
            [sheet for sheet in party if isinstance(sheet, dict) and isinstance(sheet.get("name"), str)]
        )
    return raw


def _number_duplicate_names(party: list[dict[str, Json]]) -> None:
    """Number characters who share a name, as `with_unique_name` does. Secret ones get the last numbers."""
    by_name: dict[str, list[dict[str, Json]]] = {}
    for sheet in sorted(party, key=lambda sheet: bool(sheet.get("secret"))):
        by_name.setdefault(sheet["name"].casefold(), []).append(sheet)
    for sheets in (sheets for sheets in by_name.values() if len(sheets) > 1):
        for number, sheet in enumerate(sheets, 1):
            if number > 1 or not sheets[1].get("secret"):
                sheet.update(name=with_number(sheet["name"], number), shared_name=sheet["name"])


def _from_2(raw: dict[str, Json]) -> dict[str, Json]:
    """Format 3 types the journal's lines and links supplies by id. Its other new fields have defaults."""
    add_moves_and_secrets(raw.get("journal"), raw.get("campaign"))
    with suppress(*MISSHAPEN):  # validation will name the place of the fault
        _link_supplies_by_id(raw["campaign"])
    with suppress(*MISSHAPEN):
        _note_who_has_acted(raw["campaign"])
    return raw


def _link_supplies_by_id(campaign: dict[str, Json]) -> None:
    options = campaign.get("options", {})
    name = options.get("supplies_counter", "").casefold()
    for counter in campaign.get("counters", ()):
        if not counter.get("each") and counter["name"].casefold() == name:
            options["supplies_counter"] = counter["id"]


def _note_who_has_acted(campaign: dict[str, Json]) -> None:
    """In format 2, those who stood before the holder of the turn had had theirs."""
    if not (fight := campaign.get("fight")):
        return
    initiatives = {sheet["id"]: sheet.get("initiative") for sheet in campaign["party"]}
    places = (Place(who=person, initiative=initiatives[person]) for person in fight.get("members", ()))
    order = [place.who for place in in_order(Fight(), places)]
    fight["places"] = [{"who": person, "initiative": initiatives[person], "left": False} for person in order]
    fight["acted"] = order[: order.index(fight["turn"])] if fight.get("turn") else []
    fight["played"] = True


MIGRATIONS: list[Migration] = [_from_1, _from_2]
"""The first turns version 1 into version 2."""


def current_version() -> int:
    return len(MIGRATIONS) + 1


def migrate(raw: dict[str, Json]) -> dict[str, Json]:
    for migration in MIGRATIONS[raw["version"] - 1 :]:
        raw = migration(raw)
    return {**raw, "version": current_version()}
