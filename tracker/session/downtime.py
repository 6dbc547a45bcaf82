"""Noticing that a long skip, a rest or a break is over. Prompts may have cut it into many steps."""

from collections.abc import Sequence
from typing import NamedTuple

from tracker.engine.base.durations import HOUR
from tracker.engine.model.campaign import Campaign
from tracker.engine.model.journal import Entry
from tracker.reports.rests import Rests
from tracker.session.session import Session

LONG = 8 * HOUR
"""A shorter skip is not worth a summary, unless a rest ended in it."""


class Downtime(NamedTuple):
    before: Campaign
    after: Campaign
    entries: Sequence[Entry]


class _Point(NamedTuple):
    campaign: Campaign
    journal: list[Entry]
    length: int


class DowntimeWatch:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._seen = self._here()
        self._start: _Point | None = None
        self.latest: Downtime | None = None
        """The last one that ended, unless it has been undone or the past has been changed."""
        self._latest_length = 0

    def _here(self) -> _Point:
        return _Point(self._session.campaign, self._session.journal, len(self._session.journal))

    def follow(self, *, going_on: bool) -> bool:
        """Call after each change, with `going_on` if a stopped skip will resume. Returns whether downtime ended."""
        session, was = self._session, self._seen
        self._seen = now = self._here()
        rests, rewritten = Rests(session.system, now.campaign), now.journal is not was.journal
        if rewritten or now.length < self._latest_length:
            self.latest, self._latest_length = None, 0
        if rewritten or now.length < was.length or now.campaign.now < was.campaign.now:
            if rewritten or (self._start and now.length <= self._start.length):
                self._start = None
            return False
        if now.campaign.now > was.campaign.now or any(map(rests.is_outcome, now.journal[was.length :])):
            self._start = self._start or was
        if self._start is None or going_on or now.campaign.prompts:
            return False
        start, self._start = self._start, None
        entries = now.journal[start.length :]
        if now.campaign.now - start.campaign.now < LONG and not any(map(rests.is_outcome, entries)):
            return False
        self.latest, self._latest_length = Downtime(start.campaign, now.campaign, entries), now.length
        return True
