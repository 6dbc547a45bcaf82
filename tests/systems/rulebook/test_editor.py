"""The editor's draft and forms, with no window."""

import pytest

from tests.systems.rulebook.books import book, system_of, text_of
from tests.systems.rulebook.writing import Author
from tracker.engine.base.refusal import Refusal
from tracker.engine.entry.trial import Trial
from tracker.systems.rulebook.editor.draft import RulebookDraft
from tracker.systems.rulebook.format.fields import Advice
from tracker.systems.rulebook.format.loading import from_data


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
    assert [advice for advice in Advice if advice.for_forms not in told] == []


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
    trial = Trial(system, system.models.campaign(name="Real"))
    trial.follow(author.draft.step)
    trial.play({"do": "damage", "who": "Test", "amount": 3})
    assert trial.character().description.gauges[0].value == 10 - 3
    trial.follow(author.turn_to("Damage").type("By", "2 * Damage").draft.step)
    assert trial.character().description.gauges[0].value == 10 - 2 * 3
    trial.follow(author.press("Remove this action").draft.step)
    assert trial.character().description.gauges[0].value == 10
    assert "no longer fits" in trial.trouble
