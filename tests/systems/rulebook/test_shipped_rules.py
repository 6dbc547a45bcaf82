"""The shipped rulebooks against their games' texts, where several rules meet."""

import pytest

from tests.systems.rulebook.books import SHIPPED, book, system_of, table_with
from tests.table import Table
from tracker.engine.entry.proposal import Proposal


def game(name, **sheet):
    table = Table(system_of(name))
    table.do("add", name="Ash", **sheet)
    return table


def stages(table, name="Ash"):
    return [(injury["kind"], injury["stage"]) for injury in table[name]["injuries"]]


def hp(table):
    return table["Ash"]["pools"]["hp"]


def broken_long_rest(after="6h"):
    """Ash ends on 6 of 18 Hit Points."""
    table = game("srd5", max_hp=18, hp=9, level=2)
    table.do("long_rest")
    table.do("advance", by=after)
    table.do("damage", who="Ash", amount=3)
    return table


def assert_rest_takes(table, minutes):
    table.do("long_rest")
    table.do("advance", by=f"{minutes - 1}m")
    assert hp(table) < 18
    table.do("advance", by="1m")
    assert hp(table) == 18


@pytest.mark.parametrize(("name", "kind"), [("srd5", "lingering"), ("cairn", "wound"), ("basic", "injury")])
def test_add_injury_opens_on_a_kind_that_kills_nobody(name, kind):
    table = game(name)
    assert (
        Proposal(table.system, table.campaign, {"do": "add_injury", "who": "Ash"}).form.step["kind"] == kind
    )


def test_a_rulebook_with_only_a_deadly_kind_opens_on_something_else():
    table = table_with(
        '[pools.hp]\nmax = "5"\nbands.down = { if = "hp = 0", injury = "dying" }\n[injuries.dying]'
    )
    assert not Proposal(table.system, table.campaign, {"do": "add_injury", "who": "Ash"}).form.step.get(
        "kind"
    )


@pytest.mark.parametrize("choice", ["dismiss", "lasting"])
def test_5e_someone_spared_at_three_failed_saves_is_stable(choice):
    table = game("srd5", max_hp=18)
    for amount in (18, 1, 1, 1):
        table.do("damage", who="Ash", amount=amount)
    table.do("answer", choice=choice)
    assert (stages(table), table["Ash"]["pools"]["failures"]) == ([("down", "stable")], 0)


@pytest.mark.parametrize(("pause", "minutes"), [("1h", 3 * 60), ("61m", 8 * 60)])
def test_5e_a_long_rest_taken_up_within_an_hour_goes_on_an_hour_longer(pause, minutes):
    table = broken_long_rest()
    table.do("advance", by=pause)
    assert_rest_takes(table, minutes)


def test_5e_the_forecast_and_a_skip_with_rest_both_resume_a_broken_long_rest():
    table = broken_long_rest()
    assert table["Ash"]["fit_at"] == "Day 1 17:00:00"  # broken at 14:00, with 2 hours left and 1 added
    table.do("advance", to="Day 1 17:00", rest=True)
    assert hp(table) == 18


def test_5e_each_break_adds_an_hour():
    table = broken_long_rest()
    table.do("long_rest")
    table.do("advance", by="30m")
    table.do("damage", who="Ash", amount=1)
    assert_rest_takes(table, 150 + 60)


def test_5e_an_hour_of_a_broken_long_rest_pays_for_one_short_rest_and_stops_no_clock():
    table = broken_long_rest("1h")
    assert table.status["prompts"] == []
    assert table.described("Ash").need.offer.step["do"] == "short_rest"
    table.do("long_rest")
    table.do("short_rest", who="Ash", spend=1, result={"rolls": [5]})
    assert (hp(table), table["Ash"]["busy"]) == (11, True)
    assert "busy" in str(table.refused("short_rest", who="Ash", spend=1, result={"rolls": [5]}))


def test_5e_less_than_an_hour_pays_for_nothing():
    table = broken_long_rest("59m")
    table.do("short_rest", who="Ash", spend=1, result={"rolls": [5]})
    assert hp(table) == 6


def test_5e_an_earned_short_rest_refills_a_counter_once():
    table = game("srd5")
    table.do("counter", name="Focus", each=True, maximum=4, value=0, refills_with="short_rest")
    table.do("long_rest")
    table.do("advance", by="2h")
    table.do("damage", who="Ash", amount=3)
    table.do("count", name="Focus", who="Ash", by=-1)
    table.do("short_rest", who="Ash", spend=0)
    assert table["Ash"]["counters"] == {"Focus": 3}


def test_5e_the_rest_dialog_resumes_at_once_and_names_only_the_time_that_is_left():
    table = broken_long_rest()
    form = Proposal(table.system, table.campaign, {"do": "long_rest"}).form
    assert "goes on for 3 h" in repr(form.blocks)
    assert "It takes 8 h" not in repr(form.blocks)
    table.do("long_rest", **form.step)
    assert table["Ash"]["fit_at"] == "Day 1 17:00:00"


def test_fate_a_milestone_clears_what_is_healing_and_starts_what_is_not():
    table = game("fate")
    table.do("add_injury", who="Ash", kind="severe", stage="healing")
    for kind in ("mild", "moderate"):
        table.do("add_injury", who="Ash", kind=kind)
    table.do("end_milestone")
    assert stages(table) == [("mild", "open"), ("moderate", "healing")]
    table.do("end_milestone")
    assert stages(table) == [("mild", "open")]


def test_blades_a_full_clock_of_any_size_lowers_all_harm_though_every_slot_is_taken():
    table = game("blades", max_clock=3)
    for level in (3, 2, 2, 1, 1):
        table.do("suffer", who="Ash", level=level)
    table.do("recover", who="Ash", result={"outcome": "critical"})
    assert [stage for _, stage in stages(table)] == ["moderate", "lesser", "lesser"]
    assert table["Ash"]["pools"]["clock"] == 5 - 3


def test_blades_a_downtime_has_two_activities_in_all():
    table = game("blades")
    table.do("suffer", who="Ash", level=3)
    table.do("indulge", who="Ash", die=2)
    table.do("recover", who="Ash", result={"outcome": "poor"})
    assert "twice in all" in str(table.refused("indulge", who="Ash", die=2))
    assert "twice in all" in str(table.refused("recover", who="Ash", result={"outcome": "poor"}))
    table.do("end_downtime")
    table.do("indulge", who="Ash", die=2)


@pytest.mark.parametrize(("choice", "left"), [("lasting", []), ("dismiss", [("harm", "fatal")])])
def test_blades_level_4_harm_ends_when_it_is_ruled_a_lasting_mark(choice, left):
    table = game("blades")
    table.do("suffer", who="Ash", level=4)
    table.do("answer", choice=choice)
    assert stages(table) == left


def test_blades_a_trauma_is_named_and_the_last_one_retires():
    table = game("blades", max_trauma=1)
    table.do("take_stress", who="Ash", amount=9)
    table.do("answer", result={"outcome": "Haunted"})
    assert [mark.name for mark in table.campaign.party[0].marks] == ["Haunted"]
    assert table["Ash"]["bands"] == {"trauma": "retired"}


def test_cairn_fatigue_comes_by_hand_and_once_a_day_while_winded_or_deprived():
    table = game("cairn")
    table.do("add_fatigue", who="Ash")
    table.do("add_injury", who="Ash", kind="winded")
    table.do("advance", by="1d")
    table.do("deprive", who="Ash")
    table.do("advance", by="1d")
    assert table["Ash"]["pools"]["fatigue"] == 3


@pytest.mark.parametrize(("roll", "wil"), [(14, (12, 14)), (5, (8, 10))])
def test_cairn_an_attribute_rises_with_its_maximum(roll, wil):
    table = game("cairn", max_hp=9, wil=8)
    table.do("damage", who="Ash", amount=9, result={"rolls": [roll]})
    assert (table["Ash"]["pools"]["wil"], table["Ash"]["max"]["wil"]) == wil


@pytest.mark.parametrize(("name", "result"), [("cairn", {"die": 20}), ("basic", None)])
def test_a_felled_foe_is_down_and_stops_no_skip(name, result):
    table = game(name, max_hp=4, foe=True)
    table.do("damage", who="Ash", amount=6, result=result)
    table.do("advance", by="1d")
    assert (table["Ash"]["down"], table.status["prompts"]) == (True, [])


def test_cairn_someone_spared_from_critical_damage_is_no_longer_dying():
    table = game("cairn")
    table.do("damage", who="Ash", amount=6, result={"die": 20})
    table.do("advance", by="1h")
    table.do("answer", choice="dismiss")
    assert stages(table) == []


@pytest.mark.parametrize(
    ("flags", "lost"),
    [({}, 4), ({"resistant": True}, 4), ({"half": True}, 2), ({"vulnerable": True}, 8)],
)
def test_5e_the_petrified_resist_all_damage_and_only_once(flags, lost):
    table = game("srd5", max_hp=18)
    table.do("condition", who="Ash", name="Petrified")
    table.do("damage", who="Ash", amount=9, **flags)
    assert hp(table) == 18 - lost


@pytest.mark.parametrize("name", SHIPPED)
def test_no_shipped_rulebook_has_a_hidden_action(name):
    assert [key for key, action in book(name).actions.items() if action.show == "hidden"] == []


@pytest.mark.parametrize("name", SHIPPED)
def test_no_shipped_rulebook_has_an_injury_that_only_carries_a_timer_for_a_pool(name):
    """Such a dummy comes with a band, says nothing on its card, and can be neither treated nor died of."""
    rules = system_of(name).rules
    brought = rules.kinds_in(
        band.injury for pool in book(name).pools.values() for band in pool.bands.values()
    )
    treated = rules.kinds_in(ref for action in book(name).actions.values() for ref in action.on)
    for key in set(brought) - set(treated):
        assert all(stage.effect for stage in book(name).injuries[key].stages.values())


@pytest.mark.parametrize("name", SHIPPED)
def test_every_action_but_plain_harm_healing_and_rest_has_its_own_sentence(name):
    rules = system_of(name).rules
    for key in rules.book.actions.keys() - {rules.main_harm, rules.main_heal, *rules.rests}:
        action = rules.book.actions[key]
        assert action.says or (
            action.outcomes and all(outcome.says for outcome in action.outcomes.values())
        ), key


def test_cairn_resting_until_fit_takes_the_week_that_follows_a_booked_rest():
    table = Table("cairn")
    table.do("add", name="Birch")
    table.do("correct", who="Birch", hp=1, str=5)
    table.do("breather", who=["Birch"], start="22:00")
    table.do("advance", until_fit=True)
    assert table["Birch"]["pools"]["str"] == 10
