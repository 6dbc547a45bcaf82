"""Booking people for work, and taking them off it."""

from collections.abc import Container, Iterable

from tracker.engine.api.working_campaign import WorkingCampaign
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


def usual_bedtime(now: int) -> int:
    """When a night's rest starts unless the GM says otherwise: 22:00 by day, and at once from 20:00 to 05:00."""
    return tonight(now) if _MORNING <= now % DAY < _EVENING else now


def bookings(state: WorkingCampaign, person: str) -> list[Work]:
    """All that the person is booked for, now or later."""
    return [work for work in state.work.of(person) if work.books(person)]


def busy_until(state: WorkingCampaign, person: str, at: int | None = None) -> int | None:
    """When the person will be free, if they are working or resting at that instant (by default, now)."""
    ends = (work.end_of_span_at(state.now if at is None else at) for work in bookings(state, person))
    return max((end for end in ends if end is not None), default=None)


def is_resting(state: WorkingCampaign, person: str) -> bool:
    return any(work.is_rest and work.begun and person in work.workers for work in state.work.of(person))


def claim(
    state: WorkingCampaign, people: Iterable[Named], field: str | Path, start: int | None = None
) -> int:
    """Return when work by these people can start. Refuses if a character is busy; outsiders never are.

    The step's `if_busy` may instead queue the work or break off what they are doing, so read sheets afresh.
    """
    start = state.now if start is None else start
    if start < state.now:
        raise Refusal(f"{stamp(start)} has passed. Use Catch up for rest that was already taken.", "start")
    sheets = [person for person in people if isinstance(person, Character)]
    remedy = state.inputs.if_busy if state.inputs else None
    while remedy == "queue" and (ends := [busy_until(state, sheet.id, start) for sheet in sheets]):
        if all(end is None for end in ends):
            break
        start = max(end for end in ends if end is not None)
    # Taken first, since breaking off one person's work may free others who shared it.
    busy = [(sheet, busy_until(state, sheet.id, start)) for sheet in sheets]
    reasons = _busy_reasons(busy)
    for sheet, until in busy:
        _refuse_if_timeless(sheet, field)
        if until is None:
            continue
        if remedy == "interrupt":
            interrupt(state, sheet.id)
        else:
            row = (field, sheet.id) if isinstance(field, str) and len(sheets) > 1 else field
            state.require(False, reasons[until], row, "busy")
    return start


def _busy_reasons(busy: Iterable[tuple[Character, int | None]]) -> dict[int, str]:
    """One sentence for all who are busy until the same time, by that time."""
    names: dict[int, list[str]] = {}
    for sheet, until in busy:
        if until is not None:
            names.setdefault(until, []).append(sheet.name)
    return {
        until: f"{listed(alike, most=6)} {'are' if alike[1:] else 'is'} busy until {stamp(until)}."
        for until, alike in names.items()
    }


def _refuse_if_timeless(sheet: Character, field: str | Path) -> None:
    if sheet.timeless:
        raise Refusal(f"Time stands still for {sheet.name}, who is {sheet.presence}.", field)


def book(state: WorkingCampaign, work: Work) -> None:
    """Add work whose people were claimed. If it starts now, it begins at once."""
    for patient in work.patients:
        _refuse_if_timeless(state.party[patient], "who")
    for person in (worker for worker in work.workers if worker in state.party):
        for other in bookings(state, person):
            if not other.begun and work.start < other.start < work.end:
                _warn_of_clash(state, person, other)
    state.work[work.id] = work
    if work.start <= state.now:
        begin(state, work)


def _warn_of_clash(state: WorkingCampaign, person: str, work: Work) -> None:
    busy, due = f"{state.party[person].name} will still be busy", stamp(work.start)
    if person in work.workers:
        state.warn(f"{busy} when {work.title} is due to start at {due}.")
    else:
        state.warn(f"{busy} at {due}, and may miss tending {_patients(state, work)} that night.")


def _patients(state: WorkingCampaign, work: Work) -> str:
    return listed(state.person(patient).name for patient in work.patients)


def begin(state: WorkingCampaign, work: Work) -> None:
    state.work[work.id] = work = work.replace(begun=True)
    state.system.kind_of(work).begin(state, work)


def book_next_night(state: WorkingCampaign, work: Work) -> None:
    """Book the remaining nights of work whose current night has ended or was lost."""
    if work.night + 1 < work.nights:
        state.work[work.id] = work.on_night(work.night + 1, max(work.start + DAY, state.now))


def stop(state: WorkingCampaign, work: Work) -> None:
    """End work before its time, later nights included. Time spent stays spent."""
    _break_off(state, work, _later_nights(work, "warning", "Also called off"))


def _later_nights(work: Work, tone: Tone, fate: str) -> Line | None:
    later = work.nights - work.night - 1
    return (tone, f"{fate}: {counted(later, 'later night')}") if later else None


def _break_off(state: WorkingCampaign, work: Work, line: Line | None) -> None:
    del state.work[work.id]
    names = listed(state.person(person).name for person in work.workers)
    fate = f"{work.title} is {'broken' if work.begun else 'called'} off"
    text = f"{names}'s {fate}." if len(work.workers) == 1 else f"The {fate}{names and f' for {names}'}."
    # A rest may have been taken, or broken, for an injury that is secret.
    causes = state.party[work.workers[0]].injuries if work.is_rest else ()
    state.log(text, line, about=[*concerned(work), *causes])
    state.system.kind_of(work).cut_short(state, work)


def concerned(work: Work) -> tuple[str, ...]:
    """The ids that a journal entry about this work concerns."""
    return (*work.people, *filter(None, [work.injury]), *work.secrets)


def interrupt(state: WorkingCampaign, person: str, only: Iterable[Work] | None = None) -> None:
    """Take the person off all their work, or `only` some. What they were helping with goes on without them."""
    for booked in bookings(state, person) if only is None else only:
        work = state.work.get(booked.id)
        if work and person in work.workers:
            stop(state, work)
        elif work:
            release(state, work, person)


def release(state: WorkingCampaign, work: Work, helper: str) -> None:
    """Let the work go on without one of its helpers."""
    text = f"{state.person(helper).name} stops tending {_patients(state, work)}."
    state.log(text, _later_nights(work, "warning", "Also untended"), about=concerned(work))
    state.work[work.id] = work.replace(helpers=tuple(other for other in work.helpers if other != helper))


def excuse(state: WorkingCampaign, work: Work, helper: str, why: str) -> Work:
    """Let this one night go on without a helper. `why` follows their name: `is asleep`."""
    text = f"{state.person(helper).name} {why} and misses a night of tending {_patients(state, work)}."
    state.warn(text)
    state.log(text, about=concerned(work))
    helpers = tuple(other for other in work.helpers if other != helper)
    state.work[work.id] = work = work.replace(helpers=helpers, excused=(*work.excused, helper))
    return work


def wake(state: WorkingCampaign, person: str, at: int | None = None) -> None:
    """End the rest that the person was taking at that instant (by default, now). Later nights stay booked."""
    for work in bookings(state, person):
        resting = work.is_rest and work.begun and person in work.workers and work.end > state.now
        if resting and (at is None or at >= work.start):
            _break_off(state, work, _later_nights(work, "muted", "Still booked"))
            book_next_night(state, work)


def disturb(state: WorkingCampaign, person: str, harm: Harm) -> None:
    """Harm wakes a sleeper, unless the GM says that it did not or it happened before the rest began."""
    if harm.interrupts:
        wake(state, person, state.now - harm.ago)


def withdraw(state: WorkingCampaign, person: str, keeping: Container[str] = ()) -> None:
    """End all work by or on someone who has died or left, but for that with those ids."""
    for booked in state.work.of(person):
        work = state.work.get(booked.id)
        if work and person in work.people and work.id not in keeping:
            if remainder := work.without(person):
                if person in work.helpers:
                    release(state, work, person)
                state.system.kind_of(work).go_on_without(state, work, person)
                state.work[work.id] = remainder
            else:
                stop(state, work)


def stay_behind(state: WorkingCampaign, person: str) -> None:
    """Withdraw the person from all but their own rests. Party members who were tending them stop."""
    rests = [work.id for work in state.work.of(person) if work.is_rest and work.workers == (person,)]
    withdraw(state, person, rests)
    for rest in rests:
        for helper in (*state.work[rest].helpers, *state.work[rest].excused):
            if helper in state.party and state.party[helper].present:
                release(state, state.work[rest], helper)
                state.work[rest] = state.work[rest].without(helper) or state.work[rest]
