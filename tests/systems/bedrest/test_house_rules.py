"""Every option changes a result, and the sheet's numbers are read with all that modifies them."""

import pytest

from tracker.engine.model.campaign import Options as EngineOptions
from tracker.systems.bedrest.options import Options
from tracker.systems.bedrest.rules import rest

FLAT = {"do": "option", "minor_rule": "flat"}
SPELL = {"do": "magic", "who": "Oda"}


def wound(levels=0, minor=0, treatment=None, **inputs):
    return {"do": "wound", "who": "Oda", "levels": levels, "minor": minor, "treatment": treatment, **inputs}


# option: (its house rule, the steps, a fact, that by the book, and that under the rule). Oda's End is 4.
LEFT = "rest_days_left"
CASES = {
    "status_names": (["Fine", "Sore"], [wound(1)], "status", "Hurt", "Sore"),
    "minor_rule": ("flat", [wound(0, 12, "success")], LEFT, 6, 2),
    "minor_heals": ("End / 8", [wound(0, 12, "success")], LEFT, 6, 24),
    "minor_every": (2, [wound(0, 12, "success")], LEFT, 6, 12),
    "minor_untreated_days": (4, [wound(0, 4)], LEFT, 2 * 3, 2 * 5),
    "flat_days": (4, [FLAT, wound(0, 9, "success")], LEFT, 2, 4),
    "flat_untreated_days": (7, [FLAT, wound(0, 9)], LEFT, 5, 9),
    "flat_total_days": (0, [FLAT, wound(0, 9, "total")], LEFT, 1, 2),
    "level_days": (7, [wound(2, 0, "success")], LEFT, 20, 14),
    "untreated_days": (1, [wound(2)], LEFT, 30, 22),
    "total_days": (5, [wound(2, 0, "total")], LEFT, 14, 10),
    "least_days": (6, [wound(1, 0, "total"), SPELL], LEFT, 4, 6),
    "spell_days": (6, [wound(1), SPELL], LEFT, 12, 9),
    "scratch_restarts": (False, [wound(1, days_rested=4), wound(0, 1)], "days_rested", 0, 4),
    "serious_from": (3, [wound(2)], "serious", True, False),
}


def test_every_option_has_a_case():
    assert CASES.keys() == Options.model_fields.keys() - EngineOptions.model_fields.keys()


@pytest.mark.parametrize("option", CASES)
def test_an_option_changes_a_result(ward, option):
    rule, steps, fact, *expected = CASES[option]
    start, seen = ward.campaign, []
    for before in ([], [{"do": "option", option: rule}]):
        ward.campaign = start
        for step in (*before, *steps):
            ward.do(step["do"], **{key: value for key, value in step.items() if key != "do"})
        seen.append(ward.oda[fact])
    assert seen == expected
    assert seen[0] != seen[1]


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ({"level_days": 0}, "at least 1"),
        ({"minor_heals": 0}, "never heal. Give"),
        ({"minor_heals": "Ned"}, "Did you mean “end”"),
    ],
)
def test_an_impossible_rule_is_refused_with_its_cause(ward, rule, words):
    assert words in ward.refused("option", **rule).reason


def test_a_rest_under_way_follows_the_change_and_the_journal_says_so(ward):
    ward.wound("success", levels=2)
    ward.do("rest", who="Oda")
    ward.do("advance", by="3d")
    ward.do("option", level_days=7)
    assert "Day 21" in ward.told()[-1]
    assert (ward.oda["fit_at"], ward.left) == ("Day 15 08:00:00", 11)
    assert "A level takes 7 days." in ward.described("Oda").injuries[0].note


def test_a_condition_counts_and_shows_why(ward):
    ward.wound("success", levels=1, minor=4)
    ward.do("condition", who="Oda", name="Cold", modifies={"feat_days": -3, "end": -2})
    assert (ward.left, ward.oda["end"], ward.oda["feat_days"]) == (4 + 13, 2, -3)
    described = ward.described("Oda")
    assert "A level takes 13 days: 10, +3 for Cold." in described.injuries[0].note
    assert described.stats.startswith("End 2 (4, −2 for Cold)")


def test_rest_ends_however_low_end_falls(ward):
    ward.wound("success", minor=2, modifies={"end": -9})
    assert ward.oda["fit_at"] == "Day 5 08:00:00"


def test_the_forecast_knows_that_a_wound_s_modifier_goes_with_it(ward):
    ward.wound("success", levels=1, modifies={"feat_days": -5})
    ward.wound("success", levels=2)
    assert ward.oda["fit_at"] == "Day 36 08:00:00"  # 15 + 2 × 10


def test_ticks_gather_in_one_scratch_and_cost_no_rest(ward):
    ward.wound("success", levels=1, days_rested=4)
    ward.do("condition", who="Oda", name="Poison", lasts="3 rounds", every="1 round", damage=2)
    ward.do("advance", by="1m")
    assert ([one["minor"] for one in ward.oda["wounds"]], ward.oda["days_rested"]) == ([0, 6], 4)
    ward.do("condition", who="Oda", name="Balm", lasts="1m", every="1 round", heal=1)
    ward.do("advance", by="1m")
    assert [(one["levels"], one["minor"]) for one in ward.oda["wounds"]] == [(1, 0)]


def test_a_forecast_credits_its_rest_at_once_however_many_wounds_there_are(ward, monkeypatch):
    for _ in range(30):
        ward.wound(levels=2, minor=1)
    days, credits, rested = ward.left, [], rest.rested
    monkeypatch.setattr(rest, "rested", lambda *given: credits.append(given) or rested(*given))
    assert (ward.oda["fit_at"], len(credits)) == (f"Day {days + 1} 08:00:00", 1)
