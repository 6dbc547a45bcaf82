"""The commands of the Help menu, the first of which opens the page for wherever the GM is."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtWidgets import QMainWindow

from tracker import __version__
from tracker.ui import manual
from tracker.ui.campaign_page import CampaignPage
from tracker.ui.dialogs.shell import tell
from tracker.ui.widgets.keys import HELP
from tracker.ui.window_command import WindowCommand as Command

_ABOUT = (
    f"Sawbones {__version__}, under the MIT licence. It uses Qt and PySide6 under the LGPL, version 3. "
    "The licences are in NOTICES.txt, which comes with the packaged app."
)


def help_commands(
    window: QMainWindow, page: CampaignPage | None, list_shortcuts: Callable[[], None]
) -> Iterator[Command]:
    yield Command("Help with this", partial(_help_with_this, window, page), HELP, in_menu=True, by_name=False)
    yield Command(manual.CONTENTS.title, partial(manual.read, window, manual.CONTENTS), in_menu=True)
    for topic in manual.CHAPTERS:
        yield Command(f"Help: {topic.title}", partial(manual.read, window, topic))
    if page:
        yield Command(f"Rules of {page.view_model.system.info.title}", partial(_read_rules, window, page))
    yield Command("Keyboard shortcuts", list_shortcuts, ("Ctrl+/",), in_menu=True)
    yield Command("About", partial(tell, window, "About Sawbones", _ABOUT), in_menu=True)


def _help_with_this(window: QMainWindow, page: CampaignPage | None) -> None:
    focused = window.focusWidget()
    if page is None:
        manual.read(window, manual.FIRST_EVENING)
    elif focused is page.clock.quick:
        manual.read(window, manual.QUICK_ENTRY)
    elif focused is page.side.journal.list:
        manual.read(window, manual.ERASER)
    elif page.side.tabs["Rules"].isChecked():
        _read_rules(window, page)
    else:
        manual.read(window, manual.FIGHT if page.view_model.state.fight else manual.WINDOW)


def _read_rules(window: QMainWindow, page: CampaignPage) -> None:
    session = page.view_model.session
    manual.read_rules(window, session.system, session.campaign)
