"""The painted parts of the full sheet: the portrait, the pools, the chips and the figure."""

from PySide6.QtCore import QEvent, QRect, QSize, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from tracker.engine.base.body import Region
from tracker.engine.model.display import Gauge
from tracker.engine.views.ward import WardCard
from tracker.ui.theme import Colour
from tracker.ui.widgets.body import draw_body
from tracker.ui.widgets.figure import WIDTH_PER_HEIGHT, Figure
from tracker.ui.widgets.painting import Ink
from tracker.ui.widgets.portraits import draw_portrait

_POOLS_IN_A_ROW = 4


class _Part(QWidget):
    """Draws some of a card. `draw` is also called with an ink that only measures."""

    card: WardCard | None = None

    def show_card(self, card: WardCard) -> None:
        if card != self.card:
            self.card = card
            self.setAccessibleName(self.spoken(card))
            self.updateGeometry()
            self.update()

    def spoken(self, card: WardCard) -> str:
        raise NotImplementedError

    def draw(self, ink: Ink, card: WardCard) -> None:
        raise NotImplementedError

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.card:
            with QPainter(self) as painter:
                self.draw(Ink(self.font(), painter), self.card)


class Portrait(_Part):
    def spoken(self, card: WardCard) -> str:
        return f"Portrait of {card.name}"

    def sizeHint(self) -> QSize:
        return QSize(1, 1) * (Ink(self.font()).em * 5 // 2)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def draw(self, ink: Ink, card: WardCard) -> None:
        side = min(self.width(), self.height()) - 4
        draw_portrait(ink, QRect(2, 2, side, side), card.name, card.portrait, foe=card.foe)


class Gauges(_Part):
    """The main pool across the whole width, and the others side by side under it."""

    @property
    def gauges(self) -> tuple[Gauge, ...]:
        return (self.card.gauge, *self.card.other_gauges) if self.card and not self.card.dead else ()

    def spoken(self, card: WardCard) -> str:
        return ", ".join(f"{gauge.text} {gauge.note}" for gauge in self.gauges)

    def _rows(self) -> int:
        """How many rows are under the main pool."""
        return -(-max(len(self.gauges) - 1, 0) // _POOLS_IN_A_ROW)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, Ink(self.font()).em * 2 * (bool(self.gauges) + self._rows()) + 2 * self._rows())

    def draw(self, ink: Ink, card: WardCard) -> None:
        across = -(-(len(self.gauges) - 1) // max(self._rows(), 1))
        for place, gauge in enumerate(self.gauges):
            share = (self.width() + ink.em) // (across if place else 1)
            line, slot = divmod(place - 1, across) if place else (0, 0)
            x, y, width = share * slot, ink.em * (13 + 12 * line) // 6 if place else 0, share - ink.em
            used = ink.text(x, y, gauge.text, style="body" if place else "strong", most=width)
            if gauge.temporary:
                used += ink.text(x + used, y, f" +{gauge.temporary} temporary", "info", "strong")
            if (room := width - used - ink.em // 2) > ink.em * 2:
                tone: Colour = "warning" if gauge.marked else "muted"
                ink.text(x + width, y, gauge.note, tone, most=room, right=True)
            ink.gauge(QRect(x, y + ink.em * 5 // 4, width, ink.em * (2 if place else 3) // 6), gauge)


class Chips(_Part):
    """The states of a character that have no line of their own on the sheet."""

    step_clicked = Signal(object)
    """The step of a − or a +, in a tuple."""

    def __init__(self) -> None:
        super().__init__()
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Minimum)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def spoken(self, card: WardCard) -> str:
        return ", ".join(chip.spoken for chip in card.chips)

    def heightForWidth(self, width: int) -> int:
        return Ink(self.font()).pills(0, 0, width, self.card.chips if self.card else (), most_rows=3)

    def draw(self, ink: Ink, card: WardCard) -> None:
        ink.pills(0, 0, self.width(), card.chips, most_rows=3)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self.card and event.button() == Qt.MouseButton.LeftButton:
            self.draw(ink := Ink(self.font()), self.card)
            for step in [step for rect, step in ink.spots if rect.contains(event.position().toPoint())]:
                self.step_clicked.emit((step,))


class Body(_Part):
    region_clicked = Signal(object)
    """The `Region`, in a tuple, since Qt would make plain text of it."""

    def __init__(self) -> None:
        super().__init__()
        self._pointed_at: Region | None = None
        self.setMouseTracking(True)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Expanding)

    def spoken(self, card: WardCard) -> str:
        places = (
            f"{ailment.title}: {', '.join(region.label for region in ailment.regions)}"
            for ailment in card.ailments
            if ailment.regions
        )
        return ". ".join(("Figure", *places))

    def _room(self) -> QRect:
        return QRect(0, 0, self.width(), min(self.height(), round(self.width() / WIDTH_PER_HEIGHT)))

    def draw(self, ink: Ink, card: WardCard) -> None:
        draw_body(ink, self._room(), card, pointed_at=self._pointed_at)

    def _point_at(self, region: Region | None) -> None:
        self._pointed_at = region
        self.setToolTip(self.card.click_hint(region) if self.card and region else "")
        self.setCursor(Qt.CursorShape.PointingHandCursor if region else Qt.CursorShape.ArrowCursor)
        self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._point_at(Figure(self._room()).region_at(event.position()))

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(None)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        region = Figure(self._room()).region_at(event.position())
        if region and event.button() == Qt.MouseButton.LeftButton:
            self.region_clicked.emit((region,))
