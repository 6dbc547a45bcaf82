"""The foot of the window: when the party will be fit, the way to rest until then, and the lanes."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from tracker.engine.base.icons import Icon
from tracker.engine.simulation.downtime import is_unwell
from tracker.engine.views.outlook import party_outlook
from tracker.storage.preferences import Preferences
from tracker.ui.commands import Commands
from tracker.ui.timeline.drawing import line_height
from tracker.ui.timeline.future import ClockFuture, Future, StoryFuture
from tracker.ui.timeline.lanes import Lanes, Ruler
from tracker.ui.view_model import ViewModel
from tracker.ui.widgets.basics import Button, Line, column, em, row
from tracker.ui.widgets.painting import Ink
from tracker.ui.widgets.speech import announce

_MOST_LINES = 10
_EM_FOR_THE_REST = 41
"""The height that the other panels get before more than two lines are shown."""
_EM_FOR_ANY_LANES = 26
_KEYS = "Enter goes there, Esc comes back"


class TimelinePanel(QWidget):
    looked_ahead = Signal(object, str)
    """The party at a later time, and a caption that says when and on what conditions."""
    came_back = Signal()
    left = Signal()
    """The focus should go back to the ward."""

    def __init__(self, view_model: ViewModel, commands: Commands, preferences: Preferences) -> None:
        super().__init__()
        self._view_model, self._commands, self._preferences = view_model, commands, preferences
        self._future: Future | None = None
        self.fold = Button("", self.toggle, "quiet")
        self.fold.setAccessibleName("Fold the timeline")
        self.fit, self.detail = Line(style="strong"), Line(tone="muted")
        self.hint = Button("Drag to look ahead", self.look_ahead, "quiet", "Shift+T")
        self.rest = Button("Rest until fit", self.rest_until_fit, key="Shift+R", icon=Icon.REST)
        self.lanes = Lanes(lambda bar: self._future.in_words(bar) if self._future else "")
        self._ruler = Ruler(self.lanes)
        title = row(self.fold, self.fit, self.detail, self.hint, self.rest)
        title.setStretch(2, 1)
        self.setLayout(column(title, self._ruler, self.lanes, gap=0.1))
        self.lanes.chosen_changed.connect(self._show_chosen)
        self.lanes.entered_row.connect(self._offer_to_skip)
        self.lanes.escaped.connect(self.left)
        view_model.changed.connect(self._follow)
        view_model.forecasts_ready.connect(self._follow)

    def toggle(self) -> None:
        self._preferences.set("timeline", not self._preferences.get("timeline", True))
        self.refresh()

    def rest_until_fit(self) -> None:
        self._commands.open(
            {"do": "answer"} if self._view_model.state.prompts else {"do": "advance", "until_fit": True}
        )

    def look_ahead(self) -> None:
        """Give the lanes the keys, and show the first stop."""
        if not self._preferences.get("timeline", True):
            self.toggle()
        if self.lanes.isVisible():
            self.lanes.setFocus()
            self.lanes.step(1)
        else:
            self._commands.said.emit("There is nothing to look ahead to.", "muted")

    def _follow(self) -> None:
        self.lanes.choose(None)
        self._future = None
        self.refresh()

    def refresh(self) -> None:
        view_model, state = self._view_model, self._view_model.state
        wanted = self._preferences.get("timeline", True)
        self.fold.relabel("▾" if wanted else "▸")
        if state.fight or not view_model.settled:  # in a fight, the table has its place
            return
        if self._future is None:
            self._future = self._look_at_the_party()
        self.rest.setVisible(state.has_clock and any(is_unwell(state, sheet) for sheet in state.present()))
        pitch, height = line_height(Ink(self.font())), self.window().height()
        shown = wanted and bool(self._future.lanes) and height >= em() * _EM_FOR_ANY_LANES
        if shown:
            lines = min(max((height - em() * _EM_FOR_THE_REST) // pitch, 2), _MOST_LINES)
            self.lanes.show_lanes(self._future.lanes, self._future.scale, lines)
            self._ruler.setFixedHeight(pitch)
            self._ruler.update()
        elif self.lanes.hasFocus():
            self.left.emit()
        for widget in (self._ruler, self.lanes):
            widget.setVisible(shown)
        self.hint.setVisible(
            shown and len(self._future.scale.stops) > 1 and self.window().width() > em() * 64
        )
        self.fold.setVisible(bool(self._future.lanes))

    def _look_at_the_party(self) -> Future:
        view_model, state = self._view_model, self._view_model.state
        party = [
            (view, ahead)
            for view in sorted(view_model.characters.values(), key=lambda view: view.triage)
            if not (view.sheet.foe or view.sheet.timeless) and (ahead := view_model.prognosis(view.sheet.id))
        ]
        prognoses = {view.sheet.id: ahead for view, ahead in party}
        future = (ClockFuture if state.has_clock else StoryFuture)(state, prognoses)
        outlook = party_outlook(state, party, future.last_beat)
        self.fit.say(outlook.headline if party else "")
        self.detail.say(outlook.detail)
        return future

    def _show_chosen(self) -> None:
        stop = self.lanes.chosen
        self._ruler.update()
        if stop is None or self._future is None:
            self.came_back.emit()
            return
        later = self._future.look_at(stop)
        self._ruler.flag = f"{self._future.name_of(stop)}  ·  {_KEYS}"
        self.looked_ahead.emit(later, caption := self._future.caption(stop, later))
        announce(self, caption)

    def _offer_to_skip(self) -> None:
        if self.lanes.chosen is None or self._future is None:
            self.lanes.step(1)
        elif self._view_model.state.prompts:
            self._commands.open({"do": "answer"})
        elif step := self._future.step_towards(self.lanes.chosen):
            self.left.emit()
            self._commands.open(step)
