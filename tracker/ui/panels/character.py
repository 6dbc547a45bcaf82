"""The chosen character: gauges, forecast, what can be done for them, and their injuries."""

from functools import partial

from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from tracker.engine.model.display import Gauge
from tracker.engine.views.forecast import outlook
from tracker.ui.commands import Commands
from tracker.ui.panels.action_buttons import ActionButtons
from tracker.ui.panels.injuries import InjuryList
from tracker.ui.theme import Colour
from tracker.ui.view_model import ViewModel
from tracker.ui.widgets.basics import Button, Label, Line, column, row
from tracker.ui.widgets.flow import Flow
from tracker.ui.widgets.keys import ADD_CHARACTER
from tracker.ui.widgets.menus import drop, item, popup
from tracker.ui.widgets.painting import Ink


class Gauges(QWidget):
    """The first across the whole width, and the others side by side under it, up to four in a row."""

    def __init__(self) -> None:
        super().__init__()
        self.gauges: tuple[Gauge, ...] = ()
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def show_gauges(self, gauges: tuple[Gauge, ...]) -> None:
        if gauges != self.gauges:
            rows_change, self.gauges = len(gauges) != len(self.gauges), gauges
            self.setAccessibleName(", ".join(f"{gauge.text} {gauge.note}" for gauge in gauges))
            self.update()
            if rows_change:
                self.updateGeometry()

    def sizeHint(self) -> QSize:
        em, rows = Ink(self.font()).em, self._rows()
        return QSize(0, em * 2 * min(len(self.gauges), 2) + max(rows - 1, 0) * em * 2)

    def _rows(self) -> int:
        """How many rows of gauges are under the first gauge."""
        return -(-max(len(self.gauges) - 1, 0) // 4)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            ink = Ink(self.font(), painter)
            across = -(-(len(self.gauges) - 1) // max(self._rows(), 1))
            for place, gauge in enumerate(self.gauges):
                share = (self.width() + ink.em) // (across if place else 1)
                line, slot = divmod(place - 1, across) if place else (0, 0)
                x, y, width = share * slot, ink.em * (7 + 6 * line) // 3 if place else 0, share - ink.em
                used = ink.text(x, y, gauge.text, style="body" if place else "strong", most=width)
                if (room := width - used - ink.em // 2) > ink.em * 2:
                    tone: Colour = "warning" if gauge.marked else "muted"
                    ink.text(x + width, y, gauge.note, tone, most=room, right=True)
                ink.gauge(QRect(x, y + ink.em * 5 // 4, width, ink.em * (2 if place else 3) // 5), gauge)


class CharacterPanel(QWidget):
    def __init__(self, view_model: ViewModel, commands: Commands) -> None:
        super().__init__()
        self._view_model, self._commands = view_model, commands
        self.name, self.stats, self.penalty = Line(style="title"), Line(tone="muted"), Label(style="name")
        self.edit = Button("Edit", partial(commands.start, view_model.system.action("correct")), key="F2")
        self.gauges = Gauges()
        self.forecast = Label(tone="muted", wrap=True)
        self.buttons = ActionButtons(view_model, commands, ("character", "each"))
        self.more = Button("More ▾", self._show_more)
        self.injuries = InjuryList(view_model, commands)
        title = row(self.name, self.stats, self.penalty, self.edit, gap=0.6)
        title.setStretch(1, 1)
        self.stats.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._sheet = QWidget()
        self._empty: QWidget | None = None
        actions = Flow(*self.buttons.values(), self.more)
        self._sheet.setLayout(body := column(title, self.gauges, actions, self.forecast, gap=0.55))
        body.addWidget(self.injuries, 1)
        self._pages = column(self._sheet)
        self.setLayout(self._pages)
        view_model.changed.connect(self._refresh)
        view_model.selection_changed.connect(self._refresh)
        view_model.forecasts_ready.connect(self._show_forecast)
        self._refresh()

    def _nobody_yet(self) -> QWidget:
        add = Button(
            "Add a character", lambda: self._commands.open({"do": "add"}), "primary", ADD_CHARACTER[0]
        )
        hint = "Add your players' characters. If they are in a spreadsheet, use Campaign › Import › Roster."
        page = QWidget()
        title = Label("Nobody here yet", style="title")
        page.setLayout(column(None, title, Label(hint, "muted", wrap=True), add, None, None, margin=2))
        return page

    def _refresh(self) -> None:
        current = self._view_model.current
        if current is None and self._empty is None:
            self._empty = self._nobody_yet()
            self._pages.addWidget(self._empty)
        if self._empty:
            self._empty.setVisible(current is None)
            self._sheet.setVisible(current is not None)
        self.injuries.refresh()
        if current is None:
            return
        others = len(self._view_model.selection) - 1
        self.name.say(" ".join(current.sheet.name.split()) + (f" and {others} more" if others else ""))
        self.stats.say(current.description.stats)
        if current.sheet.dead:
            self.penalty.say("▲ Dead", "danger")
        else:
            self.penalty.say(current.description.penalty, "warning" if current.sheet.injuries else "muted")
        self.gauges.show_gauges(() if current.sheet.dead else current.description.gauges)
        self.buttons.refresh()
        self._show_forecast()

    def _show_forecast(self) -> None:
        current = self._view_model.current
        ahead = self._view_model.forecast(current.sheet.id) if current else None
        text = outlook(self._view_model.state, current, ahead) if current and ahead else ""
        self.forecast.say(text if len(text) <= 300 else text[:299] + "…")
        self.forecast.setVisible(bool(text))

    def _show_more(self) -> None:
        menu = popup(self)
        for action in self._view_model.system.actions:
            if action.scope == "party":
                item(menu, f"{action.title}…", partial(self._commands.start_for_selection, action))
            elif action.scope != "campaign" and action.id not in (*self.buttons, "correct", "down"):
                why = self._commands.why_not(action)
                title = f"{action.title}…  {why and f'({why[:-1]})'}"
                item(menu, title, partial(self._commands.start, action), action.key)
        drop(menu, self.more)
