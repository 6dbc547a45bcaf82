"""A list of effects as sentences, with the lists that a check, an `each` and an outcome hold."""

from functools import partial

from tracker.systems.rulebook.editor import checks
from tracker.systems.rulebook.editor.comparison_fields import built_test
from tracker.systems.rulebook.editor.effect_words import another_pool, wording
from tracker.systems.rulebook.editor.entries import say_inputs
from tracker.systems.rulebook.editor.new_effects import VERBS, new_effect
from tracker.systems.rulebook.editor.node import Extra, Node
from tracker.systems.rulebook.editor.sayings import SAYS, say_saying
from tracker.systems.rulebook.editor.writer import NEW_LINE, Said
from tracker.systems.rulebook.format.effects import verb_of
from tracker.systems.rulebook.format.fields import MAX_ITEMS
from tracker.systems.rulebook.format.scopes import Scope


def say_effects(node: Node, key: str, *lead: Said, end: Said = None) -> None:
    """Write a sentence for each effect, starting with `lead`.

    `end` replaces the ✕ of a list with at most one effect.
    """
    writer, effects, path = node.writer, node.each(key), (*node.path, key)
    scope, held = node.script.scope(path), node.get(key, [])

    def append(verb: str) -> None:
        node.put(key, [*held, new_effect(node.survey, scope, verb)])

    verbs = (node.under(key).button(name, partial(append, verb)) for verb, (_, name) in VERBS.items())
    more = node.under(key).menu(*verbs, label="+ and…" if effects else "+ Effect…", hint="Add an effect")
    if not effects:
        writer.say(*lead, more, end, at=path)
    for place, effect in enumerate(effects):
        last = more if effect is effects[-1] and len(effects) < MAX_ITEMS else None
        if place == 0:
            _say_effect(
                effect, scope, lead, (end if len(effects) == 1 else None) or effect.cross("this effect"), last
            )
        else:
            with writer.indented():
                _say_effect(effect, scope, ("and",), effect.cross("this effect"), last)


def _say_effect(node: Node, scope: Scope, lead: tuple[Said, ...], cross: Said, more: Said) -> None:
    verb = verb_of(node.data) or ""

    def become(other: str) -> None:
        kept = {key: value for key, value in node.data.items() if key == "if"}
        fresh = new_effect(node.survey, scope, other)
        if {verb, other} == {"harm", "heal"}:
            fresh = {
                other if key == verb else key: value for key, value in node.data.items() if key != "armor"
            }
        node.script.put(node.path, fresh | kept)

    words, extras, pairs = (
        ([checks.subject(node)], [], None) if verb == "check" else wording(node, scope, verb)
    )
    node.writer.say(
        *lead,
        node.switch("verb", "Effect", {key: word for key, (word, _) in VERBS.items()}, verb, become),
        *words,
        only_if(node, dice=True),
        node.menu(
            another_pool(node, scope, verb),
            *node.toggles(Extra("Only if", "if"), *extras),
            pairs and pairs.adding(node),
            *(checks.additions(node) if verb == "check" else ()),
            *node.moves(),
        ),
        cross,
        more,
        at=node.path,
    )
    with node.writer.indented():
        if pairs:
            pairs.say(node)
        _say_inside(node, verb)


def only_if(node: Node, *, dice: bool = False) -> list[Said]:
    """The part's test on a line of its own, if it has one."""
    if not node.has("if"):
        return []
    return [NEW_LINE, "only if", built_test(node, "if", "Only if", unset="…", dice=dice)]


def say_outcome(node: Node, name: Said, what: str, *, ranged: bool) -> None:
    """An outcome or a table's row: what picks it, and what it does. `name` is the box for its label."""
    has_range = (ranged and not node.has("if")) or node.has("from") or node.has("to")
    node.writer.say(
        "On",
        name,
        ["from", node.bound("from", "From"), "to", node.bound("to", "To")] if has_range else None,
        ["if", built_test(node, "if", "Picked if")] if node.has("if") else None,
        node.menu(*node.toggles(Extra("Picked by a test", "if")), *node.extras(SAYS), *node.moves()),
        node.cross(f"this {what}"),
        at=node.path,
    )
    with node.writer.indented():
        say_effects(node, "then")
        say_saying(node)


def _say_inside(node: Node, verb: str) -> None:
    """The lists of effects that the effect holds, if any."""
    if verb == "each":
        say_effects(node, "then")
    elif verb == "check":
        say_inputs(node)
        checks.say_roll(node)
        for key in ("success", "failure"):
            if node.get(key) or not node.get("outcomes"):
                say_effects(node, key, f"On a {key}")
        for outcome in node.each("outcomes"):
            say_outcome(outcome, outcome.label("Outcome"), "outcome", ranged=node.has("roll"))
