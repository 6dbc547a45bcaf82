"""The recap and the medical record, which both read the journal by id."""

import pytest

from tests.reports.parties import add, injure, markdown, report_of
from tests.table import Table
from tracker.engine.base.refusal import Refusal
from tracker.reports.summary import in_a_line


def aloud(table, **choices):
    return [in_a_line(paragraph) for paragraph in report_of(table, "recap", **choices).summary.aloud]


@pytest.fixture
def ambush():
    table = Table("critical")
    for name in ("Dov", "Ilse", "Mara"):
        add(table, name)
    table.do("game_night", title="The bridge")
    table.do("injure", who="Dov", name="Cut throat", timer="1h", recovery="3d")
    table.do("stabilize", who="Dov", injury="Cut throat", healer="Ilse", result={"success": False})
    return table


def save(table, healer="Mara"):
    table.do(
        "stabilize",
        who="Dov",
        injury="Cut throat",
        healer=healer,
        result={"success": True, "hits": 2},
    )


def test_the_recap_names_a_near_death_and_its_rescuer_even_as_the_night_ends(ambush):
    save(ambush)
    ambush.do("note", text="North gate.\nBring rope.", for_players=True)

    assert report_of(ambush, "recap").title == "The bridge"
    assert aloud(ambush) == [
        "It was Day 1.",
        "Dov nearly died of Cut throat. Mara saved Dov.",
        "Dov is left with Cut throat.",
        "The party is fit on Day 4.",
        "Note: “North gate.\nBring rope.”",
    ]


def test_someone_who_is_still_dying_has_no_rescuer(ambush):
    assert aloud(ambush)[1] == "Dov was left close to death, with Cut throat."


def test_a_death_is_told_with_its_cause(ambush):
    ambush.do("correct", who="Dov", dead=True)

    assert aloud(ambush)[1] == "Dov died of Cut throat."


def test_a_secret_rescuer_is_not_named(ambush):
    add(ambush, "Hush", secret=True)
    save(ambush, "Hush")

    assert aloud(ambush)[1] == "Dov nearly died of Cut throat, but pulled through."
    assert "Hush" not in markdown(ambush, "record", for_players=True)


def test_an_earlier_night_is_told_as_it_ended(ambush):
    ambush.do("game_night", title="The cure")
    save(ambush)
    ambush.do("advance", by="4d")

    assert aloud(ambush, night="2") == ["It was Day 1.", "Dov was left close to death, with Cut throat."]
    assert aloud(ambush, night="3") == aloud(ambush)
    assert "Dov nearly died of Cut throat. Mara saved Dov." in aloud(ambush)
    with pytest.raises(Refusal, match="no game night"):
        aloud(ambush, night="4")


def test_a_rulebooks_near_death_has_its_rescuer_too():
    table = Table("srd5")
    for name in ("Mercy", "Thorin"):
        table.do("add", name=name, max_hp=10)
    table.do("damage", who="Mercy", amount=12)
    table.do("stabilize", who="Mercy", healer="Thorin", result={"outcome": "success", "rolls": [2]})

    assert "Mercy nearly died. Thorin saved Mercy." in aloud(table)


def test_the_record_has_each_injury_and_illness_with_dates_and_carers(ambush):
    save(ambush)
    ambush.do("condition", who=["Dov"], name="Marsh fever", lasts="2d")
    ambush.do("condition", who=["Dov"], name="Prone", lasts="1m")
    ambush.do("advance", by="9d")
    injure(ambush, "Dov", "Cracked rib", recovery="10d", ago="2d")
    ambush.do("mark", who="Dov", name="Scarred cheek")
    (record,) = report_of(ambush, "record", who=["Dov"]).records

    assert [(case.title, case.began, case.outcome, case.carers) for case in record.cases] == [
        ("Cut throat", "Day 1", "Healed Day 4", "Ilse and Mara"),
        ("Marsh fever", "Day 1", "Ended Day 3", ""),
        ("Cracked rib", "Day 8", "Ongoing · heals Day 18", ""),
    ]
    assert [(part.title, part.number) for part in record.figure] == [
        ("Scarred cheek", 1),
        ("Cut throat", 2),
        ("Cracked rib", 3),
    ]


def test_wounds_with_no_name_are_summed_up_or_told_by_their_levels():
    table = Table("bedrest")
    table.do("add", name="Oda")
    table.do("game_night", title="The ford")
    table.do("wound", who="Oda", levels=2)
    table.do("condition", who="Oda", name="Poisoned")

    # Each untreated level takes 10 + 5 days.
    assert "Oda is wounded and untreated: 30 days of rest. Oda is still Poisoned." in aloud(table)
    table.do("game_night", title="The inn")
    table.do("advance", by="1h")
    assert "Oda was wounded: 2 levels." in aloud(table, night="2")
