"""What the care plan knows of Critical Injuries: each treatment that is needed, and who could give it."""

from collections.abc import Iterator, Sequence

from tracker.engine.actions.care.step import care_plan
from tracker.engine.api.care import Candidate, CareNeed, CareRules, Stake, Stock, key_of
from tracker.engine.base.durations import HOUR, MINUTE
from tracker.engine.base.odds import Odds, certain, rolled
from tracker.engine.model.house_rules import dice_of
from tracker.systems.critical.model import PROCEDURES, SKILLS, Care, Injury, Sheet, WorkingCampaign, care_of
from tracker.systems.critical.rules.care import GRADES
from tracker.systems.critical.rules.health import recent_losses
from tracker.systems.critical.rules.supplies import supplies
from tracker.systems.critical.rules.treatment import counts_as_procedure

_WITHOUT_SUPPLIES = {"supplies": False}


def _unfit(state: WorkingCampaign, sheet: Sheet) -> str:
    """Ruling: the text lets anyone try, but the plan asks nothing of the dying."""
    if any(injury.timer or injury.awaits_surgery for injury in sheet.injuries):
        return "dying"
    if any(care.is_procedure for care in care_of(state, sheet.id)):
        return "booked for surgery"
    return "" if sheet.health else "at 0 Health"


def _stock(state: WorkingCampaign) -> Stock | None:
    return Stock(counter.name, counter.value) if (counter := supplies(state)) else None


def _needs(state: WorkingCampaign, patients: Sequence[Sheet], healers: Sequence[Sheet]) -> Iterator[CareNeed]:
    needs = _Needs(state, healers)
    for sheet in patients:
        booked = care_of(state, sheet.id)
        for injury in sheet.injuries:
            yield from needs.of_injury(sheet, injury, [care for care in booked if care.injury == injury.id])
        if all(care.kind != "field_treatment" for care in booked):
            yield from needs.field_treatment(sheet)


def _able(healers: Sequence[Sheet], skill: str) -> dict[str, Candidate]:
    return {
        sheet.id: Candidate(sheet.number(skill), f"{SKILLS[skill]} {sheet.number(skill)}")
        for sheet in healers
    }


class _Needs:
    def __init__(self, state: WorkingCampaign, healers: Sequence[Sheet]) -> None:
        self._state, self._cost = state, state.options.supplies_per_test
        self._first_aid, self._medicine = _able(healers, "first_aid"), _able(healers, "medicine")
        self._patients = {
            sheet.id for sheet in healers if any(injury.needs_procedure for injury in sheet.injuries)
        }
        self._experts = _able([sheet for sheet in healers if sheet.expertises], "medicine")

    def _length(self, kind: str) -> Odds:
        return rolled(GRADES[kind].dice(self._state), HOUR if GRADES[kind].unit == "hours" else MINUTE)

    def _from_now(self, instant: int | None) -> Odds | None:
        return None if instant is None else certain(instant - self._state.now)

    def field_treatment(self, sheet: Sheet) -> Iterator[CareNeed]:
        """Each loss has its own window, so the chance of being in time is the share that can still be treated."""
        if losses := recent_losses(sheet, self._state.now):
            amount = sum(loss.amount for loss in losses)
            yield CareNeed(
                {"do": "field_treatment", "who": sheet.id},
                "Field Treatment",
                Stake.WINDOW,
                f"or {amount} Health must wait for rest",
                self._first_aid,
                self._length("field_treatment"),
                start_by=Odds((loss.closes_at - self._state.now, loss.amount) for loss in losses),
                gravity=amount,
                same_form="",
                supplies=self._cost,
                without_supplies=_WITHOUT_SUPPLIES,
            )

    def of_injury(self, sheet: Sheet, injury: Injury, booked: Sequence[Care]) -> Iterator[CareNeed]:
        if injury.unstable:
            yield self._stabilization(sheet, injury)
        surgery = None
        if injury.needs_procedure and not any(self._is_in_time(care, injury) for care in booked):
            yield (surgery := self._procedure(sheet, injury, PROCEDURES[injury.needs_procedure]))
        # A procedure serves as the Treatment too.
        covered = booked or (surgery and (surgery.candidates or injury.awaits_surgery))
        if injury.needs_treatment and not covered:
            yield CareNeed(
                {"do": "treatment", "who": sheet.id, "injury": injury.id},
                f"Treatment for {injury.name}",
                Stake.RECOVERY,
                "or it does not start to heal",
                self._medicine,
                self._length("treatment"),
                gravity=injury.recovery.length if injury.recovery else 0,
                same_form="",
                supplies=self._cost,
            )

    def _is_in_time(self, care: Care, injury: Injury) -> bool:
        needed_at = care.end if self._state.options.timer_runs_in_surgery else care.start
        late = injury.awaits_surgery and injury.stabilized and needed_at > (injury.deadline or needed_at)
        return counts_as_procedure(care.kind, injury) and not late

    def _stabilization(self, sheet: Sheet, injury: Injury) -> CareNeed:
        return CareNeed(
            {"do": "stabilize", "who": sheet.id, "injury": injury.id},
            f"Stabilization for {injury.name}",
            Stake.LIFE,
            "or dies",
            self._first_aid,
            end_by=self._from_now(injury.deadline),
            same_form="before surgery" if injury.needs_surgery_to_live else "",
            supplies=self._cost,
            without_supplies=_WITHOUT_SUPPLIES,
        )

    def _procedure(self, sheet: Sheet, injury: Injury, kind: str) -> CareNeed:
        expert = kind == "extraordinary_treatment"
        surgeons = self._experts if expert else self._medicine
        if not injury.awaits_surgery and surgeons.keys() - self._patients:
            # Those who need surgery themselves operate only to save a life, or if nobody else can.
            surgeons = {healer: able for healer, able in surgeons.items() if healer not in self._patients}
        need = CareNeed(
            {"do": kind, "who": sheet.id, "injury": injury.id},
            f"{GRADES[kind].title} for {injury.name}",
            Stake.RECOVERY,
            "nothing lasting is at stake",
            {healer: able for healer, able in surgeons.items() if healer != sheet.id},
            self._length(kind),
            holds_patient=True,
            same_form="",
            supplies=self._cost,
            lacking="Nobody fit has a medical Expertise" if expert else "Nobody is fit to operate",
            outsider={"expertises": ["Surgery"]} if expert else None,
        )
        if injury.awaits_surgery:
            return self._to_survive(need._replace(stake=Stake.LIFE, loss="or dies"), injury)
        if injury.consequence:
            loss, heals = f"or is left with {injury.consequence}", self._from_now(injury.recovers_at)
            return need._replace(stake=Stake.LASTING_HARM, loss=loss, end_by=heals)
        return need

    def _to_survive(self, need: CareNeed, injury: Injury) -> CareNeed:
        options, deadline = self._state.options, self._from_now(injury.deadline)
        if injury.unstable:
            dice = dice_of(options.surgery_within_hours)
            deadline = rolled(dice, HOUR)
            need = need._replace(by=f"in {dice} hours", after=key_of(need.step | {"do": "stabilize"}))
        return (
            need._replace(end_by=deadline)
            if options.timer_runs_in_surgery
            else need._replace(start_by=deadline)
        )


CARE_PLAN = care_plan(CareRules(_needs, _unfit, _stock))
