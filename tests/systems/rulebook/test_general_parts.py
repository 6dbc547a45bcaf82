"""The parts of format 2 one at a time: timers, resources, sharing, loops, tables, time and sayings."""

import pytest

from tests.systems.rulebook.books import table_with
from tests.systems.rulebook.test_whole_games import DEGREES_OF_SUCCESS, MAJOR_WOUNDS, THREE_DICE_UNDER, party
from tracker.engine.views.forecast import forecast
from tracker.systems.rulebook.format.check import surveyed
from tracker.systems.rulebook.format.loading import BadRulebook, from_data, from_toml
from tracker.systems.rulebook.format.writing import as_data, as_toml
from tracker.systems.rulebook.text.reference import reference

HIT = '[actions.hit]\ninputs.amount = {}\nthen = [{ harm = "hp", by = "amount" }]\n'
HP = '[pools.hp]\nmax = "20"\n'
DAILY = HP + 'every = { time = "1 day", then = [{ heal = "hp", by = "1" }] }\n' + HIT
SUPPLIES = f"""{HP}{HIT}
[pools.kits]
max = "9"
starts = "3"
shared = true
[actions.patch]
healer = true
needs = [{{ if = "kits >= 1" }}]
then = [{{ harm = "kits", by = "1", healer = true }}, {{ heal = "hp", by = "if(since(harm) <= 5 minutes, 2, 1)" }}]
"""
LIMBS = """
[pools.body]
max = "6"
parts = { arm = {}, leg = {}, head = {} }
[injuries.cut]
pool = "body"
numbers.depth = { default = 2 }
[actions.hit]
pool = "body"
inputs.amount = {}
then = [{ harm = "pool", by = "amount" }, { add = "cut", with = { depth = "amount" } }]
"""


def book_of(text):
    return from_toml(f'format = 1\ntitle = "Test"\n{text}')


def pools(table, name="Ash"):
    return table[name]["pools"]


def test_a_pools_timer_counts_from_the_first_harm_even_one_entered_late():
    table = table_with(DAILY)
    table.do("advance", by="5d")
    table.do("hit", who="Ash", amount=5, ago="60h")
    assert pools(table)["hp"] == 17
    table.do("hit", who="Ash", amount=1)
    table.do("advance", by="12h")
    assert pools(table)["hp"] == 17


def test_a_correction_starts_a_pools_timer_and_a_new_rule_starts_at_once():
    table = table_with(HP + HIT)
    table.do("correct", who="Ash", hp=10)
    table.do("rulebook", rulebook=as_data(book_of(DAILY)))
    table.do("advance", by="2d")
    table.do("correct", who="Ash", hp=20)
    assert not table.campaign.party[0].timers
    table.do("correct", who="Ash", hp=5)
    table.do("advance", by="1d")
    assert pools(table)["hp"] == 6


def test_a_timer_with_a_test_starts_afresh_when_the_test_comes_to_hold():
    timers = """every = [
      { time = "1 day", if = "hp > 10", then = [{ heal = "hp", by = "3" }] },
      { time = "1 week", if = "hp <= 10", then = [{ heal = "hp", by = "3" }] },
    ]\n"""
    table = table_with(HP + timers + HIT)
    table.do("hit", who="Ash", amount=12)
    table.do("advance", by="8d")
    assert pools(table)["hp"] == 8 + 3 + 3


def test_a_timer_that_always_runs_makes_hunger():
    hunger = 'starts = "empty"\nharm_fills = true\n'
    timer = 'every = { time = "1 day", always = true, then = [{ harm = "hunger", by = "1" }] }\n'
    table = table_with(f"{HP}[pools.hunger]\n{hunger}{timer}")
    table.do("advance", by="3d")
    assert pools(table)["hunger"] == 3


def test_a_whole_injurys_timer_outlasts_its_stages():
    fever = """[injuries.fever]
    after = { time = "3 days", then = [{ end = true }] }
    stages.hot = { after = { time = "1 day", then = [{ stage = "cold" }] } }
    stages.cold = { after = { time = "1 day", then = [{ stage = "hot" }] } }"""
    table = table_with(HP + fever)
    start = table.campaign.now
    table.do("add_injury", who="Ash", kind="fever")
    assert forecast(table.state, table.campaign.party[0]).at == start + 3 * 86_400
    table.do("advance", by="71h")
    assert table["Ash"]["injuries"]
    table.do("advance", by="1h")
    assert not table["Ash"]["injuries"]


def test_a_forecast_waits_for_a_pools_timer_and_hopes_to_pass_its_check():
    table = party(THREE_DICE_UNDER + '[forecast]\nfit = "hp = max_hp"')
    table.do("hit", who="Ash", amount=3)
    assert forecast(table.state, table.campaign.party[0]).at == table.campaign.now + 3 * 86_400


def test_spending_a_resource_breaks_no_rest_and_sets_off_no_trigger_on_any_harm():
    rules = """[pools.mana]\nmax = "5"\nresource = true
    [actions.cast]\nthen = [{ harm = "mana", by = "1" }]
    [actions.nap]\nrest = true\ntakes = "1 hour"
    [[triggers]]\non = "harm"\nthen = [{ deadline = true }]"""
    table = table_with(HP + rules)
    table.do("nap")
    table.do("cast", who="Ash")
    assert (pools(table)["mana"], len(table.campaign.work), table.campaign.prompts) == (4, 1, ())


def test_a_shared_pool_is_one_for_all_through_spending_joining_and_correcting():
    table = table_with(SUPPLIES, {"name": "Ash"}, {"name": "Bo"})
    table.do("patch", who="Ash", healer={"name": "A stranger"})
    table.do("add", name="Cy")
    assert [pools(table, name)["kits"] for name in ("Ash", "Bo", "Cy")] == [2, 2, 2]
    table.refused("correct", who="Bo", max_kits=1)
    table.do("correct", who="Bo", kits=0)
    assert table.status["shared"] == {"kits": 0}
    assert "kits" in table.refused("patch", who="Cy", healer="Ash").reason.casefold()


@pytest.mark.parametrize(("wait", "gain"), [("5m", 2), ("301s", 1)])
def test_a_formula_reads_the_time_since_the_last_harm(wait, gain):
    table = table_with(SUPPLIES)
    table.do("hit", who="Ash", amount=10)
    table.do("advance", by=wait)
    table.do("patch", who="Ash", healer="Ash")
    assert pools(table)["hp"] == 10 + gain


def test_work_counts_that_time_to_its_start():
    table = table_with(SUPPLIES + 'takes = "1 hour"')
    table.do("hit", who="Ash", amount=10)
    table.do("patch", who="Ash", healer="Ash")
    table.do("advance", by="1h")
    assert pools(table)["hp"] == 12


@pytest.mark.parametrize(
    ("effect", "expected"),
    [
        ('{ heal = "body", by = "6", how = "evenly" }', {"arm": 4, "leg": 6, "head": 4}),
        (
            '{ each = "cut", then = [{ heal = "pool", by = "injury.depth - 1" }] }',
            {"arm": 5, "leg": 5, "head": 5},
        ),
        (
            '{ each = "body", then = [{ heal = "pool", by = "2", if = "pool < 2" }] }',
            {"arm": 3, "leg": 5, "head": 2},
        ),
    ],
)
def test_healing_goes_round_injuries_or_pools_or_is_shared_evenly(effect, expected):
    table = table_with(f"{LIMBS}[actions.mend]\nthen = [{effect}]")
    for pool, amount in (("arm", 5), ("leg", 1), ("head", 4)):
        table.do("hit", who="Ash", pool=pool, amount=amount)
    table.do("mend", who="Ash")
    assert pools(table) == expected


def test_here_keeps_an_effect_to_the_pool_in_question():
    table = table_with(
        LIMBS + '[actions.bind]\npool = "body"\nthen = [{ end = true, of = "cut", here = true }]'
    )
    for pool in ("arm", "leg"):
        table.do("hit", who="Ash", pool=pool, amount=1)
    table.do("bind", who="Ash", pool="leg")
    assert [injury["pool"] for injury in table["Ash"]["injuries"]] == ["arm"]


def test_a_table_reads_its_inputs_in_its_roll_and_its_rows():
    rules = """[actions.fall]\ninputs.height = {}\nthen = [{ table = "falls", with = { extra = "height" } }]
    [tables.falls]\ninputs.extra = {}\nroll = "1d6 + extra"
    rows = [
      { to = 6 },
      { from = 7, then = [{ harm = "hp", by = "roll + extra" }], says = "{patient} drops {extra}." },
    ]"""
    table = table_with(HP + rules)
    table.do("fall", who="Ash", height=4, result={"rolls": [3]})
    assert pools(table)["hp"] == 20 - 7 - 4
    assert "Ash drops 4" in table.told()[-1]


def test_a_saying_is_filled_in_once_and_never_run():
    table = table_with(
        HP + HIT + 'says = "{patient} bleeds for {Amount}."', {"name": "{amount} {0.__class__}"}
    )
    table.do("hit", who="{amount} {0.__class__}", amount=3)
    assert table.journal[-1].text == "{amount} {0.__class__} bleeds for 3."


def test_a_gms_own_roll_and_since_keep_their_meaning():
    rules = """[numbers]\nsince = { default = 1 }
    [actions.try]\ninputs.die = { label = "Roll" }\nroll = "die + 10"
    outcomes.any = [{ harm = "hp", by = "Roll + since" }]"""
    table = table_with(HP + rules)
    table.do("try", who="Ash", die=2)
    assert pools(table)["hp"] == 17
    assert not surveyed(table.campaign.rulebook).needs_format_2


@pytest.mark.parametrize("text", [MAJOR_WOUNDS, THREE_DICE_UNDER, DEGREES_OF_SUCCESS, SUPPLIES, DAILY])
def test_the_new_parts_are_written_back_worded_and_marked_as_format_2(text):
    survey = surveyed(book := book_of(text))
    assert from_toml(as_toml(book)) == book
    assert survey.needs_format_2
    assert "None" not in reference(survey)


@pytest.mark.parametrize(
    ("text", "place", "cause"),
    [
        (HIT + 'says = "{healer} helps."', "actions.hit.says", "no blank called “healer”"),
        (HIT + 'start = [{ say = "Now" }]', "actions.hit.start", "takes time"),
        ('bands.old = { if = "since(harm) > 1 day" }', "pools.hp.bands.old.if", "Time can be read only"),
        ('starts = "hp / 2"', "pools.hp.starts", "cannot depend"),
        ('regions = "arm"', "pools.hp.regions", "its side"),
        ('every = { tme = "1 day" }', "pools.hp.every[1].tme", "Did you mean “time”"),
        ("every = [" + '{ time = "1 day" },' * 7 + "]", "pools.hp.every", "6"),
        (
            '[actions.a]\nthen = [{ check = "Luck", roll = "1d6" }]',
            "actions.a.then[1].passes",
            "which rolls pass",
        ),
        (
            '[actions.a]\nthen = [{ check = "Luck", failure = [{ harm = "hp", bye = "1" }] }]',
            "failure[1].bye",
            "“by”",
        ),
        (
            '[actions.a]\noutcomes = { any = {}, low = { if = "hp < 2" } }',
            "actions.a.outcomes.any.if",
            "put it last",
        ),
        ('[actions.a]\nlimit = { times = "1", per = ["moon"] }', "actions.a.limit.per", "or a list"),
    ],
)
def test_a_mistake_in_a_new_part_is_refused_with_its_place_and_cause(text, place, cause):
    with pytest.raises(BadRulebook) as refusal:
        book_of(HP + text)
    assert place in refusal.value.reason
    assert cause in refusal.value.reason


@pytest.mark.parametrize("depth", [5, 5_000])
def test_effects_are_nested_only_four_deep(depth):
    script = []
    for _ in range(depth):
        script = [{"each": "hp", "then": script}]
    with pytest.raises(BadRulebook, match=r"At actions\.a\.then.*limit of 4"):
        from_data(
            {"format": 2, "title": "Deep", "pools": {"hp": {"max": "1"}}, "actions": {"a": {"then": script}}}
        )


def test_loops_inside_loops_are_stopped_at_the_limit_on_effects():
    parts = ", ".join(f"p{number} = {{}}" for number in range(30))
    loops = '{ each = "body", then = [' * 4 + '{ say = "Again" }' + "] }" * 4
    table = table_with(f'[pools.body]\nmax = "1"\nparts = {{ {parts} }}\n[actions.spin]\nthen = [{loops}]')
    assert "were stopped" in table.do("spin", who="Ash").warnings[0]
