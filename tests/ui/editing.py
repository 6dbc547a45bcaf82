"""A GM's hands in the rulebook editor."""

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QFileDialog


def turn_to(gm, label):
    outline = gm.dialog.outline
    outline.setFocus()
    gm.press("Home")
    for _ in range(outline.rows.rowCount()):
        if outline.current.content.label == label:
            return
        gm.press("Down")
    pytest.fail(f"no {label!r} in the outline")


def add(gm, what, name):
    gm.press("Ctrl+N")
    gm.menu(what)
    gm.type(name)


def pick_file(gm, path):
    picker = gm.dialog
    assert isinstance(picker, QFileDialog)
    picker.setDirectory(str(path.parent))
    picker.focusWidget().setText(path.name)
    picker.accept()
    gm.settle()


def drop(gm, path):
    data, hand = QMimeData(), (Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
    data.setUrls([QUrl.fromLocalFile(path)])
    centre = gm.window.centralWidget()
    QApplication.sendEvent(centre, QDragEnterEvent(QPointF(5, 5), Qt.DropAction.CopyAction, data, *hand))
    QApplication.sendEvent(centre, QDropEvent(QPointF(5, 5), Qt.DropAction.CopyAction, data, *hand))
    gm.settle()


def verdict(gm):
    gm.dialog.catch_up()
    return gm.dialog.verdict.lines.text()


def written(folder, text):
    (path := folder / "game.toml").write_text(text, encoding="utf-8")
    return path
