"""The words and fields that follow the verb of each effect."""

from collections.abc import Iterator
from functools import partial

from tracker.engine.forms.blocks import Button
from tracker.systems.rulebook.editor import offers
from tracker.systems.rulebook.editor.node import Extra, Node
from tracker.systems.rulebook.editor.pairs import Pairs, changes, given
from tracker.systems.rulebook.editor.writer import Said
from tracker.systems.rulebook.format.fields import MAX_PARTS
from tracker.systems.rulebook.format.scopes import Scope

_HOW = {
    "in_order": "in that order",
    "each": "each",
    "evenly": "shared evenly",
    "split": "split as the GM chooses",
}
_RETIMES = {
    "shorter": "shorter by",
    "longer": "longer by",
    "to": "to",
    "times": "multiplied by",
    "restart": "from its start",
}
_HEALER = Extra("On the healer", "healer", True)
_HERE = Extra("Only injuries on that pool", "here", True)
_RAISES = Extra("Raise its pool with it", "raises_pool", True)
_NOTED = Extra("With a note of its effect", "effect")


def _optional(node: Node, key: str, word: str, label: str) -> tuple[Said, ...]:
    return (word, node.formula(key, label)) if node.has(key) else ()


def _words(node: Node, key: str, word: str, label: str) -> tuple[Said, ...]:
    return (word, node.text(key, label)) if node.has(key) else ()


def wording(node: Node, scope: Scope, verb: str) -> tuple[list[Said], list[Extra | None], Pairs | None]:
    """The words after the verb, the options for its ⋯ menu, and its named values."""
    book = node.survey
    healer = _HEALER if scope.healer or node.has("healer") else None
    whose = node.tick("healer", "the healer’s") if node.has("healer") else None
    every = Extra("Every injury of a kind", "of", list(book.book.injuries)[:1])
    kinds = offers.ailments(book, book.injuries, keep=node.get("of", ()))
    only_here = node.tick("here", "only on that pool") if node.has("here") else None
    which = (*(("every", node.picks("of", "Injuries", kinds)) if node.has("of") else ("it",)), only_here)
    here = _HERE if scope.pools or only_here else None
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
            return words, [every, here, Extra("By several stages", "by", "2")], None
        case "end":
            return (
                [*which, *_optional(node, "most", "at most", "At most")],
                [every, here, Extra("No more than", "most", "1")],
                None,
            )
        case "retime":
            return [*which, *_retiming(node)], [every, here], None
        case "each":
            among = offers.ailments(book, book.injuries, keep=node.get("each")) | offers.pools(book)
            return [node.picks("each", "For each", among), only_here], [here], None
        case "run":
            action = node.choice("run", "Action", offers.actions(book))
            return [action], [], given(offers.inputs(book, node.get("run")))
        case "table":
            words = [node.choice("table", "Table", offers.tables(book)), *_optional(node, "by", "by", "By")]
            return words, [Extra("By a formula", "by")], given(offers.table_inputs(book, node.get("table")))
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


def another_pool(node: Node, scope: Scope, verb: str) -> Button | None:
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
