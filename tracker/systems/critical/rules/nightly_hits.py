"""One number of Hits for every night of a skip."""

from tracker.engine.model.campaign import Work
from tracker.systems.critical.model import Rest


def with_hits(work: Work, hits: int) -> Work:
    """The rest with that many Hits for each night to come. Those that the GM has already entered stay."""
    if not isinstance(work, Rest):
        return work
    entered = (*work.hits, *[None] * (work.nights - len(work.hits)))
    if None not in entered[work.night :]:
        return work
    to_come = (hits if night is None else night for night in entered[work.night :])
    return work.replace(hits=(*entered[: work.night], *to_come))
