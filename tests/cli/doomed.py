"""Plays the same steps on a file again and again, and kills each run just before a chosen call to the file system.

For each number read from standard input it forks a run, which spares the imports, and prints one line:
whether the run was killed, and how many steps it had acknowledged.
"""

import io
import os
import signal
import sys
from contextlib import redirect_stdout

from tracker.cli import main

STEPS = sys.argv[2].encode()
FILE_CALLS = {"open", "write", "flush", "fsync", "chmod", "replace", "unlink", "mkdir", "close", "flock"}


def play_until(calls_left, answers):
    def count(frame, event, function):
        nonlocal calls_left
        if (
            event == "c_call"
            and function.__name__ in FILE_CALLS
            and not isinstance(function.__self__, str | bytes)
        ):
            calls_left -= 1
            if calls_left < 0:
                os.kill(os.getpid(), signal.SIGKILL)

    os.dup2(answers, sys.stdout.fileno())
    sys.stdin = io.TextIOWrapper(io.BytesIO(STEPS))
    sys.setprofile(count)
    os._exit(main(["play", sys.argv[1]]))


if __name__ == "__main__":
    with redirect_stdout(io.StringIO()):  # one whole run imports all that the others need
        sys.stdin = io.TextIOWrapper(io.BytesIO(STEPS))
        main(["play", sys.argv[1]])
    print("ready", flush=True)
    for line in sys.__stdin__:
        reader, writer = os.pipe()
        if not (child := os.fork()):
            play_until(int(line), writer)
        os.close(writer)
        with os.fdopen(reader, "rb") as heard:
            acknowledged = heard.read().count(b'{"ok": true')
        print(int(os.WIFSIGNALED(os.waitpid(child, 0)[1])), acknowledged, flush=True)
