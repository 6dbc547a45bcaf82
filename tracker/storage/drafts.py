"""The text of a rulebook that is being edited, kept so that it outlasts a crash. Nothing here raises."""

from contextlib import suppress

from tracker.storage.errors import StorageError
from tracker.storage.places import draft_file
from tracker.storage.reading import read_bytes
from tracker.storage.writing import write_app_file


def kept_draft(campaign_id: str) -> str | None:
    try:
        return read_bytes(draft_file(campaign_id)).decode(errors="replace")
    except StorageError:
        return None


def keep_draft(campaign_id: str, text: str) -> None:
    if text != kept_draft(campaign_id):
        with suppress(OSError):
            write_app_file(draft_file(campaign_id), text.encode(errors="replace"))


def drop_draft(campaign_id: str) -> None:
    with suppress(OSError):
        draft_file(campaign_id).unlink()
