"""Losing and regaining Health, and the hour in which a loss can still be treated."""

from collections.abc import Container, Iterable, Iterator

from tracker.engine.actions import harm
from tracker.engine.countdown import shifted
from tracker.engine.display import Event
from tracker.engine.inputs import Inputs
from tracker.engine.journal import moved
from tracker.engine.values import Number, Ref
from tracker.engine.work import disturb
from tracker.systems.critical.model import HEALTH, Care, Game, Loss, Sheet, care_of
from tracker.systems.critical.options import TREATABLE_FOR
from tracker.systems.critical.rules.recovery import Trauma, reopen_struck


class Damage(Trauma, harm.Damage):
    pass


class Bleed(Inputs):
    who: Ref
    by: Number


def recent(losses: Iterable[Loss], now: int) -> list[Loss]:
    """What was lost in the past hour, exactly 60 minutes included."""
    return [loss for loss in losses if now - loss.at <= TREATABLE_FOR]


def treatable(sheet: Sheet, now: int) -> int:
    """Health that Field Treatment can still restore."""
    return sum(loss.amount for loss in recent(sheet.losses, now))


def mended(losses: Iterable[Loss], amount: int, only: Container[str] | None = None) -> tuple[Loss, ...]:
    """The losses after that much healing, which mends the oldest first."""
    left = []
    for loss in losses:
        healed = min(amount, loss.amount) if only is None or loss.id in only else 0
        amount -= healed
        if healed < loss.amount:
            left.append(loss.but(amount=loss.amount - healed))
    return tuple(left)


def _still_treatable(game: Game, sheet: Sheet) -> list[Loss]:
    """The recent losses, and older ones that a Field Treatment under way began in time for."""
    covered = {loss for care in care_of(game, sheet.id) for loss in care.covers or ()}
    return [loss for loss in sheet.losses if game.now - loss.at <= TREATABLE_FOR or loss.id in covered]


def hurt(game: Game, sheet: Sheet, amount: int, at: int) -> Sheet:
    lost, losses = min(amount, sheet.health), _still_treatable(game, sheet)
    covering = [care for care in care_of(game, sheet.id) if at < game.now and _began_in_time(care, at)]
    if lost and (covering or game.now - at <= TREATABLE_FOR):
        loss = Loss(id=game.new_id("l"), at=at, amount=lost)
        losses = sorted((*losses, loss), key=lambda loss: loss.at)
        for care in covering:
            game.work[care.id] = care.but(covers=(*(care.covers or ()), loss.id))
    return game.put(sheet.but(health=sheet.health - lost, losses=tuple(losses)))


def _began_in_time(care: Care, at: int) -> bool:
    """Whether this is a Field Treatment that would have covered a loss at that time, had it been entered then."""
    by_the_hour = care.kind == "field_treatment" and care.covers is not None
    return by_the_hour and care.begun and 0 <= care.start - at <= TREATABLE_FOR


def restore(game: Game, sheet: Sheet, amount: int) -> Sheet:
    after = HEALTH.changed(sheet, max(amount, 0))
    return game.put(after.but(losses=mended(_still_treatable(game, sheet), after.health - sheet.health)))


def damage(game: Game, step: Damage) -> None:
    sheet = game.character(step.who)
    hurt(game, sheet, step.amount, game.now - step.ago)
    harm.tell_of_damage(game, sheet, step)
    reopen_struck(game, sheet.id, step)
    disturb(game, sheet.id, step)


def bleed(game: Game, step: Bleed) -> None:
    sheet = game.character(step.who)
    after = game.put(sheet.but(bleeding=max(sheet.bleeding + step.by, 0)))
    change = moved("Bleeding", sheet.bleeding, after.bleeding, up_is_good=False)
    game.log(f"{sheet.name}'s Bleeding {'changes' if change else 'stays as it is'}.", change, about=[sheet])


def events(sheet: Sheet) -> Iterator[Event]:
    for injury in sheet.injuries:
        yield from injury.events()
    for loss in sheet.losses:
        yield Event(loss.at + TREATABLE_FOR, "window", f"last chance to treat {loss.amount} Health")


def shift(sheet: Sheet, by: int) -> Sheet:
    """The hour for Field Treatment passes for the dead too, so that taking a death back opens no window."""
    return shifted(sheet, by).but(losses=sheet.losses) if sheet.dead else shifted(sheet, by)
