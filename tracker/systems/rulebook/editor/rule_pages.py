"""The pages of triggers, tables and story beats."""

from functools import partial

from tracker.engine.forms.blocks import Text
from tracker.systems.rulebook.editor import offers
from tracker.systems.rulebook.editor.comparison_fields import built_test
from tracker.systems.rulebook.editor.effects import say_effects, say_outcome
from tracker.systems.rulebook.editor.entries import say_entry
from tracker.systems.rulebook.editor.node import Node
from tracker.systems.rulebook.editor.sheet_pages import NOTES, own_menu, say_notes
from tracker.systems.rulebook.editor.writer import NEW_LINE
from tracker.systems.rulebook.format.book import Ranged
from tracker.systems.rulebook.format.fields import MAX_ROWS
from tracker.systems.rulebook.format.outline import labels
from tracker.systems.rulebook.text import sentences

_SHORT_TABLE = 6


def trigger_page(node: Node) -> None:
    say, on = node.writer.say, node.get("on", "")
    say("A rule called", node.text("label", "Name"), own_menu(node, "rule"))
    with node.writer.card():
        event = node.choice("on", "When", offers.events(node.survey), "")
        say(
            "When",
            event,
            NEW_LINE,
            "and" if on else None,
            built_test(node, "if", "Test", unset="whatever else is so" if on else "…"),
            at=node.path,
        )
        say_effects(node, "then")


def table_page(node: Node) -> None:
    say, rows = node.writer.say, node.each("rows")
    roll = node.formula("roll", "Roll", hint="nothing")
    say("A table called", node.label("Name"), "is rolled on", roll, own_menu(node, "table"), at=node.path)
    for entry in node.each("inputs"):
        say_entry(entry, "It is given", "Input")
    for row in rows:
        faulty = any(fault.path[: len(row.path)] == row.path for fault in node.script.faults)
        if faulty or row.path == node.script.open_row or len(rows) <= _SHORT_TABLE:
            with node.writer.card():
                say_outcome(row, row.text("label", "Row", hint="its name"), "row", ranged=True)
        else:
            _say_folded(row)
    say_notes(node)
    start = max((row.get("to") for row in rows if isinstance(row.get("to"), int)), default=0) + 1

    def add_row() -> None:
        node.put("rows", [*node.get("rows", ()), {"from": start, "to": start}])
        node.script.open_row = (*node.path, "rows", len(rows))

    say(
        node.button("+ Row", add_row) if len(rows) < MAX_ROWS else None,
        node.adding("+ An input…", "inputs", {"label": "Bonus", "default": 0}),
        *node.extras(NOTES),
    )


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
