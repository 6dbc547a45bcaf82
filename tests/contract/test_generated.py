"""The contract holds for rulebooks that were made up at random. For more of them, set RULEBOOKS."""

import json
import os

import pytest

from tests.contract import stories, test_declarations, test_showing, test_steps, test_time
from tests.contract.generating import generated
from tracker.systems.rulebook.format.loading import from_toml
from tracker.systems.rulebook.format.writing import as_toml
from tracker.systems.rulebook.system import rulebook_system

SAMPLE = (
    {"do": "rename", "name": "Generated"},
    *({"do": "add", "name": name, "luck": luck} for name, luck in (("Ash", 0), ("Birch", 2), ("Cedar", 3))),
    {"do": "add_injury", "who": "Birch", "kind": "cut"},
)
CHECKS = (
    test_declarations.test_each_action_of_its_own_names_a_heading_of_the_reference,
    test_steps.test_a_step_always_has_the_same_outcome_and_alters_nothing_that_it_is_given,
    test_steps.test_every_campaign_is_the_same_after_saving_and_loading,
    test_steps.test_no_journal_entry_holds_a_time_as_text,
    test_steps.test_an_entry_that_players_may_read_is_about_everyone_and_every_injury_that_it_names,
    test_showing.test_every_character_can_be_described_and_forecast,
    test_showing.test_every_offer_opens_its_dialog_for_the_one_it_names,
    test_time.test_a_frozen_characters_timers_keep_their_distance,
)
CHECKS_BY_CHANCE = (
    test_steps.test_junk_in_any_input_is_refused_with_a_reason_or_leaves_a_campaign_that_opens,
    test_showing.test_a_form_answers_whatever_is_typed,
    test_time.test_one_long_advance_equals_many_short_ones,
)


@pytest.mark.parametrize("number", range(int(os.environ.get("RULEBOOKS", "1"))))
def test_a_generated_rulebook_keeps_the_contract(number, random, tmp_path, monkeypatch):
    book = generated(stories.SEED + number + 1)
    assert from_toml(as_toml(book)) == book
    (sample := tmp_path / "sample.jsonl").write_text("\n".join(map(json.dumps, SAMPLE)))
    system = rulebook_system("generated", book, str(sample))
    monkeypatch.setitem(stories.SYSTEMS, system.info.id, system)
    monkeypatch.setattr(stories, "_MOST_EXTRA_STORIES", 0)  # some of its actions may never be allowed
    # Many of these never let anyone heal, and a forecast would use all its effort to learn that.
    monkeypatch.setattr("tracker.systems.rulebook.runtime.reckoner.MOST_EFFORT_AHEAD", 8_000)
    assert len(stories.accepted(system)) > 20
    for check in CHECKS:
        check(system)
    for check in CHECKS_BY_CHANCE:
        check(system, random)
