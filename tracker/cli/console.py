"""Standard output and standard error, which may be closed, full or unable to show every character."""

import errno
import io
import os
import sys
from contextlib import suppress
from typing import TextIO

from tracker.storage.errors import cause_of

DONE, REFUSED, FAILED, INTERRUPTED = 0, 1, 2, 130


class OutputLost(Exception):
    """Standard output can no longer be written."""


def prepare_output() -> None:
    """Windows would write redirected output in a code page that lacks `→` and most alphabets."""
    for stream in (sys.stdout, sys.stderr):
        if sys.platform == "win32" and isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors=stream.errors)


def say(text: str) -> None:
    """Write a line and flush it. Raises OutputLost."""
    try:
        _write(sys.stdout, text)
    except OSError as error:
        # Python flushes again as it exits, and would report the same failure with a traceback.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        closed_pipe = error.errno in (errno.EPIPE, errno.EINVAL)  # Windows reports the second
        cause = "its reader has gone" if closed_pipe else cause_of(error)
        raise OutputLost(f"Standard output could not be written: {cause}.") from None


def complain(text: str) -> None:
    with suppress(OSError):
        _write(sys.stderr, text)


def _write(stream: TextIO | None, text: str) -> None:
    if stream is not None:  # a Windows program without a console has no streams
        encoding = stream.encoding or "utf-8"
        print(text.encode(encoding, errors="replace").decode(encoding), file=stream, flush=True)
