"""The parts of a sheet that a roster has no column for, which an exported party carries in one cell."""

from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.values import Json, Model, Name, Step, Whole
from tracker.engine.model.countdown import shifted
from tracker.engine.model.sheet import Character, Mark
from tracker.engine.model.tracked import Conditions, Counter, Counters, Reminders
from tracker.engine.simulation import counters

_NO_ID = "new"


class SheetExtras(Model):
    """Its parts get their ids from the campaign that imports them, and its times count from the export."""

    fields: dict[str, Json] = {}
    """Further inputs of the `add` step."""
    marks: tuple[Mark, ...] = ()
    conditions: Conditions = ()
    reminders: Reminders = ()
    counters: Counters = ()
    counts: dict[Name, Whole] = {}
    """By the counter's name."""


def extras_of(state: WorkingCampaign, sheet: Character, *, with_all_counters: bool) -> Step:
    """The sheet's extras as plain data. One row of an export also carries the counters that it has not used."""
    columns = {column.key.partition(".")[0] for column in state.system.table("roster").columns}
    carried = [counter for counter in state.counters if with_all_counters or counter.id in sheet.counts]
    extras = SheetExtras(
        fields=sheet.model_dump(mode="json", exclude_defaults=True, exclude=columns | sheet.kept_by_rules),
        marks=tuple(mark.replace(id=_NO_ID, source=None) for mark in sheet.marks),
        conditions=tuple(
            condition.replace(id=_NO_ID, turn=None, turn_of=None, tied_to=None)
            for condition in sheet.active_conditions
        ),
        reminders=tuple(
            reminder.replace(id=_NO_ID) for reminder in sheet.reminders if not reminder.condition
        ),
        counters=tuple(counter.replace(id=_NO_ID) for counter in carried),
        counts={counter.name: sheet.counts[counter.id] for counter in carried if counter.id in sheet.counts},
    )
    return shifted(extras, -state.now).model_dump(mode="json", exclude_defaults=True)


def restore_extras(state: WorkingCampaign, extras: SheetExtras) -> Step:
    """Add the counters that the campaign lacks, and return the fields of the new sheet."""
    extras = shifted(extras, state.now)
    counts = {}
    for exported in extras.counters:
        counter = _counter_like(state, exported)
        if counter.each and (count := extras.counts.get(exported.name)) is not None:
            counts[counter.id] = min(count, counter.maximum or count)
    return {
        "marks": tuple(mark.replace(id=state.new_id("m")) for mark in extras.marks),
        "active_conditions": tuple(
            condition.replace(id=state.new_id("condition")) for condition in extras.conditions
        ),
        "reminders": tuple(reminder.replace(id=state.new_id("reminder")) for reminder in extras.reminders),
        "counts": counts,
    }


def _counter_like(state: WorkingCampaign, exported: Counter) -> Counter:
    """The campaign's counter of that name, which is added if there is none."""
    for counter in state.counters:
        if counter.name.casefold() == exported.name.casefold():
            return counter
    rest = exported.refills_with if exported.refills_with in state.system.rests else ""
    counters.store(state, added := exported.replace(id=state.new_id("counter"), refills_with=rest))
    return added
