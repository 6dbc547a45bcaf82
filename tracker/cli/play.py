"""`sawbones play`: a step in, an answer out, and the campaign on the disk in between."""

import json
import sys
from argparse import Namespace
from contextlib import closing

from tracker.cli.console import DONE, REFUSED, complain, say
from tracker.engine.api.system import Systems
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import Json
from tracker.engine.views.status import status
from tracker.session.conflict_copies import conflict_copies
from tracker.session.outside import notice_change, take_theirs
from tracker.session.session import Session
from tracker.session.steps import read_step, step_lines, take_step
from tracker.storage.document import Document
from tracker.storage.errors import shown


def play(arguments: Namespace, systems: Systems) -> int:
    exit_status = DONE
    with closing(Session.open(arguments.file, systems, attended=False)) as session:
        confirm_saved(session)
        mention_conflict_copies(session, systems)
        for line in step_lines(sys.stdin.buffer) if sys.stdin else ():
            _follow_the_file(session, systems)
            answer = _answer(session, line)
            confirm_saved(session)
            say(json.dumps({**answer, "status": status(session.system, session.campaign)}))
            if not answer["ok"]:
                exit_status = REFUSED
    return exit_status


def confirm_saved(session: Session) -> None:
    """Pass on what the session has to tell, and raise StorageError if its last save failed."""
    if session.autosave.failure:
        raise session.autosave.failure
    for notice in session.autosave.take_notices():
        complain(notice)


def mention_conflict_copies(session: Session, systems: Systems) -> None:
    for copy in conflict_copies(session, systems):
        complain(f"{shown(copy.path)} is another version of this campaign. Open the window to choose.")


def _follow_the_file(session: Session, systems: Systems) -> None:
    """Nobody is there to choose, and nothing is unsaved: the file wins, and ours is kept as a backup."""
    if other_version := notice_change(session, systems):
        if not isinstance(other_version.reading, Document):
            raise other_version.reading
        take_theirs(session, other_version.reading, other_version.data)


def _answer(session: Session, line: bytes) -> dict[str, Json]:
    try:
        warnings = take_step(session, read_step(line))
    except Refusal as refusal:
        return {"ok": False, "reason": refusal.reason}
    return {"ok": True, "warnings": warnings} if warnings else {"ok": True}
