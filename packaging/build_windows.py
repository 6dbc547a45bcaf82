"""Build the Windows installer: on Windows itself, or on Debian under Wine."""

import shutil
import subprocess
import sys
from pathlib import Path

from build import announce, parser_of_folders
from project import PACKAGING, ROOT, SUMMARY, VERSION
from wine import missing_tools, seen_from_windows, wine_in

INSTALLER = f"Sawbones-{VERSION}-setup.exe"


def main() -> None:
    parser = parser_of_folders(__doc__)
    arguments = parser.parse_args()
    out, work = arguments.out.resolve(), arguments.work.resolve() / "windows"
    if not shutil.which("makensis") and sys.platform == "win32":
        parser.error("makensis is not on the path. Install NSIS 3")
    if sys.platform != "win32" and (complaint := missing_tools()):
        parser.error(complaint)
    try:
        _build_app({"--out": work, "--work": work / "scratch", "--licences": arguments.licences}, work.parent)
        out.mkdir(parents=True, exist_ok=True)
        _build_installer(work / "sawbones", work / "scratch" / "prepared" / "sawbones.ico", out / INSTALLER)
    except subprocess.CalledProcessError as failure:
        sys.exit(f"The build stopped: {Path(failure.cmd[0]).name} failed, for the reason above.")
    announce(out / INSTALLER)


def _build_app(folders: dict[str, Path], work: Path) -> None:
    script = Path("packaging", "build.py")
    if sys.platform == "win32":
        options = (f"{option}={folder}" for option, folder in folders.items())
        subprocess.run([sys.executable, ROOT / script, *options], check=True)
        return
    with wine_in(work / "wine") as wine:
        options = (f"{option}={seen_from_windows(folder)}" for option, folder in folders.items())
        if status := wine.run_python(script, *options, cwd=ROOT):
            raise subprocess.CalledProcessError(status, [script])


def _build_installer(app: Path, icon: Path, out: Path) -> None:
    names: dict[str, object] = {"APP": app, "ICON": icon, "OUT": out, "VERSION": VERSION, "SUMMARY": SUMMARY}
    if sys.platform != "win32":
        names["WIDE"] = 1  # Debian's Wine runs no 32-bit program, and NSIS for Windows makes no other
    definitions = (f"-D{name}={value}" for name, value in names.items())
    subprocess.run(
        ["makensis", "-V2", "-WX", *definitions, PACKAGING / "windows" / "installer.nsi"], check=True
    )


if __name__ == "__main__":
    main()
