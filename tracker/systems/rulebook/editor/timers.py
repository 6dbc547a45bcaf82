"""The sentences of a timer, which a pool, an injury and a stage can each have."""

from tracker.engine.base.values import Json
from tracker.engine.forms.blocks import Button, Choice
from tracker.systems.rulebook.editor import offers
from tracker.systems.rulebook.editor.comparison_fields import built_test
from tracker.systems.rulebook.editor.effects import say_effects
from tracker.systems.rulebook.editor.node import Extra, Node
from tracker.systems.rulebook.editor.sayings import SAYS, say_saying
from tracker.systems.rulebook.format.outline import in_rounds
from tracker.systems.rulebook.format.survey import Survey
from tracker.systems.rulebook.text.sentences import MOMENTS

_ALWAYS = Extra("Even while the pool is at its start", "always", True)


def new_timers(book: Survey, ending: Json) -> tuple[Extra, Extra]:
    """An `every` that harms and an `after` with that effect."""
    harm = {"harm": list(book.pools)[:1], "by": "1"}
    return (
        Extra("Every", "every", {"time": offers.usual_length(book), "then": [harm]}),
        Extra("After", "after", {"time": offers.usual_length(book, "1 day"), "then": [ending]}),
    )


def say_timers(node: Node) -> None:
    """The timers of an injury or a stage."""
    for key in ("every", "after"):
        if node.has(key):
            say_timer(node.under(key), key.capitalize(), node.cross(f"“{key.capitalize()}”", key))


def say_timer(timer: Node, word: str, cross: Button) -> None:
    writer, on_a_pool = timer.writer, timer.path[0] == "pools"
    writer.say(
        word,
        timer.length("time", word),
        _moment(timer, "start" if word == "Every" else "round"),
        *timer.extras(Extra("Only while", "if")),
        timer.menu(*timer.extras(SAYS, _ALWAYS if on_a_pool else None), hint="More about the timer"),
        cross,
        at=timer.path,
    )
    with writer.indented():
        if timer.has("if"):
            writer.say("only while", built_test(timer, "if", "Only while"), timer.cross("its test", "if"))
        if timer.has("always"):
            writer.say(timer.tick("always", "even while the pool is at its start"))
        say_effects(timer, "then")
        say_saying(timer)


def _moment(timer: Node, usual: str) -> Choice | None:
    """When in a fight's round the timer falls, if it is in rounds."""
    if not (timer.has("at") or in_rounds(timer.survey.lengths.get((*timer.path, "time")))):
        return None

    def choose(at: str) -> None:
        if at == usual:
            timer.drop("at")
        else:
            timer.put("at", at)

    return timer.choice("at", "In a fight", MOMENTS, usual, choose)
