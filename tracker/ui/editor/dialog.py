"""Campaign › Rulebook: the draft as forms, text or reference, a trial, and what using it would do."""

import pathlib
from collections.abc import Callable, Mapping
from enum import StrEnum
from functools import partial
from itertools import pairwise

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QHideEvent, QKeyEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from tracker.engine.base.values import Json, Path
from tracker.engine.entry.proposal import Plan
from tracker.engine.entry.trial import Trial
from tracker.engine.forms.drafts import Draft, Item
from tracker.session.session import Session
from tracker.storage.drafts import drop_draft, keep_draft
from tracker.storage.rulebooks import load_rulebook
from tracker.ui import manual
from tracker.ui.dialogs.shell import Shell, scrolling
from tracker.ui.editor import files
from tracker.ui.editor.clauses import ClausesView
from tracker.ui.editor.outline import OutlineList
from tracker.ui.editor.questions import ask_before_losing
from tracker.ui.editor.text import TextView
from tracker.ui.editor.trial import TrialPanel
from tracker.ui.editor.verdict import Verdict
from tracker.ui.files.commands import reporting_errors
from tracker.ui.widgets.basics import Button, Label, column, em, row
from tracker.ui.widgets.keys import ENTER, native
from tracker.ui.widgets.menus import drop, item, popup
from tracker.ui.widgets.page import Page

_PAUSE_MS = 250
"""The trial and the preview wait for a pause in the typing."""


class _View(StrEnum):
    FORMS = "Forms"
    TEXT = "Text"
    REFERENCE = "Reference"


class RulebookEditor(Shell):
    def __init__(self, parent: QWidget, session: Session, draft: Draft, use: Callable[[Plan], None]) -> None:
        super().__init__(parent, "Rulebook")
        self.draft, self._session, self._use = draft, session, use
        self._view, self._text_in_force = _View.FORMS, session.system.draft().text
        self._later = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._later.timeout.connect(self.catch_up)
        self.outline, self.form, self.text = OutlineList(), ClausesView(self._edit), TextView()
        self.trial = TrialPanel(Trial(session.system, session.campaign), self.catch_up)
        self.verdict = Verdict(session, self._show_flaw, self._show_verdict)
        self._lay_out()
        self._add_buttons()
        self.outline.turned.connect(lambda chosen: self._turn_to(chosen[0]))
        self.outline.spot_clicked.connect(lambda adds: self._add(adds[0]))
        self.outline.entered_row.connect(self.form.focus_first)
        self.form.focused.connect(self._show_help)
        self.text.textChanged.connect(self._later.start)
        self.resize(min(self.room().width(), em() * 90), min(self.room().height(), em() * 52))
        self._show_view(self._view)

    def _lay_out(self) -> None:
        self._scroll, self._help = scrolling(self.form), Label(tone="muted", style="small", wrap=True)
        self._add_button = Button("+ Add…", self._offer_parts, "link")
        self._add_button.bind("Ctrl+N")
        self._side, forms, self._views = QWidget(), QWidget(), QStackedWidget()
        self._side.setLayout(column(self.outline, self._add_button, gap=0.2))
        self._side.setFixedWidth(min(em() * 14, self.room().width() // 5))
        self.trial.setFixedWidth(min(em() * 20, self.room().width() // 4))
        forms.setLayout(column(self._scroll, self._help, gap=0.2))
        for view in (forms, self.text, QWidget()):
            self._views.addWidget(view)
        middle = column(self._views, self.verdict)
        middle.setStretch(0, 1)
        whole = row(self._side, middle, self.trial, gap=1)
        whole.setStretch(1, 1)
        self.body.addLayout(whole)

    def _add_buttons(self) -> None:
        self._tabs = {name: Button(name, partial(self._show_view, name)) for name in _View}
        self._undo = Button("Undo", self._take_back, "link")
        self._undo.bind("Ctrl+Z")
        self.header.addWidget(self._undo)
        for number, tab in enumerate(self._tabs.values(), 1):
            tab.setCheckable(True)
            tab.bind(f"Ctrl+{number}")
            self.header.addWidget(tab)
        manual.offer_help(self, manual.OWN_GAME)
        self._foot = [
            self.add_button("Cancel", self._leave, left=True),
            self.add_button("Import…", self._import, left=True),
            self.add_button("Export…", self._export, left=True),
        ]
        self.main_button = self.add_button("Use these rules", self._finish, primary=True)
        self.main_button.bind("Ctrl+Return")
        self.main_button.key = native("Ctrl+Enter")

    # Editing

    def _edit(self, changes: Mapping[Path, Json]) -> None:
        if caution := self.draft.warning(changes):
            remove = partial(self._apply, changes)
            ask_before_losing(self, *caution, keep="Keep it", lose="Remove it", then=remove)
        else:
            self._apply(changes)

    def _apply(self, changes: Mapping[Path, Json]) -> None:
        self.draft.edit(changes)
        self._refresh()
        self._later.start()

    def _turn_to(self, chosen: Item) -> None:
        self.draft.place = chosen.place
        self._help.say("")
        self._refresh()
        self._scroll.verticalScrollBar().setValue(0)

    def _offer_parts(self) -> None:
        menu = popup(self)
        for what in filter(None, (heading.adds for heading in self.draft.outline())):
            item(menu, what, partial(self._add, what))
        drop(menu, self._add_button)
        menu.setActiveAction(menu.actions()[0])

    def _add(self, what: str) -> None:
        self.draft.add(what)
        self._edit({})
        self.form.focus_first()

    def _take_back(self) -> None:
        self._take_text()
        self.draft.undo()
        self._replaced()

    def _replaced(self) -> None:
        self.text.show_text(self.draft.text)
        self._show_view(self._view)

    def _take_text(self) -> None:
        if (text := self.text.take_text()) is not None:
            self.draft.retype(text)
            self._refresh()

    def catch_up(self) -> None:
        """Update the trial, the verdict and the kept draft now, without waiting for a pause in the typing."""
        self._later.stop()
        self._take_text()
        self.trial.follow(self.draft.step)
        self.verdict.follow(self.draft, in_text=self._view == _View.TEXT)
        self.text.mark(flaw.line for flaw in self.verdict.flaws)
        self._keep_draft()

    def _keep_draft(self) -> None:
        """Put the draft on the disk, where it stays until it is used or discarded."""
        if (text := self.draft.text) == self._text_in_force:
            drop_draft(self._session.document.id)
        else:
            keep_draft(self._session.document.id, text)

    def hideEvent(self, event: QHideEvent) -> None:
        """The window may be closing at a signal, before the pause that would have kept the last keys."""
        if self._later.isActive():
            self.catch_up()

    # Showing

    def _refresh(self) -> None:
        self.form.show_page(self.draft.page())
        self.outline.show_outline(self.draft.outline(), self.draft.place)
        self.heading.say(f"Rulebook: {self.draft.title}")
        self._undo.setEnabled(self.draft.can_undo)
        self._help.setVisible(bool(self._help.text()))
        for name, tab in self._tabs.items():
            tab.setChecked(name == self._view)
        stops = self.form.tab_stops()
        for first, second in pairwise(
            (self.outline, self._add_button, *stops, self.main_button, *self._foot)
        ):
            self.setTabOrder(first, second)

    def _show_help(self, widget: QWidget, text: str) -> None:
        self._help.say(text)
        self._help.setVisible(bool(text))
        QTimer.singleShot(0, widget, lambda: self._scroll.ensureWidgetVisible(widget))

    def _show_view(self, name: _View) -> None:
        """Text that the forms cannot read stays in view, or an edit in them would throw it away."""
        self._take_text()
        self._view = _View.TEXT if self.draft.unreadable else name
        if self._view == _View.TEXT:
            self.text.show_text(self.draft.text)
        elif self._view == _View.REFERENCE:
            self._views.removeWidget(old := self._views.widget(2) or QWidget())
            old.deleteLater()
            self._views.addWidget(Page(self._session.system.info.reference, self.draft.reference()))
        self._views.setCurrentIndex(list(_View).index(self._view))
        self._side.setVisible(self._view == _View.FORMS)
        (self.outline if self._view == _View.FORMS else self._views.currentWidget() or self).setFocus()
        self._refresh()
        self.catch_up()

    def _show_verdict(self) -> None:
        self.main_button.dim(self.verdict.obstacle)

    def _show_flaw(self) -> None:
        flaw = self.verdict.flaws[0]
        if self._view == _View.TEXT or not flaw.page:
            self._show_view(_View.TEXT)
            self.text.go_to(flaw.line)
        else:
            self._show_view(_View.FORMS)
            self._turn_to(flaw.page)
            self.form.focus_first()

    # Leaving

    def _import(self) -> None:
        def load(path: pathlib.Path) -> None:
            self._take_text()
            with reporting_errors(self, "Not imported"):
                load_rulebook(self.draft.load, path)
                self._replaced()

        files.pick_rulebook(self, self._session.path.parent, load)

    def _export(self) -> None:
        self.catch_up()
        if self.verdict.flaws:
            self._show_flaw()
        else:
            files.export(self, self._session, self.draft, self.verdict.tell)

    def _finish(self) -> None:
        self.catch_up()
        if self.verdict.flaws:
            self._show_flaw()
        elif not self.verdict.changes:
            self._discard()
        elif plan := self.verdict.plan:
            self.accept()
            self._use(plan)

    def _leave(self) -> None:
        if self.holds_work():
            self.ask_to_discard(lambda: None)
        else:
            self._discard()

    def _discard(self) -> None:
        self.reject()
        drop_draft(self._session.document.id)

    def holds_work(self) -> bool:
        self.catch_up()
        return bool(self.verdict.changes and self.draft.can_undo)

    def ask_to_discard(self, then: Callable[[], object]) -> None:
        """Ask whether to discard the draft. If the GM agrees, close the editor and call `then`."""

        def discard() -> None:
            self._discard()
            then()

        ask_before_losing(
            self,
            "Leave the rulebook as it was?",
            "Your changes to it would be lost.",
            keep="Go on editing",
            lose="Discard them",
            then=discard,
        )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter alone only goes on to the next field: a rulebook is not done when one box is."""
        if event.key() == Qt.Key.Key_Escape:
            self._leave()
        elif event.key() not in ENTER:
            super().keyPressEvent(event)
        elif isinstance(button := self.focusWidget(), Button):
            button.click()
        else:
            self.focusNextChild()
