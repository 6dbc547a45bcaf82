"""The GM's own numbers, for each character or for the party."""

from tracker.engine.api.working_campaign import WorkingCampaign, matching
from tracker.engine.model.campaign import Character
from tracker.engine.model.journal import Line, moved
from tracker.engine.model.tracked import Counter


def party_counter(state: WorkingCampaign, ref: str) -> Counter | None:
    """The party's counter of that name or id, if it has one."""
    return next(iter(matching((one for one in state.counters if not one.each), ref)), None)


def count_of(counter: Counter, sheet: Character | None = None) -> int:
    return sheet.counts.get(counter.id, counter.value) if sheet and counter.each else counter.value


def reading(counter: Counter, sheet: Character | None = None) -> str:
    """`4 / 6`, or `4`."""
    return f"{count_of(counter, sheet)}{f' / {counter.maximum}' if counter.maximum else ''}"


def keep(state: WorkingCampaign, counter: Counter) -> None:
    """Add it, or put it in the place of the one that has its id."""
    state.change(counters=tuple(({one.id: one for one in state.counters} | {counter.id: counter}).values()))


def change(state: WorkingCampaign, counter: Counter, by: int, sheet: Character | None = None) -> Line | None:
    """Move the count, between none and its maximum. Returns the line for an entry `about` the counter."""
    was = count_of(counter, sheet)
    now = max(min(was + by, counter.maximum or was + by), 0)
    if sheet and counter.each:
        state.put(sheet.replace(counts=sheet.counts | {counter.id: now}))
    else:
        keep(state, counter.replace(value=now))
    return moved(counter.name, was, now)


def refilled_by(state: WorkingCampaign, sheet: Character, rest: str) -> list[Counter]:
    """The counters that are short, and that such a rest of theirs would refill."""
    return [
        one
        for one in state.counters
        if one.refills_with == rest and count_of(one, sheet) < (one.maximum or 0)
    ]


def refill(state: WorkingCampaign, person: str, rest: str) -> None:
    """That character has finished such a rest. Anybody's rest refills a counter of the party's."""
    for counter in refilled_by(state, state.party[person], rest):
        sheet = state.party[person]
        line = change(state, counter, counter.maximum or 0, sheet)
        whose = f"{sheet.name}'s" if counter.each else "the party's"
        text = f"{state.system.rests[rest]} refills {whose} {counter.name}."
        state.log(text, line, about=[counter, sheet] if counter.each else [counter])
