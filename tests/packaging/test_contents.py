import re
from pathlib import PurePosixPath, PureWindowsPath

import contents
import project
import pytest

from tracker.systems import RULEBOOKS, Installed


def test_every_rule_system_is_bundled():
    assert project.system_ids() == sorted(Installed())
    written = (name for name in Installed() if name not in RULEBOOKS)
    assert {f"tracker.systems.{name}.system" for name in written} <= set(project.modules())


def test_the_qt_modules_that_are_kept_are_those_that_the_app_imports():
    sources = (path.read_text(encoding="utf-8") for path in (project.ROOT / "tracker").rglob("*.py"))
    imported = {name for source in sources for name in re.findall(r"PySide6\.Qt(\w+)", source)}
    assert imported == contents.QT_BINDINGS


def test_the_app_has_no_image_that_the_kept_plugins_cannot_read():
    pictures = {".png", ".svg", ".jpg", ".jpeg", ".gif", ".webp", ".ico"}
    shipped = {path.suffix for folder in ("resources", "docs") for path in (project.ROOT / folder).rglob("*")}
    assert shipped & pictures == {".png", ".svg"}


@pytest.mark.parametrize(
    "path",
    [
        PurePosixPath("PySide6/Qt/lib/libQt6Svg.so.6"),
        PurePosixPath("PySide6/Qt/lib/libicudata.so.73"),
        PurePosixPath("PySide6/Qt/plugins/platforms/libqoffscreen.so"),
        PurePosixPath("PySide6/Qt/plugins/printsupport/libcupsprintersupport.so"),
        PurePosixPath("PySide6/Qt/plugins/platforms/libqcocoa.dylib"),
        PurePosixPath("PySide6/Qt/lib/QtGui.framework/Versions/A/Resources/Info.plist"),
        PureWindowsPath(r"PySide6\QtPrintSupport.pyd"),
        PureWindowsPath(r"PySide6\plugins\platforms\qwindows.dll"),
        PurePosixPath("docs/translations/guide.md"),
    ],
    ids=str,
)
def test_what_the_app_uses_is_kept_on_each_system(path):
    assert contents.is_wanted(path)


@pytest.mark.parametrize(
    "path",
    [
        PurePosixPath("libQt6Network.so.6"),
        PurePosixPath("PySide6/Qt/plugins/platforms/libqvnc.so"),
        PurePosixPath("PySide6/Qt/translations/qtbase_de.qm"),
        PurePosixPath("PySide6/Qt/lib/QtQuick.framework/Versions/Current"),
        PureWindowsPath(r"PySide6\Qt6Network.dll"),
        PureWindowsPath(r"PySide6\opengl32sw.dll"),
        PureWindowsPath(r"PySide6\plugins\imageformats\qtiff.dll"),
    ],
    ids=str,
)
def test_the_rest_of_qt_is_left_out_on_each_system(path):
    assert not contents.is_wanted(path)


def test_development_tools_are_left_out_and_indirect_dependencies_are_not():
    excluded = set(contents.excluded_modules())
    assert {"pytest", "hypothesis"} <= excluded
    assert excluded.isdisjoint({"tracker", "PySide6", "shiboken6", "pydantic_core"})
