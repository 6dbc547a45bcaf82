"""The forms against the whole format, and against every rulebook."""

import random
from copy import deepcopy
from typing import Literal, get_args, get_origin

import pytest
from pydantic import BaseModel

from tests.systems.rulebook.books import ALL, book
from tests.systems.rulebook.writing import words_of
from tracker.engine.forms.blocks import Button, Choice, Text, Tick, Typed
from tracker.engine.forms.drafts import Menu
from tracker.systems.rulebook.editor.draft import RulebookDraft
from tracker.systems.rulebook.editor.rough_shape import roughly_shaped
from tracker.systems.rulebook.format.book import Rulebook
from tracker.systems.rulebook.format.loading import from_data, from_toml

EDITS = 25


def places(draft):
    return [item.place for heading in draft.outline() for item in heading.items]


def leaves(data, path=()):
    """The places that need a field. A list of ids is one."""
    if isinstance(data, dict) or (isinstance(data, list) and data and isinstance(data[0], dict)):
        for key, value in data.items() if isinstance(data, dict) else enumerate(data):
            yield from leaves(value, (*path, key))
    else:
        yield path


@pytest.mark.parametrize("name", ALL)
def test_a_rulebook_whose_every_field_is_emptied_and_filled_in_again_is_unchanged(name):
    draft, shown = RulebookDraft(book(name)), set()
    rows = [
        (("tables", at), ("tables", key, "rows", row))
        for at, (key, table) in enumerate(book(name).tables.items())
        for row in range(len(table.rows))
    ]
    for place, open_row in (*((place, ()) for place in places(draft)), *rows):
        draft.place, draft._script.open_row = place, open_row
        writer = draft._written()
        shown |= set(writer.edits.values())
        # The handlers are called directly, to check the rulebook once a page and not twice a field.
        for word in words_of(draft):
            if isinstance(word, Typed) and word.label != "Name of the number":
                stored = draft._script.get(writer.edits[word.path]) is not None
                given = word.read(word.text)
                for value in (type(given)(), given) if stored else ():
                    writer.handlers[word.path](value)
            elif isinstance(word, Choice | Tick):
                writer.handlers[word.path](word.value)
        draft._changed()
    assert from_data(draft.step["rulebook"]) == book(name)
    assert from_toml(draft.text) == book(name)
    unshown = {path[-1] for path in leaves(draft.step["rulebook"]) if path not in shown}
    assert unshown <= {"format", "end", "deadline"}  # two are verbs that take nothing


def models_in(annotation):
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for inner in get_args(annotation):
        yield from models_in(inner)


def literals_in(annotation):
    if get_origin(annotation) is Literal:
        return get_args(annotation)
    return [one for inner in get_args(annotation) for one in literals_in(inner)]


def all_that_the_format_has():
    """Each field of each model, and each word that a field may be."""
    models, found = [Rulebook], set()
    for model in models:
        model.model_rebuild()
        for key, field in model.model_fields.items():
            words = [word for word in literals_in(field.annotation) if word != field.default]
            found |= {(model.__name__, key), *((model.__name__, key, word) for word in words)}
            models += [inner for inner in models_in(field.annotation) if inner not in models]
    return found


def all_that_is_said(value, path=()):
    """Each field that is not at its default, with its place and its value."""
    if isinstance(value, BaseModel):
        for key, field in type(value).model_fields.items():
            if (held := getattr(value, key)) != field.default:
                name = (type(value).__name__, key)
                yield name, path, repr(held)
                yield from [((*name, held), path, "")] if isinstance(held, str | bool) else ()
                yield from all_that_is_said(held, (*path, key))
    elif isinstance(value, dict | tuple):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from all_that_is_said(inner, (*path, key))


def said_in(draft):
    return set(all_that_is_said(roughly_shaped(draft._script.data)[0]))


def things_to_do(draft):
    """What can be done on the open page, each named for what it is, wherever it stands."""
    words = [word for word in words_of(draft) if not isinstance(word, Text)]
    verbs = {word.path[:-1]: word.value for word in words if word.path[-1] == "verb"}
    for word in words:
        for path, value, name in choices_in(word):
            effect = max((at for at in verbs if path[: len(at)] == at), key=len, default=())
            keys = [verbs.get(effect), *(key for key in path[len(effect) :] if isinstance(key, str))]
            adds_an_effect = getattr(word, "hint", "") == "Add an effect"
            if adds_an_effect and name != "Harm a pool" and keys[1:3] != ["actions", "then"]:
                continue
            if (
                not str(name).startswith(("Remove", "Leave out", "Move up", "Move down"))
                and path[-1] != "verb"
            ):
                yield (*keys, name), {path: value}


def choices_in(word):
    """Each change that the control offers, with a name. A test is only begun, as `test_editor_tests.py` builds them."""
    if ": " in word.label or getattr(word, "hint", "") == "Add to the test":
        return []
    if isinstance(word, Button | Menu):
        buttons = getattr(word, "buttons", [word])[: 1 if word.hint.endswith("tick more") else None]
        return [(button.path, True, button.hint or button.label) for button in buttons]
    if isinstance(word, Choice):
        is_test = word.options[-1].label == "a formula:"
        return [
            (word.path, value, "" if is_test else value)
            for value, _ in word.options[: 2 if is_test else None][is_test:]
        ]
    value = not word.value if isinstance(word, Tick) else word.read("Z" if word.label == "Key" else "3")
    return [(word.path, value, "")]


OLD_SPELLINGS = ("injury", "healer", "healer_and_injury")
"""The forms write `per` as a list."""
SEED = """format = 1
title = "Seed"
numbers.luck = {}
pools.hp = { max = "5", bands.low = { if = "hp < 2", injury = "cut" } }
pools.mp = { max = "5", every = { time = "1 round", then = [{ each = "cut" }, { stage = "next", of = "cut" }] } }
injuries.cut = { numbers.depth = {}, pool = "mp", stages.open = {} }
conditions.prone = {}
actions.hit = { healer = true, inputs.amount = {}, outcomes.good = [] }
actions.nap = { rest = true, takes = "1 hour" }
tables.luck = { roll = "1d6", inputs.bonus = { default = 0 } }
beats.scene = {}
"""


def test_the_forms_can_make_everything_in_the_format():
    """Every control is tried once, and so is each that it brings up. A new field needs one too."""
    made, tried, start = set(), set(), RulebookDraft(from_toml(SEED))
    seed = said_in(start)
    waiting = [
        (place, deepcopy(start._script.data))
        for place in ((), ("source",), ("forecast",), ("actions", 0), ("pools", 1), ("injuries", 0))
    ]
    for heading in start.outline()[1:]:
        start.add(heading.adds)
        made |= {name for name, *_ in said_in(start) - seed}
        waiting.append((start.place, deepcopy(start._script.data)))
        start.undo()
    for place, data in waiting:
        start.place, start._script.data = place, deepcopy(data)
        start._changed()
        before = said_in(start)
        for name, changes in list(things_to_do(start)):
            if name not in tried:
                tried.add(name)
                start.place, start._script.data = place, deepcopy(data)
                start.edit(changes)
                made |= {name for name, *_ in said_in(start) - before}
                waiting.append((start.place, deepcopy(start._script.data)))
                start.undo()
    unsaid = {("PoolTimer", "at", "start")}  # it is what a pool's timer does by default
    assert all_that_the_format_has() - made == unsaid | {("Limit", "per", word) for word in OLD_SPELLINGS}


@pytest.mark.parametrize("name", ALL)
def test_any_run_of_edits_leaves_a_draft_that_can_be_shown_and_undone(name):
    chance, draft = random.Random(name), RulebookDraft(book(name))
    for _ in range(EDITS):
        if chance.random() < 0.1:
            draft.add(chance.choice(draft.outline()[1:]).adds)
        elif chance.random() < 0.3:
            draft.place = chance.choice(places(draft))
        word = chance.choice([word for word in words_of(draft) if not isinstance(word, Text)])
        draft.edit(
            {word.path: any_value(chance, word)}
            if not isinstance(word, Menu)
            else chance.choice(word.buttons).change()
        )
        paths = [word.path for word in words_of(draft) if not isinstance(word, Text)]
        assert len(paths) == len(set(paths))
        assert bool(draft.flaws) != bool(draft.step and from_data(draft.step["rulebook"]))
    while draft.can_undo:
        draft.undo()
    assert from_data(draft.step["rulebook"]) == book(name)


def any_value(chance, word):
    if isinstance(word, Typed):
        return word.read(
            chance.choice(["", " ", "2", "-9999999", "1 day", "hp", "pool +", "If", "é\x07", "x" * 90])
        )
    if isinstance(word, Choice):
        return chance.choice(word.options).value
    return not word.value if isinstance(word, Tick) else True
