"""Three games' healing rules, with no dummy injury and no hidden action. The two published ones are from memory."""

import pytest

from tests.systems.rulebook.books import table_with

MAJOR_WOUNDS = """
round_seconds = 6
[numbers]
con = { label = "CON", default = 50 }

[pools.hp]
max = "12"
every = { time = "1 day", if = "not has(major)", then = [{ heal = "hp", by = "1" }] }
bands.dying = { if = "hp = 0 and has(major)", injury = "dying" }

[injuries.major]
label = "Major wound"
capacity = "1"

[injuries.dying.stages.fading]
every = { time = "1 round", then = [
  { check = "con", roll = "1d100", passes = "roll <= con", failure = [{ deadline = true }] },
] }

[injuries.dying.stages.held]
outlasts_band = true
after = { time = "1 hour", then = [{ deadline = true }] }

[injuries.dying.stages.in_surgery]
outlasts_band = true

[actions.hit]
inputs.amount = {}
then = [{ harm = "hp", by = "amount" }]

[actions.first_aid]
healer = true
limit = { within = "1 hour", times = "1", per = "harm" }
then = [{ heal = "hp", by = "1" }, { stage = "held", of = "dying" }]
says = "{healer} patches up {patient}."

[actions.medicine]
healer = true
on = "dying.held"
takes = "2 hours"
start = [{ stage = "in_surgery" }]
stopped = [{ deadline = true }]
then = [{ end = true }]

[[triggers]]
on = "harm.hp"
if = "amount >= max_hp / 2"
then = [{ add = "major" }]
"""

THREE_DICE_UNDER = """
round_seconds = 1
[numbers]
ht = { label = "HT", default = 10 }
first_aid = { default = 12 }

[pools.hp]
max = "10"
min = "-50"
every = { time = "1 day", then = [
  { check = "ht", roll = "3d6", passes = "roll <= ht", success = [{ heal = "hp", by = "1" }] },
] }

[pools.fp]
max = "ht"
resource = true
every = { time = "10 minutes", then = [{ heal = "fp", by = "1" }] }

[injuries.mortal]
label = "Mortal wound"
every = { time = "30 minutes", then = [
  { check = "ht", roll = "3d6", passes = "roll <= ht", failure = [{ deadline = true }] },
] }

[actions.hit]
inputs.amount = {}
then = [{ harm = "hp", by = "amount" }]

[actions.exert]
inputs.amount = {}
then = [{ harm = "fp", by = "amount" }]

[actions.bandage]
healer = true
takes = "30 minutes"
limit = { times = "1", per = ["healer", "harm"] }
roll = "3d6"
outcomes.critical = { if = "roll <= 4", then = [{ heal = "hp", by = "6" }] }
outcomes.success = { if = "roll <= healer.first_aid", then = [{ heal = "hp", by = "1d6" }] }
outcomes.fumble = { if = "roll >= 17", then = [{ harm = "hp", by = "2" }] }
outcomes.failure = []

[[triggers]]
on = "harm.hp"
if = "hp <= -max_hp and down(-hp / max_hp) > down(-before / max_hp)"
[[triggers.then]]
check = "Death roll"
roll = "3d6"
outcomes.lives = { to = "ht" }
outcomes.mortal = { to = "ht + 2", then = [{ add = "mortal" }] }
outcomes.dies = [{ deadline = true, name = "Wounds" }]
"""

DEGREES_OF_SUCCESS = """
round_seconds = 6
[numbers]
medicine = { default = 7 }

[pools.hp]
max = "30"
bands.down = { if = "hp = 0", injury = "down" }

[pools.dying]
max = "4"
starts = "empty"
harm_fills = true

[pools.wounded]
starts = "empty"
harm_fills = true

[pools.hero_points]
max = "3"
starts = "1"
resource = true

[injuries.down.stages.dying]
start = [{ set = "dying", to = "1 + wounded" }]
[injuries.down.stages.dying.every]
time = "1 round"
[[injuries.down.stages.dying.every.then]]
check = "Recovery check"
roll = "1d20"
outcomes.critical = { if = "roll = 20", then = [{ heal = "dying", by = "2" }] }
outcomes.success = { from = "10 + dying", then = [{ heal = "dying", by = "1" }] }
outcomes.failure = { from = "1 + dying", then = [{ harm = "dying", by = "1" }] }
outcomes.fumble = [{ harm = "dying", by = "2" }]

[injuries.down.stages.stable]
start = [{ harm = "wounded", by = "1" }]

[actions.hit]
inputs.amount = {}
then = [{ harm = "hp", by = "amount" }]

[actions.treat]
healer = true
takes = "10 minutes"
needs = [{ if = "since(treat) >= 50 minutes", otherwise = "Treated within the hour." }]
roll = "1d20 + healer.medicine"
outcomes.critical = { from = 25, then = [{ heal = "hp", by = "4d8" }, { set = "wounded", to = "0" }] }
outcomes.success = { from = 15, to = 24, then = [{ heal = "hp", by = "2d8" }, { set = "wounded", to = "0" }] }
outcomes.failure = { to = 14 }

[[triggers]]
on = "heal.dying"
if = "dying = 0"
then = [{ stage = "stable", of = "down" }]

[[triggers]]
if = "dying = 4"
then = [{ deadline = true, name = "Dying" }]
"""


def party(rulebook):
    return table_with(rulebook, {"name": "Ash"}, {"name": "Bo"}, {"name": "Cy"})


def stages(table):
    return {injury["kind"]: injury["stage"] for injury in table["Ash"]["injuries"]}


def waiting(table):
    return [prompt.kind for prompt in table.campaign.prompts]


def roll(table, *totals):
    table.do("answer", result={"rolls": list(totals)})


@pytest.fixture
def dying():
    table = party(MAJOR_WOUNDS)
    table.do("hit", who="Ash", amount=12)
    return table


@pytest.mark.parametrize(("blow", "after_three_days"), [(5, 10), (6, 6)])
def test_a_point_returns_each_day_unless_half_was_lost_in_one_blow(blow, after_three_days):
    table = party(MAJOR_WOUNDS)
    table.do("hit", who="Ash", amount=blow)
    table.do("advance", by="3d")
    assert table["Ash"]["pools"]["hp"] == after_three_days


def test_at_0_with_a_major_wound_one_rolls_under_con_each_round_or_dies(dying):
    dying.do("advance", by="1m")
    roll(dying, 50)
    dying.do("advance", by="1m")
    assert dying.campaign.now - dying.campaign.party[0].harmed_at == 12
    roll(dying, 51)
    assert waiting(dying) == ["deadline"]


def test_first_aid_gives_a_point_and_holds_off_death_for_an_hour(dying):
    dying.do("first_aid", who="Ash", healer="Bo")
    assert "Bo patches up Ash." in dying.told()[-1]
    assert (dying["Ash"]["pools"]["hp"], stages(dying)["dying"]) == (1, "held")
    dying.do("advance", by="59m")
    assert not waiting(dying)
    dying.do("advance", by="1m")
    assert waiting(dying) == ["deadline"]


def test_first_aid_drops_the_roll_that_was_waiting(dying):
    dying.do("advance", by="1m")
    dying.do("first_aid", who="Ash", healer="Bo")
    assert not waiting(dying)


def test_a_doctor_need_only_start_within_that_hour(dying):
    dying.do("first_aid", who="Ash", healer="Bo")
    dying.do("advance", by="59m")
    dying.do("medicine", who="Ash", healer="Cy")
    dying.do("advance", by="2h")
    assert (waiting(dying), stages(dying)) == ([], {"major": None})


def test_a_doctor_who_is_called_away_holds_off_nothing(dying):
    dying.do("first_aid", who="Ash", healer="Bo")
    dying.do("medicine", who="Ash", healer="Cy")
    dying.do("advance", by="90m")
    dying.do("interrupt", who="Cy")
    assert waiting(dying) == ["deadline"]


def test_falling_to_0_again_brings_the_rolls_back(dying):
    dying.do("first_aid", who="Ash", healer="Bo")
    dying.do("hit", who="Ash", amount=1)
    assert stages(dying)["dying"] == "fading"


def test_a_daily_roll_heals_until_the_pool_is_full_and_is_then_asked_no_more():
    table = party(THREE_DICE_UNDER)
    table.do("hit", who="Ash", amount=1)
    for total in (11, 10):
        table.do("advance", by="1w")
        roll(table, total)
    table.do("advance", by="1w")
    assert (table["Ash"]["pools"]["hp"], waiting(table)) == (10, [])


@pytest.mark.parametrize(
    ("total", "kinds", "prompts"), [(10, [], []), (12, ["mortal"], []), (13, [None], ["deadline"])]
)
def test_a_death_roll_that_fails_narrowly_is_a_mortal_wound(total, kinds, prompts):
    table = party(THREE_DICE_UNDER)
    table.do("hit", who="Ash", amount=20, result={"rolls": [total]})
    assert (list(stages(table)), waiting(table)) == (kinds, prompts)


def test_a_mortal_wound_calls_for_a_roll_each_half_hour():
    table = party(THREE_DICE_UNDER)
    table.do("hit", who="Ash", amount=20, result={"outcome": "mortal"})
    table.do("advance", by="30m")
    roll(table, 11)
    assert waiting(table) == ["deadline"]


def test_each_healer_may_bandage_once_after_each_blow_and_exertion_is_no_blow():
    table = party(THREE_DICE_UNDER)
    table.do("hit", who="Ash", amount=9)
    for healer, rolls in (("Bo", [12, 2]), ("Cy", [17])):
        table.do("bandage", who="Ash", healer=healer)
        table.do("advance", by="30m")
        roll(table, *rolls)
    assert table["Ash"]["pools"]["hp"] == 1 + 2 - 2
    table.do("exert", who="Ash", amount=3)
    assert "by each healer after each harm" in table.refused("bandage", who="Ash", healer="Bo").reason
    table.do("hit", who="Ash", amount=1)
    table.do("bandage", who="Ash", healer="Bo", result={"outcome": "critical"})
    table.do("advance", by="30m")
    assert table["Ash"]["pools"] == {"hp": 6, "fp": 10}


def test_a_recovery_check_gets_harder_as_the_dying_value_rises():
    table = party(DEGREES_OF_SUCCESS)
    table.do("hit", who="Ash", amount=30)
    seen = []
    for total in (10, 11, 13, 20):
        table.do("advance", by="1m")
        roll(table, total)
        seen.append(table["Ash"]["pools"]["dying"])
    assert seen == [2, 3, 2, 0]
    assert (stages(table), table["Ash"]["pools"]["wounded"]) == ({"down": "stable"}, 1)


def test_wounds_are_treated_once_an_hour():
    table = party(DEGREES_OF_SUCCESS)
    table.do("hit", who="Ash", amount=20)
    table.do("treat", who="Ash", healer="Bo")
    table.do("advance", by="10m")
    roll(table, 8, 9)
    assert table["Ash"]["pools"] == {"hp": 19, "dying": 0, "wounded": 0, "hero_points": 1}
    table.do("advance", by="49m")
    assert "within the hour" in table.refused("treat", who="Ash", healer="Cy").reason
    table.do("advance", by="1m")
    table.do("treat", who="Ash", healer="Cy")
