"""Conditions, the numbers that they change, reminders and counters, by their steps."""

import pytest

from tests.engine.test_ticks import poison, table_of
from tracker.engine.entry.proposal import Proposal
from tracker.reports.markdown import party_markdown
from tracker.reports.view import View


@pytest.fixture
def table():
    return table_of()


def names(table, who="Tam"):
    return [one["name"] for one in table[who]["active_conditions"]]


def asked(table):
    return [(one["who"], one["text"]) for one in table.status["prompts"]]


def test_the_second_time_a_condition_is_only_a_name_and_starts_afresh(table):
    poison(table, lasts="3 rounds")
    table.do("advance", by="2 rounds")
    table.do("condition", who="Tam", name="poisoned")
    assert names(table) == ["Poisoned"]
    table.do("advance", by="1h")
    assert table["Tam"]["mettle"] == 20 - 2 - 3


def test_emptying_a_box_takes_back_what_is_remembered(table):
    poison(table, lasts="3 rounds")
    dialog = Proposal(table.system, table.campaign, {"do": "condition", "who": "c-1", "name": "Poisoned"})
    dialog.edit({("lasts",): None, ("_tick",): None})
    (condition,) = dialog.start.outcome.campaign.party[0].active_conditions
    assert (condition.ends_at, condition.damage, condition.every) == (None, 0, None)


def test_they_move_no_other_id(table):
    before = table.campaign.next_id
    poison(table, damage=20, ask="Resist?")
    table.do("remind", text="Soon", after="1 round")
    table.do("counter", name="Coin")
    table.do("advance", by="1h")
    assert (len(table.campaign.prompts), table.campaign.next_id) == (3, before)


@pytest.mark.parametrize(
    ("inputs", "field", "reason"),
    [
        ({"damage": 1}, "every", "Say how often"),
        ({"damage": 1, "heal": 1, "every": "1m"}, "heal", "not both"),
        ({"damage": 1, "every": "0s"}, "every", "more than nothing"),
        ({"lasts": "soon"}, "lasts", "not a length of time"),
        ({"ask": "Well?"}, "lasts", "never ask"),
        ({"ends_with": "nap"}, "ends_with", "no rest called"),
        ({"modifies": {"max_metle": 1}}, "modifies", "Did you mean “Max Mettle”?"),
        ({"modifies": "max mettle"}, "modifies", "and a change"),
        ({"modifies": {"max_mettle": "much"}}, "modifies", "whole number"),
    ],
)
def test_nonsense_is_refused_where_it_stands(table, inputs, field, reason):
    refusal = table.refused("condition", who="Tam", name="Odd", **inputs)
    assert (refusal.field[0], reason in refusal.reason) == (field, True), refusal.reason


def test_a_pool_follows_its_maximum_down_and_not_up_and_the_journal_says_so(table):
    table.do("knock", who="Tam", modifies="Max Mettle −5")
    assert table.told()[-1] == "Tam's maximum falls. (Mettle 20 / 20 → 15 / 15)"
    table.do("advance", by="3d")
    assert (table["Tam"]["mettle"], table["Tam"]["max_mettle"]) == (15, 20)


def test_an_injury_that_raised_a_maximum_takes_it_along_when_it_heals(table):
    table.do("knock", who="Tam", modifies={"max_mettle": 5})
    table.do("correct", who="Tam", mettle=25)
    table.do("advance", by="9d")
    assert table["Tam"]["mettle"] == 20


def test_a_template_and_a_mark_change_numbers_too(table):
    table.do("template", name="Sprain", roll="1-6", modifies={"max_mettle": -2})
    assert table.campaign.templates[0].inputs == {"modifies": "Max Mettle −2"}
    table.do("knock", who="Tam", roll=3)
    table.do("mark", who="Tam", name="Limp", modifies={"max_mettle": -1})
    assert table["Tam"]["max_mettle"] == 17
    assert "Did you mean" in table.refused("template", name="Ache", modifies="max metle -1").reason


def test_a_question_comes_at_each_interval_and_its_answer_can_end_the_condition(table):
    table.do("condition", who="Tam", name="Held", every="1 round", ask="Break free?")
    for now in ("08:00:06", "08:00:12"):
        table.do("advance", by="1h")
        assert (table.status["now"], asked(table)) == (f"Day 1 {now}", [("Tam", "Break free?")])
        table.do("answer", choice="dismiss" if now < "08:00:12" else "end")
    assert names(table) == []


def test_putting_off_a_question_at_the_end_prolongs_the_condition(table):
    table.do("condition", who="Tam", name="Larva", lasts="36h", ask="It hatches.")
    table.do("advance", by="7d")
    table.do("answer", choice="extend", by="2h")
    assert names(table) == ["Larva"]
    table.do("advance", by="7d")
    assert (table.status["now"], asked(table)) == ("Day 2 22:00:00", [("Tam", "It hatches.")])


def test_a_rest_ends_a_condition_and_refills_a_counter_but_only_if_it_is_finished():
    table = table_of("tiered")
    table.do("condition", who="Tam", name="Weary", ends_with="Full Rest")
    table.do("counter", name="Spells", each=True, maximum=3, refills_with="full_rest")
    table.do("count", name="spells", who="Tam", by=-9)
    table.do("full_rest")
    table.do("interrupt", who="Tam")
    assert (names(table), table["Tam"]["counters"]) == (["Weary"], {"Spells": 0})
    table.do("full_rest")
    table.do("advance", by="1d")
    assert (names(table), table["Tam"]["counters"]) == ([], {"Spells": 3})


def test_a_reminder_that_is_put_off_keeps_its_beat(table):
    table.do("remind", text="Roll", at="06:00", every="1d")
    table.do("advance", by="3d")
    table.do("answer", choice="extend", by="2h")
    table.do("advance", by="3d")
    assert table.status["now"] == "Day 2 08:00:00"
    table.do("answer", choice="dismiss")
    assert [one["at"] for one in table.status["reminders"]] == ["Day 3 06:00:00"]
    table.do("end_reminder", reminder="roll")
    assert table.status["reminders"] == []


def test_a_reminder_stands_still_and_goes_with_whoever_it_is_about(table):
    table.do("remind", text="Fever", after="1h", who="Tam")
    table.do("correct", who="Tam", presence="frozen")
    table.do("advance", by="1d")
    table.do("correct", who="Tam", presence="present")
    table.do("advance", by="1d")
    assert (table.status["now"], asked(table)) == ("Day 2 09:00:00", [("Tam", "Fever")])
    table.do("remove", who="Tam")
    assert asked(table) == []


def test_reminders_and_questions_do_not_hold_up_a_forecast(table):
    table.do("knock", who="Tam")
    table.do("remind", text="Often", every="1 round")
    poison(table, ask="Resist?")
    assert table["Tam"]["fit_at"] == "Day 4 08:00:00"


def test_a_counter_keeps_its_counts_when_it_is_renamed_and_under_a_lower_maximum(table):
    table.do("counter", name="Sanity", each=True, maximum=10)
    table.do("count", name="Sanity", who="Tam", to=8)
    table.do("add", name="Kit", max_mettle=5)
    table.do("counter", name="Nerve", replaces="Sanity", maximum=9)
    assert (table["Tam"]["counters"], table["Kit"]["counters"]) == ({"Nerve": 8}, {"Nerve": 9})
    assert table.refused("count", name="Nerve", by=1).field == ("who",)
    table.do("remove_counter", name="Nerve")
    assert table.campaign.party[0].counts == {}


def test_a_skip_clears_the_left_overs_that_it_names(table):
    for name in ("Prone", "Cursed"):
        table.do("condition", who="Tam", name=name)
    assert table.refused("advance", by="1d", clear=["Tam: Wet"]).field == ("clear",)
    table.do("advance", by="1d", clear=["Tam: Prone"])
    assert names(table) == ["Cursed"]


def test_players_learn_nothing_of_what_is_secret_even_once_it_is_gone(table):
    poison(table, name="HIDDEN venom", secret=True, lasts="5 rounds", modifies={"max_mettle": -4})
    table.do("condition", who="Tam", name="Itchy", lasts="1d", ask="HIDDEN hatching", gm_notes="HIDDEN")
    table.do("counter", name="HIDDEN doom", each=True, secret=True)
    table.do("count", name="HIDDEN doom", who="Tam", by=1)
    table.do("remind", text="HIDDEN ambush", after="2d")
    table.do("remind", text="The ship sails", after="3d", for_players=True)

    def seen():
        entries = View(table.system, table.campaign, for_players=True).entries(table.journal)
        return party_markdown(table.system, table.campaign, for_players=True) + repr(entries)

    table.do("advance", by="2 rounds")
    assert all(text in seen() for text in ("Mettle 14 / 16", "Itchy", "The ship sails"))
    assert "HIDDEN" not in seen()
    table.do("advance", by="1d")
    table.do("answer", choice="dismiss")
    table.do("remove_counter", name="HIDDEN doom")
    assert "HIDDEN" not in seen()


def test_a_line_whose_arithmetic_names_a_secret_is_kept_from_players(table):
    table.do("condition", who="Tam", name="Larva", secret=True, modifies={"max_mettle": -4})
    state = table.state
    tam = state.anyone("Tam")
    state.log("Tam rests.", ("muted", str(tam.reckoning("max_mettle"))), about=[tam, *tam.active_conditions])
    state.log("Tam wakes.", about=[tam])
    seen = View(table.system, table.campaign, for_players=True).entries(state.entries)
    assert [entry.text for entry in seen] == ["Tam wakes."]


def test_changes_that_a_step_gave_by_key_are_words_in_its_dialog(table):
    step = {"do": "condition", "who": "c-1", "name": "Weak", "modifies": {"max_mettle": -2}}
    form = Proposal(table.system, table.campaign, step).form
    assert form.step["modifies"] == "Max Mettle −2"
