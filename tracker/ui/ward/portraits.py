"""Giving a character a portrait: by dropping or pasting a picture on their card, or from its menu."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QMimeData, QObject, Qt, QTimer
from PySide6.QtGui import QDropEvent, QGuiApplication, QImage, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QMenu

from tracker.engine.base.refusal import Refusal
from tracker.engine.model.campaign import Character
from tracker.ui.commands import Commands
from tracker.ui.files.dropping import source_in
from tracker.ui.view_model import ViewModel
from tracker.ui.ward.view import WardView
from tracker.ui.widgets.menus import item

_SUFFIXES = (".png", ".jpg", ".jpeg", ".jfif", ".webp", ".gif", ".bmp")
_OTHER_PICTURES = (".svg", ".tif", ".tiff", ".heic", ".avif", ".psd", ".ico")
"""These get a portrait's refusal. Any other file is left to the window, which imports it."""


def _holds_a_picture(data: QMimeData) -> bool:
    source = source_in(data)
    if isinstance(source, Path):
        return source.suffix.lower() in (*_SUFFIXES, *_OTHER_PICTURES)
    return (
        data.hasImage() and "\n" not in source.strip() and "\t" not in source
    )  # cells come with a picture of them


def _picture_in(data: QMimeData) -> Path | QImage:
    source = source_in(data)
    return source if isinstance(source, Path) else QImage(data.imageData() or QImage())


class Portraits(QObject):
    def __init__(self, view: WardView, view_model: ViewModel, commands: Commands) -> None:
        super().__init__(view)
        self._view, self._view_model, self._commands = view, view_model, commands
        view.viewport().setAcceptDrops(True)
        view.viewport().installEventFilter(self)
        view.installEventFilter(self)

    def fill_menu(self, menu: QMenu, sheet: Character) -> None:
        item(menu, "Choose a portrait…", partial(self._choose, sheet.id))
        if sheet.portrait:
            remove = {"do": "correct", "who": sheet.id, "portrait": ""}
            item(menu, "Remove the portrait", partial(self._commands.commit, remove))

    def _choose(self, person: str) -> None:
        from tracker.ui.files.pickers import pick_existing

        kind = f"Pictures ({' '.join(f'*{suffix}' for suffix in _SUFFIXES)})"
        folder = self._view_model.session.path.parent
        pick_existing(self._view.window(), "Choose a portrait", folder, kind, partial(self._give, person))

    def _give(self, person: str, picture: Path | QImage) -> None:
        from tracker.ui.ward.pictures import portrait_from_file, portrait_from_image

        try:
            portrait = (
                portrait_from_file(picture) if isinstance(picture, Path) else portrait_from_image(picture)
            )
        except Refusal as refusal:
            self._commands.said.emit(refusal.reason, "warning")
        else:
            self._commands.commit({"do": "correct", "who": person, "portrait": portrait})

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QDropEvent):
            return self._drag(event)
        return (
            isinstance(event, QKeyEvent)
            and event.matches(QKeySequence.StandardKey.Paste)
            and self._paste(event)
        )

    def _drag(self, event: QDropEvent) -> bool:
        """What is no picture is ignored, so that it reaches the window."""
        card, is_picture = self._view.card_at(event.position().toPoint()), _holds_a_picture(event.mimeData())
        event.setDropAction(Qt.DropAction.CopyAction)  # a move would have the file manager delete the file
        event.setAccepted(is_picture and (card is not None or event.type() == QEvent.Type.DragEnter))
        if (
            card and is_picture and event.type() == QEvent.Type.Drop
        ):  # the other program waits until this returns
            QTimer.singleShot(0, self, partial(self._give, card.id, _picture_in(event.mimeData())))
        return True

    def _paste(self, event: QKeyEvent) -> bool:
        data, current = QGuiApplication.clipboard().mimeData(), self._view_model.current
        if not (current and data and _holds_a_picture(data)):
            return False
        event.accept()  # which keeps the key from the menu's Import from the clipboard
        if event.type() == QEvent.Type.KeyPress:
            self._give(current.sheet.id, _picture_in(data))
        return True
