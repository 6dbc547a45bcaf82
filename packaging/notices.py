"""NOTICES.txt: our licence, and those of everything that the packaged app carries."""

import json
import platform
import sys
import sysconfig
import tomllib
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path
from string import Template
from textwrap import fill

from contents import distributions
from project import PACKAGING, RESOURCES, VERSION

COMMON_LICENCES = ("LGPL-3", "GPL-3", "Apache-2.0")
"""The texts that no installed package carries, by Debian's names. The LGPL is a rider to the GPL."""

_QT_PACKAGES = ("PySide6_Essentials", "shiboken6")
_WITHIN_PYTHON = """\
Python holds the work of others, among them Expat (the Expat maintainers; MIT),
libmpdec (Stefan Krah; BSD), the Mersenne Twister (Makoto Matsumoto and Takuji
Nishimura; BSD) and dtoa (Lucent Technologies). Their notices are at
https://docs.python.org/3/license.html

"""


def notices(common_licences: Path) -> str:
    """Raises FileNotFoundError if any licence is missing, since the app may not be passed on without it."""
    rule = "=" * 78
    sections = _sections(common_licences)
    return "\n".join(f"{rule}\n{title}\n{rule}\n\n{text.strip()}\n" for title, text in sections)


def _sections(common_licences: Path) -> Iterator[tuple[str, str]]:
    yield f"Sawbones {VERSION}", _read(PACKAGING / "LICENSE")
    for folder, what in (("rulebooks", "The rulebook"), ("foes", "The list of foes")):
        for path in sorted((RESOURCES / folder).glob("*.toml")):
            source = tomllib.loads(_read(path)).get("source", {})
            if source.get("licence", "MIT") != "MIT":
                paragraphs = (*source["credit"].split("\n\n"), source["changes"])
                credit = "\n\n".join(fill(paragraph, 78) for paragraph in paragraphs)
                yield f"{what} {path.name} ({source['licence']})", credit
    qt = metadata.version(_QT_PACKAGES[0])
    about_qt = Template(_read(PACKAGING / "qt-notice.txt"))
    yield f"Qt, PySide6 and Shiboken6 {qt}", about_qt.substitute(version=qt, series=qt.rpartition(".")[0])
    yield f"Python {platform.python_version()}", _WITHIN_PYTHON + _read(_python_licence())
    if sys.platform == "win32":
        yield "libffi, zlib, libmpdec and Microsoft's runtime", _read(PACKAGING / "windows" / "notice.txt")
    # PyInstaller's launcher is the app's executable.
    for distribution in (*distributions(), metadata.distribution("pyinstaller")):
        if distribution.name not in _QT_PACKAGES:
            yield f"{distribution.name} {distribution.version}", _licence_of(distribution)
        if crates := rust_crates(distribution):
            yield f"Rust libraries in {distribution.name}", "\n".join(crates)
    for name in COMMON_LICENCES:
        yield name, _read(common_licences / name)


def _python_licence() -> Path:
    folder = sys.base_prefix if sys.platform == "win32" else sysconfig.get_path("stdlib")
    conda = Path(folder, "LICENSE_PYTHON.txt")
    return conda if conda.exists() else Path(folder, "LICENSE.txt")


def _licence_of(distribution: metadata.Distribution) -> str:
    files = [file for file in distribution.files or () if file.name.startswith(("LICENSE", "COPYING"))]
    if not files:
        raise FileNotFoundError(f"{distribution.name} was installed without its licence")
    return "\n\n".join(file.read_text(encoding="utf-8") for file in files)


def rust_crates(distribution: metadata.Distribution) -> list[str]:
    """A line for each crate that a package's bill of materials lists, with its authors and licence."""
    bills = (file for file in distribution.files or () if file.name.endswith(".cyclonedx.json"))
    return [
        f"{part['name']} {part['version']}, by {part.get('author', 'its authors')}: {licence['expression']}"
        for bill in bills
        for part in json.loads(bill.read_binary())["components"]
        for licence in part["licenses"]
    ]


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8")
