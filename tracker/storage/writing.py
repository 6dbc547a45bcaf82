"""Writing a file so that a crash or a full disk leaves either the old bytes or the new ones."""

import os
import stat
import sys
import time
import zlib
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from tracker.storage.places import real_path, windows_allows


def write_atomically(path: Path, data: bytes) -> None:
    """Replace or create the file, through any link and with its mode kept. Raises OSError."""
    _check_name(path)
    target = real_path(path)
    mode = _mode_to_keep(target)
    temporary = target.with_name(f"{_temporary_prefix(target)}{os.urandom(4).hex()}.tmp")
    try:
        with temporary.open("xb") as file:
            if mode is not None:
                with suppress(OSError):  # FAT and some network shares have no modes
                    temporary.chmod(mode)
            file.write(data)
            _sync_file(file)
        replace(temporary, target)
    except BaseException:
        with suppress(OSError):
            temporary.unlink()
        raise
    _sync_folder(target.parent)


def write_new(path: Path, data: bytes) -> None:
    """Create the file. Raises FileExistsError if anything has that name, or another OSError."""
    _check_name(path)
    path.touch(exist_ok=False)
    try:
        write_atomically(path, data)
    except OSError:
        path.unlink(missing_ok=True)
        raise


def write_app_file(path: Path, data: bytes) -> None:
    """Write one of the app's own files, making its folder and clearing what a crash left there."""
    path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    remove_temporary_files(path)
    write_atomically(path, data)


def replace(source: Path, target: Path) -> None:
    """On Windows this fails while anything has either file open, as a virus scanner briefly does."""
    for pause in (0.01, 0.03, 0.1) if sys.platform == "win32" else ():
        with suppress(PermissionError):
            source.replace(target)
            return
        time.sleep(pause)
    source.replace(target)


def remove_temporary_files(path: Path) -> None:
    """Remove the temporary files of writes to that path that were killed half way."""
    target = real_path(path)
    with suppress(OSError):
        for leftover in target.parent.glob(f"{_temporary_prefix(target)}*.tmp"):
            leftover.unlink()


def _check_name(path: Path) -> None:
    # Windows would take `Road: 2` for a hidden stream of `Road`, and `nul` for a device.
    if sys.platform == "win32" and not windows_allows(path.name):
        raise OSError("That name is not allowed on Windows")


def _temporary_prefix(target: Path) -> str:
    # A checksum stands for the name, which may already be as long as the file system allows.
    return f".sawbones-{zlib.crc32(os.fsencode(target.name)):08x}-"


def _mode_to_keep(target: Path) -> int | None:
    try:
        mode = target.stat().st_mode
    except FileNotFoundError:
        return None
    if not stat.S_ISREG(mode):
        raise OSError("It is not an ordinary file")
    # Replacing a file needs only the folder's permission, so read-only has to be checked here.
    if not mode & (stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH) or not os.access(target, os.W_OK):
        raise PermissionError("It is read-only")
    return stat.S_IMODE(mode)


def _sync_file(file: BinaryIO) -> None:
    file.flush()
    os.fsync(file.fileno())
    if sys.platform == "darwin":  # there fsync leaves the bytes in the drive's cache
        import fcntl

        with suppress(OSError):  # network shares lack it
            fcntl.fcntl(file, fcntl.F_FULLFSYNC)


def _sync_folder(folder: Path) -> None:
    """Make the rename outlast a power cut, where folders can be synced. The new file is in place either way."""
    if sys.platform != "win32":
        with suppress(OSError):
            descriptor = os.open(folder, os.O_RDONLY)
            try:
                os.fsync(descriptor)
            finally:
                os.close(descriptor)
