"""Conditions, reminders and counters in quick entry."""

import random

import pytest

from tests.engine.test_ticks import table_of
from tracker.engine.entry.quick.reader import Reader
from tracker.engine.simulation.play import apply


@pytest.fixture
def table():
    table = table_of(names=("Tam", "Kit"))
    table.do("condition", who="Kit", name="On fire", lasts="5 rounds", every="1 round", damage=2)
    table.do("counter", name="Sanity", each=True, maximum=9)
    table.do("counter", name="Kits", value=3)
    return table


def enter(table, line, selected="Kit"):
    reply = Reader(random.Random(0).randint).read(table.state, line, [table[selected]["id"]])
    assert reply.steps, reply
    table.campaign = apply(table.system, table.campaign, reply.steps).campaign


@pytest.mark.parametrize(
    ("line", "name", "ends_at"),
    [
        ("tam stunned 2 rounds", "Stunned", "Day 1 08:00:12"),
        ("tam is badly shaken for 1h", "Badly shaken", "Day 1 09:00:00"),
        ("tam on fire", "On fire", "Day 1 08:00:30"),
        ("tam on fire 1 round", "On fire", "Day 1 08:00:06"),
        ("tam 3, on fire", "On fire", "Day 1 08:00:30"),
        ("tam condition Prone", "Prone", None),
    ],
)
def test_a_condition(table, line, name, ends_at):
    enter(table, line)
    assert [(one["name"], one["ends_at"]) for one in table["Tam"]["active_conditions"]] == [(name, ends_at)]


@pytest.mark.parametrize("line", ["kit not on fire", "no longer on fire", "end on fire kit"])
def test_ending_one(table, line):
    enter(table, line)
    assert table["Kit"]["active_conditions"] == []


@pytest.mark.parametrize(
    ("line", "text", "who", "at", "every"),
    [
        ("remind 3d the ship sails", "the ship sails", None, "Day 4 08:00:00", None),
        ("remind me in 2h pay 5 gold, for 3 days", "pay 5 gold, for 3 days", None, "Day 1 10:00:00", None),
        ("tam remind at 06:00 every day infection", "infection", "Tam", "Day 2 06:00:00", 86400),
        ("remind every 10m torches", "torches", None, "Day 1 08:10:00", 600),
    ],
)
def test_a_reminder(table, line, text, who, at, every):
    enter(table, line)
    assert [(one["text"], one["who"], one["at"]) for one in table.status["reminders"]] == [(text, who, at)]
    assert (*table.campaign.reminders, *table.campaign.party[0].reminders)[0].every == every


@pytest.mark.parametrize(
    ("line", "counts"),
    [
        ("tam sanity -2", (7, 9, 3)),
        ("sanity -2", (9, 7, 3)),
        ("all sanity -1", (8, 8, 3)),
        ("kits -1", (9, 9, 2)),
    ],
)
def test_a_counter(table, line, counts):
    enter(table, line)
    sanity = (table[name]["counters"]["Sanity"] for name in ("Tam", "Kit"))
    assert (*sanity, table.status["counters"]["Kits"]) == counts
