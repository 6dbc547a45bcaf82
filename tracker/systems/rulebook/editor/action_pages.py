"""The pages of what makes things happen: actions, triggers, tables and story beats."""

from functools import partial

from tracker.engine.forms.blocks import Text
from tracker.systems.rulebook.editor import offers
from tracker.systems.rulebook.editor.effects import say_effects
from tracker.systems.rulebook.editor.node import Extra, Node
from tracker.systems.rulebook.editor.sheet_pages import NOTES, own_menu, say_entry, say_notes
from tracker.systems.rulebook.editor.writer import Said
from tracker.systems.rulebook.format.book import Ranged
from tracker.systems.rulebook.format.fields import MAX_ROWS
from tracker.systems.rulebook.format.outline import labels
from tracker.systems.rulebook.text import sentences

_SHOWN = {"button": "has a button", "menu": "is in the menu", "hidden": "is only done by effects"}
_SHORT_TABLE = 6
_SINCE = {"start": "from its start", "end": "from its end"}


def action_page(node: Node) -> None:
    writer, say, book = node.writer, node.writer.say, node.survey
    say(
        node.choice("rest", "Action or rest", {False: "An action", True: "A rest"}, False),
        "called",
        node.label("Name"),
        node.choice("show", "Shown", _SHOWN, "button"),
        "and the key",
        node.text("key", "Key", hint="none", width=2),
        own_menu(node, "action"),
        at=node.path,
    )
    with writer.card():
        _say_terms(node)
    with writer.card():
        say_effects(node, "then", "Whatever the outcome" if node.get("outcomes") else "When it is done")
    if node.has("roll"):
        say("The outcome goes by", node.formula("roll", "Roll"), node.cross("the roll", "roll"))
    for outcome in node.each("outcomes"):
        with writer.card():
            ranged = node.has("roll") or outcome.has("from") or outcome.has("to")
            ending = outcome.menu(*outcome.moves()), outcome.cross("this outcome")
            say(
                "On", outcome.label("Outcome"), *(_range(outcome) if ranged else ()), *ending, at=outcome.path
            )
            say_effects(outcome, "then")
    say_notes(node)
    outcomes = labels(book.book.actions[node.id].outcomes).values() if node.id in book.book.actions else ()
    name = next((name for name in ("Success", "Failure") if name not in outcomes), "Another")
    roll = Extra("A roll picks the outcome", "roll", "1d20") if outcomes else None
    say(node.adding("+ Outcome…", "outcomes", {"label": name}), *node.extras(roll, NOTES))


def _range(node: Node) -> tuple[Said, ...]:
    return "from", node.number("from", "From", hint="any"), "to", node.number("to", "To", hint="any")


def _say_terms(node: Node) -> None:
    """Who does it, on what, and when it is allowed."""
    say, book, rest = node.writer.say, node.survey, node.get("rest")
    if node.has("healer"):
        say(node.tick("healer", "A healer does it"))
    if node.has("on"):
        say(
            "It is done on",
            node.picks("on", "Done on", book.injuries),
            node.cross("what it is done on", "on"),
        )
    if node.has("pool"):
        say(
            "The GM picks one of",
            node.picks("pool", "Picks", offers.pools(book)),
            node.cross("the pools", "pool"),
        )
    if node.has("takes"):
        say("It takes", node.length("takes", "Takes"), node.cross("the time that it takes", "takes"))
    for entry in node.each("inputs"):
        floor = (
            [Extra("A least for each die", "at_least", "1")]
            if entry.has("spends") or entry.has("at_least")
            else []
        )
        spends = Extra("Dice spent one at a time", "spends", "1d6")
        say_entry(entry, "It asks for", "Input", Extra("Rolled on dice", "dice", "1d6"), spends, *floor)
    if node.has("verbs"):
        say(
            "In quick entry it is also",
            node.words("verbs", "Other words"),
            node.cross("its other words", "verbs"),
        )
    for need in node.each("needs"):
        told = need.text("otherwise", "Otherwise", hint="why not")
        say(
            "It needs",
            need.formula("if", "Needs"),
            "or else says",
            told,
            need.cross("this need"),
            at=need.path,
        )
    if node.has("limit"):
        _say_limit(node)
    if node.has("broken"):
        _say_broken(node)
    say(
        node.adding("+ Asks for…", "inputs", {"label": "Amount"}),
        *node.extras(
            Extra("Takes time", "takes", "10 minutes") if book.book.clock else None,
            None if rest else Extra("A healer", "healer", True),
            None if rest else Extra("On an injury", "on", list(book.injuries)[:1]),
        ),
        node.menu(
            *node.extras(
                Extra("Only so often", "limit", {"once_in": offers.usual_length(book, "1 day")}),
                None if rest else Extra("The GM picks a pool", "pool", list(book.book.pools)),
                Extra("Other words for it", "verbs", []),
                Extra("If it is broken", "broken", {"resume_within": "1 hour"})
                if rest and book.book.clock
                else None,
            ),
            node.appending("Only while…", "needs", {"if": f"{next(iter(book.pools), '1')} > 0"}),
            label="+ More…",
            hint="More about the action",
        ),
    )


def _say_limit(action: Node) -> None:
    node, say = action.under("limit"), action.writer.say
    period = node.length("once_in", "In")._replace(hint="all")
    say(
        "It is allowed",
        node.formula("times", "Times", hint="1"),
        "times in",
        period,
        node.choice("per", "Counted for", sentences.COUNTED_PER, "patient"),
        node.choice("from", "Counted from", _SINCE, "start") if period.text or node.has("from") else None,
        node.menu(
            *node.extras(
                Extra("Only soon after the harm", "within", "1 hour"),
                Extra("Shared with other actions", "shared_with", []),
            )
        ),
        action.cross("the limit", "limit"),
        at=node.path,
    )
    if node.has("within"):
        of = "of the injury" if action.get("on") else "of the last harm"
        say("It must start within", node.length("within", "Within"), of, node.cross("how soon", "within"))
    if node.has("shared_with"):
        others = {key: name for key, name in offers.actions(node.survey).items() if key != action.id}
        shared = node.picks("shared_with", "Shared with", others)
        say("It shares that limit with", shared, node.cross("the sharing", "shared_with"))


def _say_broken(action: Node) -> None:
    node, say, book = action.under("broken"), action.writer.say, action.survey
    say(
        "If it is broken and taken up within",
        node.length("resume_within", "Resumes within")._replace(hint="never"),
        "it goes on, longer by",
        node.length("resume_adds", "Longer by")._replace(hint="nothing"),
        action.cross("what happens if it is broken", "broken"),
        at=node.path,
    )
    rests = {
        key: book.action_label(key)
        for key, other in book.book.actions.items()
        if other.rest and key != action.id
    }
    say(
        "The time already rested can count as",
        node.choice("counts_as", "Counts as", {"": "nothing", **rests}, ""),
    )


def trigger_page(node: Node) -> None:
    say, on = node.writer.say, node.get("on", "")
    say("A rule called", node.text("label", "Name"), own_menu(node, "rule"))
    with node.writer.card():
        event = node.choice("on", "When", offers.events(node.survey), "")
        say(
            "When",
            event,
            "and" if on else None,
            node.formula("if", "Test", hint="always" if on else "a test"),
            at=node.path,
        )
        say_effects(node, "then")


def table_page(node: Node) -> None:
    say, rows = node.writer.say, node.each("rows")
    roll = node.formula("roll", "Roll", hint="nothing")
    say("A table called", node.label("Name"), "is rolled on", roll, own_menu(node, "table"), at=node.path)
    for row in rows:
        faulty = any(fault.path[: len(row.path)] == row.path for fault in node.script.faults)
        if faulty or row.path == node.script.open_row or len(rows) <= _SHORT_TABLE:
            with node.writer.card():
                ending = row.menu(*row.moves()), row.cross("this row")
                say("On", row.text("label", "Row", hint="its name"), *_range(row), *ending, at=row.path)
                say_effects(row, "then")
        else:
            _say_folded(row)
    say_notes(node)
    start = max((row.get("to") for row in rows if isinstance(row.get("to"), int)), default=0) + 1

    def add_row() -> None:
        node.put("rows", [*node.get("rows", ()), {"from": start, "to": start}])
        node.script.open_row = (*node.path, "rows", len(rows))

    say(node.button("+ Row", add_row) if len(rows) < MAX_ROWS else None, *node.extras(NOTES))


def _say_folded(row: Node) -> None:
    """Show a row as one line that opens when clicked, since a long table of forms is slow."""
    sound, effects = row.script.sound, (*row.path, "then")
    span = sentences.span(Ranged.model_construct(least=row.get("from"), most=row.get("to")))
    name = f"{span}: {row.get('label') or 'no name'}"
    does = " ".join(sentences.script(sound, effects)) if effects in sound.scripts else ""
    row.writer.say(row.button(name, partial(setattr, row.script, "open_row", row.path)), Text(does, "muted"))


def beat_page(node: Node) -> None:
    say = node.writer.say
    others = {key: name for key, name in labels(node.survey.book.beats).items() if key != node.id}
    say(
        "A story beat called",
        node.label("Name"),
        "has a button that ends it.",
        own_menu(node, "beat"),
        at=node.path,
    )
    with node.writer.card():
        if others or node.has("includes"):
            say("It also ends", node.picks("includes", "Also ends", others))
        say_effects(node, "then", "When it ends")
    node.writer.note("Timers and limits can count it, as they count hours.")
