"""How many HITS a treatment restores. The worksheets, the suggestion and the results all ask `healing`."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from tracker.engine.model.house_rules import SheetFormula
from tracker.systems.squad.options import BY_HITS, BY_TIER, Options
from tracker.systems.squad.sheet import HITS, Engineer, Medic, Sheet


@lru_cache(maxsize=1024)
def _worked(formula: SheetFormula, text: str, number: int) -> int:
    """Evaluate a formula of one variable. Cached, since a suggestion repeats the same few thousands of times."""
    return formula.worked(text, lambda name: number).value


class Terms(NamedTuple):
    """The limits on recovery in a Stim Break, a Lockdown or a fight."""

    title: str
    options: Options
    items: int = 1
    """Consumables for each recipient."""
    caps: tuple[str, str] | None = None
    """The formulas of the cap, without a Medic and with one."""
    heals_cap: bool = False
    fresh_only: bool = True
    dr: int = 0
    quick_repair: int = 0
    length: int | None = None
    """The length of a Lockdown, or None for anything else."""
    asleep: bool = False
    """Whether to include a Lockdown's sleep, which counts only at its end."""
    facility: bool = False

    @property
    def is_lockdown(self) -> bool:
        return self.length is not None

    def cap(self, sheet: Sheet, *, medic: bool) -> int | None:
        return _worked(BY_HITS, self.caps[medic], HITS.maximum(sheet)) if self.caps else None

    def bonus(self, tier: int | None) -> int:
        """What a Medic of that Tier adds to each healing item."""
        return 0 if tier is None else _worked(BY_TIER, self.options.medic_bonus, tier)

    def patients_of(self, medic: Medic) -> int:
        if self.length is None:
            return _worked(BY_TIER, self.options.stim_break_patients, medic.tier)
        return self.length // self.options.patient_takes

    @property
    def weapons(self) -> int:
        """How many an Engineer can work on."""
        return (self.length or 0) // self.options.weapon_takes

    def dr_of(self, engineer: Engineer) -> int:
        return self.dr + (self.quick_repair if engineer.quick_repair else 0)

    def relief(self, *, medic: bool) -> int:
        """The Exhaustion that it removes."""
        by_medic = self.options.medic_exhaustion if medic and self.is_lockdown else 0
        return by_medic + (self.options.lockdown_exhaustion if self.asleep else 0)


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
        """`2 from rest, 3 by hand, 4 from items, 2 for Tier; capped at 10`"""
        parts = (
            (self.rest, "from rest"),
            (self.by_hand, "by hand"),
            (self.items, "from items"),
            (self.bonus, "for Tier"),
        )
        sources = ", ".join(f"{amount} {source}" for amount, source in parts if amount)
        return f"{sources}; {self.limit}" if self.cut_off else sources


def healing(sheet: Sheet, terms: Terms, tier: int | None, heals: Sequence[int], regained: int = 0) -> Healing:
    """Work out the HITS restored by items that each heal `heals`, given by a Medic of that Tier or by none.

    `regained` is what the patient has already had in this break.
    """
    room, limit = sheet.missing, "now full"
    if terms.fresh_only and sheet.fresh < room:
        room, limit = sheet.fresh, f"only {sheet.fresh} fresh"
    cap = terms.cap(sheet, medic=tier is not None)
    if cap is not None and cap - regained < room:
        room, limit = max(cap - regained, 0), f"capped at {cap}"
    bonus = terms.bonus(tier) * len(heals) if heals else 0
    by_hand = terms.options.medic_hits if terms.is_lockdown and tier is not None else 0
    rest = terms.options.lockdown_rest_hits if terms.asleep else 0
    return Healing(sum(heals), bonus, by_hand, room if terms.heals_cap else rest, room, limit)
