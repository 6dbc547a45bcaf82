import re

import pytest

from tests.reports.parties import add, injure, report_of, sample
from tests.table import SYSTEMS, Table
from tests.ui.paper.reading import typeset_whole, words_on
from tracker.ui.paper.marks import Body, Box, Words

pytestmark = pytest.mark.usefixtures("qapp")
GAMES = [rules for rules in SYSTEMS if rules != "rulebook"]


def pages(table, layout, paper="letter", **choices):
    return typeset_whole(report_of(table, layout, **choices), paper)


def marks(typeset_pages, kind):
    pieces = (piece for page in typeset_pages.pages for piece in page)
    return [mark for piece in pieces for mark in piece.marks if isinstance(mark, kind)]


def ringed(typeset_pages):
    """The numbers of the tracks that have a ring round them."""
    drawn = marks(typeset_pages, (Box, Words))
    return [drawn[place + 1].text for place, mark in enumerate(drawn) if getattr(mark, "weight", 0) > 1]


def crowded():
    table, name = Table("critical"), "Þórunn Álfhildur 李小龍 of the Nine Long Valleys " * 2
    add(table, name, gm_notes="One\nTwo")
    for number in range(20):
        injure(table, name, f"Рана {number} " * 3, number % 3, location="Left arm", effect="No climbing " * 5)
    return table


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("layout", ["party", "slips", "record", "rules", "journal", "recap"])
def test_nothing_is_drawn_outside_the_margins(layout, paper):
    typeset_pages = pages(crowded(), layout, paper)
    body = typeset_pages.body.adjusted(-1, -1, 1, 1)
    for piece in (piece for page in typeset_pages.pages for piece in page):
        for mark in piece.marks:
            width = mark.style.width(mark.text.rstrip()) if isinstance(mark, Words) else mark.width
            for x, y in ((mark.x, mark.top), (mark.x + width, mark.top + mark.height)):
                assert body.contains(piece.x + x * piece.scale, piece.y + y * piece.scale), mark


def test_a_slip_leads_with_the_effect_and_gives_each_injurys_time_once():
    table = Table("critical")
    add(table, "Ash")
    injure(table, "Ash", "Broken arm", recovery="14d", effect="Cannot climb")
    injure(table, "Ash", "Gashed shin", recovery="4d", effect="Half speed")
    text = words_on(pages(table, "slips"))

    assert "Cannot climb Broken arm heals Day 15" in text and "Half speed Gashed shin heals Day 5" in text
    assert re.findall(r"Day \d+|\d+ days", text) == ["Day 1", "Day 15", "Day 5"]  # the first is today


def test_days_of_rest_are_told_once_and_boxed_by_what_they_earn():
    text = words_on(pages(sample("bedrest"), "slips", who=["Brannoc"]))

    assert re.findall(r"Day \d+|\d+ days", text) == ["Day 8", "Day 20"]
    assert "to Wounded to Hurt to Healthy" in text


def test_each_pool_is_a_numbered_track_with_todays_value_ringed():
    table = Table("tiered")
    table.do("add", name="Bryn", max_vitality=6, vitality=0, max_sp=4, sp=3)
    slip = pages(table, "slips")

    assert "Vitality 0 of 6 today 0 1 2 3 4 5 6" in words_on(slip)
    assert ringed(slip)[:2] == ["0", "3"]


def test_a_large_pool_rings_its_tens_and_its_ones():
    table = Table("critical")
    table.do("add", name="Ogre", max_health=120, health=87)

    assert ringed(pages(table, "slips")) == ["80", "+7"]


def test_days_that_are_done_are_shaded():
    table = Table("critical")
    add(table, "Ash")
    injure(table, "Ash", "Sprain", recovery="10d")
    table.do("advance", by="6d")
    boxes = [box for box in marks(pages(table, "slips"), Box) if box.width == box.height == 10]

    assert [bool(box.fill) for box in boxes] == [True] * 6 + [False] * 4


def test_the_dying_have_boxes_for_their_saves():
    slip = pages(sample("srd5"), "slips", who=["Ysolde"])
    boxes = [box for box in marks(slip, Box) if box.width == box.height == 14]

    assert "Saves failed" in words_on(slip)
    assert sorted(bool(box.fill) for box in boxes) == [False] * 5 + [True]


@pytest.mark.parametrize("rules", GAMES)
def test_a_sample_has_one_page_of_slips_and_one_of_rules(rules):
    table = sample(rules)
    slips = pages(table, "slips")

    assert len(slips.pages) == len(pages(table, "rules").pages) == 1
    assert len(marks(slips, Body)) == (0 if rules == "fate" else len(table.campaign.party))


def test_the_rules_sheet_keeps_house_rules_and_notes_when_it_is_shortened():
    table = sample("squad")
    table.do("option", round_seconds=10, rule_notes={"R&R": "Only <b>planetside</b>"})
    sheet = pages(table, "rules")
    text = words_on(sheet)

    assert len(sheet.pages) == 1 and "Shortened to fit" in text
    assert "House rule: A round is 10 seconds" in text and "Your note: Only <b>planetside</b>" in text
    assert "planetside" not in words_on(pages(table, "rules", for_players=True))


def test_a_pool_below_zero_is_ringed_and_a_weekly_gain_is_no_date_of_healing():
    slip = pages(sample("locations"), "slips", who=["Tamsin"])

    assert "−3" in ringed(slip)
    assert "next Day 8" in words_on(slip) and "heals" not in words_on(slip)
