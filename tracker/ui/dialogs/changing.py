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
from tracker.ui.widgets.menus import drop, item, popup


class _Misfits(QWidget):
    """The first step that no longer fits. Settling it may make others fit, so they come one at a time."""

    def __init__(self, changing: Changing, changed: Callable[[], None]) -> None:
        super().__init__()
        self.setObjectName("page")
        self._changing, self._changed = changing, changed
        self.reason = Label(wrap=True, tone="warning")
        self.button = Button("", self._pressed)
        self.button.setAutoDefault(True)
        self.setLayout(column(self.reason, row(self.button, None), gap=0.3))

    def refresh(self) -> None:
        changing, misfits = self._changing, self._changing.misfits
        self.setVisible(bool(misfits or (changing.amendment and changing.amendment.remedied)))
        self.reason.setVisible(bool(misfits))
        self.button.relabel("What becomes of it? ▾" if misfits else "Decide the later steps again")
        if misfits:
            self.reason.say(f"▲ {changing.replay.complaint(misfits[0])}")

    def _pressed(self) -> None:
        misfits = self._changing.misfits
        if not misfits:
            self._start_over()
            return
        menu = popup(self.button)
        if has_form(self._changing.replay.played[misfits[0].place]):
            item(menu, "Change it too…", self._change)
        item(menu, "Strike it", lambda: self._strike(1))
        if len(misfits) > 1:
            item(menu, f"Strike all {len(misfits)}", lambda: self._strike(len(misfits)))
        if misfits[0].refusal.overridable:
            item(menu, "Allow anyway", self._allow)
        drop(menu, self.button)
        menu.setActiveAction(menu.actions()[0])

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
        self._strike_instead: Button | None = None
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

        self._strike_instead = self.add_button("Strike this step…", instead, left=True)
        self._last_tab_stops.append(self._strike_instead)
        self._refresh()

    def _settled(self) -> None:
        self._refresh()
        self._go_to_what_is_next()

    def _go_to_what_is_next(self) -> None:
        button = self.misfits.button if self.changing.misfits else self.main_button
        button.setFocus(Qt.FocusReason.TabFocusReason)

    def _refresh(self) -> None:
        if self._ready:
            self.misfits.refresh()
        if self._strike_instead:  # a question about later steps takes its place as the third button
            self._strike_instead.setVisible(self.misfits.isHidden())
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
