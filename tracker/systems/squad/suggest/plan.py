"""Suggesting a plan for a break: most Wounds removed, then most HITS, then fewest items, worst hurt first."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from tracker.systems.squad.model import Crew, Game
from tracker.systems.squad.rules.armor import RepairRow
from tracker.systems.squad.rules.care_limits import CareRow
from tracker.systems.squad.rules.hits_recovery import Terms
from tracker.systems.squad.rules.stock import free_stock
from tracker.systems.squad.sheet import Sheet
from tracker.systems.squad.suggest.allotment import allot
from tracker.systems.squad.suggest.scoring import Grade, Scoring


class _Rota:
    """The Medics, and how many more patients each can take."""

    def __init__(self, terms: Terms, crew: Sequence[Crew]) -> None:
        by_name = sorted(crew, key=lambda person: (person.name, person.id))
        self.medics = {person.id: person.medic for person in by_name if person.medic}
        self.turns = {person: terms.patients_of(medic) for person, medic in self.medics.items()}
        self.suppressors = [person for person, medic in self.medics.items() if medic.suppresses]
        self.of_grade = defaultdict[Grade, list[str]](list)
        needs_surgeon = terms.is_lockdown and not terms.facility
        for person, medic in self.medics.items():
            self.of_grade[Grade(needs_surgeon and medic.operates, medic.tier)].append(person)

    def call(self, among: Iterable[str]) -> str | None:
        """Take a turn from the least busy of them, if any has one left."""
        person = max((one for one in among if self.turns[one]), key=lambda one: self.turns[one], default=None)
        if person:
            self.turns[person] -= 1
        return person


def suggest_care(
    game: Game, terms: Terms, squad: Sequence[Sheet], crew: Sequence[Crew], *, use_items: bool = True
) -> list[CareRow]:
    """Legal care rows, the worst hurt first. `crew` is everyone who may act as a Medic."""
    # No Medic knows of a secret Wound, so only the GM's own hand puts one in a plan.
    squad = [sheet.but(injuries=tuple(one for one in sheet.injuries if not one.secret)) for sheet in squad]
    rota, free = _Rota(terms, crew), free_stock(game)
    items = [item for item in game.campaign.stock if use_items and item.heals and free[item.id]]
    items.sort(key=lambda item: (-(item.heals or 0), item.name))
    grades = sorted(rota.of_grade)
    turns = [sum(rota.turns[person] for person in rota.of_grade[grade]) for grade in grades]
    worst_first = sorted(squad, key=lambda sheet: sheet.triage)
    patients = [sheet for sheet in worst_first if sheet.missing or sheet.injuries]
    if any(grade.operates for grade in grades):
        patients.sort(key=lambda sheet: not sheet.injuries)  # so that the wounded claim the surgeons first
    scoring = Scoring(terms, patients, items, grades)
    shares = allot(len(patients), [*(free[item.id] for item in items), *turns], scoring.offers)
    given: dict[str, tuple[str, ...]] = {}
    medics: dict[str, str | None] = {}
    for sheet, share in zip(patients, shares, strict=True):
        given[sheet.id] = tuple(items[thing].id for thing in share.takes if thing not in scoring.grades)
        for thing in scoring.grades.keys() & share.takes:
            medics[sheet.id] = rota.call(rota.of_grade[scoring.grades[thing]])
    rows = (_row(sheet, terms, rota, medics.get(sheet.id), given.get(sheet.id, ())) for sheet in worst_first)
    return [row for row in rows if row.medic or row.items or row.remove]


def _row(sheet: Sheet, terms: Terms, rota: _Rota, medic: str | None, items: tuple[str, ...]) -> CareRow:
    """A patient's row, with its Wounds named. A spare turn goes to a Bane, or to Exhaustion that sleep leaves."""
    wounds = sorted(sheet.injuries, key=lambda wound: not wound.effect)  # those with a known Bane first
    surgery = terms.is_lockdown and (terms.facility or (medic and rota.medics[medic].operates))
    remove = wounds.pop(0).id if wounds and surgery else None
    banes = [wound.id for wound in wounds if terms.is_lockdown or not wound.suppressed]
    if medic is None and banes:
        medic = rota.call(rota.suppressors)
    if medic is None and terms.is_lockdown and sheet.exhaustion > 1:
        medic = rota.call(rota.medics)
    suppress = None
    if banes and medic and medic in rota.suppressors:
        suppress = banes[0]
        if not terms.is_lockdown:
            rota.suppressors.remove(medic)
    return CareRow(who=sheet.id, medic=medic, items=items, suppress=suppress, remove=remove)


def suggest_repairs(terms: Terms, squad: Sequence[Sheet], crew: Sequence[Crew]) -> list[RepairRow]:
    """Each Engineer's DR goes to the armor that has lost most. No two share a row of the worksheet."""
    budgets = [(terms.dr_of(person.engineer), person) for person in crew if person.engineer]
    lost = {
        (sheet.id, armor.id): Counter(armor.lost)
        for sheet in sorted(squad, key=lambda sheet: sheet.triage)
        for armor in sheet.armor
        if armor.lost
    }
    rows = []
    for budget, engineer in sorted(budgets, key=lambda one: (-one[0], one[1].name, one[1].id)):
        most_damaged = sorted(lost, key=lambda piece: -lost[piece].total())
        for who, armor in most_damaged if terms.is_lockdown else most_damaged[:1]:
            for kind, missing in lost[who, armor].most_common():
                if amount := min(budget, missing):
                    rows.append(
                        RepairRow(engineer=engineer.id, who=who, armor=armor, damage_type=kind, amount=amount)
                    )
                    budget -= amount
                    del lost[who, armor][kind]
    return rows
