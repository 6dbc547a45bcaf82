"""Typed numbers: `5`, `4+3`, `2d6 + 1`, `1d4 days`. Dice are rolled here, so that a step holds only the total."""

import re
from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from tracker.engine.base.dice import Dice, read_rolled_length
from tracker.engine.base.durations import parse_duration
from tracker.engine.base.formulas import FormulaError, parse
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import Json

Roll: TypeAlias = Callable[[int, Dice], int]
"""The total of some dice, given their place among those of the line."""

NUMBER = re.compile(r"[+−-]?[0-9]{1,15}")
SIGNS = ("+", "-", "−")
_OPERATORS = (*SIGNS, "*", "×", "/", "÷")
_SUM = re.compile(r"[+−-]?\(*(?:[0-9]|d[0-9%])(?:[0-9()+−*×x/÷%-]|d[0-9%])*", re.IGNORECASE)
_MOST_WORDS_OF_TIME = 6


class Taken(NamedTuple):
    text: str
    """As if the total had been typed."""
    length: int
    """In words."""


def is_sum(word: str) -> bool:
    return bool(_SUM.fullmatch(word.rstrip(",;")))


def is_time(words: list[str]) -> bool:
    text = " ".join(words).rstrip(",;")
    try:
        parse_duration(text, 1)
    except ValueError:
        return bool(read_rolled_length(text))
    return True


def time_words(words: list[str]) -> int:
    """How many of the first words are a length of time."""
    counts = range(min(len(words), _MOST_WORDS_OF_TIME), 0, -1)
    return next((count for count in counts if is_time(words[:count])), 0)


def sum_words(words: list[str]) -> int:
    """How many of the first words are one sum. `4 + 3` is, but `4 +3` is two numbers."""
    count = int(bool(words) and is_sum(words[0]))
    while 0 < count < len(words) and not words[count - 1].endswith((",", ";")):
        goes_on = words[count - 1].endswith(_OPERATORS) and is_sum(words[count])
        if not goes_on and words[count] not in _OPERATORS:
            break
        count += 1
    return count


class Sums:
    """Works out the sums of one line, and keeps their arithmetic to be shown."""

    def __init__(self, roll: Roll | None) -> None:
        self._roll, self._rolled = roll, 0
        self.shown: list[str] = []

    def number(self, words: list[str]) -> Taken:
        """The sum that the words start with. A sign before it is kept, and is not part of the arithmetic."""
        count = sum_words(words)
        text = " ".join(words[:count]).rstrip(",;")
        if NUMBER.fullmatch(text):
            return Taken(text, count)
        sign = text[0] if text.startswith(SIGNS) else ""
        if text.endswith(_OPERATORS):
            raise Refusal(f"Expected a number after {text}", cause="missing")
        try:
            total, working = parse(text.removeprefix(sign)).equation(lambda _, dice: self._total(dice))
        except FormulaError as fault:
            raise Refusal(str(fault)) from None
        if total < 0:
            raise Refusal(f"{working}, which is less than nothing.")
        self.shown += [working] if working else []
        return Taken(f"{sign}{total}", count)

    def time(self, words: list[str], read: Callable[[str], Json] = str) -> Taken:
        """The length of time that the words start with. `read` may first rewrite it, as a box would."""
        count = time_words(words)
        text = read(" ".join(words[:count]).rstrip(",;"))
        if not (rolled := read_rolled_length(text)):
            return Taken(text, count)
        total = f"{self._total(rolled[0])} {rolled[1]}"
        self.shown.append(f"{text} = {total}")
        return Taken(total, count)

    def _total(self, dice: Dice) -> int:
        if self._roll is None:
            raise Refusal(f"Roll {dice}, and type the total.")
        self._rolled += 1
        return self._roll(self._rolled, dice)
