"""One small language for rulebooks, house rules and typed sums. It is parsed here, and never run as Python."""

from tracker.engine.base.formulas.arithmetic import Rolls, Values
from tracker.engine.base.formulas.formula import Formula, Length, parse, parse_length
from tracker.engine.base.formulas.names import Names, count_of, did_you_mean
from tracker.engine.base.formulas.tree import Exact, FormulaError
from tracker.engine.base.formulas.words import figure

__all__ = [
    "Exact",
    "Formula",
    "FormulaError",
    "Length",
    "Names",
    "Rolls",
    "Values",
    "count_of",
    "did_you_mean",
    "figure",
    "parse",
    "parse_length",
]
