"""`sawbones new FILE --rulebook GAME.toml`."""

from pathlib import Path

from tracker.engine.base.values import Step
from tracker.storage.errors import StorageError
from tracker.storage.rulebooks import read_rulebook
from tracker.systems.rulebook.format.loading import BadRulebook, from_toml
from tracker.systems.rulebook.format.writing import as_data


def rulebook_step(path: Path) -> Step:
    """The step that makes that file a campaign's rulebook. Raises StorageError."""
    try:
        book = from_toml(read_rulebook(path))
    except BadRulebook as refusal:
        raise StorageError(path, f"cannot be used. {refusal.reason}") from None
    return {"do": "rulebook", "rulebook": as_data(book)}
