"""Adding and correcting a sheet, whose numbers and pools the GM gives by id."""

from collections.abc import Iterator
from typing import Any

from tracker.engine.api.pool import Revision
from tracker.engine.api.system_parts import main_pool_is_empty
from tracker.engine.base.formulas import figure
from tracker.engine.base.refusal import FieldFault, Refusal
from tracker.engine.base.values import Path, Step
from tracker.engine.base.wording import quoted
from tracker.engine.forms.blocks import Field, Typed
from tracker.engine.forms.form import Form
from tracker.engine.model.campaign import Character
from tracker.engine.model.display import Gauge
from tracker.engine.model.import_spec import Column, ImportSpec, roster
from tracker.engine.model.journal import Line, moved
from tracker.systems.rulebook.format.book import Entry, SheetNumber
from tracker.systems.rulebook.format.outline import usual
from tracker.systems.rulebook.runtime.entries import Slot, unknown
from tracker.systems.rulebook.runtime.model import Sheet, Value, WorkingCampaign
from tracker.systems.rulebook.runtime.numbers import SheetNumbers
from tracker.systems.rulebook.runtime.rules import Rules, rules_of


def typed_numbers(rules: Rules) -> dict[str, SheetNumber]:
    return {key: number for key, number in rules.book.numbers.items() if not number.formula}


def slots(rules: Rules) -> dict[str, Slot]:
    """All that a sheet can hold, by id, with no regard yet to ranges."""
    found = {key: Slot(key, number) for key, number in typed_numbers(rules).items()}
    for key, pool in rules.pools.items():
        if not pool.rule.shared:
            found.setdefault(f"max_{key}", Slot(f"max_{key}", Entry(label=f"Max {pool.label}"[:80])))
        found[key] = Slot(key, Entry(label=pool.label))
    return found


def with_given(rules: Rules, values: dict[str, Value], given: Step) -> dict[str, Value]:
    """Null puts one back to what the rulebook says."""
    known, values = slots(rules), dict(values)
    for key, value in given.items():
        if key in rules.book.numbers and key not in known:
            raise Refusal(f"{quoted(key)} is worked out by the rulebook, and cannot be set directly.", key)
        if key not in known:
            raise unknown(key, known)
        if value is None:
            values.pop(key, None)
        else:
            values[key] = known[key].checked(value)
    return values


def stored(rules: Rules, before: Sheet | None, given: Step) -> Step:
    """What `add` or `correct` gave, with the rulebook's own ids gathered under `values`."""
    known = slots(rules)
    own = {key: value for key, value in given.items() if key in known or key not in Sheet.model_fields}
    values = with_given(rules, before.values if before else {}, own)
    return {key: value for key, value in given.items() if key not in own} | {"values": values}


def revise(rules: Rules, sheet: Sheet, revision: Revision) -> Sheet:
    if "values" in revision.given:
        _check_loaded(rules, sheet)
    typed = typed_numbers(rules)
    sheet = sheet.replace(values={key: usual(number) for key, number in typed.items()} | sheet.values)
    numbers = SheetNumbers(rules, sheet)
    for key in revision.given & typed.keys():
        Slot.at(rules, ("numbers", key), typed[key], numbers).checked(sheet.values[key])
    sheet = sheet.replace(values=sheet.values | {key: numbers[key] for key in rules.pools})
    for key in rules.pools:
        value, least, most = numbers[key], numbers.least(key), numbers.most(key)
        if f"max_{key}" in revision.given and numbers.base(f"max_{key}") < least:
            raise FieldFault(f"max_{key}", f"cannot be below {least}")
        if key in revision.given and not least <= value <= most:
            raise FieldFault(
                key, f"cannot be above its maximum of {most}" if value > most else f"cannot be below {least}"
            )
        if not least <= value <= most:
            numbers = numbers.of(sheet := sheet.with_value(key, numbers.within(key, value)))
    if revision.new and any(numbers.holds(("triggers", place, "if")) for place in rules.tests):
        sheet = sheet.replace(just_joined=True)
    return sheet.replace(unsettled=numbers.injuring_bands() != sheet.bands)


def check_values(rules: Rules, values: dict[str, Value], at: Path = ()) -> None:
    known = slots(rules)
    for key, value in values.items():
        if key not in known or not known[key].fits(value):
            raise Refusal(f"The rulebook has no place for this value of {quoted(key)}.", (*at, "values", key))


def _check_loaded(rules: Rules, sheet: Sheet) -> None:
    """What a hand edit of the file could have broken."""
    check_values(rules, sheet.values)
    for place, injury in enumerate(sheet.injuries):
        if not rules.describes(injury):
            raise Refusal("The rulebook has no such injury, stage, pool or number.", ("injuries", place))
    for place, question in enumerate(sheet.waiting):
        if not rules.can_resume(question):
            raise Refusal("The rulebook has no such effects.", ("waiting", place))


def differences(rules: Rules, before: Sheet, after: Sheet) -> Iterator[Line]:
    was, now = SheetNumbers(rules, before), SheetNumbers(rules, after)
    for key, slot in slots(rules).items():
        if slot.entry.kind == "number":
            old, new = figure(was[key]), figure(now[key])
        else:
            old, new = (slot.shown(sheet.values.get(key, usual(slot.entry))) for sheet in (before, after))
        if old != new:
            yield ("plain", f"{slot.label} {old} → {new}")


def sheet_form(form: Form, state: WorkingCampaign, sheet: Sheet | None) -> None:
    """A new character needs only numbers. Pools, and maxima that differ from the rulebook's, are folded away."""
    rules = rules_of(state)
    known, values = slots(rules), sheet.values if sheet else {}
    typed = [known[key].field(form, values.get(key)) for key in typed_numbers(rules)]
    pools: dict[bool, list[Field]] = {True: [], False: []}
    for key, pool in rules.pools.items():
        in_view = sheet is not None and not pool.rule.quiet
        pools[in_view].append(known[key].field(form, values.get(key), hint=pool.rule.starts))
    own = [f"max_{key}" for key in rules.pools if f"max_{key}" in known.keys() - rules.book.numbers.keys()]
    maxima = [known[key].field(form, values.get(key), hint="by the rules") for key in own]
    if typed or pools[True]:
        form.details(*typed, *pools[True])
    if pools[False] or maxima:
        form.details(
            *pools[False], *maxima, title="More pools and maximums" if sheet else "Pools and maximums"
        )


def roster_table(rules: Rules) -> ImportSpec:
    def spread(sheet: Sheet) -> Step:
        return {key: sheet.values.get(key) for key in slots(rules)}

    return roster(*(_column(rules, slot) for slot in slots(rules).values()))._replace(spread=spread)


def _column(rules: Rules, slot: Slot) -> Column:
    pool, derived = rules.pools.get(slot.key), rules.derived.get(slot.key)
    from_score = rules.formulas.get(("numbers", slot.key, "from_score"))
    return slot.column()._replace(
        from_score=(lambda score: from_score.whole({"score": score})) if from_score else None,
        starts_empty=pool is not None and pool.rule.starts == "empty",
        worked_out_from=frozenset(derived.needs if derived else ()),
    )


def gauge(numbers: SheetNumbers, key: str) -> Gauge:
    """The bar of a track shows the room that is left in it, since a low bar means trouble."""
    pool, value, most = numbers.rules.pools[key], numbers[key], numbers.most(key)
    extra = sum(
        max(numbers[other.id], 0) for other in numbers.rules.pools.values() if other.rule.extends == key
    )
    bar = Gauge(pool.label, value, most, temporary=extra, pips=pool.rule.pips, icon=pool.rule.icon)
    if not pool.rule.max and f"max_{key}" not in numbers.sheet.values:
        return bar._replace(value=1, maximum=1, reading=figure(value), pips=False)
    if pool.rule.harm_fills:
        return bar._replace(value=most - value, reading=f"{figure(value)} of {most} marked", fills=True)
    return bar


def rest_readings(state: WorkingCampaign, sheet: Sheet, rest: str) -> str:
    """The main pool, and those from which that rest spends dice."""
    rules = rules_of(state)
    numbers = SheetNumbers(rules, sheet)
    return " · ".join(
        gauge(numbers, key).text for key in dict.fromkeys((rules.main_pool, *rules.pools_spent_in(rest)))
    )


def is_felled(state: WorkingCampaign, sheet: Sheet) -> bool:
    rules = rules_of(state)
    if ("main", "down") in rules.formulas:
        return SheetNumbers(rules, sheet).holds(("main", "down"))
    if rules.pools[rules.main_pool].rule.harm_fills:
        return not SheetNumbers(rules, sheet).room(rules.main_pool, harms=True)
    return main_pool_is_empty(state, sheet)


class BookPool:
    """A rulebook's pool as the engine sees it. A track counts down to none, as it fills."""

    def __init__(self, key: str, rules: Rules) -> None:
        self.key, self.max_key, self.label, self.rules = key, f"max_{key}", rules.pools[key].label, rules

    def _numbers(self, sheet: Any) -> SheetNumbers:
        return SheetNumbers(self.rules, sheet)

    def missing(self, sheet: Character) -> int:
        """Below zero while it is over its maximum."""
        numbers = self._numbers(sheet)
        value, most = numbers[self.key], numbers.most(self.key)
        return value if self.rules.pools[self.key].rule.harm_fills and value <= most else most - value

    def maximum_field(self, form: Form, old: Character | None) -> Typed:
        """For a foe. A track's length is the rulebook's, unless the GM says otherwise."""
        pool = self.rules.pools[self.key].rule
        needed = pool.starts == "full" and not pool.parts
        own = self.rules.book.numbers.get(self.max_key)
        name = own.label if own and own.label else f"Max {self.label}"
        return form.number(self.max_key, name, required=needed, hint="" if needed else "by the rules")

    def tracked(self, sheet: Character) -> bool:
        return True

    def current(self, sheet: Character) -> int:
        numbers = self._numbers(sheet)
        fills = self.rules.pools[self.key].rule.harm_fills
        return max(numbers.most(self.key) - numbers[self.key] if fills else numbers[self.key], 0)

    def maximum(self, sheet: Character) -> int:
        return self._numbers(sheet).most(self.key)

    def moved(self, before: Character, after: Character) -> Line | None:
        was, now = (self._numbers(sheet)[self.key] for sheet in (before, after))
        return moved(self.label, was, now, up_is_good=not self.rules.pools[self.key].rule.harm_fills)

    def gauge(self, sheet: Character) -> Gauge:
        return gauge(self._numbers(sheet), self.key)
