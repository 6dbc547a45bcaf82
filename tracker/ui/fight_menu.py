"""The Fight menu, which is there only during one. Its keys take the place of two from the Time menu."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QAbstractButton, QMenu

from tracker.engine.simulation.fight.order import combatants
from tracker.ui.campaign_page import CampaignPage
from tracker.ui.widgets.menus import item


def fill_fight_menu(menu: QMenu, page: CampaignPage, in_peace: Sequence[QAction]) -> None:
    """The entries `in_peace` are hidden during a fight."""
    commands, view_model = page.commands, page.view_model

    def space() -> None:
        if isinstance(focused := page.window().focusWidget(), QAbstractButton) and not menu.isVisible():
            focused.click()
        else:
            commands.next_turn()

    def give_turn() -> None:
        for person in view_model.selection[:1]:
            commands.commit({"do": "turn", "who": person})

    def move(rows: int) -> None:
        for row, sheet in enumerate(combatants(view_model.state)):
            if sheet.id in view_model.selection[:1]:
                commands.move_in_order(sheet.id, row + rows)

    item(menu, "Next turn", space, "Space").setAutoRepeat(False)
    item(menu, "Next round", partial(commands.skip, "1 round"), "N")
    menu.addSeparator()
    item(menu, "Add foes…", partial(commands.open, {"do": "foes"}), "J")
    item(menu, "Delay, turn order and who fights…", partial(commands.open, {"do": "fight"}), "Ctrl+I")
    item(menu, "Give them the turn", give_turn)
    item(menu, "Earlier in the order", partial(move, -1), "Alt+Up")
    item(menu, "Later in the order", partial(move, 1), "Alt+Down")
    item(menu, "Down, or up again", commands.toggle_down, "Shift+D")
    menu.addSeparator()
    item(menu, "End the fight", commands.end_fight, "Shift+J")

    def follow(fighting: bool) -> None:
        for action in (menu.menuAction(), *menu.actions()):
            action.setVisible(fighting)
        for action in in_peace:
            action.setVisible(not fighting)

    page.fighting_changed.connect(follow)
    follow(view_model.state.fight is not None)
