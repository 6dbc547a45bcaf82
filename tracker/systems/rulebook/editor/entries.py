"""The sentences of what the GM types or picks: a sheet's numbers, an injury's, and inputs."""

from tracker.systems.rulebook.editor import naming
from tracker.systems.rulebook.editor.node import Extra, Node
from tracker.systems.rulebook.editor.writer import Said

LIMITS = (Extra("At least", "min", "0"), Extra("At most", "max", "10"))
_KINDS = {"number": "a number", "flag": "yes or no", "choice": "a choice"}


def say_inputs(node: Node) -> None:
    """What an action or a check asks for."""
    for entry in node.each("inputs"):
        counts_dice = entry.has("spends") or entry.has("at_least")
        floor = [Extra("A least for each die", "at_least", "1")] if counts_dice else []
        spends = Extra("Dice spent one at a time", "spends", "1d6")
        say_entry(entry, "It asks for", "Input", Extra("Rolled on dice", "dice", "1d6"), spends, *floor)


def say_entry(node: Node, lead: str, label: str, *extras: Extra) -> None:
    """An input of an action, or a number that an injury has."""
    limits = (*LIMITS, *extras) if node.get("kind", "number") == "number" else ()
    node.writer.say(
        lead,
        node.label(label),
        *entry_words(node),
        *(("rolled on", node.formula("dice", "Dice")) if node.has("dice") else ()),
        *(("one", node.formula("spends", "Die spent"), "at a time") if node.has("spends") else ()),
        *(
            ("each counting at least", node.formula("at_least", "Least of a die"))
            if node.has("at_least")
            else ()
        ),
        node.menu(*node.toggles(*limits), *node.moves()),
        node.cross(f"this {label.lower()}"),
        at=node.path,
    )
    say_choices(node)


def entry_words(node: Node) -> list[Said]:
    kind = node.get("kind", "number")

    def become(other: str) -> None:
        node.drop("default", "min", "max", "dice", "spends", "at_least", "choices")
        node.put("kind", other)
        for name in ("First", "Second") if other == "choice" and not node.has("formula") else ():
            naming.add_part(node.script, (*node.path, "choices"), {"label": name})

    words: list[Said] = [node.choice("kind", "Kind", _KINDS, "number", become)]
    if kind == "choice":
        named = {choice.id: choice.name for choice in node.each("choices")}
        words += ["usually", node.choice("default", "Usually", {None: "the first", **named})]
    elif kind == "flag" and (node.has("default") or not node.has("formula")):
        words += ["usually", node.choice("default", "Usually", {False: "no", True: "yes"}, False)]
    elif node.has("default") or not node.has("formula"):
        words += ["usually", node.number("default", "Usually", hint="…")]
    for key, word in (("min", "at least"), ("max", "at most")):
        words += [word, node.formula(key, word.capitalize())] if node.has(key) else []
    return words


def say_choices(node: Node) -> None:
    with node.writer.indented():
        for place, choice in enumerate(node.each("choices"), 1):
            worth = choice.number("value", "Counts as", hint=str(place))
            ending = choice.menu(*choice.moves()), choice.cross("this choice")
            node.writer.say(choice.label("Choice"), "counts as", worth, *ending, at=choice.path)
        if node.get("kind") == "choice":
            node.writer.say(
                node.adding("+ Choice", "choices", {"label": "Another"}), at=(*node.path, "choices")
            )
