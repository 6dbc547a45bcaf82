"""What the journal and the dialogs say of a rulebook's actions and timers, where it has no words of its own."""

from collections.abc import Mapping
from typing import NamedTuple

from tracker.engine.base.durations import format_spoken
from tracker.engine.base.states import is_no_longer, is_now, is_still
from tracker.engine.base.wording import amount_of, capitalised, counted, with_article
from tracker.engine.model.journal import stamp
from tracker.systems.rulebook.format import effects
from tracker.systems.rulebook.format.check import amount_of as amount_input
from tracker.systems.rulebook.runtime.entries import Slot
from tracker.systems.rulebook.runtime.model import (
    Care,
    Context,
    Injury,
    Question,
    Sheet,
    Value,
    WorkingCampaign,
)
from tracker.systems.rulebook.runtime.rules import Rules, rules_of, stage_path

_ROLLS = ("save", "check", "test", "roll")


def knocks_out(rules: Rules, injury: Injury) -> bool:
    """Whether it stands for being down: a dangerous band of the main pool brings it."""
    pool = rules.pools[rules.main_pool].rule
    brought = (band.injury.partition(".")[0] for band in pool.bands.values() if band.tone == "danger")
    return bool(injury.kind) and not pool.parts and injury.kind in brought


def is_a_state(rules: Rules, injury: Injury) -> bool:
    """Whether it is how someone is, and not a wound that they have."""
    return injury.passing or rules.kind_of(injury).condition or knocks_out(rules, injury)


def _target(rules: Rules, sheet: Sheet, context: Context) -> str:
    """`Tam's Gash`, `their own Gash`, `Tam`."""
    injury, by_oneself = sheet.injury(context.injury), context.healer == sheet.id
    if injury is None or is_a_state(rules, injury):
        return "themselves" if by_oneself else sheet.name
    return f"their own {injury.name}" if by_oneself else f"{sheet.name}'s {injury.name}"


def _means(rules: Rules, key: str) -> str:
    """The action's name after “treats”, unless that says it already."""
    name = rules.action_label(key)
    return "" if name.casefold() in ("treat", "treatment") else name


def _details(rules: Rules, key: str, inputs: Mapping[str, Value]) -> list[str]:
    entries, name = rules.book.actions[key].inputs, rules.action_label(key)
    told = (Slot(field, entries[field]).told(value) for field, value in inputs.items() if field in entries)
    return [text.removeprefix(f"{name} ") for text in told if text]


def _with(sentence: str, *details: str) -> str:
    return f"{sentence} ({told})" if (told := ", ".join(filter(None, details))) else sentence


def headline(
    state: WorkingCampaign, key: str, sheet: Sheet, context: Context, inputs: Mapping[str, Value]
) -> str:
    """An action that is done, with no full stop: `Tam takes 7 damage`, `Mara treats Tam's Gash (Stitch)`."""
    rules = rules_of(state)
    action, name = rules.book.actions[key], rules.action_label(key)
    place = rules.pools[context.pool].label if action.pool and context.pool in rules.pools else ""
    amount = inputs.get(field := amount_input(action))
    harms = key == rules.main_harm and any(map(rules.does_harm, rules.own_effects(key)))
    if (harms or key == rules.main_heal) and type(amount) is int:
        others = _details(rules, key, {other: value for other, value in inputs.items() if other != field})
        label = Slot(field, action.inputs[field]).label
        is_damage = label.casefold().startswith(("damage", "amount"))
        harm = f"takes {f'{amount} damage' if is_damage else amount_of(amount, label)}"
        deed = harm if harms else f"gets {amount} healing"
        return _with(f"{sheet.name} {deed}{place and f' to {place}'}", *others)
    details = [place, *_details(rules, key, inputs)]
    if action.rest:
        return _with(f"{sheet.name} finishes {with_article(name)}", *details)
    if context.healer:
        healer = state.person(context.healer).name
        return _with(f"{healer} treats {_target(rules, sheet, context)}", _means(rules, key), *details)
    told = ", ".join(filter(None, details))
    return f"{name.removesuffix(' for')} for {_target(rules, sheet, context)}{told and f': {told}'}"


def booking(state: WorkingCampaign, work: Care, *, resumed: bool) -> str:
    """`Mara starts treating Tam's Gash. It takes 10 min.`, `Tam will take a Long Rest from 22:00 until 06:00.`"""
    rules, sheet, later = rules_of(state), state.party[work.patients[0]], work.start > state.now
    details, start = _details(rules, work.kind, work.inputs), stamp(work.start)
    if work.is_rest:
        rest = _with(f"their {work.title}" if resumed else with_article(work.title), *details)
        if work.nights > 1:
            return f"{sheet.name} will take {rest} each day for {counted(work.nights, 'day')}, from {start}."
        deed = "goes on with" if resumed else "will take" if later else "takes"
        return f"{sheet.name} {deed} {rest}{f' from {start}' if later else ''} until {stamp(work.end)}."
    deed = work.title
    if work.context.healer:
        deed, details = (
            f"treating {_target(rules, sheet, work.context)}",
            [_means(rules, work.kind), *details],
        )
    starts = (
        f"{state.person(work.workers[0]).name} {'will start' if later else 'starts'} {_with(deed, *details)}"
    )
    return f"{starts}{f' at {start}' if later else ''}. It takes {format_spoken(work.length)}."


def ended(rules: Rules, injury: Injury) -> str:
    """A journal line: `Gash heals`, `Comes round`, `No longer Deprived`."""
    if knocks_out(rules, injury):
        return "Comes round"
    if rules.kind_of(injury).condition:
        return capitalised(is_no_longer(injury.name).removeprefix("is "))
    return f"{injury.name} heals"


def staged(rules: Rules, injury: Injury, stages: str) -> str:
    """A journal line of its stage or change of stage. One that is called by its stage needs no name."""
    return stages if rules.title_of(injury) != injury.name else f"{injury.name}: {stages}"


def time_passed(rules: Rules, before: Injury, sheet: Sheet) -> str:
    """The heading for what an injury's timer has just done to that sheet."""
    after, whose = sheet.injury(before.id), f"{sheet.name}'s {before.name}"
    if after is None and knocks_out(rules, before):
        return f"{sheet.name} comes round."
    if after is None:
        return (
            f"{sheet.name} {is_no_longer(before.name)}." if is_a_state(rules, before) else f"{whose} heals."
        )
    if after.stage != before.stage:
        return f"{sheet.name if is_a_state(rules, before) else whose} is now {rules.stage_label(after)}."
    if is_a_state(rules, before):
        return f"{sheet.name} {is_still([rules.title_of(before)])}."
    return f"{whose} runs its course."


class TimerRoll(NamedTuple):
    """The words around the dice of a timer."""

    purpose: str
    """`the hours until they wake`"""
    lead: str
    """`Mercy wakes in`, which the box and the unit follow."""


def timer_roll(rules: Rules, sheet: Sheet, injury: Injury, unit: str) -> TimerRoll:
    """For the injury's `after` timer, by the first thing that it will do."""
    title = rules.title_of(injury)
    match next(iter(rules.scripts[(*stage_path(injury), "after", "then")]), None):
        case effects.Heal() | effects.End(of=()) if knocks_out(rules, injury):
            return TimerRoll(f"the {unit} until they wake", f"{sheet.name} wakes in")
        case effects.End(of=()) if not is_a_state(rules, injury):
            return TimerRoll(f"the {unit} until {title} heals", f"{sheet.name}'s {title} heals in")
        case effects.Deadline():
            return TimerRoll(f"the {unit} that they have left", f"Time runs out for {sheet.name} in")
    lead = (
        f"{sheet.name} {is_now(title)} for" if is_a_state(rules, injury) else f"{sheet.name}'s {title} lasts"
    )
    return TimerRoll(f"the {unit} that {title} lasts", lead)


def answered(rules: Rules, sheet: Sheet, question: Question) -> str:
    """The heading for what the GM's answer has done: `Tam makes a Death save.`"""
    task = question.tasks[-1]
    if task.do in ("action", "check"):
        is_action = task.do == "action"
        name = (
            rules.action_label(str(task.path[1])) if is_action else rules.check_label(rules.checks[task.path])
        )
        is_a_roll = name.casefold().endswith(_ROLLS)
        return f"{sheet.name} makes {with_article(name)}." if is_a_roll else f"{name} for {sheet.name}."
    if task.do in ("timer", "ongoing") and (injury := sheet.injury(task.context.injury)):
        if is_a_state(rules, injury):
            return f"{sheet.name} {is_now(rules.title_of(injury))}."
        return f"The time is rolled for {sheet.name}'s {injury.name}."
    effect = rules.scripts[task.path][task.at] if task.do == "effects" else None
    if isinstance(effect, effects.Harm) and effect.how == "split":
        return f"{sheet.name} takes the harm."
    return f"{sheet.name} rolls{task.context.cause and f' for “{task.context.cause}”'}."


def corrected(state: WorkingCampaign, injury: Injury, key: str) -> str:
    """A corrected stage or number by its label, since the step gives ids."""
    rules = rules_of(state)
    if key == "stage" and injury.stage:
        return f"Stage: {rules.stage_label(injury)}"
    entries = rules.kind_of(injury).numbers.items() if key == "numbers" else ()
    told = (
        Slot(field, entry).told(injury.numbers[field]) for field, entry in entries if field in injury.numbers
    )
    return ", ".join(filter(None, told))
