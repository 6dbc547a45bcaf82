"""Finding play that the file lacks: it could not be saved, or an older file has taken its place."""

from contextlib import suppress

from tracker.engine.system import Systems
from tracker.session.autosave import Autosave
from tracker.storage.backups import back_up, backups_of
from tracker.storage.document import Document
from tracker.storage.errors import StorageError
from tracker.storage.loading import decode
from tracker.storage.reading import read_bytes


def notice_lost_ground(autosave: Autosave, document: Document, systems: Systems) -> None:
    """Say so if the newest backup is ahead of the file, as after a sync that went the wrong way."""
    newest = next(iter(backups_of(document.id)), None)
    if newest is None or newest.fingerprint == autosave.file.fingerprint:
        return
    with suppress(StorageError):
        data = read_bytes(newest.path)
        if decode(data, newest.path, systems, last_entry_only=True).revision > document.revision:
            autosave.file.back_up("conflict", data)
            autosave.notices.append(
                "This file is older than the campaign as it was last played here. "
                "That is kept under Campaign › Restore a backup."
            )


def recover(autosave: Autosave, systems: Systems) -> tuple[Document, bytes] | None:
    """The recovery copy that goes on from exactly what the file holds. Any other becomes a backup."""
    file, found = autosave.file, None
    # The file's folder may have been renamed, or its stick mounted elsewhere.
    file.records.adopt_recovery(file.fingerprint)
    for copy in file.records.recovery_copies():
        with suppress(StorageError, OSError):
            data = read_bytes(copy.path)
            document = decode(data, copy.path, systems)
            if data == file.data:
                file.records.drop_recovery(copy.fingerprint)
            elif copy.fingerprint == file.fingerprint:
                found = document, data
                autosave.notices.append("The changes that could not be saved last time have been recovered.")
            else:
                back_up(document.id, data, "unsaved", copy.made)
                file.records.drop_recovery(copy.fingerprint)
                autosave.notices.append(
                    "Some changes could not be saved last time, and the file has changed since. "
                    "They are kept under Campaign › Restore a backup."
                )
    return found
