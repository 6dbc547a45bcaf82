"""The foot of the window: what just happened, a way to take it back, and whether it is saved."""

from PySide6.QtWidgets import QSizePolicy, QStatusBar

from tracker.engine.base.values import Tone
from tracker.ui.campaign_page import CampaignPage
from tracker.ui.widgets.basics import Button, Label, Line, em, plain_tip
from tracker.ui.widgets.speech import announce


class StatusBar(QStatusBar):
    def __init__(self, page: CampaignPage) -> None:
        super().__init__(sizeGripEnabled=False)
        self._session, self._commands = page.view_model.session, page.commands
        self.message, self._about, self.saved = Line(), Label(tone="muted"), Label()
        self.message.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Preferred)
        self.undo = Button("Undo", self._take_back, "link")
        self.setContentsMargins(em() // 2, 0, em() // 2, 0)
        self.addWidget(self.message)
        self.addWidget(self.undo)
        self.addPermanentWidget(self._about)
        self.addPermanentWidget(self.saved)
        page.commands.said.connect(self.say)
        page.commands.stepped.connect(self._tell_of_step)
        page.commands.stepped.connect(self._announce)
        page.view_model.changed.connect(self._refresh)
        self._refresh()
        undone, last = self._session.redo_label, self._session.undo_label
        self._tell_of_step(f"Undone: {undone}" if undone else last and f"Last step: {last}")

    def say(self, text: str, tone: Tone = "muted") -> None:
        self.message.say(" ".join(text.split()), tone)
        self.undo.hide()  # it would seem to be about this message
        announce(self, self.message.text(), urgent=tone in ("warning", "danger"))

    def _announce(self) -> None:
        announce(self, self.message.text())

    def _tell_of_step(self, text: str) -> None:
        self.message.say(" ".join(text.split()), "muted")
        session = self._session
        verb, step = ("Redo", session.redo_label) if session.redo_label else ("Undo", session.undo_label)
        self.undo.relabel(verb)
        self.undo.setToolTip(plain_tip(f"{verb} {step}"))
        self.undo.setVisible(bool(step))

    def _take_back(self) -> None:
        """Beside "Undone: …", taking it back is a redo."""
        (self._commands.redo if self._session.redo_label else self._commands.undo)()

    def _refresh(self) -> None:
        session = self._session
        self._about.say(f"{session.campaign.name[:40]} · {session.system.info.title} ·")
        self.saved.say(*(("▲ NOT SAVED", "danger") if session.save_error else ("✓ Saved", "good")))
