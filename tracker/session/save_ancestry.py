"""Whether one version of a campaign has all the play of another."""

from tracker.storage.document import Document

MOST_SITTINGS = 50


def revised(document: Document, sitting: str) -> Document:
    """The document with its revision raised by one, and credited to that sitting."""
    revision, sittings = document.revision + 1, dict(document.sittings)
    sittings.setdefault(sitting, revision)
    return document._replace(revision=revision, sittings=dict([*sittings.items()][-MOST_SITTINGS:]))


def follows(later: Document, earlier: Document) -> bool:
    """Whether `later` is `earlier` played on, or edited by hand."""
    if (later.id, later.system.info.id) != (earlier.id, earlier.system.info.id):
        return False
    # An undo or a turn adds no line to the journal, but a file that lacks it got that revision in another sitting.
    if _made_in(later, earlier.revision) not in (None, _made_in(earlier, earlier.revision)):
        return False
    if later.revision == earlier.revision:
        return _journal_outline(later) == _journal_outline(earlier)
    return later.revision > earlier.revision and has_journal_of(later, earlier)


def has_journal_of(later: Document, earlier: Document) -> bool:
    return later.journal[: len(earlier.journal)] == earlier.journal


def _made_in(document: Document, revision: int) -> str | None:
    """The sitting that made that revision, unless the document lists none so early."""
    begun = ((first, sitting) for sitting, first in document.sittings.items() if first <= revision)
    return max(begun, default=(0, None))[1]


def _journal_outline(document: Document) -> list[object]:
    """The journal without the text of its older entries, which a hand edit may have reworded."""
    journal = document.journal
    return [*((entry.at, entry.action, entry.about, entry.lines) for entry in journal), *journal[-1:]]
