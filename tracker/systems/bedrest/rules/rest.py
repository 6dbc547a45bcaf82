"""Booking rest, and crediting it in whole days. The clock stops only on the days when something heals."""

from collections.abc import Iterator
from contextlib import contextmanager

from tracker.engine.base.durations import DAY, roughly
from tracker.engine.base.wording import counted, listed
from tracker.engine.model.journal import Line, because, stamp
from tracker.engine.simulation.conditions.course import awaits_rest
from tracker.engine.simulation.rests import BookRest, new_rest
from tracker.engine.simulation.work import book, claim
from tracker.systems.bedrest.model import Game, Rest, Sheet, SomeDays, rests_of
from tracker.systems.bedrest.rules.recovery import (
    days_at_this_pace,
    days_left,
    days_to_milestone,
    paid_up,
    rested,
)
from tracker.systems.bedrest.wording import severity, status_moved, with_wounds


class BookDays(BookRest):
    days: SomeDays | None = None
    """Left out, each rests until healthy."""


def days_needed(game: Game, sheet: Sheet) -> int:
    """Until healthy. One who has no wound needs a day, if a condition or a counter waits for rest."""
    return days_left(sheet, game.options) if sheet.injuries else int(awaits_rest(game, sheet, "rest"))


def book_rest(game: Game, step: BookDays) -> None:
    named = game.characters(step.who)
    resters = [sheet for sheet in named if step.days or sheet.injuries or days_needed(game, sheet)]
    if not resters:
        names = listed((sheet.name for sheet in named), most=4)
        needless = f"{names} {'is' if len(named) == 1 else 'are'} healthy already, so no rest is booked."
        game.warn(needless)
        game.log(needless, about=named)
    for sheet in resters:
        start = claim(game, [sheet], "who", step.start)
        days = step.days or days_needed(game, sheet)
        rest = new_rest(game, Rest, sheet, start=start, length=days * DAY, counted_to=start)
        rest = _fitted(game, rest.but(until_healthy=step.days is None and bool(sheet.injuries)))
        length = counted(rest.length // DAY, "day")
        span = f"until healthy: {length}" if rest.until_healthy else length
        since = f" from {stamp(start)}" if start > game.now else ""
        game.log(
            f"{sheet.name} will rest {span}{since}, to {stamp(rest.end)}.",
            about=with_wounds(sheet) if rest.until_healthy else [sheet],
        )
        book(game, rest)


def begin(game: Game, rest: Rest) -> None:
    """A rest that the GM allowed on top of another takes its place, so that no day is lost or counted twice."""
    for other in rests_of(game, rest.workers[0]):
        if other.begun and other.id != rest.id:
            del game.work[other.id]
            rest = rest.but(start=other.start, length=rest.end - other.start, counted_to=other.counted_to)
    game.work[rest.id] = _fitted(game, rest)


def keep_pace(game: Game) -> None:
    """Credit every rest with its whole days so far, pay for them, and fit it to what is now left to heal."""
    # In order of time, because a queued rest is fitted to what the earlier ones will leave.
    booked = sorted(game.work.values(), key=lambda work: work.start)
    rests = [_credited(game, work) for work in booked if isinstance(work, Rest)]
    for sheet in list(game.party.values()):
        _pay_up(game, sheet)
    for rest in rests:
        game.work[rest.id] = _fitted(game, rest)


@contextmanager
def rest_settled(game: Game, person: str) -> Iterator[Sheet]:
    """For a change in the middle of a skip: it gives the sheet with its days credited, and refits rests after."""
    rests = [_credited(game, rest) for rest in sorted(rests_of(game, person), key=lambda rest: rest.start)]
    yield game.party[person]
    _pay_up(game, game.party[person])
    for rest in rests:
        game.work[rest.id] = _fitted(game, rest)


def _pay_up(game: Game, before: Sheet) -> None:
    """A check, a spell, a correction or an option may make the days already rested enough."""
    after = before if before.dead else paid_up(before, game.options, game.now)
    if after is not before:
        _log_recovery(game, before, game.put(after), because("The days already rested pay for it."))


def _credited(game: Game, rest: Rest) -> Rest:
    days = (game.now - rest.counted_to) // DAY
    if not rest.begun or not days:
        return rest
    sheet = game.party[rest.workers[0]]
    if sheet.injuries:
        game.put(rested(sheet, game.options, days, game.now))
    return rest.but(counted_to=rest.counted_to + days * DAY)


def _fitted(game: Game, rest: Rest) -> Rest:
    """The rest with its next checkpoint and, if it lasts until healthy, with its end."""
    sheet = game.party[rest.workers[0]]
    # A forecast tells of no milestone, and stopping at each would cost the square of the wounds.
    stops = days_to_milestone if game.keeps_journal else days_at_this_pace
    days = stops(sheet, game.options) if rest.begun else None
    checkpoint = None if days is None else rest.counted_to + days * DAY
    length = rest.length
    if rest.until_healthy:
        needed = max(days_left(sheet, game.options) - _days_booked_before(game, rest), 0)
        length = max(rest.counted_to + needed * DAY, game.now) - rest.start
    if (checkpoint, length) == (rest.checkpoint, rest.length):
        return rest
    return rest.but(checkpoint=checkpoint, length=length)


def _days_booked_before(game: Game, rest: Rest) -> int:
    earlier = [] if rest.begun else rests_of(game, rest.workers[0])
    return sum(
        (one.end - one.counted_to) // DAY
        for one in earlier
        if one.start < rest.start and one.end <= rest.start
    )


def reach_milestone(game: Game, rest: Rest) -> None:
    before = game.party[rest.workers[0]]
    with rest_settled(game, before.id) as after:
        _log_recovery(game, before, after)


def _log_recovery(game: Game, before: Sheet, after: Sheet, why: Line | None = None) -> None:
    if not after.injuries:
        text = f"{after.name} is healthy again."
    elif after.levels < before.levels:
        text = f"{after.name}'s status improves."
    else:
        text = f"{'Some of ' if after.minor else ''}{after.name}'s minor injuries have healed."
    gone: list[Line] = [("good", f"Healed: {wound.name}") for wound in after.healed[len(before.healed) :]]
    game.log(text, status_moved(game.options, before, after), *gone, why, about=with_wounds(before))


def finish(game: Game, rest: Rest) -> None:
    _credited(game, rest)
    if not rest.until_healthy:
        sheet = game.party[rest.workers[0]]
        text = f"{sheet.name} has rested {counted(rest.length // DAY, 'day')}."
        game.log(text, _still_to_heal(game, sheet), about=with_wounds(sheet))


def _still_to_heal(game: Game, sheet: Sheet) -> Line | None:
    if not sheet.injuries:
        return None
    days = counted(days_left(sheet, game.options), "day")
    return ("info", f"Still to heal: {severity(sheet.levels, sheet.minor)}, in {days} of rest")


def cut_short(game: Game, rest: Rest) -> None:
    sheet = game.party[rest.workers[0]]
    if rest.begun and sheet.injuries and game.now > rest.counted_to:
        part = roughly(game.now - rest.counted_to)
        game.log(f"{sheet.name} loses {part} of rest: only whole days count.", about=with_wounds(sheet))
