"""The page of an action or a rest."""

from tracker.engine.forms.blocks import Button
from tracker.systems.rulebook.editor import offers
from tracker.systems.rulebook.editor.comparison_fields import built_test
from tracker.systems.rulebook.editor.effects import say_effects, say_outcome
from tracker.systems.rulebook.editor.entries import say_inputs
from tracker.systems.rulebook.editor.node import Extra, Node
from tracker.systems.rulebook.editor.sayings import SAYS, SAYS_START, say_saying
from tracker.systems.rulebook.editor.sheet_pages import NOTES, own_menu, say_notes
from tracker.systems.rulebook.editor.writer import NEW_LINE
from tracker.systems.rulebook.format.outline import labels

_SHOWN = {"button": "has a button", "menu": "is in the menu", "hidden": "is only done by effects"}
_FIRST_AID = {"times": "1", "per": "harm", "within": "1 hour"}
_WHILE_WORKING = (
    Extra("As the work starts", "start", []),
    Extra("If it is broken off", "stopped", []),
    SAYS_START,
)
_COUNTED_PER = {"harm": "harm", "injury": "injury", "healer": "healer"}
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
        for key, lead in (("start", "As the work starts"), ("stopped", "If it is broken off")):
            if node.has(key):
                say_effects(node, key, lead, end=node.cross(f"“{lead}”", key))
        say_effects(node, "then", "Whatever the outcome" if node.get("outcomes") else "When it is done")
        say_saying(node)
    if node.has("roll"):
        say("The outcome goes by", node.formula("roll", "Roll"), node.cross("the roll", "roll"))
    for outcome in node.each("outcomes"):
        with writer.card():
            say_outcome(outcome, outcome.label("Outcome"), "outcome", ranged=node.has("roll"))
    say_notes(node)
    outcomes = labels(book.book.actions[node.id].outcomes).values() if node.id in book.book.actions else ()
    name = next((name for name in ("Success", "Failure") if name not in outcomes), "Another")
    roll = Extra("A roll picks the outcome", "roll", "1d20") if outcomes else None
    say(node.adding("+ Outcome…", "outcomes", {"label": name}), *node.extras(roll, NOTES))


def _say_terms(node: Node) -> None:
    """Who does it, on what, and when it is allowed."""
    say, book, rest = node.writer.say, node.survey, node.get("rest")
    if node.has("healer"):
        say(node.tick("healer", "A healer does it"))
    if node.has("on"):
        say(
            "It is done on",
            node.picks("on", "Done on", offers.ailments(book, book.injuries, keep=node.get("on"))),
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
    say_inputs(node)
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
            built_test(need, "if", "Needs"),
            NEW_LINE,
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
                Extra("Once, soon after each harm", "limit", _FIRST_AID) if book.book.clock else None,
                *(_WHILE_WORKING if node.has("takes") else ()),
                SAYS,
                None if rest else Extra("The GM picks a pool", "pool", list(book.book.pools)),
                Extra("Other words for it", "verbs", []),
                Extra("It can go on after a break", "broken", {"resume_within": "1 hour"})
                if rest and book.book.clock
                else None,
            ),
            _waiting(node),
            node.appending("Only while…", "needs", {"if": f"{next(iter(book.pools), '1')} > 0"}),
            label="+ More…",
            hint="More about the action",
        ),
    )


def _waiting(node: Node) -> Button | None:
    """Adds the effects by which work has only to start before its injury's time runs out."""

    def add_effects() -> None:
        node.put("start", [{"retime": "longer", "by": node.get("takes")}])
        node.put("stopped", [{"retime": "shorter", "by": node.get("takes")}])

    fits = node.get("on") and node.get("takes") and not (node.has("start") or node.has("stopped"))
    return node.button("The injury’s time waits for it…", add_effects) if fits else None


def _say_limit(action: Node) -> None:
    node, say = action.under("limit"), action.writer.say
    period = node.length("once_in", "In")._replace(hint="all")
    say(
        "It is allowed",
        node.formula("times", "Times", hint="1"),
        "times in",
        period,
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
    per = node.get("per", ())
    counted = [word for word in (per.split("_and_") if isinstance(per, str) else per) if word != "patient"]
    say(
        "It counts afresh for each patient, and each", node.picks("per", "Counted for", _COUNTED_PER, counted)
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
