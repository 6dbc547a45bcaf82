"""What is offered as a campaign opens: an unfinished draft of its rulebook, or the mends of a shipped one."""

import pytest

from tests.fixtures.old_rulebooks import old_book, old_campaign
from tracker.storage.drafts import kept_draft


def end_by_signal(gm):
    gm.controller.close_unasked()
    gm.quit()


def test_a_draft_is_on_the_disk_after_a_pause_so_that_a_kill_loses_nothing(gm):
    gm.start("basic").press("Ctrl+B")
    gm.fill("Title", "Mine")
    gm.dialog.catch_up()
    assert 'title = "Mine"' in kept_draft(gm.session.document.id)
    gm.press("Escape")
    gm.click("Discard them")
    assert kept_draft(gm.session.document.id) is None


@pytest.mark.parametrize("later", [False, True])
def test_a_draft_outlasts_a_signal_and_is_offered_until_it_is_used(gm, later):
    gm.start("basic").press("Ctrl+B")
    gm.fill("Title", "Mine")
    end_by_signal(gm)
    gm.launch(gm.path)
    if later:
        gm.press("Escape", "Ctrl+B")
    gm.click("Go on editing")
    gm.click("Use these rules")
    assert (gm.session.system.info.title, kept_draft(gm.session.document.id)) == ("Mine", None)


def test_text_that_is_not_yet_toml_is_kept_as_typed(gm):
    gm.start("basic").press("Ctrl+B", "Ctrl+2")
    gm.type("[half a")
    end_by_signal(gm)
    gm.launch(gm.path).click("Go on editing")
    assert gm.dialog.text.isVisible() and gm.dialog.text.toPlainText().startswith("[half a")
    gm.press("Escape")
    gm.click("Discard them")


def test_the_mends_of_an_edited_copy_are_reviewed_in_the_editor(gm):
    gm.launch(old_campaign(gm.path, book=old_book() | {"title": "Our 5E"}))
    assert gm.session.rule_update().differences[0] in gm.words
    gm.click("Review the mends")
    gm.click("Use these rules")
    assert (gm.session.system.info.title, gm.session.rule_update()) == ("Our 5E", None)


def test_mends_that_were_declined_are_not_offered_again(gm):
    gm.launch(old_campaign(gm.path, book=old_book() | {"title": "Our 5E"})).click("Keep mine")
    gm.quit()
    assert gm.launch(gm.path).dialog is None
