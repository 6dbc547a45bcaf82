"""Keeping PDFs and exported tables from landing on a campaign."""

from contextlib import suppress
from pathlib import Path

from tracker.storage.errors import StorageError
from tracker.storage.loading import campaign_id_in
from tracker.storage.places import records_folder
from tracker.storage.reading import read_bytes


def check_output(out: Path, campaign: Path, what: str) -> None:
    """Raises StorageError if writing `out` would replace that campaign, or any other."""
    if records_folder(out) == records_folder(campaign):
        raise StorageError(out, f"is the campaign itself, so {what} needs another name.")
    if _holds_a_campaign(out):
        raise StorageError(out, f"is a campaign, so {what} needs another name.")


def _holds_a_campaign(path: Path) -> bool:
    with suppress(StorageError):
        data = read_bytes(path)
        return b'"sawbones"' in data and campaign_id_in(data) is not None
    return False
