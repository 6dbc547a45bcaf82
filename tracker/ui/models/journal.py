"""The journal as rows, newest first. Only as many are made as have been scrolled to."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from tracker.engine.base.accents import unaccented
from tracker.engine.base.durations import MINUTE
from tracker.engine.base.icons import Icon
from tracker.engine.base.values import Tone
from tracker.engine.model.journal import Entry, Line, as_told
from tracker.engine.views.entry_icons import entry_icon
from tracker.reports.game_nights import GameNights
from tracker.reports.rests import Rests
from tracker.session.session import Session
from tracker.ui.models.rows import ROOT, Index, ListRow, RowsModel

_PAGE = 30


class JournalRow(NamedTuple):
    """A journal entry worded for display, with its times in the campaign's current calendar."""

    when: str
    text: str
    lines: tuple[Line, ...]
    tone: Tone
    erasable: bool
    heading: str = ""
    """`Round 4`, over the newest line of that round. Its lines show no time of their own."""
    night: str = ""
    """The title of a game night, over its newest line."""
    place: int = 0
    """Its index in the journal. A folded rest has the index of its first entry."""
    fold: str = ""
    """For a folded rest, the link that unfolds it or folds it again."""
    inset: bool = False
    """It is one of the lines of an unfolded rest."""
    icon: tuple[Icon, Tone] = (Icon.NOTE, "muted")
    clock: str = ""
    """The time of day, for the margin. The date is the `heading` of the newest line of each earlier day."""


class JournalModel(RowsModel):
    """A row's key is its entry's place in the journal. A folded rest's key is that place in a tuple."""

    def __init__(self, parent: object, session: Session) -> None:
        super().__init__(parent)
        self._session = session
        self._words: list[str] = []
        self._about: str | None = None
        self._wanted, self._more = _PAGE, False
        self._nights = GameNights()
        self._unfolded: set[int] = set()
        self._folded_rests: dict[int, tuple[object, Entry]] = {}

    def toggle(self, place: int) -> None:
        """Unfold the rest that starts there, or fold it again."""
        self._unfolded ^= {place}
        self.refresh()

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
        self._nights.follow(self._session.journal)
        found = list(islice(self._rows(), self._wanted + 1))
        self._more = False  # a view may ask for more while the rows are changing
        self.show(found[: self._wanted])
        self._more = len(found) > self._wanted

    def canFetchMore(self, parent: Index = ROOT) -> bool:
        return self._more and not parent.isValid()

    def fetchMore(self, parent: Index = ROOT) -> None:
        if self.canFetchMore(parent):
            self._wanted *= 2
            self.refresh()

    def _rows(self) -> Iterator[ListRow]:
        """Newest first, each game night and each round under its heading."""
        night, newer, calendar = None, 0, self._session.campaign.calendar
        newer_day = calendar.day(self._session.campaign.now)
        for entry, shown in self._story():
            when = f"Round {entry.round}" if entry.round else shown.when
            if len(self._nights) > 1 and (night is None or shown.place not in night.places):
                night, newer = self._nights.at(shown.place), 0
                shown = shown._replace(night=night.title)
            if entry.round:
                shown = shown._replace(when="", clock="", heading=when if entry.round != newer else "")
            elif newer and shown.erasable:
                shown = shown._replace(heading="Before the fight")
            if shown.clock and newer_day != (newer_day := calendar.day(entry.at)):
                shown = shown._replace(heading=" · ".join(filter(None, (shown.heading, newer_day))))
            newer = entry.round if shown.erasable else newer  # the eraser's own line is in no round
            spoken = " ".join((when, shown.text, *(text for _, text in shown.lines)))
            yield ListRow((shown.place,) if shown.fold else shown.place, shown, spoken)

    def _story(self) -> Iterator[tuple[Entry, JournalRow]]:
        """The entries with their rows, newest first. Rests are folded unless a search or a filter is on."""
        session, journal = self._session, self._session.journal
        if self._words or self._about is not None:
            yield from ((entry, self._row(place, entry)) for place, entry in self.matches())
            return
        rests = Rests(session.system, session.campaign)
        for index in reversed(range(len(self._nights))):
            for run in rests.passages(journal, self._nights[index].places):
                is_rest, unfolded = len(run) > 1, run.start in self._unfolded
                if is_rest:
                    whole = self._folded(rests, run)
                    whole = whole.replace(lines=()) if unfolded else whole
                    fold = f"{'▾ Fold' if unfolded else '▸ Unfold'} {len(run)} lines"
                    yield whole, self._row(run.start, whole)._replace(fold=fold)
                for place in reversed(run) if unfolded or not is_rest else ():
                    yield journal[place], self._row(place, journal[place])._replace(inset=is_rest)

    def _folded(self, rests: Rests, run: range) -> Entry:
        """A season of nights is thousands of lines, too many to add up again after each step."""
        entries = self._session.journal[run.start : run.stop]
        source = entries, [sheet.name for sheet in self._session.campaign.party]
        known = self._folded_rests.get(run.start)
        if known is None or known[0] != source:
            known = self._folded_rests[run.start] = source, rests.as_one(entries)
        return known[1]

    def _row(self, place: int, entry: Entry) -> JournalRow:
        calendar, now = self._session.campaign.calendar, self._session.campaign.now
        (tone, text), *lines = as_told(entry, calendar)
        when = calendar.about(entry.at, now) if self._session.system.clock.runs else ""
        clock = when and calendar.clock(entry.at - entry.at % MINUTE)
        icon = entry_icon(self._session.system, self._session.campaign, entry)
        return JournalRow(
            when, text, tuple(lines), tone, entry.action != "amend", place=place, icon=icon, clock=clock
        )
