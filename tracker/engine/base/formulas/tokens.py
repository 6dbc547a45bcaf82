"""Splitting a formula into numbers, words and signs."""

import re
from typing import Literal, NamedTuple, cast

from tracker.engine.base.formulas.tree import MAX_LENGTH, FormulaError
from tracker.engine.base.wording import quoted

Kind = Literal["number", "die", "word", "sign", "end"]

_LETTER = r"[^\W\d_]"
_TOKEN = re.compile(
    rf"""\s*(?:
      (?P<number> [0-9]+(?:\.[0-9]+)? | \.[0-9]+ )
      # `1d6h` is a day and six hours, and `1d6x10` is dice.
    | (?P<die> [dD] (?= \( | % | [0-9]+ (?: [xX][0-9] | (?!\w) ) ) )
      # Letters that follow a digit stop at the next digit, as in `2h30m`.
    | (?P<word> (?<=[0-9]){_LETTER}+(?=[0-9]) | {_LETTER}\w*(?:\.\w+)*(?:['’]s\b)? )
    | (?P<sign> [<>=!]= | <> | [-+*/()<>=,%×÷−–≤≥≠] )
    )""",
    re.VERBOSE,
)
_SAME_AS = {"×": "*", "÷": "/", "−": "-", "–": "-", "≤": "<=", "≥": ">=", "≠": "!=", "<>": "!=", "==": "="}


class Token(NamedTuple):
    kind: Kind
    text: str
    start: int
    end: int

    @property
    def means(self) -> str:
        """One spelling for each sign and word."""
        return _SAME_AS.get(self.text) or self.text.casefold()


def tokens_of(text: str) -> list[Token]:
    if len(text) > MAX_LENGTH:
        raise FormulaError(f"The formula is over the limit of {MAX_LENGTH} characters.")
    tokens, at = [], 0
    while found := _TOKEN.match(text, at):
        kind = cast(Kind, found.lastgroup)
        tokens.append(Token(kind, found[kind], *found.span(kind)))
        at = found.end()
    if stray := text[at:].strip():
        raise FormulaError(f"{quoted(stray[0])} has no meaning in a formula.")
    return tokens
