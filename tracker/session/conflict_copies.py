"""The copies that a sync client leaves beside a campaign when two computers have both changed it.

Clients name them in many ways (`Road (conflicted copy …)`, `Road-LAPTOP`, `road 2`, `Road.sawbones.conflict1`),
but all keep the name somewhere. Such a file is a conflict copy if it has the same id, which Save a copy changes.
"""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from unicodedata import normalize

from tracker.engine.api.system import Systems
from tracker.session.outside import OtherVersion
from tracker.session.save_ancestry import follows
from tracker.session.session import Session
from tracker.storage.document import Document
from tracker.storage.errors import StorageError
from tracker.storage.loading import campaign_id_in, decode
from tracker.storage.reading import fingerprint, read_bytes

_SCRATCH_ENDINGS = ("~", ".tmp", ".part", ".partial")
"""The names of an editor's spare copies and of unfinished downloads end so."""


def conflict_copies(session: Session, systems: Systems) -> Iterator[OtherVersion]:
    """The conflict copies that the GM has not yet decided about."""
    file = session.autosave.file
    for path in _similarly_named(file.path):
        try:
            data = read_bytes(path)
            if data == file.data or campaign_id_in(data) != file.campaign_id:
                continue
            if file.records.is_settled(fingerprint(data)):
                continue
            theirs = decode(data, path, systems)
        except StorageError:
            continue
        called_a_conflict = "conflict" in _folded(path.name).replace(_folded(file.path.stem), "", 1)
        if not called_a_conflict and _is_earlier(theirs, session.document):
            file.records.settle(fingerprint(data))  # the GM's own spare copy, with nothing that ours lacks
        else:
            yield OtherVersion(path, data, theirs)


def _folded(name: str) -> str:
    """A sync may respell the accents in a name, or change its case."""
    return normalize("NFC", name).casefold()


def _is_similarly_named(name: str, campaign: Path) -> bool:
    _, stem, rest = _folded(name).partition(_folded(campaign.stem))
    hidden = name.startswith((".", "~")) and name[0] != campaign.name[0]
    if not stem or hidden or rest.endswith(_SCRATCH_ENDINGS):
        return False
    return _folded(campaign.suffix) in rest or "conflict" in rest


def _similarly_named(campaign: Path) -> list[Path]:
    found = []
    with suppress(OSError):
        for path in campaign.parent.iterdir():
            with suppress(OSError):
                if (
                    _is_similarly_named(path.name, campaign)
                    and path.is_file()
                    and not path.samefile(campaign)
                ):
                    found.append(path)
    return sorted(found)


def _is_earlier(theirs: Document, ours: Document) -> bool:
    return theirs.revision < ours.revision and follows(ours, theirs)


def take_copy(session: Session, theirs: Document, data: bytes) -> None:
    """Go on with the copy's contents, as one undo step. Raises StorageError or a Refusal."""
    session.restore(theirs, "Use the other version")
    session.autosave.file.records.settle(fingerprint(data))


def pass_over_copy(session: Session, data: bytes) -> None:
    """Go on with ours. The copy is backed up, and left where it is. Raises StorageError."""
    session.autosave.file.back_up("conflict", data)
    session.autosave.file.records.settle(fingerprint(data))
