"""Draws a month's page. Arrows or a click choose a day, and Page Up and Page Down turn the page."""

from PySide6.QtCore import QEvent, QPoint, QRect, QSize, Qt, QTimer
from PySide6.QtGui import QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QShowEvent
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from tracker.engine.forms.month_page import MonthPage, PageDay
from tracker.ui.blocks.fields import Edit
from tracker.ui.theme import Colour
from tracker.ui.widgets.basics import em, plain_tip
from tracker.ui.widgets.painting import Ink, Style, sign_of

_MOST_IN_A_TIP = 12


class MonthPageView(QWidget):
    def __init__(self, page: MonthPage, edit: Edit) -> None:
        super().__init__()
        self.page, self._edit = page, edit
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def show_part(self, page: MonthPage) -> None:
        self.page = page
        self.setAccessibleName(f"Day to advance to: {page.spoken}")
        self.setFixedHeight(self.cell(page.days[-1]).bottom() + 2)
        self.updateGeometry()
        self.update()

    def minimumSizeHint(self) -> QSize:
        """With large text, a long week gets narrower days rather than a scroll bar."""
        return QSize(min(em() * len(self.page.headings) * 5, self.window().width() * 3 // 4), self.height())

    def cell(self, day: PageDay) -> QRect:
        top, height = em() * (3 if any(self.page.headings) else 2), em() * 9 // 4
        left, right = (self._left_of(column) for column in (day.column, day.column + day.span))
        return QRect(left, top + day.row * height, right - left, height).adjusted(1, 1, -1, -1)

    def _left_of(self, column: int) -> int:
        return column * self.width() // len(self.page.headings)

    def _page_buttons(self) -> dict[int, QRect]:
        size = em() * 8 // 5
        return {by: QRect(self.width() - size * (3 - by) // 2, 0, size - 2, size) for by in (-1, 1)}

    def _day_at(self, point: QPoint) -> PageDay | None:
        return next((day for day in self.page.days if self.cell(day).contains(point)), None)

    def _choose(self, day: int) -> None:
        self._edit(self.page.pick(day))

    def _in_next_row(self, by: int) -> int:
        """The day above or below the chosen one, or at the page's edge a week away."""
        page = self.page
        here = next(day for day in page.days if day.day == page.chosen)
        row = [day for day in page.days if day.row == here.row + by]
        if not row:
            return page.chosen + by * (len(page.headings) if here.span == 1 else 1)
        return min(row, key=lambda day: abs(day.column - here.column)).day

    def showEvent(self, event: QShowEvent) -> None:
        QTimer.singleShot(0, self, self.setFocus)  # after the form has sent it to the box above

    def keyPressEvent(self, event: QKeyEvent) -> None:
        page, key = self.page, event.key()
        if key in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self._choose(page.chosen + (1 if key == Qt.Key.Key_Right else -1))
        elif key in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self._choose(self._in_next_row(1 if key == Qt.Key.Key_Down else -1))
        elif key in (Qt.Key.Key_PageUp, Qt.Key.Key_PageDown):
            self._choose(page.turn(1 if key == Qt.Key.Key_PageDown else -1))
        elif key == Qt.Key.Key_Home:
            self._choose(page.today)
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if by := next((by for by, rect in self._page_buttons().items() if rect.contains(point)), 0):
            self._choose(self.page.turn(by))
        elif (day := self._day_at(point)) and day.day >= self.page.today:
            self._choose(day.day)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            notes = day.notes[:_MOST_IN_A_TIP] if (day := self._day_at(event.pos())) else ()
            QToolTip.showText(event.globalPos(), plain_tip("\n".join(note.text for note in notes)), self)
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        page, buttons = self.page, self._page_buttons()
        with QPainter(self) as painter:
            ink = Ink(self.font(), painter)
            room, line = buttons[-1].left() - ink.em // 2, (buttons[1].height() - ink.em) // 2
            used = ink.text(2, line, page.title, style="strong", most=room)
            if used + ink.width(keys := "Arrows, Page Up, Page Down", "small") + ink.em < room:
                ink.text(room, line + 1, keys, "muted", "small", right=True)
            for by, rect in buttons.items():
                sign, leads = "›" if by > 0 else "‹", by > 0 or page.days[0].day > page.today
                ink.box(rect, "button" if leads else None, "edge" if leads else "line")
                ink.text(rect.center().x() - ink.width(sign) // 2, line, sign, "plain" if leads else "muted")
            for column, name in enumerate(page.headings):
                left, width = self._left_of(column) + ink.em // 3, self._left_of(1) - ink.em // 2
                ink.text(left, ink.em * 2, name, "muted", "small", most=width)
            for day in page.days:
                self._paint_day(ink, day)

    def _paint_day(self, ink: Ink, day: PageDay) -> None:
        rect, past, chosen = self.cell(day), day.day < self.page.today, day.day == self.page.chosen
        edge: Colour | None = ("info" if self.hasFocus() else "edge") if chosen else None
        ink.box(rect, "selected" if chosen else None if past else "well", edge, 4)
        left, top, width = rect.x() + ink.em // 4, rect.y() + 1, rect.width() - ink.em // 2
        style: Style = "strong" if chosen else "body"
        ink.text(left, top, day.label, "muted" if past else "plain", style, most=width)
        names = list(dict.fromkeys(note.who for note in day.notes))
        aside = f"+{len(names) - 1}" if names[1:] else "today" if day.day == self.page.today else ""
        ink.text(left + width, top + 2, aside, "muted" if names[1:] else "info", "small", right=True)
        for note in day.notes[:1]:
            ink.text(left, top + ink.em, f"{sign_of(note.tone)} {note.who}", note.tone, "small", most=width)
