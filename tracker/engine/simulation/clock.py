"""Running the clock. It jumps from event to event, so a skip costs what its events cost."""

from collections import defaultdict
from collections.abc import Iterator

from tracker.engine.api.working_campaign import AnyGame
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.wording import quoted
from tracker.engine.model.campaign import Work
from tracker.engine.model.journal import stamp
from tracker.engine.simulation.captions import work_line
from tracker.engine.simulation.conditions.course import rested, run_out, stood_still
from tracker.engine.simulation.conditions.party_ticks import Ticks, catch_up, notice_healing
from tracker.engine.simulation.fight.condition_turns import turns_come, waiting
from tracker.engine.simulation.fight.order import turn_to_the_first
from tracker.engine.simulation.modifiers import follow_maxima
from tracker.engine.simulation.prompts import review_prompts, undecided
from tracker.engine.simulation.work import begin, book_next_night, concerned, excuse

MOST_STOPS = 50_000
MOST_TURNS_AT_ONCE = 1_000
"""With `MOST_STOPS`, the budget that keeps a faulty rule from hanging the clock."""

_BY_ITSELF = ("worsening", "recovery")


def run_to(game: AnyGame, target: int, *, once: bool = False) -> None:
    """Move the clock to `target`, or to the first prompt on the way; with `once`, to its first stop of any kind."""
    started, stops, ticks = game.now, 0, Ticks(game)
    while not game.prompts and game.now < target:
        if (stops := stops + 1) > MOST_STOPS:
            raise Refusal(
                f"Over {MOST_STOPS:,} things would fall due in one skip, so skip less. {_first_rule(game)}"
            )
        if waiting(game):  # the rest of the round's turns go by
            settle(game, round_is_over=True)
            if game.prompts:
                break
        due, since = next_event(game), game.now
        ticks.move_to(target if due is None else min(due, target))
        if once:
            target = game.now
        settle(game)
        while game.now > since and turn_to_the_first(game):  # what fell due has felled whoever had it
            settle(game)
    for sheet in list(game.party.values()):
        if sheet.timeless:
            game.put(stood_still(game, sheet, game.now - started))


def next_event(game: AnyGame) -> int | None:
    """The next instant at which something happens."""
    return min((at for at in _instants(game) if at > game.now), default=None)


def _instants(game: AnyGame) -> Iterator[int]:
    for work in game.work.values():
        yield work.end if work.begun else work.start
        if work.begun and work.checkpoint is not None:
            yield work.checkpoint
    for sheet in game.party.values():
        yield from (event.at for event in game.events(sheet) if event.kind != "window")
        for one in sheet.active_conditions:
            if one.turn:  # if the turn that it waits for never comes
                yield from (event.at + 1 for event in one.events())
    yield from (reminder.due_at for reminder in game.reminders)


def settle(game: AnyGame, *, round_is_over: bool = False) -> None:
    """Run all that is due now: work that ends, then what time does to sheets, then work that starts."""
    with turns_come(game, all_of_them=round_is_over):
        _settle(game)


def _settle(game: AnyGame) -> None:
    catch_up(game)
    for _ in range(MOST_TURNS_AT_ONCE):
        before = dict(game.party)
        if _end_work(game) or _change_sheets(game) or run_out(game) or _start_work(game):
            follow_maxima(game, before)
        else:
            notice_healing(game)
            review_prompts(game)
            return
    raise Refusal(
        f"A rule keeps falling due at {stamp(game.now)}, and would never let the clock go on. {_first_rule(game)}"
    )


def _first_rule(game: AnyGame) -> str:
    """Names what is due first."""
    due = [(work.next_instant, work_line(game, work)) for work in game.work.values()]
    due += [
        (event.at, f"{sheet.name}: {event.text}")
        for sheet in game.party.values()
        for event in game.events(sheet)
        if event.kind in _BY_ITSELF
    ]
    return f"The rule is {quoted(min(due)[1])}." if due else ""


def _end_work(game: AnyGame) -> bool:
    changed = False
    for key in list(game.work):
        work = game.work.get(key)
        if work is None or not work.begun:
            continue
        if work.checkpoint is not None and work.checkpoint <= game.now:
            game.work[key] = work = work.but(checkpoint=None)
            game.system.kind_of(work).reach_checkpoint(game, work)
            changed = True
        elif work.end <= game.now and not game.system.kind_of(work).awaits_result(game, work):
            del game.work[key]
            told = len(game.entries)
            game.system.kind_of(work).finish(game, work)
            book_next_night(game, work)
            if work.kind in game.system.rests:
                rested(game, game.system.rested_by(work), work.kind)
                title = game.system.rests[work.kind]
                game.entries[told:] = [entry.but(rest=title) for entry in game.entries[told:]]
            changed = True
    return changed


def _change_sheets(game: AnyGame) -> bool:
    held = undecided(game)
    due = [
        sheet.id
        for sheet in game.party.values()
        for event in game.events(sheet)
        if event.at <= game.now and event.kind in _BY_ITSELF and sheet.id not in held
    ]
    for person in dict.fromkeys(due):
        game.system.fall_due(game, game.party[person])
    return bool(due)


def _start_work(game: AnyGame) -> bool:
    due = [work.id for work in game.work.values() if not work.begun and work.start <= game.now]
    if not due:
        return False
    running: defaultdict[str, list[Work]] = defaultdict(list)
    for work in game.work.values():
        _note_if_running(game, work, running)
    changed = False
    for key in due:
        changed |= _start(game, game.work[key], running)
        if key in game.work:
            _note_if_running(game, game.work[key], running)
    return changed


def _note_if_running(game: AnyGame, work: Work, running: defaultdict[str, list[Work]]) -> None:
    for person in (*work.workers, *work.helpers):
        if work.begun and person in game.party:
            running[person].append(work)


def _start(game: AnyGame, work: Work, running: defaultdict[str, list[Work]]) -> bool:
    """Begin work whose time has come. If its workers are still busy, a rest is missed and other work waits."""
    # Giving care does not keep anyone from a rest that the rules let them book beside it.
    clashes = [
        other
        for person in work.workers
        for other in running[person]
        if person in other.workers or not work.is_rest
    ]
    if any(other.end <= game.now for other in clashes):
        return False  # the result that is awaited may prolong that work
    if clashes and work.is_rest:
        del game.work[work.id]
        name = game.person(work.workers[0]).name
        game.log(f"{name} is still busy and misses the {work.title}.", about=concerned(work))
        game.system.kind_of(work).cut_short(game, work)
        book_next_night(game, work)
    elif clashes:
        game.work[work.id] = work.but(start=max(other.end for other in clashes))
    else:
        for helper in work.helpers:
            if any(not other.is_rest for other in running[helper]):
                work = excuse(game, work, helper, "is still busy")
        begin(game, work)
    return True
