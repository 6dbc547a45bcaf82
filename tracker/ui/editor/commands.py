"""What the menus, the welcome page and a dropped file do with rulebooks."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from tracker.engine.entry.proposal import Plan
from tracker.engine.forms.drafts import Draft
from tracker.storage.drafts import drop_draft
from tracker.storage.rulebooks import load_rulebook
from tracker.ui.campaign_page import CampaignPage
from tracker.ui.dialogs.shell import ask
from tracker.ui.editor import files
from tracker.ui.editor.dialog import RulebookEditor
from tracker.ui.files.commands import reporting_errors
from tracker.ui.files.rulebook_offers import offer_kept_draft


def edit_rulebook(window: QWidget, page: CampaignPage, draft: Draft | None = None) -> None:
    """Edit that draft or the rules in force, unless the GM would rather go on with an unfinished draft."""
    fresh = partial(open_editor, window, page, draft or page.view_model.session.system.draft())
    offer_kept_draft(window, page, otherwise=fresh)


def open_editor(window: QWidget, page: CampaignPage, draft: Draft) -> None:
    session = page.view_model.session

    def use(plan: Plan) -> None:
        with reporting_errors(window, "The rules are unchanged"):
            page.commands.apply(plan.steps)
            drop_draft(session.document.id)
            files.keep(window, draft, session.campaign.name)

    RulebookEditor(window, session, draft, use).open()


def export_rulebook(window: QWidget, page: CampaignPage, say: Callable[[str], None]) -> None:
    session = page.view_model.session
    files.export(window, session, session.system.draft(), say)


def import_rulebook(
    window: QWidget, page: CampaignPage | None, start: Callable[[Path], None], path: Path
) -> None:
    """Into the editor of the open campaign, if it has one and the GM wishes. Else `start` a campaign with it."""
    if not (page and page.view_model.system.editor):
        start(path)
        return
    draft = page.view_model.system.draft()
    with reporting_errors(window, "Not imported"):
        load_rulebook(draft.load, path)
        choices = {
            "Start a new campaign…": partial(start, path),
            "Use it in this one…": partial(edit_rulebook, window, page, draft),
        }
        ask(window, f"Import {draft.title}", "\n\n".join(draft.about) or "It names no source.", choices)
