"""The page of a condition that the game brings ready made."""

from tracker.systems.rulebook.editor import offers
from tracker.systems.rulebook.editor.node import Extra, Node
from tracker.systems.rulebook.editor.sheet_pages import ICON, NOTES, own_menu, say_icon, say_notes
from tracker.systems.rulebook.text.sentences import VERDICTS


def condition_page(node: Node) -> None:
    say, book = node.writer.say, node.survey
    others = {key: name for key, name in book.conditions.items() if key != node.id}
    tracks = [key for key, pool in book.pools.items() if pool.rule.harm_fills]
    has_check = node.has("passed") or node.has("failed")
    say("A condition called", node.label("Name"), own_menu(node, "condition"), at=node.path)
    with node.writer.card():
        say("What it does:", node.text("effect", "What it does", hint="in a few words", width=36))
        say_icon(node)
        if node.has("counts_as"):
            also, cross = (
                node.picks("counts_as", "Counts as", others),
                node.cross("what it counts as", "counts_as"),
            )
            say("It also counts as", also, cross)
        if node.has("pool"):
            pool = node.choice("pool", "Its level", offers.single_pools(book))
            say("Its level is the pool", pool, node.cross("the pool", "pool"))
        if has_check:
            say(
                "Passing its check",
                node.choice("passed", "Passing", VERDICTS, "stay"),
                "and failing",
                node.choice("failed", "Failing", VERDICTS, "stay"),
                node.cross("its check", "passed", "failed"),
            )
    say_notes(node)
    say(
        *node.extras(
            None if has_check else Extra("A check", "passed", "end"),
            Extra("Counts as another", "counts_as", []) if others else None,
            Extra("Its level is a pool", "pool", next(iter((*tracks, *book.pools)), "")),
            ICON,
            NOTES,
        )
    )
    node.writer.note("For one that has stages or timers of its own, add an injury and make it a condition.")
