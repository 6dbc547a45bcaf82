"""The care plan as it stands in the dialog: the planner's choices around the GM's own, with the rolls so far."""

from collections.abc import Sequence
from contextlib import suppress

from tracker.engine.actions.care.rows import NOBODY, PLACE, PlanRow, row_values
from tracker.engine.api.care import Candidate, CareNeed, CareRules
from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.odds import Odds, certain
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import Step
from tracker.engine.forms.form import Form
from tracker.engine.simulation.play import perform
from tracker.engine.simulation.work import bookings
from tracker.engine.views.care.aims import chance_in_time, length_for
from tracker.engine.views.care.needs import Healer, Ward, free_in, ward_of
from tracker.engine.views.care.planner import plan, short_of_supplies

LEFT_OUT = "Left out"
_TOO_LATE = "Nobody can be in time"


class CareDraft:
    """Care that takes no time is played first, on a copy, since its results can move the deadlines of the rest."""

    def __init__(self, rules: CareRules, form: Form, state: WorkingCampaign) -> None:
        self.state, self.ward = state, ward_of(state, rules)
        self.rows = [PlanRow(need, row_values(form, state, need)) for need in self.ward.needs]
        self.steps: list[Step] = []
        """Those of the rows that are complete, in the order in which they are played."""
        at_once = [row for row in self.rows if row.need.length is None]
        timed = [row for row in self.rows if row.need.length is not None]
        ward, pending = self.ward, self.rows
        short = self._assign(state, ward, pending)
        self._lay_out(state, at_once, short)
        if self.steps and timed:
            state = self._after_the_steps()
            ward = ward_of(state, rules)
            open_needs = {need.key: need for need in ward.needs}
            for row in timed:
                row.need, row.moot = open_needs.get(row.need.key, row.need), row.need.key not in open_needs
            pending = [row for row in self.rows if not row.step]
            short = self._assign(state, ward, pending)
        if [row for row in timed if row.trouble == _TOO_LATE and row.keep_in_place()]:
            short = self._assign(state, ward, pending)
        while clash := next((row for row in reversed(timed) if _patient_is_at_work(state, row, timed)), None):
            clash.waits_for = f"{state.party[clash.need.patient].name} to finish treating the others"
            short = self._assign(state, ward, pending)
        self._lay_out(state, timed, short)

    def steps_to_try(self) -> list[Step]:
        """While rolls are missing, only what the GM has typed is tried, which is enough to show a mistake."""
        if all(row.step or row.healer == NOBODY for row in self.rows):
            return self.steps
        untouched = {id(row.step) for row in self.rows if row.is_blank}
        return [step for step in self.steps if id(step) not in untouched]

    def _after_the_steps(self) -> WorkingCampaign:
        trial: WorkingCampaign = WorkingCampaign(self.state.system, self.state.campaign)
        trial.keeps_journal = False
        with suppress(Refusal):  # which the dialog shows, when it tries the whole plan
            for step in self.steps:
                perform(trial, step | {"anyway": True})
            return trial
        return self.state

    def _lay_out(self, state: WorkingCampaign, rows: Sequence[PlanRow], short: set[str]) -> None:
        blank_forms: dict[object, Form] = {}
        for row in sorted(rows, key=lambda row: row.span[0]):
            if row.healer != NOBODY:
                row.lay_out(state, blank_forms, supplied=row.need.key not in short)
            if row.step:
                self.steps.append(row.step)

    def _assign(self, state: WorkingCampaign, ward: Ward, rows: Sequence[PlanRow]) -> set[str]:
        """Give each row its healer and its time. Returns the keys of those that must go without supplies."""
        healers, needs, pinned = dict(ward.healers), [], {}
        for place, row in enumerate(rows):
            row.healer, row.trouble, row.chance, row.span = NOBODY, self._held_back(row), 0, (0, 0, 0)
            need = _with_length(row.need, row.rolled_length(state))
            if row.trouble:
                need = need._replace(candidates={})
            elif (chosen := row.chosen) is not None:
                # An outsider is never busy, so each of their treatments has a lane to itself.
                known = isinstance(chosen, str) and chosen in state.party
                pinned[place] = lane = chosen if known else f"outsider {place}"
                healers.setdefault(lane, Healer(free_in(state, lane)))
                need = need._replace(candidates={lane: need.candidates.get(lane, Candidate(0))})
            needs.append(need)
        ward = Ward(tuple(needs), healers, ward.supplies)
        lanes = plan(ward, pinned).lanes
        for healer, places in lanes.items():
            ordered = sorted(places, key=lambda place: rows[place].values.get(PLACE) or 0)
            for place in ordered:
                rows[place].healer = rows[place].chosen if place in pinned else healer
            _time_lane([(rows[place], needs[place]) for place in ordered], healer, healers[healer].free_in)
        given = [place for places in lanes.values() for place in places]
        for place, row in enumerate(rows):
            if row.healer == NOBODY and not row.trouble:
                row.trouble = _why_nobody(ward, place, given)
        return {rows[place].need.key for place in short_of_supplies(ward, given)}

    def _held_back(self, row: PlanRow) -> str:
        if row.moot:
            return "No longer needed"
        if row.chosen == NOBODY:
            return LEFT_OUT
        first = next((other for other in self.rows if other.need.key == row.need.after), None)
        if first and row.chosen is None and (first.step or first.chosen == NOBODY):
            row.waits_for = first.need.text
        return f"Waits for {row.waits_for}" if row.waits_for else ""


def _patient_is_at_work(state: WorkingCampaign, row: PlanRow, rows: Sequence[PlanRow]) -> bool:
    """Whether the planner has put someone under the knife while they may still be treating others."""
    if not row.need.holds_patient or row.healer == NOBODY or row.chosen is not None:
        return False
    patient = row.need.patient
    booked = (work.end - state.now for work in bookings(state, patient) if not work.is_rest)
    planned = (other.span[2] for other in rows if other.healer == patient)
    return any(end > row.span[0] for end in (*booked, *planned))


def _with_length(need: CareNeed, rolled: Odds | None) -> CareNeed:
    if rolled is None or need.length is None:
        return need
    candidates = {healer: able._replace(length=None) for healer, able in need.candidates.items()}
    return need._replace(length=rolled, candidates=candidates)


def _time_lane(lane: Sequence[tuple[PlanRow, CareNeed]], healer: str, wait: int) -> None:
    before, clock, latest = [certain(wait)], float(wait), wait
    for row, need in lane:
        length = length_for(need, healer)
        row.chance = chance_in_time(need, before, length)
        if length:
            row.exact_start = clock == latest
            row.span = (clock, clock + length.mean, latest + length.highest)
            clock, latest = clock + length.mean, latest + length.highest
            before.append(length)


def _why_nobody(ward: Ward, place: int, given: Sequence[int]) -> str:
    need = ward.needs[place]
    if not need.candidates:
        return need.lacking
    short = short_of_supplies(ward, (*given, place))
    if ward.supplies and any(ward.needs[other].without_supplies is None for other in short):
        return f"Not enough {ward.supplies.name}"
    reserve = next(filter(None, (ward.healers[healer].reserve for healer in need.candidates)), None)
    return f"Nobody has the {reserve.name} left" if need.effort and reserve else _TOO_LATE
