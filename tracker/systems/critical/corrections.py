"""Correcting a sheet or an injury. A correction opens no window for Field Treatment and restarts no timer."""

from typing import ClassVar

from tracker.engine.api.pool import Revision
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import Flag
from tracker.engine.model.countdown import Countdown
from tracker.engine.model.inputs import Duration, Elapsed, InjuryEdit, NearTime, Timespan
from tracker.systems.critical.model import HEALTH, Injury, InjuryFields, Sheet, WorkingCampaign
from tracker.systems.critical.rules.health import after_healing
from tracker.systems.critical.rules.injuries import NO_PROCEDURE, NO_RECOVERY, timer_text
from tracker.systems.critical.rules.rest import release_sleeping_carers, retime_rests
from tracker.systems.critical.rules.supplies import warn_if_not_counted


class Edit(InjuryFields, InjuryEdit):
    progress: ClassVar[tuple[str, ...]] = ("timer", "deadline", "recovery", "recovered", "recovers_at")

    timer: Timespan | None = None
    """The time left; null ends the death timer."""
    deadline: NearTime | None = None
    unstable: Flag = False
    recovery: Duration | None = None
    recovered: Elapsed | None = None
    recovers_at: NearTime | None = None


def revise(sheet: Sheet, revision: Revision) -> Sheet:
    sheet = HEALTH.revised(sheet, revision)
    surplus = sum(loss.amount for loss in sheet.losses) - sheet.missing
    return sheet.replace(losses=after_healing(sheet.losses, surplus)) if surplus > 0 else sheet


def follow_options(state: WorkingCampaign) -> None:
    """Apply changed house rules. Timers and rests that are under way keep their ends."""
    retime_rests(state)
    release_sleeping_carers(state, state.party)
    warn_if_not_counted(state)


def correct_injury(state: WorkingCampaign, injury: Injury, edit: Edit) -> Injury:
    injury = _with_origin_corrected(state, injury, edit).replace(**edit.given(*InjuryFields.model_fields))
    if edit.given("unstable"):
        injury = injury.replace(stabilized=not edit.unstable)
    if injury.procedure is None:
        if edit.to_survive or edit.consequence:
            raise Refusal(NO_PROCEDURE, "procedure")
        injury = injury.replace(to_survive=False, consequence="")
    if edit.given("timer", "deadline"):
        injury = _with_timer(injury, edit, state.now)
    if edit.unstable and injury.timer is None:
        raise Refusal("An Unstable injury needs a death timer.", "timer")
    if injury.out_of_danger and _ends_the_danger(edit):
        injury = injury.replace(timer=None)
    injury = _with_recovery(injury, edit, state.now)
    if injury.recovery and edit.leaves_healed(was_healed=injury.healed_at is not None):
        # A healed injury keeps its recovery paused, in case a later correction brings it back.
        return injury.replace(recovery=injury.recovery.running(False, state.now))
    return injury.with_recovery_paced(state.now)


def _with_origin_corrected(state: WorkingCampaign, injury: Injury, edit: Edit) -> Injury:
    """Update the record of how the injury began, which templates copy, where the edit says it was wrong."""
    if edit.given("treatment_required"):
        injury = injury.replace(first_treatment_required=None)
    if edit.given("recovery"):
        injury = injury.replace(first_recovery=None)
    if edit.timer and injury.first_timer is None and injury.timer is None:
        injury = injury.replace(first_timer=timer_text(state, edit.timer))
    if edit.timer or edit.deadline is not None:
        return injury.replace(untimed=False)
    if edit.to_survive and not injury.to_survive:
        return injury.replace(untimed=injury.timer is None)
    return injury


def _ends_the_danger(edit: Edit) -> bool:
    now_stable = edit.stabilized or (edit.given("unstable") and not edit.unstable)
    return bool(now_stable or edit.operated or edit.given("procedure", "to_survive"))


def _with_timer(injury: Injury, edit: Edit, now: int) -> Injury:
    if edit.timer:
        left = edit.timer.seconds
    elif edit.deadline is not None:
        left = max(edit.deadline - now, 0)
    else:
        return injury.replace(timer=None)
    # A stabilized injury has a timer only while it waits for surgery; on any other, a timer means Unstable.
    stabilized = injury.stabilized and (injury.needs_surgery_to_live or _ends_the_danger(edit))
    timer = injury.timer.with_left(left, now) if injury.timer else Countdown.of(left, now)
    return injury.replace(
        timer=timer, in_rounds=bool(edit.timer and edit.timer.in_rounds), stabilized=stabilized
    )


def _with_recovery(injury: Injury, edit: Edit, now: int) -> Injury:
    length, done = (injury.recovery.length, injury.recovery.done(now)) if injury.recovery else (0, 0)
    if edit.given("recovery"):
        if injury.healed_at is not None and length and done >= length:
            done += now - injury.healed_at  # the longer recovery would have run on since then
        length = edit.recovery or 0
    if edit.recovers_at is not None:
        left = max(edit.recovers_at - now, 0)
        return injury.replace(recovery=Countdown(length=max(length, left), left=left))
    if edit.recovered and not length:
        raise Refusal(NO_RECOVERY, "recovery")
    in_danger = edit.timer or edit.deadline is not None
    brought_back = injury.healed_at is not None and (in_danger or (edit.given("healed") and not edit.healed))
    if edit.given("recovered"):
        done = edit.recovered or 0
    elif brought_back and done >= length:
        done = 0  # with no time left, it would heal again at once
    return injury.replace(recovery=Countdown(length=length, left=max(length - done, 0)) if length else None)
