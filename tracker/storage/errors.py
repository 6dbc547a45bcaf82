"""What can go wrong with a file. Each error reads as one plain sentence that names the file and the cause."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

_CAUSES = {
    errno.ENOSPC: "the disk is full",
    errno.EDQUOT: "the disk is full",
    errno.EFBIG: "the disk has no room for it",
    errno.EROFS: "the disk is read-only",
    errno.EACCES: "permission is denied, or another program is holding it",
    errno.EPERM: "permission is denied, or another program is holding it",
    errno.EBUSY: "another program is holding it",
    errno.ENOENT: "its folder is not there",
    errno.ENOTDIR: "its folder is not there",
    errno.EIO: "the disk does not answer",
    errno.ENAMETOOLONG: "its name is too long",
}


def cause_of(error: OSError) -> str:
    """Why a read or a write failed, as a clause that can follow a colon."""
    message = error.strerror or str(error)
    return _CAUSES.get(error.errno or 0) or message[:1].lower() + message[1:]


def shown(path: Path | str) -> str:
    """A path for a message: on one line, whatever its name holds."""
    return "".join(letter if letter.isprintable() else "?" for letter in str(path))


class StorageError(Exception):
    """`fault` completes a sentence that starts with the file's path."""

    def __init__(self, path: Path, fault: str) -> None:
        super().__init__(f"{shown(path)} {fault}")
        self.path = path
        self.fault = fault

    @property
    def briefly(self) -> str:
        """The sentence with the file's name for its path."""
        return f"{shown(self.path.name)} {self.fault}"


class Missing(StorageError):
    def __init__(self, path: Path) -> None:
        super().__init__(path, "does not exist.")


class Damaged(StorageError):
    """The file was read, but does not hold a sound campaign."""


class TooNew(StorageError):
    """The file may be sound, but needs a later version of Sawbones."""


class InUse(StorageError):
    def __init__(self, path: Path) -> None:
        super().__init__(path, "is already open in another Sawbones window or command.")


class NotSaved(StorageError):
    def __init__(self, path: Path, cause: str) -> None:
        super().__init__(path, f"could not be saved: {cause}.")


@contextmanager
def saving(path: Path) -> Iterator[None]:
    """Raise an OSError in the block as NotSaved."""
    try:
        yield
    except OSError as error:
        raise NotSaved(path, cause_of(error)) from None
