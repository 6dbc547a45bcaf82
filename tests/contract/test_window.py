"""Every dialog opens in the real window, and every layout prints."""

from functools import partial
from typing import get_args

import pytest
from pypdf import PdfReader
from PySide6.QtWidgets import QApplication, QComboBox, QMenu

from tests.contract.filling import laid_out, opening, parts_of
from tests.contract.stories import SYSTEMS, accepted, its_share, own_actions, retelling, sample, some
from tests.ui.paper.reading import typeset_whole, words_on
from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.forms.blocks import Details, Field, Grid
from tracker.engine.views.character_view import character_view
from tracker.reports.markdown import as_markdown
from tracker.reports.request import Layout, Request, report
from tracker.reports.text import status_text
from tracker.ui.blocks.displays import FormButton, Toggle
from tracker.ui.blocks.plan import ROWS_AT_FIRST
from tracker.ui.dialogs.action import ActionDialog
from tracker.ui.erasing import Erasing
from tracker.ui.paper.command import write_pdf
from tracker.ui.players.board import board

EVERY_FEATURE = (
    {"do": "calendar", "kind": "gregorian", "today": "3 March 1888"},
    {"do": "game_night", "title": "The long night"},
    {"do": "note", "text": "<b>Tracks</b> & blood", "for_players": True},
    {"do": "counter", "name": "Torches", "value": 3, "maximum": 6},
    {"do": "counter", "name": "Dread", "each": True, "value": 1, "secret": True},
    {"do": "remind", "text": "The ship sails", "after": "2d", "every": "1d"},
    {"do": "remind", "text": "The bell rings", "after": "1 round"},
    {"do": "template", "name": "Bite", "roll": "1-6"},
    {"do": "foe_kind", "name": "<b>Bog</b> & Hag", "dice": "2d8", "ac": 17, "note": "Resists cold."},
)
INTO_A_FIGHT = ({"do": "fight"}, {"do": "advance", "by": "1 round"})
_OTHER_DIALOGS = ("import from the clipboard", "rules of", "keyboard shortcuts")
_DIFFERENT_IN_A_FIGHT = ("advance", "answer", "fight", "foes")


def _every_feature(system):
    """Steps to play after the game's sample, which brings its own injuries and work."""
    party = sample(system).campaign.party
    hurt, last = max(party, key=lambda sheet: len(sheet.injuries)), party[-1]
    return (
        *EVERY_FEATURE,
        {"do": "condition", "who": hurt.id, "name": "Dazed", "lasts": "3d"},
        {"do": "condition", "who": hurt.id, "name": "Cursed", "every": "1d", "damage": 1, "secret": True},
        {"do": "mark", "who": hurt.id, "name": "Limp", "gm_notes": "From the wolf"},
        {"do": "correct", "who": last.id, "group": "Rearguard", "secret": True},
        _two_foes(system),
    )


def _two_foes(system):
    step = {"do": "foes", "name": "Wolf", "count": 2}
    form = laid_out(system, sample(system).campaign, dict(step))
    return step | {field.path[0]: 9 for field in form.required if field.value is None}


def _paths_in_view(blocks):
    unfolded = (
        field for block in blocks if isinstance(block, Details) and not block.title for field in block.fields
    )
    shown = (one._replace(rows=one.rows[:ROWS_AT_FIRST]) if isinstance(one, Grid) else one for one in blocks)
    return (part.path for part in (*parts_of(shown), *unfolded) if isinstance(part, Field))


def _look_at_all_of(gm):
    """Paint the open dialog with its details unfolded, its lists dropped down and each of its buttons pressed."""
    dialog = gm.dialog
    assert not dialog.grab().isNull()
    if isinstance(dialog, ActionDialog):
        dialog.show_details()
        dialog.grab()
        inputs = {widget.field.path for widget in dialog.form.inputs()}
        assert inputs >= set(_paths_in_view(dialog.proposal.form.blocks))
        buttons = {
            button.label: button for button in dialog.findChildren(Toggle) + dialog.findChildren(FormButton)
        }
        for button in buttons.values():
            if button.isVisible():
                button.click()
                dialog.grab()
    lists = {
        picker.accessibleName(): picker for picker in dialog.findChildren(QComboBox) if picker.isVisible()
    }
    for picker in lists.values():
        picker.showPopup()
        if popup := QApplication.activePopupWidget():
            popup.grab()
            popup.close()


def _visit(gm, name, open_it):
    """Open something, look at all of it and cancel it. Returns the id of its action, if it has one."""
    before = gm.session.campaign
    with retelling({"opened": name}):
        open_it()
        dialog = gm.dialog
        action = dialog.proposal.action.id if isinstance(dialog, ActionDialog) else None
        if dialog:
            _look_at_all_of(gm)
            dialog.reject()
            gm.settle()
        assert (gm.dialog, gm.session.campaign) == (None, before)
    return action


def _menu_entries(gm):
    """Those that open a dialog, but for the desktop's file dialogs and the actions, which are opened by their id."""
    actions = {f"{action.title}…" for action in gm.page.view_model.system.actions}
    for menu in gm.window.menuBar().findChildren(QMenu):
        if menu.title() != "&Recovery":
            for entry in menu.actions():
                if entry.text().endswith("…") and entry.text() not in {
                    *actions,
                    "Open…",
                    "Import…",
                    "Save a copy…",
                }:
                    yield entry


def test_every_dialog_and_picker_paints_on_a_campaign_that_uses_every_feature(system, gm):
    gm.start(system.info.id, sample=True, systems=SYSTEMS)
    *earlier, last = _every_feature(system)
    gm.session.commit(earlier)
    gm.session.commit([last])
    commands, opened = gm.page.commands, set()
    for entry in list(_menu_entries(gm)):
        opened.add(_visit(gm, entry.text(), entry.trigger))
    QApplication.clipboard().setText("Name\tGroup\nWren\tScouts")
    for title in _OTHER_DIALOGS:
        _visit(gm, title, partial(gm.quick, title))
    journal = gm.page.side.journal
    latest = Erasing(journal, gm.page.view_model, commands, len(gm.session.journal) - 1)
    _visit(gm, "Change", latest.change)
    _visit(gm, "Strike", latest.strike)
    for steps in ((), INTO_A_FIGHT):
        for step in steps:
            gm.session.commit([step])
        state = gm.page.view_model.state
        sheets = [sheet for sheet in state.party.values() if not sheet.dead]
        for action in state.system.actions:
            if action.id not in opened or (steps and action.id in _DIFFERENT_IN_A_FIGHT):
                step = {"do": action.id} | _about_someone_it_suits(state, action, sheets)
                opened.add(_visit(gm, step, partial(commands.open, step)))
        for tab in gm.page.side.tabs:
            gm.page.side.turn_to(tab)
            gm.settle()
            gm.window.grab()
    assert opened >= {
        "advance",
        "answer",
        "end_condition",
        "end_fight",
        "end_reminder",
        system.injuries.action,
    }


def _about_someone_it_suits(state, action, sheets):
    if action.scope in ("party", "campaign"):
        return {}
    suited = [sheet for sheet in sheets if not (action.unavailable and action.unavailable(state, sheet))]
    return {"who": max(suited or sheets, key=lambda sheet: len(sheet.injuries)).id}


def test_an_actions_dialog_opens_wherever_play_has_led(system, gm, random):
    gm.start(system.info.id, sample=True, systems=SYSTEMS)
    own = {"answer", "correct", *(action.id for action in own_actions(system))}
    for turn in (turn for turn in its_share(system) if turn.step["do"] in own):
        gm.session.restore(gm.session.document._replace(campaign=turn.before))
        values = opening(WorkingCampaign(system, turn.before), system.action(turn.step["do"]), random)
        values |= {key: turn.step[key] for key in ("who", "injury", "work") if key in turn.step}
        with retelling(*turn.history):
            assert _visit(gm, values, partial(gm.page.commands.open, values)) == values["do"]


@pytest.mark.parametrize("layout", [layout for layout in get_args(Layout) if layout != "rules"])
def test_every_layout_of_the_sample_prints_every_character_and_injury(system, layout, qapp, tmp_path):
    played = sample(system)
    write_pdf(system, played.campaign, played.entries, tmp_path / "out.pdf", layout=layout)
    text = " ".join(" ".join(page.extract_text() for page in PdfReader(tmp_path / "out.pdf").pages).split())
    state = WorkingCampaign(system, played.campaign)
    # The recap is of who is hurt, and leaves the others out on purpose.
    names = [sheet.name for sheet in state.party.values() if sheet.injuries or layout != "recap"]
    if layout != "journal":
        names += [
            card.title
            for sheet in state.party.values()
            for card in character_view(state, sheet).description.injuries
        ]
    assert [name for name in names if name not in text] == []


def test_whatever_has_happened_can_be_reported_and_players_are_told_no_secret(system, qapp):
    for turn in some(accepted(system), 4):
        campaign = turn.after.replace(party=tuple(map(_with_telltale_secrets, turn.after.party)))
        with turn.retold():
            assert "Hush" in status_text(system, campaign) or not any(
                one.secret and not one.foe for one in campaign.party
            )
            seen = [str(board(system, campaign, exact=True))]
            for layout in get_args(Layout):
                chosen = report(system, campaign, turn.outcome.entries, Request(layout, for_players=True))
                seen += [as_markdown(chosen), words_on(typeset_whole(chosen))]
            assert "Hush" not in "".join(seen)


def _with_telltale_secrets(sheet):
    def renamed(thing):
        return thing.replace(name="Hush" if thing.secret else thing.name, gm_notes="Hush")

    parts = {key: tuple(map(renamed, getattr(sheet, key))) for key in ("injuries", "healed", "marks")}
    return renamed(sheet).replace(**parts)
