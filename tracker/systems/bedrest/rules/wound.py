"""A new wound. It ends a rest, and can send healing back to its beginning."""

from tracker.engine.base.durations import DAY
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import Flag, Name, Ref
from tracker.engine.base.wording import counted
from tracker.engine.model.inputs import Harm, InjuryNotes
from tracker.engine.model.journal import Line
from tracker.engine.simulation.work import stop
from tracker.systems.bedrest.model import SCRATCH, Game, Severity, Sheet, Wound, rests_of
from tracker.systems.bedrest.rules.recovery import days_left, restarted
from tracker.systems.bedrest.wording import changes, severity, with_wounds


class Suffer(Severity, Harm, InjuryNotes):
    """For a scratch, `days_rested` count toward its next minor payout."""

    who: Ref
    name: Name | None = None
    treated: Flag = False
    """Short for a `treatment` that was a success."""


def wound(game: Game, step: Suffer) -> None:
    before, at = game.character(step.who), game.now - step.ago
    if not step.levels and not step.minor:
        raise Refusal("Give the wound's levels, its minor HP or both.", "levels", "missing")
    new = Wound(
        id=game.new_id("i"),
        name=step.name or ("Wound" if step.levels else SCRATCH),
        at=at,
        levels=step.levels,
        minor=step.minor,
        first_levels=step.levels,
        first_minor=step.minor,
        treatment=step.treatment or ("success" if step.treated else None),
        magic=step.magic,
        days_rested=step.days_rested if step.levels else 0,
        minor_days=0 if step.levels else step.days_rested,
        **step.notes(),
    )
    # A wound that is entered late restarts nothing if a newer one is on the sheet: that one did so already.
    newer = (other for other in before.injuries if other.at > at)
    restarts = _restarts(game, new) and not any(_restarts(game, other) for other in newer)
    set_back = restarted(before, _days_rested_since(game, before, at)) if restarts else before
    after = game.put(set_back.with_injury(new))

    what = severity(new.levels, new.minor)
    what = f"suffers {new.name}: {what}" if step.name else f"is wounded for {what}"
    game.log(
        f"{after.name} {what}{step.earlier}.",
        *changes(game, before, after),
        _days_lost(game, before, set_back),
        about=with_wounds(after),
    )
    for rest in rests_of(game, after.id):
        came_before_it = step.ago and at < rest.start
        if step.interrupts and not came_before_it:
            stop(game, rest)


def _restarts(game: Game, wound: Wound) -> bool:
    return bool(wound.first_levels) or game.options.scratch_restarts


def _days_rested_since(game: Game, sheet: Sheet, at: int) -> int:
    """The whole days of a rest under way that began after that time."""
    rests = (rest for rest in rests_of(game, sheet.id) if rest.begun and rest.start > at)
    return sum((rest.counted_to - rest.start) // DAY for rest in rests)


def _days_lost(game: Game, before: Sheet, after: Sheet) -> Line | None:
    lost = days_left(after, game.options) - days_left(before, game.options)
    return ("warning", f"Healing starts again: {counted(lost, 'day')} of rest lost") if lost else None
