"""Undo and redo, and the log that carries them over a restart.

The log is only appended to, just before each save: a line for each move, then the fingerprint of the bytes
about to be saved. Reading stops at the line that names the file's contents, so a history is never applied to
a campaign that it did not come from, wherever a crash fell.
"""

import json
import re
import zlib
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Literal, TypeAlias

from tracker.session.changes import Change
from tracker.storage.migrations import current_version
from tracker.storage.writing import write_app_file

DEPTH = 250

Move: TypeAlias = Literal["commit", "undo", "redo", "rebase undo", "rebase redo"]
"""A rebase replaces the next change to undo or redo, when the campaign has changed without an undo step."""


class History:
    def __init__(self, log: Path, contents: str | None = None) -> None:
        """The history that leads to the contents with that fingerprint, or an empty one."""
        self.undoable: deque[Change] = deque(maxlen=DEPTH)
        self.redoable: list[Change] = []
        self._log = log
        self._unlogged: list[bytes] = []
        self._room = 0
        """How many more moves the log takes before it is written afresh."""
        self._in_step = False
        """Whether the log holds every earlier move. Appending after a gap would splice two histories."""
        self.outdated = False
        """Whether it was read from a log of an older format, and has yet to be migrated."""
        if contents:
            self._read(contents)

    def record(self, move: Move, way_back: Change) -> None:
        """Note a move that was just made, with the change that reverses it."""
        self._move(move, way_back)
        self._unlogged.append(_line(move, way_back))

    def log(self, contents: str) -> None:
        """Call before saving. Failing to log costs only the history, so it does not stop the save."""
        lines, self._unlogged = self._unlogged, []
        if not self._in_step:
            return
        self._room -= len(lines)
        try:
            with self._log.open("ab") as file:
                file.write(b"".join((*lines, _mark(contents))))
        except OSError:
            self._in_step = False

    def compact(self, contents: str) -> None:
        """Call after saving those contents. Rewrites the log if it is long, damaged or of other contents."""
        if self._in_step and self._room > 0:
            return
        # Reading an undo takes a change off the first stack, so each redoable one is committed first.
        lines = [_line("commit", change) for change in self.undoable]
        lines += [_line("commit", change._replace(patch=b"", steps=b"")) for change in self.redoable]
        lines += [_line("undo", change) for change in self.redoable]
        with suppress(OSError):
            write_app_file(self._log, b"".join((*lines, _mark(contents))))
            self._unlogged, self._room, self._in_step = [], DEPTH, True

    def rebase(self, rebased: Callable[[Change], Change]) -> None:
        """Rewrite the next change to undo and the next to redo, since their patches start from today's campaign."""
        if self.undoable:
            self.record("rebase undo", rebased(self.undoable[-1]))
        if self.redoable:
            self.record("rebase redo", rebased(self.redoable[-1]))

    def migrate(self, migrated: Callable[[Sequence[Change]], list[Change]]) -> None:
        self.undoable, self.redoable = deque(migrated(self.undoable), DEPTH), migrated(self.redoable)
        self.outdated = False

    def move_to(self, log: Path) -> None:
        self._log, self._in_step = log, False

    def _move(self, move: Move, way_back: Change) -> None:
        match move:
            case "commit":
                self.redoable.clear()
                self.undoable.append(way_back)
            case "undo":
                self.undoable.pop()
                self.redoable.append(way_back)
            case "redo":
                self.redoable.pop()
                self.undoable.append(way_back)
            case "rebase undo":
                self.undoable[-1] = way_back
            case "rebase redo":
                self.redoable[-1] = way_back

    def _read(self, contents: str) -> None:
        try:
            log = self._log.read_bytes()
            *_, mark = re.finditer(rb"= (\d+) %b\n" % contents.encode(), log)
            moves = list(_moves(log[: mark.start()]))
            for move, change in moves:
                self._move(move, change)
        except (OSError, ValueError, IndexError):
            self.undoable.clear()
            self.redoable.clear()
        else:
            self.outdated = int(mark[1]) != current_version()
            self._room = 2 * DEPTH - len(moves)
            self._in_step = mark.end() == len(log) and not self.outdated


def _mark(contents: str) -> bytes:
    return f"= {current_version()} {contents}\n".encode()


def _line(move: Move, change: Change) -> bytes:
    header = json.dumps([move, change.label, change.kept, change.restores]).encode()
    body = b"\t".join((header, change.steps, change.patch))
    return b"%08x\t%b\n" % (zlib.crc32(body), body)


def _moves(logged: bytes) -> Iterator[tuple[Move, Change]]:
    for line in logged.split(b"\n"):
        if line and not line.startswith(b"= "):
            checksum, _, body = line.partition(b"\t")
            if int(checksum, 16) != zlib.crc32(body):
                raise ValueError("The log is damaged.")
            header, *steps, patch = body.split(b"\t")  # format 1 kept no steps
            move, label, kept, restores = json.loads(header)
            yield move, Change(label, kept, restores, patch, b"".join(steps))
