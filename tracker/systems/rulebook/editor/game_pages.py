"""The pages that every rulebook has once: the game, its source, and its forecast."""

from functools import partial

from tracker.systems.rulebook.editor import offers
from tracker.systems.rulebook.editor.comparison_fields import built_test
from tracker.systems.rulebook.editor.effects import only_if
from tracker.systems.rulebook.editor.node import Extra, Node
from tracker.systems.rulebook.editor.pairs import given
from tracker.systems.rulebook.editor.sheet_pages import NOTES, say_notes
from tracker.systems.rulebook.format.outline import labels


def game_page(node: Node) -> None:
    say, book = node.writer.say, node.survey
    say("The game is called", node.text("title", "Title"), at=())
    with node.writer.card():
        say("In a line:", node.text("summary", "Summary", width=30))
        say("Its injuries are headed", node.text("injuries_title", "Heading of injuries", "Injuries"))
        say(node.tick("clock", "Time passes on a clock", True))
        say(node.tick("figure", "Injuries are drawn on a figure of the body", True))
        if node.has("round_seconds"):
            seconds = node.number("round_seconds", "Seconds in a round")
            say("A round takes", seconds, "seconds", node.cross("the length of a round", "round_seconds"))
    if node.has("main"):
        main, actions = node.under("main"), {"": "the likeliest action", **offers.actions(book)}
        with node.writer.card():
            pool = main.choice("pool", "Main pool", {"": "the first", **offers.single_pools(book)}, "")
            say("The main pool is", pool, node.cross("these choices", "main"))
            say("A typed number harms by", main.choice("harm", "Harms by", actions, ""))
            say("A typed number with a plus heals by", main.choice("heal", "Heals by", actions, ""))
            say("A foe is down when", built_test(main, "down", "Down when", unset="that pool is spent"))
    say_notes(node)
    say(
        *node.extras(
            Extra("Length of a round", "round_seconds", 6), Extra("The main pool", "main", {}), NOTES
        )
    )


def source_page(node: Node) -> None:
    say = node.writer.say
    node.writer.note("Every copy and export of the rulebook keeps this.")
    with node.writer.card():
        say("It is based on", node.text("name", "Source", width=20))
        say("under the licence", node.text("licence", "Licence"))
        say("The credit that its licence asks for:")
        say(node.prose("credit", "Credit"))
        say("What was changed:")
        say(node.prose("changes", "Changes"))


def forecast_page(node: Node) -> None:
    actions = offers.actions(node.survey)
    node.writer.say("A character is fit when", built_test(node, "fit", "Fit when", unset="no injury is left"))
    for supposition in node.each("suppose"):
        with node.writer.card():
            _say_supposition(supposition)
    node.writer.note(
        "" if node.get("suppose") else "As it is, the forecast supposes each treatment, and then each rest."
    )
    node.writer.say(node.appending("+ Suppose an action…", "suppose", {"do": next(iter(actions), "")}))


def _say_supposition(node: Node) -> None:
    book = node.survey
    action = book.book.actions.get(node.get("do"))
    outcomes, inputs = labels(action.outcomes) if action else {}, given(offers.inputs(book, node.get("do")))
    hoped = partial(node.choice, "outcome", "Hoping for", {"": "the first that mends", **outcomes}, "")

    def choose(other: str) -> None:
        node.drop("outcome", "with")
        node.put("do", other)

    node.writer.say(
        "The forecast supposes",
        node.choice("do", "Supposes", offers.actions(book), take=choose),
        *(("hoping for", hoped()) if outcomes or node.has("outcome") else ()),
        only_if(node),
        node.menu(*node.toggles(Extra("Only if", "if")), inputs.adding(node), *node.moves()),
        node.cross("this supposition"),
        at=node.path,
    )
    with node.writer.indented():
        inputs.say(node)
