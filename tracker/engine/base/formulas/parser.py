"""From tokens to a tree, by recursive descent."""

from collections.abc import Callable
from fractions import Fraction
from itertools import pairwise, takewhile

from tracker.engine.base.durations import parse_duration
from tracker.engine.base.formulas.arithmetic import checked, dice_of
from tracker.engine.base.formulas.names import (
    MAX_WORDS,
    ROUND,
    Names,
    UnknownName,
    Vocabulary,
    count_of,
    did_you_mean,
    since_of,
)
from tracker.engine.base.formulas.tokens import Token
from tracker.engine.base.formulas.tree import (
    COMPARISONS,
    LEVELS,
    MAX_DEPTH,
    MAX_DICE_TERMS,
    Call,
    Chain,
    Constant,
    Count,
    FormulaError,
    Name,
    Node,
    Roll,
)
from tracker.engine.base.wording import quoted

_FUNCTIONS = {
    "min": (range(2, 100), "min(a, b)"),
    "max": (range(2, 100), "max(a, b)"),
    "up": (range(1, 2), "up(a / 2)"),
    "down": (range(1, 2), "down(a / 2)"),
    "if": (range(3, 4), "if(test, a, b)"),
}
_TRUTHS = {"yes": 1, "true": 1, "no": 0, "false": 0}
_TIMES = ("x", "of")
_KEYWORDS = ("and", "or", "not", "if", "then", "else", *_TIMES)
_END = Token("end", "", 0, 0)
_ONE = Constant(1, "1")


class Parser:
    """Reads expressions from the tokens, and notes the names and dice that it meets."""

    def __init__(self, tokens: list[Token], names: Names) -> None:
        self._tokens, self._names = tokens, names
        self._at = self._depth = 0
        self._reads_time = any((word.means, sign.means) == ("since", "(") for word, sign in pairwise(tokens))
        self.rolls: list[Roll] = []
        self.used: set[str] = set()
        self.spellings: list[tuple[int, int, str]] = []
        """Where each name stands in the text, with its id."""

    def peek(self, ahead: int = 0) -> Token:
        at = self._at + ahead
        return self._tokens[at] if at < len(self._tokens) else _END

    def take(self) -> Token:
        self._at += 1
        return self.peek(-1)

    def skip(self, sign: str) -> bool:
        found = self.peek().means == sign
        self._at += found
        return found

    def finish(self) -> None:
        if (token := self.peek()).means == ")":
            raise FormulaError("A bracket is closed that was never opened.")
        if token.kind != "end":
            raise FormulaError(f"A sign such as + or × is missing before {quoted(token.text)}.")

    def expression(self) -> Node:
        return self._deeper(lambda: self._chain(0))

    def _deeper(self, read: Callable[[], Node]) -> Node:
        if self._depth > MAX_DEPTH:
            raise FormulaError(f"The formula is nested over the limit of {MAX_DEPTH} deep.")
        self._depth += 1
        node = read()
        self._depth -= 1
        return node

    def _expect(self, sign: str) -> None:
        if not self.skip(sign):
            place = f"before {quoted(self.peek().text)}" if self.peek().text else "at the end"
            raise FormulaError(f"{quoted(sign)} is missing {place}.")

    def _chain(self, level: int) -> Node:
        if level == len(LEVELS):
            return self._signed()
        if LEVELS[level] is COMPARISONS and not self._starts_long_name() and self.skip("not"):
            return Call("not", (self._deeper(lambda: self._chain(level)),))
        first, rest = self._chain(level + 1), []
        while (sign := "*" if self.peek().means in _TIMES else self.peek().means) in LEVELS[level]:
            self.take()
            rest.append((sign, self._chain(level + 1)))
        return Chain(first, tuple(rest)) if rest else first

    def _signed(self) -> Node:
        if self.skip("-"):
            return Call("-", (self._deeper(self._signed),))
        if self.skip("+"):
            return self._deeper(self._signed)
        before = len(self.rolls)
        node = _ONE if self.peek().kind == "die" else self._atom()
        node = self._roll(node, before) if self.peek().kind == "die" else node
        return self._in_seconds(node) if self._reads_time else node

    def _in_seconds(self, amount: Node) -> Node:
        """The amount times the unit of time that follows it, if one does."""
        unit = self.peek()
        if unit.kind != "word" or unit.means in _KEYWORDS:
            return amount
        try:
            seconds = parse_duration(f"1 {unit.means}", 1)
        except ValueError:
            return amount
        self.take()
        if unit.means.startswith("r"):
            self.used.add(ROUND)
            return Chain(amount, (("*", Name(ROUND, "a round")),))
        if isinstance(amount, Constant):
            return Constant(checked(amount.value * seconds), f"{amount.text} {unit.text}")
        return Chain(amount, (("*", Constant(seconds, f"1 {unit.means.removesuffix('s') or 's'}")),))

    def _roll(self, number: Node, before: int) -> Roll:
        self.take()
        sides = Constant(100, "100") if self.skip("%") else self._atom()
        if len(self.rolls) > before:
            raise FormulaError("Dice cannot say how many dice to roll, or which.")
        if before == MAX_DICE_TERMS:
            raise FormulaError(f"The formula is over the limit of {MAX_DICE_TERMS} rolls.")
        if isinstance(number, Constant) and isinstance(sides, Constant):
            if not isinstance(number.value, int) or not isinstance(sides.value, int):
                raise FormulaError("Dice come in whole numbers.")
            dice_of(number.value, sides.value)
        self.rolls.append(Roll(before, number, sides))
        return self.rolls[-1]

    def _atom(self) -> Node:
        token = self.peek()
        if token.kind == "number":
            self.take()
            if self.skip("%"):
                return Constant(checked(Fraction(token.text) / 100), f"{token.text}%")
            return Constant(checked(Fraction(token.text)), token.text)
        if self.skip("("):
            node = self.expression()
            self._expect(")")
            return node
        if token.kind == "word":
            return self._word(token)
        place = f"before {quoted(token.text)}" if token.text else "at the end"
        raise FormulaError(f"A number or a name is missing {place}.")

    def _word(self, token: Token) -> Node:
        word, opens = token.means, self.peek(1).means == "("
        if word == "if" and not (opens and self._has_commas()) and not self._starts_long_name():
            return self._if_then_else()
        if opens and word in _FUNCTIONS:
            return self._call()
        if opens and word in ("has", "count"):
            return self._count()
        if opens and word == "since":
            return self._since()
        if key := self._name(self._names.values):
            self.used.add(key)
            return Name(key, self._names.values.labels[key])
        if word == "has":
            return self._has_without_brackets()
        if word in _TRUTHS:
            self.take()
            return Constant(_TRUTHS[word], "yes" if _TRUTHS[word] else "no")
        if word in _KEYWORDS:
            raise FormulaError(f"A number or a name is missing before {quoted(token.text)}.")
        if opens:
            known = (*_FUNCTIONS, "has", "count")
            raise FormulaError(f"{quoted(token.text)} is not a function.{did_you_mean(word, known)}")
        if thing := self._names.things.leading(self._words()):
            raise FormulaError(
                f"{quoted(token.text)} is not a number. Write has({thing[0]}) or count({thing[0]})."
            )
        raise self._unknown(self._names.values, "is not known here")

    def _words(self) -> list[str]:
        ahead = self._tokens[self._at : self._at + MAX_WORDS]
        return [token.text for token in takewhile(lambda token: token.kind in ("word", "number"), ahead)]

    def _starts_long_name(self) -> bool:
        """Whether a keyword here is only the first word of a label, such as `Not fed`."""
        if self.peek().means not in _KEYWORDS:
            return False
        found = self._names.values.leading(self._words())
        return found is not None and found[1] > 1

    def _name(self, among: Vocabulary) -> str | None:
        if not (found := among.leading(self._words())):
            return None
        key, count = found
        self.spellings.append((self.peek().start, self.peek(count - 1).end, key))
        self._at += count
        return key

    def _unknown(self, among: Vocabulary, complaint: str) -> FormulaError:
        words = list(takewhile(lambda word: word.casefold() not in _KEYWORDS, self._words()))
        typed = " ".join(words) or self.peek().text
        return UnknownName(f"{quoted(typed)} {complaint}.", typed, among.labels)

    def _has_commas(self) -> bool:
        """Tells `if(a, b, c)` from `if (a) then b else c`."""
        depth = 0
        for token in self._tokens[self._at + 1 :]:
            depth += (token.text == "(") - (token.text == ")")
            if depth == 0 or (depth == 1 and token.text == ","):
                return depth == 1
        return False

    def _if_then_else(self) -> Call:
        self.take()
        test = self.expression()
        self._expect("then")
        chosen = self.expression()
        self._expect("else")
        return Call("if", (test, chosen, self.expression()))

    def _call(self) -> Call:
        function = self.take().means
        self.take()
        arguments = [self.expression()]
        while self.skip(","):
            arguments.append(self.expression())
        self._expect(")")
        counts, example = _FUNCTIONS[function]
        if len(arguments) not in counts:
            raise FormulaError(f"{quoted(function)} is written as {example}.")
        return Call(function, tuple(arguments))

    def _count(self) -> Count:
        function = self.take().means
        self.take()
        count = self._counted(function)
        self._expect(")")
        return count

    def _has_without_brackets(self) -> Count:
        """`has Major wound`, which is spelt by id as `has(major_wound)`."""
        word = self.take()
        count = self._counted("has")
        _, end, key = self.spellings.pop()
        self.spellings.append((word.end, end, f"({key})"))
        return count

    def _counted(self, function: str) -> Count:
        if not self._words():
            raise FormulaError(f"{quoted(function)} needs the name of what to look for.")
        if not (key := self._name(self._names.things)):
            raise self._unknown(self._names.things, "is not something that can be counted")
        self.used.add(count_of(key))
        return Count(key, self._names.things.labels[key], any=function == "has")

    def _since(self) -> Name:
        self._at += 2
        if not self._names.moments.labels:
            raise FormulaError(
                "Time can be read only in an action, a timer or an effect, in a game with a clock."
            )
        if not (key := self._name(self._names.moments)):
            raise self._unknown(self._names.moments, "is not something to count time from")
        self._expect(")")
        self.used.add(since_of(key))
        return Name(since_of(key), f"the time since {self._names.moments.labels[key]}")
