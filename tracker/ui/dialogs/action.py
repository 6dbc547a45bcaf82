"""The one dialog that every action is shown in: its form, its outcome, and the buttons that apply it."""

from collections.abc import Callable, Mapping
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLayout, QWidget

from tracker.engine.actions.injury_name import ROLL_NOW
from tracker.engine.base.durations import format_rounded
from tracker.engine.base.values import Json, Path
from tracker.engine.entry.picking import opens_on_the_list
from tracker.engine.entry.proposal import Plan, Proposal, Remedy
from tracker.engine.forms.care_board import CareBoard
from tracker.engine.model.campaign import Campaign
from tracker.ui import manual
from tracker.ui.blocks.displays import FormButton
from tracker.ui.blocks.fields import Box
from tracker.ui.blocks.view import FormView
from tracker.ui.dialogs.picker_page import PickerPage
from tracker.ui.dialogs.shell import Shell, scrolling
from tracker.ui.widgets.basics import Button, em
from tracker.ui.widgets.flow import Flow
from tracker.ui.widgets.keys import ENTER, native
from tracker.ui.widgets.lines import Lines

_OUTCOME_LINES = range(6, 18)
"""A long outcome gets what the form leaves of the window, within these, and then scrolls."""


def _view_for(proposal: Proposal) -> type[FormView]:
    if any(isinstance(block, CareBoard) for block in proposal.form.blocks):
        from tracker.ui.care.view import CareView

        return CareView
    return FormView


class ActionDialog(Shell):
    def __init__(self, parent: QWidget, proposal: Proposal, commit: Callable[[Plan], None]) -> None:
        super().__init__(parent, proposal.form.title, width=29)
        self.proposal, self._commit = proposal, commit
        self._insisted = False
        """Whether Enter was pressed too early, after which a missing value counts as a fault."""
        self.form = _view_for(proposal)(self._edit, self._choose, self._refresh)
        self.outcome = Lines()
        self._scroll, self._outcome_scroll = scrolling(self.form), scrolling(self.outcome)
        self.form.moved_to.connect(self._scroll.ensureWidgetVisible)
        roll_now = proposal.values.get(ROLL_NOW)
        self.picker = self._picker_page() if opens_on_the_list(proposal) else None
        self.body.addWidget(self._scroll, 1)
        self.body.addWidget(self._outcome_scroll)
        self._last_tab_stops = [self.add_cancel()]
        self._extras: list[FormButton] = []
        self._extras_row = Flow()
        self.footer.insertLayout(1, self._extras_row, 100)
        self.start_button = self.add_button("Start only", lambda: self._apply(proposal.other), left=True)
        self.start_button.key = native("Ctrl+Enter")
        self.main_button = self.add_button("", lambda: self._apply(proposal.main))
        self.main_button.look = "primary"
        if self.picker:
            self.footer.insertWidget(1, self.picker.link)
            self._last_tab_stops.append(self.picker.link)
        self._last_tab_stops.append(
            link := manual.help_link("Help" if self._topic() else "Rule", self._show_help)
        )
        self.header.addWidget(link)
        self._refresh()
        self.main_button.setFocus()  # where it stays if there is no field, so that Enter does not cancel
        self.form.focus_first(proposal.form.starts_at)
        if self.picker:
            self.picker.view.setFocus()
            if roll_now:
                self.picker.view.roll()
        elif roll_now:
            self.form.roll()
            self.form.focus_first()

    def _picker_page(self) -> PickerPage:
        page = PickerPage(self, self.proposal, self._commit, self._turn_page)
        page.view.changed.connect(self._refresh)
        page.view.taken.connect(lambda: self._apply(self.proposal.main))
        page.view.details_wanted.connect(self.show_details)
        page.view.number_typed.connect(self._start_with_a_number)
        self.body.addWidget(page.view, 100)
        return page

    @property
    def picking(self) -> PickerPage | None:
        """The list of injuries, while it is shown in place of the form."""
        return self.picker if self.picker and self.picker.is_shown else None

    def show_details(self) -> None:
        """Turn from the list to the form, at the first thing that is left to say."""
        if page := self.picking:
            page.show(False)
            self._refresh()
            paths = [widget.field.path for widget in self.form.inputs()]
            after_the_name = dict(pairwise(paths)).get(("name",), ())
            self.form.focus_first(after_the_name if self.proposal.start and page.picking.text else ())

    def _turn_page(self) -> None:
        if self.picking:
            self.show_details()
        elif self.picker:
            self.picker.show(True)
            self.picker.follow()
            self._refresh()

    def _start_with_a_number(self, digit: str) -> None:
        assert self.picker
        self.show_details()
        self.form.focus_first((self.picker.first_number,))
        if isinstance(box := self.focusWidget(), Box):
            box.selectAll()
            box.insert(digit)

    def offer_fresh_start(self, start: Callable[[], None]) -> None:
        """Add a link that throws away a restored worksheet and calls `start`."""

        def start_afresh() -> None:
            self.reject()
            start()

        self._last_tab_stops.append(afresh := Button("Start afresh", start_afresh, "link"))
        self.header.insertWidget(2, afresh)

    def follow(self, campaign: Campaign) -> None:
        """The file may be reloaded while the dialog is open."""
        if campaign is not self.proposal.campaign:
            self.proposal.follow(campaign)
            if self.picker:
                self.picker.follow()
            self._refresh()

    def _edit(self, changes: Mapping[Path, Json]) -> None:
        self.proposal.edit(changes)
        self._refresh()

    def _choose(self, remedy: Remedy | None) -> None:
        self.proposal.choose(remedy)
        self._refresh()

    def _refresh(self) -> None:
        proposal, refusal = self.proposal, self.proposal.refusal
        waiting = refusal is not None and refusal.cause == "missing" and not self._insisted
        if page := self.picking:
            self.heading.say(page.title)
            self.form.show_form(page.blocks)
            self.outcome.show_lines(page.outcome())
        else:
            self.heading.say(proposal.form.title)
            self.form.show_form(proposal.form.blocks, None if waiting else refusal, proposal.remedy)
            idle = refusal.reason if refusal and waiting else "Nothing will change until that is put right."
            self.outcome.show_lines(proposal.preview() or [(("muted", idle),)])
        if self.picker:
            self._scroll.setVisible(not page or bool(page.blocks))
        self._show_buttons()
        self._fit()

    def _show_buttons(self) -> None:
        proposal, act = self.proposal, self.proposal.form.act
        for part in proposal.form.buttons[len(self._extras) :]:
            self._extras.append(FormButton(part, self.form.fill_in))
            self._extras[-1].setAutoDefault(True)
            self._extras_row.addWidget(self._extras[-1])
        for place, extra in enumerate(self._extras):
            extra.setVisible(place < len(proposal.form.buttons))
            if place < len(proposal.form.buttons):
                extra.show_part(proposal.form.buttons[place])
        if proposal.run:
            outcome = proposal.run.outcome
            takes = format_rounded((outcome.stopped_short_of or outcome.campaign.now) - proposal.campaign.now)
            runs = proposal.main is proposal.run
            act += f" ({takes})" if runs else ""
            self.start_button.relabel("Start only" if runs else f"Run the clock ({takes})")
        self.main_button.relabel(act)
        self.main_button.dim("" if proposal.start or not proposal.refusal else proposal.refusal.reason)
        self.start_button.setVisible(proposal.run is not None)
        if stops := self.form.tab_stops():
            buttons = (self.main_button, self.start_button, *self._extras, *self._last_tab_stops)
            for first, second in pairwise((stops[-1], *buttons)):
                self.setTabOrder(first, second)

    def _fit(self) -> None:
        """Grow to show all of the form, as far as the window allows. It never shrinks in width, which would jump."""
        layout, room = self.layout(), self.room()
        assert layout
        if self.picking:
            self._outcome_scroll.setFixedHeight(self.picking.outcome_height)
            self._scroll.setMinimumHeight(self.form.sizeHint().height())
            self.resize(self.picking.dialog_size.boundedTo(room))
            self.keep_in_view()
            return
        self.form.ensurePolished()
        # Nested layouts would learn of a wider cell only at the next event.
        for nested in self.form.findChildren(QLayout):
            nested.invalidate()
        margins = layout.contentsMargins().left() * 2
        # A form that scrolls down needs room for the bar, or it would scroll sideways too.
        content = max(self.form.minimumSizeHint().width(), self.footer.sizeHint().width()) + em()
        so_far = self.width() if self.isVisible() else self.minimumWidth()
        inner = min(max(content + margins, so_far), room.width()) - margins
        form = max(self.form.heightForWidth(inner), 0) or self.form.sizeHint().height()
        bars = self.header.sizeHint().height() + self.footer.heightForWidth(inner)
        rest = form + bars + margins + 2 * layout.spacing() + self.body.spacing() + 2
        # The foot stays where it is, so what does not fit above it scrolls.
        tallest = self.room_above_foot()
        spare = min(max(tallest - rest, em() * _OUTCOME_LINES.start), em() * _OUTCOME_LINES.stop)
        self._outcome_scroll.setFixedHeight(outcome := min(self.outcome.heightForWidth(inner), spare))
        self._scroll.setMinimumHeight(min(form, em() * 3) or 1)
        self.resize(inner + margins, min(rest + outcome, tallest))
        self.keep_in_view()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
                self._apply(self.proposal.other)
            elif self.proposal.run and self.proposal.main is self.proposal.run and self.proposal.passes:
                # One key must not run the clock into a death unseen.
                self.start_button.setFocus(Qt.FocusReason.TabFocusReason)
            else:
                self._apply(self.proposal.main)
        elif event.key() == Qt.Key.Key_R and event.modifiers() == Qt.KeyboardModifier.ControlModifier:
            (self.picking.view if self.picking else self.form).roll()
        else:
            super().keyPressEvent(event)

    def _apply(self, plan: Plan | None) -> None:
        if self.picking and self.proposal.form.open_question:
            self.show_details()
            return
        if plan is None:
            self._insisted = True
            self.show_details()
            self._refresh()
            self.form.focus_first(self.proposal.refusal.field if self.proposal.refusal else ())
            return
        self.accept()
        self._commit(plan)

    def _topic(self) -> manual.Topic | None:
        """Its page of the manual. A game's own action has its rule instead."""
        return manual.OF_COMMON_ACTIONS.get(self.proposal.action.id)

    def _show_help(self) -> None:
        if topic := self._topic():
            manual.read(self, topic)
        else:
            manual.read_rules(self, self.proposal.system, self.proposal.campaign, self.proposal.action.rule)
