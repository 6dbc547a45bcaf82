"""A campaign file that something else has changed: a sync client, a text editor, another computer."""

from pathlib import Path
from typing import NamedTuple

from tracker.engine.api.system import Systems
from tracker.session.autosave import KEPT
from tracker.session.save_ancestry import follows, has_journal_of
from tracker.session.session import Session
from tracker.storage.backups import keep_damaged
from tracker.storage.document import Document
from tracker.storage.errors import Damaged, Missing, StorageError, TooNew, cause_of, shown
from tracker.storage.loading import decode


class OtherVersion(NamedTuple):
    """Another version of the open campaign, which only the GM can choose for or against."""

    path: Path
    data: bytes
    reading: Document | Damaged | TooNew


def notice_change(session: Session, systems: Systems) -> OtherVersion | None:
    """Look at the file. A version that loses nothing of ours is taken up, and any other is returned.

    Raises StorageError if the file cannot be read, or ours cannot be backed up first.
    """
    autosave = session.autosave
    try:
        data = autosave.file.outside_change()
    except Missing:
        _write_again(session)
        return None
    if data is None:
        if autosave.other_version is not None:  # the change has been taken back
            session.save()
        return None
    theirs: Document | Damaged | TooNew
    try:
        theirs = decode(data, session.path, systems)
    except (Damaged, TooNew) as fault:
        theirs = fault
    if isinstance(theirs, Document) and not autosave.unsaved and follows(theirs, session.document):
        # A reload's backup is thinned in time, so it will not do for a journal that has been reworded.
        autosave.file.back_up("reload" if has_journal_of(theirs, session.document) else "conflict")
        _reload(session, theirs, data)
        return None
    autosave.pause_saving(data)
    session.announce()
    return OtherVersion(session.path, data, theirs)


def take_theirs(session: Session, theirs: Document, data: bytes) -> None:
    """Go on with what the file holds, keeping ours as a backup. Raises StorageError."""
    session.autosave.back_up_permanently(session.autosave.data, session.document.id, theirs.id)
    _reload(session, theirs, data)


def keep_ours(session: Session, other_version: OtherVersion) -> None:
    """Save ours over what the file holds, having put that aside. Raises StorageError."""
    autosave, (path, data, theirs) = session.autosave, other_version
    if isinstance(theirs, TooNew):
        raise theirs
    autosave.back_up_permanently(autosave.data, session.document.id)
    if isinstance(theirs, Document):
        autosave.back_up_permanently(data, theirs.id, session.document.id)
        autosave.tell(f"The other version is {KEPT}.")
    else:
        try:
            autosave.tell(f"The other version is kept as {shown(keep_damaged(path, data))}.")
        except OSError as error:
            raise StorageError(path, f"could not be backed up: {cause_of(error)}.") from None
    autosave.accept_other_version(session.document.id, data)
    session.save()


def _reload(session: Session, theirs: Document, data: bytes) -> None:
    autosave = session.autosave
    autosave.accept_other_version(theirs.id, data)
    autosave.back_up("migration" if theirs.migrated else "opened")
    name = shown(session.path.name)
    autosave.tell(f"{name} was changed outside Sawbones and has been reloaded. The version before is {KEPT}.")
    session.reload(theirs, data)


def _write_again(session: Session) -> None:
    autosave = session.autosave
    autosave.save(autosave.data)
    if autosave.failure is None:
        autosave.tell(f"{shown(session.path.name)} was gone from its folder, and has been saved there again.")
    session.announce()
