"""Rulebook files, and the copies of the GM's own that are offered for new campaigns."""

from contextlib import suppress
from pathlib import Path

from tracker.storage.errors import NotSaved, StorageError, cause_of
from tracker.storage.places import RULEBOOK_SUFFIX, file_stem, rulebooks_folder
from tracker.storage.reading import MEGABYTE, read_bytes
from tracker.storage.writing import write_atomically

_MOST_OFFERED = 12


def read_rulebook(path: Path) -> str:
    """Its text, not yet checked. Raises StorageError."""
    try:
        return read_bytes(path, MEGABYTE).decode("utf-8-sig")
    except UnicodeDecodeError:
        raise StorageError(path, "is not text in UTF-8.") from None


def write_rulebook(path: Path, text: str) -> None:
    """Raises StorageError."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, text.encode())
    except OSError as error:
        raise NotSaved(path, cause_of(error)) from None


def keep(name: str, text: str) -> None:
    """It replaces the last that was kept under that name. Raises StorageError."""
    write_rulebook(rulebooks_folder() / f"{file_stem(name)}{RULEBOOK_SUFFIX}", text)


def kept() -> list[Path]:
    """The newest first. Each is named by its stem, so that none is read until it is chosen."""
    changed: dict[Path, float] = {}
    with suppress(OSError):
        for path in rulebooks_folder().glob(f"*{RULEBOOK_SUFFIX}"):
            with suppress(OSError):
                changed[path] = path.stat().st_mtime
    return sorted(changed, key=changed.__getitem__, reverse=True)[:_MOST_OFFERED]
