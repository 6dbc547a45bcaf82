"""The pages of numbers and pools, and whatever else the GM types or picks."""

from functools import partial

from tracker.engine.forms.blocks import Button, Typed
from tracker.systems.rulebook.editor import naming, offers
from tracker.systems.rulebook.editor.node import Extra, Node
from tracker.systems.rulebook.editor.writer import Said

NOTES = Extra("Notes", "notes")
_KINDS = {"number": "a number", "flag": "yes or no", "choice": "a choice"}
_SHOWN = {
    "stat": "beside the name",
    "penalty": "as a penalty to rolls",
    "defence": "beside a shield, as what attacks must reach",
    "hidden": "only on the sheet",
}
_DRAWN = {True: "pips", False: "a bar"}
ICON = Extra("An icon", "icon", "heart")
_SHOW_IF = Extra("Show it only while", "show_if", "not foe")
_FROM_SCORE = Extra("Import it from a score", "from_score", "down((score - 10) / 2)")
_LIMITS = (Extra("At least", "min", "0"), Extra("At most", "max", "10"))


def say_notes(node: Node) -> None:
    if node.has("notes"):
        node.writer.say("Notes", node.prose("notes", "Notes"), node.cross("the notes", "notes"))


def say_icon(node: Node) -> None:
    if node.has("icon"):
        node.writer.say(
            "Its icon is", node.choice("icon", "Icon", offers.ICONS), node.cross("the icon", "icon")
        )


def _say_show_if(node: Node) -> None:
    if node.has("show_if"):
        test, cross = node.formula("show_if", "Shown while"), node.cross("when it is shown", "show_if")
        node.writer.say("It is shown only while", test, cross)


def own_menu(node: Node, what: str) -> Said:
    """The ⋯ menu that moves or removes the page's part."""
    return node.menu(*node.moves(), node.button(f"Remove this {what}", node.remove))


def say_entry(node: Node, lead: str, label: str, *extras: Extra) -> None:
    """An input of an action, or a number that an injury has."""
    limits = (*_LIMITS, *extras) if node.get("kind", "number") == "number" else ()
    node.writer.say(
        lead,
        node.label(label),
        *_entry(node),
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
    _say_choices(node)


def _entry(node: Node) -> list[Said]:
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


def _say_choices(node: Node) -> None:
    with node.writer.indented():
        for place, choice in enumerate(node.each("choices"), 1):
            worth = choice.number("value", "Counts as", hint=str(place))
            ending = choice.menu(*choice.moves()), choice.cross("this choice")
            node.writer.say(choice.label("Choice"), "counts as", worth, *ending, at=choice.path)
        if node.get("kind") == "choice":
            node.writer.say(
                node.adding("+ Choice", "choices", {"label": "Another"}), at=(*node.path, "choices")
            )


def number_page(node: Node) -> None:
    say = node.writer.say

    def work_out() -> None:
        node.drop("default", "min", "max")
        node.put("formula", "0")

    say("Each character has a number called", node.label("Name"), own_menu(node, "number"), at=node.path)
    with node.writer.card():
        limits = _LIMITS if node.get("kind", "number") == "number" and not node.has("formula") else ()
        say("It is", *_entry(node), node.menu(*node.toggles(*limits), hint="Its least and most"))
        _say_choices(node)
        if node.has("formula"):
            say(
                "It is worked out as",
                node.formula("formula", "Formula"),
                node.cross("the formula", "formula"),
            )
        if node.has("from_score"):
            formula, cross = node.formula("from_score", "From a score"), node.cross("the score", "from_score")
            say("Where a roster gives a score, it is", formula, cross)
        say("It is shown", node.choice("show", "Shown", _SHOWN, "stat"), *node.extras(_SHOW_IF))
        _say_show_if(node)
    if not node.has("formula") and not node.has("choices"):
        say(node.button("+ Work it out by a formula…", work_out), *node.extras(_FROM_SCORE))


def pool_page(node: Node) -> None:
    writer, say = node.writer, node.writer.say
    say("Each character has a pool called", node.label("Name"), own_menu(node, "pool"), at=node.path)
    with writer.card():
        least = node.formula("min", "Least") if node.has("min") else _from_nothing(node)
        say("It runs from", least, "to", node.formula("max", "Most", hint="no limit"), _typed_maximum(node))
        say(
            "It starts",
            node.choice("starts", "Starts", {"full": "full", "empty": "empty"}, "full"),
            "and harm",
            node.choice("harm_fills", "Harm", {False: "empties it", True: "fills it"}, False),
        )
        say(node.tick("quiet", "Show it only when it has moved from where it starts"))
        _say_look(node)
    for band in node.each("bands"):
        with writer.card():
            _say_band(band)
    if node.get("parts"):
        with writer.card():
            writer.note(
                "There is one for each of these parts. A formula reads a part’s own numbers as pool.name."
            )
            for part in node.each("parts"):
                _say_part(part)
    say_notes(node)
    low = "pool >= max_pool" if node.get("harm_fills") else "pool <= 0"
    say(
        node.adding("+ Band…", "bands", {"label": "Spent", "if": low}),
        node.adding("+ Part, such as a hit location…", "parts", {"label": "New part"}),
        *node.extras(NOTES),
    )


def _say_look(node: Node) -> None:
    say = node.writer.say
    others = {key: name for key, name in offers.single_pools(node.survey).items() if key != node.id}
    _say_show_if(node)
    if node.has("pips"):
        say("It is drawn as", node.choice("pips", "Drawn as", _DRAWN), node.cross("how it is drawn", "pips"))
    if node.has("extends"):
        bar, cross = node.choice("extends", "Extends", others), node.cross("the other bar", "extends")
        say("It is drawn as part of the bar of", bar, cross)
    say_icon(node)
    extends = Extra("Part of another bar", "extends", next(iter(others))) if others else None
    looks = node.extras(Extra("Pips or a bar", "pips", True), extends, _SHOW_IF, ICON)
    say(node.menu(*looks, label="+ Its look…", hint="How it is drawn"))


def _from_nothing(node: Node) -> Typed:
    return node.formula("min", "Least")._replace(value="0", text="0")


def _typed_maximum(node: Node) -> Button | None:
    most, key = str(node.get("max", "")).strip(), f"max_{node.id}"
    if not most.isdecimal() or node.get("parts") or node.script.get(("numbers", key)) is not None:
        return None

    def put_on_the_sheet() -> None:
        name = f"Max {node.name}"
        node.script.put(("numbers", key), {"label": name, "default": int(most), "min": "0", "show": "hidden"})
        node.put("max", key)

    return node.button("Let each character have their own", put_on_the_sheet)


def _say_band(node: Node) -> None:
    injuries = node.survey.injuries
    brings = Extra("Brings an injury", "injury", next(iter(injuries), ""))
    node.writer.say(
        "While",
        node.formula("if", "While"),
        "it reads",
        node.label("Band"),
        "as",
        node.choice("tone", "Tone", offers.TONES, "warning"),
        node.menu(*node.extras(brings), *node.moves()),
        node.cross("this band"),
        at=node.path,
    )
    if node.has("injury"):
        what = node.choice("injury", "Injury", injuries)
        node.writer.say("The character has", what, "for as long", node.cross("the injury", "injury"))


def _say_part(node: Node) -> None:
    numbers, words = node.under("numbers"), list[Said]()

    def rename(old: str, new: str) -> None:
        if new and new not in numbers.data:
            naming.rekey(numbers.data, old, new)

    for place, key in enumerate(numbers.data):
        address = (*numbers.address, place)
        node.writer.handlers[address] = partial(rename, key)
        name = Typed(address, "Name of the number", key, key, naming.slug, width=5)
        words += ["with", name, numbers.number(key, "Its value"), numbers.cross(f"the number {key}", key)]
    # The other parts' numbers are the likeliest.
    known = (key for part in node.script.get(node.path[:-1]).values() for key in part.get("numbers", ()))
    spare = (f"number_{place}" for place in range(2, len(numbers.data) + 3))
    free = next(key for key in (*known, "bonus", *spare) if key not in numbers.data)
    add = node.button("With a number of its own…", lambda: numbers.put(free, 0))
    node.writer.say(
        node.label("Part"), *words, node.menu(add, *node.moves()), node.cross("this part"), at=node.path
    )
