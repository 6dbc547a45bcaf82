"""The list of a draft's parts, with a + beside each heading."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QKeyEvent

from tracker.engine.base.values import Path, Tone
from tracker.engine.forms.drafts import Heading, Item
from tracker.ui.models.rows import ListRow
from tracker.ui.widgets.lists import InkList, RowLook
from tracker.ui.widgets.painting import Ink


class OutlineList(InkList):
    turned = Signal(object)
    """The item that the GM has chosen, in a tuple of one."""

    def __init__(self) -> None:
        super().__init__("Outline", _draw)
        self._showing = False
        self.selectionModel().currentChanged.connect(self._chosen)

    def show_outline(self, headings: Sequence[Heading], place: Path) -> None:
        rows = []
        for heading in headings:
            rows.append(ListRow(heading.title, heading._replace(items=()), heading.title, choosable=False))
            rows += [
                ListRow(item.place, item, f"{item.label}, needs mending" if item.faulty else item.label)
                for item in heading.items
            ]
        self._showing = True
        self.rows.show(rows)
        self.setCurrentIndex(self.rows.place_of(place))
        self._showing = False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Qt would send Home and End to a heading, and so nowhere."""
        items = [row.key for row in self.rows.rows if row.choosable]
        if event.key() in (Qt.Key.Key_Home, Qt.Key.Key_End):
            self.setCurrentIndex(self.rows.place_of(items[0 if event.key() == Qt.Key.Key_Home else -1]))
        else:
            super().keyPressEvent(event)

    def _chosen(self) -> None:
        if not self._showing and (row := self.current) and row.choosable:
            self.turned.emit((row.content,))


def _draw(ink: Ink, rect: QRect, content: Heading | Item, look: RowLook) -> int:
    left, room = rect.x() + ink.em // 2, rect.width() - ink.em * 2
    if isinstance(content, Heading):
        top = rect.y() + ink.em // 2
        ink.text(rect.x(), top + ink.em // 6, content.title.upper(), "muted", "caption", most=room + ink.em)
        if content.adds:
            ink.text(rect.right() - ink.em // 4, top, "+", "info", "strong", right=True)
            ink.spots.append(
                (QRect(rect.right() - ink.em * 2, rect.y(), ink.em * 2, rect.height()), content.adds)
            )
        return ink.em * 8 // 5
    if look.selected:
        ink.box(rect, "selected", "info" if look.focused else None, radius=5)
    top = rect.y() + ink.em // 8
    tone: Tone = "danger" if content.faulty else "plain"
    ink.text(left, top, content.label, tone, "strong" if look.selected else "body", most=room)
    if content.faulty:
        ink.text(rect.right() - ink.em // 4, top, "▲", "danger", right=True)
    return ink.em * 5 // 4
