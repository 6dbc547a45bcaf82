"""A wound on a printed slip: a box for each day of rest, in a row for each thing that those days heal."""

from collections.abc import Sequence
from math import ceil

from tracker.engine.base.wording import counted
from tracker.engine.model.display import Card, Ticks
from tracker.systems.bedrest.model import Sheet
from tracker.systems.bedrest.options import Options
from tracker.systems.bedrest.rules.recovery import MinorPhase, Phase

_MOST_ROWS = 12
_MOST_DAYS = 200


def milestones(options: Options, sheet: Sheet, phases: Sequence[Phase]) -> dict[int, str]:
    """Maps a number of days of rest from now to what heals on that day, in order."""
    reached: dict[int, str] = {}
    elapsed, levels = 0, sheet.levels
    for phase in phases:
        if isinstance(phase, MinorPhase):
            reached |= {elapsed + days: "minor HP" for days in phase.gone_after}
        else:
            for still_to_gain in reversed(range(phase.wound.levels)):
                levels -= 1
                status = options.status(levels)
                day = elapsed + max(phase.days - still_to_gain * phase.period, 0 if elapsed else 1)
                reached[day] = "a level" if status == options.status(levels + 1) else f"to {status}"
        elapsed += phase.days
    return reached


def with_boxes(card: Card, reached: dict[int, str], since: int, until: int, last: str) -> Card:
    """Give the card a box for each day after the `last` wound has healed, so that no day is ticked twice."""
    days = until - since
    if not days:
        needs, ticks = f"Heals with {last}", None
    else:
        needs = f"{counted(days, 'more day')} after {last}" if since else f"{counted(days, 'day')} of rest"
        ticks = _ticks(reached, since, until)
    return card._replace(needs=f"Healing check. {needs}" if card.offer else needs, ticks=ticks)


def _ticks(reached: dict[int, str], since: int, until: int) -> Ticks:
    days = until - since
    ends = [day for day in range(since + 1, until + 1) if day in reached] if days <= _MOST_DAYS else []
    if not 0 < len(ends) <= _MOST_ROWS:
        return Ticks("Weeks", 0, ceil(days / 7))
    rows = ((reached[end], end - start) for start, end in zip((since, *ends), ends, strict=False))
    return Ticks("Days", 0, days, tuple(rows))
