"""Running the clock. It jumps from event to event, so a skip costs what its events cost."""

from collections import defaultdict
from collections.abc import Iterator

from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.wording import quoted
from tracker.engine.model.campaign import Work
from tracker.engine.model.journal import stamp
from tracker.engine.simulation.captions import work_line
from tracker.engine.simulation.conditions.course import finishing_rest, run_out, with_timers_shifted
from tracker.engine.simulation.conditions.party_ticks import PartyTicks, catch_up, notice_healing
from tracker.engine.simulation.fight.condition_turns import turns_come
from tracker.engine.simulation.fight.cues import due_through, round_end
from tracker.engine.simulation.fight.turns import Turns
from tracker.engine.simulation.modifiers import follow_maxima
from tracker.engine.simulation.perils import note_perils
from tracker.engine.simulation.prompts import review_prompts, undecided
from tracker.engine.simulation.work import begin, book_next_night, concerned, excuse

MOST_STOPS = 50_000
MOST_TURNS_AT_ONCE = 1_000
"""This and `MOST_STOPS` keep a faulty rule from hanging the clock."""

_AUTOMATIC_EVENTS = ("worsening", "recovery")


def run_to(state: WorkingCampaign, target: int, *, once: bool = False) -> None:
    """Move the clock to `target`, or to the first prompt on the way. With `once`, stop at the first event."""
    started, stops, ticks = state.now, 0, PartyTicks(state)
    while not state.prompts and state.now < target:
        if (stops := stops + 1) > MOST_STOPS:
            raise Refusal(
                f"Over {MOST_STOPS:,} things would fall due in one skip, so skip less. {_first_rule(state)}"
            )
        if state.fight and target >= round_end(state):
            turns(state).pass_over_the_rest()
            if state.prompts:
                break
        due, before = next_event(state), state.fight
        ticks.move_to(target if due is None else min(due, target))
        if once:
            target = state.now
        settle(state)
        if before and state.fight and state.fight.round > before.round:
            turns(state).fill()
    for sheet in list(state.party.values()):
        if sheet.timeless:
            state.put(with_timers_shifted(state, sheet, state.now - started))


def turns(state: WorkingCampaign) -> Turns:
    return Turns(state, settle)


def next_event(state: WorkingCampaign) -> int | None:
    """The next instant at which something happens."""
    return min((at for at in _instants(state) if at > state.now), default=None)


def _instants(state: WorkingCampaign) -> Iterator[int]:
    for work in state.work.values():
        yield work.end if work.begun else work.start
        if work.begun and work.checkpoint is not None:
            yield work.checkpoint
    for sheet in state.party.values():
        yield from (event.at for event in state.events(sheet) if event.kind != "window")
        for condition in sheet.active_conditions:
            if condition.turn:  # if the turn that it waits for never comes
                wait = condition.longest_wait(state.round_seconds)
                yield from (event.at + wait for event in condition.events())
    yield from (reminder.due_at for reminder in state.reminders)


def settle(state: WorkingCampaign) -> None:
    """Run all that is due now: work that ends, then what time does to sheets, then work that starts."""
    with turns_come(state):
        _settle(state)
    note_perils(state)


def _settle(state: WorkingCampaign) -> None:
    catch_up(state)
    for _ in range(MOST_TURNS_AT_ONCE):
        before = dict(state.party)
        if _end_work(state) or _change_sheets(state) or run_out(state) or _start_work(state):
            follow_maxima(state, before)
        else:
            notice_healing(state)
            review_prompts(state)
            return
    raise Refusal(
        f"A rule keeps falling due at {stamp(state.now)}, and would never let the clock go on. {_first_rule(state)}"
    )


def _first_rule(state: WorkingCampaign) -> str:
    """A sentence that names the rule which is due first, for a refusal."""
    due = [(work.next_instant, work_line(state, work)) for work in state.work.values()]
    due += [
        (event.at, f"{sheet.name}: {event.text}")
        for sheet in state.party.values()
        for event in state.events(sheet)
        if event.kind in _AUTOMATIC_EVENTS
    ]
    return f"The rule is {quoted(min(due)[1])}." if due else ""


def _end_work(state: WorkingCampaign) -> bool:
    changed = False
    for key in list(state.work):
        work = state.work.get(key)
        if work is None or not work.begun:
            continue
        if work.checkpoint is not None and work.checkpoint <= state.now:
            state.work[key] = work = work.replace(checkpoint=None)
            state.system.kind_of(work).reach_checkpoint(state, work)
            changed = True
        elif work.end <= state.now and not state.system.kind_of(work).awaits_result(state, work):
            del state.work[key]
            _finish(state, work)
            changed = True
    return changed


def _finish(state: WorkingCampaign, work: Work) -> None:
    logged, title = len(state.entries), state.system.rests.get(work.kind)
    with finishing_rest(state, work.workers if title else (), work.kind):
        state.system.kind_of(work).finish(state, work)
        book_next_night(state, work)
    if title:
        state.entries[logged:] = [
            entry.replace(rest=title).with_secrets(work.secrets) for entry in state.entries[logged:]
        ]


def _change_sheets(state: WorkingCampaign) -> bool:
    held = undecided(state)
    due = [
        sheet.id
        for sheet in state.party.values()
        for event in state.events(sheet)
        if event.kind in _AUTOMATIC_EVENTS
        and event.at <= due_through(state, event.cue)
        and sheet.id not in held
    ]
    for person in dict.fromkeys(due):
        state.system.timers.fall_due(state, state.party[person])
    return bool(due)


def _start_work(state: WorkingCampaign) -> bool:
    due = [work.id for work in state.work.values() if not work.begun and work.start <= state.now]
    if not due:
        return False
    running: defaultdict[str, list[Work]] = defaultdict(list)
    for work in state.work.values():
        _note_if_running(state, work, running)
    changed = False
    for key in due:
        changed |= _start(state, state.work[key], running)
        if key in state.work:
            _note_if_running(state, state.work[key], running)
    return changed


def _note_if_running(state: WorkingCampaign, work: Work, running: defaultdict[str, list[Work]]) -> None:
    for person in (*work.workers, *work.helpers):
        if work.begun and person in state.party:
            running[person].append(work)


def _start(state: WorkingCampaign, work: Work, running: defaultdict[str, list[Work]]) -> bool:
    """Begin work whose time has come. If its workers are still busy, a rest is missed and other work waits."""
    # Giving care does not keep anyone from a rest that the rules let them book beside it.
    clashes = [
        other
        for person in work.workers
        for other in running[person]
        if person in other.workers or not work.is_rest
    ]
    if any(other.end <= state.now for other in clashes):
        return False  # the result that is awaited may prolong that work
    if clashes and work.is_rest:
        del state.work[work.id]
        name = state.person(work.workers[0]).name
        state.log(f"{name} is still busy and misses the {work.title}.", about=concerned(work))
        state.system.kind_of(work).cut_short(state, work)
        book_next_night(state, work)
    elif clashes:
        state.work[work.id] = work.replace(start=max(other.end for other in clashes))
    else:
        for helper in work.helpers:
            if any(not other.is_rest for other in running[helper]):
                work = excuse(state, work, helper, "is still busy")
        begin(state, work)
    return True
