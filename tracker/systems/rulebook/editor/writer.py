"""Gathers the clauses of one page, what each of its fields does, and where each fault is shown."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeAlias

from tracker.engine.base.values import Json, Path
from tracker.engine.forms.blocks import Text
from tracker.engine.forms.drafts import Clause, DraftPage, Word
from tracker.systems.rulebook.editor.edited_rulebook import EditedRulebook
from tracker.systems.rulebook.format.fields import Fault

Said: TypeAlias = Word | str | None
"""None is left out."""


class Writer:
    def __init__(self, script: EditedRulebook, turn_to: Callable[[Path], None]) -> None:
        self.script, self.turn_to = script, turn_to
        self.handlers: dict[Path, Callable[[Json], object]] = {}
        """By the address of a field or a button."""
        self.edits: dict[Path, Path] = {}
        """The place in the data that the field at each address shows."""
        self.help: dict[Path, str] = {}
        self._clauses: list[Clause] = []
        self._claims: dict[Path, int] = {}
        self._card = self._cards = self._depth = 0

    def say(self, *parts: Said, at: Path | None = None) -> None:
        """Add a sentence to the page. A fault under the path `at` is shown here, unless another field edits it."""
        words = tuple(Text(part) if isinstance(part, str) else part for part in parts if part)
        shown = (self.edits.get(word.path) for word in words if not isinstance(word, Text))
        for path in (at, *shown):
            if path is not None:
                self._claims.setdefault(path, len(self._clauses))
        if words:
            self._clauses.append(Clause(words, self._depth, self._card))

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
