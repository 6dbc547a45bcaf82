"""The full sheet of the chosen character: pools, figure, forecast, what can be done for them, and their injuries."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from tracker.engine.base.body import Region
from tracker.engine.base.icons import Icon
from tracker.engine.model.display import Badge
from tracker.engine.views.conditions import counter_badges
from tracker.engine.views.outlook import outlook
from tracker.engine.views.ward import clicked_step, ward_card
from tracker.ui.commands import Commands
from tracker.ui.panels.action_buttons import CharacterButtons
from tracker.ui.panels.injuries import InjuryList
from tracker.ui.panels.sheet_parts import Body, Chips, Gauges, Portrait
from tracker.ui.view_model import ViewModel
from tracker.ui.widgets.basics import Button, Label, Line, column, em, row
from tracker.ui.widgets.flow import Flow

_LEAST_WIDTH_WITH_A_FIGURE = 24
"""In em."""


class CharacterPanel(QWidget):
    closed = Signal()

    def __init__(self, view_model: ViewModel, commands: Commands) -> None:
        super().__init__()
        self._view_model, self._commands = view_model, commands
        self.back = Button("", self.closed.emit, "quiet", "Esc", icon=Icon.BACK)
        self.back.setAccessibleName("Close the sheet")
        self.portrait, self.gauges, self.chips, self.body = Portrait(), Gauges(), Chips(), Body()
        self.name, self.stats, self.penalty = Line(style="title"), Line(tone="muted"), Label(style="name")
        self.edit = Button("Edit", partial(commands.start, view_model.system.action("correct")), key="F2")
        self.forecast = Label(tone="muted", wrap=True)
        self.buttons = CharacterButtons(view_model, commands)
        self.injuries = InjuryList(view_model, commands)
        title = row(self.back, self.portrait, self.name, self.stats, self.penalty, self.edit, gap=0.6)
        title.setStretch(3, 1)
        self.stats.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        actions = Flow(*self.buttons.values(), self.buttons.more)
        details = column(self.gauges, self.chips, actions, self.forecast, self.injuries, gap=0.5)
        details.setStretch(4, 1)
        self.setLayout(column(title, row(self.body, details, gap=1), gap=0.55))
        self.setFocusProxy(self.injuries)
        self.chips.step_clicked.connect(lambda spot: commands.commit(*spot))
        self.body.region_clicked.connect(lambda spot: self._injure(*spot))
        view_model.changed.connect(self._refresh)
        view_model.selection_changed.connect(self._refresh)
        view_model.forecasts_ready.connect(self._refresh)

    def _injure(self, region: Region) -> None:
        if self.body.card:
            self._commands.open(clicked_step(self._view_model.state, self.body.card, region))

    def _refresh(self) -> None:
        state, current = self._view_model.state, self._view_model.current
        if not self.isVisible():
            return
        if current is None:
            self.closed.emit()
            return
        card, others = ward_card(state, current), len(self._view_model.selection) - 1
        counters = counter_badges(state, current.sheet)
        chips = [chip for chip in card.chips if (chip.up or not chip.card) and chip not in counters]
        chips += [Badge(card.activity, "info", icon=Icon.CLOCK)] if card.activity else []
        for part in (self.portrait, self.gauges, self.chips, self.body):
            part.show_card(card._replace(chips=tuple(chips)))
        self.chips.setVisible(bool(chips))
        self._fit_the_figure()
        self.name.say(card.name + (f" and {others} more" if others else ""))
        self.stats.say(current.description.stats)
        self.penalty.say(*(("Dead", "danger") if card.dead else (card.penalty, "warning")))
        self.buttons.refresh()
        self.injuries.refresh()
        ahead = self._view_model.prognosis(card.id)
        text = outlook(state, current, ahead) if ahead else ""
        self.forecast.say(text if len(text) <= 300 else text[:299] + "…")
        self.forecast.setVisible(bool(text))

    def _fit_the_figure(self) -> None:
        has_figure = bool(self.body.card and self.body.card.has_figure)
        self.body.setFixedWidth(min(self.width() // 5, em() * 9))
        self.body.setVisible(has_figure and self.width() >= em() * _LEAST_WIDTH_WITH_A_FIGURE)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()
        super().showEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_the_figure()
        super().resizeEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.closed.emit()
        else:
            super().keyPressEvent(event)
