"""The menu bar. Everything that the window can do is here, with its key."""

from functools import partial
from typing import Protocol

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu

from tracker.engine.actions import COMMON_ACTIONS
from tracker.engine.api.action import AnyAction
from tracker.storage.preferences import Preferences
from tracker.ui.campaign_page import CampaignPage
from tracker.ui.fight_menu import fill_fight_menu
from tracker.ui.files.controller import FileController
from tracker.ui.help_menu import fill_help_menu
from tracker.ui.sharing import SCREEN_CHOICES, Sharing
from tracker.ui.theme import THEMES
from tracker.ui.ward.panel import DENSITIES
from tracker.ui.widgets.keys import ADD_CHARACTER, EDIT, REMOVE
from tracker.ui.widgets.menus import item, retitle
from tracker.ui.window import MainWindow

Key = QKeySequence.StandardKey


class Controller(Protocol):
    """What the menus act on."""

    window: MainWindow
    preferences: Preferences
    files: FileController
    page: CampaignPage | None
    sharing: Sharing | None

    def new_campaign(self) -> None: ...

    def add_party(self) -> None: ...

    def edit_bestiary(self) -> None: ...

    def edit_rulebook(self) -> None: ...

    def import_rulebook(self) -> None: ...

    def export_rulebook(self) -> None: ...

    def restyle(self, theme: str = "", larger: int = 0) -> None: ...


def build_menus(controller: Controller) -> None:
    """Make the menus afresh, for the campaign that is open or for none."""
    bar, page, sharing = controller.window.menuBar(), controller.page, controller.sharing
    for old in bar.findChildren(QMenu):
        old.clear()
        old.deleteLater()
    bar.clear()
    _campaign(bar.addMenu("&Campaign"), controller)
    if page and sharing:
        _edit(bar.addMenu("&Edit"), page, sharing)
        _party(bar.addMenu("&Party"), page, controller)
        _recovery(bar.addMenu("&Recovery"), page)
        in_peace = _time(bar.addMenu("&Time"), page)
        fill_fight_menu(bar.addMenu("&Fight"), page, in_peace)
    _view(bar.addMenu("&View"), controller)
    fill_help_menu(bar.addMenu("&Help"), controller.window, page)


def _campaign(menu: QMenu, controller: Controller) -> None:
    files, page = controller.files, controller.page
    item(menu, "New campaign…", controller.new_campaign, Key.New)
    item(menu, "Open…", files.ask_open, Key.Open)
    recent = menu.addMenu("Recent")
    recent.setEnabled(bool(controller.preferences.recent))
    for campaign in controller.preferences.recent:
        item(recent, f"{campaign.name} ({campaign.system})", partial(files.open, campaign.path))
    if page and controller.sharing:
        menu.addSeparator()
        for text, action in (("Settings…", "option"), ("Calendar…", "calendar"), ("Rename…", "rename")):
            key = "Ctrl+," if action == "option" else ""
            item(menu, text, partial(page.commands.open, {"do": action}), key)
        if editable := page.view_model.system.editor:
            item(menu, "Rulebook…", controller.edit_rulebook, "Ctrl+B")
        item(menu, "Injury table…", page.edit_templates)
        item(menu, "Bestiary…", controller.edit_bestiary)
        importing = menu.addMenu("Import")
        for source in page.view_model.system.tables:
            item(importing, f"{source.title}…", partial(files.import_table, source.id, page.commands))
        item(importing, "Calendar…", partial(files.import_calendar, page.commands))
        item(importing, "Rulebook…", controller.import_rulebook)
        paste = partial(files.import_from, None, page.commands)
        item(importing, "From the clipboard…", paste, Key.Paste).setData("Import from the clipboard")
        exporting = menu.addMenu("Export")
        item(exporting, "Party…", files.export_party)
        item(exporting, "Injury table…", files.export_injury_table)
        item(exporting, "Calendar…", files.export_calendar)
        if editable:
            item(exporting, "Rulebook…", controller.export_rulebook)
        menu.addSeparator()
        item(menu, "Print…", controller.sharing.print, Key.Print)
        item(menu, "Save a copy…", files.save_copy)
        item(menu, "Restore a backup…", partial(files.restore, page.commands))
        item(menu, "Show in its folder", files.show_in_folder)
        menu.addSeparator()
        item(menu, "Close", lambda: files.close_then(lambda: None), "Ctrl+W")
    item(menu, "Quit", controller.window.close, "Ctrl+Q").setMenuRole(QAction.MenuRole.QuitRole)


def _edit(menu: QMenu, page: CampaignPage, sharing: Sharing) -> None:
    session, side = page.view_model.session, page.side
    undo = item(menu, "Undo", page.commands.undo, Key.Undo)
    redo = item(menu, "Redo", page.commands.redo, "Ctrl+Shift+Z", Key.Redo)

    def name_the_steps() -> None:
        retitle(undo, f"Undo {session.undo_label}" if session.undo_label else "Nothing to undo")
        retitle(redo, f"Redo {session.redo_label}" if session.redo_label else "Nothing to redo")

    def search() -> None:
        side.turn_to("Journal")
        side.journal.search.setFocus()
        side.journal.search.selectAll()

    menu.aboutToShow.connect(name_the_steps)
    menu.addSeparator()
    item(menu, "Quick entry", page.clock.quick.begin, "Ctrl+K")
    item(menu, "Add a note…", partial(page.commands.open, {"do": "note"}), "Ctrl+J")
    item(menu, "Search the journal", search, Key.Find)
    menu.addSeparator()
    item(menu, "Copy the party for the players", partial(sharing.copy, for_players=True), "Ctrl+Shift+C")
    item(menu, "Copy the party for the GM", partial(sharing.copy, for_players=False))
    item(menu, "Copy the journal", side.journal.copy)


def _party(menu: QMenu, page: CampaignPage, controller: Controller) -> None:
    commands, view_model = page.commands, page.view_model
    item(menu, "Add a character…", partial(commands.open, {"do": "add"}), *ADD_CHARACTER)
    item(menu, "Add several…", controller.add_party)
    item(menu, "Add foes…", partial(commands.open, {"do": "foes"}))
    item(menu, "Edit the character…", partial(commands.start, view_model.system.action("correct")), *EDIT)
    item(menu, "Add a lasting mark…", partial(commands.start, view_model.system.action("mark")))
    remove = item(
        menu, "Remove the character", lambda: commands.remove(view_model.selection), f"Ctrl+{REMOVE}"
    )
    remove.setAutoRepeat(False)
    menu.addSeparator()
    _offer(menu.addMenu("Conditions"), page, "condition", "end_condition", "forget_condition")
    _offer(menu.addMenu("Counters"), page, "counter", "count", "remove_counter")
    menu.addSeparator()
    item(menu, "Next character", partial(page.step, 1), "Ctrl+Down")
    item(menu, "Previous character", partial(page.step, -1), "Ctrl+Up")
    item(menu, "Change the order", page.ward.toggle_order)


def _offer(menu: QMenu, page: CampaignPage, *names: str) -> None:
    for action in map(page.view_model.system.action, names):
        key = "Shift+Q" if action.id == "end_condition" else action.key
        item(menu, f"{action.title}…", partial(page.commands.start, action), key)


def _recovery(menu: QMenu, page: CampaignPage) -> None:
    entries: list[tuple[AnyAction, QAction]] = []
    own = [
        action for action in page.view_model.system.actions if action not in COMMON_ACTIONS and action.listed
    ]
    for scopes in (("character", "each"), ("party", "campaign")):
        for action in (action for action in own if action.scope in scopes):
            entries.append(
                (action, item(menu, f"{action.title}…", partial(page.commands.start, action), action.key))
            )
        menu.addSeparator()

    def say_why_not() -> None:
        for action, entry in entries:
            why = page.commands.why_not(action).removesuffix(".")
            retitle(entry, f"{action.title}… ({why})" if why else f"{action.title}…")

    menu.aboutToShow.connect(say_why_not)


def _time(menu: QMenu, page: CampaignPage) -> list[QAction]:
    """Returns the entries to hide during a fight, when the Fight menu takes their keys."""
    commands = page.commands
    for (name, length), key in zip(
        page.view_model.system.clock.skips, ("N", "Shift+N", "Shift+H"), strict=False
    ):
        item(menu, f"Next {name.lower()}", partial(commands.skip, length), key)
    item(menu, "Next event", commands.next_event, "E")
    item(menu, "Advance…", partial(commands.open, {"do": "advance"}), "A")
    if page.view_model.system.clock.runs:
        item(menu, "Rest until fit…", lambda: page.timeline.rest_until_fit(), "Shift+R")
    menu.addSeparator()
    item(menu, "Answer, or do what is most urgent…", page.alerts.take_up, "P")
    item(menu, "Interrupt…", partial(commands.start, page.view_model.system.action("interrupt")))
    menu.addSeparator()
    start = item(menu, "Start a fight…", partial(commands.open, {"do": "fight"}), "J")
    _offer(menu.addMenu("Reminders"), page, "remind", "end_reminder")
    camp = menu.addMenu("Camp")
    item(camp, "Wake the camp…", partial(commands.open, {"do": "wake_camp"}))
    item(camp, "Break camp…", partial(commands.open, {"do": "break_camp"}))
    item(camp, "March…", partial(commands.open, {"do": "advance", "march": True}))
    nights = menu.addMenu("Game nights")
    item(nights, "Start a game night…", partial(commands.open, {"do": "game_night"}))
    item(nights, "Where we left off", page.summaries.toggle_recap, "Ctrl+L")
    item(nights, "After the last rest or skip", page.summaries.toggle_downtime, "Ctrl+Shift+L")
    return [start, *(action for action in menu.actions() if action.shortcut() == QKeySequence("N"))]


def _view(menu: QMenu, controller: Controller) -> None:
    preferences, themes = controller.preferences, QActionGroup(menu)
    for theme, title in THEMES.items():
        in_use = preferences.get("theme", "system") == theme
        themes.addAction(item(menu, title, partial(controller.restyle, theme=theme), ticked=in_use))
    menu.addSeparator()
    item(menu, "Larger text", partial(controller.restyle, larger=10), Key.ZoomIn, "Ctrl+=")
    item(menu, "Smaller text", partial(controller.restyle, larger=-10), Key.ZoomOut)
    item(
        menu,
        "Usual text",
        lambda: controller.restyle(larger=100 - preferences.get("text_percent", 100)),
        "Ctrl+0",
    )
    if (page := controller.page) and controller.sharing:
        menu.addSeparator()
        rows, densities = menu.addMenu("Cards"), QActionGroup(menu)
        for density, title in DENSITIES.items():
            choose = partial(page.ward.choose_density, density)
            densities.addAction(
                item(rows, title, choose, ticked=preferences.get("party_rows", "auto") == density)
            )
        item(menu, "Fold or unfold the timeline", page.timeline.toggle, "T")
        item(menu, "Look ahead", lambda: page.timeline.look_ahead(), "Shift+T")
        for number, title in enumerate(page.side.tabs, 1):
            item(menu, title, partial(page.side.turn_to, title), f"Ctrl+{number}")
        menu.addSeparator()
        item(menu, "Players' screen, on or off", controller.sharing.toggle_screen, "F5", "Ctrl+Shift+P")
        shown = menu.addMenu("The players' screen shows")
        for choice, title in SCREEN_CHOICES.items():
            toggle = partial(controller.sharing.toggle, choice)
            item(shown, title, toggle, ticked=preferences.get(choice, False))
