"""5E at the table: death saves on their turn, concentration, a fireball, and Hit Dice."""

import pytest

from tests.systems.rulebook.books import book, system_of
from tests.table import Table
from tracker.bundle import bundled
from tracker.engine.entry.proposal import Proposal
from tracker.engine.entry.quick.reader import Reader
from tracker.engine.forms.blocks import Sentence, Text
from tracker.engine.views.character_view import character_view
from tracker.engine.views.ward import ward_card
from tracker.systems.rulebook.format.loading import from_toml
from tracker.systems.rulebook.format.writing import as_data
from tracker.systems.rulebook.steps.updating import update_for


@pytest.fixture
def table():
    table = Table(system_of("srd5"))
    table.do("add", name="Wren", max_hp=80, level=3, ac=13, con=2)
    table.do("add", name="Pip", max_hp=20, level=3)
    table.do("foes", name="Cat", max_hp=30)
    return table


def asked(table):
    return [(prompt["who"], prompt["kind"]) for prompt in table.status["prompts"]]


def conditions(table, name):
    return [condition["name"] for condition in table[name]["active_conditions"]]


def card(table, name):
    state = table.state
    return ward_card(state, character_view(state, state.anyone(name)))


def typed(table, line):
    steps = Reader(lambda least, most: least).read(table.state, line).steps
    assert steps
    for step in steps:
        table.do(step["do"], **{key: value for key, value in step.items() if key != "do"})


def fight(table):
    table.do("fight", initiative={"Wren": 20, "Cat": 10, "Pip": 5})


def turn(table):
    return table.status["fight"]["round"], table.status["fight"]["turn"]


def test_a_death_save_comes_as_the_victims_turn_starts_and_once_a_round(table):
    fight(table)
    table.do("damage", who="Pip", amount=20)
    seen = []
    for _ in range(5):
        table.do("next_turn")
        if asked(table):
            seen.append(turn(table))
            table.do("answer", result={"rolls": [12]})
    assert seen == [(1, "Pip"), (2, "Pip")]


def test_someone_who_falls_on_their_own_turn_first_saves_on_their_next(table):
    fight(table)
    table.do("damage", who="Wren", amount=80)
    table.do("next_turn")
    table.do("next_turn")
    assert not asked(table)
    table.do("next_turn")
    assert (turn(table), asked(table)) == ((2, "Wren"), [("Wren", "check")])


@pytest.mark.parametrize(("victim", "turns"), [("Wren", 0), ("Pip", 2)])
def test_someone_felled_just_before_a_fight_saves_in_round_1(table, victim, turns):
    table.do("damage", who=victim, amount=table[victim]["pools"]["hp"])
    fight(table)
    for _ in range(turns):
        assert not asked(table)
        table.do("next_turn")
    assert (turn(table), asked(table)) == ((1, victim), [(victim, "check")])


def test_a_delay_brings_no_second_death_save(table):
    fight(table)
    table.do("damage", who="Pip", amount=20)
    table.do("turn", who="Pip")
    table.do("answer", result={"rolls": [12]})
    table.do("fight", initiative={"Pip": 1})
    table.do("next_turn")
    assert (turn(table), asked(table)) == ((1, "Pip"), [])


def test_the_dying_show_pips_and_the_stable_do_not(table):
    table.do("damage", who="Pip", amount=20)
    table.do("damage", who="Pip", amount=1, critical=True)
    dying = card(table, "Pip")
    assert [(line.title, line.tone) for line in dying.ailments] == [("Dying", "danger")]
    assert {chip.spoken for chip in dying.chips} == {"Saves passed 0 of 3", "Saves failed 2 of 3"}
    table.do("stabilize", who="Pip", healer="Wren", result={"outcome": "success", "rolls": [2]})
    stable = card(table, "Pip")
    assert ([(line.title, line.tone) for line in stable.ailments], stable.chips) == ([("Stable", "info")], ())


@pytest.mark.parametrize(
    ("temporary", "blow", "dc"),
    [
        (0, {"amount": 21}, 10),
        (0, {"amount": 25}, 12),
        (0, {"amount": 70}, 30),
        (0, {"amount": 50, "half": True}, 12),
        (30, {"amount": 26}, 13),
        (5, {"amount": 26}, 13),
    ],
)
def test_each_blow_calls_for_one_concentration_save(table, temporary, blow, dc):
    table.do("gain_temporary", who="Wren", amount=temporary)
    table.do("condition", who="Wren", name="Concentrating")
    table.do("damage", who="Wren", **blow)
    (prompt,) = table.status["prompts"]
    assert f"DC {dc}" in prompt["text"]


@pytest.mark.parametrize(
    "step",
    [
        {"action": "damage", "amount": 80},
        *({"action": "condition", "name": name} for name in ("Stunned", "Incapacitated", "Unconscious")),
    ],
)
def test_whatever_incapacitates_ends_concentration_and_all_that_is_tied_to_it(table, step):
    table.do("condition", who="Wren", name="Concentrating")
    table.do("condition", who="Cat", name="Paralyzed", tied_to={"who": "Wren", "name": "Concentrating"})
    table.do(**step, who="Wren")
    assert "Concentrating" not in conditions(table, "Wren")
    assert (conditions(table, "Cat"), asked(table)) == ([], [])


def test_a_burn_stops_a_skip_for_the_concentration_save(table):
    table.do("condition", who="Wren", name="Concentrating")
    table.do("condition", who="Wren", name="Burning", damage=2, every="1 round")
    table.do("advance", by="1m")
    assert (table["Wren"]["pools"]["hp"], asked(table)) == (78, [("Wren", "check")])


def test_a_fireball_is_halved_for_each_who_saved(table):
    table.do("damage", who=["Wren", "Pip", "Cat"], amount=15, half=["Pip", "Cat"], resistant=["Cat"])
    assert [table[name]["pools"]["hp"] for name in ("Wren", "Pip", "Cat")] == [80 - 15, 20 - 7, 30 - 3]


def test_exhaustion_is_a_condition_whose_level_is_its_pool(table):
    typed(table, "pip exhaustion 2")
    table.do("condition", who="Pip", name="Exhaustion")
    assert (table["Pip"]["pools"]["exhaustion"], conditions(table, "Pip")) == (3, ["Exhaustion"])
    assert sum(chip.text.startswith("Exhaustion") for chip in card(table, "Pip").chips) == 1
    table.do("end_condition", who="Pip", name="Exhaustion")
    assert (table["Pip"]["pools"]["exhaustion"], conditions(table, "Pip")) == (0, [])


def test_a_row_has_ac_and_temporary_hp_and_a_foe_has_no_hit_dice(table):
    typed(table, "wren temp 5")
    wren, cat = card(table, "Wren"), card(table, "Cat")
    assert (wren.defence_score, wren.gauge.temporary, wren.chips) == ("13", 5, ())
    assert [gauge.label for gauge in wren.other_gauges] == ["Hit Dice"]
    assert (cat.defence_score, cat.other_gauges) == ("", ())
    fight(table)
    assert card(table, "Wren").other_gauges == ()


def test_a_line_for_several_takes_half_for_all_of_them(table):
    typed(table, "wren, pip 9 half")
    assert [table[name]["pools"]["hp"] for name in ("Wren", "Pip")] == [76, 16]


def test_a_hit_die_that_cannot_show_that_is_refused(table):
    table.do("short_rest", who=["Wren"])
    table.do("advance", by="1h")
    answer = {"prompt": table.state.prompts[0].id, "result": {"_die1": 4, "_die2": 9}}
    proposal = Proposal(table.system, table.campaign, {"do": "answer", "answers": [answer]})
    assert "1 to 8, not 9" in proposal.refusal.reason


@pytest.mark.parametrize(("con", "healed"), [(2, 3 + 8), (-2, 1 + 4)])
def test_a_short_rest_asks_for_one_die_at_a_time_and_each_heals_at_least_1(table, con, healed):
    table.do("correct", who="Wren", con=con, hp=10)
    table.do("short_rest", who=["Wren"])
    table.do("advance", by="1h")
    answer = {"prompt": table.state.prompts[0].id, "result": {"_die1": 1, "_die2": 6}}
    proposal = Proposal(table.system, table.campaign, {"do": "answer", "answers": [answer]})
    sentences = (block for block in proposal.form.blocks if isinstance(block, Sentence))
    said = [part.text for sentence in sentences for part in sentence.parts if isinstance(part, Text)]
    assert [field.label for field in proposal.form.fields] == ["Die 1", "Die 2", "Die 3"]
    assert f"Hit Points {10 + healed} / 80 · Hit Dice 1 / 3" in said
    table.do("answer", **proposal.form.step)
    assert (table["Wren"]["pools"]["hp"], table["Wren"]["pools"]["hit_dice"]) == (10 + healed, 1)


@pytest.mark.parametrize("own", ["", '[pools.ac]\nmax = "5"', '[injuries.prone]\nlabel = "Bad knee"'])
def test_a_released_campaign_updates_whatever_ids_its_gm_has_taken(table, own):
    released = bundled("resources/rulebooks/1.0.0/srd5.toml").read_text(encoding="utf-8")
    table.do("rulebook", rulebook=as_data(from_toml(f"{released}\n{own}")), anyway=True)
    table.do("condition", who="Wren", name="Concentrating")
    update = update_for(table.campaign, [from_toml(released)], book("srd5"))
    table.do("rulebook", rulebook=update.step["rulebook"])
    assert ("ac" in table["Wren"]["numbers"]) == ("pools.ac" not in own)
    table.do("damage", who="Wren", amount=5)
    table.do("answer", choice="fail")
    assert conditions(table, "Wren") == []
