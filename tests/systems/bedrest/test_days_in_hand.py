"""Days already rested heal at once, whatever makes them enough."""

import pytest


@pytest.mark.parametrize(
    ("action", "inputs", "spare", "left"),
    [
        ("treat", {"healer": "Sefa", "result": "success"}, 12 - 10, 8),
        ("treat", {"healer": "Sefa", "result": "total"}, 12 - 7, 2),
        ("magic", {}, 12 - 12, 12),
        ("correct", {"feat_days": 4}, 12 - 11, 10),
        ("correct", {"injury": "Wound", "days_rested": 16}, 16 - 15, 14),
    ],
)
def test_twelve_days_toward_fifteen_become_a_level(ward, action, inputs, spare, left):
    ward.wound(levels=2)
    ward.rest(12)
    outcome = ward.do(action, who="Oda", **inputs)
    assert (ward.oda["levels"], ward.oda["days_rested"], ward.left) == (1, spare, left)
    assert outcome.entries[-1].text == "Oda's status improves."


def test_a_check_that_pays_for_the_last_level_ends_the_rest(ward):
    ward.wound(levels=1)
    ward.do("rest")
    ward.do("advance", by="12d 6h")
    ward.treat("success")
    assert (ward.oda["wounds"], ward.status["work"]) == ([], [])
    assert "Days of rest left 3 → 0" in ward.told()[-2]


def test_a_check_pays_for_minor_hp_too(ward):
    ward.wound(minor=7)
    ward.rest(2)
    ward.treat("success")
    assert (ward.oda["minor"], ward.left) == (7 - 2 * 2, 2)


def test_so_does_a_change_of_rule(ward):
    ward.do("option", minor_rule="flat")
    ward.wound(minor=7)
    ward.rest(4)
    ward.do("option", minor_rule="by_end")
    assert (ward.oda["minor"], ward.left) == (7 - 2, 2 + 3 + 3)


def test_a_level_still_waits_for_the_minor_injuries(ward):
    ward.wound(levels=1, minor=2, treated=True, days_rested=10)
    assert (ward.oda["levels"], ward.left) == (1, 1)
    ward.do("correct", who="Oda", injury="Wound", minor=0)
    assert ward.oda["wounds"] == []
