"""A virtual X screen on which to press keys and take pictures, away from the user's own."""

import os
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

TOOLS = {"Xvfb": "xvfb", "xdotool": "xdotool", "import": "imagemagick", "xclip": "xclip"}
"""Each program with its Debian package."""

PATIENCE_SECONDS = 60
_UNDIMMED = 215
"""The light theme's menu bar is brighter than this, unless a dialog lies over the window."""


class Desktop:
    def __init__(self, display: str) -> None:
        self.display = display

    def wait_for(self, title: str) -> str:
        """The id of a window whose title matches, once it has the focus. Raises TimeoutError."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (windows := self._windows(title)):
            if time.monotonic() > deadline:
                raise TimeoutError(f"no window appeared with a title that matches {title}")
            time.sleep(0.2)
        window = windows.pop()
        self._run("xdotool", "windowfocus", "--sync", window)
        time.sleep(1)  # a window is mapped before it is painted, and X does not tell when that is
        return window

    def wait_for_dimming(self, window: str, *, drawn: bool) -> None:
        """Wait until a dialog has dimmed the window, or until it has gone. Raises TimeoutError."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        corner = ("import", "-window", window, "-crop", "1x1+1+1", "-depth", "8", "gray:-")
        while (self._run(*corner)[0] < _UNDIMMED) != drawn:
            if time.monotonic() > deadline:
                raise TimeoutError("no dialog appeared" if drawn else "a dialog did not close")
            time.sleep(0.2)
        time.sleep(1)  # for its contents

    def press(self, key: str) -> None:
        self._run("xdotool", "key", key)

    @contextmanager
    def copied(self, file: Path) -> Iterator[None]:
        """The file is on the clipboard for the length of the block, as if a file manager had copied it."""
        command = [
            "xclip",
            "-quiet",
            "-display",
            self.display,
            "-selection",
            "clipboard",
            "-t",
            "text/uri-list",
        ]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as owner:
            try:
                assert owner.stdin
                owner.stdin.write(f"{file.as_uri()}\r\n")
                owner.stdin.close()
                time.sleep(3)  # Wine looks at X's clipboard every two seconds
                yield
            finally:
                owner.terminate()

    def photograph(self, path: Path) -> None:
        self._run("import", "-window", "root", str(path))

    def _windows(self, title: str) -> set[str]:
        with suppress(subprocess.CalledProcessError):  # there is none, or one closed during the search
            return set(self._run("xdotool", "search", "--onlyvisible", "--name", title).decode().split())
        return set()

    def _run(self, *command: str) -> bytes:
        environment = {**os.environ, "DISPLAY": self.display}
        return subprocess.check_output(
            command, env=environment, stderr=subprocess.PIPE, timeout=PATIENCE_SECONDS
        )


@contextmanager
def virtual_desktop() -> Iterator[Desktop]:
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", "1440x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            if not (number := server.stdout and server.stdout.readline().strip()):
                raise OSError("Xvfb did not start")
            yield Desktop(f":{number}")
        finally:
            server.terminate()
