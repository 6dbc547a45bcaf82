"""The app in a process of its own, on an X server of its own, with a keyboard that never waits for it."""

import os
import subprocess
import sys
import time
from contextlib import contextmanager

from tests.table import SYSTEMS
from tracker.engine.views.status import status
from tracker.storage.loading import load

PROGRAMS = ("Xvfb", "xdotool", "openbox")
_PATIENCE = 30
"""Seconds. Only a failure takes so long."""
_LAST = "The burst is over"


def until(probe, what):
    deadline = time.monotonic() + _PATIENCE
    while not (found := probe()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.05)
    return found


@contextmanager
def running(*command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def x_server():
    """The environment for a program on a new display, with a window manager to hand the keyboard about."""
    quiet = {"stderr": subprocess.DEVNULL, "stdout": subprocess.PIPE, "text": True}
    with running("Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1366x768x24", **quiet) as server:
        try:
            display = {"DISPLAY": f":{server.stdout.readline().strip()}", "QT_QPA_PLATFORM": "xcb"}
            with running("openbox", "--startup", "echo up", env=os.environ | display, **quiet) as manager:
                assert "up\n" in manager.stdout
                yield display
        finally:
            server.terminate()  # so that it removes its socket
            server.wait()


class Desktop:
    def __init__(self, display, path):
        self._env, self._path = os.environ | display, path

    def _xdotool(self, *words):
        return subprocess.run(["xdotool", *words], env=self._env, capture_output=True, text=True).stdout

    def _bursts(self):
        return sum(entry.text == _LAST for entry in load(self._path, SYSTEMS).journal)

    def play(self, keys, after_holding_enter=""):
        """Start the app, send it all of these keys at once, and return the party's facts by name.

        A word in angle brackets is a key. A note is typed last, and the burst is over when that is in the file.
        The app is then killed.
        """
        earlier = self._bursts()
        with running(sys.executable, "-m", "tracker", str(self._path), env=self._env):
            until(lambda: "– Sawbones" in self._xdotool("getwindowfocus", "getwindowname"), "the window")
            if after_holding_enter:
                self._xdotool("key", "--delay", "0", *_key_names(keys))
                self._xdotool("keydown", "Return", "sleep", "1.5", "keyup", "Return")
                keys = after_holding_enter
            self._xdotool("key", "--delay", "0", *_key_names(f"{keys}<ctrl+j>{_LAST}<Return>"))
            until(lambda: self._bursts() > earlier, "the last keys to land")
        document = load(self._path, SYSTEMS)
        self.status = status(document.system, document.campaign)
        return {facts["name"]: facts for facts in self.status["party"]}


def _key_names(keys):
    for place, part in enumerate(keys.replace(">", "<").split("<")):
        yield from [part] if place % 2 else (f"0x{ord(letter):x}" for letter in part)
