"""On Linux, Qt aborts when a system library is missing, and often blames the wrong one. So we look first."""

import ctypes
import os
import sys

# Each library with its Debian and Ubuntu package.
_ALWAYS = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libxkbcommon.so.0": "libxkbcommon0",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libglib-2.0.so.0": "libglib2.0-0",
}
_FOR_X11 = {
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}
_FOR_WAYLAND = {
    "libwayland-client.so.0": "libwayland-client0",
    "libwayland-cursor.so.0": "libwayland-cursor0",
}


def missing_libraries(*, window: bool = True) -> str:
    """One sentence on what keeps Qt from starting, or an empty string. Printing needs no window."""
    if sys.platform != "linux":
        return ""
    usual = "wayland;xcb" if os.environ.get("WAYLAND_DISPLAY") else "xcb"
    platforms = (os.environ.get("QT_QPA_PLATFORM") or usual).split(";") if window else []
    lacks = [] if any(map(_can_start, platforms)) or not window else _missing(_needs(platforms[0]))
    if packages := _missing(_ALWAYS) + lacks:
        install = f"sudo apt install {' '.join(packages)}"
        return f"Sawbones needs system libraries that are missing; on Debian or Ubuntu, run: {install}"
    if platforms == ["xcb"] and not os.environ.get("DISPLAY"):
        return (
            "Sawbones found no screen to open its window on; see sawbones --help for what works without one."
        )
    return ""


def _needs(platform: str) -> dict[str, str]:
    return _FOR_X11 if platform.startswith("xcb") else _FOR_WAYLAND if platform.startswith("wayland") else {}


def _can_start(platform: str) -> bool:
    """Qt tries each in turn, so X11 can stand in for Wayland."""
    return not _missing(_needs(platform)) and (platform != "xcb" or bool(os.environ.get("DISPLAY")))


def _missing(libraries: dict[str, str]) -> list[str]:
    return [package for library, package in libraries.items() if not _loads(library)]


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True
