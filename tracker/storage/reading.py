"""Reading files and JSON that cannot be trusted."""

from __future__ import annotations

import json
import stat
import zlib
from pathlib import Path
from typing import TYPE_CHECKING

from tracker.engine.base.wording import quoted
from tracker.storage.errors import Missing, StorageError, cause_of

if TYPE_CHECKING:
    from tracker.engine.base.values import Json

MEGABYTE = 2**20
MAX_FILE_BYTES = 64 * MEGABYTE


def read_bytes(path: Path, limit: int = MAX_FILE_BYTES) -> bytes:
    """The file's contents. Raises StorageError, at once for a file over the limit."""
    try:
        facts = path.stat()
        if not stat.S_ISREG(facts.st_mode):  # reading a pipe or a device might never end
            raise StorageError(path, "is a folder." if path.is_dir() else "is not an ordinary file.")
        if facts.st_size > limit:
            raise StorageError(path, f"is over the limit of {limit // MEGABYTE} MB.")
        return path.read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        raise Missing(path) from None
    except OSError as error:
        raise StorageError(path, f"could not be read: {cause_of(error)}.") from None


def is_missing(path: Path) -> bool:
    """Whether nothing is there. Unlike `Path.exists` it never raises: what cannot be looked at may still be there."""
    try:
        path.stat()
    except OSError as error:
        return isinstance(error, FileNotFoundError | NotADirectoryError)
    return False


def fingerprint(data: bytes) -> str:
    """A quick checksum that tells one save from another. It is no defence against tampering."""
    return f"{len(data):x}x{zlib.crc32(data):08x}"


class BadJson(Exception):
    """Its message is a clause that can follow a colon, with the place of the fault if that is known."""


def parse_json(data: bytes) -> Json:
    """UTF-8 JSON, with or without a BOM. A key given twice is refused, since one value would be dropped."""
    try:
        text = data.decode("utf-8-sig")
        value = json.loads(text, object_pairs_hook=_without_repeats)
        if "\\ud" in text or "\\uD" in text:
            json.dumps(value, ensure_ascii=False).encode()  # half a surrogate pair could never be saved
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise BadJson(f"line {line:,} is not UTF-8 text") from None
    except UnicodeEncodeError as error:
        raise BadJson(f"\\u{ord(error.object[error.start]):x} is only half of a character") from None
    except json.JSONDecodeError as error:
        raise BadJson(_syntax_fault(error)) from None
    except RecursionError:
        raise BadJson("it is nested too deeply") from None
    except ValueError:  # Python's own limit on the digits of a number
        raise BadJson("a number is too long") from None
    return value


def _without_repeats(pairs: list[tuple[str, Json]]) -> dict[str, Json]:
    found = dict(pairs)
    if len(found) < len(pairs):
        unseen = dict(found)
        for key, value in pairs:
            if key not in unseen:
                raise BadJson(f"{quoted(key)} is given twice, the second time as {quoted(value)}")
            del unseen[key]
    return found


def _syntax_fault(error: json.JSONDecodeError) -> str:
    place = (
        f"line {error.lineno:,}, column {error.colno:,}" if "\n" in error.doc else f"column {error.colno:,}"
    )
    if error.msg.startswith("Unterminated") or not error.doc[error.pos :].strip():
        return f"it is cut short at {place}"
    return f"{error.msg[0].lower()}{error.msg[1:].removesuffix(' at')} at {place}"
