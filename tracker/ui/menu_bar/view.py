"""The commands of the View menu. None stands for a line between groups."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtGui import QKeySequence

from tracker.storage.preferences import Preferences
from tracker.ui.campaign_page import CampaignPage
from tracker.ui.menu_bar.controller import Controller
from tracker.ui.theme import THEMES
from tracker.ui.ward.panel import DENSITIES
from tracker.ui.window_command import WindowCommand as Command

Key = QKeySequence.StandardKey


def _is_set(preferences: Preferences, name: str, value: str, default: str) -> Callable[[], bool]:
    return lambda: preferences.get(name, default) == value


def view_commands(controller: Controller) -> Iterator[Command | None]:
    preferences, restyle = controller.preferences, controller.restyle
    for theme, title in THEMES.items():
        in_use = _is_set(preferences, "theme", theme, "system")
        yield Command(f"Theme: {title.lower()}", partial(restyle, theme=theme), in_menu=True, ticked=in_use)
    yield None
    yield Command("Larger text", partial(restyle, larger=10), (Key.ZoomIn, "Ctrl+="), in_menu=True)
    yield Command("Smaller text", partial(restyle, larger=-10), (Key.ZoomOut,), in_menu=True)
    yield Command(
        "Usual text", lambda: restyle(larger=100 - preferences.get("text_percent", 100)), ("Ctrl+0",)
    )
    if (page := controller.page) and (sharing := controller.sharing):
        yield None
        yield Command(
            "Players' screen, on or off", sharing.toggle_screen, ("F5", "Ctrl+Shift+P"), in_menu=True
        )
        yield from sharing.screen_choices()
        yield from _panels(page, preferences)


def _panels(page: CampaignPage, preferences: Preferences) -> Iterator[Command]:
    for density, title in DENSITIES.items():
        in_use = _is_set(preferences, "party_rows", density, "auto")
        choose = partial(page.ward.choose_density, density)
        yield Command(f"Cards: {title.lower()}", choose, home=page.ward.foot, ticked=in_use)
    yield Command("Fold or unfold the timeline", page.timeline.toggle, ("T",))
    yield Command("Look ahead", page.timeline.look_ahead, ("Shift+T",))
    for number, title in enumerate(page.side.tabs, 1):
        yield Command(f"{title} tab", partial(page.side.turn_to, title), (f"Ctrl+{number}",))
