"""The page of a kind of injury, with a card for each stage."""

from tracker.engine.base.values import Json
from tracker.engine.base.wording import listed
from tracker.engine.forms.blocks import Text
from tracker.systems.rulebook.editor import naming, offers, outlasting
from tracker.systems.rulebook.editor.effects import say_effects
from tracker.systems.rulebook.editor.entries import say_entry
from tracker.systems.rulebook.editor.node import Extra, Node
from tracker.systems.rulebook.editor.pairs import changes
from tracker.systems.rulebook.editor.sayings import SAYS, SAYS_END, say_saying
from tracker.systems.rulebook.editor.sheet_pages import ICON, NOTES, own_menu, say_icon, say_notes
from tracker.systems.rulebook.editor.timers import new_timers, say_timers

_OUTLASTS = {False: "ends", True: "goes on"}
_ROOM = Extra("Room for only so many", "capacity", "1")


def injury_page(node: Node) -> None:
    writer, say, book, stages = node.writer, node.writer.say, node.survey, node.each("stages")
    say(
        node.choice("condition", "Injury or condition", {False: "An injury", True: "A condition"}, False),
        "called",
        node.label("Name"),
        "goes through these stages:" if stages else "has no stages.",
        own_menu(node, "injury"),
        at=node.path,
    )
    for place, stage in enumerate(stages, 1):
        with writer.card():
            _say_stage(stage, place, node)
    if node.data.keys() - {"label", "condition", "stages", "notes"}:
        with writer.card():
            _say_whole(node)
    say_notes(node)
    every, after = new_timers(book, {"end": True})
    in_any_stage = (timer._replace(label=f"In any stage: {timer.label.lower()}") for timer in (every, after))
    say(
        node.adding("+ Stage", "stages", {"label": f"Stage {len(stages) + 1}"}),
        *node.extras(*(() if stages else (every, after)), Extra("When it ends", "healed", [])),
        None if stages else node.button("+ Treatment…", lambda: _add_treatment(node, node.id)),
        node.menu(
            node.adding("A number of its own…", "numbers", {"label": "Severity", "default": 1}),
            *node.extras(
                Extra("It sits on a pool", "pool", list(book.book.pools)[:1]),
                *(in_any_stage if stages else ()),
                SAYS,
                SAYS_END,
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
    say_timers(node)
    say_saying(node)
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
    _say_band(node, kind)
    if node.has("start"):
        say_effects(node, "start", "At its start", end=node.cross("what happens at its start", "start"))
    say_timers(node)
    say_saying(node)
    if node.has("blocks"):
        say(
            "It blocks",
            node.picks("blocks", "Blocks", offers.blockable(book)),
            node.cross("what it blocks", "blocks"),
        )
    (modifies := changes(book, "It changes")).say(node)
    is_last = place == len(kind.get("stages"))
    every, after = new_timers(book, {"end": True} if is_last else {"stage": "next"})
    say(
        *node.extras(every, after),
        modifies.adding(node),
        node.button("+ Treatment…", lambda: _add_treatment(kind, f"{kind.id}.{node.id}")),
        node.menu(
            *node.extras(
                Extra("On each of their turns", "every", {**every.first, "time": "1 round"})
                if book.book.clock
                else None,
                Extra("After some turns", "after", {**after.first, "time": "3 rounds", "at": "end"})
                if book.book.clock
                else None,
                Extra("Blocks", "blocks", []),
                Extra("At its start", "start", []),
                Extra("Words for the sheet", "effect"),
                SAYS,
                SAYS_END,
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


def _say_band(stage: Node, kind: Node) -> None:
    """Say what becomes of the injury in this stage when the pool leaves the band that brought it."""
    bands = outlasting.bands_that_bring(stage.survey, kind.id)
    if bands or stage.has("outlasts_band"):
        when = "When {} is no longer {}, it".format(*bands[0]) if bands else "When its band is left, it"
        stage.writer.say(when, stage.choice("outlasts_band", "When its band is left", _OUTLASTS, False))


def _add_treatment(kind: Node, done_on: str) -> None:
    action: dict[str, Json] = {
        "label": f"Treat {kind.name}",
        "healer": True,
        "on": [done_on],
        **({"takes": "10 minutes"} if kind.survey.book.clock else {}),
        "outcomes": {"success": {"then": [{"end": True}]}, "failure": {}},
    }
    naming.add_part(kind.script, ("actions",), action)
    kind.writer.turn_to(("actions", len(kind.script.data["actions"]) - 1))
