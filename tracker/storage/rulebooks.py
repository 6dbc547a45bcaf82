"""Rulebook files, and the copies of the GM's own that are offered for new campaigns."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from tracker.engine.base.refusal import Refusal
from tracker.storage.errors import StorageError, saving
from tracker.storage.places import RULEBOOK_SUFFIX, file_stem, rulebooks_folder
from tracker.storage.reading import MEGABYTE, read_bytes
from tracker.storage.writing import write_atomically

T = TypeVar("T")

_MOST_OFFERED = 12


def load_rulebook(load: Callable[[str], T], path: Path) -> T:
    """What `load` makes of the file's text. Raises StorageError, also if `load` refuses it."""
    try:
        return load(read_bytes(path, MEGABYTE).decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise StorageError(path, "is not text in UTF-8.") from None
    except Refusal as refusal:
        raise StorageError(path, f"cannot be used. {refusal.reason}") from None


def keep(name: str, text: str) -> None:
    """Save a rulebook for new campaigns, replacing any of the same name. Raises StorageError."""
    path = rulebooks_folder() / f"{file_stem(name)}{RULEBOOK_SUFFIX}"
    with saving(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, text.encode())


def kept() -> list[Path]:
    """The saved rulebooks, newest first. The file names serve as titles, so none has to be read."""
    changed: dict[Path, float] = {}
    with suppress(OSError):
        for path in rulebooks_folder().glob(f"*{RULEBOOK_SUFFIX}"):
            with suppress(OSError):
                changed[path] = path.stat().st_mtime
    return sorted(changed, key=changed.__getitem__, reverse=True)[:_MOST_OFFERED]
