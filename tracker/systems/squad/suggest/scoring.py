"""The treatments worth trying for each patient, scored as suggested plans rank."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from tracker.systems.squad.model import Item
from tracker.systems.squad.rules.hits_recovery import Terms, healing
from tracker.systems.squad.sheet import Sheet
from tracker.systems.squad.suggest.allotment import Share

_PLACE = 10**15
"""A score holds each aim in a place this large, so that it outweighs any total of the aims after it."""


class Grade(NamedTuple):
    """Medics of one grade can stand in for each other."""

    operates: bool
    tier: int


class Scoring:
    """The things to share are numbered: the items, strongest first, and then the grades, lowest first."""

    def __init__(
        self, terms: Terms, patients: Sequence[Sheet], items: Sequence[Item], grades: Sequence[Grade]
    ):
        self.grades = dict(enumerate(grades, len(items)))
        self._terms, self._patients = terms, patients
        self._types = [item.type.casefold() for item in items]
        self._heals = [item.heals or 0 for item in items]
        self._unlocked = [
            [thing for thing, item in enumerate(items) if not sheet.locked(item.type)] for sheet in patients
        ]
        least_hurt_first = sorted(patients, key=lambda sheet: sheet.triage, reverse=True)
        self._priority = {sheet.id: place for place, sheet in enumerate(least_hurt_first, 1)}
        self._shares = cache(self._shares_with)

    def offers(self, patient: int, left: frozenset[int]) -> Iterator[Share]:
        usable = tuple(thing for thing in self._unlocked[patient] if thing in left)
        for medic in (None, *(thing for thing in self.grades if thing in left)):
            yield from self._shares(patient, medic, usable)

    def _shares_with(self, patient: int, medic: int | None, usable: tuple[int, ...]) -> list[Share]:
        """The best bundle of items, and lesser ones that leave something for another patient."""
        sheet, grade = self._patients[patient], None if medic is None else self.grades[medic]
        tier = grade.tier if grade else None
        unaided = healing(sheet, self._terms, tier, ())
        short, bonus = unaided.room - unaided.gain, tier or 0
        best = self._bundle(usable, short, bonus)
        others = (self._bundle([one for one in usable if one != thing], short, bonus) for thing in best)
        bundles = {bundle[:size] for bundle in (best, *others) for size in range(len(bundle) + 1)}
        bundles |= {(thing,) for thing in best}
        removed, priority = bool(grade and grade.operates and sheet.injuries), self._priority[sheet.id]
        turn = () if medic is None else (medic,)
        shares = []
        for bundle in bundles:
            heals = [self._heals[thing] for thing in bundle]
            gain = healing(sheet, self._terms, tier, heals).gain
            worst_hurt_first = (removed * priority, gain * priority)
            strongest_kept_in_hand = (-sum(heals), 0 if medic is None else -1 - medic)
            score = 1
            for aim in (removed, gain, -len(bundle), *worst_hurt_first, *strongest_kept_in_hand):
                score = score * _PLACE + aim
            shares.append(Share(score, (*bundle, *turn)))
        return shares

    def _bundle(self, usable: Sequence[int], short: int, bonus: int) -> tuple[int, ...]:
        """The fewest items that make up most of what is short: the strongest, then the weakest that is enough."""
        bundle: list[int] = []
        while usable and short > 0 and len(bundle) < self._terms.items:
            enough = [thing for thing in usable if self._heals[thing] + bonus >= short]
            bundle.append(chosen := enough[-1] if enough else usable[0])
            short -= self._heals[chosen] + bonus
            usable = [thing for thing in usable if self._types[thing] != self._types[chosen]]
        return tuple(bundle)
