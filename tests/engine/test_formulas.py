"""The formula language: what GMs type, what it comes to, and how it is shown."""

import math
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tracker.engine.base.dice import Dice
from tracker.engine.base.durations import DAY, HOUR
from tracker.engine.base.formulas import FormulaError, Names, count_of, parse, parse_length

NAMES = Names(
    {
        "con": "Con",
        "hp": "Hit Points",
        "max_hp": "max Hit Points",
        "level": "Level",
        "level_days": "Days for each level",
        "unfed": "Not fed",
        "healer.medicine": "healer’s Medicine",
    },
    {"gash": "Gash", "gash.bleeding": "Gash (bleeding)", "burn": "Deep burn"},
)
VALUES = {"con": 2, "hp": 0, "max_hp": 9, "level": 3, "level_days": 10, "unfed": 1, "healer.medicine": 4}
VALUES |= {count_of("gash"): 2, count_of("gash.bleeding"): 1, count_of("burn"): 0}


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("4+3", 7),
        ("+3", 3),
        ("2 + 3 × 4 − 1", 13),
        ("10 - 3 - 2", 5),
        ("12 ÷ 2 / 3", 2),
        ("1 / 3 * 3", 1),
        ("0.1 + 0.2 = 0.3", 1),
        ("max_hp / 2", Fraction(9, 2)),
        ("up(max_hp / 2)", 5),
        ("down(-max_hp / 2)", -5),
        ("50% of Max Hit Points", Fraction(9, 2)),
        ("CON x 3", 6),
        ("hit points = 0", 1),
        ("hp == 0 and not con ≥ 3", 1),
        ("hp or con", 1),
        ("1 <= con <= 3", 1),
        ("3 > con > 2", 0),
        ("min(level, con, 7) + max(1, hp)", 3),
        ("if(hp > 0, 1 / hp, 7)", 7),
        ("if (hp) > 0 then 1 else if con = 2 then 5 else 6", 5),
        ("hp != 0 and 1 / hp > 1", 0),
        ("count(gash) + has(Gash) + has(gash.bleeding) + has(deep burn)", 4),
        ("healer.medicine + Healer's Medicine + healer.Medicine", 12),
        ("not fed", 1),
        ("not unfed", 0),
        ("yes + no", 1),
    ],
)
def test_a_formula_comes_to_its_exact_value(text, value):
    assert parse(text, NAMES).value(VALUES) == value


def test_dice_are_found_in_the_order_written_and_their_totals_are_inputs():
    formula = parse("2d6 + d4 * (level)D8 - 1d(con * 5) + d% + level d6", NAMES)
    assert formula.dice(VALUES) == (Dice(2, 6), Dice(1, 4), Dice(3, 8), Dice(1, 10), Dice(1, 100), Dice(3, 6))
    assert formula.value(VALUES, [7, 2, 10, 5, 50, 3]) == 7 + 2 * 10 - 5 + 50 + 3


def test_a_roll_is_asked_for_once_and_only_if_it_matters():
    asked = []

    def roll(place, dice):
        asked.append((place, dice))
        return 3

    assert parse("if(hp, 1d4, 1d6) + (hp)d8", NAMES).worked(VALUES, roll)[0] == 3
    assert asked == [(1, Dice(1, 6))]


@pytest.mark.parametrize(
    ("text", "rolls", "words", "worked"),
    [
        ("5", [], "5", (5, "")),
        ("-5", [], "−5", (-5, "")),
        ("con", [], "Con", (2, "")),
        ("2d6+con", [7], "2d6 + Con", (9, "9: 7 rolled, +2 for Con")),
        ("(level)d6", [9], "(Level)d6", (9, "9 rolled on 3d6")),
        ("2*(con+1)", [], "2 × (Con + 1)", (6, "6: 2 × (Con 2 + 1)")),
        ("level/2", [], "Level ÷ 2", (1, "1: half of Level 3, rounded down")),
        ("up(level/2)", [], "Level ÷ 2, rounded up", (2, "2: half of Level 3, rounded up")),
        ("max(1, con-5)", [], "Con − 5, at least 1", (1, "1: Con 2, −5, but at least 1")),
        ("min(con, level)", [], "the lower of Con and Level", (2, "")),
        ("if(not has(gash), 1, con)", [], "1 if has no Gash, otherwise Con", (2, "")),
    ],
)
def test_the_arithmetic_is_shown_in_words(text, rolls, words, worked):
    formula = parse(text, NAMES)
    assert (formula.in_words(), formula.worked(VALUES, rolls)) == (words, worked)


def test_labels_can_be_respelt_as_ids():
    formula = parse("Max Hit Points/2 + count(Deep Burn)", NAMES)
    assert formula.by_id == "max_hp/2 + count(burn)"
    assert formula.names == {"max_hp", count_of("burn")}


@pytest.mark.parametrize(
    ("text", "rolls", "message"),
    [
        ("", [], "is empty"),
        ("levl + 1", [], "“levl” is not known here. Did you mean “level”?"),
        ("has(gsh)", [], "Did you mean “gash”?"),
        ("gash", [], "Write has(gash) or count(gash)."),
        ("mx(1, 2)", [], "is not a function. Did you mean “max”?"),
        ("up(1, 2)", [], "is written as up(a / 2)"),
        ("1 +", [], "A number or a name is missing at the end."),
        ("(1", [], "“)” is missing at the end."),
        ("1)", [], "never opened"),
        ("2 con", [], "missing before “con”"),
        ("2 ^ 3", [], "“^” has no meaning"),
        ("__import__('os')", [], "“_” has no meaning"),
        ("con / hp", [], "divides by zero"),
        ("999999 * 999999 * 999999", [], "over the limit of 1,000,000,000,000"),
        ("1 / 999999 / 999999 / 999999", [], "too fine"),
        ("1+" * 250 + "1", [], "limit of 500 characters"),
        ("(" * 21 + "1" + ")" * 21, [], "limit of 20 deep"),
        ("-" * 400 + "1", [], "limit of 20 deep"),
        ("not " * 100 + "1", [], "limit of 20 deep"),
        ("101d6", [], "limit of 100 dice"),
        ("1d0", [], "from 1 to 1,000 sides"),
        ("(1d4)d6", [], "how many dice"),
        ("d4" + "+d4" * 20, [], "limit of 20 rolls"),
        ("2d6", [], "Roll 2d6 and give the result."),
        ("2d6", [13], "2d6 gives 2 to 12, not 13."),
    ],
)
def test_a_fault_is_named(text, rolls, message):
    with pytest.raises(FormulaError) as caught:
        parse(text, NAMES).value(VALUES, rolls)
    assert message in str(caught.value)


@pytest.mark.parametrize(
    ("text", "rolls", "seconds"),
    [
        ("10 minutes", [], 600),
        ("2h30m", [], 9000),
        ("1 day, 2 hours and 3 rounds", [], DAY + 2 * HOUR + 18),
        ("1d6h", [], DAY + 6 * HOUR),
        ("1d6 hours", [4], 4 * HOUR),
        ("1d6x10 min", [4], 2400),
        ("1d4 + 1 days", [2], 3 * DAY),
        ("level days", [], 3 * DAY),
        ("max(7 - con, 1) days", [], 5 * DAY),
        ("15 / level / 7 minutes", [], 42),
        ("hp - 1 days", [], 0),
    ],
)
def test_a_length_is_a_formula_and_a_unit(text, rolls, seconds):
    assert parse_length(text, NAMES).amount(6, VALUES, rolls) == seconds


def test_a_length_shows_its_arithmetic_and_may_count_story_beats():
    assert parse_length("7 - con days", NAMES).shown(VALUES) == "5 days: 7, −2 for Con"
    assert parse_length("7 days", NAMES).shown(VALUES) == ""
    length = parse_length("con Scenes", NAMES, {"scenes": "scene"})
    assert (length.beat, length.amount(6, VALUES)) == ("scene", 2)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("5", "Give a number and a unit"),
        ("5 huors", "Did you mean “hours”?"),
        ("999999 weeks", "limit of 1,000 years"),
        ("1 scene 2 hours", "cannot be added"),
    ],
)
def test_a_bad_length_is_named(text, message):
    with pytest.raises(FormulaError) as caught:
        parse_length(text, NAMES, {"scene": "scene"}).amount(6, VALUES)
    assert message in str(caught.value)


def _joined(parts):
    (left, a), sign, (right, b) = parts
    if sign == "/" and not b:
        sign = "+"
    if sign in ("min", "max"):
        return f"{sign}({left}, {right})", min(a, b) if sign == "min" else max(a, b)
    return f"({left} {sign} {right})", a / b if sign == "/" else {"+": a + b, "-": a - b, "*": a * b}[sign]


SUMS = st.recursive(
    st.integers(-9, 9).map(lambda n: (str(n), Fraction(n))) | st.just(("Con", Fraction(2))),
    lambda inner: st.tuples(inner, st.sampled_from([*"+-*/", "min", "max"]), inner).map(_joined),
    max_leaves=10,
)


@given(SUMS)
@settings(max_examples=200)
def test_any_sum_agrees_with_fractions_and_so_do_its_words(case):
    text, value = case
    formula = parse(text, NAMES)
    assert (formula.value(VALUES), formula.whole(VALUES)) == (value, math.floor(value))
    if "m" not in text:
        assert parse(formula.in_words(), NAMES).value(VALUES) == value


PIECES = "( ) , + - * / = < % d 1 0 2.5 999999 d6 con hp if then else not and or min up has gash days x é"


@given(st.lists(st.sampled_from([*PIECES.split(), " "]), max_size=12), st.sampled_from(["", " "]))
@settings(max_examples=400)
def test_any_text_is_worked_out_or_refused_in_a_sentence(pieces, gap):
    for read in (
        lambda text: parse(text, NAMES).worked(VALUES, lambda _, dice: dice.lowest),
        lambda text: (parse_length(text, NAMES).amount(6, VALUES, lambda _, dice: dice.lowest), ""),
    ):
        try:
            assert type(read(gap.join(pieces))[0]) is int
        except FormulaError as error:
            assert str(error).endswith((".", "?"))
