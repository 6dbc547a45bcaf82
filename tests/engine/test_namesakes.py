import pytest

from tests.table import SYSTEMS, Table
from tracker.engine.base.values import MAX_NAME
from tracker.engine.entry.proposal import Proposal
from tracker.engine.entry.quick.reader import Reader
from tracker.reports.text import status_text
from tracker.storage.migrations import migrate
from tracker.storage.tables.exporting import roster_csv


@pytest.fixture
def table():
    table = Table("critical")
    for name in ("Guard", "Kit", "Guard"):
        table.do("add", name=name, max_health=10)
    return table


def names(table):
    return [sheet.name for sheet in table.campaign.party]


def test_the_journal_and_the_reports_tell_namesakes_apart(table):
    table.do("damage", who="c-3", amount=2)
    assert table.told()[-1].startswith("Guard (2) takes 2 damage.")
    assert "Guard (1): Health 10 / 10" in status_text(table.system, table.campaign)


def test_steps_statuses_and_exports_keep_the_name_as_given(table):
    assert "fits more than one" in table.refused("damage", who="Guard", amount=1).reason
    table.do("damage", who="guard (1)", amount=1)
    assert [(one["name"], one["health"]) for one in table.status["party"]] == [
        ("Guard", 9),
        ("Kit", 10),
        ("Guard", 10),
    ]
    assert b"(1)" not in roster_csv(SYSTEMS["critical"], table.campaign)


def test_a_number_stays_with_its_bearer_until_they_are_renamed(table):
    table.do("remove", who="c-1")
    table.do("damage", who="Guard", amount=1)
    table.do("correct", who="Kit", name="Guard")
    table.do("correct", who="c-3", name="Guard", vigor=5)
    assert names(table) == ["Guard (3)", "Guard (2)"]
    table.do("correct", who="c-3", name="Hob")
    assert (names(table), table["Hob"]["health"]) == (["Guard (3)", "Hob"], 9)


def test_the_edit_dialog_holds_the_name_as_given(table):
    form = Proposal(table.system, table.campaign, {"do": "correct", "who": "c-3"}).form
    assert (form.title, form.fields[1].text) == ("Edit Guard (2)", "Guard")


@pytest.mark.parametrize("text", ["guard 2 5", "g2 5", "Guard (2) 5", "guard #2 -5"])
def test_a_namesake_can_be_typed(table, text):
    assert Reader(max).read(table.state, text).steps == ({"do": "damage", "who": "c-3", "amount": 5},)


def test_the_name_alone_is_not_guessed(table):
    assert "could be Guard (1) or Guard (2)" in Reader(max).read(table.state, "guard 5").hints[0][1]


def test_a_secret_double_leaves_the_known_name_alone(table):
    table.do("add", name="Kit", max_health=10, secret=True)
    assert names(table)[1::2] == ["Kit", "Kit (2)"]


def test_the_longest_name_has_room_for_its_number(table):
    for _ in range(2):
        table.do("add", name="x" * MAX_NAME, max_health=1)
    assert [name[-5:] for name in names(table)[3:]] == ["x (1)", "x (2)"]


def test_namesakes_in_an_older_file_are_numbered():
    party = [
        {"name": "Guard"},
        {"name": "Kit", "secret": True},
        {"name": "guard"},
        {"name": "Kit"},
        7,
        {"name": 3},
    ]
    raw = migrate({"version": 1, "campaign": {"party": party}})
    assert [one["name"] for one in raw["campaign"]["party"][:4]] == [
        "Guard (1)",
        "Kit (2)",
        "guard (2)",
        "Kit",
    ]
