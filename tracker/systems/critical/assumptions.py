"""What a forecast supposes: that each test which an injury waits on is passed, on the quickest roll."""

from collections import defaultdict

from tracker.engine.api.goals import Assumption
from tracker.engine.base.values import Step
from tracker.engine.model.house_rules import dice_of
from tracker.systems.critical.model import Care, Injury, Sheet, WorkingCampaign, care_of
from tracker.systems.critical.rules.care import GRADES
from tracker.systems.critical.rules.supplies import supplies
from tracker.systems.critical.rules.treatment import counts_as_procedure

_SUCCESS = {"success": True}
_ANY_HEALER = {"name": "A healer", "expertises": ["Surgery"]}


def assume(state: WorkingCampaign, sheet: Sheet) -> Assumption | None:
    for injury in sheet.injuries:
        if injury.recovery is None and not injury.permanent:
            return Assumption(None, _awaited(sheet))
    for prompt in state.prompts:
        if prompt.work:
            work = state.work[prompt.work]
            step: Step = {"do": "answer", "prompt": prompt.id, "result": _SUCCESS}
            # The result of a rest, or of care for an injury that is recovering already, moves no date.
            if any(hurt.id == work.injury and not hurt.can_recover for hurt in sheet.injuries):
                return Assumption(step, f"{sheet.name}'s {work.title} succeeds", hopeful=True)
            return Assumption(step)
    booked: defaultdict[str | None, list[Care]] = defaultdict(list)
    for care in care_of(state, sheet.id):
        booked[care.injury].append(care)
    waiting = (injury for injury in sheet.injuries if not injury.can_recover)
    return next(
        filter(None, (_next_test(state, sheet, injury, booked[injury.id]) for injury in waiting)), None
    )


def _awaited(sheet: Sheet) -> str:
    """With no date to give, what threatens life is named first."""
    if any(injury.unstable for injury in sheet.injuries):
        return "Stabilization"
    if any(injury.timer or injury.awaits_surgery for injury in sheet.injuries):
        return "surgery"
    return "Treatment"


def _next_test(state: WorkingCampaign, sheet: Sheet, injury: Injury, booked: list[Care]) -> Assumption | None:
    surgery = [care for care in booked if injury.to_survive and counts_as_procedure(care.kind, injury)]
    surgery_in_time = any(injury.deadline is None or care.end <= injury.deadline for care in surgery)
    step: Step = {"healer": _ANY_HEALER, "who": sheet.id, "injury": injury.id, "result": _SUCCESS}
    step |= {"anyway": True} if supplies(state) else {}  # an earliest date supposes that they are found
    if injury.unstable and not surgery_in_time:
        step |= {"do": "stabilize", "hours": dice_of(state.options.surgery_within_hours).highest}
        return Assumption(step, f"{sheet.name} is stabilized", hopeful=True)
    if injury.awaits_surgery and not surgery:
        kind = f"{injury.procedure}_treatment"
    elif injury.needs_treatment and not booked:
        kind = "treatment"
    else:
        return None
    grade = GRADES[kind]
    step |= {"do": kind, "takes": f"{grade.dice(state).lowest} {grade.unit}"}
    return Assumption(step, f"{sheet.name}'s {grade.title} succeeds", hopeful=True)
