"""Options that are formulas or dice, and the form that finds them."""

import pytest

from tracker.engine.model.house_rules import SheetFormula, dice_of

CAP = SheetFormula(max_hits="max HITS", level="Level")


def test_a_formula_is_kept_by_ids_and_shows_its_arithmetic():
    text = CAP.check.func("Max HITS / 5")
    value, arithmetic = CAP.worked(text, {"max_hits": 17})
    assert (text, value) == ("max_hits / 5", 3)
    assert arithmetic == "3: max HITS 17 ÷ 5, rounded down"


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ("levle", "Did you mean"),
        ("1d6", "average"),
        (-2, "below 0"),
        ("level / 0", "zero"),
        (True, "neither"),
    ],
)
def test_a_bad_formula_is_refused_with_its_cause(given, cause):
    with pytest.raises(ValueError, match=cause):
        CAP.check.func(given)


def test_a_formula_that_fails_for_one_sheet_counts_as_nothing_and_says_so():
    value, arithmetic = CAP.worked(CAP.check.func("10 / level"), {"level": 0})
    assert (value, arithmetic.endswith("It counts as 0.")) == (0, True)


def test_what_is_not_dice_is_refused_with_an_example():
    assert dice_of("1D6 x 10").highest == 60
    with pytest.raises(ValueError, match="like 1d6"):
        dice_of("six")
