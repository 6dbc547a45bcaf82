"""Labels, buttons and boxes. Whatever text they are given stays text."""

from collections.abc import Callable
from typing import Literal

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QBrush, QKeyEvent, QKeySequence, QPainter, QPaintEvent, QPalette, QShortcut
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from tracker.engine.base.icons import Icon
from tracker.ui.theme import Colour, colours
from tracker.ui.widgets.keys import native
from tracker.ui.widgets.painting import Ink, Style, styled


def em() -> int:
    """The height of a line of text, which is the unit of all spacing."""
    return Ink(QApplication.font()).em


def plain_tip(text: str) -> str:
    """Text for a tooltip, which would otherwise guess at markup."""
    escaped = text.replace("&", "&amp;").replace("<", "&lt;")
    return f"<p style='white-space:pre-wrap'>{escaped}</p>" if text else ""


def no_mnemonic(text: str) -> str:
    """Text for a menu or a tick box, where `&` would mark a shortcut."""
    return text.replace("&", "&&")


def restyle(widget: QWidget, name: str, value: object) -> None:
    """Set a property that the style sheet looks at."""
    if (widget.property(name) or None) != (value or None):
        widget.setProperty(name, value)
        if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
            widget.style().unpolish(widget)
            widget.style().polish(widget)


def clicked_by_space(button: QAbstractButton, event: QKeyEvent) -> bool:
    """Click as Space goes down, and say whether it was Space. Qt waits for the release, after a quick next key."""
    if event.key() == Qt.Key.Key_Space and not event.isAutoRepeat():
        button.click()
    return event.key() == Qt.Key.Key_Space


class Label(QLabel):
    def __init__(
        self, text: str = "", tone: Colour = "plain", style: Style = "body", *, wrap: bool = False
    ) -> None:
        super().__init__()
        self._tone: Colour = "plain"
        self._style: Style = "body"
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(wrap)
        self.say(text, tone, style)

    def say(self, text: str, tone: Colour | None = None, style: Style | None = None) -> None:
        look = tone or self._tone, style or self._style
        if look != (self._tone, self._style):
            self._tone, self._style = look
            self._apply_look()
        self.setText(text.upper() if self._style == "caption" else text)

    def _apply_look(self) -> None:
        palette = QPalette()
        palette.setBrush(QPalette.ColorRole.WindowText, QBrush(colours()[self._tone]))
        self.setPalette(palette)
        self.setFont(styled(QApplication.font(), self._style))

    def changeEvent(self, event: QEvent) -> None:
        # Qt does not update a widget's own font and palette, so set them again when the theme changes.
        if event.type() == QEvent.Type.StyleChange and (self._tone, self._style) != ("plain", "body"):
            self._apply_look()
        super().changeEvent(event)


class Line(Label):
    """A one-line label. Text that does not fit ends in …, and is shown whole in the tooltip."""

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            ink = Ink(QApplication.font(), painter)
            top, tone = (self.height() - ink.height(self._style)) // 2, self._tone
            ink.text(0, top, self.text(), tone, self._style, most=self.width() + 1)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip:
            self.setToolTip(plain_tip(self.text()) if self.sizeHint().width() > self.width() else "")
        return super().event(event)


class Button(QPushButton):
    """A button that shows its key. A `dimmed` one is of no use just now, but still opens to say why."""

    def __init__(
        self,
        label: str,
        clicked: Callable[[], object] | None = None,
        look: Literal["plain", "primary", "link", "quiet"] = "plain",
        key: str = "",
        *,
        icon: Icon | None = None,
    ) -> None:
        super().__init__()
        self.symbol = icon
        """Drawn before the label. A button with no label needs an accessible name."""
        self.look, self.label, self.key, self.dimmed = look, "", native(key), False
        self._is_short = False
        self.setAutoDefault(False)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.relabel(label)
        if clicked:
            self.clicked.connect(lambda: clicked())

    def relabel(self, label: str) -> None:
        if label != self.label:
            self.label = label
            self.setText(no_mnemonic(label))

    def abbreviate(self, is_short: bool) -> None:
        """Show only the icon and the key, where room is short. The label becomes the tooltip."""
        if is_short != self._is_short:
            self._is_short = is_short
            self.setToolTip(plain_tip(self.label) if is_short else "")
            self.updateGeometry()

    @property
    def _words(self) -> str:
        return "" if self._is_short else self.label

    def bind(self, key: str) -> None:
        """Show a key and answer to it. Qt's own shortcut clicks a tenth of a second late, behind a quick Enter."""
        self.key = native(key)
        QShortcut(QKeySequence(key), self).activated.connect(self.click)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not clicked_by_space(self, event):
            super().keyPressEvent(event)

    def dim(self, reason: str) -> None:
        self.setToolTip(plain_tip(reason))
        self.setAccessibleDescription(reason)
        if self.dimmed != bool(reason):
            self.dimmed = bool(reason)
            self.update()

    def _style(self) -> Style:
        return "strong" if self.look in ("primary", "link") else "body"

    def _icon_width(self, ink: Ink) -> int:
        return ink.em + ink.em // 3 * bool(self._words) if self.symbol else 0

    def sizeHint(self) -> QSize:
        ink, bare = Ink(self.font()), self.look in ("link", "quiet")
        key = ink.width(self.key, "caption") + ink.em // 2 if self.key else 0
        words = min(ink.width(self._words, self._style()), ink.em * 24) + self._icon_width(ink)
        return QSize(
            words + key + (ink.em // 2 if bare else ink.em * 4 // 3), ink.em * (6 if bare else 7) // 4
        )

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        faded, bare = self.dimmed or not self.isEnabled(), self.look in ("link", "quiet")
        lit = not faded and not bare and (self.look == "primary" or self.isChecked())
        hovered = self.isEnabled() and (self.underMouse() or self.isDown())
        fill: Colour | None = "accent" if lit else "hover" if hovered else None if faded or bare else "button"
        edge: Colour | None = None if lit or bare else "line" if faded else "edge"
        if self.hasFocus():
            edge = "plain" if lit else "info"
        quiet = faded or (self.look == "quiet" and not self.isChecked())
        tone: Colour = (
            "on_accent" if lit else "muted" if quiet else "info" if self.look == "link" else "plain"
        )
        with QPainter(self) as painter:
            ink = Ink(self.font(), painter)
            ink.box(self.rect(), fill, edge)
            if bare and self.isChecked():
                ink.rule(ink.em // 4, self.height() - 2, self.width() - ink.em // 2, 2, "info")
            left, top = ink.em // 4 if bare else ink.em * 2 // 3, (self.height() - ink.em) // 2
            if self.symbol:
                ink.icon(left, top, self.symbol, "muted" if tone == "plain" else tone)
                left += self._icon_width(ink)
            left += ink.text(left, top, self._words, tone, self._style(), most=ink.em * 24) + ink.em // 2
            ink.text(left, top + ink.em // 6, self.key, "on_accent" if lit else "muted", "caption")


def _filled(
    layout: QBoxLayout, items: tuple[QWidget | QLayout | None, ...], gap: float, margin: float
) -> None:
    layout.setSpacing(round(em() * gap))
    layout.setContentsMargins(*[round(em() * margin)] * 4)
    for item in items:
        if item is None:
            layout.addStretch(1)
        elif isinstance(item, QLayout):
            layout.addLayout(item)
        else:
            layout.addWidget(item)


def row(*items: QWidget | QLayout | None, gap: float = 0.45, margin: float = 0) -> QHBoxLayout:
    """Things side by side. None is a stretch; `gap` and `margin` are in em."""
    _filled(layout := QHBoxLayout(), items, gap, margin)
    return layout


def column(*items: QWidget | QLayout | None, gap: float = 0.5, margin: float = 0) -> QVBoxLayout:
    _filled(layout := QVBoxLayout(), items, gap, margin)
    return layout


def frame(look: Literal["well", "card", "alert", "notice"], layout: QLayout) -> QFrame:
    box = QFrame()
    box.setProperty("look", look)
    box.setLayout(layout)
    return box


def hairline() -> QFrame:
    line = QFrame()
    line.setProperty("look", "rule")
    line.setFixedHeight(1)
    return line
