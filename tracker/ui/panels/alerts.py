"""One line under the clock: an open prompt, a skip to go on with, or the most urgent thing to do."""

from PySide6.QtWidgets import QFrame

from tracker.engine.base.durations import format_rounded
from tracker.engine.base.values import Tone
from tracker.engine.entry.advice import next_to_help
from tracker.engine.model.display import Urgency
from tracker.engine.simulation.captions import prompt_line, work_line
from tracker.engine.views.banner import notice
from tracker.engine.views.character_view import CharacterView, most_urgent
from tracker.ui.commands import Commands
from tracker.ui.view_model import ViewModel
from tracker.ui.widgets.basics import Button, Line, em, restyle, row


class AlertBar(QFrame):
    def __init__(self, view_model: ViewModel, commands: Commands) -> None:
        super().__init__()
        self._view_model, self._commands = view_model, commands
        self._first: CharacterView | None = None
        self.text = Line()
        self.act = Button("", self.take_up, "link", "P")
        self.stay = Button("Stay here", commands.stay, "quiet")
        layout = row(self.text, self.stay, self.act)
        layout.setStretch(0, 1)
        layout.setContentsMargins(em() * 2 // 3, 2, em() // 3, 2)
        self.setLayout(layout)
        view_model.changed.connect(self.refresh)
        commands.heading_changed.connect(self.refresh)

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

    def refresh(self) -> None:
        state, heading = self._view_model.state, self._heading
        first = self._first = next_to_help(state, self._view_model.characters.values())
        noticed = notice(state)
        also = f" {noticed.text}" if noticed and noticed.pressing else ""
        if state.prompts:
            more = f" And {len(state.prompts) - 1} more." if len(state.prompts) > 1 else ""
            self._show(
                "alert",
                f"▲ The clock waits. {prompt_line(state, state.prompts[0])}{more}",
                "plain",
                "Answer…",
            )
        elif heading is not None:
            text = f"The skip stopped {format_rounded(heading - state.now)} short of {state.when(heading)}."
            alarm = first.description.need.alarm if first else ""
            self._show(
                "notice", f"{text} ▲ {alarm}" if alarm else text, "danger" if alarm else "plain", "Go on"
            )
        elif first is None and state.work:
            work = min(state.work.values(), key=lambda work: work.end)
            self._show(
                "well",
                f"{work_line(state, work)}, until {state.when(work.end)}.{also}",
                "muted",
                "Run to its end…",
            )
        elif first is None and noticed:
            self._show("well", noticed.text, "plain", "")
        elif first is None and (waiting := most_urgent(self._view_model.characters.values())):
            self._show("well", f"Nothing can be done for {waiting.sheet.name} just now.", "muted", "")
        elif first is None:
            self._show("well", "Nobody needs anything just now.", "muted", "")
        else:
            need = first.description.need
            by = "" if need.by is None else f", by {state.when(need.by)}"
            text = f"▲ {need.alarm}" if need.alarm else f"Next for {first.sheet.name}: {need.text}{by}.{also}"
            tone: Tone = "danger" if need.urgency is Urgency.DYING else "plain"
            self._show("well", text, tone, f"{need.offer.label}…" if need.offer else "")
        self.stay.setVisible(heading is not None and not state.prompts)

    def _show(self, look: str, text: str, tone: Tone, act: str) -> None:
        restyle(self, "look", look)
        self.text.say(text, tone)
        self.text.setMinimumHeight(self.act.sizeHint().height())
        self.act.relabel(act)
        self.act.setVisible(bool(act))
