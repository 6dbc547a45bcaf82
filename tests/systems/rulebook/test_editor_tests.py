"""Tests that are built from choices, labels in the place of ids, common rules, and the trial's reasons."""

import pytest

from tests.systems.rulebook.books import book, system_of
from tests.systems.rulebook.writing import Author
from tracker.engine.entry.trial import Trial
from tracker.systems.rulebook.editor.draft import RulebookDraft


@pytest.fixture
def author():
    return Author(RulebookDraft(book("basic")))


def trial_of(author, *steps):
    system = system_of("basic")
    trial = Trial(system, system.models.campaign(name="Real"))
    trial.follow(author.draft.step)
    assert trial.play(*({"who": "Test", **step} for step in steps)), trial.trouble
    return trial


def told(trial):
    return "\n".join(text for paragraph in trial.journal() for _, text in paragraph)


def test_a_test_is_built_from_choices(author):
    author.add("Rule").pick("When", "harm.hp").pick("Test", "amount").pick("Test: share", "{} / 2")
    assert author.data["triggers"][0]["if"] == "amount >= max_hp / 2"
    author.press("And also…").pick("Test: what", "dying").press("And also…")
    assert author.data["triggers"][0]["if"] == "amount >= max_hp / 2 and has(dying) and has(injury)"
    author.pick("Test", "")
    assert author.data["triggers"][0]["if"] == "has(dying) and has(injury)"


def test_a_formula_stays_possible_and_takes_labels(author):
    author.add("Rule").pick("Test", "formula()").type("Test: formula", "Damage >= 2 + Recovery and has Dying")
    assert author.data["triggers"][0]["if"] == "amount >= 2 + recovery and has(dying)"
    author.turn_to("Dying").type("After", "round")
    assert not author.draft.flaws


def test_no_fault_shows_the_id_of_a_part_that_was_removed(author):
    author.turn_to("Max Hit Points").type("Name", "Vigour").turn_to("Day of rest").type("By", "Vigour")
    author.turn_to("Hit Points").type("Most", "10").turn_to("Hit Points").press("Remove this pool")
    reasons = " ".join(flaw.reason for flaw in author.draft.flaws)
    assert "“Hit Points”" in reasons
    assert "hp" not in reasons


def test_removing_a_part_first_says_what_uses_it(author):
    def warning(part, button):
        menu = author.turn_to(part).field("⋯")
        return author.draft.warning(next(entry for entry in menu.buttons if entry.label == button).change())

    assert warning("Dying", "Remove this injury").reason.endswith("• Hit Points, in the band Down")
    assert warning("Dazed", "Remove this condition") is None


@pytest.mark.parametrize("heals_first", [True, False])
def test_first_aid_that_gives_a_point_does_not_end_the_injury_that_it_moves_on(author, heals_first):
    author.turn_to("Dying").press("+ Stage").press("+ Treatment…").press("Remove the time that it takes")
    author.pick("Effect", "stage").press("Heal a pool", nth=0 if heals_first else 1)
    aid = {"do": "treat_dying", "healer": "Friend", "injury": "Dying", "result": {"outcome": "success"}}
    [sheet, _] = trial_of(author, {"do": "damage", "amount": 10}, aid).campaign.party
    assert (sheet.values["hp"], [injury.stage for injury in sheet.injuries]) == (1, ["stage_2"])


def test_the_trial_says_why(author):
    author.turn_to("Common rules").press("+ A wound from a big hit")
    assert "A big hit does not apply: Damage 4 against" in told(
        trial_of(author, {"do": "damage", "amount": 4})
    )
    words = told(trial_of(author, {"do": "damage", "amount": 10}, {"do": "heal", "amount": 1}))
    assert "A big hit applies: Damage 10 against" in words
    assert "only while Hit Points is Down" in words


@pytest.mark.parametrize("name", ["basic", "srd5", "fate", "locations"])
def test_every_common_rule_fits_any_rulebook(name):
    author = Author(RulebookDraft(book(name))).turn_to("Common rules")
    offered = [
        word.label for clause in author.draft.page().clauses for word in clause.words if hasattr(word, "link")
    ]
    assert len(offered) == (5 if book(name).clock else 2)
    for label in offered:
        before = author.data
        assert author.turn_to("Common rules").press(label).data != before
