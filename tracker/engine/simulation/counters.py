"""The GM's own numbers, for each character or for the party."""

from collections.abc import Iterable

from tracker.engine.api.working_campaign import WorkingCampaign, matching
from tracker.engine.base.values import Json
from tracker.engine.forms.fields import marked
from tracker.engine.model.campaign import Campaign, Character, Options
from tracker.engine.model.house_rules import HouseRule
from tracker.engine.model.journal import Line, moved
from tracker.engine.model.tracked import Counter


def party_counter(state: WorkingCampaign, ref: str) -> Counter | None:
    """The party's counter of that name or id, if it has one."""
    return next(iter(matching((counter for counter in state.counters if not counter.each), ref)), None)


def count_of(counter: Counter, sheet: Character | None = None) -> int:
    return sheet.counts.get(counter.id, counter.value) if sheet and counter.each else counter.value


def reading(counter: Counter, sheet: Character | None = None) -> str:
    """`4 / 6`, or `4`."""
    return f"{count_of(counter, sheet)}{f' / {counter.maximum}' if counter.maximum else ''}"


def store(state: WorkingCampaign, counter: Counter) -> None:
    """Add the counter, or replace the one with its id."""
    state.change(
        counters=tuple(({other.id: other for other in state.counters} | {counter.id: counter}).values())
    )


def change(state: WorkingCampaign, counter: Counter, by: int, sheet: Character | None = None) -> Line | None:
    """Move the count, between 0 and its maximum. Returns the line for an entry `about` the counter."""
    was = count_of(counter, sheet)
    now = max(min(was + by, counter.maximum or was + by), 0)
    if sheet and counter.each:
        state.put(sheet.replace(counts=sheet.counts | {counter.id: now}))
    else:
        store(state, counter.replace(value=now))
    return moved(counter.name, was, now)


def awaiting_refill(state: WorkingCampaign, sheet: Character) -> list[Counter]:
    """The counters, theirs or the party's, that are below their maximum and that some rest refills."""
    return [
        counter
        for counter in state.counters
        if counter.refills_with and count_of(counter, sheet) < (counter.maximum or 0)
    ]


def refill(state: WorkingCampaign, sheet: Character, counter: Counter, rest: str) -> None:
    """Fill the counter after that character's rest. Anybody's rest refills a counter of the party's."""
    line = change(state, counter, counter.maximum or 0, sheet)
    whose = f"{sheet.name}'s" if counter.each else "the party's"
    text = f"{state.system.rests[rest]} refills {whose} {counter.name}."
    state.log(text, line, about=[counter, sheet] if counter.each else [counter])


def counter_options(options: Options) -> list[str]:
    return [key for key, rule in marked(type(options), HouseRule).items() if rule.kind == "name"]


def link_options(state: WorkingCampaign, before: Iterable[Counter] = ()) -> None:
    """Make each option that names a counter of the party's hold its id, so that a new name keeps the link.

    Call it when options or counters change, with the counters as they were `before`. While there is no such
    counter the option holds a name, which links it again as soon as there is one.
    """
    for key in counter_options(state.options):
        ref = getattr(state.options, key)
        former = next(iter(matching(before, ref)), None)
        counter = party_counter(state, former.id if former else ref)
        if former and not former.each and not counter:
            state.warn(f"A house rule counts with {former.name}, and will count nothing from now on.")
        link = counter.id if counter else former.name if former else ref
        if link != ref:
            state.change(options=state.options.replace(**{key: link}))


def option_value(campaign: Campaign, key: str) -> Json:
    """The option as the GM knows it. One that is linked to a counter gives that counter's name."""
    value = getattr(campaign.options, key)
    return next((counter.name for counter in campaign.counters if counter.id == value), value)
