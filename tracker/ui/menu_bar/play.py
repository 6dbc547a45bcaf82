"""The commands of the Party, Recovery, Time and Fight menus. None stands for a line between groups."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtWidgets import QAbstractButton

from tracker.engine.actions import COMMON_ACTIONS
from tracker.engine.api.action import AnyAction
from tracker.engine.simulation.clock import next_event
from tracker.engine.simulation.fight.order import combatants
from tracker.ui.campaign_page import CampaignPage
from tracker.ui.widgets.keys import ADD_CHARACTER, EDIT, REMOVE
from tracker.ui.window_command import WindowCommand as Command

_MOST_IN_RECOVERY = 7
"""A rulebook may have any number of actions. The rest are under More, and in quick entry."""


def _for_action(page: CampaignPage, action: AnyAction | str, title: str = "") -> Command:
    """Opens the action's dialog for whoever is selected."""
    if isinstance(action, str):
        action = page.view_model.system.action(action)
    return Command(
        f"{title or action.title}…",
        partial(page.commands.start, action),
        (action.key,),
        why_not=partial(page.commands.why_not, action),
        by_name=bool(title),
    )


def party_commands(page: CampaignPage, add_several: Callable[[], None]) -> Iterator[Command | None]:
    commands, foot, action = page.commands, page.ward.foot, partial(_for_action, page)
    yield action("add", "Add a character")._replace(keys=ADD_CHARACTER, in_menu=True)
    yield Command("Add several…", add_several, in_menu=True)
    yield action("foes", "Add foes")._replace(in_menu=True, in_fight=False)
    yield None
    yield action("correct", "Edit the character")._replace(keys=EDIT, in_menu=True)
    yield action("condition")._replace(in_menu=True)
    yield action("end_condition")._replace(keys=("Shift+Q",))
    yield action("forget_condition")._replace(home=foot)
    yield action("counter")._replace(in_menu=True)
    yield action("remove", "Remove the character")._replace(
        title="Remove the character",
        run=lambda: commands.remove(page.view_model.selection),
        keys=(f"Ctrl+{REMOVE}",),
        repeats=False,
    )
    yield Command("Next character", partial(page.step, 1), ("Ctrl+Down",))
    yield Command("Previous character", partial(page.step, -1), ("Ctrl+Up",))
    yield Command("Change the order of the cards", page.ward.toggle_order, home=foot)


def recovery_commands(page: CampaignPage) -> Iterator[Command]:
    """The game's own actions. Those for one character are on that character's card, and not in the menu."""
    own = [
        action for action in page.view_model.system.actions if action not in COMMON_ACTIONS and action.listed
    ]
    in_menu = [action for action in own if action.scope in ("party", "campaign")][:_MOST_IN_RECOVERY]
    for action in own:
        home = page.clock if action.scope == "campaign" and action not in in_menu else None
        yield _for_action(page, action)._replace(in_menu=action in in_menu, home=home)


def time_commands(page: CampaignPage) -> Iterator[Command | None]:
    commands, view_model, clock, action = (
        page.commands,
        page.view_model,
        page.clock,
        partial(_for_action, page),
    )
    runs, skips = view_model.system.clock.runs, view_model.system.clock.skips

    def nothing_ahead() -> str:
        state = view_model.state
        return "" if state.prompts or next_event(state) is not None else "Nothing lies ahead."

    for (name, length), key in zip(skips, ("N", "Shift+N", "Shift+H"), strict=False):
        skip = partial(commands.skip, length)
        yield Command(
            f"Next {name.lower()}", skip, (key,), home=clock, in_fight=False if key == "N" else None
        )
    yield Command("Next event", commands.next_event, ("E",), in_menu=runs, why_not=nothing_ahead)
    yield action("advance")._replace(keys=("A",), in_menu=runs)
    if runs:
        yield Command("Rest until fit…", page.timeline.rest_until_fit, ("Shift+R",), in_menu=True)
        march = partial(commands.open, {"do": "advance", "march": True})
        yield Command("March…", march, home=clock, by_name=False)
    for name in ("wake_camp", "break_camp"):
        yield action(name)._replace(run=partial(commands.open, {"do": name}), home=clock)
    yield Command("Answer, or do what is most urgent…", page.alerts.take_up, ("P",))
    yield None
    yield action("remind")._replace(in_menu=runs, home=clock)
    yield action("fight", "Start a fight")._replace(keys=("J",), in_menu=True, in_fight=False)
    yield action("game_night", "Start a game night")._replace(in_menu=True, in_fight=False, home=page.side)
    yield Command("Where we left off", page.summaries.toggle_recap, ("Ctrl+L",), home=page.side)
    yield Command(
        "After the last rest or skip", page.summaries.toggle_downtime, ("Ctrl+Shift+L",), home=page.side
    )


def fight_commands(page: CampaignPage) -> Iterator[Command]:
    commands, view_model = page.commands, page.view_model
    command = partial(Command, in_fight=True)

    def space() -> None:
        if isinstance(focused := page.window().focusWidget(), QAbstractButton):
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

    yield command("Next turn", space, ("Space",), repeats=False, by_name=False)
    yield command("Next round", partial(commands.skip, "1 round"), ("N",), in_menu=True)
    yield command("Add foes…", partial(commands.open, {"do": "foes"}), ("J",), in_menu=True)
    order = partial(commands.open, {"do": "fight"})
    yield command("Delay, turn order and who fights…", order, ("Ctrl+I",), in_menu=True)
    yield command("Give them the turn", give_turn)
    yield command("Earlier in the order", partial(move, -1), ("Alt+Up",))
    yield command("Later in the order", partial(move, 1), ("Alt+Down",))
    yield command("Down, or up again", commands.toggle_down, ("Shift+D",))
    yield command("End the fight", commands.end_fight, ("Shift+J",), in_menu=True, by_name=False)
