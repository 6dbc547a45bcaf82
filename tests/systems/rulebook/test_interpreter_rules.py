"""Rules that hold in every rulebook, wherever its parts meet."""

import pytest

from tests.systems.rulebook.books import table_with
from tests.table import Table
from tracker.systems.rulebook.format.loading import BadRulebook, shaped, toml_data
from tracker.systems.rulebook.system import rulebook_system

HP = '[pools.hp]\nmax = "10"\n'
HIT = '[actions.hit]\ninputs.amount = {}\nthen = [{ harm = "hp", by = "amount" }]\n'
ASH_AND_BO = ({"name": "Ash"}, {"name": "Bo"})
SOURCES = f"""{HP}
[injuries.cut.stages.open]
after = {{ time = "1 hour", then = [{{ run = "hit", with = {{ amount = "3" }} }}] }}
[injuries.fever.stages.hot]
after = {{ time = "1 hour", then = [{{ run = "dodge" }}] }}
[actions]
hit = {{ inputs.amount = {{}}, then = [{{ harm = "hp", by = "amount", armor = "1" }}] }}
spring = {{ then = [{{ run = "dodge" }}] }}
dodge = {{ show = "hidden", outcomes.failure = [{{ harm = "hp", by = "3", armor = "1" }}] }}
drain = {{ healer = true, then = [{{ harm = "hp", by = "3", armor = "1", healer = true }}] }}
lance = {{ healer = true, takes = "1 hour", then = [{{ harm = "hp", by = "3", armor = "1" }}] }}
cut = {{ then = [{{ add = "cut" }}] }}
infect = {{ then = [{{ add = "fever" }}] }}
aid = {{ limit = {{ per = "harm", times = "1", within = "1 hour" }} }}
sleep = {{ rest = true, takes = "8 hours" }}
"""
FAILS = {"do": "answer", "result": {"outcome": "failure"}}
HOUR_PASSES = {"do": "advance", "by": "1h"}
BLOWS = {
    "step": [{"do": "hit", "who": "Ash", "amount": 3}],
    "answer": [{"do": "spring", "who": "Ash"}, FAILS],
    "on the healer": [{"do": "drain", "healer": "Ash", "who": "Bo"}],
    "work": [{"do": "lance", "healer": "Bo", "who": "Ash"}, HOUR_PASSES],
}
TICKS = {
    "timer": [{"do": "cut", "who": "Ash"}, HOUR_PASSES],
    "timer's question": [{"do": "infect", "who": "Ash"}, HOUR_PASSES, FAILS],
    "condition": [
        {"do": "condition", "who": "Ash", "name": "Venom", "every": "1h", "lasts": "1h", "damage": 3},
        HOUR_PASSES,
    ],
}


def stages(table, name="Ash"):
    return [(injury["kind"], injury["stage"]) for injury in table[name]["injuries"]]


@pytest.mark.parametrize("source", [*BLOWS, *TICKS])
def test_all_harm_can_be_treated_and_only_a_tick_skips_armor_and_lets_one_sleep(source):
    table = table_with(SOURCES, *ASH_AND_BO)
    table.do("aid", who="Ash", anyway=True)
    table.do("sleep", who="Ash")
    for step in (BLOWS | TICKS)[source]:
        table.do(step["do"], **{key: value for key, value in step.items() if key != "do"})
    assert (table["Ash"]["pools"]["hp"], table["Ash"]["busy"]) == (
        (7, True) if source in TICKS else (8, False)
    )
    table.do("aid", who="Ash")
    assert "once after each harm" in str(table.refused("aid", who="Ash"))


def test_a_step_that_breaks_no_rest_breaks_none_after_its_question():
    table = table_with(SOURCES)
    table.do("sleep", who="Ash")
    table.do("spring", who="Ash", interrupts=False)
    table.do("answer", result={"outcome": "failure"})
    assert table["Ash"]["busy"]


def test_care_may_start_at_the_last_second_of_within_and_no_later():
    table = table_with(SOURCES, *ASH_AND_BO)
    for name in ("Ash", "Bo"):
        table.do("hit", who=name, amount=3)
    table.do("advance", by="1h")
    table.do("aid", who="Ash")
    table.do("advance", by="1s")
    assert "must start within" in str(table.refused("aid", who="Bo"))


def test_every_band_that_holds_brings_its_injury_and_the_first_gives_the_label():
    bands = 'bands.sore = { if = "hp < 10" }\nbands.hurt = { if = "hp < 5", injury = "limp" }\n'
    table = table_with(
        f'{HP}{bands}bands.down = {{ if = "hp = 0", injury = "out" }}\n{HIT}[injuries]\nlimp = {{}}\nout = {{}}'
    )
    table.do("hit", who="Ash", amount=10)
    assert (table["Ash"]["bands"], stages(table)) == ({"hp": "sore"}, [("limp", None), ("out", None)])
    table.do("correct", who="Ash", hp=2)
    assert stages(table) == [("limp", None)]


def test_a_band_for_foes_still_spares_them_the_injuries_below_it():
    bands = 'bands.beaten = { if = "hp = 0 and foe" }\nbands.down = { if = "hp = 0", injury = "out" }\n'
    table = table_with(f"{HP}{bands}{HIT}[injuries.out]", {"name": "Ash"}, {"name": "Orc", "foe": True})
    table.do("hit", who=["Ash", "Orc"], amount=10)
    assert (stages(table), stages(table, "Orc")) == ([("out", None)], [])


@pytest.mark.parametrize(("start", "move"), [("light", "next"), ("grave", "previous"), ("light", "deep")])
@pytest.mark.parametrize("full", ['{ harm = "hp", by = "1" }', '{ add = "cut.grave" }'])
def test_a_move_into_a_full_stage_runs_its_full_effects(start, move, full):
    kind = (
        f'[injuries.cut.stages]\nlight = {{}}\ndeep = {{ capacity = "1", full = [{full}] }}\ngrave = {{}}\n'
    )
    table = table_with(f'{HP}{kind}[actions.shift]\non = "cut"\nthen = [{{ stage = "{move}" }}]')
    table.do("add_injury", who="Ash", kind="cut", stage="deep", name="Old")
    table.do("add_injury", who="Ash", kind="cut", stage=start, name="New")
    table.do("shift", who="Ash", injury="New")
    hp, stage = (9, start) if "harm" in full else (10, "grave")
    assert (table["Ash"]["pools"]["hp"], stages(table)) == (hp, [("cut", "deep"), ("cut", stage)])


@pytest.mark.parametrize(
    ("effect", "most"),
    [
        ('set = "body", to = "body + 1"', 16),
        ('set = "body", to = "healer.body + 1", healer = true', 16),
        ('set = "max_hp", to = "max_hp + 1"', 16),
        ('set = "hp", to = "max_hp"', 15),
    ],
)
def test_set_makes_no_passing_modifier_permanent(effect, most):
    sheet = '[numbers]\nbody = { default = 5 }\n[pools.hp]\nmax = "10 + body"\n'
    table = table_with(f"{sheet}[actions.grow]\nhealer = true\nthen = [{{ {effect} }}]")
    table.do("condition", who="Ash", name="Hex", modifies={"body": -2, "max_hp": -4})
    table.do("grow", healer="Ash", who="Ash")
    table.do("end_condition", who="Ash", name="Hex")
    assert (table["Ash"]["max"]["hp"], table["Ash"]["pools"]["hp"]) == (most, 9)


def test_a_test_that_is_true_on_joining_fires_once_and_a_correction_still_fires_none():
    rule = '[injuries.out]\n[[triggers]]\nif = "hp = 0"\nthen = [{ add = "out" }]'
    table = table_with(f"{HP}{rule}", {"name": "Ash", "hp": 0}, {"name": "Bo"})
    table.do("correct", who="Bo", hp=0)
    table.do("advance", by="1h")
    assert (stages(table), stages(table, "Bo")) == ([("out", None)], [])


def test_run_obeys_a_limit_and_counts_towards_it():
    rally = '[actions.rally]\nlimit = { once_in = "1 day" }\nthen = [{ heal = "hp", by = "1" }]\n'
    table = table_with(f'{HP}{HIT}{rally}[[triggers]]\non = "harm"\nthen = [{{ run = "rally" }}]')
    for _ in range(2):
        table.do("hit", who="Ash", amount=3)
    assert table["Ash"]["pools"]["hp"] == 10 - 3 + 1 - 3
    assert "allowed once" in str(table.refused("rally", who="Ash"))


def test_a_healers_stage_blocks_what_they_do_to_others():
    actions = '[actions.tend]\nhealer = true\nthen = [{ heal = "hp", by = "1" }]\n'
    actions += '[actions.visit]\nhealer = true\nthen = [{ run = "tend" }]\n'
    table = table_with(
        f'{HP}{actions}[injuries.daze.stages.deep]\nblocks = "tend"', {"name": "Ash", "hp": 5}, {"name": "Bo"}
    )
    table.do("add_injury", who="Bo", kind="daze")
    assert "Bo's Daze rules out Tend" in str(table.refused("tend", healer="Bo", who="Ash"))
    table.do("visit", healer="Bo", who="Ash")
    assert table["Ash"]["pools"]["hp"] == 5


def test_a_shared_limit_counts_work_that_is_only_booked():
    table = table_with(
        f'{HP}[actions]\npray.limit = {{ once_in = "1 day", shared_with = "fast" }}\nfast.takes = "1 hour"'
    )
    table.do("fast", who="Ash")
    assert "Pray and Fast are allowed once in all" in str(table.refused("pray", who="Ash"))


def ranges(roll):
    return f'{HP}[tables.luck]\nroll = "{roll}"\nrows = [{{ from = 11, to = 16 }}, {{ from = 21, to = 66 }}]'


def timer(time):
    every = f'every = {{ time = "{time}", then = [{{ harm = "hp", by = "1" }}] }}'
    return f"{HP}[numbers]\nbody = {{ default = 2 }}\n[injuries.cut.stages.open]\n{every}"


@pytest.mark.parametrize(
    ("text", "place"),
    [
        (ranges("1d20"), "tables.luck.rows[2].from: A roll of 17"),
        (ranges("10 * 1d6 + 1d6 + hp"), "tables.luck.rows[2].from"),
        (
            ranges("10 * 1d6 + 1d6") + '\n[actions.go]\nthen = [{ table = "luck", by = "3d6" }]',
            "rows[2].from",
        ),
        (f'{HP}[actions.go]\nroll = "1d6"\noutcomes = {{ bad.to = 2, good.from = 4 }}', "outcomes.good.from"),
        (timer("body - 2 hours"), "open.every.time"),
        (timer("1d4 - 1 hours"), "open.every.time"),
        (f'{HP}[actions.go]\nbroken.resume_within = "1 hour"', "go.broken: Only a rest"),
        (f'{HP}[actions.go]\nlimit = {{ times = "1", shared_with = "go" }}', "shared_with"),
        (f'{HP}[actions.go]\nthen = [{{ set = "hp", to = "1", raises_pool = true }}]', "raises_pool"),
    ],
)
def test_a_new_rulebook_is_refused_by_place(text, place):
    with pytest.raises(BadRulebook) as refusal:
        table_with(text)
    assert place in refusal.value.reason


def test_the_gaps_of_a_d66_cannot_be_rolled_and_are_allowed():
    assert table_with(ranges("10 * 1d6 + 1d6"))["Ash"]["pools"] == {"hp": 10}


def test_a_campaign_with_a_timer_of_no_time_still_plays_and_the_timer_does_not_race():
    table = Table(
        rulebook_system("old", shaped(toml_data(f'format = 1\ntitle = "Old"\n{timer("body - 2 hours")}')))
    )
    table.do("add", name="Ash")
    table.do("add_injury", who="Ash", kind="cut")
    table.do("advance", by="1m")
    assert table["Ash"]["pools"]["hp"] == 10
    assert "comes to no time at all" in table.told()[1]


@pytest.mark.parametrize("key", ["armor", "broken_rest", "just_joined", "spared", "score"])
def test_an_id_keeps_its_own_meaning_where_the_format_has_gained_that_word(key):
    table = table_with(f"{HP}[numbers]\n{key} = {{}}", {"name": "Ash", key: 3})
    assert table["Ash"]["numbers"] == {key: 3}


def test_fumbled_care_does_not_renew_its_own_limit():
    table = table_with(
        f'{HP}[actions.aid]\nlimit = {{ per = "harm", times = "1" }}\nthen = [{{ harm = "hp", by = "1" }}]'
    )
    table.do("aid", who="Ash")
    assert "once after each harm" in str(table.refused("aid", who="Ash"))


def test_a_trigger_on_one_kinds_deadline_ignores_another_kinds():
    kinds = "".join(
        f"[injuries.{kind}.stages.open]\nstart = [{{ deadline = true }}]\n" for kind in ("cut", "fever")
    )
    table = table_with(f'{HP}{kinds}[[triggers]]\non = "spared.cut"\nthen = [{{ end = true }}]')
    for kind in ("fever", "cut"):
        table.do("add_injury", who="Ash", kind=kind)
        table.do("answer", choice="dismiss")
    assert stages(table) == [("fever", "open")]
