"""Choosing the calendar, and saying what today is."""

from typing import Literal

from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.calendar import Calendar, Leap, Reckoning
from tracker.engine.base.calendar.reckoning import Months
from tracker.engine.base.durations import DAY
from tracker.engine.base.refusal import Refusal, validated
from tracker.engine.base.values import Flag, Label, Name, Names, Step
from tracker.engine.base.wording import quoted
from tracker.engine.model.countdown import shifted
from tracker.engine.model.inputs import Inputs
from tracker.engine.simulation.conditions.course import with_timers_shifted


class SetCalendar(Inputs):
    kind: Literal["plain", "gregorian", "custom"]
    today: Name | None = None
    weekday: Name | None = None
    months: Months = ()
    weekdays: Names = ()
    leap: Leap | None = None
    era: Label = ""
    twelve_hour: Flag | None = None
    """Left out, the clock stays as it is."""


def set_calendar(state: WorkingCampaign, step: SetCalendar) -> None:
    before = state.calendar
    if step.kind != "custom" and (step.months or step.weekdays or step.leap or step.weekday):
        raise Refusal("Only a custom calendar takes months, weekdays or a leap day.", "kind")
    if step.kind == "plain" and step.era:
        raise Refusal("Plain days have no years, and so no era.", "era")
    own = before.own
    if step.kind == "plain":
        calendar, day = type(before)(), state.now // DAY
        if step.today is not None:
            _renumber(state, step.today)
        if own:
            own = own.pinned(state.now // DAY, own.date(day), own.running_weekday(day))
    else:
        if step.kind == "custom" and own and not step.months:
            step = state.read(
                SetCalendar, own_inputs(own, state.now) | step.model_dump(exclude_defaults=True)
            )
        calendar = _dated(state, step)
    twelve_hour = before.twelve_hour if step.twelve_hour is None else step.twelve_hour
    state.change(
        calendar=calendar.replace(twelve_hour=twelve_hour, kept=None if step.kind == "custom" else own)
    )
    state.log("The calendar is set.")


def own_inputs(own: Reckoning, now: int) -> Step:
    """The inputs of the step that sets this custom calendar, as it stands at `now`."""
    inputs = own.model_dump(mode="json", include={"months", "weekdays", "leap", "era"}, exclude_defaults=True)
    inputs |= {"kind": "custom", "today": Calendar(kind="custom", **dict(own)).day_without_era(now)}
    return inputs | ({"weekday": own.weekdays[own.running_weekday(now // DAY)]} if own.weekdays else {})


def _dated(state: WorkingCampaign, step: SetCalendar) -> Calendar:
    shape = Calendar.gregorian() if step.kind == "gregorian" else step
    fields = {key: getattr(shape, key) for key in ("kind", "months", "weekdays", "leap")}
    calendar = validated(type(state.calendar), {**fields, "era": step.era})
    if step.today is None:
        raise Refusal("Say what today's date is.", "today", "missing")
    weekdays = [name.casefold() for name in step.weekdays]
    if step.weekday is not None and step.weekday.casefold() not in weekdays:
        raise Refusal(f"{quoted(step.weekday)} is not one of the weekdays.", "weekday")
    weekday = weekdays.index(step.weekday.casefold()) if step.weekday else None
    try:
        return calendar.anchored(state.now, step.today, weekday)
    except ValueError as error:
        raise Refusal(str(error), "today") from None


def _renumber(state: WorkingCampaign, today: str) -> None:
    """Plain days count from the clock's zero, so this sets the clock. Every timer keeps its remaining time."""
    try:
        by = Calendar().parse(today, state.now) - state.now
    except ValueError as error:
        raise Refusal(str(error), "today") from None
    if by and state.work:
        raise Refusal("The day cannot be renumbered while work is booked. Let it end first.", "today")
    if by:
        state.warn("The journal and healed injuries keep their old dates.")
        state.log(f"From here on, {Calendar().show(state.now)} is called {Calendar().show(state.now + by)}.")
    state.now += by
    for sheet in list(state.party.values()):
        state.put(with_timers_shifted(state, sheet, by))
    state.change(reminders=tuple(shifted(reminder, by) for reminder in state.reminders))
