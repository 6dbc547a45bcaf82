"""The Help menu, whose first entry opens the page for wherever the GM is."""

from functools import partial

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMainWindow, QMenu

from tracker import __version__
from tracker.ui import manual
from tracker.ui.campaign_page import CampaignPage
from tracker.ui.dialogs.shell import tell
from tracker.ui.widgets.keys import HELP
from tracker.ui.widgets.menus import item

_ABOUT = (
    f"Sawbones {__version__}, under the MIT licence. It uses Qt and PySide6 under the LGPL, version 3. "
    "The licences are in NOTICES.txt, which comes with the packaged app."
)


def fill_help_menu(menu: QMenu, window: QMainWindow, page: CampaignPage | None) -> None:
    item(menu, "Help with this", partial(_help_with_this, window, page), *HELP)
    menu.addSeparator()
    for topic in manual.IN_THE_MENU:
        item(menu, topic.title, partial(manual.read, window, topic))
    menu.addSeparator()
    if page:
        item(menu, f"Rules of {page.view_model.system.info.title}", partial(_read_rules, window, page))
    item(menu, "Keyboard shortcuts", partial(_list_shortcuts, window), "Ctrl+/")
    about = item(menu, "About", partial(tell, window, "About Sawbones", _ABOUT))
    about.setMenuRole(QAction.MenuRole.AboutRole)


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


def _list_shortcuts(window: QMainWindow) -> None:
    from tracker.ui.dialogs.reference import ShortcutsDialog

    ShortcutsDialog(window, window.menuBar()).open()
