"""The widget for each word of a clause."""

from functools import partial
from typing import Any

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QWidget

from tracker.engine.forms import blocks
from tracker.engine.forms.drafts import Menu, Word
from tracker.ui.blocks import choices, fields
from tracker.ui.blocks.displays import FormButton, Words
from tracker.ui.widgets.basics import Button, em, plain_tip
from tracker.ui.widgets.menus import drop, item, popup

FIELDS = (blocks.Typed, blocks.Choice, blocks.Picks, blocks.Tick)


class GrowingBox(fields.Box):
    """As wide as its text, so that it reads as a word of the sentence."""

    def __init__(self, field: blocks.Typed, edit: fields.Edit) -> None:
        super().__init__(field, edit, lambda box, comma: False, lambda letter: False)

    def sizeHint(self) -> QSize:
        metrics, usual = self.fontMetrics(), super().sizeHint()
        return usual.expandedTo(QSize(metrics.horizontalAdvance(self.text()) + metrics.height() + 6, 0))


class ProseBox(fields.NoteBox):
    """As wide as the page lets it be."""

    def __init__(self, field: blocks.Typed, edit: fields.Edit) -> None:
        super().__init__(field, edit)
        self.setMinimumSize(0, em() * 7)
        self.setMaximumSize(self.sizeHint())

    def sizeHint(self) -> QSize:
        return QSize(em() * 44, em() * 7)


class MenuButton(Button):
    def __init__(self, part: Menu, edit: fields.Edit) -> None:
        super().__init__(part.label, self._drop, "quiet" if len(part.label) == 1 else "link")
        self.part, self._edit = part, edit

    def show_part(self, part: Menu) -> None:
        self.part = part
        self.relabel(part.label)
        self.setAccessibleName(part.hint)
        self.setToolTip(plain_tip(part.hint))

    def _drop(self) -> None:
        menu = popup(self.window())
        for button in self.part.buttons:
            item(menu, button.label, partial(self._edit, button.change()))
        drop(menu, self)
        # The button may move before it is told that the mouse left.
        self.setAttribute(Qt.WidgetAttribute.WA_UnderMouse, False)
        menu.setActiveAction(menu.actions()[0])


def kind_of(word: Word, *, alone: bool) -> str:
    """Words of one kind can take over one another's widgets."""
    if isinstance(word, blocks.Text):
        return "prose" if alone else "words"
    return word.kind if isinstance(word, blocks.Typed) else type(word).__name__


def widget_for(word: Word, edit: fields.Edit, press: fields.Edit, *, alone: bool) -> Any:
    widget: QWidget
    match word:
        case blocks.Typed():
            widget = ProseBox(word, edit) if word.kind == "note" else GrowingBox(word, edit)
        case blocks.Choice():
            widget = choices.DropDown(word, edit)
        case blocks.Picks():
            widget = choices.Several(word, edit)
        case blocks.Tick():
            widget = fields.TickBox(word, edit)
        case blocks.Button():
            widget = FormButton(word, press)
        case Menu():
            widget = MenuButton(word, press)
        case blocks.Text():
            widget = Words(wrap=alone)
    return widget
