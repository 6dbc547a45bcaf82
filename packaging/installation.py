"""An installed Sawbones, run from an empty folder with its own settings and with no Python on the path."""

import json
import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from desktop import PATIENCE_SECONDS, Desktop


class Failure(Exception):
    pass


def expect(holds: bool, otherwise: str) -> None:
    if not holds:
        raise Failure(otherwise)


def report(passed: Iterator[str]) -> None:
    for line in passed:
        print(f"ok  {line}", flush=True)


class Installation:
    def __init__(self, command: list[str], folder: Path, **variables: str) -> None:
        self.command, self.folder = command, folder
        ours = ("PYTHON", "QT_", "WAYLAND_", "DISPLAY")
        self._environment = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
        self._environment |= {"PATH": str(folder), "SAWBONES_HOME": str(folder / "home"), **variables}

    def run(self, *words: str, typed: str = "") -> str:
        done = subprocess.run(
            [*self.command, *words],
            input=typed,
            cwd=self.folder,
            env=self._environment,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=PATIENCE_SECONDS,
        )
        said = done.stderr or done.stdout
        expect(
            done.returncode == 0, f"sawbones {' '.join(words)} ended with status {done.returncode}: {said}"
        )
        return done.stdout

    def play(self, campaign: str, *steps: dict[str, object]) -> None:
        self.run("play", campaign, typed="".join(f"{json.dumps(step)}\n" for step in steps))

    @contextmanager
    def window(self, desktop: Desktop, *words: str) -> Iterator[None]:
        """The app runs for the length of the block, and must then quit with no fault logged."""
        environment = {**self._environment, "DISPLAY": desktop.display}
        pipe = subprocess.PIPE  # under Wine, Python cannot use a file or a terminal
        with subprocess.Popen(
            [*self.command, *words], cwd=self.folder, env=environment, stdin=pipe, stdout=pipe, stderr=pipe
        ) as app:
            try:
                yield
                desktop.press("ctrl+q")
                said = app.communicate(timeout=PATIENCE_SECONDS)[1].decode(errors="replace")
                expect(app.returncode == 0, f"the window ended with status {app.returncode}: {said}")
            finally:
                app.kill()
                for log in self.folder.rglob("errors.log"):
                    raise Failure(f"the window met a fault:\n{log.read_text(encoding='utf-8')}")
