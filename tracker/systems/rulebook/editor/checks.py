"""The sentences of a check: what is asked for, what is rolled, and what passes."""

from tracker.engine.forms.blocks import Button
from tracker.systems.rulebook.editor import naming
from tracker.systems.rulebook.editor.comparison_fields import built_test
from tracker.systems.rulebook.editor.node import Node
from tracker.systems.rulebook.editor.writer import Said
from tracker.systems.rulebook.format.outline import labels

_OWN_WORDS = ""


def subject(node: Node) -> Said:
    """A number of the sheet, or the GM's own words."""
    numbers, script, path = labels(node.survey.book.numbers), node.script, (*node.path, "check")
    is_number = node.get("check") in numbers and path not in script.as_typed

    def choose(number: str) -> None:
        script.as_typed.discard(path)
        node.put("check", number or "Endurance")

    def reword(words: str) -> None:
        script.as_typed.add(path)  # or the box would go if its words passed through an id
        node.put("check", words)

    options = {**numbers, _OWN_WORDS: "something else:"}
    which = node.switch(
        "of", "Check of", options, node.get("check") if is_number else _OWN_WORDS, choose, "check"
    )
    return [which, None if is_number else node.text("check", "Check", take=reword)]


def say_roll(node: Node) -> None:
    say = node.writer.say
    if node.has("roll"):
        say("They roll", node.formula("roll", "Roll"), node.cross("the roll", "roll", "passes"))
    if node.has("passes") or (node.has("roll") and not node.get("outcomes")):
        say("It passes if", built_test(node, "passes", "Passes if", unset="the GM says so"))


def additions(node: Node) -> list[Button | None]:
    """The entries of its ⋯ menu."""

    def add_roll() -> None:
        node.put("roll", "1d100")
        if not node.get("outcomes"):
            node.put(
                "passes",
                f"roll <= {node.get('check') if node.get('check') in node.survey.book.numbers else 50}",
            )

    def add_outcome() -> None:
        """The first time, success and failure become outcomes too."""
        if not node.get("outcomes"):
            test = {"if": node.get("passes")} if node.get("passes") else {}
            success, failure = {**test, "then": node.get("success", [])}, {"then": node.get("failure", [])}
            node.drop("passes", "success", "failure")
            node.put("outcomes", {"success": success, "failure": failure})
        naming.add_part(node.script, (*node.path, "outcomes"), {"label": "Another"})

    return [
        None if node.has("roll") else node.button("With a roll…", add_roll),
        node.button("Another outcome…", add_outcome),
        node.adding("Asks for…", "inputs", {"label": "Difficulty"}),
    ]
