"""What the GM is asked about a campaign's rulebook as it opens. The editor is imported only if they want it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from tracker.session.session import Session
from tracker.storage.drafts import drop_draft, kept_draft
from tracker.storage.reading import fingerprint
from tracker.ui.campaign_page import CampaignPage
from tracker.ui.dialogs.shell import ask


def offer_on_opening(window: QWidget, page: CampaignPage) -> None:
    """Offer a draft that was left unfinished, and failing that the mends of a shipped rulebook."""
    offer_kept_draft(window, page, otherwise=partial(_offer_update, window, page))


def offer_kept_draft(window: QWidget, page: CampaignPage, otherwise: Callable[[], None]) -> None:
    """Calls `otherwise` if the campaign has no unfinished draft, or once the GM has discarded it."""
    campaign_id = page.view_model.session.document.id
    if (text := kept_draft(campaign_id)) is None:
        otherwise()
        return

    def discard() -> None:
        drop_draft(campaign_id)
        otherwise()

    ask(
        window,
        "Go on editing the rulebook?",
        "The editor was closed before you had finished. Your changes were kept, but are not yet in force.",
        {"Discard them": discard, "Go on editing": partial(_edit, window, page, text)},
    )


def _offer_update(window: QWidget, page: CampaignPage) -> None:
    session: Session = page.view_model.session
    update, records = session.rule_update(), session.autosave.file.records
    if not (update and update.edited) or records.is_settled(mark := fingerprint(update.release.encode())):
        return
    news = (
        f"Sawbones comes with a mended {update.title} rulebook. You have edited this campaign's copy, "
        "so it has not been changed. The mends can be added to it, with your own changes kept."
    )
    choices = {
        "Keep mine as it is": partial(records.settle, mark),
        "Review the mends…": partial(_edit, window, page, update.text),
    }
    ask(window, "Update the rulebook?", "\n\n".join((news, *update.differences)), choices)


def _edit(window: QWidget, page: CampaignPage, text: str) -> None:
    from tracker.ui.editor.commands import open_editor

    draft = page.view_model.session.system.draft()
    draft.retype(text)
    open_editor(window, page, draft)
