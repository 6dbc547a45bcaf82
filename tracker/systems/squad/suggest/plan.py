"""Suggesting the care of a break: most Wounds removed, then most HITS, then least stock, worst hurt first."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from tracker.systems.squad.model import Crew, Specialist, WorkingCampaign, with_id
from tracker.systems.squad.options import Options
from tracker.systems.squad.rules.care_limits import CareRow
from tracker.systems.squad.rules.hits_recovery import Terms
from tracker.systems.squad.rules.stock import free_stock
from tracker.systems.squad.sheet import Medic, Sheet
from tracker.systems.squad.suggest.allotment import allot
from tracker.systems.squad.suggest.scoring import MedicGrade, Patient, Scoring


class _MedicSchedule:
    """The Medics, and how many more patients and Banes each can take."""

    def __init__(self, terms: Terms, crew: Sequence[Crew]) -> None:
        options, by_name = terms.options, sorted(crew, key=lambda person: (person.name, person.id))
        self.medics = {person.id: person.medic for person in by_name if person.medic}
        self.turns = {person: terms.patients_of(medic) for person, medic in self.medics.items()}
        self.surgeons = [person for person, medic in self.medics.items() if options.operates(medic)]
        self.banes = {
            person: self.turns[person] if terms.is_lockdown else options.stim_break_banes
            for person, medic in self.medics.items()
            if options.suppresses(medic)
        }
        self.needs_surgeon = terms.is_lockdown and not terms.facility

    def grade(self, medic: Medic, options: Options) -> MedicGrade:
        return MedicGrade(self.needs_surgeon and options.operates(medic), medic.tier)

    @property
    def suppressors(self) -> list[str]:
        return [person for person, banes in self.banes.items() if banes > 0]

    def call(self, among: Iterable[str]) -> str | None:
        """Take a turn from the least busy of them, if any has one left."""
        free = (medic for medic in among if self.turns.get(medic, 0) > 0)
        if person := max(free, key=lambda medic: self.turns[medic], default=None):
            self.turns[person] -= 1
        return person

    def book_chosen(self, chosen: Sequence[CareRow]) -> dict[str, CareRow]:
        """Book the Medics' turns for the GM's rows. A row that needs a ranked Medic but names none is given one."""
        rows = {}
        for row in sorted(chosen, key=lambda row: row.medic is None):
            surgery = row.remove and self.needs_surgeon
            able = self.surgeons if surgery else self.suppressors if row.suppress else []
            if isinstance(row.medic, str):
                self.call([row.medic])
            rows[row.who] = row = row.replace(medic=row.medic or self.call(able))
            if row.suppress and isinstance(row.medic, str) and row.medic in self.banes:
                self.banes[row.medic] -= 1
        return rows


def suggest_care(
    state: WorkingCampaign,
    terms: Terms,
    squad: Sequence[Sheet],
    crew: Sequence[Crew],
    chosen: Sequence[CareRow] = (),
    *,
    use_items: bool = True,
    sparing: bool = False,
) -> list[CareRow]:
    """Legal care rows, the worst hurt first. `crew` is everyone who may be called on as a Medic.

    What the `chosen` rows hold is kept. A `sparing` plan spends the weakest stock, and any other the fewest items.
    """
    # No Medic knows of a secret Wound, so it is in a plan only if the GM put it there.
    squad = sorted(map(_as_known, squad), key=lambda sheet: sheet.triage)
    schedule = _MedicSchedule(terms, crew)
    rows = {sheet.id: CareRow(who=sheet.id) for sheet in squad} | schedule.book_chosen(chosen)
    spare = free_stock(state) - Counter(item for row in chosen for item in row.items)
    spare -= Counter({item.id: item.reserve for item in state.campaign.stock})
    items = [item for item in state.campaign.stock if use_items and item.heals and spare[item.id]]
    items.sort(key=lambda item: (-(item.heals or 0), item.name))
    of_grade = defaultdict[MedicGrade, list[str]](list)
    for person, medic in schedule.medics.items():
        of_grade[schedule.grade(medic, state.options)].append(person)
    grades = sorted(of_grade)
    turns = [sum(schedule.turns[person] for person in of_grade[grade]) for grade in grades]
    patients = [
        _patient(state, schedule, sheet, rows[sheet.id]) for sheet in squad if sheet.missing or sheet.injuries
    ]
    if any(grade.operates for grade in grades):
        patients.sort(
            key=lambda patient: not patient.sheet.injuries
        )  # so that the wounded claim the surgeons first
    scoring = Scoring(terms, patients, items, grades, sparing=sparing)
    shares = allot(len(patients), [*(spare[item.id] for item in items), *turns], scoring.offers)
    for patient, share in zip(patients, shares, strict=True):
        row = rows[patient.sheet.id]
        given = tuple(items[thing].id for thing in share.takes if thing not in scoring.grades)
        called = (
            schedule.call(of_grade[scoring.grades[thing]]) for thing in share.takes if thing in scoring.grades
        )
        rows[row.who] = row.replace(items=row.items or given, medic=next(called, row.medic))
    filled = (_with_wounds(sheet, terms, schedule, rows[sheet.id]) for sheet in squad)
    return [row for row in filled if row != CareRow(who=row.who)]


def _as_known(sheet: Sheet) -> Sheet:
    """Without its secret Wounds, but with the maximum that they leave."""
    known = sheet.replace(injuries=tuple(wound for wound in sheet.injuries if not wound.secret))
    return known.replace(max_hits=sheet.max_hits + sheet.number("max_hits") - known.number("max_hits"))


def _patient(state: WorkingCampaign, schedule: _MedicSchedule, sheet: Sheet, row: CareRow) -> Patient:
    medic = state.helper(row.medic, Specialist).medic if row.medic else None
    items = (with_id(state.campaign.stock, item) for item in row.items)
    heals = tuple(item.heals for item in items if item and item.heals)
    return Patient(
        sheet, schedule.grade(medic, state.options) if medic else None, heals if row.items else None
    )


def _with_wounds(sheet: Sheet, terms: Terms, schedule: _MedicSchedule, row: CareRow) -> CareRow:
    """Add the Wounds to remove or suppress. A Medic's spare turn goes to a Bane, or else to Exhaustion."""
    medic = row.medic if isinstance(row.medic, str) else None
    wounds = sorted(sheet.injuries, key=lambda wound: not wound.effect)  # those with a known Bane first
    if not row.remove and terms.is_lockdown and (terms.facility or medic in schedule.surgeons):
        removable = [wound.id for wound in wounds if wound.id != row.suppress]
        row = row.replace(remove=tuple(removable[: terms.options.lockdown_wounds]))
    left = [wound for wound in wounds if wound.id not in row.remove and not row.suppress]
    banes = [wound.id for wound in left if terms.is_lockdown or not wound.suppressed]
    if medic is None and banes:
        medic = schedule.call(schedule.suppressors)
    if medic is None and min(sheet.exhaustion, terms.relief(medic=True)) > terms.relief(medic=False):
        medic = schedule.call(schedule.medics)
    if banes and medic and medic in schedule.suppressors:
        schedule.banes[medic] -= 1
        row = row.replace(suppress=banes[0])
    return row.replace(medic=medic)
