"""The page of a number, and the lines that the pages of several parts share."""

from tracker.systems.rulebook.editor import offers
from tracker.systems.rulebook.editor.comparison_fields import built_test
from tracker.systems.rulebook.editor.entries import LIMITS, entry_words, say_choices
from tracker.systems.rulebook.editor.node import Extra, Node
from tracker.systems.rulebook.editor.writer import Said

NOTES = Extra("Notes", "notes")
_SHOWN = {
    "stat": "beside the name",
    "penalty": "as a penalty to rolls",
    "defence": "beside a shield, as what attacks must reach",
    "hidden": "only on the sheet",
}
ICON = Extra("An icon", "icon", "heart")
SHOW_IF = Extra("Show it only while", "show_if", "not foe")
_FROM_SCORE = Extra("Import it from a score", "from_score", "down((score - 10) / 2)")


def say_notes(node: Node) -> None:
    if node.has("notes"):
        node.writer.say("Notes", node.prose("notes", "Notes"), node.cross("the notes", "notes"))


def say_icon(node: Node) -> None:
    if node.has("icon"):
        node.writer.say(
            "Its icon is", node.choice("icon", "Icon", offers.ICONS), node.cross("the icon", "icon")
        )


def say_show_if(node: Node) -> None:
    if node.has("show_if"):
        test, cross = (
            built_test(node, "show_if", "Shown while", unset="always"),
            node.cross("when it is shown", "show_if"),
        )
        node.writer.say("It is shown only while", test, cross)


def own_menu(node: Node, what: str) -> Said:
    """The ⋯ menu that moves or removes the page's part."""
    return node.menu(*node.moves(), node.removing(f"Remove this {what}"))


def number_page(node: Node) -> None:
    say = node.writer.say

    def work_out() -> None:
        node.drop("default", "min", "max")
        node.put("formula", "0")

    say("Each character has a number called", node.label("Name"), own_menu(node, "number"), at=node.path)
    with node.writer.card():
        limits = LIMITS if node.get("kind", "number") == "number" and not node.has("formula") else ()
        say("It is", *entry_words(node), node.menu(*node.toggles(*limits), hint="Its least and most"))
        say_choices(node)
        if node.has("formula"):
            say(
                "It is worked out as",
                node.formula("formula", "Formula"),
                node.cross("the formula", "formula"),
            )
        if node.has("from_score"):
            formula, cross = node.formula("from_score", "From a score"), node.cross("the score", "from_score")
            say("Where a roster gives a score, it is", formula, cross)
        say("It is shown", node.choice("show", "Shown", _SHOWN, "stat"), *node.extras(SHOW_IF))
        say_show_if(node)
    if not node.has("formula") and not node.has("choices"):
        say(node.button("+ Work it out by a formula…", work_out), *node.extras(_FROM_SCORE))
