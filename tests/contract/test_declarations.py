"""What a system says of itself must hang together."""

import re
from collections import Counter

from tests.contract.stories import empty, own_actions, sample
from tracker.bundle import bundled
from tracker.engine.actions import COMMON_ACTIONS
from tracker.engine.forms.paths import put_at
from tracker.engine.game import Game
from tracker.engine.inputs import InjuryNotes, Inputs
from tracker.engine.play import StepRefused, apply
from tracker.session.samples import sample_steps

WINDOWS_KEYS = "NEATP"


def reference(system):
    return bundled(system.reference).read_text(encoding="utf-8")


def repeated(items):
    return [item for item, count in Counter(items).items() if count > 1]


def test_it_has_the_common_actions(system):
    assert set(COMMON_ACTIONS) <= set(system.actions)


def test_each_action_of_its_own_names_a_heading_of_the_reference(system):
    headings = re.findall(r"^#+ (.+)$", reference(system), re.MULTILINE)
    assert {action.id: action.rule for action in own_actions(system) if action.rule not in headings} == {}


def test_the_reference_names_every_step_input_option_and_fact(system):
    game = Game(system, sample(system).campaign)
    words = {action.id for action in own_actions(system)}
    words |= {key for action in own_actions(system) for key in action.inputs.model_fields}
    words |= {key for sheet in game.party.values() for key in system.facts(game, sheet)}
    words |= {*system.shared_facts(game), *type(game.options).model_fields}
    words -= {*Inputs.model_fields, *InjuryNotes.model_fields, "round_seconds"}
    in_code = re.findall(r"\w+", " ".join(re.findall(r"`([^`]+)`", reference(system))))
    assert words - set(in_code) == set()


def test_no_two_actions_share_a_key_and_none_takes_the_windows(system):
    assert repeated([*WINDOWS_KEYS, *(action.key for action in system.actions if action.key)]) == []


def test_no_word_of_quick_entry_means_two_actions(system):
    words = (
        word
        for action in system.actions
        for word in {one.casefold() for one in (action.id.replace("_", " "), action.title, *action.verbs)}
    )
    assert repeated(words) == []


def test_the_sample_plays_to_a_named_campaign_with_someone_hurt_and_no_prompt(system):
    campaign = sample(system).campaign
    assert sample_steps(system)[0] == {"do": "rename", "name": campaign.name}
    assert any(sheet.injuries for sheet in campaign.party)
    assert campaign.prompts == ()


def test_every_column_of_its_tables_is_an_input(system):
    for table in system.tables:
        for column in table.columns:
            step = {"do": table.action, "name": "Ash"}
            put_at(step, tuple(column.key.split(".")), None)
            try:
                apply(system, empty(system), [step])
            except StepRefused as refusal:
                assert not re.search("not known here|not part of a template", refusal.reason)
