"""The conditions that a game brings, wherever it stores them."""

from dataclasses import replace

import pytest

from tests.engine.test_conditions_levels import enter, levels
from tests.example.system import SYSTEM as METTLE
from tests.table import Table
from tracker.engine.api.game_conditions import Conditions, GameCondition, Held, Storage
from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.model.tracked import KnownCondition
from tracker.engine.simulation.conditions import rules
from tracker.engine.simulation.play import apply
from tracker.engine.simulation.secrecy import public_campaign
from tracker.engine.views.character_view import character_view


def _set_group(state, sheet, group):
    state.put(sheet.replace(group=group))
    state.log("The game's rules ran.")


@pytest.fixture
def game():
    """A game with a condition to keep up, and one that it stores in its own way: as the name of the group."""
    storage = Storage(
        lambda state, sheet: Held("weary", int(sheet.group)) if sheet.group else None,
        lambda state, sheet, terms: _set_group(state, sheet, str(terms.level)),
        lambda state, sheet: _set_group(state, sheet, ""),
    )
    own = (
        GameCondition(KnownCondition(name="Focus", failed="end")),
        GameCondition(KnownCondition(name="Weary", effect="Slow"), storage, stacks=True),
    )
    table = Table(replace(METTLE, conditions=Conditions(own)))
    for name in ("Tam", "Kit"):
        table.do("add", name=name, max_mettle=20)
    return table


def test_a_condition_that_the_game_stores_takes_the_same_steps(game):
    for inputs, group in (({}, "1"), ({}, "2"), ({"level": 1}, "2"), ({"by": -1}, "1")):
        game.do("condition", who="Tam", name="weary", **inputs)
        assert (game["Tam"]["group"], levels(game)) == (group, {"Weary": int(group)})
    game.do("end_condition", who="Tam", name="Weary")
    assert game["Tam"]["group"] == ""


@pytest.mark.parametrize(
    "step", [{"do": "advance", "by": "1h"}, {"do": "correct", "who": "Tam", "group": ""}]
)
def test_the_engine_times_a_condition_that_the_game_stores(game, step):
    game.do("condition", who="Tam", name="Weary", lasts="1h")
    assert levels(game) == {"Weary": 1}
    game.campaign = apply(game.system, game.campaign, [step]).campaign
    assert (game["Tam"]["group"], game.campaign.party[0].active_conditions) == ("", ())


def test_a_failed_check_of_the_rules_ends_it_with_all_that_is_tied(game):
    game.do("condition", who="Kit", name="Focus")
    enter(game, "tam restrained by kit")
    state = game.state
    rules.check(state, game["Kit"]["id"], "Focus", "Keep it up?")
    game.campaign = state.campaign
    game.do("note", text="The check is raised as any step ends.")
    assert [(prompt["kind"], prompt["who"]) for prompt in game.status["prompts"]] == [("check", "Kit")]
    game.do("answer", choice="fail")
    assert (levels(game), levels(game, "Kit")) == ({}, {})


def test_a_pool_that_is_a_condition_goes_up_and_down_in_quick_entry():
    table = Table("srd5")
    table.do("add", name="Tam", max_hp=9)
    for line, level in (("tam exhaustion +1", 1), ("tam exhaustion 2", 3), ("tam exhaustion -1", 2)):
        enter(table, line)
        assert (table["Tam"]["pools"]["exhaustion"], levels(table)) == (level, {"Exhaustion": level})


def test_one_length_given_to_a_rulebooks_condition_does_not_end_the_next():
    table = Table("cairn")
    table.do("add", name="Ash")
    table.do("condition", who="Ash", name="Deprived", lasts="1d")
    table.do("advance", by="3d")
    table.do("condition", who="Ash", name="Deprived")
    table.do("advance", by="3d")
    assert table["Ash"]["pools"]["fatigue"] == 1 + 3


def test_a_length_given_to_a_secret_condition_of_a_rulebook_keeps_it_secret():
    table = Table("cairn")
    table.do("add", name="Ash")
    table.do("condition", who="Ash", name="Deprived", secret=True)
    table.do("condition", who="Ash", name="Deprived", lasts="1d")
    public = WorkingCampaign(table.system, public_campaign(table.campaign))
    assert character_view(public, public.anyone("Ash")).conditions == ()
    assert all(entry.secrets for entry in table.journal if "Deprived" in repr(entry))
