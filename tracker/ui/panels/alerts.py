"""One line under the clock: an open prompt, a skip to go on with, or the most urgent thing to do."""

from typing import NamedTuple

from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame

from tracker.engine.base.durations import format_rounded
from tracker.engine.base.icons import Icon
from tracker.engine.base.values import Tone
from tracker.engine.entry.advice import next_to_help
from tracker.engine.model.display import Urgency
from tracker.engine.simulation.captions import prompt_line, work_line
from tracker.engine.views.banner import notice
from tracker.engine.views.character_view import CharacterView, most_urgent
from tracker.ui.commands import Commands
from tracker.ui.view_model import ViewModel
from tracker.ui.widgets.basics import Button, Line, em, restyle, row
from tracker.ui.widgets.painting import Ink


class _Alert(NamedTuple):
    text: str
    icon: Icon
    tone: Tone = "muted"
    look: str = "well"
    """The frame's look in the style sheet."""
    act: str = ""
    """The label of the link that does what the line says."""


class AlertBar(QFrame):
    def __init__(self, view_model: ViewModel, commands: Commands) -> None:
        super().__init__()
        self._view_model, self._commands = view_model, commands
        self._first: CharacterView | None = None
        self._forecast = ""
        self._icon: tuple[Icon, Tone] = Icon.FIT, "muted"
        self.text = Line()
        self.act = Button("", self.take_up, "link", "P")
        self.stay = Button("Stay here", commands.stay, "quiet")
        self._row = row(self.text, self.stay, self.act)
        self._row.setStretch(0, 1)
        self.setLayout(self._row)
        view_model.changed.connect(self._follow)
        commands.heading_changed.connect(self.refresh)
        self._follow()

    def take_up(self) -> None:
        """Do what the line says."""
        first = self._first
        if self._view_model.state.prompts or self._heading is not None:
            self._commands.go_on()
        elif first and first.description.need.offer:
            self._view_model.select([first.sheet.id])
            self._commands.open(first.description.need.offer.step)
        elif first is None and self._view_model.state.work:
            self._commands.offer_skip_to(min(work.end for work in self._view_model.state.work.values()))

    @property
    def _heading(self) -> int | None:
        heading = self._commands.heading
        return heading if heading is not None and heading > self._view_model.state.now else None

    def show_forecast(self, caption: str) -> None:
        """Say that the ward shows a later day, or with no caption go back to today's advice."""
        self._forecast = caption
        self.refresh()

    def _follow(self) -> None:
        self._first = next_to_help(self._view_model.state, self._view_model.characters.values())
        self.refresh()

    def refresh(self) -> None:
        state = self._view_model.state
        if self._forecast:
            alert = _Alert(f"Forecast: {self._forecast}", Icon.CLOCK, "info", "forecast")
        else:
            alert = self._alert()
        self._icon = alert.icon, alert.tone
        restyle(self, "look", alert.look)
        self.text.say(alert.text, alert.tone, "body" if alert.look == "well" else "strong")
        self.text.setMinimumHeight(self.act.sizeHint().height())
        self._row.setContentsMargins(em() * 2, 2, em() // 3, 2)
        self.act.relabel(alert.act)
        self.act.setVisible(bool(alert.act))
        self.stay.setVisible(self._heading is not None and not state.prompts and not self._forecast)
        self.update()

    def _alert(self) -> _Alert:
        state, heading, first = self._view_model.state, self._heading, self._first
        noticed = notice(state)
        also = f" {noticed.text}" if noticed and noticed.pressing else ""
        if state.prompts:
            more = f" And {len(state.prompts) - 1} more." if len(state.prompts) > 1 else ""
            text = f"The clock waits. {prompt_line(state, state.prompts[0])}{more}"
            return _Alert(text, Icon.REMINDER, "plain", "alert", "Answer…")
        if heading is not None:
            text = f"The skip stopped {format_rounded(heading - state.now)} short of {state.when(heading)}."
            if alarm := first and first.description.need.alarm:
                return _Alert(f"{text} {alarm}", Icon.SKULL, "danger", "alarm", "Go on")
            return _Alert(text, Icon.ADVANCE, "plain", "notice", "Go on")
        if first:
            need = first.description.need
            act = f"{need.offer.label}…" if need.offer else ""
            by = "" if need.by is None else f", by {state.when(need.by)}"
            text = need.alarm or f"Next for {first.sheet.name}: {need.text}{by}.{also}"
            if need.urgency is Urgency.DYING:
                return _Alert(text, Icon.SKULL, "danger", "alarm", act)
            return _Alert(text, Icon.CARE, "plain", act=act)
        if state.work:
            work = min(state.work.values(), key=lambda work: work.end)
            text = f"{work_line(state, work)}, until {state.when(work.end)}.{also}"
            return _Alert(text, Icon.CLOCK, act="Run to its end…")
        if noticed:
            return _Alert(noticed.text, Icon.CONDITION, "plain")
        if waiting := most_urgent(self._view_model.characters.values()):
            return _Alert(f"Nothing can be done for {waiting.sheet.name} just now.", Icon.SLOW)
        return _Alert("Nobody needs anything just now.", Icon.FIT)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self) as painter:
            ink = Ink(self.font(), painter)
            ink.icon(ink.em * 3 // 5, (self.height() - ink.em) // 2, *self._icon)
