"""How many HITS a treatment restores. The worksheets, the suggestion and the results all ask `healing`."""

from collections.abc import Sequence
from typing import NamedTuple

from tracker.systems.squad.sheet import HITS, Engineer, Medic, Sheet


class Terms(NamedTuple):
    """What one occasion for recovery allows."""

    title: str
    items: int
    """Consumables for each recipient."""
    cap_share: int | None = None
    """The cap is max HITS divided by this, rounded up."""
    cap_share_with_medic: int | None = None
    heals_cap: bool = False
    fresh_only: bool = True
    rest: int = 0
    by_hand: int = 0
    dr: int = 0
    quick_repair: int = 0
    hours: int | None = None
    """The whole hours of a Lockdown."""
    facility: bool = False

    @property
    def is_lockdown(self) -> bool:
        return self.hours is not None

    def cap(self, sheet: Sheet, *, medic: bool) -> int | None:
        share = self.cap_share_with_medic if medic else self.cap_share
        return None if share is None else -(-HITS.maximum(sheet) // share)

    def patients_of(self, medic: Medic) -> int:
        return 1 + medic.tier if self.hours is None else self.hours

    def dr_of(self, engineer: Engineer) -> int:
        return self.dr + (self.quick_repair if engineer.quick_repair else 0)


class Healing(NamedTuple):
    items: int
    """What the healing items offer by themselves."""
    bonus: int
    """What the Medic's Tier adds to them."""
    by_hand: int
    rest: int
    room: int
    """The most that the patient can regain."""
    limit: str
    """What sets `room`, in a few words."""

    @property
    def offered(self) -> int:
        return self.items + self.bonus + self.by_hand + self.rest

    @property
    def gain(self) -> int:
        return min(self.offered, self.room)

    @property
    def cut_off(self) -> int:
        return self.offered - self.gain

    @property
    def arithmetic(self) -> str:
        """`2 rest + 3 by hand + 4 item + 2 Tier = 11, cap 10`"""
        parts = ((self.rest, "rest"), (self.by_hand, "by hand"), (self.items, "item"), (self.bonus, "Tier"))
        terms = [f"{amount} {source}" for amount, source in parts if amount]
        if not self.cut_off:
            return " + ".join(terms)
        total = f" = {self.offered}" if len(terms) > 1 else ""
        return f"{' + '.join(terms)}{total}, {self.limit}"


def healing(sheet: Sheet, terms: Terms, tier: int | None, heals: Sequence[int], regained: int = 0) -> Healing:
    """What items that heal so much do for the patient, given by a Medic of that Tier or by none.

    `regained` is what the patient has already had in this break.
    """
    room, limit = sheet.missing, "now full"
    if terms.fresh_only and sheet.fresh < room:
        room, limit = sheet.fresh, f"only {sheet.fresh} fresh"
    cap = terms.cap(sheet, medic=tier is not None)
    if cap is not None and cap - regained < room:
        room, limit = max(cap - regained, 0), f"cap {cap}"
    bonus = (tier or 0) * len(heals)
    by_hand = 0 if tier is None else terms.by_hand
    return Healing(sum(heals), bonus, by_hand, room if terms.heals_cap else terms.rest, room, limit)
