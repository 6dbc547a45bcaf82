"""Saying that someone has a condition, whose name may be an adjective (`Poisoned`) or a noun (`Exhaustion`)."""

import re
from collections.abc import Iterable

from tracker.engine.base.wording import listed

_ADJECTIVE = re.compile(
    r"(?!blessing|warning|\w*sting\b|\w*(?:speed|bleed)\b)"
    r"(?:\w{2,}(?:ed|ing|ous|ible|able|less)|prone|sick|ill|blind|deaf|mute|weak|drunk|down|dead|asleep|afraid|alert"
    r"|hidden|shaken|frozen|broken|taken|stuck|bound|hurt|hungry|thirsty|dizzy|angry|unstable|stable|on|off|at|in|out|under)"
    r"(?: (?:\d+|out|down|up|off)|(?<=\b(?:on|at|in)) .*|(?<=\b(?:off|out))[ -].*|(?<=under) .*)?",
    re.IGNORECASE,
)


def is_adjective(name: str) -> bool:
    """Whether it can follow “is”. Any other name follows “has”, which is seldom wrong."""
    return bool(_ADJECTIVE.fullmatch(name))


def is_now(name: str) -> str:
    """`is Frightened 2`, `has Exhaustion 1`."""
    return f"is {name}" if is_adjective(name) else f"has {name}"


def is_no_longer(name: str) -> str:
    return f"is no longer {name}" if is_adjective(name) else f"no longer has {name}"


def is_still(names: Iterable[str], *, plural: bool = False) -> str:
    """`is still Prone and Poisoned, and still has Mummy rot`."""
    names = list(names)
    adjectives = listed(filter(is_adjective, names), most=4)
    nouns = listed((name for name in names if not is_adjective(name)), most=4)
    parts = (
        adjectives and f"{'are' if plural else 'is'} still {adjectives}",
        nouns and f"still {'have' if plural else 'has'} {nouns}",
    )
    return ", and ".join(filter(None, parts))
