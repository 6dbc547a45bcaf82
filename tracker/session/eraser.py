"""Changing or striking a past step. The campaign becomes what it would have been, as one undo step."""

from collections.abc import Iterator
from typing import Self

from tracker.engine.base.refusal import Refusal
from tracker.engine.base.wording import quoted
from tracker.engine.model.journal import Entry, stamp, wording
from tracker.engine.simulation.replay import Amendment, OutOfReach, Played, Replay, headline
from tracker.session.changes import Change, patch_to, patched
from tracker.session.history import DEPTH
from tracker.session.session import Session, dated
from tracker.session.step_log import StepBatch, Trail, trail_to_line, trail_to_step

AMENDED = "amend"
"""The `action` of the GM's line that tells of a change to the past."""
_OVERTAKEN = "The campaign has changed meanwhile, so nothing was amended."


class Eraser:
    """One past step, ready to be changed. The session is untouched until `commit`."""

    def __init__(self, session: Session, trail: Trail) -> None:
        """Raises OutOfReach."""
        self._session, self._trail, self._revision = session, trail, session.document.revision
        start = session.campaign
        for patch in trail.patches:
            start, _ = patched(start, patch.encode())
        self.replay = Replay(session.system, start, trail.played, session.campaign)
        self.place = trail.place

    @classmethod
    def back(cls, session: Session, steps: int) -> Self:
        """For the latest step that stands, if `steps` is 1. Raises OutOfReach."""
        return cls(session, trail_to_step(session.autosave.history.undoable, len(session.journal), steps))

    @classmethod
    def at_line(cls, session: Session, line: int) -> Self:
        """For the step that wrote that entry of the journal. Raises OutOfReach."""
        return cls(session, trail_to(session, line))

    def commit(self, amendment: Amendment) -> str:
        """Commit the amendment without its misfits, and return its line in the journal. Raises a Refusal."""
        session, replay, place = self._session, self.replay, self.place
        if session.campaign is not replay.today or session.document.revision != self._revision:
            raise Refusal(_OVERTAKEN)
        standing = (replayed.played for replayed in amendment.standing.values())
        played = [*replay.played[:place], *standing, Played((), "", 1, {})]
        # Amendments that overlap would otherwise carry their steps along for ever.
        first = min(place, max(len(played) - DEPTH - 1, 0))
        start = patch_to(replay.before[first], amendment.campaign, ()).decode()
        batch = StepBatch(played[first:], DEPTH if first else self._trail.changes, start)
        label = f"{'Change' if place in amendment.standing else 'Strike'} {replay.played[place].label}"
        account = self._account(amendment)
        change = Change(label, self._trail.line, restores=True, patch=b"", steps=batch.encoded())
        session.rewrite(change, amendment.campaign, [*self._retold(amendment), *dated([account])])
        return account.as_text(amendment.campaign.calendar)

    def _retold(self, amendment: Amendment) -> Iterator[Entry]:
        """The journal from the amended step on. Each line keeps the real date on which it was played."""
        line, journal = self._trail.line, self._session.journal
        for place, played in enumerate(self.replay.played[self.place :], self.place):
            # A step that wrote no line before, and does now, belongs to the game night of the line above it.
            like = journal[line if played.lines else max(line - 1, 0)] if journal else None
            old, line = journal[line : line + played.lines], line + played.lines
            if (replayed := amendment.standing.get(place)) is None:
                continue
            if played.steps:
                yield from dated(replayed.outcome.entries, like)
            else:
                yield from (entry.replace(at=replayed.outcome.campaign.now) for entry in old)

    def _account(self, amendment: Amendment) -> Entry:
        """The private entry that records the amendment. Nothing else in the journal shows it."""
        replay, place = self.replay, self.place
        own = self._session.journal[self._trail.line :][: replay.played[place].lines]
        what = f"at {stamp(replay.before[place].now)}: {quoted(replay.headline(place))}"
        lines = []
        if changed := amendment.standing.get(place):
            own += changed.outcome.entries
            if headline(changed) != replay.headline(place):
                lines.append(f"Now: {quoted(headline(changed))}")
        for later in sorted((*amendment.remedied, *(misfit.place for misfit in amendment.misfits))):
            fate = "changed" if later in amendment.standing else "struck"
            lines.append(f"Also {fate}: {quoted(replay.headline(later))}")
        return Entry(
            at=amendment.campaign.now,
            action=AMENDED,
            text=wording(f"{'Changed' if changed else 'Struck'} {what}"),
            lines=tuple(("muted", line) for line in lines),
            about=tuple(dict.fromkeys(subject for entry in own for subject in entry.about)),
            private=True,
        )


def trail_to(session: Session, line: int) -> Trail:
    """Raises OutOfReach. It plays nothing, so it is quick enough for a menu."""
    if session.journal[line].action == AMENDED:
        raise OutOfReach("This line tells of a change. Undo that, or change the step again.")
    return trail_to_line(session.autosave.history.undoable, len(session.journal), line)


def rewrite_note(session: Session, line: int, old: Entry, note: Entry | None) -> None:
    """Edit or strike a note that is out of the eraser's reach. No rule reads a note, so nothing is played again."""
    if session.journal[line : line + 1] != [old]:
        raise Refusal(_OVERTAKEN)
    campaign = session.campaign
    party = {sheet.id for sheet in campaign.party}
    gone = tuple(person for person in old.about if person not in party)  # who may have been a secret
    kept = [old.replace(text=note.text, about=note.about or gone, private=note.private)] if note else []
    steps = StepBatch([], start=patch_to(campaign, campaign, ()).decode()).encoded()
    change = Change("Change Note" if note else "Strike Note", line, restores=True, patch=b"", steps=steps)
    session.rewrite(change, campaign, [*kept, *session.journal[line + 1 :]])
