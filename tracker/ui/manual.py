"""Which page of the manual belongs where, and opening it."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from tracker.engine.api.system import System
from tracker.engine.model.campaign import Campaign
from tracker.ui.dialogs.shell import Shell
from tracker.ui.widgets.basics import Button
from tracker.ui.widgets.keys import HELP


class Topic(NamedTuple):
    title: str
    path: str
    heading: str = ""

    def at(self, heading: str) -> "Topic":
        return self._replace(heading=heading)


FIRST_EVENING = Topic("A first evening", "docs/first-evening.md")
WINDOW = Topic("The ward", "docs/ward.md")
FIGHT = Topic("A fight", "docs/fight.md")
BETWEEN_GAMES = Topic("Between games", "docs/between-games.md")
HOUSE_RULES = Topic("House rules", "docs/house-rules.md")
OWN_GAME = Topic("Your own game", "docs/rulebooks.md")
TROUBLE = Topic("When something goes wrong", "docs/trouble.md")
TIME = Topic("How time works", "docs/time.md")
KEYS = Topic("Keys and quick entry", "docs/keys.md")
PRINTING = Topic("Paper and secrets", "docs/printing.md")
IMPORTING = Topic("Rosters, injuries and foes", "docs/importing.md")
CALENDARS = Topic("Calendars", "docs/calendars.md")
CONTENTS = Topic("The whole manual", "docs/README.md")
CHAPTERS = (FIRST_EVENING, WINDOW, FIGHT, BETWEEN_GAMES, HOUSE_RULES, OWN_GAME, TROUBLE, TIME)

NEW_CAMPAIGN = FIRST_EVENING.at("Your own campaign")
QUICK_ENTRY = KEYS.at("Quick entry")
INJURY_TABLES = IMPORTING.at("Injury tables")
BESTIARY = IMPORTING.at("Bestiaries")
FILE_TROUBLE = TROUBLE.at("Trouble with the file")
ERASER = TROUBLE.at("I entered the wrong thing")

_ACTIONS_ABOUT = {
    NEW_CAMPAIGN: ("add", "add_party", "rename"),
    TROUBLE.at("A number is wrong"): ("correct", "remove"),
    TIME: ("advance", "interrupt"),
    TIME.at("Rest"): ("wake_camp", "break_camp"),
    TIME.at("When the clock stops"): ("answer", "mark"),
    HOUSE_RULES.at("Settings"): ("option",),
    HOUSE_RULES.at("Conditions"): ("condition", "end_condition", "forget_condition"),
    HOUSE_RULES.at("Reminders"): ("remind", "end_reminder"),
    HOUSE_RULES.at("Counters"): ("counter", "count", "remove_counter"),
    CALENDARS: ("calendar",),
    BETWEEN_GAMES: ("note",),
    BETWEEN_GAMES.at("Game nights"): ("game_night",),
    INJURY_TABLES: ("template", "remove_template", "starter_table"),
    BETWEEN_GAMES.at("The care plan"): ("care_plan",),
    BESTIARY: ("foe_kind", "remove_foe_kind"),
    FIGHT.at("Starting"): ("fight",),
    FIGHT.at("Foes"): ("foes", "down"),
    FIGHT.at("Everybody has one turn in a round"): ("next_turn", "turn"),
    FIGHT.at("Ending"): ("end_fight",),
}
OF_COMMON_ACTIONS = {action: topic for topic, actions in _ACTIONS_ABOUT.items() for action in actions}


def read(parent: QWidget, topic: Topic) -> None:
    from tracker.ui.dialogs.reference import ReferenceDialog
    from tracker.ui.widgets.page import Page

    ReferenceDialog(parent, topic.title, Page(topic.path), topic.heading).open()


def read_rules(parent: QWidget, system: System, campaign: Campaign, heading: str = "") -> None:
    from tracker.ui.dialogs.reference import ReferenceDialog
    from tracker.ui.widgets.rules_page import RulesPage

    ReferenceDialog(parent, system.info.title, RulesPage(system, campaign), heading).open()


def help_link(label: str, show: Callable[[], None]) -> Button:
    """For a dialog's header. It answers to the help keys."""
    link = Button(label, show, "link", HELP[0])
    keys = QShortcut(link)
    keys.setKeys([QKeySequence(key) for key in HELP])
    keys.activated.connect(link.click)
    return link


def offer_help(dialog: Shell, topic: Topic) -> None:
    link = help_link("Help", partial(read, dialog, topic))
    link.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # or it might be the first stop, ahead of the dialog's own
    dialog.header.addWidget(link)
