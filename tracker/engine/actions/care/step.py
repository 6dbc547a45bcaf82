"""The step that carries out a care plan. It holds ordinary steps, so that they are one change to undo or amend."""

from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from tracker.engine.api.action import Action
from tracker.engine.api.care import CareRules
from tracker.engine.api.system import System
from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import MAX_LIST, Json
from tracker.engine.model.inputs import Inputs
from tracker.engine.simulation.play import perform
from tracker.engine.views.care.needs import anyone_needs_care

if TYPE_CHECKING:
    from tracker.engine.forms.form import Form

CARE_PLAN = "care_plan"
NOBODY_NEEDS_CARE = "Nobody needs care."


class CarePlan(Inputs):
    treatments: Annotated[tuple[dict[str, Json], ...], Field(max_length=MAX_LIST)] = ()
    """Steps that each name a healer. A healer who has several gives them one after another, in this order."""


@dataclass(frozen=True, eq=False)
class CarePlanAction(Action[WorkingCampaign, CarePlan]):
    rules: CareRules = field(kw_only=True)


def care_plan(rules: CareRules, key: str = "C") -> CarePlanAction:
    """The action that gives a game its care plan."""
    return CarePlanAction(
        CARE_PLAN,
        "Care plan",
        CarePlan,
        _carry_out,
        partial(_form, rules),
        "campaign",
        key=key,
        button=True,
        unavailable=lambda state, _sheet: "" if anyone_needs_care(state, rules) else NOBODY_NEEDS_CARE,
        rules=rules,
    )


def care_rules(system: System) -> CareRules | None:
    """None for a game that has no care plan."""
    return next((action.rules for action in system.actions if isinstance(action, CarePlanAction)), None)


def _carry_out(state: WorkingCampaign, step: CarePlan) -> None:
    if not step.treatments:
        raise Refusal("Type the rolls of each treatment that has a healer.", "treatments", "missing")
    shared = {"if_busy": step.if_busy or "queue"} | ({"anyway": True} if step.anyway else {})
    for place, treatment in enumerate(step.treatments):
        try:
            if treatment.get("healer") is None:
                raise Refusal("Each treatment of a care plan names its healer.", "healer")
            perform(state, shared | treatment)
        except Refusal as refusal:
            refusal.field = ("treatments", place, *refusal.field)
            raise


def _form(rules: CareRules, form: "Form", state: WorkingCampaign) -> None:
    from tracker.engine.actions.care.board import care_plan_form  # not needed until the dialog opens

    care_plan_form(rules, form, state)
