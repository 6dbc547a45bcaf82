"""A new wound. It ends a rest, and can send healing back to its beginning."""

from tracker.engine.base.durations import DAY
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import Flag, Name, Ref
from tracker.engine.base.wording import counted
from tracker.engine.model.inputs import Harm, InjuryNotes
from tracker.engine.model.journal import Line
from tracker.engine.simulation.work import stop
from tracker.systems.bedrest.model import SCRATCH, Severity, Sheet, WorkingCampaign, Wound, rests_of, severity
from tracker.systems.bedrest.rules.recovery import days_left, with_healing_restarted
from tracker.systems.bedrest.wording import changes, sheet_and_wounds


class AddWound(Severity, Harm, InjuryNotes):
    """For a scratch, `days_rested` count toward its next minor payout."""

    who: Ref
    name: Name | None = None
    treated: Flag = False
    """Short for a `treatment` that was a success."""


def wound(state: WorkingCampaign, step: AddWound) -> None:
    before, at = state.character(step.who), state.now - step.ago
    if not step.levels and not step.minor:
        raise Refusal("Give the wound's levels, its minor HP or both.", "levels", "missing")
    new = Wound(
        id=state.new_id("i"),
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
    restarts = _restarts(state, new) and not any(_restarts(state, other) for other in newer)
    set_back = with_healing_restarted(before, _days_rested_since(state, before, at)) if restarts else before
    after = state.put(set_back.with_injury(new))

    what = severity(new.levels, new.minor)
    what = f"{new.name}, {what}" if step.name else what
    state.log(
        f"{after.name} is {'wounded' if new.levels else 'scratched'}: {what}{step.earlier}.",
        *changes(state, before, after),
        _days_lost(state, before, set_back),
        about=sheet_and_wounds(after),
    )
    for rest in rests_of(state, after.id):
        came_before_it = step.ago and at < rest.start
        if step.interrupts and not came_before_it:
            stop(state, rest)


def _restarts(state: WorkingCampaign, wound: Wound) -> bool:
    return bool(wound.first_levels) or state.options.scratch_restarts


def _days_rested_since(state: WorkingCampaign, sheet: Sheet, at: int) -> int:
    """The whole days of a rest under way that began after that time."""
    rests = (rest for rest in rests_of(state, sheet.id) if rest.begun and rest.start > at)
    return sum((rest.counted_to - rest.start) // DAY for rest in rests)


def _days_lost(state: WorkingCampaign, before: Sheet, after: Sheet) -> Line | None:
    lost = days_left(after, state.options) - days_left(before, state.options)
    return ("warning", f"Healing starts again: {counted(lost, 'day')} of rest lost") if lost else None
