"""What lies ahead: a lane for each character who has something coming, and when the party will be fit."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QHelpEvent, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QToolTip, QWidget

from tracker.engine.base.durations import DAY
from tracker.engine.views.forecast import party_outlook
from tracker.engine.views.timeline import Stretch, lane, reminders_lane
from tracker.storage.preferences import Preferences
from tracker.ui.commands import Commands
from tracker.ui.models.rows import ListRow
from tracker.ui.panels.lanes import Axis, Lane, draw_lane, lane_height, ticks
from tracker.ui.view_model import ViewModel
from tracker.ui.widgets.basics import Button, Line, column, em, plain_tip, row
from tracker.ui.widgets.lists import InkList
from tracker.ui.widgets.painting import Ink

_LANES_IN_VIEW = 8
_EM_FOR_THE_REST = 40
"""The height that the other panels get before more than two lanes are shown."""
_EM_FOR_ANY_LANES = 34


class Lanes(InkList):
    """Left and Right choose an event on a lane; Enter or a click offers to run the clock to it."""

    def __init__(self, view_model: ViewModel, commands: Commands) -> None:
        super().__init__("Timeline", draw_lane)
        self._view_model, self._commands = view_model, commands
        self.axis = Axis.over(0, ())
        self._chosen = 0
        self.setUniformItemSizes(True)
        self.spot_clicked.connect(lambda spot: commands.offer_skip_to(spot[0].at))
        self.entered_row.connect(self._run_to_chosen)

    def refresh(self) -> None:
        state, calendar = self._view_model.state, self._view_model.state.calendar
        characters = sorted(
            (one for one in self._view_model.characters.values() if not one.sheet.foe),
            key=lambda one: one.triage,
        )
        lanes = [
            (one.sheet.id, one.sheet.name, lane(state, one.sheet, self._view_model.forecast(one.sheet.id)))
            for one in characters
            if not one.sheet.timeless
        ]
        if state.reminders:
            lanes.insert(0, ("reminders", "Party", reminders_lane(state)))
        lanes = [one for one in lanes if one[2]]
        self.axis = Axis.over(state.now, [stretch.at for *_, stretches in lanes for stretch in stretches])
        rows = []
        for key, name, stretches in lanes:
            times = tuple(
                calendar.day(one.at)
                if state.has_clock and one.at - state.now > 2 * DAY
                else state.when(one.at)
                for one in stretches
            )
            chosen = min(self._chosen, len(stretches) - 1) if stretches else None
            spoken = f"{times[chosen]} {stretches[chosen].text}" if chosen is not None else "nothing ahead"
            rows.append(ListRow(key, Lane(name, self.axis, stretches, times, chosen), f"{name}: {spoken}"))
        self.rows.show(rows)

    def _run_to_chosen(self) -> None:
        if self.current and (shown := self.current.content).chosen is not None:
            self._commands.offer_skip_to(shown.stretches[shown.chosen].at)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        by = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}.get(Qt.Key(event.key()))
        if by and self.current and self.current.content.chosen is not None:
            self._chosen = max(self.current.content.chosen + by, 0)
            self.refresh()
            self._commands.said.emit(self.current.text, "muted")
        else:
            super().keyPressEvent(event)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and isinstance(stretch := self.spot_at(event.pos()), Stretch):
            state = self._view_model.state
            when = state.calendar.show(stretch.at) if state.has_clock else state.when(stretch.at)
            until = (
                f"{stretch.text}, until {when}" if stretch.since is not None else f"{when}: {stretch.text}"
            )
            QToolTip.showText(event.globalPos(), plain_tip(f"{until}\nClick to run the clock to it."), self)
            return True
        return super().viewportEvent(event)


class _Scale(QWidget):
    def __init__(self, lanes: Lanes) -> None:
        super().__init__()
        self._lanes = lanes

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            ink = Ink(self.font(), painter)
            for x, text in ticks(self._lanes.axis, ink.em, self._lanes.viewport().width()):
                ink.text(x, 0, text, "muted", "small")


class TimelinePanel(QWidget):
    def __init__(self, view_model: ViewModel, commands: Commands, preferences: Preferences) -> None:
        super().__init__()
        self._view_model, self._preferences = view_model, preferences
        self.fold = Button("", self.toggle, "quiet", "T")
        self.fold.setAccessibleName("Fold the timeline")
        self.fit = Line()
        self.lanes = Lanes(view_model, commands)
        self._scale = _Scale(self.lanes)
        title = row(self.fold, self.fit)
        title.setStretch(1, 1)
        self.setLayout(column(title, self._scale, self.lanes, gap=0))
        view_model.changed.connect(self.refresh)
        view_model.forecasts_ready.connect(self.refresh)

    def toggle(self) -> None:
        self._preferences.set("timeline", not self._preferences.get("timeline", True))
        self.refresh()

    def refresh(self) -> None:
        if self._view_model.state.fight:  # the table has its place
            return
        view_model, wanted = self._view_model, self._preferences.get("timeline", True)
        self.fold.relabel("▾ Ahead" if wanted else "▸ Ahead")
        if view_model.settled:
            forecasts = [
                (one, ahead)
                for one in view_model.characters.values()
                if (ahead := view_model.forecast(one.sheet.id))
            ]
            self.fit.say(party_outlook(view_model.state, forecasts))
        if wanted and view_model.settled:
            self.lanes.refresh()
            self._scale.update()
        eventful = len(self.lanes.rows.rows)
        height = lane_height(Ink(self.font()))
        room = (self.window().height() - em() * _EM_FOR_THE_REST) // height
        shown = wanted and eventful > 0 and self.window().height() >= em() * _EM_FOR_ANY_LANES
        self._scale.setFixedHeight(em())
        self._scale.setVisible(shown)
        self.lanes.setVisible(shown)
        self.lanes.setFixedHeight(min(eventful, _LANES_IN_VIEW, max(room, 2)) * height + 2)
