"""Try an installed Sawbones as a GM would: from an empty folder, with no Python on the path.

It should be of the same version as this checkout. The GM's own campaigns and settings are not touched.
"""

import os
import shutil
import subprocess
import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from desktop import PATIENCE_SECONDS, TOOLS, Desktop, virtual_desktop
from project import ROOT, VERSION, system_ids

ICON_GROUND = "1f2735"
"""A colour of sawbones.svg that the light theme does not use."""


class Failure(Exception):
    pass


class Installation:
    def __init__(self, command: str, folder: Path) -> None:
        self.command, self.folder = command, folder
        ours = ("PYTHON", "QT_", "WAYLAND_", "DISPLAY")
        self._environment = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
        self._environment |= {"PATH": str(folder), "SAWBONES_HOME": str(folder / "home")}

    def run(self, *words: str, typed: str = "") -> str:
        done = subprocess.run(
            [self.command, *words],
            input=typed,
            cwd=self.folder,
            env=self._environment,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=PATIENCE_SECONDS,
        )
        expect(done.returncode == 0, f"sawbones {' '.join(words)} failed: {done.stderr or done.stdout}")
        return done.stdout

    @contextmanager
    def window(self, desktop: Desktop, *words: str) -> Iterator[None]:
        """The app runs for the length of the block, and must then quit with no fault logged."""
        environment = {**self._environment, "DISPLAY": desktop.display}
        with subprocess.Popen([self.command, *words], cwd=self.folder, env=environment) as app:
            try:
                yield
                desktop.press("ctrl+q")
                expect(app.wait(PATIENCE_SECONDS) == 0, f"the window ended with status {app.returncode}")
            finally:
                app.kill()
                for log in self.folder.rglob("errors.log"):
                    raise Failure(f"the window met a fault:\n{log.read_text(encoding='utf-8')}")


def expect(holds: bool, otherwise: str) -> None:
    if not holds:
        raise Failure(otherwise)


def check_commands(app: Installation) -> Iterator[str]:
    version = app.run("--version").strip()
    expect(version == f"Sawbones {VERSION}", f"--version says {version!r}, and this checkout is {VERSION}")
    expect(app.run("--help").startswith("usage: sawbones"), "--help shows no usage")
    yield "--version and --help"
    for system in system_ids():
        campaign = f"{system}.sawbones"
        app.run("new", campaign, "--rules", system, "--sample")
        app.run("play", campaign, typed='{"do": "rename", "name": "Check"}\n')
        expect("Check" in app.run("status", campaign), f"{campaign} did not keep a step")
        for layout in ("party", "slips", "journal"):
            pdf = app.folder / f"{system}-{layout}.pdf"
            app.run("print", campaign, "--layout", layout, "--pdf", pdf.name)
            expect(b"/FontFile" in pdf.read_bytes(), f"{pdf.name} has no text")
        yield f"{system}: the sample, a step, the status and three PDFs"
    for name in ("party.xlsx", "party-cp1252.csv"):
        campaign = f"{name}.sawbones"
        app.run("new", campaign, "--rules", "critical")
        app.run("import", campaign, str(ROOT / "tests" / "fixtures" / "tables" / name))
        expect("Ren\\u00e9e" in app.run("status", campaign, "--json"), f"{name} was misread")
    yield "importing a workbook and a file in Windows-1252"


def check_windows(app: Installation, desktop: Desktop) -> Iterator[str]:
    """Follows `check_commands`, whose campaigns it opens."""
    with app.window(desktop):
        welcome = desktop.wait_for("^Sawbones$")
        desktop.photograph(app.folder / "welcome.png")
        expect(desktop.shows(welcome, ICON_GROUND), "the welcome page has no icon")
    yield "the welcome page and its icon"
    for system in system_ids():
        with app.window(desktop, f"{system}.sawbones"):
            window = desktop.wait_for("^Check ")
            desktop.photograph(app.folder / f"{system}.png")
            for name, key in (("advance", "a"), ("print", "ctrl+p"), ("help", "F1")):
                desktop.press(key)
                desktop.wait_for_veil(window, drawn=True)
                desktop.photograph(app.folder / f"{system}-{name}.png")
                desktop.press("Escape")
                desktop.wait_for_veil(window, drawn=False)
        yield f"{system}: the window, a dialog, the print preview and the manual"


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("command", nargs="?", default="sawbones", help="its name or path (default: sawbones)")
    parser.add_argument("--no-window", action="store_true", help="skip the window, which needs Linux")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="copy the screenshots and PDFs there")
    arguments = parser.parse_args()
    if not (command := shutil.which(arguments.command)):
        parser.error(f"{arguments.command} is not an installed command")
    if not arguments.no_window and not all(map(shutil.which, TOOLS)):
        parser.error(f"install {', '.join(TOOLS.values())}, or give --no-window")
    with TemporaryDirectory() as folder:
        app = Installation(str(Path(command).absolute()), Path(folder))
        try:
            report(check_commands(app))
            if not arguments.no_window:
                with virtual_desktop() as desktop:
                    report(check_windows(app, desktop))
        except (Failure, OSError, subprocess.SubprocessError) as failure:
            sys.exit(f"FAILED: {failure}")
        finally:
            if arguments.keep:
                shutil.copytree(folder, arguments.keep, dirs_exist_ok=True)


def report(passed: Iterator[str]) -> None:
    for line in passed:
        print(f"ok  {line}", flush=True)


if __name__ == "__main__":
    main()
