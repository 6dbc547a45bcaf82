"""Lists the treatments worth trying for each patient, and scores them for the search."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from tracker.systems.squad.model import Item
from tracker.systems.squad.rules.hits_recovery import Terms, healing
from tracker.systems.squad.sheet import Sheet
from tracker.systems.squad.suggest.allotment import Share

_PLACE = 10**15
"""A score is a number in this base with one digit for each aim, so an aim outweighs all those after it."""


class MedicGrade(NamedTuple):
    """Medics of one grade can stand in for each other."""

    operates: bool
    tier: int


class Patient(NamedTuple):
    sheet: Sheet
    grade: MedicGrade | None = None
    """The grade of the Medic that the GM has chosen, if any."""
    heals: tuple[int, ...] | None = None
    """The HITS healed by each item that the GM has chosen. If there are any, no more are added."""


class Scoring:
    """The things to share are numbered: the items, strongest first, and then the grades, lowest first."""

    def __init__(
        self,
        terms: Terms,
        patients: Sequence[Patient],
        items: Sequence[Item],
        grades: Sequence[MedicGrade],
        *,
        sparing: bool,
    ):
        self.grades = dict(enumerate(grades, len(items)))
        self._terms, self._patients, self._sparing = terms, patients, sparing
        self._types = [item.type.casefold() for item in items]
        self._heals = [item.heals or 0 for item in items]
        self._unlocked = [
            [
                thing
                for thing, item in enumerate(items)
                if patient.heals is None and not patient.sheet.locked(item.type)
            ]
            for patient in patients
        ]
        least_hurt_first = sorted(
            (patient.sheet for patient in patients), key=lambda sheet: sheet.triage, reverse=True
        )
        self._priority = {sheet.id: place for place, sheet in enumerate(least_hurt_first, 1)}
        self._shares = cache(self._shares_with)

    def offers(self, patient: int, left: frozenset[int]) -> Iterator[Share]:
        usable = tuple(thing for thing in self._unlocked[patient] if thing in left)
        medics = () if self._patients[patient].grade else (thing for thing in self.grades if thing in left)
        for medic in (None, *medics):
            yield from self._shares(patient, medic, usable)

    def _shares_with(self, patient: int, medic: int | None, usable: tuple[int, ...]) -> list[Share]:
        """The best bundle of items, and lesser ones that leave something for another patient."""
        sheet, grade, chosen = self._patients[patient]
        grade = grade if medic is None else self.grades[medic]
        tier = grade.tier if grade else None
        unaided = healing(sheet, self._terms, tier, chosen or ())
        short, bonus = unaided.room - unaided.gain, self._terms.bonus(tier)
        best = self._bundle(usable, short, bonus)
        others = [self._bundle([other for other in usable if other != thing], short, bonus) for thing in best]
        others += self._weaker(best, usable, short, bonus) if self._sparing else ()
        bundles = {bundle[:size] for bundle in (best, *others) for size in range(len(bundle) + 1)}
        bundles |= {(thing,) for thing in best}
        removed = (
            min(len(sheet.injuries), self._terms.options.lockdown_wounds) if grade and grade.operates else 0
        )
        priority, turn = self._priority[sheet.id], () if medic is None else (medic,)
        shares = []
        for bundle in bundles:
            heals = [self._heals[thing] for thing in bundle]
            gain = unaided.gain + min(sum(heals) + bonus * len(heals), short)
            thrift = (-sum(heals), -max(heals, default=0)) if self._sparing else ()
            worst_hurt_first = (removed * priority, gain * priority)
            strongest_kept_in_hand = (-sum(heals), 0 if medic is None else -1 - medic)
            score = 1
            for aim in (removed, gain, *thrift, -len(bundle), *worst_hurt_first, *strongest_kept_in_hand):
                score = score * _PLACE + aim
            shares.append(Share(score, (*bundle, *turn)))
        return shares

    def _weaker(
        self, bundle: tuple[int, ...], usable: Sequence[int], short: int, bonus: int
    ) -> Iterator[tuple[int, ...]]:
        """Bundles of ever weaker items, for as long as they still heal all that is `short`."""
        while bundle and sum(self._heals[thing] + bonus for thing in bundle) >= short:
            usable = [thing for thing in usable if self._heals[thing] < self._heals[bundle[0]]]
            yield (bundle := self._bundle(usable, short, bonus))

    def _bundle(self, usable: Sequence[int], short: int, bonus: int) -> tuple[int, ...]:
        """The fewest items that make up most of what is short: the strongest, then the weakest that is enough."""
        bundle: list[int] = []
        while usable and short > 0 and len(bundle) < self._terms.items:
            enough = [thing for thing in usable if self._heals[thing] + bonus >= short]
            bundle.append(chosen := enough[-1] if enough else usable[0])
            short -= self._heals[chosen] + bonus
            usable = [thing for thing in usable if self._types[thing] != self._types[chosen]]
        return tuple(bundle)
