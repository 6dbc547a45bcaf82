"""Gathers the clauses of one page, what each of its fields does, and where each fault is shown."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby
from typing import TypeAlias

from tracker.engine.base.values import Json, Path
from tracker.engine.forms.blocks import Text
from tracker.engine.forms.drafts import Clause, DraftPage, Word
from tracker.systems.rulebook.editor.edited_rulebook import EditedRulebook
from tracker.systems.rulebook.format.fields import Fault

Said: TypeAlias = "Word | str | list[Said] | None"
"""None is left out, and a list stands for its members."""
NEW_LINE = Text("\n")
"""The sentence goes on, indented, on the next line."""


def _flat(parts: Iterable[Said]) -> Iterator[Word]:
    for part in parts:
        if isinstance(part, list):
            yield from _flat(part)
        elif part:
            yield Text(part) if isinstance(part, str) else part


class Writer:
    def __init__(self, script: EditedRulebook, turn_to: Callable[[Path], None]) -> None:
        self.script, self.turn_to = script, turn_to
        self.handlers: dict[Path, Callable[[Json], object]] = {}
        """By the address of a field or a button."""
        self.edits: dict[Path, Path] = {}
        """The place in the data that the field at each address shows."""
        self.removals: dict[Path, Path] = {}
        """The part that the button at each address removes."""
        self.help: dict[Path, str] = {}
        self._clauses: list[Clause] = []
        self._claims: dict[Path, int] = {}
        self._card = self._cards = self._depth = 0

    def say(self, *parts: Said, at: Path | None = None) -> None:
        """Add a sentence to the page. A fault under the path `at` is shown here, unless another field edits it."""
        words = list(_flat(parts))
        lines = [tuple(line) for is_break, line in groupby(words, NEW_LINE.__eq__) if not is_break]
        shown = (self.edits.get(word.path) for word in words if not isinstance(word, Text))
        for path in (at, *shown):
            if path is not None:
                self._claims.setdefault(path, len(self._clauses) + max(len(lines) - 1, 0))
        self._clauses += (
            Clause(line, self._depth + bool(place), self._card) for place, line in enumerate(lines)
        )

    def note(self, text: str) -> None:
        self.say(Text(text, "muted") if text else None)

    @contextmanager
    def card(self) -> Iterator[None]:
        self._card = self._cards = self._cards + 1
        yield
        self._card = 0

    @contextmanager
    def indented(self) -> Iterator[None]:
        self._depth += 1
        yield
        self._depth -= 1

    def page(self, faults: Sequence[Fault]) -> DraftPage:
        clauses, places = list(self._clauses), {fault.path for fault in faults}
        for fault in faults:
            nearest = (fault.path[:depth] for depth in range(len(fault.path), -1, -1))
            line = next((self._claims[path] for path in nearest if path in self._claims), 0)
            clauses[line] = clauses[line]._replace(faults=(*clauses[line].faults, fault.reason))
        faulty = frozenset(address for address, path in self.edits.items() if path in places)
        return DraftPage(clauses, faulty, self.help)
