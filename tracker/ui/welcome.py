"""The page that shows while no campaign is open."""

import os
from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QGridLayout, QLabel, QLayout, QScrollArea, QWidget

from tracker.bundle import bundled
from tracker.engine.system import AnySystem, Systems
from tracker.storage.errors import shown
from tracker.storage.preferences import Recent
from tracker.storage.reading import is_missing
from tracker.ui.files.controller import FileController
from tracker.ui.widgets.basics import Button, Label, Line, column, em, frame, row


class Welcome(QScrollArea):
    def __init__(
        self,
        systems: Systems,
        recent: list[Recent],
        files: FileController,
        new_campaign: Callable[[], None],
        open_sample: Callable[[AnySystem], None],
    ) -> None:
        super().__init__(widgetResizable=True)
        icon = QLabel(pixmap=QIcon(str(bundled("resources/icons/sawbones.svg"))).pixmap(em() * 4))
        tagline = Label(
            "Who is hurt, how long they have, what they need next, and when they will be well.",
            "muted",
            wrap=True,
        )
        title = row(icon, column(None, Label("Sawbones", style="title"), tagline, None, gap=0.1), gap=1)
        title.setStretch(1, 1)
        new = Button("New campaign", new_campaign, "primary", "Ctrl+N")
        content = column(title, row(new, Button("Open…", files.ask_open, key="Ctrl+O"), None), gap=1.1)
        if recent:
            content.addLayout(
                column(
                    Label("Recent", "muted", "caption"),
                    *(_recent(one, files) for one in recent[:5]),
                    gap=0.15,
                )
            )
        samples = QGridLayout()
        samples.setSpacing(em() * 2 // 3)
        for place, system in enumerate(sorted(systems.values(), key=lambda system: system.title)):
            button = Button("Open the sample", partial(open_sample, system))
            button.setAccessibleName(f"Open the sample of {system.title}")
            card = column(
                Label(system.title, style="name"),
                Label(system.summary, "muted", wrap=True),
                None,
                button,
                gap=0.35,
                margin=0.8,
            )
            samples.addWidget(frame("card", card), place // 2, place % 2)
            samples.setColumnStretch(place % 2, 1)
        content.addLayout(column(Label("Try a party in mid-crisis", "muted", "caption"), samples))
        middle, page = QWidget(), QWidget()
        middle.setLayout(content)
        middle.setMaximumWidth(em() * 44)
        centred = row(None, middle, None, margin=1)
        centred.setStretch(1, 100)
        page.setLayout(column(None, centred, None))
        page.setObjectName("page")
        self.setWidget(page)
        self.setFocusProxy(new)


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
