"""The page of a kind of injury, with a card for each stage."""

from tracker.engine.base.values import Json
from tracker.engine.base.wording import listed
from tracker.engine.forms.blocks import Choice, Text
from tracker.systems.rulebook.editor import naming, offers
from tracker.systems.rulebook.editor.effects import say_effects
from tracker.systems.rulebook.editor.node import Extra, Node
from tracker.systems.rulebook.editor.pairs import changes
from tracker.systems.rulebook.editor.sheet_pages import ICON, NOTES, own_menu, say_entry, say_icon, say_notes
from tracker.systems.rulebook.format.outline import in_rounds
from tracker.systems.rulebook.text.sentences import MOMENTS

_ROOM = Extra("Room for only so many", "capacity", "1")


def injury_page(node: Node) -> None:
    writer, say, book, stages = node.writer, node.writer.say, node.survey, node.each("stages")
    say(
        node.choice("condition", "Injury or condition", {False: "An injury", True: "A condition"}, False),
        "called",
        node.label("Name"),
        "goes through these stages:" if stages else "lasts until something ends it.",
        own_menu(node, "injury"),
        at=node.path,
    )
    for place, stage in enumerate(stages, 1):
        with writer.card():
            _say_stage(stage, place, node)
    if node.data.keys() & {
        "numbers",
        "pool",
        "capacity",
        "full",
        "absorbs",
        "healed",
        "icon",
        "called_by_stage",
    }:
        with writer.card():
            _say_whole(node)
    say_notes(node)
    say(
        node.adding("+ Stage", "stages", {"label": f"Stage {len(stages) + 1}"}),
        *node.extras(Extra("When it ends", "healed", [])),
        node.menu(
            node.adding("A number of its own…", "numbers", {"label": "Severity", "default": 1}),
            *node.extras(
                Extra("It sits on a pool", "pool", list(book.book.pools)[:1]),
                _ROOM,
                Extra("It absorbs harm", "absorbs", "2"),
                ICON,
                Extra("Shown under its stage’s name", "called_by_stage", True),
                NOTES,
            ),
            label="+ More…",
            hint="More about the injury",
        ),
    )


def _say_whole(node: Node) -> None:
    say = node.writer.say
    for number in node.each("numbers"):
        say_entry(number, "Each has its", "Number")
    if node.has("pool"):
        pools = node.picks("pool", "Sits on", offers.pools(node.survey))
        say("It sits on one of", pools, node.cross("the pools", "pool"))
    if node.has("absorbs"):
        say(
            "It absorbs",
            node.formula("absorbs", "Absorbs"),
            "of harm that is split",
            node.cross("what it absorbs", "absorbs"),
        )
    say_icon(node)
    if node.has("called_by_stage"):
        say(node.tick("called_by_stage", "It is shown under the name of its stage"))
    _say_room(node)
    if node.has("healed"):
        say_effects(node, "healed", "When it ends", end=node.cross("what happens when it ends", "healed"))


def _say_room(node: Node) -> None:
    if node.has("capacity") or node.has("full"):
        room = node.formula("capacity", "Room for")
        node.writer.say("There is room for", room, node.cross("the limit on room", "capacity", "full"))
        say_effects(node, "full", "With no room")


def _say_stage(node: Node, place: int, kind: Node) -> None:
    writer, say, book = node.writer, node.writer.say, node.survey
    ending = node.menu(*node.moves()), node.cross("this stage")
    say(Text(str(place), strong=True), node.label("Stage name"), *ending, at=node.path)
    if node.has("effect"):
        say("The sheet says", node.text("effect", "The sheet says"), node.cross("its words", "effect"))
    if node.has("tone"):
        say("It counts as", node.choice("tone", "Tone", offers.TONES), node.cross("its tone", "tone"))
    say_icon(node)
    _say_room(node)
    if node.has("start"):
        say_effects(node, "start", "At its start", end=node.cross("what happens at its start", "start"))
    for key in ("every", "after"):
        if node.has(key):
            timer, word = node.under(key), key.capitalize()
            say_effects(
                timer,
                "then",
                word,
                timer.length("time", word),
                _moment(timer),
                end=node.cross(f"“{word}”", key),
            )
    if node.has("blocks"):
        say(
            "It blocks",
            node.picks("blocks", "Blocks", offers.blockable(book)),
            node.cross("what it blocks", "blocks"),
        )
    (modifies := changes(book, "It changes")).say(node)
    is_last = place == len(kind.get("stages"))
    tick: Json = {"time": offers.usual_length(book), "then": [{"harm": list(book.pools)[:1], "by": "1"}]}
    after: Json = {
        "time": offers.usual_length(book, "1 day"),
        "then": [{"end": True} if is_last else {"stage": "next"}],
    }
    say(
        *node.extras(Extra("Every", "every", tick), Extra("After", "after", after)),
        modifies.adding(node),
        node.button("+ Treatment…", lambda: _add_treatment(node, kind)),
        node.menu(
            *node.extras(
                Extra("On each of their turns", "every", {**tick, "time": "1 round"})
                if book.book.clock
                else None,
                Extra("After some turns", "after", {**after, "time": "3 rounds", "at": "end"})
                if book.book.clock
                else None,
                Extra("Blocks", "blocks", []),
                Extra("At its start", "start", []),
                Extra("Words for the sheet", "effect"),
                Extra("How grave it is", "tone", "danger"),
                ICON,
                _ROOM,
            ),
            label="+ More…",
            hint="More about the stage",
        ),
    )
    refs = {kind.id, f"{kind.id}.{node.id}"}
    treatments = [
        book.action_label(key) for key, action in book.book.actions.items() if refs & set(action.on)
    ]
    writer.note(f"{listed(treatments)} can be done on it." if treatments else "")


def _moment(timer: Node) -> Choice | None:
    """When in a fight's round the timer falls, if it is in rounds."""
    if not (timer.has("at") or in_rounds(timer.survey.lengths.get((*timer.path, "time")))):
        return None
    usual = "start" if timer.id == "every" else "round"

    def choose(at: str) -> None:
        if at == usual:
            timer.drop("at")
        else:
            timer.put("at", at)

    return timer.choice("at", "In a fight", MOMENTS, usual, choose)


def _add_treatment(stage: Node, kind: Node) -> None:
    action: dict[str, Json] = {
        "label": f"Treat {kind.name}",
        "healer": True,
        "on": [f"{kind.id}.{stage.id}"],
        **({"takes": "10 minutes"} if stage.survey.book.clock else {}),
        "outcomes": {"success": {"then": [{"end": True}]}, "failure": {}},
    }
    naming.add_part(stage.script, ("actions",), action)
    stage.writer.turn_to(("actions", len(stage.script.data["actions"]) - 1))
