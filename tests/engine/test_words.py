"""Plurals, articles, sums and lengths of time, as a GM would say them."""

import pytest

from tests.contract.filling import laid_out
from tests.table import Table
from tracker.engine.base.breakdown import Breakdown
from tracker.engine.base.calendar import Calendar
from tracker.engine.base.durations import HOUR, MINUTE, format_rounded, format_spoken
from tracker.engine.base.formulas import Names, parse
from tracker.engine.base.states import is_no_longer, is_now, is_still
from tracker.engine.base.wording import amount_of, with_article
from tracker.engine.model.house_rules import HouseRule
from tracker.engine.views.banner import notice


@pytest.mark.parametrize(
    ("label", "one"),
    [
        ("Hit Points", "1 Hit Point"),
        ("Hit Dice", "1 Hit Die"),
        ("HITS", "1 HIT"),
        ("Stress", "1 Stress"),
        ("Stress boxes", "1 Stress box"),
        ("Injuries", "1 Injury"),
        ("Days to mend", "1 Day to mend"),
        ("Focus", "1 Focus"),
        ("HP", "1 HP"),
    ],
)
def test_one_of_a_games_points_is_singular(label, one):
    assert (amount_of(1, label), amount_of(2, label)) == (one, f"2 {label}")


@pytest.mark.parametrize("said", ["an encounter", "a scene", "an hour", "a unit", "Hours of rest"])
def test_the_article_goes_by_the_sound_and_a_plural_has_none(said):
    assert with_article(said.removeprefix("an ").removeprefix("a ")) == said


def test_someone_is_an_adjective_and_has_a_noun():
    adjectives, nouns = (
        ("Frightened 2", "Prone", "Taken out", "On fire"),
        ("Exhaustion 1", "Mummy rot", "Bleed"),
    )
    assert [is_now(name).split()[0] for name in (*adjectives, *nouns)] == ["is"] * 4 + ["has"] * 3
    assert (is_no_longer("Prone"), is_no_longer("Fever")) == ("is no longer Prone", "no longer has Fever")
    assert is_still(["Prone", "Fever", "Poisoned"]) == "is still Prone and Poisoned, and still has Fever"


def test_a_breakdown_gives_its_total_first_and_no_change_of_nothing():
    vigor = Breakdown(35).plus(-20, "Cracked rib").plus(0, "care")
    assert (vigor.total, str(vigor), str(Breakdown(-3))) == (15, "15 (35, −20 for Cracked rib)", "−3")


@pytest.mark.parametrize(
    ("formula", "rolls", "said"),
    [
        ("max((spend)d10 + spend * con, spend)", [6], "12 HP: 6 rolled, +6 for Con"),
        ("max(1d4 - 9, 1)", [2], "1 HP: 2 rolled, −9, but at least 1"),
        ("max(con, 1d6)", [5], "5 HP: 5 rolled, which is more than Con 3"),
        ("2 * down(con / (1 + half))", [], "6 HP: 2 × Con 3"),
        ("con / 2", [], "1 HP: half of Con 3, rounded down"),
        ("if(half, 1, con) + half", [], ""),
        ("1d20", [7], "7 HP rolled on 1d20"),
        ("con = 1 or con <= spend", [], "Con 3 against Dice spent 2"),
    ],
)
def test_a_formula_tells_only_what_counted(formula, rolls, said):
    names = Names({"spend": "Dice spent", "con": "Con", "half": "Half"})
    assert parse(formula, names).worked({"spend": 2, "con": 3, "half": 0}, rolls, "HP")[1] == said


def test_seconds_show_only_for_what_is_minutes_away():
    now, about = 8 * HOUR + 12, Calendar().about
    assert [about(now + ahead, now) for ahead in (0, 2 * MINUTE, 50 * MINUTE)] == [
        "08:00",
        "08:02:12",
        "08:50",
    ]
    assert (format_rounded(4 * MINUTE + 42), format_rounded(49 * MINUTE + 48)) == ("4 min 42 s", "49 min")
    assert format_spoken(26 * HOUR + 5 * MINUTE + 18) == "1 day 2 h 5 min"


def test_a_formula_of_a_house_rule_is_told_in_words():
    table = Table("squad")
    table.do("option", stim_break_cap="up(max_hits / 5)")
    assert "A Stim Break's cap is max HITS ÷ 5, rounded up" in table.told()[-1]


def test_a_dialogs_verb_agrees_with_how_many_are_picked():
    table = Table("critical")
    for name in ("Kit", "Tom"):
        table.do("add", name=name, max_health=10)
    both = [table[name]["id"] for name in ("Kit", "Tom")]
    forms = (laid_out(table.system, table.campaign, {"do": "damage", "who": who}) for who in (both, both[:1]))
    said = [[part for block in form.blocks for part in getattr(block, "parts", ())][1] for form in forms]
    assert said == ["take", "takes"]


def test_the_top_line_says_who_still_has_what():
    table = Table("critical")
    for name in ("Sparks", "Wren", "Tam"):
        table.do("add", name=name, max_health=10)
    table.do("condition", who=["Sparks", "Wren"], name="Poisoned")
    table.do("condition", who="Tam", name="Marsh fever")
    assert notice(table.state).text == "Sparks and Wren are still Poisoned. Tam still has Marsh fever."


def test_a_house_rule_set_to_one_is_singular():
    rule = HouseRule("Magic", "A spell takes {} days off a level")
    assert (rule.said(1), rule.said(2)) == (
        "A spell takes 1 day off a level",
        "A spell takes 2 days off a level",
    )
