"""Choosing the calendar, and saying what today is."""

from typing import Literal

from tracker.engine.api.working_campaign import AnyGame
from tracker.engine.base.calendar import Calendar, Leap, Reckoning
from tracker.engine.base.calendar.reckoning import Months
from tracker.engine.base.durations import DAY
from tracker.engine.base.refusal import Refusal, validated
from tracker.engine.base.values import Flag, Label, Name, Names, Step
from tracker.engine.base.wording import quoted
from tracker.engine.model.countdown import shifted
from tracker.engine.model.inputs import Inputs
from tracker.engine.simulation.conditions.course import stood_still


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


def set_calendar(game: AnyGame, step: SetCalendar) -> None:
    before = game.calendar
    if step.kind != "custom" and (step.months or step.weekdays or step.leap or step.weekday):
        raise Refusal("Only a custom calendar takes months, weekdays or a leap day.", "kind")
    if step.kind == "plain" and step.era:
        raise Refusal("Plain days have no years, and so no era.", "era")
    own = before.own
    if step.kind == "plain":
        calendar, day = type(before)(), game.now // DAY
        if step.today is not None:
            _renumber(game, step.today)
        if own:
            own = own.pinned(game.now // DAY, own.date(day), own.running_weekday(day))
    else:
        if step.kind == "custom" and own and not step.months:
            step = game.read(SetCalendar, own_inputs(own, game.now) | step.model_dump(exclude_defaults=True))
        calendar = _dated(game, step)
    twelve_hour = before.twelve_hour if step.twelve_hour is None else step.twelve_hour
    game.change(calendar=calendar.but(twelve_hour=twelve_hour, kept=None if step.kind == "custom" else own))
    game.log("The calendar is set.")


def own_inputs(own: Reckoning, now: int) -> Step:
    """The inputs of the step that sets this custom calendar, as it stands at `now`."""
    inputs = own.model_dump(mode="json", include={"months", "weekdays", "leap", "era"}, exclude_defaults=True)
    inputs |= {"kind": "custom", "today": Calendar(kind="custom", **dict(own)).day_without_era(now)}
    return inputs | ({"weekday": own.weekdays[own.running_weekday(now // DAY)]} if own.weekdays else {})


def _dated(game: AnyGame, step: SetCalendar) -> Calendar:
    shape = Calendar.gregorian() if step.kind == "gregorian" else step
    fields = {key: getattr(shape, key) for key in ("kind", "months", "weekdays", "leap")}
    calendar = validated(type(game.calendar), {**fields, "era": step.era})
    if step.today is None:
        raise Refusal("Say what today's date is.", "today", "missing")
    weekdays = [name.casefold() for name in step.weekdays]
    if step.weekday is not None and step.weekday.casefold() not in weekdays:
        raise Refusal(f"{quoted(step.weekday)} is not one of the weekdays.", "weekday")
    weekday = weekdays.index(step.weekday.casefold()) if step.weekday else None
    try:
        return calendar.anchored(game.now, step.today, weekday)
    except ValueError as error:
        raise Refusal(str(error), "today") from None


def _renumber(game: AnyGame, today: str) -> None:
    """Plain days are the clock's own, so the clock is set, and every timer keeps the time that it has left."""
    try:
        by = Calendar().parse(today, game.now) - game.now
    except ValueError as error:
        raise Refusal(str(error), "today") from None
    if by and game.work:
        raise Refusal("The day cannot be renumbered while work is booked. Let it end first.", "today")
    if by:
        game.warn("The journal and healed injuries keep their old dates.")
        game.log(f"From here on, {Calendar().show(game.now)} is called {Calendar().show(game.now + by)}.")
    game.now += by
    for sheet in list(game.party.values()):
        game.put(stood_still(game, sheet, by))
    game.change(reminders=tuple(shifted(one, by) for one in game.reminders))
