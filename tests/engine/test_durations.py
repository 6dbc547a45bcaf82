"""Lengths of time and dice, as they are typed."""

import random
from itertools import product

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from tests.table import SYSTEMS
from tracker.engine.base.dice import Dice, read_rolled_length
from tracker.engine.base.durations import (
    DAY,
    HOUR,
    LONGEST,
    assumptions,
    format_duration,
    format_rounded,
    parse_duration,
)
from tracker.engine.base.refusal import Refusal
from tracker.engine.simulation.play import apply


@pytest.mark.parametrize(
    ("text", "seconds"),
    [
        ("4m", 240),
        ("2h 30m", 9000),
        ("2h30m", 9000),
        ("21d", 21 * DAY),
        ("1w", 7 * DAY),
        ("10s", 10),
        ("3 rounds", 18),
        (" 2 Hours ", 2 * HOUR),
        ("1.5h", 5400),
        ("1 day, 2 hours and 1 minute", DAY + 2 * HOUR + 60),
        ("1d 6h", DAY + 6 * HOUR),
        ("1d1h", DAY + HOUR),
        ("1w2d3hours", 9 * DAY + 3 * HOUR),
        ("1d 6 hours", DAY + 6 * HOUR),
        ("1,5h", 5400),
        ("1d,5h", DAY + 5 * HOUR),
        ("2\u00a0months", 60 * DAY),
        ("1 year", 365 * DAY),
    ],
)
def test_a_duration_is_read_short_or_spelled_out(text, seconds):
    assert parse_duration(text, 6) == seconds


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("5", "a number and a unit"),
        (5, "a number and a unit"),
        ("", "a number and a unit"),
        ("-2h", "a number and a unit"),
        ("2h 30", "a number and a unit"),
        ("1,500s", "a number and a unit"),
        ("2 moons", "not a unit"),
        ("0.5s", "whole number of seconds"),
        ("1d6 hours", "Roll 1d6 hours"),
        ("2 days and 1d6 hours", "Roll 2 days and"),
        ("2d6", "Roll 2d6"),
        ("400000d", "1,000 years"),
    ],
)
def test_a_bad_duration_is_refused_with_its_cause(text, reason):
    with pytest.raises(ValueError, match=reason):
        parse_duration(text, 6)


PIECES = st.sampled_from(
    ["1", "60", "0", "9" * 15, ".", ",", " ", "-", "d", "h", "m", "rounds", "and", "×", "٣"]
)


@settings(max_examples=300)
@given(st.lists(PIECES, max_size=8).map("".join) | st.text() | st.none() | st.floats())
def test_any_duration_gives_seconds_or_a_sentence(text):
    try:
        seconds = parse_duration(text, 6)
    except ValueError as error:
        assert str(error).startswith(("“", "Roll ")) and str(error).endswith(".")
    else:
        assert type(seconds) is int and 0 <= seconds <= LONGEST


@given(st.integers(0, LONGEST))
def test_a_spelled_length_reads_back_and_a_rough_one_is_never_longer(seconds):
    assert parse_duration(format_duration(seconds), 6) == seconds
    assert seconds / 2 <= parse_duration(format_rounded(seconds), 6) <= seconds


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("2d6 days", (Dice(2, 6), "days")),
        ("d4 hours", (Dice(1, 4), "hours")),
        ("1d6 × 10 minutes", (Dice(1, 6, 10), "minutes")),
        ("1D6x4h", (Dice(1, 6, 4), "h")),
        ("3d6days", (Dice(3, 6), "days")),
        ("3d6d", (Dice(3, 6), "d")),
        ("1d6\u00a0hours", (Dice(1, 6), "hours")),
        ("30 + 1d10 days", (Dice(1, 10, plus=30), "days")),
        ("2d4−1 weeks", (Dice(2, 4, plus=-1), "weeks")),
        ("2–4 weeks", (Dice(1, 3, plus=1), "weeks")),
        ("4-2 weeks", None),
        ("1d6h", (Dice(1, 6), "h")),
        ("d% days", (Dice(1, 100), "days")),
        ("0d6 days", None),
        ("3 days", None),
    ],
)
def test_dice_in_a_duration_are_told_from_days(text, read):
    assert read_rolled_length(text) == read


SPACES = st.sampled_from(["", " ", "  ", "\t", "\u00a0", "\u202f", "\u2009", "\u200b", "\u3000"])
UNITS = st.sampled_from(
    ["s", "m", "h", "d", "w", "r", "min", "hr", "Hours", "days", "WEEKS", "rounds", "months"]
)


@seed(6)
@settings(max_examples=400)
@given(
    before=st.sampled_from(["", " ", "2 weeks ", "1w, ", "3 + "]),
    dice=st.builds("{}{}{}".format, st.integers(1, 120), st.sampled_from("dDｄ"), st.integers(2, 1000)),
    space=SPACES,
    unit=UNITS,
    after=st.sampled_from(["", " ", " 30s", "30s", " and 2 rounds"]),
)
def test_dice_are_never_read_as_a_fixed_time_without_a_word(before, dice, space, unit, after):
    system = SYSTEMS["critical"]
    step = {"do": "advance", "by": before + dice + space + unit + after}
    try:
        outcome = apply(system, system.models.campaign(name="Road"), [step])
    except Refusal:
        return
    assert unit in ("s", "m", "h") and space in ("", "\u200b")
    assert any("If you meant dice" in warning for warning in outcome.warnings)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("1d12h", ["“1d12h” is taken as 1 day 12 h. If you meant dice, roll 1d12 h instead."]),
        ("1d 12h", []),
        ("1w1d12h", []),
        ("1 year 2 months", ["A month is taken as 30 days.", "A year is taken as 365 days."]),
    ],
)
def test_what_a_reading_takes_for_granted_is_said(text, said):
    assert assumptions(text, 6) == said


def test_a_modifier_moves_every_roll_but_never_below_one():
    assert (Dice(1, 8, plus=20).lowest, Dice(1, 8, plus=20).highest) == (21, 28)
    assert [Dice(1, 4, plus=-2).total(pips) for pips in (1, 2, 3, 4)] == [1, 1, 1, 2]


def test_rolls_cover_exactly_the_range_of_the_dice():
    dice, randint = Dice(2, 4, 10), random.Random(1).randint
    rolls = {dice.roll(randint) for _ in range(300)}
    assert rolls == set(range(20, 81, 10))
    assert (dice.lowest, dice.highest) == (20, 80)


@pytest.mark.parametrize("total", [0, 11.5, 12, 41, 72])
def test_odds_are_the_share_of_all_rolls(total):
    rolls = [4 * sum(faces) for faces in product(range(1, 7), repeat=3)]
    assert Dice(3, 6, 4).chance_of_at_most(total) == sum(roll <= total for roll in rolls) / len(rolls)
