"""The page that shows while no campaign is open."""

import os
from functools import partial
from typing import Protocol

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QLabel, QLayout, QScrollArea, QWidget

from tracker.bundle import bundled
from tracker.engine.api.catalogue import Listing, listings
from tracker.engine.api.system import Systems
from tracker.storage.errors import shown
from tracker.storage.preferences import Recent
from tracker.storage.reading import is_missing
from tracker.ui.dialogs.game_cards import GameCards
from tracker.ui.files.controller import FileController
from tracker.ui.widgets.basics import Button, Label, Line, column, em, row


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


def _listings(offered: list[Listing], starts: Starts) -> QLayout:
    samples = GameCards(starts.open_sample)
    samples.offer([listing for listing in offered if not listing.is_blank])
    for card in samples.cards.values():
        card.button.setAccessibleName(f"Open the sample of {card.button.label}")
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
