"""One open campaign: every change is committed here, can be undone, and is saved at once."""

import time
from collections.abc import Callable, Sequence
from datetime import date
from pathlib import Path
from typing import Self

from tracker.engine.api.replay_record import ReplayRecord
from tracker.engine.api.rule_updates import RuleUpdate, rule_update
from tracker.engine.api.system import System, Systems
from tracker.engine.base.refusal import Refusal, validated
from tracker.engine.base.values import Step
from tracker.engine.model.campaign import Campaign
from tracker.engine.model.journal import Entry
from tracker.engine.simulation.play import Outcome, StepRefused, apply
from tracker.engine.simulation.replay import Played
from tracker.session.autosave import Autosave
from tracker.session.catching_up import CatchUp
from tracker.session.changes import Change, patch_to, patched, rebased
from tracker.session.history import Move
from tracker.session.opening import open_file
from tracker.session.save_ancestry import revised
from tracker.session.step_log import StepBatch
from tracker.storage.campaign_file import CampaignFile
from tracker.storage.document import Document, encode, entry_lines, lines_of, new_id
from tracker.storage.reading import MAX_FILE_BYTES, MEGABYTE


class Session:
    system: System
    campaign: Campaign
    journal: list[Entry]
    """Changes only at its end. A reload, a restore, an amendment or the undoing of one puts another list here."""

    def __init__(self, autosave: Autosave, document: Document, data: bytes, systems: Systems) -> None:
        self.autosave, self._systems = autosave, systems
        self._catching_up = CatchUp(systems, autosave)
        self.listeners: list[Callable[[], None]] = []
        """Called after every change, and every change of save state."""
        self.reload(document, data)

    @classmethod
    def open(cls, path: Path, systems: Systems, *, attended: bool = True) -> Self:
        """Raises StorageError. Only an attended session keeps recovery copies."""
        autosave, start = open_file(path, systems, attended=attended)
        session = cls(autosave, *start, systems)
        if autosave.unsaved:
            session.save()
        return session

    @classmethod
    def create(
        cls,
        path: Path,
        system: System,
        name: str,
        steps: Sequence[Step] = (),
        like: Campaign | None = None,
    ) -> Self:
        """Raises StorageError or a Refusal, and never overwrites. The steps cannot be undone.

        It starts with the GM's own rules from the campaign that it is `like`.
        """
        carried = {key: getattr(like, key) for key in (*like.carried, "next_serial")} if like else {}
        campaign = validated(system.models.campaign, {**carried, "name": name})
        outcome = apply(system, campaign, steps) if steps else Outcome(campaign, "")
        # The rulebook that a campaign starts with replaces none that the GM ever had.
        entries = [entry for entry in outcome.entries if entry.action != "rulebook"]
        document = Document(system, new_id(), 0, outcome.campaign, dated(entries))
        data = encode(document)
        autosave = Autosave(CampaignFile.create(path, document.id, data), attended=True)
        autosave.back_up("opened")
        return cls(autosave, document, data, systems={})  # its rules are today's, so it looks for no update

    def reload(self, document: Document, data: bytes) -> None:
        """Replace the whole state, history included, with a document that was read from `data`."""
        self.campaign, self.journal = document.campaign, document.journal
        self.system = document.system.bind(self.campaign)
        self._revision, self._lines = document.revision, lines_of(document, data)
        self._sittings, self._sitting = document.sittings, new_id()
        self.autosave.resume(data, self.campaign)
        if self.autosave.other_version is None and (caught_up := self._catch_up(data)) is not data:
            self.autosave.save(caught_up)
        self.announce()

    @property
    def path(self) -> Path:
        return self.autosave.file.path

    @property
    def document(self) -> Document:
        own_id = self.autosave.file.campaign_id
        return Document(
            self.system, own_id, self._revision, self.campaign, self.journal, sittings=self._sittings
        )

    @property
    def save_error(self) -> str:
        """Why the campaign is not on the disk as it stands, or an empty string."""
        return str(self.autosave.failure or "")

    def commit(self, steps: Sequence[Step], label: str = "") -> Outcome:
        """Apply the steps as one undo step, or raise StepRefused. A failed save only sets `save_error`."""
        outcome = apply(self.system, self.campaign, steps, replay := ReplayRecord())
        played = Played(steps, label or outcome.label, len(outcome.entries), replay.record)
        logged = StepBatch([played]).encoded()
        change = Change(played.label, len(self.journal), restores=False, patch=b"", steps=logged)
        try:
            data = self._move("commit", change, outcome.campaign, dated(outcome.entries))
        except Refusal as refusal:
            raise StepRefused(refusal, self.campaign, len(steps) - 1) from None
        self._save(data)
        return outcome

    def restore(self, backup: Document, label: str = "Restore a backup") -> None:
        """Become that version of the campaign, as one undo step. Raises StorageError or a Refusal."""
        if backup.system.info.id != self.system.info.id:
            raise Refusal(f"That campaign uses {backup.system.info.title}, not {self.system.info.title}.")
        self.autosave.file.back_up("restore", self.autosave.data)
        pairs = enumerate(zip(self.journal, backup.journal, strict=False))
        shortest = min(len(self.journal), len(backup.journal))
        shared = next((place for place, (ours, theirs) in pairs if ours != theirs), shortest)
        change = Change(label, shared, restores=True, patch=b"")
        self._save(self._catch_up(self._move("commit", change, backup.campaign, backup.journal[shared:])))

    def rewrite(self, change: Change, campaign: Campaign, entries: Sequence[Entry]) -> None:
        """Become that campaign as one undo step, with those entries after the kept ones. Raises a Refusal."""
        self._save(self._move("commit", change, campaign, entries))

    def rule_update(self) -> RuleUpdate | None:
        """The mends of a shipped rulebook that the campaign's copy lacks."""
        return rule_update(self._systems, self.system.info.id, self.campaign)

    @property
    def undo_label(self) -> str:
        undoable = self.autosave.history.undoable
        return undoable[-1].label if undoable else ""

    @property
    def redo_label(self) -> str:
        redoable = self.autosave.history.redoable
        return redoable[-1].label if redoable else ""

    def undo(self) -> None:
        self._save(self._retrace("undo", self.autosave.history.undoable))

    def redo(self) -> None:
        self._save(self._retrace("redo", self.autosave.history.redoable))

    def can_go_back_to(self, journal_index: int) -> bool:
        return self._steps_after(journal_index) > 0

    def go_back_to(self, journal_index: int) -> None:
        """Undo the steps after the one that wrote that line. Each can be redone."""
        steps = self._steps_after(journal_index)
        if not steps:
            raise Refusal("Undo cannot go back to that line.")
        for _ in range(steps):
            data = self._retrace("undo", self.autosave.history.undoable)
        self._save(data)

    def save(self) -> None:
        """Try again after a failed save."""
        self.autosave.save(self.autosave.data, patient=True)
        self.announce()

    def save_elsewhere(self, path: Path) -> None:
        """Go on in a new file, with the same backups and undo history. Raises StorageError."""
        self.autosave.move_to(path)
        self.announce()

    def save_copy(self, path: Path) -> None:
        """Write a new file that is a campaign of its own. Raises StorageError."""
        copy = self.document._replace(id=new_id())
        CampaignFile.create(path, copy.id, encode(copy, self._lines)).close()

    def close(self) -> None:
        self.listeners.clear()
        self.autosave.close()

    def announce(self) -> None:
        for listener in list(self.listeners):
            if listener in self.listeners:  # an earlier one may have put it away
                listener()

    def _steps_after(self, journal_index: int) -> int:
        """How many undos lead to just after that line's step, or 0 if none do."""
        steps, length = 0, len(self.journal)
        for change in reversed(self.autosave.history.undoable):
            if change.kept <= journal_index:
                if not change.restores:
                    return steps
                break
            steps, length = steps + 1, -1 if change.restores else change.kept
        # The line's own step is not in the history, so it is known to be whole only if the line ends it.
        return steps if length == journal_index + 1 else 0

    def _retrace(self, move: Move, changes: Sequence[Change]) -> bytes:
        if not changes:
            raise Refusal(f"There is nothing to {move}.")
        change = changes[-1]
        data = self._move(move, change, *patched(self.campaign, change.patch))
        return data if change.steps else self._catch_up(data)  # without steps, it may lead to older rules

    def _move(self, move: Move, change: Change, campaign: Campaign, entries: Sequence[Entry]) -> bytes:
        """Become that campaign as a move in the history. Returns the bytes to save."""
        way_back = change._replace(patch=patch_to(self.campaign, campaign, self._lines[change.kept :]))
        # A change without steps may drop the lines of `_catch_up`, and put others in their place.
        data = self._become(campaign, change.kept, entries, new_journal=change.restores or not change.steps)
        self.autosave.history.record(move, way_back)
        return data

    def _become(self, campaign: Campaign, kept: int, entries: Sequence[Entry], *, new_journal: bool) -> bytes:
        """Become that campaign, with those entries after the first `kept`. Returns the bytes to save."""
        # All that can fail comes first, so that an exception leaves the session as it was.
        lines = self._lines[:kept] + entry_lines(entries)
        after = revised(self.document, self._sitting)
        data = encode(after._replace(campaign=campaign), lines)
        if len(data) > MAX_FILE_BYTES:
            raise Refusal(f"That would take the campaign past the limit of {MAX_FILE_BYTES // MEGABYTE} MB.")
        self.system = self.system.bind(campaign)
        if new_journal:
            self.journal = list(self.journal)
        self.journal[kept:] = entries
        self.campaign, self._lines = campaign, lines
        self._revision, self._sittings = after.revision, after.sittings
        return data

    def _catch_up(self, data: bytes) -> bytes:
        """Update an unedited rulebook and settle what is due. Returns the bytes to save, or `data` for no change.

        This is no undo step: Undo and Redo go on meaning the GM's own steps.
        """
        outcome = self._catching_up.outcome(self.system, self.campaign, data)
        if outcome.campaign is self.campaign:
            return data
        before, history = self.campaign, self.autosave.history
        data = self._become(outcome.campaign, len(self.journal), dated(outcome.entries), new_journal=True)
        history.rebase(lambda change: rebased(change, before, outcome.campaign))
        return data

    def _save(self, data: bytes) -> None:
        self.autosave.save(data)
        self.announce()


def dated(entries: Sequence[Entry], like: Entry | None = None) -> list[Entry]:
    """The entries with the real date and time: now, or for a step that is played again, those of its old entry."""
    now = int(time.time())
    on, played = (like.on, like.played) if like else (date.fromtimestamp(now).isoformat(), now)
    return [entry.replace(on=on, played=played) for entry in entries]
