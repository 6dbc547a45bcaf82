"""Changing or striking a past step: its own dialog, and the ways out for later steps that no longer fit."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from tracker.engine.entry.changing import Changing, ChangingToo, has_form
from tracker.engine.entry.proposal import Plan
from tracker.engine.simulation.replay import allowed
from tracker.ui import manual
from tracker.ui.dialogs.action import ActionDialog
from tracker.ui.widgets.basics import Button, Label, column, row


class _Misfits(QWidget):
    """The first step that no longer fits. Settling it may make others fit, so they come one at a time."""

    def __init__(self, changing: Changing, changed: Callable[[], None]) -> None:
        super().__init__()
        self.setObjectName("page")
        self._changing, self._changed = changing, changed
        self.reason = Label(wrap=True, tone="warning")
        self.change = Button("Change it too…", self._change)
        self.strike = Button("Strike it", lambda: self._strike(1))
        self.allow = Button("Allow anyway", self._allow)
        self.strike_all = Button("", lambda: self._strike(len(changing.misfits)), "link")
        self.again = Button("Decide these again", self._start_over, "link")
        self.buttons = self.change, self.strike, self.allow, self.strike_all, self.again
        for button in self.buttons:
            button.setAutoDefault(True)
        self.setLayout(column(self.reason, row(*self.buttons, None), gap=0.3))

    def refresh(self) -> None:
        changing, misfits = self._changing, self._changing.misfits
        settled = bool(changing.amendment and changing.amendment.remedied)
        self.setVisible(bool(misfits) or settled)
        self.again.setVisible(settled and not misfits)
        self.reason.setVisible(bool(misfits))
        self.strike.setVisible(bool(misfits))
        self.change.setVisible(bool(misfits) and has_form(changing.replay.played[misfits[0].place]))
        self.allow.setVisible(bool(misfits) and misfits[0].refusal.overridable)
        self.strike_all.setVisible(len(misfits) > 1)
        if misfits:
            self.reason.say(f"▲ {changing.replay.complaint(misfits[0])}")
            self.strike_all.relabel(f"Strike all {len(misfits)}")

    def _strike(self, number: int) -> None:
        self._changing.settle({misfit.place: () for misfit in self._changing.misfits[:number]})
        self._changed()

    def _allow(self) -> None:
        changing, place = self._changing, self._changing.misfits[0].place
        changing.settle({place: allowed(changing.remedies.get(place) or changing.replay.played[place].steps)})
        self._changed()

    def _change(self) -> None:
        too = ChangingToo(self._changing, self._changing.misfits[0])

        def keep(plan: Plan) -> None:
            self._changing.settle({too.place: plan.steps})
            self._changed()

        ChangingDialog(self, too, keep).open()

    def _start_over(self) -> None:
        self._changing.start_over()
        self._changed()


class ChangingDialog(ActionDialog):
    def __init__(self, parent: QWidget, changing: Changing, commit: Callable[[Plan], None]) -> None:
        self.changing = changing
        self.misfits = _Misfits(changing, self._settled)
        self._ready = False
        super().__init__(parent, changing, commit)
        self.form.spare_letters_choose = ("who",)  # the commonest mistake is the wrong target
        self.header.insertWidget(1, Label(changing.when, "muted"))
        self.heading.setMinimumWidth(self.heading.sizeHint().width())
        self.body.addWidget(self.misfits)
        self._ready = True
        self._refresh()
        if not self.form.inputs():
            self._go_to_what_is_next()

    def _topic(self) -> manual.Topic:
        return manual.ERASER

    def offer_to_strike(self, strike: Callable[[], None]) -> None:
        def instead() -> None:
            self.reject()
            strike()

        self._last_tab_stops.append(self.add_button("Strike this step…", instead, left=True))
        self._refresh()

    def _settled(self) -> None:
        self._refresh()
        self._go_to_what_is_next()

    def _go_to_what_is_next(self) -> None:
        ways_out = (
            button for button in self.misfits.buttons if self.changing.misfits and not button.isHidden()
        )
        next(ways_out, self.main_button).setFocus(Qt.FocusReason.TabFocusReason)

    def _refresh(self) -> None:
        if self._ready:
            self.misfits.refresh()
        super()._refresh()
        if self.changing.misfits:
            self.main_button.dim("First say what becomes of the step that no longer fits.")

    def _fit(self) -> None:
        super()._fit()
        if self._ready and not self.misfits.isHidden():
            layout, room = self.layout(), self.room()
            assert layout
            margins = layout.contentsMargins().left() * 2
            width = min(max(self.width(), self.misfits.minimumSizeHint().width() + margins), room.width())
            needed = max(
                self.misfits.heightForWidth(width - margins), self.misfits.minimumSizeHint().height()
            )
            self.resize(width, min(self.height() + needed + self.body.spacing(), room.height()))
            self.keep_in_view()

    def _apply(self, plan: Plan | None) -> None:
        if plan and self.changing.misfits:  # a later step is never dropped without asking
            self._go_to_what_is_next()
        else:
            super()._apply(plan)
