"""What a correction changed on a sheet, as lines for its preview and the journal."""

from collections.abc import Iterator

from tracker.engine.actions.correction_words import changed_from
from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.model.campaign import WHEREABOUTS, Character
from tracker.engine.model.journal import Line, stamp


def differences(state: WorkingCampaign, before: Character, after: Character) -> Iterator[Line]:
    """The sheet's own fields that differ, and the lasting marks and conditions that came or went."""
    for (key, old), (_, new) in zip(before, after, strict=True):
        if key == "presence" and old != new:
            yield ("plain", WHEREABOUTS[new])
        elif key == "portrait" and old != new:
            yield ("plain", "New portrait" if new else "Portrait removed")
        elif old != new and key not in before.kept_by_rules:
            yield ("plain", changed_from(state, after, key, old))
    yield from state.system.sheets.extra.differences(before, after)
    for field, noun in (("marks", "Lasting mark"), ("active_conditions", "Condition")):
        had, has = ({part.id: part.name for part in getattr(sheet, field)} for sheet in (before, after))
        yield from (("warning", f"{noun} removed: {name}") for key, name in had.items() if key not in has)
        yield from (("plain", f"{noun}: {name}") for key, name in has.items() if key not in had)


def timers_stopped(state: WorkingCampaign, before: Character, after: Character) -> Iterator[Line]:
    """What was due to happen to an injury that is still open, and now is not."""
    running = {(event.injury, event.kind) for event in state.events(after)}
    still_open = {injury.id for injury in after.injuries}
    for event in state.events(before):
        if event.injury in still_open and (event.injury, event.kind) not in running:
            yield ("warning", f"No longer due at {stamp(event.at)}: {event.text}")
