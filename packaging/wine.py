"""A Windows Python with the project's libraries, run under Debian's Wine. It is made once, in a scratch folder."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from desktop import Desktop, virtual_desktop
from project import REQUIREMENTS, TEST_REQUIREMENTS

PACKAGES = (
    "wine wine64 fonts-wine fonts-dejavu-core nsis xvfb xdotool xclip imagemagick binutils-mingw-w64-x86-64"
)
TOOLS = ("wine", "makensis", "Xvfb", "xclip", "x86_64-w64-mingw32-ld", "micromamba")
_PYTHON = "3.13"
# pip reads markers as Linux does, so it would leave out what only Windows needs.
_ONLY_ON_WINDOWS = ("pefile", "pywin32-ctypes", "colorama")
_COLOUR_FUNCTIONS = (
    "GetColorProfileFromHandle",
    "CloseColorProfile",
    "WcsCreateIccProfile",
    "OpenColorProfileW",
)


def missing_tools() -> str:
    if lacking := [tool for tool in TOOLS if not shutil.which(tool)]:
        return f"{', '.join(lacking)} not found. Install micromamba, and: sudo apt install {PACKAGES}"
    return ""


def seen_from_windows(path: Path) -> str:
    return "Z:" + str(path.resolve()).replace("/", "\\")


class Wine:
    def __init__(self, folder: Path, desktop: Desktop) -> None:
        self.desktop, self.drive_c = desktop, folder / "prefix" / "drive_c"
        self.python = folder / "python" / "python.exe"
        self.environment = os.environ | {
            "DISPLAY": desktop.display,
            "LANG": "C.UTF-8",
            "WINEPREFIX": str(folder / "prefix"),
            "WINEARCH": "win64",
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree,mshtml=;winemenubuilder.exe,winedbg.exe=d;mscms=n,b",
        }
        self.environment.pop("PYTHONPATH", None)

    def start(
        self, *command: str | Path, cwd: Path | None = None, **variables: str
    ) -> subprocess.Popen[bytes]:
        """The streams are pipes, since Python under Wine cannot use a file or a terminal."""
        pipe, environment = subprocess.PIPE, self.environment | variables
        return subprocess.Popen(
            ["wine", *command], cwd=cwd, env=environment, stdin=pipe, stdout=pipe, stderr=subprocess.STDOUT
        )

    def run(self, *command: str | Path, cwd: Path | None = None, **variables: str) -> int:
        """Its exit status. What it says is passed on."""
        with self.start(*command, cwd=cwd, **variables) as process:
            assert process.stdin and process.stdout
            process.stdin.close()
            for line in process.stdout:
                print(line.decode(errors="replace").rstrip(), flush=True)
        return process.returncode

    def run_python(self, *words: str | Path, cwd: Path, **variables: str) -> int:
        """conda keeps some of Python's libraries in a folder that must be on the path."""
        libraries = seen_from_windows(self.python.parent / "Library" / "bin")
        return self.run(self.python, *words, cwd=cwd, WINEPATH=libraries, **variables)

    def quietly(self, *command: str) -> None:
        """For what starts Wine's services, which would hold a pipe open for good."""
        nowhere = subprocess.DEVNULL
        subprocess.run(command, env=self.environment, stdin=nowhere, stdout=nowhere, stderr=nowhere)


@contextmanager
def wine_in(folder: Path) -> Iterator[Wine]:
    """Raises CalledProcessError. Delete the folder to have it made afresh."""
    folder.mkdir(parents=True, exist_ok=True)
    _make_python(folder)
    with virtual_desktop() as desktop:
        wine = Wine(folder, desktop)
        try:
            if not (wine.drive_c / "ready").exists():
                _make_prefix(wine, folder)
            wine.quietly("wineserver", "--persistent")
            wine.quietly("wineboot")
            with _desktop_held_open(wine):
                yield wine
        finally:
            wine.quietly("wineserver", "--kill")


@contextmanager
def _desktop_held_open(wine: Wine) -> Iterator[None]:
    """Else the first program to need Wine's desktop starts it, and the desktop holds that program's pipes open."""
    holder = "import ctypes; ctypes.windll.user32.GetDesktopWindow(); print(flush=True); input()"
    libraries = seen_from_windows(wine.python.parent / "Library" / "bin")
    with wine.start(wine.python, "-c", holder, WINEPATH=libraries) as process:
        assert process.stdout
        process.stdout.readline()
        try:
            yield
        finally:
            process.kill()


def _conda(prefix: Path, *packages: str) -> None:
    if not prefix.exists():
        options = ("--yes", "--quiet", "--channel", "conda-forge", "--platform", "win-64")
        subprocess.run(["micromamba", "create", "--prefix", prefix, *options, *packages], check=True)


def _make_python(folder: Path) -> None:
    python, wanted = folder / "python", [*REQUIREMENTS, *TEST_REQUIREMENTS, *_ONLY_ON_WINDOWS]
    installed = python / "installed.txt"
    if installed.exists() and installed.read_text(encoding="utf-8") == "\n".join(wanted):
        return
    shutil.rmtree(python, ignore_errors=True)
    _conda(python, f"python={_PYTHON}")
    (python / "DLLs" / "_wmi.pyd").unlink()  # Wine 8 aborts in it, and Python does without
    platform = ("--platform", "win_amd64", "--python-version", _PYTHON, "--only-binary", ":all:")
    target = ("--target", str(python / "Lib" / "site-packages"), "--upgrade", "--no-compile", "--quiet")
    subprocess.run([sys.executable, "-m", "pip", "install", *platform, *target, *wanted], check=True)
    installed.write_text("\n".join(wanted), encoding="utf-8")


def _make_prefix(wine: Wine, folder: Path) -> None:
    """Windows 10 has three libraries that Wine 8 lacks, wholly or in part. They go here, never in the product."""
    wine.quietly("wineboot", "--init")
    wine.quietly("wine", "winecfg", "-v", "win10")
    wine.quietly("wineserver", "--wait")
    system = wine.drive_c / "windows" / "system32"
    _conda(folder / "icu", "--no-deps", "icu")
    for library in (folder / "icu" / "Library" / "bin").glob("icu[ud][ct][0-9]*.dll"):
        shutil.copy(library, system)
    icu = next(system.glob("icuuc[0-9]*.dll")).stem
    qt = (wine.python.parent / "Lib" / "site-packages" / "PySide6" / "Qt6Core.dll").read_bytes()
    converters = {name.decode() for name in re.findall(rb"(?:ucnv|UCNV)_\w+", qt)}
    stand_ins = {
        "bcryptprimitives": ["ProcessPrng = advapi32.SystemFunction036"],  # for pydantic's core
        "icuuc": [f"{name} = {icu}.{name}_{icu.removeprefix('icuuc')}" for name in sorted(converters)],
        "mscms": [f"{name} = zero" for name in _COLOUR_FUNCTIONS],  # or Qt finds no screen
    }
    zero = b".text\n.globl zero\nzero: xor %eax,%eax\nret\n"
    subprocess.run(["x86_64-w64-mingw32-as", "-o", folder / "zero.o"], input=zero, check=True)
    for name, exports in stand_ins.items():
        definition = folder / f"{name}.def"
        definition.write_text("\n".join((f"LIBRARY {name}.dll", "EXPORTS", *exports, "")), encoding="ascii")
        link = ("x86_64-w64-mingw32-ld", "--shared", "-e", "0", "-o", str(system / f"{name}.dll"))
        subprocess.run([*link, folder / "zero.o", definition], check=True)
    (wine.drive_c / "ready").touch()
