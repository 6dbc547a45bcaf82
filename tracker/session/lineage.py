"""Whether one version of a campaign has all the play of another."""

from tracker.storage.document import Document


def follows(later: Document, earlier: Document) -> bool:
    """Whether `later` is `earlier` played on, or edited by hand. Play is known by its journal."""
    if (later.id, later.system.id) != (earlier.id, earlier.system.id):
        return False
    if later.revision == earlier.revision:
        return _deeds(later) == _deeds(earlier)
    return later.revision > earlier.revision and has_journal_of(later, earlier)


def has_journal_of(later: Document, earlier: Document) -> bool:
    return later.journal[: len(earlier.journal)] == earlier.journal


def _deeds(document: Document) -> list[object]:
    """Two computers can reach one revision by different steps. Rewording an old entry by hand is no step."""
    journal = document.journal
    return [*((entry.at, entry.action, entry.about, entry.lines) for entry in journal), *journal[-1:]]
