"""What goes into the one-folder app, and what is left out."""

import re
from importlib import metadata
from pathlib import PurePath

from packaging.requirements import Requirement
from project import REQUIREMENTS

QT_BINDINGS = {"Core", "Gui", "Widgets", "PrintSupport"}
"""The modules of PySide6 that the app imports."""

_QT_LIBRARIES = QT_BINDINGS | {"Svg", "DBus", "XcbQpa", "WaylandClient"}
_QT_PLUGINS = {
    "platforms": {"qxcb", "qwayland", "qwindows", "qcocoa", "qoffscreen"},  # `sawbones print` is offscreen
    "platformthemes": {"qgtk3", "qxdgdesktopportal"},  # the desktop's file dialogs and dark mode
    "platforminputcontexts": {"composeplatforminputcontextplugin", "ibusplatforminputcontextplugin"},
    "printsupport": {"cupsprintersupport"},
    "imageformats": {"qsvg", "qjpeg", "qgif", "qwebp"},  # the images in the style sheet, and portraits
    "iconengines": {"qsvgicon"},
    "wayland-shell-integration": {"xdg-shell"},
    "wayland-decoration-client": {"adwaita", "bradient"},  # GNOME draws no title bars
}
_QT_LIBRARY = re.compile(r"(?:libQt6|Qt6|Qt)([A-Z]\w+)")

# The app makes no connection and opens no database, archive or terminal screen. Most of these would bring
# a library with them. Without _hashlib, which needs OpenSSL, hashlib uses Python's own SHA-256.
_UNUSED_PYTHON = ["ssl", "_ssl", "_hashlib", "sqlite3", "_bz2", "_lzma", "_uuid", "readline", "curses"]
_UNUSED_PYTHON += ["multiprocessing", "tkinter", "unittest", "pydoc"]


def is_wanted(destination: PurePath) -> bool:
    """Whether a file that PyInstaller would put there is of use. Qt is laid out differently on each system."""
    parts, name = destination.parts, destination.name.partition(".")[0]
    if name.startswith(("libcrypto", "libssl")):
        return False  # PyInstaller brings OpenSSL along for Qt's networking, which is left out
    if parts[0] == "PySide6" and "plugins" in parts:
        return name.removeprefix("lib") in _QT_PLUGINS.get(destination.parent.name, ())
    if parts[0] == "PySide6" and ("translations" in parts or name == "opengl32sw"):
        return False  # the app is in English, and draws without OpenGL
    return all(library[1] in _QT_LIBRARIES for part in parts if (library := _QT_LIBRARY.match(part)))


def distributions() -> list[metadata.Distribution]:
    """The installed packages that the app needs, directly or not."""
    found: dict[str, metadata.Distribution] = {}
    waiting = list(REQUIREMENTS)
    while waiting:
        requirement = Requirement(waiting.pop())
        if requirement.marker is None or requirement.marker.evaluate({"extra": ""}):
            distribution = metadata.distribution(requirement.name)
            if distribution.name not in found:
                found[distribution.name] = distribution
                waiting += distribution.requires or ()
    return [found[name] for name in sorted(found, key=str.casefold)]


def compiled_imports() -> list[str]:
    """chardet's modules. Some are compiled, so PyInstaller cannot see what they import."""
    files = (file for file in metadata.files("chardet") or () if file.suffix in (".py", ".so", ".pyd"))
    paths = ((*file.parent.parts, file.name.partition(".")[0]) for file in files)
    return sorted({".".join(parts).removesuffix(".__init__") for parts in paths} - {"chardet.__main__"})


def excluded_modules() -> list[str]:
    """Includes whatever else is installed, which the optional imports of our libraries would pull in."""
    needed = {"sawbones", "pyinstaller", *(distribution.name for distribution in distributions())}
    others = [
        module
        for module, owners in metadata.packages_distributions().items()
        if module.isidentifier() and needed.isdisjoint(owners)
    ]
    return [*_UNUSED_PYTHON, *others]
