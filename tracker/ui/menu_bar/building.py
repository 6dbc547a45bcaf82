"""Turning the window's commands into the menu bar, keys and right-click menus."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QWidget

from tracker.ui.menu_bar import play
from tracker.ui.menu_bar.campaign import campaign_commands, edit_commands
from tracker.ui.menu_bar.controller import Controller
from tracker.ui.menu_bar.help import help_commands
from tracker.ui.menu_bar.view import view_commands
from tracker.ui.widgets.menus import item, popup
from tracker.ui.window_command import WindowCommand, add_entry, show_state

_ROLES = {"Quit": QAction.MenuRole.QuitRole, "About": QAction.MenuRole.AboutRole}
Entries = Sequence[tuple[WindowCommand, QAction]]


def build_menus(controller: Controller) -> None:
    """Make the menus afresh, for the campaign that is open or for none."""
    window, page, sharing = controller.window, controller.page, controller.sharing
    bar, centre = window.menuBar(), window.centralWidget()
    assert centre
    for old in bar.findChildren(QMenu):
        old.clear()
        old.deleteLater()
    bar.clear()
    for action in centre.actions():
        centre.removeAction(action)
    entries: dict[QMenu, Entries] = {}
    groups: dict[str, Iterable[WindowCommand | None]] = {"&Campaign": campaign_commands(controller)}
    if page and sharing:
        groups["&Edit"] = edit_commands(page, sharing)
        groups["&Party"] = play.party_commands(page, controller.add_party)
        groups["&Recovery"] = play.recovery_commands(page)
        groups["&Time"] = play.time_commands(page)
        groups["&Fight"] = play.fight_commands(page)
    groups["&View"] = view_commands(controller)
    groups["&Help"] = help_commands(window, page, partial(_list_shortcuts, window, entries))
    for title, commands in groups.items():
        menu = bar.addMenu(title)
        entries[menu] = _fill(menu, centre, commands)
    _add_recent(next(iter(entries)), controller)
    if page:
        every = page.commands.of_the_window = [command for group in entries.values() for command, _ in group]
        for home in {command.home for command in every if command.home}:
            home.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
            at_home = [command for command in every if command.home is home]
            home.customContextMenuRequested.connect(partial(_offer, home, at_home))
        page.fighting_changed.connect(partial(_follow_the_fight, entries))
        _follow_the_fight(entries, page.view_model.state.fight is not None)


def _fill(menu: QMenu, centre: QWidget, commands: Iterable[WindowCommand | None]) -> Entries:
    """The key of a command that is in no menu belongs to `centre`, which a dialog disables as it does the menus."""
    entries = []
    for command in commands:
        if command is None:
            menu.addSeparator()
        elif command.in_menu or any(command.keys):
            entries.append((command, action := add_entry(menu, command, *command.keys)))
            action.setMenuRole(_ROLES.get(command.title, QAction.MenuRole.NoRole))
            if not command.in_menu:
                menu.removeAction(action)
                centre.addAction(action)
        else:
            entries.append((command, QAction(menu)))

    def dim() -> None:
        for command, action in entries:
            if command.in_menu:
                show_state(action, command)

    def undim() -> None:
        """The key of a dimmed entry still works, and says why it does nothing."""
        for _, action in entries:
            action.setEnabled(True)

    menu.aboutToShow.connect(dim)
    menu.aboutToHide.connect(undim)
    return entries


def _add_recent(menu: QMenu, controller: Controller) -> None:
    if campaigns := controller.preferences.recent:
        recent = QMenu("Recent", menu)
        menu.insertMenu(next(action for action in menu.actions() if action.isSeparator()), recent)
        for campaign in campaigns:
            item(
                recent, f"{campaign.name} ({campaign.system})", partial(controller.files.open, campaign.path)
            )


def _offer(home: QWidget, commands: Iterable[WindowCommand], point: QPoint) -> None:
    menu = popup(home)
    for command in commands:
        show_state(add_entry(menu, command, *command.keys), command)
    menu.popup(home.mapToGlobal(point))


def _follow_the_fight(entries: Mapping[QMenu, Entries], fighting: bool) -> None:
    """A hidden entry's key is off, which lets a fight give it another use. A menu with no entries is hidden."""
    for menu, group in entries.items():
        for command, action in group:
            action.setVisible(command.exists(fighting=fighting))
        menu.menuAction().setVisible(any(command.in_menu and action.isVisible() for command, action in group))


def _list_shortcuts(window: QWidget, entries: Mapping[QMenu, Entries]) -> None:
    from tracker.ui.dialogs.reference import ShortcutsDialog

    groups = {
        menu.menuAction().iconText(): [action for _, action in group] for menu, group in entries.items()
    }
    ShortcutsDialog(window, groups).open()
