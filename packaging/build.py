"""Build the one-folder app for this system, and on Linux a .deb from it."""

import shutil
import subprocess
import sys
from argparse import ArgumentParser
from pathlib import Path

import icons
from deb import build_deb
from notices import COMMON_LICENCES, notices
from project import PACKAGING, ROOT
from windows_libraries import unmet_in

_LINUX_TOOLS = ("strip", "patchelf", "dpkg-deb", "dpkg-shlibdeps")


def parser_of_folders(description: str) -> ArgumentParser:
    parser = ArgumentParser(description=description)
    parser.add_argument("--out", type=Path, default=ROOT / "dist", help="for the results (default: dist)")
    parser.add_argument("--work", type=Path, default=ROOT / "build", help="for scratch (default: build)")
    parser.add_argument(
        "--licences",
        type=Path,
        default=PACKAGING / "licences",
        help=f"a folder with the texts {', '.join(COMMON_LICENCES)} (default: packaging/licences)",
    )
    return parser


def main() -> None:
    parser = parser_of_folders(__doc__)
    arguments = parser.parse_args()
    if missing := [name for name in COMMON_LICENCES if not (arguments.licences / name).is_file()]:
        parser.error(f"{arguments.licences} lacks {', '.join(missing)}; see --licences")
    if sys.platform == "linux" and not all(map(shutil.which, _LINUX_TOOLS)):
        parser.error(f"the build needs {', '.join(_LINUX_TOOLS)}: sudo apt install dpkg-dev patchelf")
    out, work = arguments.out.resolve(), arguments.work.resolve()
    try:
        app = build_app(work, out, arguments.licences)
        announce(app)
        if sys.platform == "linux":
            announce(build_deb(app, work, out))
    except subprocess.CalledProcessError as failure:
        sys.exit(f"The build stopped: {Path(failure.cmd[0]).name} failed, for the reason above.")


def build_app(work: Path, out: Path, common_licences: Path) -> Path:
    prepared = work / "prepared"
    prepared.mkdir(parents=True, exist_ok=True)
    (prepared / "NOTICES.txt").write_text(notices(common_licences), encoding="utf-8")
    (prepared / "sawbones.ico").write_bytes(icons.ico())
    (prepared / "sawbones.icns").write_bytes(icons.icns())
    options = ["--noconfirm", "--clean", "--log-level=WARN", f"--workpath={work}", f"--distpath={out}"]
    spec = PACKAGING / "sawbones.spec"
    subprocess.run([sys.executable, "-m", "PyInstaller", *options, spec, "--", prepared], check=True)
    if sys.platform == "darwin":
        return out / "Sawbones.app"  # it is signed, so nothing in it may change
    app = out / "sawbones"
    (app / "_internal" / "NOTICES.txt").rename(app / "NOTICES.txt")
    if sys.platform == "linux":
        _tidy_python(app / "_internal")
    elif lacking := unmet_in(app):
        sys.exit("\n".join(("The build stopped, since libraries are missing:", *lacking)))
    return app


def _tidy_python(libraries: Path) -> None:
    """A Python built from source has much debugging data, and looks for libraries in its builder's home."""
    python = [*libraries.glob("libpython*"), *libraries.glob("**/lib-dynload/*.so")]
    subprocess.run(["strip", "--strip-unneeded", *python], check=True)
    subprocess.run(["patchelf", "--remove-rpath", *python], check=True)


def announce(result: Path) -> None:
    size = sum(path.lstat().st_size for path in (result, *result.rglob("*")) if not path.is_dir())
    print(f"{result}: {size / 2**20:.1f} MiB", flush=True)


if __name__ == "__main__":
    main()
