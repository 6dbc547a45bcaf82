"""What a system says of itself must hang together."""

import re

from tests.contract.stories import empty, own_actions, sample
from tracker.bundle import bundled
from tracker.engine.actions import COMMON_ACTIONS
from tracker.engine.api.action_clashes import without_clashes
from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.forms.paths import put_at
from tracker.engine.model.inputs import InjuryNotes, Inputs
from tracker.engine.simulation.play import StepRefused, apply
from tracker.engine.views.rule_differences import house_rules
from tracker.session.samples import sample_steps


def reference(system):
    return system.info.write_reference() or bundled(system.info.reference).read_text(encoding="utf-8")


def words_for_programmers(system):
    """A system from outside keeps them in its one page. A rulebook's own steps and inputs are ids in its text."""
    page = bundled(system.info.reference)
    apart = bundled("docs/reference") / page.name
    text = (apart if apart.is_file() else page).read_text(encoding="utf-8")
    code = re.findall(r"`([^`]+)`", re.sub(r"```.*?```", "", text, flags=re.DOTALL))
    if system.editor:
        code += [system.draft().text, *(f"end_{beat}" for beat in system.rules.book.beats)]
    return set(re.findall(r"\w+", " ".join(code)))


def test_it_has_the_common_actions(system):
    assert set(COMMON_ACTIONS) <= set(system.actions)


def test_each_action_of_its_own_names_a_heading_of_the_reference(system):
    headings = re.findall(r"^#+ (.+)$", reference(system), re.MULTILINE)
    assert {
        action.id: action.rule for action in own_actions(system) if action.rule not in ("", *headings)
    } == {}


def test_each_house_rule_stands_under_a_heading_of_the_reference(system):
    headings = re.findall(r"^#+ (.+)$", reference(system), re.MULTILINE)
    rules = house_rules(empty(system).options)
    assert {key for key, rule in rules.items() if rule.under not in headings} <= {"round_seconds"}


def test_the_reference_names_every_step_input_option_and_fact(system):
    state = WorkingCampaign(system, sample(system).campaign)
    words = {action.id for action in own_actions(system)}
    words |= {key for action in own_actions(system) for key in action.inputs.model_fields}
    words |= {key for sheet in state.party.values() for key in system.sheets.facts(state, sheet)}
    words |= {*system.shared.facts(state), *type(state.options).model_fields}
    words -= {*Inputs.model_fields, *InjuryNotes.model_fields, "round_seconds"}
    assert words - words_for_programmers(system) == set()


def test_binding_drops_no_key_verb_or_action(system):
    assert getattr(system, "notices", without_clashes(system.actions).notices) == ()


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
