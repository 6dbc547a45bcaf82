"""The top of the window: the time, the ways to move it, the party's actions and quick entry."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from tracker.engine.base.durations import MINUTE, is_in_rounds
from tracker.engine.base.icons import Icon
from tracker.ui.commands import Commands
from tracker.ui.panels.action_buttons import ActionButtons
from tracker.ui.panels.quick_entry import ActionBox
from tracker.ui.view_model import ViewModel
from tracker.ui.widgets.basics import Button, Label, em
from tracker.ui.widgets.flow import Flow
from tracker.ui.widgets.speech import announce

_ICONS = {"care_plan": Icon.CARE}


class ClockBar(QWidget):
    def __init__(self, view_model: ViewModel, commands: Commands) -> None:
        super().__init__()
        self._view_model = view_model
        self.time = Label(style="title")
        self.time.setAccessibleDescription("Game time")  # a name would be read in place of the time
        self.weekday = Label(tone="muted")
        system = view_model.system
        self.buttons = ActionButtons(view_model, commands, ("party", "campaign"))
        for action, button in self.buttons.items():
            button.symbol = Icon.REST if action in system.rests else _ICONS.get(action, Icon.FLAG)
        self.quick = ActionBox(view_model, commands)
        self.round = Label(style="title")
        self._has_clock = system.clock.runs
        fight = Button("Fight", partial(commands.open, {"do": "fight"}), key="J", icon=Icon.GRIP)
        ways_to_move_time = (
            *(
                Button(name, partial(commands.skip, length), key="N", icon=Icon.ADD)
                for name, length in system.clock.skips[:1]
                if not is_in_rounds(length)  # rounds are counted in a fight
            ),
            Button("Advance", partial(commands.open, {"do": "advance"}), key="A", icon=Icon.ADVANCE),
            Button("Next event", commands.next_event, key="E", icon=Icon.NEXT),
        )
        self._in_peace = (fight, *self.buttons.values(), *(ways_to_move_time if self._has_clock else ()))
        self._in_a_fight = (
            Button("Next turn", commands.next_turn, key="Space", icon=Icon.NEXT),
            Button("Next round", partial(commands.skip, "1 round"), key="N", icon=Icon.ADVANCE),
            Button("Foes", partial(commands.open, {"do": "foes"}), key="J", icon=Icon.ADD),
            Button("End the fight", commands.end_fight, key="Shift+J", icon=Icon.FLAG),
        )
        for button in self._in_a_fight:
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # after a click, a number still goes to the table
        widgets = (self.round, self.weekday, self.time, *self._in_peace, *self._in_a_fight, self.quick)
        self._familiar: tuple[ActionBox | Button, ...] = (self.quick, *ways_to_move_time[:-3:-1], fight)
        self._flow = Flow(*widgets, last_to_the_right=True)
        self.setLayout(self._flow)
        view_model.changed.connect(self.refresh)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Before the bar would take a second line, quick entry and then the buttons of every game lose their words."""
        for control in self._familiar:
            control.abbreviate(False)
        for control in self._familiar:
            control.abbreviate(self._flow.sizeHint().width() > self.width())
        super().resizeEvent(event)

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
        self._in_a_fight[0].setVisible(fight is not None and fight.has_order)
        # Room is kept for the seconds, so that the buttons do not move from under the mouse with each round.
        spare = 0 if campaign.now % MINUTE else self.time.fontMetrics().horizontalAdvance(":00")
        self.time.setContentsMargins(0, 0, spare + em() // 2, 0)
        self.weekday.say(weekday := campaign.calendar.weekday(campaign.now)[:20])
        self.weekday.setVisible(bool(weekday) and self._has_clock)
        self.time.setVisible(self._has_clock)
        if before and before != self._reading():
            announce(self, self._reading())
        self.buttons.refresh()
