"""Exhaustion, Psych, Conditions and reduced attributes."""

from tracker.engine.inputs import Inputs
from tracker.engine.journal import moved
from tracker.engine.refusal import Refusal
from tracker.engine.values import Name, Ref, Whole
from tracker.engine.wording import listed, quoted
from tracker.systems.squad.model import Game
from tracker.systems.squad.sheet import Reduction, Sheet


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
    by_attribute = {one.attribute.casefold(): one for one in sheet.reductions}
    old = by_attribute.get(more.attribute.casefold())
    by_attribute[more.attribute.casefold()] = old.but(by=old.by + more.by) if old else more
    return tuple(by_attribute.values())


def afflict(game: Game, step: Afflict) -> None:
    sheet = game.character(step.who)
    if not (step.exhaustion or step.psych or step.condition or step.reduction):
        raise Refusal("Give Exhaustion, Psych, a Condition or a reduction.", "exhaustion", "missing")
    after = sheet.but(exhaustion=sheet.exhaustion + step.exhaustion, psych=sheet.psych + step.psych)
    lines = [
        moved("Exhaustion", sheet.exhaustion, after.exhaustion, up_is_good=False),
        moved("Psych", sheet.psych, after.psych, up_is_good=False),
    ]
    if step.condition:
        after = after.but(conditions=(*_but_for(sheet.conditions, step.condition), step.condition))
        lines.append(("warning", f"Condition: {step.condition}"))
    if step.reduction:
        after = after.but(reductions=_reduced(sheet, step.reduction))
        lines.append(("warning", f"{step.reduction.attribute} −{step.reduction.by}"))
    game.put(after)
    game.log(f"{sheet.name} is afflicted.", *lines, about=[sheet])


def nothing_to_clear(game: Game, sheet: Sheet) -> str:
    burdened = sheet.conditions or sheet.reductions or sheet.locks
    return "" if burdened else f"{sheet.name} has no Condition, reduction or locked item type."


def clear(game: Game, step: Clear) -> None:
    sheet = game.character(step.who)
    attributes = tuple(one.attribute for one in sheet.reductions)
    asked = (
        ("condition", step.condition, sheet.conditions, "Condition"),
        ("attribute", step.attribute, attributes, "reduction of"),
        ("item_type", step.item_type, sheet.locks, "lock on"),
    )
    ended = []
    for field, name, held, what in asked:
        if name and _but_for(held, name) == held:
            raise Refusal(f"{sheet.name} has no {what} {quoted(name)}.", field)
        if name:
            ended.append(f"the {what} {name}")
    if not ended:
        raise Refusal("Say what to clear.", "condition", "missing")
    still_reduced = _but_for(attributes, step.attribute or "")
    game.put(
        sheet.but(
            conditions=_but_for(sheet.conditions, step.condition or ""),
            reductions=tuple(one for one in sheet.reductions if one.attribute in still_reduced),
            locks=_but_for(sheet.locks, step.item_type or ""),
        )
    )
    game.log(f"{sheet.name} is rid of {listed(ended)}.", about=[sheet])
