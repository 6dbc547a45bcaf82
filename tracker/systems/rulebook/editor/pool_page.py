"""The page of a pool, with its timers, bands and parts."""

from functools import partial

from tracker.engine.forms.blocks import Button, Typed
from tracker.systems.rulebook.editor import naming, offers
from tracker.systems.rulebook.editor.comparison_fields import built_test
from tracker.systems.rulebook.editor.node import Extra, Node
from tracker.systems.rulebook.editor.patterns import daily_point
from tracker.systems.rulebook.editor.sheet_pages import (
    ICON,
    NOTES,
    SHOW_IF,
    own_menu,
    say_icon,
    say_notes,
    say_show_if,
)
from tracker.systems.rulebook.editor.timers import say_timer
from tracker.systems.rulebook.editor.writer import NEW_LINE, Said
from tracker.systems.rulebook.format.fields import MAX_POOL_TIMERS

_DRAWN = {True: "pips", False: "a bar"}
_STARTS = {"full": "full", "empty": "empty", "1": "at"}
_REGIONS = Extra("A place on the figure", "regions", [])


def pool_page(node: Node) -> None:
    writer, say = node.writer, node.writer.say
    owner = node.choice(
        "shared", "Whose it is", {False: "Each character has", True: "The party shares"}, False
    )
    say(owner, "a pool called", node.label("Name"), own_menu(node, "pool"), at=node.path)
    with writer.card():
        least = node.formula("min", "Least") if node.has("min") else _from_nothing(node)
        say("It runs from", least, "to", node.formula("max", "Most", hint="no limit"), _typed_maximum(node))
        say(
            "It starts",
            _starts(node),
            "and harm",
            node.choice("harm_fills", "Harm", {False: "empties it", True: "fills it"}, False),
        )
        say(node.tick("quiet", "Show it only when it has moved from where it starts"))
        if not node.get("shared") or node.has("resource"):
            say(node.tick("resource", "It is spent, not harmed, and so breaks no rest"))
        _say_look(node)
    for timer in node.each("every"):
        with writer.card():
            say_timer(timer, "Every", timer.cross("this timer"))
    for band in node.each("bands"):
        with writer.card():
            _say_band(band)
    if node.get("parts"):
        with writer.card():
            writer.note(
                "There is one for each of these parts. A formula reads a part’s own number as, say, “its bonus”."
            )
            for part in node.each("parts"):
                _say_part(part)
    say_notes(node)
    timer_data = daily_point() | {"time": offers.usual_length(node.survey, "1 day")}
    low = "pool >= max_pool" if node.get("harm_fills") else "pool <= 0"
    say(
        node.adding("+ Band…", "bands", {"label": "Spent", "if": low}),
        node.appending("+ Every…", "every", timer_data, MAX_POOL_TIMERS),
        node.adding("+ Part, such as a hit location…", "parts", {"label": "New part"}),
        *node.extras(NOTES),
    )


def _starts(node: Node) -> Said:
    starts = node.get("starts", "full")
    is_worked_out = starts not in ("full", "empty")
    choose = partial(node.put, "starts")
    how = node.switch("how it starts", "Starts", _STARTS, "1" if is_worked_out else starts, choose, "starts")
    return [how, node.formula("starts", "Starts at") if is_worked_out else None]


def _regions(node: Node) -> Said:
    return node.picks("regions", "On the figure", offers.regions(node.get("regions", ())))


def _say_look(node: Node) -> None:
    say = node.writer.say
    others = {key: name for key, name in offers.single_pools(node.survey).items() if key != node.id}
    say_show_if(node)
    if node.has("pips"):
        say("It is drawn as", node.choice("pips", "Drawn as", _DRAWN), node.cross("how it is drawn", "pips"))
    if node.has("extends"):
        bar, cross = node.choice("extends", "Extends", others), node.cross("the other bar", "extends")
        say("It is drawn as part of the bar of", bar, cross)
    if node.has("regions"):
        say("On the figure it is", _regions(node), node.cross("its place", "regions"))
    say_icon(node)
    extends = Extra("Part of another bar", "extends", next(iter(others))) if others else None
    looks = node.extras(Extra("Pips or a bar", "pips", True), extends, _REGIONS, SHOW_IF, ICON)
    say(node.menu(*looks, label="+ Its look…", hint="How it is drawn"))


def _from_nothing(node: Node) -> Typed:
    return node.formula("min", "Least")._replace(value="0", text="0")


def _typed_maximum(node: Node) -> Button | None:
    most, key = str(node.get("max", "")).strip(), f"max_{node.id}"
    if (
        not most.isdecimal()
        or node.get("parts")
        or node.get("shared")
        or node.script.get(("numbers", key)) is not None
    ):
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
        built_test(node, "if", "While"),
        NEW_LINE,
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
        node.writer.say("They have", what, "until the band is left", node.cross("the injury", "injury"))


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
        node.label("Part"),
        *words,
        ["drawn on", _regions(node)] if node.has("regions") else None,
        node.menu(add, *node.extras(_REGIONS), *node.moves()),
        node.cross("this part"),
        at=node.path,
    )
