"""The games on offer, by name. Listing them need not load their rules."""

from typing import NamedTuple, Protocol, runtime_checkable

from tracker.engine.api.system import System, Systems


class Listing(NamedTuple):
    id: str
    title: str
    summary: str
    is_blank: bool = False
    """It is an empty starting point for a game that the GM writes or imports."""


@runtime_checkable
class Catalogue(Protocol):
    """Systems that can be listed more cheaply than by loading each."""

    def listing(self, name: str) -> Listing: ...


def listing_of(system: System) -> Listing:
    return Listing(system.info.id, system.info.title, system.info.summary, system.info.is_blank)


def listings(systems: Systems) -> list[Listing]:
    """By title, letters before figures, with the blank last."""
    found = (
        map(systems.listing, systems) if isinstance(systems, Catalogue) else map(listing_of, systems.values())
    )
    return sorted(
        found, key=lambda listing: (listing.is_blank, not listing.title[:1].isalpha(), listing.title)
    )
