"""What lies ahead of each character, as spans and points on a lane."""

from collections.abc import Iterator
from itertools import groupby, islice
from typing import Literal, NamedTuple

from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.model.campaign import Character
from tracker.engine.model.display import EventKind
from tracker.engine.simulation.captions import doing
from tracker.engine.views.forecast import Forecast

_MOST_NIGHTS_DRAWN = 14


class Stretch(NamedTuple):
    """Something that ends at `at`. A single event has no `since`."""

    at: int
    kind: EventKind | Literal["work", "rest", "patient", "fit"]
    text: str
    since: int | None = None


def lane(state: WorkingCampaign, sheet: Character, ahead: Forecast | None) -> tuple[Stretch, ...]:
    """The character's work, events and "fit again" date, in order of time."""
    stretches = [*_booked(state, sheet)]
    for event in state.events(sheet):
        if event.at >= state.now:
            stretches.append(
                Stretch(event.at, event.kind, event.text, state.now if event.kind == "window" else None)
            )
    recoveries = {stretch.at for stretch in stretches if stretch.kind == "recovery"}
    if ahead and ahead.at is not None and ahead.at > state.now and ahead.at not in recoveries:
        stretches.append(Stretch(ahead.at, "fit", "fit, if resting" if ahead.certain else "fit at best"))
    stretches.sort(
        key=lambda item: (*_when_and_what(item), item.kind != "deadline", item.kind != "worsening")
    )
    return tuple(_merged(list(alike)) for _, alike in groupby(stretches, _when_and_what))


def _when_and_what(stretch: Stretch) -> tuple[int, str, int]:
    return (stretch.at, "point", 0) if stretch.since is None else (stretch.at, stretch.kind, stretch.since)


def _merged(alike: list[Stretch]) -> Stretch:
    """Merge stretches that would be drawn over each other. The first, which is the most serious, names them."""
    return alike[0]._replace(text=f"{alike[0].text}, and {len(alike) - 1} more") if alike[1:] else alike[0]


def _booked(state: WorkingCampaign, sheet: Character) -> Iterator[Stretch]:
    for work in state.work.of(sheet.id):
        text = doing(state, work, sheet.id)
        for start, end in islice(work.spans(), _MOST_NIGHTS_DRAWN):
            if not work.books(sheet.id):
                yield Stretch(end, "patient", text, max(start, state.now))
            else:
                resting = work.is_rest and sheet.id in work.workers
                yield Stretch(end, "rest" if resting else "work", text, max(start, state.now))


def reminders_lane(state: WorkingCampaign) -> tuple[Stretch, ...]:
    """The reminders that are about nobody."""
    stretches = sorted(Stretch(reminder.due_at, "reminder", reminder.name) for reminder in state.reminders)
    return tuple(_merged(list(alike)) for _, alike in groupby(stretches, _when_and_what))
