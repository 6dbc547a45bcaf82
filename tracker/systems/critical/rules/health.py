"""Losing and regaining Health, the time in which a loss can still be treated, and Bleeding."""

from collections.abc import Container, Iterable, Iterator

from tracker.engine.actions import harm
from tracker.engine.api.system_parts import OpenEffect, Recurring
from tracker.engine.base.values import Number, Ref
from tracker.engine.model.countdown import shifted
from tracker.engine.model.display import Event
from tracker.engine.model.inputs import Inputs
from tracker.engine.model.journal import moved
from tracker.engine.simulation.work import disturb
from tracker.systems.critical.model import HEALTH, Care, Loss, Sheet, WorkingCampaign, care_of
from tracker.systems.critical.rules.recovery import ReopeningHarm, reopen_struck


class Damage(ReopeningHarm, harm.Damage):
    pass


def recent_losses(sheet: Sheet, now: int) -> tuple[Loss, ...]:
    """The losses whose window is still open, or closes now. They never total more than is missing."""
    losses = [loss for loss in sheet.losses if now <= loss.closes_at]
    return after_healing(losses, max(sum(loss.amount for loss in losses) - sheet.missing, 0))


def treatable(sheet: Sheet, now: int) -> int:
    """Health that Field Treatment can still restore."""
    return sum(loss.amount for loss in recent_losses(sheet, now))


def after_healing(
    losses: Iterable[Loss], amount: int, only: Container[str] | None = None
) -> tuple[Loss, ...]:
    """The losses after that much healing, which mends the oldest first."""
    left = []
    for loss in losses:
        healed = min(amount, loss.amount) if only is None or loss.id in only else 0
        amount -= healed
        if healed < loss.amount:
            left.append(loss.replace(amount=loss.amount - healed))
    return tuple(left)


def _still_treatable(state: WorkingCampaign, sheet: Sheet) -> list[Loss]:
    """The losses to keep on the sheet: recent ones, and older ones that a Field Treatment under way covers."""
    covered = {loss for care in care_of(state, sheet.id) for loss in care.covers or ()}
    return [loss for loss in sheet.losses if state.now <= loss.closes_at or loss.id in covered]


def hurt(state: WorkingCampaign, sheet: Sheet, amount: int, at: int) -> Sheet:
    lost, losses = min(amount, sheet.health), _still_treatable(state, sheet)
    window = state.options.treatable_for
    covering = [
        care for care in care_of(state, sheet.id) if at < state.now and _began_in_time(care, at, window)
    ]
    if lost and (covering or state.now - at <= window):
        loss = Loss(id=state.new_id("l"), at=at, amount=lost, treatable_for=window)
        losses = sorted((*losses, loss), key=lambda loss: loss.at)
        for care in covering:
            state.work[care.id] = care.replace(covers=(*(care.covers or ()), loss.id))
    return state.put(sheet.replace(health=sheet.health - lost, losses=tuple(losses)))


def _began_in_time(care: Care, at: int, window: int) -> bool:
    """Whether this Field Treatment covers a loss that happened at that time but is being entered late."""
    by_the_rule = care.kind == "field_treatment" and care.covers is not None
    return by_the_rule and care.begun and 0 <= care.start - at <= window


def restore(state: WorkingCampaign, sheet: Sheet, amount: int) -> Sheet:
    after = HEALTH.changed(sheet, max(amount, 0))
    losses = after_healing(_still_treatable(state, sheet), after.health - sheet.health)
    return state.put(after.replace(losses=losses))


def damage(state: WorkingCampaign, step: Damage) -> None:
    sheet = state.character(step.who)
    hurt(state, sheet, step.amount, state.now - step.ago)
    harm.tell_of_damage(state, sheet, step)
    reopen_struck(state, sheet.id, step)
    disturb(state, sheet.id, step)


def remembers_harm_for(state: WorkingCampaign) -> int:
    return state.options.treatable_for


def events(sheet: Sheet) -> Iterator[Event]:
    for injury in sheet.injuries:
        yield from injury.events()
    for loss in sheet.losses:
        yield Event(loss.closes_at, "window", f"last chance to treat {loss.amount} Health")


def shift(sheet: Sheet, by: int) -> Sheet:
    """Move the sheet's timers. Treatment windows still close for the dead, so reviving someone reopens none."""
    return shifted(sheet, by).replace(losses=sheet.losses) if sheet.dead else shifted(sheet, by)


class Bleed(Inputs):
    who: Ref
    by: Number


def bleed(state: WorkingCampaign, step: Bleed) -> None:
    sheet = state.character(step.who)
    after = state.put(sheet.replace(bleeding=max(sheet.bleeding + step.by, 0)))
    change = moved("Bleeding", sheet.bleeding, after.bleeding, up_is_good=False)
    if not after.bleeding:
        news = "stops Bleeding" if change else "is not Bleeding"
    else:
        news = (
            "is still Bleeding"
            if step.by <= 0
            else "is Bleeding worse"
            if sheet.bleeding
            else "starts Bleeding"
        )
    state.log(f"{sheet.name} {news}.", change, about=[sheet])


def damage_each_round(state: WorkingCampaign, sheet: Sheet) -> int:
    return sheet.bleeding * state.options.bleeding_damage


def recurring(state: WorkingCampaign, sheet: Sheet) -> Iterator[Recurring]:
    if amount := damage_each_round(state, sheet):
        yield Recurring("Bleeding", state.options.round_seconds, -amount)


def open_effects(state: WorkingCampaign, sheet: Sheet) -> Iterator[OpenEffect]:
    if sheet.bleeding:
        yield OpenEffect("Bleeding", {"do": "bleed", "who": sheet.id, "by": -sheet.bleeding})
