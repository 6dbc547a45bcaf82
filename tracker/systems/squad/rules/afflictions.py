"""Exhaustion, Psych, Conditions and reduced attributes."""

from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import Name, Ref, Whole
from tracker.engine.base.wording import listed, quoted
from tracker.engine.model.campaign import Named
from tracker.engine.model.inputs import Inputs
from tracker.engine.model.journal import moved
from tracker.engine.simulation.conditions import course, doses
from tracker.systems.squad.model import WorkingCampaign
from tracker.systems.squad.sheet import HITS, LEAVE_KIND, Reduction, Sheet


class Afflict(Inputs):
    who: Ref
    exhaustion: Whole = 0
    psych: Whole = 0
    condition: Name | None = None
    reduction: Reduction | None = None


class Clear(Inputs):
    who: Ref
    condition: Name | None = None
    attribute: Name | None = None
    item_type: Name | None = None


def _but_for(names: tuple[str, ...], name: str) -> tuple[str, ...]:
    return tuple(other for other in names if other.casefold() != name.casefold())


def _reduced(sheet: Sheet, more: Reduction) -> tuple[Reduction, ...]:
    """Reductions of one attribute add up."""
    by_attribute = {reduction.attribute.casefold(): reduction for reduction in sheet.reductions}
    old = by_attribute.get(more.attribute.casefold())
    by_attribute[more.attribute.casefold()] = old.replace(by=old.by + more.by) if old else more
    return tuple(by_attribute.values())


def afflict(state: WorkingCampaign, step: Afflict) -> None:
    sheet = state.character(step.who)
    if not (step.exhaustion or step.psych or step.condition or step.reduction):
        raise Refusal("Give Exhaustion, Psych, a Condition or a reduction.", "exhaustion", "missing")
    after = sheet.replace(exhaustion=sheet.exhaustion + step.exhaustion, psych=sheet.psych + step.psych)
    lines = [
        moved("Exhaustion", sheet.exhaustion, after.exhaustion, up_is_good=False),
        moved("Psych", sheet.psych, after.psych, up_is_good=False),
    ]
    if step.reduction:
        after = after.replace(reductions=_reduced(sheet, step.reduction))
        lines.append(("warning", str(step.reduction)))
    about: list[Named] = [state.put(after)]
    if step.condition:
        terms = doses.terms_for(state, sheet, step.condition)
        about.append(condition := doses.start(state, sheet.id, terms.replace(ends_with=LEAVE_KIND)))
        lines += [("warning", f"Condition: {condition.name}"), HITS.moved(sheet, state.party[sheet.id])]
    gains = (
        step.exhaustion and f"{step.exhaustion} Exhaustion",
        step.psych and f"{step.psych} Psych",
        step.reduction and f"reduced {step.reduction.attribute}",
        step.condition and "a Condition",
    )
    state.log(f"{sheet.name} suffers {listed(gain for gain in gains if gain)}.", *lines, about=about)


def nothing_to_clear(state: WorkingCampaign, sheet: Sheet) -> str:
    burdened = sheet.reductions or sheet.locks
    return "" if burdened else f"{sheet.name} has no reduction or locked item type."


def clear(state: WorkingCampaign, step: Clear) -> None:
    sheet = state.character(step.who)
    attributes = tuple(reduction.attribute for reduction in sheet.reductions)
    asked = (
        ("attribute", step.attribute, attributes, "reduction of"),
        ("item_type", step.item_type, sheet.locks, "lock on"),
    )
    ended, condition = [], course.condition_called(sheet, step.condition or "")
    if step.condition and not condition:
        raise Refusal(f"{sheet.name} has no Condition {quoted(step.condition)}.", "condition")
    for field, name, held, what in asked:
        if name and _but_for(held, name) == held:
            raise Refusal(f"{sheet.name} has no {what} {quoted(name)}.", field)
        if name:
            ended.append(f"the {what} {name}")
    if not (ended or condition):
        raise Refusal("Say what to clear.", "condition", "missing")
    if ended:
        still_reduced = _but_for(attributes, step.attribute or "")
        reductions = tuple(
            reduction for reduction in sheet.reductions if reduction.attribute in still_reduced
        )
        state.put(sheet.replace(reductions=reductions, locks=_but_for(sheet.locks, step.item_type or "")))
        state.log(f"{sheet.name} is rid of {listed(ended)}.", about=[sheet])
    if condition:
        course.end(state, sheet.id, condition)
