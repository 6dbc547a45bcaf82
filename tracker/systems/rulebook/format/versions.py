"""What format 1 lacks, so that a rulebook which uses any of it is marked as format 2."""

from collections.abc import Iterator

from tracker.systems.rulebook.format import book, effects
from tracker.systems.rulebook.format.fields import Part
from tracker.systems.rulebook.format.outline import RULING_EVENTS

_ADDED_IN_FORMAT_2: dict[type[Part], tuple[str, ...]] = {
    book.Rulebook: ("figure", "conditions"),
    book.SheetNumber: ("from_score", "show_if"),
    book.Pool: ("show_if", "pips", "icon", "extends", "resource", "shared", "regions", "every"),
    book.PoolPart: ("regions",),
    book.InjuryKind: ("icon", "called_by_stage", "every", "after", "says", "says_end"),
    book.Stage: ("icon", "outlasts_band", "says", "says_end"),
    book.Timer: ("at", "when", "says"),
    book.Action: ("broken", "verbs", "start", "stopped", "says", "says_start"),
    book.Input: ("spends", "at_least"),
    book.Limit: ("shared_with",),
    book.Ranged: ("says",),
    book.Table: ("inputs",),
    effects.Harm: ("armor",),
    effects.Set: ("raises_pool",),
}


def uses_format_2(rulebook: book.Rulebook) -> bool:
    """Whether it has a key or a value that format 1 lacks. Its formulas are not read."""
    return any(_has_a_newer_key(part) or _has_a_newer_value(part) for part in _parts_in(rulebook))


def _parts_in(value: object) -> Iterator[Part]:
    if isinstance(value, Part):
        yield value
        value = tuple(getattr(value, key) for key in type(value).model_fields)
    for inner in value.values() if isinstance(value, dict) else value if isinstance(value, tuple) else ():
        yield from _parts_in(inner)


def _has_a_newer_key(part: Part) -> bool:
    fields = type(part).model_fields
    return any(getattr(part, key) != fields[key].default for key in _ADDED_IN_FORMAT_2.get(type(part), ()))


def _has_a_newer_value(part: Part) -> bool:
    match part:
        case book.SheetNumber():
            return part.show == "defence"
        case book.Pool():
            return bool(part.starting_formula)
        case book.PoolPart():
            return any(isinstance(number, str) for number in part.numbers.values())
        case effects.Move() | effects.End() | effects.Retime():
            return part.here
        case book.Trigger():
            return part.on.startswith(RULING_EVENTS)
        case book.Limit():
            return isinstance(part.per, tuple)
        case book.Ranged():
            return part.is_tested
        case effects.Harm() | effects.Heal():
            return part.how == "evenly"
    return isinstance(part, effects.Check | effects.Each)
