"""Rules of the kinds that other games have, each written in a few lines of the format."""

from tests.systems.rulebook.books import table_with

HIT = """
[actions.hit]
inputs.amount = {}
then = [{ harm = "hp", by = "amount" }]
"""
HP = f'[pools.hp]\nmax = "10"\n{HIT}'


def stages(table):
    return [(injury["name"], injury["stage"]) for injury in table["Ash"]["injuries"]]


CRITICALS = f"""{HP}
[[triggers]]
on = "harm.hp"
if = "before > 0 and hp = 0"
then = [{{ table = "criticals" }}]

[tables.criticals]
roll = "1d6 * 10 + 1d6"
rows = [
  {{ to = 46, label = "Winded" }},
  {{ from = 51, label = "Pierced lung", then = [{{ add = "critical", with = {{ days = "2d6" }} }}] }},
]

[injuries.critical]
numbers.days = {{}}
numbers.saves = {{}}
stages.lethal.every = {{ time = "1 hour", then = [{{ run = "death_save" }}] }}
stages.healing.after = {{ time = "injury.days days", then = [{{ end = true }}] }}

[actions.death_save]
show = "hidden"
on = "critical"
outcomes.success = [
  {{ set = "injury.saves", to = "injury.saves + 1" }},
  {{ stage = "healing", if = "injury.saves = 2" }},
]
outcomes.failure = [{{ deadline = true }}]

[actions.nurse]
on = "critical.healing"
limit = {{ times = 1, per = "injury" }}
then = [{{ retime = "times", by = "1 / 2" }}]
"""


def test_a_table_of_critical_injuries_with_death_saves_that_repeat():
    table = table_with(CRITICALS)
    table.do("hit", who="Ash", amount=10)
    table.do("answer", result={"rolls": [5, 3, 8]})
    assert stages(table) == [("Pierced lung", "lethal")]
    for hour in ("09", "10"):
        table.do("advance", by="1d")
        assert table.status["now"] == f"Day 1 {hour}:00:00"
        table.do("answer", result={"outcome": "success"})
    assert table["Ash"]["fit_at"] == "Day 9 10:00:00"
    table.do("nurse", who="Ash")
    assert table["Ash"]["fit_at"] == "Day 5 10:00:00"
    assert table.refused("nurse", who="Ash").overridable


def test_rolls_come_to_the_same_whether_they_are_given_at_once_or_asked_for():
    at_once, asked = table_with(CRITICALS), table_with(CRITICALS)
    at_once.do("hit", who="Ash", amount=10, result={"rolls": [5, 3, 8]})
    asked.do("hit", who="Ash", amount=10)
    assert asked.refused("answer", result={"rolls": [5]}).cause == "missing"
    asked.do("answer", result={"rolls": [5, 3]})
    asked.do("answer", result={"rolls": [8]})
    facts = [table["Ash"]["injuries"][0] | {"id": None} for table in (at_once, asked)]
    assert facts[0] == facts[1]


def test_a_failed_death_save_is_for_the_gm_to_rule_on():
    table = table_with(CRITICALS)
    table.do("hit", who="Ash", amount=10, result={"rolls": [6, 6, 2]})
    table.do("advance", by="1d")
    table.do("answer", result={"outcome": "failure"})
    assert not table["Ash"]["dead"]
    table.do("answer", choice="extend", by="10m")
    table.do("advance", by="1d")
    assert (table.status["now"], table.status["prompts"][0]["kind"]) == ("Day 1 09:10:00", "deadline")


def test_damage_to_attributes_lowers_their_modifier_and_bad_rest_makes_it_worse():
    table = table_with("""
        numbers.dm = { formula = "down(end / 3) - 2" }
        pools = { end = { max = 7 }, str = { max = 8 }, dex = { max = 6 } }
        [actions.hit]
        inputs.amount = {}
        then = [{ harm = "end", by = "amount" }, { harm = ["str", "dex"], by = "last.excess", how = "split" }]
        [actions.rest]
        rest = true
        takes = "1 day"
        then = [{ heal = ["str", "dex", "end"], by = "1d6 + dm" }]
    """)
    table.do("hit", who="Ash", amount=10, result={"split": {"str": 1, "dex": 2}})
    assert (table["Ash"]["pools"], table["Ash"]["numbers"]) == ({"end": 0, "str": 7, "dex": 4}, {"dm": -2})
    table.do("rest", result={"rolls": [1]})
    table.do("advance", by="1d")
    assert table["Ash"]["pools"]["str"] == 6


def caring(limit):
    text = f'{HP}[actions.treat]\nhealer = true\ntakes = "10 minutes"\nlimit = {{ {limit} }}'
    table = table_with(text, {"name": "Ash"}, {"name": "Birch"})
    table.do("hit", who="Ash", amount=3)
    table.do("treat", healer="Birch", who="Ash")
    return table


def test_care_once_an_hour_counts_from_its_start_and_while_it_is_under_way():
    table = caring('once_in = "1 hour"')
    assert "must wait until" in table.refused("treat", healer="Ash", who="Ash").reason
    table.do("advance", by="59m")
    table.refused("treat", healer="Birch", who="Ash")
    table.do("advance", by="1m")
    table.do("treat", healer="Birch", who="Ash")


def test_a_limit_for_each_healer_leaves_another_free_and_broken_work_uses_none():
    table = caring('times = 1, per = "healer"')
    table.do("interrupt", who="Birch")
    table.do("treat", healer="Birch", who="Ash")
    table.do("advance", by="1d")
    table.refused("treat", healer="Birch", who="Ash")
    table.do("treat", healer={"name": "Doctor"}, who="Ash")


def test_care_within_an_hour_of_the_harm():
    table = caring('within = "1 hour"')
    table.do("advance", by="61m")
    assert "within 1 h" in table.refused("treat", healer="Birch", who="Ash").reason
    table.do("hit", who="Ash", amount=1)
    table.do("treat", healer="Birch", who="Ash")


DISEASE = f"""{HP}
[injuries.fever.stages.onset]
after = {{ time = "1d4 hours", then = [{{ stage = "next" }}] }}

[injuries.fever.stages.mild]
modifies = {{ max_hp = -2 }}
after = {{ time = "1 day", then = [{{ run = "save" }}] }}

[injuries.fever.stages.grave]
modifies = {{ max_hp = "-max_hp / 2" }}
blocks = ["heal.hp"]
after = {{ time = "1 day", then = [{{ run = "save" }}] }}

[actions.save]
show = "hidden"
on = "fever"
roll = "1d20"
outcomes.failure = {{ to = 9, then = [{{ stage = "next" }}] }}
outcomes.success = {{ from = 10, then = [{{ stage = "previous", by = "if(injury.stage = 2, 2, 1)" }}] }}

[actions.heal]
inputs.amount = {{}}
then = [{{ heal = "hp", by = "amount" }}]
"""


def test_a_disease_moves_through_stages_that_change_numbers_and_block_healing():
    table, seen = table_with(DISEASE), []
    table.do("add_injury", who="Ash", kind="fever", result={"rolls": [2]})
    for roll in (3, 3, 15, 15):
        table.do("advance", by="1w")
        table.do("answer", result={"rolls": [roll]})
        table.do("hit", who="Ash", amount=1)
        table.do("heal", who="Ash", amount=9)
        seen.append((*(stage for _, stage in stages(table)), table["Ash"]["pools"]["hp"]))
    assert seen == [("grave", 4), ("grave", 3), ("mild", 8), (10,)]
    assert table.status["now"] == "Day 5 10:00:00"


def test_all_that_a_secret_disease_does_is_kept_from_the_players():
    table = table_with(DISEASE)
    table.do("add_injury", who="Ash", kind="fever", secret=True)
    table.do("answer", result={"rolls": [2]})
    table.do("advance", by="1w")
    table.do("answer", result={"rolls": [3]})
    table.do("hit", who="Ash", amount=1)
    table.do("heal", who="Ash", amount=1)
    fever = table["Ash"]["injuries"][0]["id"]
    telling = [entry for entry in table.journal if "Fever" in entry.as_text(table.campaign.calendar)]
    assert len(telling) == 5
    assert all(fever in entry.about for entry in telling)


def test_care_can_cost_the_healer():
    text = f"""{HP}
        [pools.mana]
        max = 3
        [actions.cure]
        healer = true
        needs = [{{ if = "healer.mana >= 2" }}]
        then = [{{ harm = "mana", by = 2, healer = true }}, {{ heal = "hp", by = 4 }}]
    """
    table = table_with(text, {"name": "Ash", "hp": 1}, {"name": "Birch"})
    table.do("cure", healer="Birch", who="Ash")
    assert (table["Ash"]["pools"], table["Birch"]["pools"]["mana"]) == ({"hp": 5, "mana": 3}, 1)
    assert "needs healer’s Mana ≥ 2" in table.refused("cure", healer="Birch", who="Ash").reason


LIMBS = """
[pools.body]
max = "4 + pool.bonus"
min = "-10"
bands.major = { if = "pool <= -max_pool", injury = "wound.major" }
bands.minor = { if = "pool < max_pool", injury = "wound.minor" }
parts = { chest = { numbers = { bonus = 2, vital = 1 } }, left_arm = {} }

[injuries.wound]
pool = ["body"]
stages.minor.every = { time = "1 day", then = [{ heal = ["pool"], by = "1" }] }
stages.major.start = [{ run = "endure", if = "pool.vital" }]
stages.major.after = { time = "if(pool.vital, 1, 15) minutes", then = [{ deadline = true }] }

[actions.hit]
pool = ["body"]
inputs.amount = {}
then = [{ harm = ["pool"], by = "amount" }]

[actions.endure]
show = "hidden"
on = ["wound.major"]
outcomes = { success = [], failure = [{ deadline = true }] }

[actions.bind]
on = ["wound.minor"]
limit = { times = "1", per = "injury" }
then = [{ heal = ["pool"], by = "1" }]
"""


def test_parts_of_format_1_have_their_own_maximums_wounds_and_limits():
    table = table_with(LIMBS)
    for pool in ("chest", "left_arm"):
        table.do("hit", who="Ash", pool=pool, amount=3)
    table.do("bind", who="Ash", injury="Wound (Chest)")
    assert table.refused("bind", who="Ash", injury="Wound (Chest)").overridable
    table.do("advance", by="1d")
    assert table["Ash"]["pools"] == {"chest": 6 - 3 + 1 + 1, "left_arm": 4 - 3 + 1}
    assert table["Ash"]["body"][1]["regions"] == ["left_forearm", "left_upper_arm"]


def test_a_stage_of_format_1_starts_with_a_hidden_action_that_reads_its_part():
    table = table_with(LIMBS)
    table.do("hit", who="Ash", pool="left_arm", amount=8)
    assert table.status["prompts"] == []
    table.do("hit", who="Ash", pool="chest", amount=12, result={"outcome": "success"})
    assert [injury["deadline"] for injury in table["Ash"]["injuries"]] == ["Day 1 08:15:00", "Day 1 08:01:00"]
