"""The journal as rows, newest first. Only as many are made as have been scrolled to."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from tracker.engine.folding import unaccented
from tracker.engine.journal import Entry, Line, render
from tracker.session.session import Session
from tracker.ui.models.rows import ROOT, Index, ListRow, RowsModel

_PAGE = 30


class Told(NamedTuple):
    """An entry in today's calendar."""

    when: str
    text: str
    lines: tuple[Line, ...]
    tone: str
    erasable: bool
    heading: str = ""
    """`Round 4`, over the newest line of that round. Its lines show no time of their own."""


class JournalModel(RowsModel):
    """A row's key is its entry's place in the journal."""

    def __init__(self, parent: object, session: Session) -> None:
        super().__init__(parent)
        self._session = session
        self._words: list[str] = []
        self._about: str | None = None
        self._wanted, self._more = _PAGE, False

    def filter(self, search: str, about: str | None) -> None:
        self._words, self._about, self._wanted = unaccented(search).split(), about, _PAGE
        self.refresh()

    def matches(self) -> Iterator[tuple[int, Entry]]:
        """Newest first."""
        journal, calendar = self._session.journal, self._session.campaign.calendar
        for place in range(len(journal) - 1, -1, -1):
            entry = journal[place]
            if self._about is not None and self._about not in entry.about:
                continue
            text = unaccented(f"{calendar.show(entry.at)} {entry.as_text(calendar)}") if self._words else ""
            if all(word in text for word in self._words):
                yield place, entry

    def refresh(self, *, at_top: bool = False) -> None:
        """With `at_top`, the older pages are let go, so that a long evening does not slow the list."""
        self._wanted = _PAGE if at_top else self._wanted
        found = list(islice(self.matches(), self._wanted + 1))
        self._more = False  # a view may ask for more while the rows are changing
        newer = (None, *(entry for _, entry in found))
        self.show([self._row(*one, newer[at]) for at, one in enumerate(found[: self._wanted])])
        self._more = len(found) > self._wanted

    def canFetchMore(self, parent: Index = ROOT) -> bool:
        return self._more and not parent.isValid()

    def fetchMore(self, parent: Index = ROOT) -> None:
        if self.canFetchMore(parent):
            self._wanted *= 2
            self.refresh()

    def _row(self, place: int, entry: Entry, newer: Entry | None) -> ListRow:
        calendar, now = self._session.campaign.calendar, self._session.campaign.now
        lines = tuple((tone, render(words, calendar, entry.at)) for tone, words in entry.lines)
        text, tone = render(entry.text, calendar, entry.at), "plain"
        if entry.action == "note":
            text, tone = f"{'GM note' if entry.private else 'Note'}: {text}", "info"
        elif entry.action == "amend" or (entry.action in ("advance", "next_turn") and not entry.about):
            tone = "muted"
        when = f"Round {entry.round}" if entry.round else calendar.about(entry.at, now)
        told = Told("" if entry.round else when, text, lines, tone, erasable=entry.action != "amend")
        if entry.round and (newer is None or newer.round != entry.round):
            told = told._replace(heading=when)
        return ListRow(place, told, " ".join((when, told.text, *(text for _, text in lines))))
