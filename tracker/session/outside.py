"""A campaign file that something else has changed: a sync client, a text editor, another computer."""

from pathlib import Path
from typing import NamedTuple

from tracker.engine.system import Systems
from tracker.session.session import Session
from tracker.storage.backups import back_up, keep_damaged
from tracker.storage.campaign_file import ChangedOutside
from tracker.storage.document import Document
from tracker.storage.errors import Damaged, StorageError, TooNew, cause_of, shown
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
    data = autosave.file.outside_change()
    if data is None:
        if autosave.other_version is not None:  # the change has been taken back
            session.save()
        return None
    try:
        theirs = decode(data, session.path, systems)
    except (Damaged, TooNew) as fault:
        other_version = OtherVersion(session.path, data, fault)
    else:
        other_version = OtherVersion(session.path, data, theirs)
        if not autosave.unsaved and _follows(theirs, session.document):
            reworded = theirs.journal[: len(session.journal)] != session.journal
            autosave.file.back_up("conflict" if reworded else "reload")  # the first is never thinned
            _reload(session, theirs, data)
            return None
    autosave.failure = ChangedOutside(session.path, data)
    session.announce()
    return other_version


def _follows(theirs: Document, ours: Document) -> bool:
    """Whether theirs is ours edited by hand, or ours played on."""
    played_on = theirs.revision > ours.revision and theirs.journal[: len(ours.journal)] == ours.journal
    edited = theirs.revision == ours.revision and _deeds(theirs) == _deeds(ours)
    return theirs.id == ours.id and (played_on or edited)


def _deeds(document: Document) -> list[object]:
    """Two computers can reach one revision by different steps. Rewording an old entry by hand is no step."""
    journal = document.journal
    return [*((entry.at, entry.action, entry.about, entry.lines) for entry in journal), *journal[-1:]]


def take_theirs(session: Session, theirs: Document, data: bytes) -> None:
    """Go on with what the file holds, keeping ours as a backup. Raises StorageError."""
    session.autosave.file.back_up("conflict", session.autosave.data)
    _reload(session, theirs, data)


def keep_ours(session: Session, other_version: OtherVersion) -> None:
    """Save ours over what the file holds, having put that aside. Raises StorageError."""
    if isinstance(other_version.reading, TooNew):
        raise other_version.reading
    try:
        if isinstance(other_version.reading, Document):
            back_up(other_version.reading.id, other_version.data, "conflict")
            where = "under Campaign › Restore a backup"
        else:
            where = f"as {shown(keep_damaged(other_version.path, other_version.data))}"
    except OSError as error:
        raise StorageError(other_version.path, f"could not be backed up: {cause_of(error)}.") from None
    session.autosave.file.back_up("conflict", session.autosave.data)
    session.autosave.give_way(session.document.id, other_version.data)
    session.autosave.notices.append(f"The other version is kept {where}.")
    session.save()


def _reload(session: Session, theirs: Document, data: bytes) -> None:
    session.autosave.give_way(theirs.id, data)
    if theirs.migrated:
        session.autosave.back_up("migration")
    session.autosave.notices.append(
        f"{shown(session.path.name)} was changed outside Sawbones and has been reloaded. "
        "The version before is kept under Campaign › Restore a backup."
    )
    session.take_up(theirs, data)
