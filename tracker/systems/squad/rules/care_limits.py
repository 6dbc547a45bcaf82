"""Checks a worksheet's care rows against the rules, and turns them into jobs."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Annotated

from pydantic import BeforeValidator

from tracker.engine.api.working_campaign import find
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import Model, Names, Path, Ref
from tracker.engine.base.wording import counted
from tracker.engine.model.inputs import Helper
from tracker.systems.squad.jobs import Care
from tracker.systems.squad.model import Item, WorkingCampaign, with_id
from tracker.systems.squad.options import BY_TIER
from tracker.systems.squad.rules.gear import armor_of
from tracker.systems.squad.rules.hits_recovery import Terms, healing
from tracker.systems.squad.rules.specialists import acting_medic, one_every, participant
from tracker.systems.squad.rules.stock import free_stock, item_called
from tracker.systems.squad.rules.treatment import preview_care
from tracker.systems.squad.sheet import Medic, Sheet, Wound


class CareRow(Model):
    who: Ref
    medic: Helper | None = None
    items: Names = ()
    armor: Ref | None = None
    suppress: Ref | None = None
    remove: Annotated[
        Names, BeforeValidator(lambda given: [given] if isinstance(given, str) else given or ())
    ] = ()


class CarePlan:
    """Takes rows one by one, counting what they use up, and refuses the first that breaks a limit.

    `squad` holds the sheets as they will be when the break starts. Earlier work may still be cancelled, so a
    row is refused only if it is illegal both now and then. If it is illegal only then, it gets a warning.
    """

    def __init__(self, state: WorkingCampaign, terms: Terms, squad: Mapping[str, Sheet]) -> None:
        self.state, self.terms, self.squad = state, terms, squad
        self.jobs: list[Care] = []
        self.spent = Counter[str]()
        self._in_stock = free_stock(state)
        self._seen: set[str] = set()
        self._patients = Counter[str]()
        self._suppressed = Counter[str | None]()

    def add(self, row: CareRow, at: Path) -> None:
        with self.state.waivers() as waived:
            care = self._job(row, at)
        if care != Care(who=care.who):
            self.jobs.append(care.replace(waived=bool(waived)))

    def _job(self, row: CareRow, at: Path) -> Care:
        state = self.state
        sheet = participant(state, row.who, self.squad, (*at, "who"))
        if sheet.id in self._seen:
            raise Refusal(f"{sheet.name} has two rows. A patient's limits do not stack.", (*at, "who"))
        self._seen.add(sheet.id)
        care, medic = Care(who=sheet.id), None
        if row.medic is not None:
            person, medic = acting_medic(state, row.medic, self.squad, (*at, "medic"))
            turn = self._take_turn(person.id, medic, (*at, "medic"))
            after = turn * state.options.patient_takes if self.terms.is_lockdown else None
            care = care.replace(by=person.id, tier=medic.tier, after=after)
        items = [item_called(state, ref, (*at, "items")) for ref in row.items]
        armor = armor_of(sheet, row.armor, (*at, "armor")).id if row.armor else None
        care = care.replace(items=tuple(item.id for item in items), armor=armor)
        if items:
            self._check_items(sheet, care, items, (*at, "items"))
        if row.suppress:
            wound = self._wound_of(sheet, row.suppress, (*at, "suppress"))
            self._check_suppression(wound, care.by, medic, (*at, "suppress"))
            care = care.replace(suppress=wound.id)
        if row.remove:
            removals = self._removals(sheet, row, care, at)
            # A Medic's care takes effect when their turn ends, but the med-bay's only when the Lockdown does.
            if self._needs_med_bay(medic, (*at, "remove")) and medic:
                self.jobs.append(Care(who=sheet.id).removing(removals))
            else:
                care = care.removing(removals)
        return care

    def _removals(self, sheet: Sheet, row: CareRow, care: Care, at: Path) -> list[str]:
        wounds = {
            wound.id: wound for wound in (self._wound_of(sheet, ref, (*at, "remove")) for ref in row.remove)
        }
        if both := wounds.get(care.suppress or ""):
            raise Refusal(f"{both.name} is being removed, so it needs no suppressing.", (*at, "suppress"))
        most = self.state.options.lockdown_wounds
        reason = f"A Lockdown removes {counted(most, 'Wound')} from each patient."
        self.state.require(len(wounds) <= most, reason, (*at, "remove"))
        return list(wounds)

    def _wound_of(self, sheet: Sheet, ref: str, field: Path) -> Wound:
        wound = find(sheet.injuries, ref, f"Wound of {sheet.name}'s", field)
        then = with_id(self.squad[sheet.id].injuries, wound.id)
        if then is None:
            self.state.warn(f"{sheet.name}'s {wound.name} will be gone by then.")
        return wound.replace(suppressed=bool(wound.suppressed and then and then.suppressed))

    def _take_turn(self, person: str, medic: Medic, at: Path) -> int:
        self._patients[person] += 1
        most = self.terms.patients_of(medic)
        options = self.state.options
        basis = (
            one_every(options.patient_takes)
            if self.terms.is_lockdown
            else BY_TIER.with_values(options.stim_break_patients, dict(medic))
        )
        reason = (
            f"{self.state.person(person).name} can treat {counted(most, 'patient')}{basis and f': {basis}'}."
        )
        self.state.require(self._patients[person] <= most, reason, at)
        return self._patients[person]

    def _check_items(self, sheet: Sheet, care: Care, items: Sequence[Item], at: Path) -> None:
        state, terms = self.state, self.terms
        most = f"{counted(terms.items, 'consumable')} in a {terms.title}"
        state.require(len(items) <= terms.items, f"{sheet.name} can have only {most}.", at)
        for item_type, uses in Counter(item.type.casefold() for item in items).items():
            state.require(uses == 1, f"{sheet.name} can have only one item of the type {item_type}.", at)
        for item in items:
            self.spent[item.id] += 1
            free = self._in_stock[item.id]
            shortage = f"The stock has {f'only {free}' if free else 'no'} {item.name} to spare."
            state.require(self.spent[item.id] <= free, shortage, at)
        then = self.squad[sheet.id]
        unlocked = sheet.replace(locks=tuple(filter(then.locked, sheet.locks)))
        faults = preview_care(state, unlocked, terms, care).unused
        planned = preview_care(state, then, terms, care)
        for fault in faults:
            state.require(False, fault, at)
        for fault in () if faults else planned.unused:
            state.warn(f"By then, {fault}")
        if planned.healing.items and healing(then, terms, care.tier, ()).gain == planned.healing.gain:
            state.warn(f"{sheet.name} would regain as much without a healing item.")

    def _check_suppression(self, wound: Wound, by: str | None, medic: Medic | None, at: Path) -> None:
        options = self.state.options
        reason = f"Suppressing a Bane takes a Medic of Rank {options.suppress_rank} or more."
        self.state.require(options.suppresses(medic), reason, at)
        if not self.terms.is_lockdown:  # a Lockdown's start ends every earlier suppression
            self.state.require(not wound.suppressed, f"The Bane of {wound.name} is already suppressed.", at)
            self._suppressed[by] += 1
            banes = "one Bane" if options.stim_break_banes == 1 else f"{options.stim_break_banes} Banes"
            reason = f"A Medic suppresses {banes} in a Stim Break."
            self.state.require(self._suppressed[by] <= options.stim_break_banes, reason, at)

    def _needs_med_bay(self, medic: Medic | None, at: Path) -> bool:
        """Whether the med-bay must remove the Wound, for want of a Trauma Surgeon. Refuses if neither can."""
        if not self.state.require(self.terms.is_lockdown, "No Wound is removed in a Stim Break.", at):
            return False
        if self.state.options.operates(medic):
            return False
        rank = self.state.options.surgery_rank
        reason = f"Removing a Wound takes a Medic of Rank {rank} or more, or a med-bay."
        return self.state.require(self.terms.facility, reason, at)
