"""Opening a file, and finding play that it lacks: another file has taken its place, or a save failed."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from tracker.engine.api.system import Systems
from tracker.session.autosave import KEPT, Autosave
from tracker.session.save_ancestry import follows, has_journal_of
from tracker.storage.backups import backups_of
from tracker.storage.campaign_file import CampaignFile
from tracker.storage.document import Document
from tracker.storage.errors import StorageError, shown
from tracker.storage.loading import decode
from tracker.storage.local_records import LocalRecords
from tracker.storage.reading import read_bytes


class Version(NamedTuple):
    document: Document
    data: bytes


def open_file(path: Path, systems: Systems, *, attended: bool) -> tuple[Autosave, Version]:
    """Lock the file, and return the version to play on from. Raises StorageError, with the file unchanged.

    If the file lacks play that this computer last saved in it, that save is used until the GM chooses between
    the two. If the session is not `attended`, the file is used.
    """
    data, records = read_bytes(path), LocalRecords(path)
    in_file = Version(decode(data, path, systems), data)
    ours = _first_readable(_played_here(records), in_file, systems) or in_file
    elsewhere = _first_readable(_played_elsewhere(records, in_file), in_file, systems) if attended else None
    autosave = Autosave(CampaignFile(path, ours.document.id, ours.data), attended=attended)
    try:
        start = _compare(autosave, ours, in_file)
    except StorageError:
        autosave.file.close()
        raise
    if elsewhere and not follows(start.document, elsewhere.document):
        _tell_of_other_copy(autosave, elsewhere)
    autosave.back_up("migration" if start.document.migrated else "opened")
    return autosave, _recover(autosave, systems) or start


def _played_here(records: LocalRecords) -> Iterable[Path]:
    """Where to find what was last saved at this path. A power cut may have cost the first."""
    if campaign_id := records.campaign_id():
        yield records.last_save(campaign_id)
        yield from (backup.path for backup in backups_of(campaign_id)[:1])


def _played_elsewhere(records: LocalRecords, in_file: Version) -> list[Path]:
    """The campaign's last save on this computer, unless that was at this path."""
    campaign_id = in_file.document.id
    newest = records.last_saves(campaign_id)[:1]
    if not newest and records.campaign_id() != campaign_id:
        newest = [backup.path for backup in backups_of(campaign_id)[:1]]
    return [copy for copy in newest if copy != records.last_save(campaign_id)]


def _first_readable(copies: Iterable[Path], in_file: Version, systems: Systems) -> Version | None:
    for copy in copies:
        try:
            data = read_bytes(copy)
            return in_file if data == in_file.data else Version(decode(data, copy, systems), data)
        except StorageError:
            continue
    return None


def _compare(autosave: Autosave, ours: Version, in_file: Version) -> Version:
    if ours is in_file:
        return ours
    goes_on = follows(in_file.document, ours.document)
    if autosave.attended and not goes_on:
        autosave.pause_saving(in_file.data)
        return ours
    if goes_on and has_journal_of(in_file.document, ours.document):
        autosave.back_up("closed")  # in case Sawbones never closed
    else:
        autosave.back_up_permanently(ours.data, ours.document.id, in_file.document.id)
        lacks = "has a journal that differs from" if goes_on else "lacks some of"
        name = shown(autosave.file.path.name)
        autosave.tell(f"{name} {lacks} what was last played in it on this computer. That is {KEPT}.")
    autosave.accept_other_version(in_file.document.id, in_file.data)
    return in_file


def _tell_of_other_copy(autosave: Autosave, other: Version) -> None:
    campaign = other.document.campaign
    reached = f", which had reached {campaign.calendar.show(campaign.now)}"
    autosave.tell(
        "This file lacks some of what was played on this computer in another copy of the campaign"
        f"{reached if other.document.system.clock.runs else ''}."
    )
    if autosave.back_up("conflict", other.data):
        autosave.tell(f"That version is {KEPT}.")


def _recover(autosave: Autosave, systems: Systems) -> Version | None:
    """Return the recovery copy that continues from the last save, if any. Turn the others into backups."""
    file, found = autosave.file, None
    # The file's folder may have been renamed, or its stick mounted elsewhere.
    file.records.adopt_recovery(file.fingerprint)
    for copy in file.records.recovery_copies():
        try:
            data = read_bytes(copy.path)
            document = decode(data, copy.path, systems)
            if data == file.data:
                file.records.drop_recovery(copy.fingerprint)
            elif copy.fingerprint == file.fingerprint:
                found = Version(document, data)
                autosave.tell("The changes that could not be saved last time have been recovered.")
            else:
                autosave.back_up_permanently(
                    data, document.id, file.campaign_id, reason="unsaved", made=copy.made
                )
                file.records.drop_recovery(copy.fingerprint)
                autosave.tell(
                    f"Some changes could not be saved last time, and the file has changed since. They are {KEPT}."
                )
        except StorageError as error:
            where = shown(file.records.set_recovery_aside(copy))
            autosave.tell(
                f"Some changes could not be saved last time, nor recovered now: their copy {error.fault} "
                f"It is kept as {where}."
            )
    return found
