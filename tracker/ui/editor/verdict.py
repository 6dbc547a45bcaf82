"""Under the editor's page: what is left to mend, or else what the draft would do to the campaign."""

from collections.abc import Callable

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from tracker.engine.entry.proposal import Plan, Proposal, Remedy
from tracker.engine.forms.drafts import Draft, Flaw
from tracker.engine.model.journal import Paragraph
from tracker.session.session import Session
from tracker.ui.blocks.displays import RefusalView
from tracker.ui.dialogs.shell import scrolling
from tracker.ui.widgets.basics import Button, column, em, row
from tracker.ui.widgets.lines import Lines

_MOST_LINES = 7
_UNCHANGED = "These are the rules in force. Nothing changes until you use new ones, and Undo takes that back."


class Verdict(QWidget):
    def __init__(self, session: Session, show_flaw: Callable[[], None], changed: Callable[[], None]) -> None:
        super().__init__()
        self._session, self._changed = session, changed
        self._in_force = session.system.draft().step
        self._proposal: Proposal | None = None
        self.flaws: list[Flaw] = []
        self.changes = False
        """Whether the draft differs from the campaign's rules."""
        self.lines, self._refusal = Lines(), RefusalView(self._choose)
        self._scroll, self._show = scrolling(self.lines), Button("Show me", show_flaw)
        self.setLayout(column(self._refusal, row(self._scroll, self._show)))

    @property
    def plan(self) -> Plan | None:
        return self._proposal.start if self._proposal else None

    @property
    def obstacle(self) -> str:
        """Why the draft cannot be used, if it cannot."""
        refusal = self._proposal.refusal if self._proposal and not self.plan else None
        return self.flaws[0].reason if self.flaws else refusal.reason if refusal else ""

    def follow(self, draft: Draft, *, in_text: bool) -> None:
        session, step, old = self._session, draft.step, self._proposal
        # The order of a rulebook's parts counts, and a dict's equality would overlook it.
        self.flaws, self.changes = draft.flaws, repr(step) != repr(self._in_force)
        self._proposal = Proposal(session.system, session.campaign, step) if step and self.changes else None
        new = self._proposal
        if (
            old
            and new
            and old.remedy
            and old.refusal
            and new.refusal
            and old.refusal.reason == new.refusal.reason
        ):
            new.choose(old.remedy)
        self._refresh([_told(flaw, in_text=in_text) for flaw in self.flaws])

    def tell(self, news: str) -> None:
        self.lines.show_lines([(("good", news),), *self.lines.lines])
        self._fit()

    def _choose(self, remedy: Remedy | None) -> None:
        if self._proposal:
            self._proposal.choose(remedy)
            self._refresh([])

    def _refresh(self, flaws: list[Paragraph]) -> None:
        proposal = self._proposal
        refusal = proposal.refusal if proposal else None
        if proposal and refusal:
            self._refusal.show_part((refusal, proposal.remedy))
        effects = [(line,) for paragraph in proposal.preview() for line in paragraph] if proposal else []
        idle = "Nothing will change until that is put right." if refusal else _UNCHANGED
        self.lines.show_lines(flaws or effects or [(("muted", idle),)])
        self._refusal.setVisible(bool(refusal))
        self._show.setVisible(bool(flaws))
        self._fit()
        self._changed()

    def _fit(self) -> None:
        width = self.width() - (self._show.sizeHint().width() + em() if self.flaws else 0)
        self._scroll.setFixedHeight(min(self.lines.heightForWidth(width), em() * _MOST_LINES))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()


def _told(flaw: Flaw, *, in_text: bool) -> Paragraph:
    place = f"Line {flaw.line}: " if in_text and flaw.line else f"{flaw.page.label}: " if flaw.page else ""
    return (("danger", f"▲ {place}{flaw.reason}"),)
