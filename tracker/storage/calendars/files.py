"""Reading any calendar file as a `calendar` step, and writing our own, which holds that step's inputs."""

import json
from pathlib import Path

from tracker.engine.actions.dating import SetCalendar, own_inputs
from tracker.engine.base.refusal import Refusal, validated
from tracker.engine.base.values import Json
from tracker.engine.model.campaign import Campaign
from tracker.storage.calendars import donjon, fantasy_calendar, seasons_and_stars, simple_calendar
from tracker.storage.calendars.draft import CalendarImport
from tracker.storage.errors import StorageError
from tracker.storage.reading import MEGABYTE, BadJson, parse_json, read_bytes

MAX_CALENDAR_BYTES = 16 * MEGABYTE
_MARK, _VERSION = "sawbones_calendar", 1
_TOOLS = (fantasy_calendar, donjon, simple_calendar, seasons_and_stars)


def read_calendar(path: Path) -> CalendarImport:
    """Raises StorageError."""
    try:
        return _read_by_format(parse_json(read_bytes(path, MAX_CALENDAR_BYTES)))
    except BadJson as fault:
        raise StorageError(path, f"is not a calendar in JSON: {fault}.") from None
    except Refusal as refusal:
        place = " › ".join(str(key + 1 if isinstance(key, int) else key) for key in refusal.field)
        where = f" See {place}." if len(refusal.field) > 1 else ""
        raise StorageError(path, f"was not imported. {refusal.reason}{where}") from None


def is_calendar(path: Path) -> bool:
    """Whether the file looks like a calendar, valid or not."""
    try:
        file = parse_json(read_bytes(path, MAX_CALENDAR_BYTES))
    except (BadJson, StorageError):
        return False
    return isinstance(file, dict) and (_MARK in file or any(tool.recognises(file) for tool in _TOOLS))


def _read_by_format(file: Json) -> CalendarImport:
    if isinstance(file, dict):
        if _MARK in file:
            return _our_own(file)
        for tool in _TOOLS:
            if tool.recognises(file):
                planned: CalendarImport = tool.read(file)
                return planned
    raise Refusal(
        "It is not a calendar from Simple Calendar, Seasons & Stars, Fantasy Calendar, donjon or Sawbones."
    )


def _our_own(file: dict[str, Json]) -> CalendarImport:
    if file.pop(_MARK) != _VERSION:
        raise Refusal("It needs a later version of Sawbones.")
    step = validated(SetCalendar, file)
    if step.kind == "plain":
        raise Refusal("It has no months.")
    return CalendarImport(
        "Sawbones", {"do": "calendar", **step.model_dump(mode="json", exclude_defaults=True)}
    )


def calendar_json(campaign: Campaign) -> bytes:
    """The calendar in use with today's date, or on plain days the one that is kept. Refuses if there is none."""
    calendar, now = campaign.calendar, campaign.now
    if calendar.kind == "gregorian":
        inputs = {"kind": "gregorian", "today": calendar.day_without_era(now), "era": calendar.era}
    elif own := calendar.own:
        inputs = own_inputs(own, now)
    else:
        raise Refusal("This campaign counts plain days, so it has no calendar to export.")
    file = {_MARK: _VERSION, **inputs, "twelve_hour": calendar.twelve_hour}
    return (json.dumps(file, ensure_ascii=False, indent=2) + "\n").encode()
