"""The commands of the Campaign and Edit menus. None stands for a line between groups."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtGui import QKeySequence

from tracker.ui.campaign_page import CampaignPage
from tracker.ui.dialogs.shell import ask
from tracker.ui.menu_bar.controller import Controller
from tracker.ui.sharing import Sharing
from tracker.ui.window_command import WindowCommand as Command

Key = QKeySequence.StandardKey


def campaign_commands(controller: Controller) -> Iterator[Command | None]:
    files, page, status = controller.files, controller.page, controller.status
    yield Command("New campaign…", controller.new_campaign, (Key.New,), in_menu=True)
    yield Command("Open…", files.ask_open, (Key.Open,), in_menu=True)
    yield None
    if page and controller.sharing:
        yield from _setting_up(controller, page)
        yield None
        yield from _importing(controller, page)
        yield from _exporting(controller, page)
        yield Command("Print…", controller.sharing.print, (Key.Print,), in_menu=True)
        yield None
        rename = partial(page.commands.open, {"do": "rename"})
        yield Command("Rename the campaign…", rename, home=status)
        yield Command("Save a copy…", files.save_copy, in_menu=True, home=status)
        yield Command("Restore a backup…", partial(files.restore, page.commands), in_menu=True, home=status)
        yield Command("Show in its folder", files.show_in_folder, home=status)
        yield None
        yield Command("Close", lambda: files.close_then(lambda: None), ("Ctrl+W",), in_menu=True)
    yield Command("Quit", controller.window.close, ("Ctrl+Q",), in_menu=True, by_name=False)


def _setting_up(controller: Controller, page: CampaignPage) -> Iterator[Command]:
    system, settings = page.view_model.system, partial(page.commands.open, {"do": "option"})
    yield Command("Settings…", settings, ("Ctrl+,",), in_menu=True, by_name=False)
    calendar = partial(page.commands.open, {"do": "calendar"})
    yield Command("Calendar…", calendar, in_menu=system.clock.runs, home=page.clock, by_name=False)
    if system.editor:
        yield Command("Rulebook…", controller.edit_rulebook, ("Ctrl+B",), in_menu=True)
    yield Command("Injury table…", page.edit_templates, in_menu=True)
    yield Command("Bestiary…", controller.edit_bestiary, in_menu=True)


def _importing(controller: Controller, page: CampaignPage) -> Iterator[Command]:
    """The menu has one way in, since a file shows what it holds."""
    files, commands = controller.files, page.commands

    def import_any_file() -> None:
        from tracker.ui.files.pickers import IMPORTS, pick_existing

        folder = page.view_model.session.path.parent
        pick_existing(controller.window, "Import", folder, IMPORTS, controller.take_file)

    yield Command("Import…", import_any_file, in_menu=True)
    for source in page.view_model.system.tables:
        yield Command(f"Import {source.title.lower()}…", partial(files.import_table, source.id, commands))
    yield Command("Import calendar…", partial(files.import_calendar, commands))
    yield Command("Import rulebook…", controller.import_rulebook)
    paste = partial(files.import_from, None, commands)
    yield Command("Import from the clipboard…", paste, (Key.Paste,), home=page.ward.foot)


def _exporting(controller: Controller, page: CampaignPage) -> Iterator[Command]:
    files = controller.files
    exports: dict[str, Callable[[], object]] = {
        **({"Rulebook…": controller.export_rulebook} if page.view_model.system.editor else {}),
        "Calendar…": files.export_calendar,
        "Injury table…": files.export_injury_table,
        "Party…": files.export_party,
    }
    question = "Which part of the campaign do you want as a file of its own?"
    yield Command("Export…", partial(ask, controller.window, "Export", question, exports), in_menu=True)
    for part, export in exports.items():
        yield Command(f"Export {part.lower()}", export)


def edit_commands(page: CampaignPage, sharing: Sharing) -> Iterator[Command | None]:
    session, side, commands = page.view_model.session, page.side, page.commands

    def search() -> None:
        side.turn_to("Journal")
        side.journal.search.setFocus()
        side.journal.search.selectAll()

    def history(title: str, move: Callable[[], None], step: Callable[[], str]) -> Command:
        nothing = f"There is nothing to {title.lower()}."
        return Command(title, move, in_menu=True, subject=step, why_not=lambda: "" if step() else nothing)

    yield history("Undo", commands.undo, lambda: session.undo_label)._replace(keys=(Key.Undo,))
    yield history("Redo", commands.redo, lambda: session.redo_label)._replace(keys=("Ctrl+Shift+Z", Key.Redo))
    yield None
    yield Command("Quick entry", page.clock.quick.begin, ("Ctrl+K",), in_menu=True, by_name=False)
    yield Command("Add a note…", partial(commands.open, {"do": "note"}), ("Ctrl+J",), in_menu=True)
    yield Command("Search the journal", search, (Key.Find,))
    yield Command("Copy the journal", side.journal.copy, home=side)
    for_players, for_gm = (partial(sharing.copy, for_players=whose) for whose in (True, False))
    yield Command("Copy the party for the players", for_players, ("Ctrl+Shift+C",), home=page.ward.foot)
    yield Command("Copy the party for the GM", for_gm, home=page.ward.foot)
