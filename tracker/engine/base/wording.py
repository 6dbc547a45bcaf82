"""Small pieces of English."""

import re
from collections.abc import Iterable


def counted(number: int, noun: str, plural: str = "") -> str:
    """`1 day`, `3 days`."""
    return f"{signed(number) if number < 0 else number} {noun if number == 1 else plural or noun + 's'}"


def signed(number: int) -> str:
    """`+3`, `−2`, `0`."""
    return f"{number:+}".replace("-", "−") if number else "0"


def listed(items: Iterable[str], last: str = "and", most: int = 12) -> str:
    """`Ana, Brom and Cyr`; a list longer than `most` ends in a count."""
    words = list(items)
    if len(words) > most:
        words[most - 1 :] = [f"{len(words) - most + 1} more"]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def quoted(value: object) -> str:
    """What somebody typed, on one line and short enough for a message."""
    text = " ".join(str(value)[:200].encode(errors="replace").decode().split())
    return f"“{text if len(text) <= 60 else text[:59] + '…'}”"


def label_of(key: str) -> str:
    """A field's name as a person reads it: `max_health` is `Max health`."""
    words = (word.upper() if word in ("gm", "sp", "exp", "dr") else word for word in key.split("_"))
    return capitalised(" ".join(words))


_SINGULARS = {"dice": "die", "feet": "foot", "people": "person", "lives": "life"}
_SOUNDS_LIKE_A_VOWEL = re.compile(
    r"(?!uni|us[eu]|eu|one\b|once)[aeiou]|hour|hono|heir|8|1[18]\b", re.IGNORECASE
)


def singular(noun: str) -> str:
    """`Hit Points` as `Hit Point`, and `Days to mend` as `Day to mend`. `Stress` stays as it is."""
    head, *rest = re.split(r"( (?:of|to|in|for) )", noun, maxsplit=1)
    before, space, word = head.rpartition(" ")
    if irregular := _SINGULARS.get(word.lower()):
        word = irregular.title() if word.istitle() else irregular
    elif re.search("(ss|x|ch|sh)es$", word):
        word = word[:-2]
    elif re.search("..[^aeiou]ies$", word):
        word = f"{word[:-3]}y"
    elif re.search("[a-z]{2}[^siuao]s$", word, re.IGNORECASE):
        word = word[:-1]
    return "".join((before, space, word, *rest))


def amount_of(number: int, label: str) -> str:
    """`3 Hit Points`, `1 Hit Point`, `2 Stress`: for a label that a game gives in the plural, or as a mass."""
    return counted(number, singular(label), label)


def with_article(noun: str) -> str:
    """`a scene`, `an encounter`, and a plural such as `Hours of rest` as it is."""
    return noun if singular(noun) != noun else f"{'an' if _SOUNDS_LIKE_A_VOWEL.match(noun) else 'a'} {noun}"


def said_of_several(words: str) -> str:
    """Words that begin with a verb, for a subject in the plural: `is no longer` as `are no longer`."""
    verb, space, rest = words.partition(" ")
    return f"{ {'is': 'are', 'has': 'have'}.get(verb, verb.removesuffix('s')) }{space}{rest}"


def in_figures(number: int) -> str:
    """`3`, `−2`."""
    return signed(number).removeprefix("+")
