"""The one step that changes a campaign's rulebook, and brings the sheets and their timers into line with it."""

from collections.abc import Iterator

from tracker.engine.api.pool import Revision
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import Json
from tracker.engine.base.wording import counted, listed, with_article
from tracker.engine.forms.blocks import Text
from tracker.engine.forms.form import Form
from tracker.engine.model.inputs import Inputs
from tracker.engine.model.journal import Line, stamp
from tracker.engine.model.tracked import Condition
from tracker.systems.rulebook.format.book import ReadyCondition, Rulebook
from tracker.systems.rulebook.format.loading import from_data
from tracker.systems.rulebook.format.outline import holds, labels, repeats, usual
from tracker.systems.rulebook.format.writing import as_data
from tracker.systems.rulebook.runtime import injury_timers, ongoing
from tracker.systems.rulebook.runtime.model import Care, Injury, Sheet, Value, Wait, WorkingCampaign
from tracker.systems.rulebook.runtime.numbers import SheetNumbers
from tracker.systems.rulebook.runtime.rules import Rules, bound_system, rules_of, stage_path
from tracker.systems.rulebook.steps import sheets

PARTS = ("beats", "numbers", "pools", "injuries", "conditions", "actions", "tables")
_MOST_LINES = 40
_CONDITION_TERMS = ("effect", "icon", "passed", "failed")


class EditRulebook(Inputs):
    rulebook: dict[str, Json]
    """All of it, with the keys of its file."""


def edit_rulebook(state: WorkingCampaign, step: EditRulebook) -> None:
    old, book = rules_of(state), from_data(step.rulebook)
    if book == old.book:
        state.log("The rulebook stays as it is.", private=True)
        return
    before, taken = dict(state.party), set(bound_system(state).notices)
    state.change(rulebook=book)
    new = rules_of(state)
    _refuse_to_delete_what_is_in_use(state, old, new)
    if book.round_seconds and book.round_seconds != old.book.round_seconds:
        state.change(options=state.options.replace(round_seconds=book.round_seconds))
    state.change(
        outsiders=tuple(
            healer.replace(values=_kept(new, healer.values)) for healer in state.campaign.outsiders
        )
    )
    for work in list(state.work.values()):
        state.work[work.id] = work.replace(label=new.action_label(work.kind))
    lines = [line for sheet in before.values() for line in _follow(state, old, new, sheet)]
    more: list[Line] = [("muted", f"… and {len(lines) - _MOST_LINES} more")] if lines[_MOST_LINES:] else []
    text = "The rulebook changes." if book.title == old.book.title else f"The rulebook is now {book.title}."
    changes: list[Line] = [("plain", change) for change in changed_parts(old.book, book)]
    state.log(text, *changes, *lines[:_MOST_LINES], *more, private=True)
    for notice in bound_system(state).notices:
        if notice not in taken:
            state.warn(notice)


def changed_parts(old: Rulebook, new: Rulebook) -> Iterator[str]:
    """Up to three lines, which name the parts that are new, changed and removed."""
    pairs = [(getattr(old, part), getattr(new, part)) for part in PARTS]
    groups = {
        "New": [name for was, now in pairs for key, name in labels(now).items() if key not in was],
        "Changed": [
            name
            for was, now in pairs
            for key, name in labels(now).items()
            if was.get(key, now[key]) != now[key]
        ],
        "Removed": [name for was, now in pairs for key, name in labels(was).items() if key not in now],
    }
    groups["Changed"] += ["the triggers"] if old.triggers != new.triggers else []
    return (f"{what}: {listed(names)}" for what, names in groups.items() if names)


def plays_alike(old: Rulebook, new: Rulebook) -> bool:
    """Whether effects that stopped at a question can go on. They need the very same effects to do so."""
    return all(getattr(old, part) == getattr(new, part) for part in (*PARTS, "triggers"))


def _refuse_to_delete_what_is_in_use(state: WorkingCampaign, old: Rules, new: Rules) -> None:
    for sheet in state.party.values():
        for injury in sheet.injuries:
            ref = f"{injury.kind}.{injury.stage}" if injury.stage else injury.kind
            if ref and ref not in new.injuries:
                raise Refusal(
                    f"{old.injuries[ref]} is in use: {sheet.name} has {injury.name}. End or move that first."
                )
            if injury.pool and injury.pool not in new.pools:
                raise Refusal(
                    f"{old.pools[injury.pool].label} is in use: {sheet.name}'s {injury.name} is on it."
                )
        numbers, known = SheetNumbers(old, sheet), sheets.slots(old)
        for key in sheet.values.keys() - _kept(new, sheet.values).keys():
            value = sheet.values[key]
            if value != (numbers.start(key) if key in old.pools else usual(known[key].entry)):
                lost = f"{known[key].label} is in use: {sheet.name}'s is {known[key].shown(value)}, and would be lost."
                state.require(False, lost)
    for work in state.campaign.work:
        if not _still_doable(work, old, new):
            raise Refusal(
                f"{work.title} is in use: it is booked for {state.party[work.patients[0]].name}. Let it end first."
            )
    for template in state.campaign.templates:
        if (kind := template.inputs.get("kind")) in old.book.injuries and kind not in new.book.injuries:
            raise Refusal(f"{old.injuries[str(kind)]} is in use: the template {template.name} is one.")


def _still_doable(work: Care, old: Rules, new: Rules) -> bool:
    was, now = old.book.actions[work.kind], new.book.actions.get(work.kind)
    return (
        now is not None
        and (now.rest, now.healer, bool(now.on)) == (was.rest, was.healer, bool(was.on))
        and (
            work.context.pool in new.pools_in(now.pool)
            if now.pool
            else not work.context.pool or work.context.pool in new.pools
        )
        and all(key in now.inputs and holds(now.inputs[key], value) for key, value in work.inputs.items())
    )


def _kept(rules: Rules, values: dict[str, Value]) -> dict[str, Value]:
    known = sheets.slots(rules)
    return {key: value for key, value in values.items() if key in known and holds(known[key].entry, value)}


def _follow(state: WorkingCampaign, old: Rules, new: Rules, before: Sheet) -> Iterator[Line]:
    """Put the sheet as the new rulebook has it, and say what that does."""
    same = plays_alike(old.book, new.book)
    for question in () if same else before.waiting:
        state.warn(f"{before.name}'s question is dropped: {question.text}.")
    sheet = before.replace(
        values=_kept(new, before.values),
        waiting=before.waiting if same else (),
        bands=new.known_bands(before.bands),
        uses=tuple(
            use
            for use in before.uses
            if not (use.wait and use.wait.beat and use.wait.beat not in new.book.beats)
        ),
        injuries=tuple(_refitted(new, injury) for injury in before.injuries),
        active_conditions=tuple(_restated(old, new, condition) for condition in before.active_conditions),
    )
    for was, injury in zip(before.injuries, sheet.injuries, strict=True):
        sheet = sheet.with_injury(
            injury := _retimed(state, old, sheet, was, injury, asked=not same and bool(before.waiting))
        )
        yield from _timer_lines(old, new, sheet, was, injury)
    timers = {place: wait for place, wait in ongoing.stored(sheet).items() if _goes_on(new, place, wait)}
    sheet = ongoing.storing(sheet, timers)
    sheet = state.put(sheets.revise(new, sheet, Revision()))
    was_numbers, now = SheetNumbers(old, before), SheetNumbers(new, sheet)
    for key, pool in new.pools.items():
        reading = _reading(now, key)
        if key not in old.pools:
            yield ("plain", f"{sheet.name} gains {pool.label} {reading}")
        elif reading != _reading(was_numbers, key):
            yield ("plain", f"{sheet.name}: {pool.label} {_reading(was_numbers, key)} → {reading}")
    for name, reason in now.faults.items():
        state.warn(f"{sheet.name}'s {name} counts as 0. {reason}")


def _goes_on(new: Rules, place: ongoing.TimerPlace, wait: Wait | None) -> bool:
    """One that is dropped starts afresh, if the new rulebook still calls for it."""
    if not (length := new.lengths.get((*place.path, "time"))):
        return False
    return wait.beat == (length.beat or "") if wait else not repeats(place.path)


def _reading(numbers: SheetNumbers, key: str) -> str:
    return f"{numbers[key]} / {numbers.most(key)}" if numbers.rules.pools[key].rule.max else str(numbers[key])


def _restated(old: Rules, new: Rules, condition: Condition) -> Condition:
    """A running condition follows the rulebook's new terms, except those that the GM gave it."""
    was, now = (rules.condition_called(condition.name) for rules in (old, new))
    if now is None:
        return condition
    was = was or ReadyCondition()
    unchanged = (key for key in _CONDITION_TERMS if getattr(condition, key) == getattr(was, key))
    return condition.replace(**{key: getattr(now, key) for key in unchanged})


def _refitted(new: Rules, injury: Injury) -> Injury:
    """With only the numbers that its kind still has. If the kind has gained its first stages, it is in the first."""
    kind = new.kind_of(injury)
    numbers = {
        key: value
        for key, value in injury.numbers.items()
        if key in kind.numbers and holds(kind.numbers[key], value)
    }
    return injury.replace(numbers=numbers, stage=injury.stage or next(iter(kind.stages), ""))


def _retimed(
    state: WorkingCampaign, old: Rules, sheet: Sheet, was: Injury, injury: Injury, *, asked: bool
) -> Injury:
    """A timer that is running keeps the time that it has left. One that is new, or in another unit, starts now."""
    new, fresh = rules_of(state), []
    for key in ("after", "every"):
        had, has = (
            rules.lengths[(*stage_path(version), key, "time")] if rules.stage_timer(version, key) else None
            for rules, version in ((old, was), (new, injury))
        )
        wait = getattr(injury, key)
        if has and (wait.beat != (has.beat or "") if wait else not had or asked):
            fresh.append(key)
        elif had and not has:
            injury = injury.replace(**{key: None})
    if fresh or old.stage_of(was).modifies != new.stage_of(injury).modifies:
        injury = injury_timers.as_if_entered(state, sheet, injury, tuple(fresh))
    return injury


def _timer_lines(old: Rules, new: Rules, sheet: Sheet, was: Injury, injury: Injury) -> Iterator[Line]:
    whose = f"{sheet.name}'s {injury.name}"
    for key, what in (("after", "timer"), ("every", "next tick")):
        before, wait = getattr(was, key), getattr(injury, key)
        if wait:
            due = (
                f"in {counted(wait.left, new.beat_label(wait.beat).lower())}"
                if wait.beat
                else f"at {stamp(wait.ends_at)}"
            )
            if wait != before:
                yield ("warning", f"{whose} gains {with_article(what)}, due {due}")
            elif getattr(old.stage_of(was), key) != getattr(new.stage_of(injury), key):
                yield ("plain", f"{whose} keeps its {what}, due {due}")
        elif before:
            yield ("warning", f"{whose} loses its {what}")


def edit_form(form: Form, state: WorkingCampaign) -> None:
    """It confirms a rulebook that it is opened with. The preview says what would change."""
    form.act, given = "Use these rules", form.get("rulebook") or as_data(rules_of(state).book)
    form.fixed("rulebook", given)
    title = given.get("title") if isinstance(given, dict) else None
    form.say(
        "From now on the campaign follows",
        Text(title if isinstance(title, str) else "this rulebook", strong=True),
    )
