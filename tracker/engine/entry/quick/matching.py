"""Matching the first words of a line to names, verbs and labels."""

import re
from collections.abc import Collection, Iterable
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from tracker.engine.base.accents import unaccented
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import Json
from tracker.engine.base.wording import listed, quoted

FILLERS = ("for", "with", "by", "on", "to", "the", "and", "of", "a")
_PART = re.compile(r"[0-9]+|[^\W\d_]+")
_MOST_WORDS = 8


class Phrase(NamedTuple):
    """A name or a verb, and what it stands for."""

    text: str
    means: Json


class Fit(IntEnum):
    """How well typed words fit a phrase, the best first. The examples are for Sgt Jäger."""

    EXACT = 0
    WHOLE = 1
    """`sgt jager`"""
    WORDS = 2
    """`jager`"""
    STARTS = 3
    """`sg`, `jag`, `s j`"""


class Match(NamedTuple):
    meanings: list[Json]
    """More than one means that the words do not say which."""
    length: int
    """In words."""
    fit: Fit


def leading(
    words: list[str],
    phrases: Iterable[Phrase],
    at_worst: Fit = Fit.WHOLE,
    *,
    anywhere: bool = True,
    reserved: Collection[str] = (),
) -> Match | None:
    """What the first words may mean. The longest match wins, and then the best fit.

    Unless `anywhere`, they must begin at a phrase's first word. A `reserved` word is never the start of a later one.
    """
    phrases = list(phrases)
    longest = max((len(phrase.text.split()) for phrase in phrases), default=0)
    for count in range(min(len(words), longest + 1, _MOST_WORDS), 0, -1):
        if any(word.endswith((",", ";")) for word in words[: count - 1]):
            at_best = Fit.EXACT  # a comma ends a name, unless the name holds it
        else:
            at_best = Fit.WORDS if any(bare(word) in reserved for word in words[1:count]) else Fit.STARTS
        typed = " ".join(words[:count]).rstrip(",;")
        given = _parts_typed(typed)
        fits = [(_fit(typed, given, phrase.text, anywhere), phrase.means) for phrase in phrases]
        best = min((fit for fit, _ in fits if fit is not None), default=None)
        if best is not None and best <= min(at_worst, at_best):
            found = [means for fit, means in fits if fit == best]
            return Match(
                [meaning for place, meaning in enumerate(found) if meaning not in found[:place]], count, best
            )
    return None


def bare(word: str) -> str:
    return unaccented(word).rstrip(",;")


def could_be(words: list[str], readings: Iterable[str], advice: str = "") -> Refusal:
    typed = quoted(" ".join(words).rstrip(",;"))
    return Refusal(f"{typed} could be {listed(readings, 'or', most=5)}. {advice}".strip())


@lru_cache(maxsize=4096)
def _parts(text: str) -> tuple[str, ...]:
    return tuple(_PART.findall(unaccented(text)))


def _parts_typed(typed: str) -> tuple[str, ...]:
    """Its words and numbers, or none if it holds a sign: `bandit -2` is not Bandit 2."""
    if re.search(r"(?:^|\s)[+−*/-]|[0-9][+−*/-]", typed) or not all(map(_parts, typed.split())):
        return ()
    return _parts(re.sub(r"['’]s$", "", typed))


def _fit(typed: str, given: tuple[str, ...], text: str, anywhere: bool) -> Fit | None:
    if typed.casefold() == text.casefold():
        return Fit.EXACT
    parts = _parts(text)
    if not given or given[-1] not in "".join(parts):
        return None
    if given == parts or _parts(typed) == parts or given == ("".join(parts),):
        return Fit.WHOLE
    if given[0].isdigit():
        return None
    places = range(len(parts) - len(given) + 1)
    runs = [parts[place : place + len(given)] for place in (places if anywhere else places[:1])]
    if given in runs:
        return Fit.WORDS
    if any(all(map(_starts, run, given)) for run in runs):
        return Fit.STARTS
    if (
        1 < len(given) < len(parts)
        and given[-1].isdigit()
        and given[-1] == parts[-1]
        and all(map(_starts, parts, given[:-1]))
    ):
        return Fit.STARTS  # `g1` for Goblin Warrior 1
    joined = ("".join(parts[place:]) for place in range(len(parts) if anywhere else 1))  # `obr` for O'Brien
    return (
        Fit.STARTS if len(given) == 1 and any(spelling.startswith(given[0]) for spelling in joined) else None
    )


def _starts(part: str, given: str) -> bool:
    return part == given if given.isdigit() else part.startswith(given)
