"""What the commands act on."""

from pathlib import Path
from typing import Protocol

from tracker.storage.preferences import Preferences
from tracker.ui.campaign_page import CampaignPage
from tracker.ui.files.controller import FileController
from tracker.ui.sharing import Sharing
from tracker.ui.status_bar import StatusBar
from tracker.ui.window import MainWindow


class Controller(Protocol):
    window: MainWindow
    preferences: Preferences
    files: FileController
    page: CampaignPage | None
    sharing: Sharing | None
    status: StatusBar | None

    def take_file(self, source: Path | str) -> None: ...

    def new_campaign(self) -> None: ...

    def add_party(self) -> None: ...

    def edit_bestiary(self) -> None: ...

    def edit_rulebook(self) -> None: ...

    def import_rulebook(self) -> None: ...

    def export_rulebook(self) -> None: ...

    def restyle(self, theme: str = "", larger: int = 0) -> None: ...
