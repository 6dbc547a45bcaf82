"""The top of the window: the time, the ways to move it, the party's actions and quick entry."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from tracker.engine.base.durations import MINUTE
from tracker.ui.commands import Commands
from tracker.ui.panels.action_buttons import ActionButtons
from tracker.ui.panels.quick_entry import QuickEntry
from tracker.ui.view_model import ViewModel
from tracker.ui.widgets.basics import Button, Label
from tracker.ui.widgets.flow import Flow
from tracker.ui.widgets.speech import announce


class ClockBar(QWidget):
    def __init__(self, view_model: ViewModel, commands: Commands) -> None:
        super().__init__()
        self._view_model = view_model
        self.time = Label(style="title")
        self.time.setAccessibleDescription("Game time")  # a name would be read in place of the time
        self.weekday = Label(tone="muted")
        steps = (
            *(
                Button(f"+ {name}", partial(commands.skip, length), key="" if place else "N")
                for place, (name, length) in enumerate(view_model.system.clock.skips)
            ),
            Button("Next event", commands.next_event, key="E"),
            Button("Advance…", partial(commands.open, {"do": "advance"}), key="A"),
        )
        self.buttons = ActionButtons(view_model, commands, ("party", "campaign"))
        self.quick = QuickEntry(view_model, commands)
        self.round = Label(style="title")
        self._has_clock = view_model.system.clock.runs
        self._in_peace = (*(steps if self._has_clock else ()), *self.buttons.values())
        self._in_a_fight = (
            Button("Next turn", commands.next_turn, key="Space"),
            Button("Next round", partial(commands.skip, "1 round"), key="N"),
            Button("+ Foes", partial(commands.open, {"do": "foes"}), key="J"),
            Button("End the fight…", partial(commands.open, {"do": "end_fight"}), key="Shift+J"),
        )
        for button in self._in_a_fight:
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # after a click, a number still goes to the table
        widgets = (self.round, self.weekday, self.time, *self._in_peace, *self._in_a_fight, self.quick)
        self.setLayout(Flow(*widgets, last_to_the_right=True))
        view_model.changed.connect(self.refresh)

    def _reading(self) -> str:
        date = f"{self.weekday.text()} {self.time.text()}".strip() if self._has_clock else ""
        return self.round.text() or date

    def refresh(self) -> None:
        campaign = self._view_model.session.campaign
        fight, before = campaign.fight, self._reading()
        self.time.say(
            campaign.calendar.show(campaign.now)[-48:], *(("muted", "body") if fight else ("plain", "title"))
        )
        self.round.say(f"Round {fight.round}" if fight else "")
        self.round.setMinimumWidth(self.round.fontMetrics().horizontalAdvance("Round 00"))
        for widget in (self.round, *self._in_a_fight):
            widget.setVisible(fight is not None)
        for widget in self._in_peace:
            widget.setVisible(fight is None)
        self._in_a_fight[0].setVisible(fight is not None and fight.turn is not None)
        # Room is kept for the seconds, so that the buttons do not move from under the mouse with each round.
        spare = 0 if campaign.now % MINUTE else self.time.fontMetrics().horizontalAdvance(":00")
        self.time.setContentsMargins(0, 0, spare, 0)
        self.weekday.say(weekday := campaign.calendar.weekday(campaign.now)[:20])
        self.weekday.setVisible(bool(weekday) and self._has_clock)
        self.time.setVisible(self._has_clock)
        if before and before != self._reading():
            announce(self, self._reading())
        self.buttons.refresh()
