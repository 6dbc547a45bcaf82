"""The parts of a sheet that a roster has no column for, which an exported party carries in one cell."""

from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.values import Id, Instant, Json, Model, Step, Whole
from tracker.engine.model.countdown import shifted
from tracker.engine.model.sheet import Character, Mark
from tracker.engine.model.tracked import Conditions, Counter, Counters, Reminders
from tracker.engine.simulation import counters


class SheetExtras(Model):
    """Ids are those of the exported campaign, and times are on its clock."""

    now: Instant = 0
    fields: dict[str, Json] = {}
    """Further inputs of the `add` step."""
    marks: tuple[Mark, ...] = ()
    conditions: Conditions = ()
    reminders: Reminders = ()
    counters: Counters = ()
    counts: dict[Id, Whole] = {}


def extras_of(state: WorkingCampaign, sheet: Character, *, with_counters: bool) -> Step:
    """The sheet's extras as plain data. Only one row of an export needs to define the campaign's counters."""
    columns = {column.key.partition(".")[0] for column in state.system.table("roster").columns}
    extras = SheetExtras(
        now=state.now if sheet.active_conditions or sheet.reminders else 0,
        fields=sheet.model_dump(mode="json", exclude_defaults=True, exclude=columns | sheet.kept_by_rules),
        marks=sheet.marks,
        conditions=sheet.active_conditions,
        reminders=tuple(reminder for reminder in sheet.reminders if not reminder.condition),
        counters=tuple(counter for counter in state.counters if with_counters or counter.id in sheet.counts),
        counts=sheet.counts,
    )
    return extras.model_dump(mode="json", exclude_defaults=True)


def restore_extras(state: WorkingCampaign, extras: SheetExtras) -> Step:
    """Add the counters that the campaign lacks, and return the new sheet's fields, with new ids and times."""
    extras = shifted(extras, state.now - extras.now)
    counts = {}
    for exported in extras.counters:
        counter = _counter_like(state, exported)
        if counter.each and (count := extras.counts.get(exported.id)) is not None:
            counts[counter.id] = min(count, counter.maximum or count)
    return {
        "marks": tuple(mark.replace(id=state.new_id("m"), source=None) for mark in extras.marks),
        "active_conditions": tuple(
            condition.replace(id=state.new_id("condition"), turn=None) for condition in extras.conditions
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
    counters.keep(state, added := exported.replace(id=state.new_id("counter"), refills_with=rest))
    return added
