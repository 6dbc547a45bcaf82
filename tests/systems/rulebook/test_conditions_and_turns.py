"""The general parts: ready conditions, timers that follow turns, and ids that Sawbones came to use later."""

import pytest

from tests.systems.rulebook.books import system_of, table_with
from tests.table import Table
from tracker.systems.rulebook.format.loading import BadRulebook, from_toml

HP = 'pools.hp = { max = "20" }\n'
FEAR = f"""{HP}
conditions.shaken = {{}}
conditions.panicked = {{ counts_as = "shaken" }}
actions.scare = {{ then = [{{ condition = "panicked", level = "2", lasts = "3 rounds" }}] }}
actions.calm = {{ then = [{{ end_condition = "panicked" }}] }}
triggers = [{{ if = "count(shaken) >= 2", then = [{{ harm = "hp", by = "count(shaken)" }}] }}]
"""


def hp(table):
    return table["Ash"]["pools"]["hp"]


def test_effects_give_and_end_a_condition_and_its_trigger_fires_once():
    table = table_with(FEAR)
    table.do("scare", who="Ash")
    assert [(one["name"], one["level"]) for one in table["Ash"]["active_conditions"]] == [("Panicked", 2)]
    table.do("condition", who="Ash", name="Panicked", level=3)
    assert hp(table) == 18
    table.do("calm", who="Ash")
    table.do("scare", who="Ash")
    table.do("advance", by="3 rounds")
    assert (hp(table), table["Ash"]["active_conditions"]) == (16, [])


def test_a_trigger_sees_the_gm_raise_a_level():
    table = table_with(FEAR)
    table.do("condition", who="Ash", name="Shaken", level=1)
    assert hp(table) == 20
    table.do("condition", who="Ash", name="Shaken", by=1)
    assert hp(table) == 18


def test_an_injury_keeps_its_meaning_beside_a_ready_condition_of_its_name():
    table = table_with(f"""{HP}conditions.prone = {{}}
injuries.prone = {{ condition = true }}
actions.kick = {{ then = [{{ harm = "hp", by = "1 + has(prone)" }}, {{ end_condition = "prone" }}] }}""")
    table.do("condition", who="Ash", name="Prone")
    assert [injury["kind"] for injury in table["Ash"]["injuries"]] == ["prone"]
    table.do("kick", who="Ash")
    assert (hp(table), table["Ash"]["injuries"]) == (18, [])


def test_cairns_deprived_can_be_given_for_a_time():
    table = Table(system_of("cairn"))
    table.do("add", name="Ash")
    table.do("condition", who="Ash", name="deprived", lasts="36h")
    table.do("advance", by="4d")
    assert (table["Ash"]["pools"]["fatigue"], table["Ash"]["injuries"]) == (1, [])


@pytest.mark.parametrize(
    ("timer", "expected"),
    [
        ('every = { time = "1 round"', [19, 19, 19, 18, 18, 18]),
        ('every = { time = "1 round", at = "end"', [20, 19, 19, 19, 18, 18]),
        ('every = { time = "1 round", at = "round"', [20, 20, 19, 19, 19, 18]),
        ('every = { time = "2 rounds"', [20, 20, 20, 19, 19, 19]),
        ('after = { time = "1 round", at = "end"', [20, 19, 19, 19, 19, 19]),
        ('after = { time = "1 round"', [20, 20, 19, 19, 19, 19]),
    ],
)
def test_a_timer_in_rounds_falls_at_its_moment(timer, expected):
    """Ash is second of three, and is cut on the first turn. The list has their points after each later turn starts."""
    text = f'{HP}[injuries.cut.stages.open]\n{timer}, then = [{{ harm = "hp", by = "1" }}] }}'
    table = table_with(text, {"name": "Ash"}, {"name": "Bo"}, {"name": "Cy"})
    table.do("fight", initiative={"Bo": 3, "Ash": 2, "Cy": 1})
    table.do("add_injury", who="Ash", kind="cut")
    seen = []
    for _ in expected:
        table.do("next_turn")
        seen.append(hp(table))
    assert seen == expected


def test_a_skip_in_a_fight_sets_off_each_turn_that_it_passes_over():
    text = f'{HP}[injuries.cut.stages.open]\nevery = {{ time = "1 round", then = [{{ harm = "hp", by = "1" }}] }}'
    table = table_with(text, {"name": "Ash"}, {"name": "Bo"})
    table.do("fight", initiative={"Bo": 3, "Ash": 2})
    table.do("add_injury", who="Ash", kind="cut")
    table.do("advance", by="4 rounds")
    assert hp(table) == 16


def test_a_rulebooks_own_location_icon_and_lost_keep_their_meaning():
    table = table_with(
        f"""{HP}numbers = {{ figure = {{}}, alias = {{}} }}
injuries.cut.numbers.location = {{}}
[actions.hit]
inputs = {{ location = {{}}, icon = {{}}, lost = {{}} }}
then = [{{ harm = "hp", by = "location + icon + lost + figure + alias" }}]""",
        {"name": "Ash", "figure": 4, "alias": 5},
    )
    table.do("hit", who="Ash", location=1, icon=2, lost=3)
    table.do("add_injury", who="Ash", kind="cut", location=7)
    assert (hp(table), table["Ash"]["injuries"][0]["numbers"]) == (5, {"location": 7})


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ('conditions.a = { counts_as = "b" }', "no other condition"),
        ('conditions = { a = {}, b = { label = "a" } }', "Another condition is called"),
        ('conditions.a = { pool = "hp" }', "must start empty"),
        ('actions.a.then = [{ condition = "b" }]', "no condition called"),
        ('injuries.a.stages.b.every = { time = "1 hour", at = "end" }', "in rounds"),
        ('actions.a.inputs.b = { spends = "2d6" }', "one die"),
        ('pools.mp = { max = "2", extends = "mp" }', "no other pool"),
    ],
)
def test_a_part_that_cannot_work_is_refused(text, reason):
    with pytest.raises(BadRulebook, match=reason):
        from_toml(f'format = 2\ntitle = "Test"\n{HP}{text}')
