"""Telling one version of a campaign from another: real time, game time and the last journal line."""

from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QWidget

from tracker.engine.base.wording import counted
from tracker.engine.model.journal import render
from tracker.storage.document import Document
from tracker.ui import manual
from tracker.ui.dialogs.shell import Shell
from tracker.ui.widgets.basics import Label, Line, column, frame, row

_LONGEST_LINE = 200


def real_time(moment: datetime) -> str:
    """`Today, 21:04` or `3 March 2026, 21:04`, in local time."""
    local = moment.astimezone()
    days_ago = (datetime.now().date() - local.date()).days
    day = {0: "Today", 1: "Yesterday"}.get(days_ago, f"{local.day} {local:%B %Y}")
    return f"{day}, {local:%H:%M}"


def last_written(path: Path) -> str:
    try:
        return real_time(datetime.fromtimestamp(path.stat().st_mtime))
    except OSError:
        return ""


def game_time(document: Document) -> str:
    """Empty in a game that has no clock."""
    return document.campaign.calendar.show(document.campaign.now) if document.system.clock.runs else ""


def last_line(document: Document) -> str:
    if not document.journal:
        return "The journal is empty."
    text = " ".join(render(document.journal[-1].text, document.campaign.calendar).split())
    return text if len(text) <= _LONGEST_LINE else text[:_LONGEST_LINE] + "…"


def version_card(caption: str, source: str, document: Document) -> QFrame:
    size = f"{counted(len(document.campaign.party), 'character')}, {counted(len(document.journal), 'journal line')}"
    parts = (
        Label(caption, "muted", "caption"),
        Label(game_time(document) or document.campaign.name, style="strong", wrap=True),
        Label(last_line(document), wrap=True),
        None,
        Line(size, "muted"),
        Line(source, "muted"),
    )
    return frame("well", column(*parts, gap=0.2, margin=0.7))


class VersionsDialog(Shell):
    """A question about the versions on some cards. Enter takes the last choice, unless it is `even`."""

    def __init__(
        self,
        parent: QWidget,
        title: str,
        paragraphs: tuple[str, str],
        cards: Sequence[QFrame],
        choices: Mapping[str, Callable[[], object]],
        *,
        even: bool = False,
    ) -> None:
        super().__init__(parent, title, width=36)
        manual.offer_help(self, manual.FILE_TROUBLE)
        before, after = Label(paragraphs[0], wrap=True), Label(paragraphs[1], "muted", wrap=True)
        before.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        side_by_side = row()
        for card in cards:
            side_by_side.addWidget(card, 1)
        self.body.addWidget(before)
        self.body.addLayout(side_by_side, 1)
        self.body.addWidget(after)
        usual = self.add_cancel("Decide later" if even else "Cancel")
        for place, (label, chosen) in enumerate(choices.items(), 1):
            primary = place == len(choices) and not even
            button = self.add_button(label, partial(self._choose, chosen), primary=primary)
            usual = button if primary else usual
        usual.setFocus()

    def _choose(self, chosen: Callable[[], object]) -> None:
        self.accept()
        chosen()
