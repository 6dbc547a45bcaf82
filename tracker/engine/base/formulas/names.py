"""The names that a formula may use, found by id or by label in any case."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

from tracker.engine.base.formulas.tree import FormulaError
from tracker.engine.base.wording import listed, quoted

MAX_WORDS = 8
_BETWEEN_WORDS = re.compile(r"['’]s\b|[\s._]+")


def _plain(text: str) -> str:
    """`healer.max_hp` and `Healer’s Max HP` are the same words."""
    return " ".join(_BETWEEN_WORDS.sub(" ", text.casefold()).split())


def count_of(thing: str) -> str:
    """The key under which `has(thing)` and `count(thing)` look for their value."""
    return f"count({thing})"


def since_of(moment: str) -> str:
    """The key under which `since(moment)` looks for its seconds."""
    return f"since({moment})"


ROUND = "seconds(round)"
"""The key under which a time in rounds looks for the length of one."""


def nearest(typed: str, known: Iterable[str]) -> str | None:
    """The known word that was most likely meant, if any is close."""
    from difflib import get_close_matches

    choices = {word.casefold(): word for word in known}
    return next((choices[match] for match in get_close_matches(typed[:60].casefold(), choices, n=1)), None)


def did_you_mean(typed: str, known: Iterable[str]) -> str:
    """The end of a message about an unknown word, with its leading space: the nearest, or else a few choices."""
    choices = list({word.casefold(): word for word in known}.values())
    if meant := nearest(typed, choices):
        return f" Did you mean {quoted(meant)}?"
    return f" Use {listed(choices, 'or', most=8)}." if choices else ""


class UnknownName(FormulaError):
    """It keeps the parts of its message, so that a form can suggest a label where a file suggests an id."""

    def __init__(self, problem: str, typed: str, known: Mapping[str, str]) -> None:
        super().__init__(problem + did_you_mean(typed, known))
        self.problem, self.meant = problem, nearest(typed, known)


class Vocabulary:
    """Ids with their labels. An id wins over a label that reads the same."""

    def __init__(self, labels: Mapping[str, str], aliases: Mapping[str, str] | None = None) -> None:
        """`aliases` maps further spellings to ids. They are read, but never shown or suggested."""
        self.labels, self._aliases = labels, aliases or {}

    @cached_property
    def _ids(self) -> dict[str, str]:
        by_label = {_plain(label): key for key, label in reversed(list(self.labels.items()))}
        by_alias = {_plain(alias): key for alias, key in self._aliases.items() if key in self.labels}
        return by_alias | by_label | {_plain(key): key for key in self.labels}

    def leading(self, words: Sequence[str]) -> tuple[str, int] | None:
        """The id that the first words stand for, and how many they are. The longest match wins."""
        if len(words) == 1 and words[0] in self.labels:
            return words[0], 1
        for count in range(len(words), 0, -1):
            typed = " ".join(words[:count])
            if key := typed if typed in self.labels else self._ids.get(_plain(typed)):
                return key, count
        return None


class Names:
    """What a formula may speak of: `values`, `things` to count, and `moments` to time from, as labels by id."""

    def __init__(
        self,
        values: Mapping[str, str],
        things: Mapping[str, str] | None = None,
        moments: Mapping[str, str] | None = None,
        aliases: Mapping[str, str] | None = None,
    ) -> None:
        self.moments = Vocabulary(moments or {})
        self.values = Vocabulary(values, aliases)
        self.things = Vocabulary(things or {})


NO_NAMES = Names({})
