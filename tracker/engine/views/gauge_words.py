"""Gauges without their numbers, in the same words for the GM and the players."""

from tracker.engine.model.display import Gauge, Urgency
from tracker.engine.views.character_view import CharacterView

_HURT = ("Down", "Barely standing", "Badly hurt", "Hurt", "Scratched", "Unhurt")
_LEFT = ("empty", "very low", "low", "fair", "high", "full")
_MARKED = ("full", "very high", "high", "fair", "low", "clear")


def in_words(character: CharacterView) -> str:
    """How hurt a character is, without numbers."""
    gauge = character.description.gauges[0]
    if gauge.words:
        return gauge.words
    left = quarters(gauge)
    # The pool alone would make light of an injury.
    if character.sheet.injuries and left >= 3 and character.description.need.urgency == Urgency.DYING:
        return "In danger"
    return "Injured" if character.sheet.injuries and left >= 4 else _HURT[left]


def pool_in_words(gauge: Gauge) -> str:
    """A pool other than the first, without numbers. A track with all its boxes free is clear, and not full."""
    return gauge.words or (_MARKED if gauge.fills else _LEFT)[quarters(gauge)]


def quarters(gauge: Gauge) -> int:
    """The quarters of the pool that are at least partly there, and 5 if nothing is missing."""
    if gauge.value <= 0:
        return 0
    return 5 if gauge.value >= gauge.maximum else -(-4 * gauge.value // gauge.maximum)
