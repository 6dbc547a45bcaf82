"""Days of Rest, played with the real window's keys and buttons."""

import pytest

PARTY = ({"do": "add", "name": "Oda"}, {"do": "add", "name": "Sefa", "healing": 5})
WOUND = {"do": "wound", "who": "Oda", "levels": 2}
SIX_DAYS_RESTED = {"do": "catch_up", "days": {"Oda": 6}}


@pytest.mark.parametrize(
    ("before", "key", "values", "left"),
    [
        ((), "W", "2 3", 6 + 2 * 15),
        ((WOUND,), "H", "t", 2 * 7),
        ((WOUND,), "M", "", 2 * 12),
        ((WOUND,), "R", "4", 30 - 4),
        ((WOUND, SIX_DAYS_RESTED), "X", "", 30),
    ],
)
def test_each_common_job_takes_two_keys_beyond_its_values(gm, before, key, values, left):
    gm.start("bedrest", *PARTY, *before).select("Oda")
    gm.press(key)
    gm.type(values)
    gm.press("Return")
    assert (gm["Oda"]["rest_days_left"], gm.keys) == (left, 2)


def test_a_convalescence_from_wound_to_health(gm):
    gm.start("bedrest", *PARTY).select("Oda")
    gm.click("Wound")
    gm.type("2 3")
    gm.click("Add the wound")

    gm.click("Healing check")
    gm.type("s")
    assert "Sefa treats Oda." in gm.preview
    assert "Days of rest left 36 → 22" in gm.preview
    gm.click("Record the check")

    gm.click("Rest")
    gm.type("8")
    gm.press("Return")
    assert (gm.status["now"], gm["Oda"]["minor"], gm["Oda"]["days_rested"]) == ("Day 9 08:00:00", 0, 6)

    gm.click("Exertion")
    assert "6 days of rest" in gm.words
    assert gm["Oda"]["rest_days_left"] == 14
    gm.click("Record the exertion")
    assert gm["Oda"]["rest_days_left"] == 20
    gm.press("Ctrl+Z")

    gm.click("Rest")
    gm.click("Rest until healthy")
    assert (gm.status["now"], gm["Oda"]["status"], gm["Oda"]["busy"]) == ("Day 23 08:00:00", "Healthy", False)


def test_catching_up_gives_everyone_the_same_days_unless_a_row_says_otherwise(gm):
    gm.start("bedrest", *PARTY, WOUND, {**WOUND, "who": "Sefa"})
    gm.menu("Recovery", "Catch up")
    gm.type("5")
    gm.fill("Sefa's days", "2")
    gm.press("Return")
    assert [gm[name]["rest_days_left"] for name in ("Oda", "Sefa")] == [25, 28]


def test_a_template_fills_in_a_wound(gm):
    gm.start("bedrest", *PARTY, {"do": "template", "name": "Bite", "minor": 2}).select("Oda")
    gm.press("W")
    gm.fill("Name", "Bite")
    gm.press("Return")
    assert [(wound["name"], wound["minor"]) for wound in gm["Oda"]["wounds"]] == [("Bite", 2)]


def test_quick_entry_speaks_the_games_words(gm):
    gm.start("bedrest", *PARTY)
    for text, left in (("oda 1 3", 21), ("sefa treats oda total", 7), ("spell oda 2", 5), ("rest all", 0)):
        gm.quick(text)
        assert gm["Oda"]["rest_days_left"] == left
