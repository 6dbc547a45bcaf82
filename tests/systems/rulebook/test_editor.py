"""The editor's draft and forms, with no window."""

import random
from copy import deepcopy
from typing import Literal, get_args, get_origin

import pytest
from pydantic import BaseModel

from tests.systems.rulebook.books import ALL, book, system_of, text_of
from tests.systems.rulebook.writing import Author, words_of
from tracker.engine.drafts import Menu
from tracker.engine.forms.blocks import Button, Choice, Picks, Text, Tick, Typed
from tracker.engine.refusal import Refusal
from tracker.engine.trial import Trial
from tracker.systems.rulebook.editor.draft import RulebookDraft
from tracker.systems.rulebook.editor.manuscript import roughly_shaped
from tracker.systems.rulebook.editor.mends import IN_THE_FORMS
from tracker.systems.rulebook.format.book import Rulebook
from tracker.systems.rulebook.format.reading import from_data, from_toml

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
            if isinstance(word, Typed | Picks) and word.label != "Name of the number":
                stored = draft._script.get(writer.edits[word.path]) is not None
                given = list(word.value) if isinstance(word, Picks) else word.read(word.text)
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
    writer = draft._written()
    for word in words_of(draft):
        if isinstance(word, Button | Menu):
            options = [(one.path, True, one.hint or one.label) for one in getattr(word, "buttons", [word])]
        elif isinstance(word, Choice):
            options = [(word.path, one, one) for one, _ in word.options]
        elif isinstance(word, Picks):
            options = [(word.path, [one for one, _ in word.options[:2]], "")]
        elif isinstance(word, Typed | Tick):
            value = (
                not word.value if isinstance(word, Tick) else word.read("Z" if word.label == "Key" else "3")
            )
            options = [(word.path, value, "")]
        else:
            continue
        for path, value, name in options:
            keys = [key for key in path if isinstance(key, str)]
            in_effect = next((at for at, key in enumerate(path) if key in EFFECT_LISTS), None)
            if in_effect is not None and len(path) > in_effect + 2:
                effect = next(
                    one for address, one in writer.edits.items() if address[:-1] == path[: in_effect + 2]
                )
                keys = [next(iter(draft._script.get(effect[:-1]))), *keys[keys.index(path[in_effect]) + 1 :]]
            elif in_effect is not None and name != "Harm a pool" and keys[:2] != ["actions", "then"]:
                continue
            if (
                not str(name).startswith(("Remove", "Leave out", "Move up", "Move down"))
                and path[-1] != "verb"
            ):
                yield (*keys, name), {path: value}


EFFECT_LISTS = ("then", "start", "full", "healed")
SEED = """format = 1
title = "Seed"
numbers.luck = {}
pools = { hp = { max = "5" }, mp = { max = "5" } }
injuries.cut = { numbers.depth = {} }
actions.hit = { healer = true, inputs.amount = {}, outcomes.good = [] }
tables.luck = { roll = "1d6" }
beats.scene = {}
"""


def test_the_forms_can_make_everything_in_the_format():
    """Every control is tried once, and so is each that it brings up. A new field needs one too."""
    made, tried, start = set(), set(), RulebookDraft(from_toml(SEED))
    seed = said_in(start)
    waiting = [(place, deepcopy(start._script.data)) for place in (*places(start)[:3], ("actions", 0))]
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
    assert all_that_the_format_has() - made == {("Rulebook", "format")}


@pytest.fixture
def author():
    return Author(RulebookDraft(book("basic")))


def test_an_id_follows_a_new_label_until_something_refers_to_it(author):
    author.add("Pool").type("Name", "Stamina")
    assert list(author.data["pools"]) == ["hp", "stamina"]
    author.turn_to("Damage").pick("Pool", "stamina").press("Another pool…")
    author.turn_to("Stamina").type("Name", "Wind")
    assert author.data["pools"]["stamina"]["label"] == "Wind"
    assert author.data["actions"]["damage"]["then"][0]["harm"] == ["stamina", "hp"]


def test_a_label_that_passes_through_another_id_does_not_stick_there(author):
    author.add("Number").type("Name", "Resting pulse")
    assert "resting_pulse" in author.data["numbers"]


@pytest.mark.parametrize(
    ("what", "label", "section", "key"),
    [
        ("Number", "Name", "numbers", "name_number"),
        ("Number", "HP", "numbers", "hp_number"),
        ("Action", "Add", "actions", "add_action"),
        ("Action", "Heal", "actions", "heal_action"),
        ("Pool", "d6", "pools", "d6_pool"),
        ("Pool", "Émigré's 2nd wind", "pools", "emigre_s_2nd_wind"),
        ("Pool", "体力", "pools", "pool_pool"),
    ],
)
def test_an_id_never_clashes(author, what, label, section, key):
    author.add(what).type("Name", label)
    assert list(author.data[section])[-1] == key


def test_a_formula_is_typed_and_shown_by_label_and_outlasts_a_new_one(author):
    author.turn_to("Day of rest").type("By", "recovery + max hit points / 5")
    assert author.field("By").text == "recovery + max hit points / 5"
    assert author.data["actions"]["rest"]["then"][0]["by"] == "recovery + max_hp / 5"
    author.turn_to("Recovery").type("Name", "Vigour")
    assert author.turn_to("Day of rest").field("By").text == "Vigour + Max Hit Points / 5"


@pytest.mark.parametrize("order", [1, -1])
def test_a_number_called_max_stamina_is_the_maximum_of_stamina(author, order):
    for what, label in [("Pool", "Stamina"), ("Number", "Max Stamina")][::order]:
        author.add(what).type("Name", label)
    assert author.data["pools"]["stamina"]["max"] == "max_stamina"


def test_a_fault_stands_beside_its_field_with_the_mend_and_is_marked_in_the_outline(author):
    author.turn_to("Day of rest").type("By", "recovry")
    page = author.draft.page()
    [clause] = [one for one in page.clauses if one.faults]
    assert author.field("By") in clause.words
    assert "Did you mean “Recovery”?" in clause.faults[0]
    assert page.faulty == {author.field("By").path}
    assert [item.label for one in author.draft.outline() for item in one.items if item.faulty] == [
        "Day of rest"
    ]
    assert author.draft.step is None


def test_a_value_of_the_wrong_kind_does_not_stop_the_rest_from_being_checked_or_offered(author):
    author.turn_to("Heal").type("Key", "77")
    author.add("Pool").type("Name", "Luck").type("Most", "nonsense")
    assert [flaw.page.label for flaw in author.draft.flaws] == ["Heal", "Luck"]
    assert "Luck" in [one.label for one in author.turn_to("Damage").field("Pool").options]


def test_removing_a_part_shows_what_still_names_it_and_can_be_undone(author):
    author.turn_to("Dying").press("Remove this injury")
    assert [flaw.page.label for flaw in author.draft.flaws] == ["Hit Points"]
    assert author.turn_to("Hit Points").field("Injury").value == "dying"
    author.draft.undo()
    assert from_data(author.data) == book("basic")


def test_a_mend_names_what_the_forms_show(author):
    author.turn_to("Treat").press("Remove what it is done on").press("By several stages…")
    author.turn_to("Injury").press("+ When it ends…").press("Move an injury to another stage", nth=1)
    author.pick("Stage", "mending").press("By several stages…")
    author.turn_to("Title and time").pick("Time passes on a clock", False)
    told = " ".join(flaw.reason for flaw in author.draft.flaws)
    assert [mend for mend in IN_THE_FORMS.values() if mend not in told] == []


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
    if isinstance(word, Picks):
        return [one.value for one in word.options if chance.random() < 0.3]
    return not word.value if isinstance(word, Tick) else True


def test_stages_can_be_put_in_another_order(author):
    author.turn_to("Injury").press("Move down", nth=1)
    assert list(author.data["injuries"]["injury"]["stages"]) == ["mending", "untreated"]


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ('by = "recovery"', 'by = "recovry"', "Did you mean “recovery”?"),
        ('takes = "1 day"', 'taks = "1 day"', "Did you mean “takes”?"),
        ('takes = "1 day"', "takes = 1 day", "The text is not TOML"),
    ],
)
def test_a_fault_in_the_text_names_its_line(author, old, new, reason):
    text = text_of("basic").replace(old, new)
    author.draft.retype(text)
    [flaw] = author.draft.flaws
    assert reason in flaw.reason
    assert new in text.splitlines()[flaw.line - 1]
    assert author.draft.text == text


def test_a_bad_file_changes_nothing(author):
    with pytest.raises(Refusal, match=r"At actions\.rest\.then"):
        author.draft.load(text_of("basic").replace('by = "recovery"', 'by = "recovry"'))
    assert from_data(author.data) == book("basic")
    assert not author.draft.can_undo


def test_the_trial_is_played_again_under_each_new_draft(author):
    system = system_of("basic")
    trial = Trial(system, system.campaign_model(name="Real"))
    trial.follow(author.draft.step)
    trial.play({"do": "damage", "who": "Test", "amount": 3})
    assert trial.character().description.gauges[0].value == 10 - 3
    trial.follow(author.turn_to("Damage").type("By", "2 * Damage").draft.step)
    assert trial.character().description.gauges[0].value == 10 - 2 * 3
    trial.follow(author.press("Remove this action").draft.step)
    assert trial.character().description.gauges[0].value == 10
    assert "no longer fits" in trial.trouble
