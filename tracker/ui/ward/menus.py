"""The menus of a card: what can be done for the character, and with the work that they are part of."""

from functools import partial

from PySide6.QtWidgets import QMenu

from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.forms.form import Form
from tracker.engine.model.campaign import Work
from tracker.engine.simulation.captions import work_line
from tracker.engine.views.character_view import CharacterView
from tracker.ui.commands import Commands
from tracker.ui.widgets.menus import item, retitle


def fill_card_menu(menu: QMenu, state: WorkingCampaign, character: CharacterView, commands: Commands) -> None:
    if offer := character.description.need.offer:
        item(menu, f"Next: {offer.label}…", partial(commands.open, offer.step))
        menu.addSeparator()
    for action in state.system.actions:
        if action.scope != "campaign" and not commands.why_not(action):
            item(menu, f"{action.title}…", partial(commands.start_for_selection, action))
    menu.addSeparator()
    fill_work_menu(menu, state, character.sheet.id, commands)


def fill_work_menu(menu: QMenu, state: WorkingCampaign, person: str, commands: Commands) -> None:
    """Several pieces of work get a submenu each."""
    booked = sorted(state.work.of(person), key=lambda work: (not work.begun, work.end))
    for work in booked:
        own = menu.addMenu("") if booked[1:] else menu
        if own is not menu:
            when = f"until {state.when(work.end)}" if work.begun else f"from {state.when(work.start)}"
            retitle(own.menuAction(), f"{work_line(state, work)}, {when}")
        _offer_for_work(own, state, work, commands)


def _offer_for_work(menu: QMenu, state: WorkingCampaign, work: Work, commands: Commands) -> None:
    if work.end > state.now:
        item(menu, f"Run the clock to the end of {work.title}…", partial(commands.offer_skip_to, work.end))
    state.system.kind_of(work).result_form(probe := Form({}), state, work)
    if probe.fields:
        member = next(person for person in work.people if person in state.party)
        correct = {"do": "correct", "who": member, "work": work.id}
        item(menu, "Enter or correct its result…", partial(commands.open, correct))
    interrupt = {"do": "interrupt", "who": work.workers[0], "work": work.id}
    item(menu, "Break it off…", partial(commands.open, interrupt))
