"""Rules that the GM can edit, as the window sees them. It knows nothing of what they mean."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeAlias

from tracker.engine.base.values import Json, Path, Step
from tracker.engine.forms.blocks import Button, Field, Text


class Menu(NamedTuple):
    """A button that drops down a menu of other buttons."""

    path: Path
    label: str
    buttons: tuple[Button, ...]
    hint: str = ""


Word: TypeAlias = Field | Button | Menu | Text


class Clause(NamedTuple):
    """A line of words and fields, which wraps."""

    words: tuple[Word, ...]
    depth: int = 0
    card: int = 0
    """Clauses with the same number, other than 0, are drawn on one card."""
    faults: tuple[str, ...] = ()


class DraftPage(NamedTuple):
    clauses: Sequence[Clause]
    faulty: frozenset[Path]
    """The fields that are at fault."""
    help: Mapping[Path, str]
    """Shown while that field has the focus."""


class Item(NamedTuple):
    place: Path
    label: str
    faulty: bool = False


class Heading(NamedTuple):
    title: str
    items: tuple[Item, ...]
    adds: str = ""
    """What `Draft.add` makes here, such as `Pool`."""


class Flaw(NamedTuple):
    reason: str
    page: Item | None = None
    line: int = 0
    """Where it is in the text, from 1, if that is known."""


class Caution(NamedTuple):
    """What the GM is asked before a part that is in use is removed."""

    question: str
    reason: str


class Draft(ABC):
    """A working copy, which may be wrong. Nothing happens to a campaign until its `step` is applied."""

    place: Path
    """The page that is open. Set it to turn to another."""

    @property
    @abstractmethod
    def title(self) -> str: ...

    @property
    @abstractmethod
    def about(self) -> list[str]:
        """Its summary, source, licence and credit."""

    @property
    @abstractmethod
    def flaws(self) -> list[Flaw]: ...

    @property
    @abstractmethod
    def step(self) -> Step | None:
        """The step that puts it in force, or None while it has flaws."""

    @abstractmethod
    def outline(self) -> list[Heading]: ...

    @abstractmethod
    def page(self) -> DraftPage: ...

    @abstractmethod
    def edit(self, changes: Mapping[Path, Json]) -> None:
        """Apply the changes from a field or a button of the open page. This may open another page."""

    @abstractmethod
    def warning(self, changes: Mapping[Path, Json]) -> Caution | None:
        """What to ask before `edit` is given those changes, if anything."""

    @abstractmethod
    def add(self, what: str) -> None:
        """Make a new part, and turn to it."""

    @property
    @abstractmethod
    def can_undo(self) -> bool: ...

    @abstractmethod
    def undo(self) -> None: ...

    @property
    @abstractmethod
    def text(self) -> str:
        """The whole draft as the text of its file."""

    @property
    @abstractmethod
    def unreadable(self) -> bool:
        """Whether the text is too far wrong for the pages to show it."""

    @abstractmethod
    def retype(self, text: str) -> None:
        """Replace the draft with that text, even if it has flaws."""

    @abstractmethod
    def load(self, text: str) -> None:
        """Replace the draft with that text, or raise a Refusal and change nothing."""

    @abstractmethod
    def reference(self) -> str:
        """Markdown, for the latest version that had no flaws."""
