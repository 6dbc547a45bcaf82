"""A list of effects as sentences."""

from collections.abc import Iterator, Mapping
from functools import partial

from tracker.engine.base.values import Json
from tracker.engine.forms.blocks import Button
from tracker.systems.rulebook.editor import offers
from tracker.systems.rulebook.editor.node import Extra, Node
from tracker.systems.rulebook.editor.pairs import Pairs, changes, given
from tracker.systems.rulebook.editor.writer import Said
from tracker.systems.rulebook.format.effects import verb_of
from tracker.systems.rulebook.format.fields import MAX_ITEMS, MAX_PARTS
from tracker.systems.rulebook.format.scopes import Scope
from tracker.systems.rulebook.format.survey import Survey

_VERBS = {
    "harm": ("harm", "Harm a pool"),
    "heal": ("heal", "Heal a pool"),
    "set": ("set", "Set a number or a pool"),
    "add": ("add", "Add an injury"),
    "stage": ("move", "Move an injury to another stage"),
    "end": ("end", "End an injury"),
    "retime": ("retime", "Change the time that an injury has left"),
    "run": ("do", "Do an action"),
    "table": ("look up", "Look up a table"),
    "deadline": ("stop and ask: life or death", "Stop and ask: life or death"),
    "mark": ("leave a mark", "Leave a lasting mark"),
    "say": ("say", "Say a ruling"),
    "condition": ("give the condition", "Give a condition"),
    "end_condition": ("end the condition", "End a condition"),
    "ask": ("stop for a check", "Stop for a condition’s check"),
}
_HOW = {"in_order": "in that order", "each": "each", "split": "split as the GM chooses"}
_RETIMES = {
    "shorter": "shorter by",
    "longer": "longer by",
    "to": "to",
    "times": "multiplied by",
    "restart": "from its start",
}
_HEALER = Extra("On the healer", "healer", True)
_RAISES = Extra("Raise its pool with it", "raises_pool", True)
_NOTED = Extra("With a note of its effect", "effect")


def say_effects(node: Node, key: str, *lead: Said, end: Said = None) -> None:
    """Write a sentence for each effect, starting with `lead`.

    `end` replaces the ✕ of a list with at most one effect.
    """
    writer, effects, path = node.writer, node.each(key), (*node.path, key)
    scope, held = node.script.scope(path), node.get(key, [])

    def append(verb: str) -> None:
        node.put(key, [*held, _fresh(node.survey, scope, verb)])

    verbs = (node.under(key).button(name, partial(append, verb)) for verb, (_, name) in _VERBS.items())
    more = node.under(key).menu(*verbs, label="+ and…" if effects else "+ Effect…", hint="Add an effect")
    if not effects:
        writer.say(*lead, more, end, at=path)
    for place, effect in enumerate(effects):
        last = more if effect is effects[-1] and len(effects) < MAX_ITEMS else None
        if place == 0:
            _say_effect(
                effect, scope, lead, (end if len(effects) == 1 else None) or effect.cross("this effect"), last
            )
        else:
            with writer.indented():
                _say_effect(effect, scope, ("and",), effect.cross("this effect"), last)


def _fresh(book: Survey, scope: Scope, verb: str) -> dict[str, Json]:
    """The data of a new effect, filled in with the rulebook's first pool, injury or action."""

    def first(known: Mapping[str, object]) -> str:
        return next(iter(known), "")

    of = {} if scope.kinds else {"of": list(book.book.injuries)[:1]}
    pools = list(offers.targets(book, scope, absorbing=False))[:1]
    fresh: dict[str, dict[str, Json]] = {
        "harm": {"harm": pools, "by": "1"},
        "heal": {"heal": pools, "by": "1"},
        "set": {"set": first(book.pools), "to": "0"},
        "add": {"add": first(book.injuries)},
        "stage": {"stage": "next", **of},
        "end": {"end": True, **of},
        "retime": {"retime": "shorter", "by": offers.usual_length(book), **of},
        "run": {"run": first(book.book.actions)},
        "table": {"table": first(book.book.tables)},
        "deadline": {"deadline": True},
        "mark": {"mark": "Scar"},
        "say": {"say": "The GM decides."},
        "condition": {"condition": first(book.conditions)},
        "end_condition": {"end_condition": first(book.conditions)},
        "ask": {"ask": "Save", "about": first(book.conditions)},
    }
    return fresh[verb]


def _say_effect(node: Node, scope: Scope, lead: tuple[Said, ...], cross: Said, more: Said) -> None:
    verb = verb_of(node.data) or ""

    def become(other: str) -> None:
        kept = {key: value for key, value in node.data.items() if key == "if"}
        fresh = _fresh(node.survey, scope, other)
        if {verb, other} == {"harm", "heal"}:
            fresh = {
                other if key == verb else key: value for key, value in node.data.items() if key != "armor"
            }
        node.script.put(node.path, fresh | kept)

    words, extras, pairs = _wording(node, scope, verb)
    node.writer.say(
        *lead,
        node.switch("verb", "Effect", {key: word for key, (word, _) in _VERBS.items()}, verb, become),
        *words,
        *_optional(node, "if", "if", "Only if"),
        node.menu(
            _another_pool(node, scope, verb),
            *node.toggles(Extra("Only if", "if"), *extras),
            pairs and pairs.adding(node),
            *node.moves(),
        ),
        cross,
        more,
        at=node.path,
    )
    if pairs:
        with node.writer.indented():
            pairs.say(node)


def _optional(node: Node, key: str, word: str, label: str) -> tuple[Said, ...]:
    return (word, node.formula(key, label)) if node.has(key) else ()


def _words(node: Node, key: str, word: str, label: str) -> tuple[Said, ...]:
    return (word, node.text(key, label)) if node.has(key) else ()


def _wording(node: Node, scope: Scope, verb: str) -> tuple[list[Said], list[Extra | None], Pairs | None]:
    """The words after the verb, the options for its ⋯ menu, and its named values."""
    book = node.survey
    healer = _HEALER if scope.healer or node.has("healer") else None
    whose = node.tick("healer", "the healer’s") if node.has("healer") else None
    every = Extra("Every injury of a kind", "of", list(book.book.injuries)[:1])
    which = ("every", node.picks("of", "Injuries", book.injuries)) if node.has("of") else ("it",)
    noted = _words(node, "effect", "noted as", "Its effect")
    match verb:
        case "harm" | "heal":
            several = node.has("how") or len(book.pools_in(node.get(verb))) > 1 or len(node.get(verb)) > 1
            how = node.choice("how", "How it is shared", _HOW, "in_order") if several else None
            amount = ("by", node.formula("by", "By"), *_optional(node, "armor", "less armor of", "Armor"))
            armor = Extra("Less armor, which ticks skip", "armor", "1") if verb == "harm" else None
            return [whose, *_pools(node, scope, verb), *amount, how], [armor, healer], None
        case "set":
            what = node.choice("set", "What is set", offers.settable(book, scope))
            raises = (
                node.tick("raises_pool", "and raise its pool with it") if node.has("raises_pool") else None
            )
            is_maximum = raises or str(node.get("set")).startswith("max_")
            return (
                [whose, what, "to", node.formula("to", "To"), raises],
                [_RAISES if is_maximum else None, healer],
                None,
            )
        case "add":
            words = [
                node.choice("add", "Injury", book.injuries),
                *_words(node, "name", "called", "Its name"),
                *noted,
            ]
            return (
                words,
                [Extra("With a name", "name"), _NOTED],
                given(offers.injury_numbers(book, node.get("add"))),
            )
        case "stage":
            stages = offers.stages(book, book.kinds_in(node.get("of", ())) or scope.kinds)
            words = [
                *which,
                "to",
                node.choice("stage", "Stage", stages),
                *_optional(node, "by", "times", "Stages"),
            ]
            return words, [every, Extra("By several stages", "by", "2")], None
        case "end":
            return (
                [*which, *_optional(node, "most", "at most", "At most")],
                [every, Extra("No more than", "most", "1")],
                None,
            )
        case "retime":
            return [*which, *_retiming(node)], [every], None
        case "run":
            action = node.choice("run", "Action", offers.actions(book))
            return [action], [], given(offers.inputs(book, node.get("run")))
        case "table":
            words = [node.choice("table", "Table", offers.tables(book)), *_optional(node, "by", "by", "By")]
            return words, [Extra("By a formula", "by")], None
        case "deadline":
            return [*_words(node, "name", "by", "Cause")], [Extra("With a cause", "name")], None
        case "condition":
            lasts = ("for", node.length("lasts", "Lasts")) if node.has("lasts") else ()
            given_one = node.choice("condition", "Condition", book.conditions)
            extras = [Extra("At a level", "level", "1"), Extra("For a time", "lasts", "1 round")]
            return [given_one, *_optional(node, "level", "at level", "Level"), *lasts], [*extras], None
        case "end_condition":
            return [node.choice("end_condition", "Condition", book.conditions)], [], None
        case "ask":
            words = [
                "for",
                node.choice("about", "Condition", book.conditions),
                "asking",
                node.text("ask", "Question"),
            ]
            return (
                [*words, *_optional(node, "value", "and", "Number")],
                [Extra("With a number", "value")],
                None,
            )
        case "mark":
            return ["called", node.text("mark", "Mark"), *noted], [_NOTED], changes(book, "which changes")
    return (
        [node.text("say", "Ruling"), *_optional(node, "value", "and", "Number")],
        [Extra("With a number", "value")],
        None,
    )


def _pools(node: Node, scope: Scope, verb: str) -> Iterator[Said]:
    """A drop-down for each of the effect's pools. Choosing one that is already listed swaps the two."""
    targets, held = offers.targets(node.survey, scope, absorbing=verb == "harm"), node.get(verb) or [None]

    def choose(place: int, pool: str) -> None:
        pools = [
            pool if at == place else held[place] if member == pool else member
            for at, member in enumerate(held)
        ]
        node.put(verb, [listed_pool for listed_pool in pools if listed_pool])

    for place, pool in enumerate(held):
        options = targets | ({"": "(leave it out)"} if held[1:] else {})
        yield None if not place else "then" if node.get("how", "in_order") == "in_order" else "and"
        yield node.switch(f"pool {place}", "Pool", options, pool, partial(choose, place), verb)


def _another_pool(node: Node, scope: Scope, verb: str) -> Button | None:
    targets = offers.targets(node.survey, scope, absorbing=verb == "harm") if verb in ("harm", "heal") else {}
    free = [pool for pool in targets if pool not in node.get(verb)]
    return node.appending("Another pool…", verb, free[0], MAX_PARTS) if free else None


def _retiming(node: Node) -> tuple[Said, ...]:
    way = node.get("retime")

    def choose(other: str) -> None:
        node.put("retime", other)
        if other == "restart":
            node.drop("by")
        elif {way, other} & {"times", "restart"}:
            node.put("by", "1 / 2" if other == "times" else offers.usual_length(node.survey))

    how, box = (
        node.choice("retime", "How", _RETIMES, take=choose),
        node.formula if way == "times" else node.length,
    )
    return how, box("by", "By") if way != "restart" or node.has("by") else None
