"""The steps `amend` and `strike`."""

from pydantic import Field

from tracker.engine.api.system import System
from tracker.engine.base.refusal import Refusal, validated
from tracker.engine.base.values import Flag, Positive, Step
from tracker.engine.base.wording import counted
from tracker.engine.model.inputs import Inputs
from tracker.session.eraser import Eraser
from tracker.session.session import Session

_ALTERNATIVES = {
    "advance": {"by", "to", "next_event"},
    "remind": {"after", "at"},
    "condition": {"damage", "heal"},
}
"""Inputs of which a step takes only one."""


class Strike(Inputs):
    back: Positive
    strike_misfits: Flag = False


class Amend(Strike):
    changes: Step = Field(alias="with")


def erase(session: Session, step: Step) -> tuple[str, ...]:
    """Take one of the two steps, and return its warnings. Raises a Refusal, and then nothing has changed."""
    model = Amend if step["do"] == "amend" else Strike
    given = validated(model, {key: value for key, value in step.items() if key != "do"})
    eraser = Eraser.back(session, given.back)
    replay, place = eraser.replay, eraser.place
    first, *rest = replay.played[place].steps
    instead = [_changed(session.system, first, given), *rest] if isinstance(given, Amend) else []
    amendment = replay.amended(place, instead, anyway=given.anyway)
    complaints = [replay.complaint(misfit) for misfit in amendment.misfits]
    if complaints and not given.strike_misfits:
        back = replay.steps_after(amendment.misfits[0].place) + 1
        more = f", with {counted(len(complaints) - 1, 'more misfit')} after it" if complaints[1:] else ""
        raise Refusal(f"{complaints[0]} It is {back} back{more}. Give “strike_misfits” to drop such steps.")
    eraser.commit(amendment)
    warnings = amendment.standing[place].outcome.warnings if instead else ()
    return (*warnings, *(f"{complaint} It is struck too." for complaint in complaints))


def _changed(system: System, step: Step, given: Amend) -> Step:
    """The step with the changes made. Null removes an input, and so does giving one of its alternatives."""
    changes = given.changes | given.model_dump(include=set(Inputs.model_fields), exclude_defaults=True)
    if not changes:
        raise Refusal("Say which inputs change.", "with", "missing")
    if changes.get("do", step["do"]) != step["do"]:
        raise Refusal("A step cannot become one of another kind. Strike it, and enter the other.", "with")
    gone = {key for key, value in changes.items() if value is None and key in step}
    gone |= _displaced(system, step, changes) - changes.keys()
    return {key: value for key, value in (step | changes).items() if key not in gone}


def _displaced(system: System, step: Step, changes: Step) -> set[str]:
    given = {key for key, value in changes.items() if value is not None}
    if step["do"] == "answer" and changes.get("choice", "extend") != "extend":
        return {"by"}
    if step["do"] == system.injuries.action and "roll" in given and "roll" not in step:
        return {"name"}
    alternatives = _ALTERNATIVES.get(step["do"], set())
    return alternatives if alternatives & given else set()
