"""Choosing between the open campaign and another version of it. Both are always kept."""

from collections.abc import Callable

from PySide6.QtWidgets import QDialog, QWidget

from tracker.engine.base.wording import quoted
from tracker.session.conflict_copies import pass_over_copy, take_copy
from tracker.session.outside import OtherVersion, keep_ours, take_theirs
from tracker.session.session import Session
from tracker.storage.document import Document
from tracker.storage.errors import Damaged, shown
from tracker.ui.files.commands import reporting_errors
from tracker.ui.files.versions import VersionsDialog, last_written, version_card


def ask_which(
    parent: QWidget, session: Session, other_version: OtherVersion, save_elsewhere: Callable[[], None]
) -> QDialog:
    guarded = reporting_errors(parent, "Nothing was changed")
    theirs, name = other_version.reading, shown(other_version.path.name)
    cards = [version_card("In this window", shown(session.path.name), session.document)]
    promise = "The version that you do not choose is kept under Campaign › Restore a backup."
    if not isinstance(theirs, Document):
        text = f"Something else has changed the file, and now {theirs.briefly}"
        choices = {"Save elsewhere…": save_elsewhere}
        promise = "This window will not write over it."
        if isinstance(theirs, Damaged):
            choices["Keep this window's"] = guarded(lambda: keep_ours(session, other_version))
            promise = (
                "Mend the file and come back, or keep this window's version. The damaged file is kept too."
            )
    elif other_version.path == session.path:
        text = (
            f"Something else has changed {name}, and it now lacks some of what was played on this computer."
        )
        if theirs.id != session.document.id:
            text = f"Another campaign, {quoted(theirs.campaign.name)}, has been put in the place of {name}."
        cards.append(version_card("In the file", last_written(other_version.path), theirs))
        choices = {
            "Keep this window's": guarded(lambda: keep_ours(session, other_version)),
            "Use the file's": guarded(lambda: take_theirs(session, theirs, other_version.data)),
        }
    else:
        text = f"{name} lies beside this campaign. A sync program leaves such a copy when two computers disagree."
        cards.append(version_card("In the copy", last_written(other_version.path), theirs))
        choices = {
            "Keep this window's": guarded(lambda: pass_over_copy(session, other_version.data)),
            "Use the copy's": guarded(lambda: take_copy(session, theirs, other_version.data)),
        }
    dialog = VersionsDialog(
        parent, "Two versions of this campaign", (text, promise), cards, choices, even=True
    )
    dialog.open()
    return dialog
