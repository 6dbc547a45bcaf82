"""A page of the manual. It shows the Markdown files under docs/."""

from pathlib import Path

from PySide6.QtCore import QEvent, Qt, QUrl, Signal
from PySide6.QtGui import (
    QImage,
    QResizeEvent,
    QTextBlock,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextTable,
)
from PySide6.QtWidgets import QTextBrowser

from tracker.bundle import bundled
from tracker.ui.theme import colours
from tracker.ui.widgets.basics import em


class Page(QTextBrowser):
    turned = Signal(bool)
    """Whether a link has led away from the page that it opened on."""

    def __init__(self, path: str, text: str = "") -> None:
        """A page that was generated brings its `text`, and has no file."""
        super().__init__()
        self._text = text
        self._path = self._home = bundled(path)
        self._pictures: dict[str, QImage] = {}
        self.setAccessibleName("Reference")
        self.setOpenLinks(False)
        self.anchorClicked.connect(self._follow)
        self._load()

    def _load(self) -> None:
        self.setSearchPaths([str(self._path.parent)])
        self.setMarkdown((self._path == self._home and self._text) or self._path.read_text(encoding="utf-8"))
        formats = (
            picture.toImageFormat() for picture in self.document().allFormats() if picture.isImageFormat()
        )
        self._pictures = {picture.name(): QImage(self._path.parent / picture.name()) for picture in formats}
        self._fit_pictures()
        self.turned.emit(self._path != self._home)
        block = self.document().begin()
        while block.isValid():
            if (shape := block.blockFormat()).headingLevel():
                shape.setTopMargin(em() if block.position() else 0)
                shape.setBottomMargin(em() / 3)
                QTextCursor(block).setBlockFormat(shape)
            block = block.next()
        for table in self.document().rootFrame().childFrames():
            if isinstance(table, QTextTable):
                grid = table.format()
                grid.setBorderBrush(colours()["edge"])
                grid.setTopMargin(em() / 2)
                grid.setBottomMargin(em() / 2)
                table.setFormat(grid)
        ruling, found = QTextCharFormat(), QTextCursor(self.document())
        ruling.setForeground(colours()["warning"])
        while not (found := self.document().find("Ruling:", found)).isNull():
            found.mergeCharFormat(ruling)
        if self._path == self._home:
            self.adorn()

    def _fit_pictures(self) -> None:
        """Qt would leave a wide one to scroll sideways, or scale it so roughly that its text could not be read."""
        document, density = self.document(), self.devicePixelRatio()
        room = max(self.width() - 3 * em(), em())  # the same with a scroll bar as without
        for name, picture in self._pictures.items():
            width = round(min(picture.width(), room) * density)
            fitted = picture.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
            fitted.setDevicePixelRatio(density)
            document.addResource(QTextDocument.ResourceType.ImageResource, QUrl(name), fitted)
        if self._pictures:
            document.markContentsDirty(0, document.characterCount())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_pictures()

    def adorn(self) -> None:
        """For subclasses: add to the home page each time that it is loaded."""

    def go_home(self) -> None:
        """Back to the page that it opened on."""
        self.turn_to(self._home)

    def turn_to(self, path: Path) -> None:
        self._path = path
        self._load()

    def heading(self, heading: str) -> QTextBlock | None:
        block = self.document().begin()
        while block.isValid() and not (
            block.blockFormat().headingLevel() and _slug(block.text()) == _slug(heading)
        ):
            block = block.next()
        return block if block.isValid() else None

    def go_to(self, heading: str) -> None:
        if block := self.heading(heading):
            self.document().size()  # finishes the layout, which is otherwise done bit by bit
            top = self.document().documentLayout().blockBoundingRect(block).top()
            self.verticalScrollBar().setValue(int(top))

    def _follow(self, link: QUrl) -> None:
        """Only links within the manual are followed: the app never touches the network."""
        target = self._path.parent / link.path()
        if link.isRelative() and target.suffix == ".md" and target.is_file():
            self.turn_to(target)
        self.go_to(link.fragment())

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange and self.isVisible():
            self._load()
        super().changeEvent(event)


def _slug(heading: str) -> str:
    return "".join(letter for letter in heading.casefold() if letter.isalnum())
