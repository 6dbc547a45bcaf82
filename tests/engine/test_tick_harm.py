"""Harm has the same consequences from a step, a tick, a trigger or an answer. A tick breaks no rest and skips armor."""

import random

import pytest

from tests.engine.test_ticks import poison, skip, table_of
from tests.systems.rulebook.books import table_with
from tests.table import Table
from tracker.engine.simulation.conditions.party_ticks import TICK

SHEETS = {
    "critical": {"max_health": 9},
    "tiered": {"max_vitality": 9},
    "squad": {"max_hits": 9},
    "srd5": {"max_hp": 9, "temporary": 2},
    "cairn": {"max_hp": 4},
    "basic": {},
    "blades": {},
    "fate": {"physique": 3},
}
NOT_CONSEQUENCES = {"id", "about", "active_conditions", "reminders", "tally"}


def without_bookkeeping(value):
    if isinstance(value, dict):
        return {key: without_bookkeeping(part) for key, part in value.items() if key not in NOT_CONSEQUENCES}
    return [without_bookkeeping(part) for part in value] if isinstance(value, list | tuple) else value


def consequences(table, *unread):
    """The sheet and the game's own questions, without ids or the condition that did the harm."""
    questions = [(prompt.kind, prompt.text) for prompt in table.campaign.prompts if prompt.kind != "reminder"]
    sheet = table.campaign.party[0].model_dump(exclude={"waiting", *unread})
    return without_bookkeeping(sheet), questions


def by_tick(table, amount):
    poison(table, every="1s", lasts="1s", damage=amount)
    table.do("advance", by="1s")
    for prompt in table.campaign.prompts:
        if prompt.kind == "reminder":
            table.do("answer", prompt=prompt.id, choice="dismiss")


def by_step(table, amount):
    table.do("advance", by="1s")
    inputs = {"fate": {"pool": "physical", "shifts": amount}, "bedrest": {"levels": 0, "minor": amount}}
    blow = table.system.bind(table.campaign).actions[0].id
    table.do(blow, who="Tam", **inputs.get(table.system.info.id, {"amount": amount}))


@pytest.mark.parametrize("game", SHEETS)
@pytest.mark.parametrize("seed", range(8))
def test_a_tick_does_all_that_a_step_of_the_same_harm_does(game, seed):
    chance, stepped, ticked = random.Random(seed), Table(game), Table(game)
    for table in (stepped, ticked):
        table.do("add", name="Tam", **SHEETS[game])
    for _ in range(5):
        amount = chance.choice((1, 2, 4, 7, 12))
        by_step(stepped, amount)
        by_tick(ticked, amount)
        # Only a `within` reads `harmed_at`. These games have none, so their ticks leave it alone.
        assert consequences(ticked, "harmed_at") == consequences(stepped, "harmed_at")
        if stepped.campaign.prompts:
            break


@pytest.mark.parametrize("seed", range(4))
def test_ticks_in_days_of_rest_add_up_in_one_wound_to_what_steps_deal_in_several(seed):
    chance, stepped, ticked = random.Random(seed), table_of("bedrest"), table_of("bedrest")
    for _ in range(5):
        amount = chance.choice((1, 2, 4, 7, 12))
        by_step(stepped, amount)
        by_tick(ticked, amount)
        (wound,), wounds = ticked.campaign.party[0].injuries, stepped.campaign.party[0].injuries
        assert (wound.levels, wound.minor) == (0, sum(other.minor for other in wounds))
        assert ticked.described("Tam").penalty == stepped.described("Tam").penalty


def test_a_tick_at_0_hits_calls_for_another_stim_break_as_a_hit_does():
    table = table_of("squad")
    table.do("damage", who="Tam", amount=20)
    tam = table.campaign.party[0]
    table.campaign = table.campaign.replace(party=(tam.replace(patched=True),))
    by_tick(table, 1)
    assert not table.campaign.party[0].patched


@pytest.mark.parametrize(
    ("game", "rest"),
    [("critical", "rest"), ("tiered", "full_rest"), ("srd5", "long_rest"), ("cairn", "night")],
)
def test_a_step_breaks_a_rest_and_a_tick_does_not(game, rest):
    for harm, rests_left in ((by_step, 0), (by_tick, 1)):
        table = Table(game)
        table.do("add", name="Tam", **SHEETS[game])
        table.do(rest, who=["Tam"])
        harm(table, 3)
        assert len(table.campaign.work) == rests_left


def test_a_tick_at_0_hit_points_is_a_failed_save_and_raises_no_reminder():
    table = Table("srd5")
    table.do("add", name="Tam", max_hp=6)
    table.do("damage", who="Tam", amount=6)
    poison(table, every="1s", lasts="2s")
    table.do("advance", by="2s")
    assert (table["Tam"]["pools"]["failures"], table.campaign.prompts) == (2, ())


def test_a_tick_that_drops_someone_is_one_line():
    table = Table("srd5")
    table.do("add", name="Tam", max_hp=8, temporary=1)
    poison(table, damage=5)
    (entry,) = [entry for entry in table.do("advance", by="1m").entries if entry.about]
    told = entry.as_text(table.campaign.calendar)
    assert told.startswith("Tam takes 10 damage from Poisoned. (Hit Points 8 → 0; Temporary HP 1 → 0; ")
    assert "Dying" in told
    assert (entry.action, entry.at) == (TICK, table.campaign.now)


def test_summed_ticks_are_dated_at_the_last_of_them():
    table = table_of("bedrest")
    poison(table)
    table.do("advance", by="1h")
    assert [entry.at for entry in table.journal if entry.action == TICK] == [table.campaign.now]


@pytest.mark.parametrize("tick", [{"damage": 1}, {"damage": None, "heal": 1}])
def test_a_rulebooks_ticks_that_do_nothing_cost_next_to_nothing_and_write_nothing(played, tick):
    table = Table("basic")
    table.do("add", name="Tam")
    poison(table, **tick)
    skip(table, 7200)  # past the hour in which the dying must be helped
    played.clear()
    table.journal.clear()
    skip(table, 365 * 86400)
    assert (len(played), [entry.action for entry in table.journal]) == (1, ["advance"])


def test_a_tick_skips_armor_and_a_blow_does_not():
    for harm, left in ((by_step, 3), (by_tick, 2)):
        table = Table("cairn")
        table.do("add", name="Tam", max_hp=4, armor=1)
        harm(table, 2)
        assert table["Tam"]["pools"]["hp"] == left


FOUR_WAYS = """
numbers.venom = { default = 0 }
pools.hp = { max = "10", bands.down = { if = "hp = 0", injury = "dying" } }
pools.shock = { max = "99", starts = "empty", harm_fills = true }
injuries.dying = {}
actions.damage = { inputs.amount = {}, then = [{ harm = "hp", by = "amount" }] }
actions.envenom = { inputs.dose = {}, then = [{ set = "venom", to = "dose" }] }
actions.spring = { then = [{ run = "fall" }] }
actions.fall = { show = "hidden", inputs.depth = {}, then = [{ harm = "hp", by = "depth" }] }
actions.aid = { limit = { per = "harm", times = "1", within = "1 hour" }, then = [{ heal = "hp", by = "1" }] }
actions.sleep = { rest = true, takes = "8 hours", then = [{ heal = "hp", by = "5" }] }
triggers = [
  { if = "venom > 0", then = [{ harm = "hp", by = "venom" }, { set = "venom", to = "0" }] },
  { on = "harm.hp", if = "excess > 0", then = [{ harm = "shock", by = "excess" }] },
]
"""


def by_trigger(table, amount):
    table.do("advance", by="1s")
    table.do("envenom", who="Tam", dose=amount)


def by_answer(table, amount):
    table.do("advance", by="1s")
    table.do("spring", who="Tam")
    table.do("answer", result={"depth": amount})


@pytest.mark.parametrize("harm", [by_tick, by_trigger, by_answer])
@pytest.mark.parametrize("seed", range(4))
def test_a_rulebooks_harm_has_the_same_consequences_whatever_it_comes_from(harm, seed):
    chance = random.Random(seed)
    stepped, other = (table_with(FOUR_WAYS, {"name": "Tam", "venom": 0}) for _ in range(2))
    for _ in range(5):
        amount = chance.choice((1, 2, 4, 7, 12))
        for table, deal in ((stepped, by_step), (other, harm)):
            table.do("sleep", who="Tam")
            deal(table, amount)
            assert bool(table.campaign.work) == (deal is by_tick)
            if table.campaign.work:
                table.do("interrupt", who="Tam")
            table.do("aid", who="Tam")  # allowed once after each harm
        assert consequences(other) == consequences(stepped)
