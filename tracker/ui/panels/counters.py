"""A counter as a row of a list: its − and + to click, the same keys to press, and its menu."""

from functools import partial

from PySide6.QtCore import QRect
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QMenu

from tracker.engine.base.values import Step
from tracker.engine.model.display import Badge
from tracker.ui.commands import Commands
from tracker.ui.models.rows import ListRow
from tracker.ui.widgets.lists import InkList, RowLook
from tracker.ui.widgets.menus import item
from tracker.ui.widgets.painting import Ink


def _step(badge: Badge) -> Step:
    """The step that counts it, with the amount left open."""
    return {key: value for key, value in (badge.up or {}).items() if key != "by"}


def counter_row(badge: Badge) -> ListRow:
    return ListRow(_step(badge)["name"], badge, badge.text)


def row_height(em: int) -> int:
    return em * 3 // 2


def draw_counter(ink: Ink, rect: QRect, badge: Badge, look: RowLook) -> int:
    if look.focused:
        ink.box(rect, "selected")
    ink.pills(rect.x() + 2, rect.y() + ink.em // 8, rect.width() - 4, [badge])
    return row_height(ink.em)


def count_by_key(view: InkList, event: QKeyEvent, commands: Commands) -> bool:
    """Apply a − or + key to the counter under the cursor. Returns whether the key was used."""
    badge = view.current.content if view.current else None
    if not isinstance(badge, Badge):
        return False
    if step := {"-": badge.down, "+": badge.up, "=": badge.up}.get(event.text()):
        commands.commit(step)
    return bool(step)


def counter_menu(menu: QMenu, badge: Badge, commands: Commands) -> None:
    step = _step(badge)
    item(menu, "Count…", partial(commands.open, step))
    item(menu, "Edit the counter…", partial(commands.open, {"do": "counter", "replaces": step["name"]}))
    item(menu, "Remove the counter", partial(commands.commit, {"do": "remove_counter", "name": step["name"]}))
