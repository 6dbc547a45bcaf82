"""On Debian, under Wine: run the tests, and try the installer that build_windows.py made. It takes many minutes."""

import shutil
import subprocess
import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path

from build_windows import INSTALLER
from installation import Failure, Installation, expect, report
from project import ROOT
from window_checks import check_dialogs, check_ward, check_welcome
from wine import Wine, missing_tools, seen_from_windows, wine_in

_FONTS = Path("/usr/share/fonts/truetype")
_OPENS_CAMPAIGNS = r"HKCU\Software\Classes\Sawbones.Campaign\shell\open\command"


def check_tests(wine: Wine, words: list[str]) -> Iterator[str]:
    # Wine drops variables that start with QT_, and passes these on under that name.
    fonts = {"WINEQT_QPA_FONTDIR": seen_from_windows(_FONTS / "dejavu")}
    expect(not wine.run_python("-m", "pytest", "-q", *words, cwd=ROOT, **fonts), "the tests failed")
    yield "the tests"


def check_installer(wine: Wine, installer: Path) -> Iterator[str]:
    expect(not wine.run(installer, "/S"), "the installer failed")
    window = next(wine.drive_c.glob("users/*/AppData/Local/Programs/Sawbones/Sawbones.exe"), None)
    shortcut = next(wine.drive_c.glob("users/*/AppData/Roaming/**/Programs/Sawbones.lnk"), None)
    if not (window and shortcut):
        raise Failure("there is no program in the user's own folder, or no Start menu entry")
    expect(not wine.run("reg", "query", _OPENS_CAMPAIGNS), "campaigns have no file type")
    yield "installing: the program, its Start menu entry and its file type"

    home, command = window.parent, window.with_name("sawbones-cli.exe")
    campaign, stale = home / "Kept.sawbones", home / "_internal" / "of-an-older-version.dll"
    campaign.unlink(missing_ok=True)
    expect(
        not wine.run(command, "new", campaign.name, "--rules", "critical", "--sample", cwd=home), "new failed"
    )
    stale.touch()
    expect(not wine.run(installer, "/S") and not stale.exists(), "an upgrade left an old file behind")
    yield "upgrading in place"

    kept = installer.with_name("windows-check")
    shutil.rmtree(kept, ignore_errors=True)
    options = ("--no-window", "--keep", seen_from_windows(kept))
    checked = wine.run_python("packaging/check.py", seen_from_windows(command), *options, cwd=ROOT)
    expect(not checked, "check.py failed")
    yield "check.py on the installed command"

    variables = wine.environment | {"SAWBONES_HOME": seen_from_windows(kept / "home")}
    app = Installation(["wine", str(window)], kept, **variables)
    yield from check_welcome(app, wine.desktop)
    yield from check_ward(app, wine.desktop)
    yield from check_dialogs(app, wine.desktop, "srd5")

    _play_in_the_window(wine, window, campaign, installer)
    yield "the window: a campaign opened, a key saved, and no upgrade while it runs"

    # With `_?=` the uninstaller runs where it is, and so can be waited for.
    expect(not wine.run(home / "uninstall.exe", "/S", f"_?={seen_from_windows(home)}"), "uninstalling failed")
    left = sorted(path.name for path in home.iterdir() if path.name != "uninstall.exe")
    expect(left == [campaign.name] and not shortcut.exists(), f"uninstalling left {left}, or the shortcut")
    expect(bool(wine.run("reg", "query", _OPENS_CAMPAIGNS)), "uninstalling left the file type")
    yield "uninstalling, which leaves campaigns alone"


def _play_in_the_window(wine: Wine, program: Path, campaign: Path, installer: Path) -> None:
    before = campaign.read_bytes()
    with wine.start(program, seen_from_windows(campaign)) as app:
        try:
            wine.desktop.wait_for(". Sawbones$")
            wine.desktop.press("n")
            refused = wine.run(installer, "/S")
            wine.desktop.press("ctrl+q")
            expect(app.wait(60) == 0, f"the window ended with status {app.returncode}")
        finally:
            app.kill()
    expect(campaign.read_bytes() != before, "a key in the window saved nothing")
    expect(bool(refused), "the installer wrote over a running program")


def main() -> None:
    parser = ArgumentParser(description=__doc__, epilog="Any other words go to pytest.")
    parser.add_argument(
        "--out", type=Path, default=ROOT / "dist", help="where the installer is (default: dist)"
    )
    parser.add_argument("--work", type=Path, default=ROOT / "build", help="for scratch (default: build)")
    parser.add_argument("--only", choices=("tests", "installer"))
    arguments, for_pytest = parser.parse_known_args()
    installer = arguments.out.resolve() / INSTALLER
    if complaint := missing_tools():
        parser.error(complaint)
    if arguments.only != "tests" and not installer.exists():
        parser.error(f"{installer} is missing: run build_windows.py")
    try:
        with wine_in(arguments.work.resolve() / "wine") as wine:
            if arguments.only != "tests":
                report(check_installer(wine, installer))
            if arguments.only != "installer":
                report(check_tests(wine, for_pytest))
    except (Failure, OSError, subprocess.SubprocessError) as failure:
        sys.exit(f"FAILED: {failure}")


if __name__ == "__main__":
    main()
