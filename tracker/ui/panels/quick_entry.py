"""The box in which an action is typed, with its outcome shown under it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QPoint, QSize, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QLineEdit

from tracker.engine.journal import Line, Paragraph
from tracker.engine.refusal import Refusal
from tracker.engine.values import Step, Tone
from tracker.engine.wording import listed
from tracker.ui.commands import Commands
from tracker.ui.view_model import ViewModel
from tracker.ui.widgets.basics import em
from tracker.ui.widgets.keys import ENTER, native
from tracker.ui.widgets.lines import Lines

if TYPE_CHECKING:
    from tracker.engine.forms.proposal import Proposal

_REST_OFFER: Line = (
    "warning",
    "Time that merely passes is not rest. Add “rest”, and the party rests on the way.",
)


def _leaves_rest_out(proposal: Proposal) -> bool:
    return proposal.action.id == "advance" and proposal.form.step.get("rest") is False


class QuickEntry(QLineEdit):
    left = Signal()
    """It is done with, and the focus should go back."""

    def __init__(self, view_model: ViewModel, commands: Commands) -> None:
        super().__init__(placeholderText=f"Type an action   {native('Ctrl+K')}", maxLength=2_000)
        self._view_model, self._commands = view_model, commands
        self._proposal: Proposal | None = None
        self._step: Step = {}
        self._completions: list[str] = []
        self.outcome = Lines(self, floating=True)
        self.outcome.hide()
        self.setAccessibleName("Quick entry")
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.textEdited.connect(self._read)
        view_model.changed.connect(self._read_again)
        view_model.selection_changed.connect(self._read_again)

    def begin(self) -> None:
        """What is typed next replaces a line that was refused or left."""
        self.setFocus()
        self.selectAll()

    def sizeHint(self) -> QSize:
        return QSize(em() * 13, em() * 7 // 4)

    def _read_again(self) -> None:
        """Keys such as Ctrl+↓ work from here, and change what the line means."""
        if self.hasFocus():
            self._read()

    def _read(self) -> None:
        from tracker.engine.forms.proposal import Proposal
        from tracker.engine.quick.entry import completions, understand, with_results_open

        game, text = self._view_model.game, self.text()
        self._proposal, self._completions = None, completions(game, text)
        outcome: list[Paragraph] = []
        hints: list[Line]
        try:
            if text.strip():
                self._step = understand(game, text, self._view_model.selection)
                self._proposal = Proposal(game.system, game.campaign, with_results_open(game, self._step))
                outcome = [] if self._needs_dialog(self._proposal) else self._proposal.preview(most=8)
            hints = self._what_enter_does(self._proposal) if self._proposal else [self._examples()]
        except Refusal as refusal:
            hints = [
                ("muted" if refusal.cause == "missing" or self._completions else "danger", refusal.reason)
            ]
        if self._completions:
            hints.append(("info", f"Tab: {listed(self._completions, 'or', most=5)}"))
        self._show([*outcome, *((hint,) for hint in hints)])

    def _examples(self) -> Line:
        current, actions = self._view_model.current, self._view_model.system.actions
        name = current.sheet.name.split()[0].casefold()[:20] if current else "ana"
        party = [f"{action.title.casefold()} all" for action in actions if action.scope == "party"]
        return ("muted", f"Try {listed((f'{name} 5', *party[:1], '+3d', 'the name of any action'), 'or')}.")

    def _needs_dialog(self, proposal: Proposal) -> bool:
        """Settings that were only named are there to be looked at, and a worksheet is there to be filled in."""
        only_named = len(self._step) == 1 and proposal.action.scope == "campaign"
        return only_named or bool(proposal.form.buttons)

    def _what_enter_does(self, proposal: Proposal) -> list[Line]:
        if self._needs_dialog(proposal):
            return [("plain", proposal.form.title), ("info", "Enter opens the dialog.")]
        if proposal.usual is None:
            assert proposal.refusal
            tone: Tone = "plain" if proposal.refusal.cause == "missing" else "warning"
            return [
                ("plain", proposal.form.title),
                (tone, proposal.refusal.reason),
                ("info", "Enter opens the dialog."),
            ]
        act = "Start only" if proposal.run and proposal.usual is proposal.start else proposal.form.act
        landing = proposal.usual.outcome.stopped_short_of or proposal.usual.outcome.campaign.now
        until = f", to {self._view_model.game.when(landing)}" if landing != proposal.campaign.now else ""
        enter: Line = ("info", f"Enter: {act}{until}. Shift+Enter opens the dialog.")
        return [_REST_OFFER, enter] if _leaves_rest_out(proposal) else [enter]

    def _show(self, lines: list[Paragraph]) -> None:
        window = self.window()
        corner, width = (
            self.mapTo(window, QPoint(self.width(), self.height() + 4)),
            min(em() * 28, window.width() - em()),
        )
        self.outcome.setParent(window)
        self.outcome.show_lines(lines)
        self.outcome.setGeometry(
            max(corner.x() - width, 0), corner.y(), width, self.outcome.heightForWidth(width)
        )
        self.outcome.show()

    def event(self, event: QEvent) -> bool:
        tabbed = (
            isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.KeyPress
            and event.key() == Qt.Key.Key_Tab
        )
        if tabbed and self._completions:
            self.setText(f"{self.text().rpartition(' ')[0]} {self._completions[0]} ".lstrip())
            self._read()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        proposal, entered = self._proposal, event.key() in ENTER
        if event.key() == Qt.Key.Key_Escape:
            self._finish()
        elif entered and proposal:
            self._finish()
            shifted = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
            if proposal.usual and not shifted and not self._needs_dialog(proposal):
                self._commands.commit(*proposal.usual.steps)
            else:
                self._commands.open(self._step)
        else:
            super().keyPressEvent(event)

    def _finish(self) -> None:
        self.clear()
        self._proposal = None
        self.left.emit()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._read()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.outcome.setParent(self)  # which hides it, and lets it go when this box does
        super().focusOutEvent(event)
