"""Try an installed Sawbones as a GM would: from an empty folder, with no Python on the path.

It should be of the same version as this checkout. The GM's own campaigns and settings are not touched.
"""

import shutil
import subprocess
import sys
from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory

from command_checks import check_commands
from desktop import TOOLS, virtual_desktop
from installation import Failure, Installation, report
from project import system_ids


def _check_window(app: Installation, systems: list[str]) -> None:
    from window_checks import check_dialogs, check_ward, check_welcome  # which loads Qt

    with virtual_desktop() as desktop:
        report(check_welcome(app, desktop))
        report(check_ward(app, desktop))
        for system in systems:
            report(check_dialogs(app, desktop, system))


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("command", nargs="?", default="sawbones", help="its name or path (default: sawbones)")
    parser.add_argument("--no-window", action="store_true", help="skip the window, which needs Linux")
    parser.add_argument(
        "--open",
        action="append",
        choices=system_ids(),
        metavar="ID",
        help="open the dialogs in this system's sample only; it may be repeated (default: every system)",
    )
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="copy the screenshots and PDFs there")
    arguments = parser.parse_args()
    if not (command := shutil.which(arguments.command)):
        parser.error(f"{arguments.command} is not an installed command")
    if not arguments.no_window and not all(map(shutil.which, TOOLS)):
        parser.error(f"install {', '.join(TOOLS.values())}, or give --no-window")
    with TemporaryDirectory() as folder:
        app = Installation([str(Path(command).absolute())], Path(folder))
        try:
            report(check_commands(app))
            if not arguments.no_window:
                _check_window(app, arguments.open or system_ids())
        except (Failure, OSError, subprocess.SubprocessError) as failure:
            sys.exit(f"FAILED: {failure}")
        finally:
            if arguments.keep:
                # The usual function needs CopyFile2, which Wine 8 lacks.
                shutil.copytree(folder, arguments.keep, copy_function=shutil.copyfile, dirs_exist_ok=True)


if __name__ == "__main__":
    main()
