"""Formulas and lengths of time that have been read, and what can be asked of them."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from types import MappingProxyType

from tracker.engine.base.dice import Dice
from tracker.engine.base.durations import LONGEST, parse_duration
from tracker.engine.base.formulas.arithmetic import Rolls, Values, Working
from tracker.engine.base.formulas.explaining import explanation
from tracker.engine.base.formulas.names import NO_NAMES, Names, did_you_mean
from tracker.engine.base.formulas.parser import Parser
from tracker.engine.base.formulas.tokens import Token, tokens_of
from tracker.engine.base.formulas.tree import Call, Chain, Constant, Exact, FormulaError, Name, Node, Roll
from tracker.engine.base.formulas.words import Wording, figure
from tracker.engine.base.values import MAX_SKIP_YEARS
from tracker.engine.base.wording import quoted

_NOTHING: Mapping[str, Exact] = MappingProxyType({})
_UNITS = ("rounds", "seconds", "minutes", "hours", "days", "weeks")


@dataclass(frozen=True)
class _Read:
    text: str
    by_id: str
    """The text with each name spelt as its id, which outlasts a change of label."""
    names: frozenset[str]
    """The keys that it may ask its values for."""
    rolls: tuple[Roll, ...]

    def dice(self, values: Values = _NOTHING) -> tuple[Dice, ...]:
        """Each dice term, in the order written. Values matter only to dice such as `(level)d6`."""
        return tuple(map(Working(values, ()).dice, self.rolls))


@dataclass(frozen=True)
class Formula(_Read):
    """Every method that takes values raises `FormulaError` for a division by zero, a huge value or a bad roll."""

    tree: Node

    @property
    def plain(self) -> bool:
        """It is one number or one name, and has no arithmetic."""
        return isinstance(self.tree, Constant | Name)

    def value(self, values: Values = _NOTHING, rolls: Rolls = ()) -> Exact:
        return Working(values, rolls).value(self.tree)

    def whole(self, values: Values = _NOTHING, rolls: Rolls = ()) -> int:
        """The value, rounded down."""
        return math.floor(self.value(values, rolls))

    def holds(self, values: Values = _NOTHING, rolls: Rolls = ()) -> bool:
        return bool(self.value(values, rolls))

    def in_words(self) -> str:
        """`max HITS ÷ 2, rounded up`."""
        return Wording().of(self.tree)

    def with_values(self, values: Values) -> str:
        """`1 + Tier 2`."""
        return Wording(Working(values, ())).of(self.tree)

    def equation(self, rolls: Rolls) -> tuple[int, str]:
        """The whole value, and a sum that the GM typed with its answer: `2d6 (7) + 1 = 8`. A plain number has none."""
        working = Working(_NOTHING, rolls)
        value = working.value(self.tree)
        whole, words = math.floor(value), Wording(working).of(self.tree)
        if value != whole:
            return whole, f"{words} = {figure(value)}, rounded down to {figure(whole)}"
        if words == figure(whole):
            return whole, ""
        return whole, f"{words} = {figure(whole)}" if isinstance(self.tree, Call | Chain) else words

    def worked(self, values: Values = _NOTHING, rolls: Rolls = (), unit: str = "") -> tuple[int, str]:
        """The whole value and how it came about, `9 HP: 7 rolled, +2 for Con`. A plain number has no account."""
        working = Working(values, rolls)
        return math.floor(working.value(self.tree)), explanation(self.tree, working, unit)


@dataclass(frozen=True)
class Length(_Read):
    """A length of time: one or more formulas, each with its unit."""

    terms: tuple[tuple[Node, str], ...]
    beat: str | None
    """The story beat that it counts, if it is not on the clock."""

    @property
    def is_fixed(self) -> bool:
        """Whether it is time on the clock that depends on no name and no roll."""
        return not (self.beat or self.names or self.rolls)

    def amount(self, round_seconds: int, values: Values = _NOTHING, rolls: Rolls = ()) -> int:
        """Seconds, or else beats. Rounded down, and never less than none."""
        return self._total(round_seconds, Working(values, rolls))

    def in_words(self) -> str:
        """`(7 − Toughness, at least 1) days`."""
        return self._worded(Wording())

    def worked(self, round_seconds: int, values: Values = _NOTHING, rolls: Rolls = ()) -> tuple[int, str]:
        """The amount and how it came about, `5 days: 7, −2 for Toughness`. A plain length has no account."""
        working = Working(values, rolls)
        amount = self._total(round_seconds, working)
        if len(self.terms) == 1:
            return amount, explanation(self.terms[0][0], working, self.terms[0][1])
        return amount, self._worded(Wording(working)) if self.names or self.rolls else ""

    def shown(self, values: Values = _NOTHING, rolls: Rolls = ()) -> str:
        """The arithmetic alone."""
        return self.worked(1, values, rolls)[1]

    def _total(self, round_seconds: int, working: Working) -> int:
        total = sum(
            working.value(node) * (1 if self.beat else parse_duration(f"1 {unit}", round_seconds))
            for node, unit in self.terms
        )
        if total > LONGEST:
            raise FormulaError(f"{quoted(self.text)} comes to over the limit of {MAX_SKIP_YEARS:,} years.")
        return max(math.floor(total), 0)

    def _worded(self, wording: Wording) -> str:
        return " ".join(f"{wording.tight(node)} {unit}" for node, unit in self.terms)


def _respelt(text: str, parser: Parser) -> str:
    for start, end, key in reversed(parser.spellings):
        text = text[:start] + key + text[end:]
    return text


def parse(text: str, names: Names = NO_NAMES) -> Formula:
    """Read a formula, or raise `FormulaError` with the cause and the likely mend."""
    if not (tokens := tokens_of(text)):
        raise FormulaError("The formula is empty.")
    parser = Parser(tokens, names)
    tree = parser.expression()
    parser.finish()
    return Formula(text, _respelt(text, parser), frozenset(parser.used), tuple(parser.rolls), tree)


def parse_length(text: str, names: Names = NO_NAMES, beats: Mapping[str, str] | None = None) -> Length:
    """Read `2h 30m` or `1d4 + level days`. `beats` maps further units, in lower case, to the beats that they count."""
    beats = beats or {}
    tokens = tokens_of(text)
    if len(tokens) == 1 and (tokens[0].means in beats or f"{tokens[0].means}s" in _UNITS):  # `every round`
        return replace(parse_length(f"1 {text.strip()}", names, beats), text=text)
    if len(tokens) < 2 or tokens[-1].kind != "word":
        raise FormulaError(
            f"{quoted(text)} is not a length of time. Give a number and a unit, such as 2 hours."
        )
    # The last word is set aside, or `level days` could be read as a name with no unit.
    last = _unit(tokens.pop(), beats)
    parser, terms = Parser(tokens, names), []
    node = parser.expression()
    while parser.peek().kind == "word" and parser.peek(1).kind != "end":
        terms.append((node, _unit(parser.take(), beats)))
        parser.skip(",")
        parser.skip("and")
        node = parser.expression()
    parser.finish()
    terms.append((node, last))
    if len(terms) > 1 and any(unit in beats for _, unit in terms):
        raise FormulaError("Story beats cannot be added to another length of time.")
    used, rolls = frozenset(parser.used), tuple(parser.rolls)
    return Length(text, _respelt(text, parser), used, rolls, tuple(terms), beats.get(last))


def _unit(token: Token, beats: Mapping[str, str]) -> str:
    if token.means not in beats:
        try:
            parse_duration(f"1 {token.means}", 1)
        except ValueError:
            mend = did_you_mean(token.text, (*_UNITS, *beats))
            raise FormulaError(f"{quoted(token.text)} is not a unit of time.{mend}") from None
    return token.means
