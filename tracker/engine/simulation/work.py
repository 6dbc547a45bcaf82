"""Booking people for work, and taking them off it."""

from collections.abc import Container, Iterable

from tracker.engine.api.working_campaign import AnyGame
from tracker.engine.base.durations import DAY, HOUR
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import Path, Tone
from tracker.engine.base.wording import counted, listed
from tracker.engine.model.campaign import Character, Named, Work
from tracker.engine.model.inputs import Harm
from tracker.engine.model.journal import Line, stamp

BEDTIME = 22 * HOUR
_MORNING, _EVENING = 5 * HOUR, 20 * HOUR


def tonight(now: int) -> int:
    """The next bedtime, which may be now."""
    return now + (BEDTIME - now) % DAY


def is_daytime(now: int) -> bool:
    """Whether it is too early, or too late, to lie down for the night."""
    return _MORNING <= now % DAY < _EVENING


def bookings(game: AnyGame, person: str) -> list[Work]:
    """All that the person is booked for, now or later."""
    return [work for work in game.work.of(person) if work.books(person)]


def busy_until(game: AnyGame, person: str, at: int | None = None) -> int | None:
    """When the person will be free, if they are working or resting at that instant (by default, now)."""
    ends = (work.end_of_span_at(game.now if at is None else at) for work in bookings(game, person))
    return max((end for end in ends if end is not None), default=None)


def is_resting(game: AnyGame, person: str) -> bool:
    return any(work.is_rest and work.begun and person in work.workers for work in game.work.of(person))


def claim(game: AnyGame, people: Iterable[Named], field: str | Path, start: int | None = None) -> int:
    """When work by these people can start, or a refusal if one is busy. Outsiders never are.

    The step's `if_busy` may instead queue the work or break off what they are doing, so read sheets afresh.
    """
    start = game.now if start is None else start
    if start < game.now:
        raise Refusal(f"{stamp(start)} has passed. Use Catch up for rest that was already taken.", "start")
    sheets = [person for person in people if isinstance(person, Character)]
    remedy = game.inputs.if_busy if game.inputs else None
    while remedy == "queue" and (ends := [busy_until(game, sheet.id, start) for sheet in sheets]):
        if all(end is None for end in ends):
            break
        start = max(end for end in ends if end is not None)
    # Taken first, since breaking off one person's work may free others who shared it.
    for sheet, until in [(sheet, busy_until(game, sheet.id, start)) for sheet in sheets]:
        _require_time(sheet, field)
        if until is None:
            continue
        if remedy == "interrupt":
            interrupt(game, sheet.id)
        else:
            row = (field, sheet.id) if isinstance(field, str) and len(sheets) > 1 else field
            game.rule(False, f"{sheet.name} is busy until {stamp(until)}.", row, "busy")
    return start


def _require_time(sheet: Character, field: str | Path) -> None:
    if sheet.timeless:
        raise Refusal(f"Time stands still for {sheet.name}, who is {sheet.presence}.", field)


def book(game: AnyGame, work: Work) -> None:
    """Add work whose people were claimed. If it starts now, it begins at once."""
    for patient in work.patients:
        _require_time(game.party[patient], "who")
    for person in (one for one in work.workers if one in game.party):
        for other in bookings(game, person):
            if not other.begun and work.start < other.start < work.end:
                _warn_of_clash(game, person, other)
    game.work[work.id] = work
    if work.start <= game.now:
        begin(game, work)


def _warn_of_clash(game: AnyGame, person: str, work: Work) -> None:
    busy, due = f"{game.party[person].name} will still be busy", stamp(work.start)
    if person in work.workers:
        game.warn(f"{busy} when {work.title} is due to start at {due}.")
    else:
        game.warn(f"{busy} at {due}, and may miss tending {_patients(game, work)} that night.")


def _patients(game: AnyGame, work: Work) -> str:
    return listed(game.person(patient).name for patient in work.patients)


def begin(game: AnyGame, work: Work) -> None:
    game.work[work.id] = work = work.but(begun=True)
    game.system.kind_of(work).begin(game, work)


def book_next_night(game: AnyGame, work: Work) -> None:
    """Book what is left of work whose night has ended, or was lost."""
    if work.night + 1 < work.nights:
        game.work[work.id] = work.on_night(work.night + 1, max(work.start + DAY, game.now))


def stop(game: AnyGame, work: Work) -> None:
    """End work before its time, later nights included. Time spent stays spent."""
    _break_off(game, work, _later_nights(work, "warning", "Also called off"))


def _later_nights(work: Work, tone: Tone, fate: str) -> Line | None:
    later = work.nights - work.night - 1
    return (tone, f"{fate}: {counted(later, 'later night')}") if later else None


def _break_off(game: AnyGame, work: Work, line: Line | None) -> None:
    del game.work[work.id]
    names = listed(game.person(person).name for person in work.workers)
    text = f"{work.title} is {'broken' if work.begun else 'called'} off{f' for {names}' if names else ''}."
    # A rest may have been taken, or broken, for an injury that is secret.
    causes = game.party[work.workers[0]].injuries if work.is_rest else ()
    game.log(text, line, about=[*concerned(work), *causes])
    game.system.kind_of(work).cut_short(game, work)


def concerned(work: Work) -> tuple[str, ...]:
    """The ids that a journal entry about this work concerns."""
    return (*work.people, work.injury) if work.injury else work.people


def interrupt(game: AnyGame, person: str, only: Iterable[Work] | None = None) -> None:
    """Take the person off all their work, or `only` some. What they were helping with goes on without them."""
    for booked in bookings(game, person) if only is None else only:
        work = game.work.get(booked.id)
        if work and person in work.workers:
            stop(game, work)
        elif work:
            release(game, work, person)


def release(game: AnyGame, work: Work, helper: str) -> None:
    """Let the work go on without one of its helpers."""
    text = f"{game.person(helper).name} stops tending {_patients(game, work)}."
    game.log(text, _later_nights(work, "warning", "Also untended"), about=concerned(work))
    game.work[work.id] = work.but(helpers=tuple(other for other in work.helpers if other != helper))


def excuse(game: AnyGame, work: Work, helper: str, why: str) -> Work:
    """Let this one night go on without a helper. `why` follows their name: `is asleep`."""
    text = f"{game.person(helper).name} {why} and misses a night of tending {_patients(game, work)}."
    game.warn(text)
    game.log(text, about=concerned(work))
    helpers = tuple(other for other in work.helpers if other != helper)
    game.work[work.id] = work = work.but(helpers=helpers, excused=(*work.excused, helper))
    return work


def wake(game: AnyGame, person: str, at: int | None = None) -> None:
    """End the rest that the person was taking at that instant (by default, now). Later nights stay booked."""
    for work in bookings(game, person):
        resting = work.is_rest and work.begun and person in work.workers and work.end > game.now
        if resting and (at is None or at >= work.start):
            _break_off(game, work, _later_nights(work, "muted", "Still booked"))
            book_next_night(game, work)


def disturb(game: AnyGame, person: str, harm: Harm) -> None:
    """Harm wakes a sleeper, unless the GM says that it did not or it happened before the rest began."""
    if harm.interrupts:
        wake(game, person, game.now - harm.ago)


def withdraw(game: AnyGame, person: str, keeping: Container[str] = ()) -> None:
    """End all work by or on someone who has died or left, but for that with those ids."""
    for booked in game.work.of(person):
        work = game.work.get(booked.id)
        if work and person in work.people and work.id not in keeping:
            if remainder := work.without(person):
                if person in work.helpers:
                    release(game, work, person)
                game.system.kind_of(work).go_on_without(game, work, person)
                game.work[work.id] = remainder
            else:
                stop(game, work)


def stay_behind(game: AnyGame, person: str) -> None:
    """As `withdraw`, but a rest of their own goes on. Those of the party who tended it stop."""
    rests = [work.id for work in game.work.of(person) if work.is_rest and work.workers == (person,)]
    withdraw(game, person, rests)
    for rest in rests:
        for helper in (*game.work[rest].helpers, *game.work[rest].excused):
            if helper in game.party and game.party[helper].present:
                release(game, game.work[rest], helper)
                game.work[rest] = game.work[rest].without(helper) or game.work[rest]
