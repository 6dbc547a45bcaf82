"""The page that shows while no campaign is open."""

import os
from functools import partial
from typing import Protocol

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon, QMouseEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QLabel, QLayout, QScrollArea, QWidget

from tracker.bundle import bundled
from tracker.engine.api.catalogue import Listing, listings
from tracker.engine.api.system import Systems
from tracker.storage.errors import shown
from tracker.storage.preferences import Recent
from tracker.storage.reading import is_missing
from tracker.ui.files.controller import FileController
from tracker.ui.widgets.basics import Button, Label, Line, column, em, row

_ACROSS = 3


class Starts(Protocol):
    """The ways to begin. `rules` is the id of a system."""

    def new_campaign(self, rules: str = "") -> None: ...

    def open_sample(self, rules: str) -> None: ...

    def import_rulebook(self) -> None: ...


class Welcome(QScrollArea):
    def __init__(self, systems: Systems, recent: list[Recent], files: FileController, starts: Starts) -> None:
        super().__init__(widgetResizable=True)
        icon = QLabel(pixmap=QIcon(str(bundled("resources/icons/sawbones.svg"))).pixmap(em() * 4))
        tagline = Label(
            "Who is hurt, how long they have, what they need next, and when they will be well.",
            "muted",
            wrap=True,
        )
        title = row(icon, column(None, Label("Sawbones", style="title"), tagline, None, gap=0.1), gap=1)
        title.setStretch(1, 1)
        new = Button("New campaign", starts.new_campaign, "primary", "Ctrl+N")
        content = column(title, row(new, Button("Open…", files.ask_open, key="Ctrl+O"), None), gap=1.1)
        if recent:
            lines = (_recent(campaign, files) for campaign in recent[:5])
            content.addLayout(column(Label("Recent", "muted", "caption"), *lines, gap=0.15))
        content.addLayout(_listings(listings(systems), starts))
        middle, page = QWidget(), QWidget()
        middle.setLayout(content)
        middle.setMaximumWidth(em() * 56)
        centred = row(None, middle, None, margin=1)
        centred.setStretch(1, 100)
        page.setLayout(column(None, centred, None))
        page.setObjectName("page")
        self.setWidget(page)
        self.setFocusProxy(new)


class _Sample(QFrame):
    """A game's card. A click anywhere on it opens the sample."""

    def __init__(self, listing: Listing, starts: Starts) -> None:
        super().__init__()
        self._button = Button(listing.title, partial(starts.open_sample, listing.id), "link")
        self._button.setAccessibleName(f"Open the sample of {listing.title}")
        summary = Label(listing.summary, "muted", "small", wrap=True)
        summary.setContentsMargins(em() // 4, 0, 0, 0)  # in line with the link's words
        self.setProperty("look", "card")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setLayout(column(self._button, summary, None, gap=0.1, margin=0.5))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self.rect().contains(event.position().toPoint()):
            self._button.click()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        event.accept()


def _listings(offered: list[Listing], starts: Starts) -> QLayout:
    samples = QGridLayout()
    samples.setSpacing(em() // 2)
    for place, listing in enumerate(listing for listing in offered if not listing.is_blank):
        samples.addWidget(_Sample(listing, starts), place // _ACROSS, place % _ACROSS)
        samples.setColumnStretch(place % _ACROSS, 1)
    whole = column(Label("Try a party in mid-crisis", "muted", "caption"), samples)
    for blank in (listing for listing in offered if listing.is_blank):
        own = Button(f"{blank.title}…", partial(starts.new_campaign, blank.id))
        from_a_file = Button("From a rulebook file…", starts.import_rulebook)
        whole.addSpacing(em() // 3)
        whole.addLayout(row(Label("Playing another game?", "muted"), own, from_a_file, None))
    return whole


def _recent(recent: Recent, files: FileController) -> QLayout:
    if os.access(recent.path, os.R_OK):
        line = row(
            Button(recent.name, partial(files.open, recent.path), "link"),
            Line(f"{recent.system} · {shown(recent.path.name)} in {shown(recent.path.parent)}", "muted"),
        )
    else:
        trouble = "is no longer at" if is_missing(recent.path) else "cannot be read at"
        backups = Button("Look in its backups…", partial(files.restore_missing, recent), "link")
        line = row(
            Button(recent.name, partial(files.restore_missing, recent), "quiet"),
            Line(f"{trouble} {shown(recent.path)}", "warning"),
            backups,
        )
    line.setStretch(1, 1)
    return line
