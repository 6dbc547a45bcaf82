"""Choosing the calendar, and saying what today is."""

from contextlib import suppress
from typing import Annotated, Literal

from pydantic import Field

from tracker.engine.calendar import Calendar, Leap, Month
from tracker.engine.forms.blocks import Choice, Option, Row, Text
from tracker.engine.forms.form import Form
from tracker.engine.game import AnyGame
from tracker.engine.inputs import Inputs
from tracker.engine.refusal import Refusal, validated
from tracker.engine.values import MAX_COUNT, Name, Names
from tracker.engine.wording import quoted


class SetCalendar(Inputs):
    kind: Literal["plain", "gregorian", "custom"]
    today: Name | None = None
    weekday: Name | None = None
    months: Annotated[tuple[Month, ...], Field(max_length=MAX_COUNT)] = ()
    weekdays: Names = ()
    leap: Leap | None = None


def set_calendar(game: AnyGame, step: SetCalendar) -> None:
    own = {key: getattr(step, key) for key in ("months", "weekdays", "leap")}
    if step.kind != "custom" and (any(own.values()) or step.weekday):
        raise Refusal("Only a custom calendar takes months, weekdays or a leap day.", "kind")
    calendar = (
        Calendar.gregorian() if step.kind == "gregorian" else validated(Calendar, {"kind": step.kind, **own})
    )
    if step.kind != "plain":
        if step.today is None:
            raise Refusal("Say what today's date is.", "today", "missing")
        weekdays = [name.casefold() for name in step.weekdays]
        if step.weekday is not None and step.weekday.casefold() not in weekdays:
            raise Refusal(f"{quoted(step.weekday)} is not one of the weekdays.", "weekday")
        weekday = weekdays.index(step.weekday.casefold()) if step.weekday else None
        try:
            calendar = calendar.anchored(game.now, step.today, weekday)
        except ValueError as error:
            raise Refusal(str(error), "today") from None
    elif step.today is not None:
        _renumber(game, step.today)
    game.change(calendar=calendar)
    game.log("The calendar is set.")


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
        game.put(game.system.shift(sheet, by))


def calendar_form(form: Form, game: AnyGame) -> None:
    form.act, current = "Use this calendar", game.calendar
    kinds = (Option("plain", "Plain days"), Option("gregorian", "Gregorian"), Option("custom", "My own"))
    form.say(kind := form.choice("kind", "Calendar", kinds, current.kind, buttons=True))
    kept = current if kind.value == current.kind else None
    if kind.value == "plain":
        form.say("It is now", form.text("today", "Now", Calendar().show(game.now), kind="time"))
        return
    weekday = _own_calendar(form, kept, game.now) if kind.value == "custom" else None
    today = form.text(
        "today", "Today", kept.day(game.now) if kept else "", required=True, hint="day month year"
    )
    form.say("Today is", weekday, today)
    with suppress(Refusal):
        set_calendar(game, game.read(SetCalendar, form.step))
        chosen = game.calendar
        form.say(Text(f"The clock will read {chosen.weekday(game.now)} {chosen.show(game.now)}.", "muted"))


def _own_calendar(form: Form, kept: Calendar | None, now: int) -> Choice | None:
    """Months, weekdays and the leap day. Returns the choice of today's weekday, if there are any."""
    rows, names = [], []
    for row in form.rows("months", [month.model_dump() for month in kept.months] if kept else [{"days": 30}]):
        name = row.text("name", "Month", required=True)
        rows.append(Row((name, row.number("days", "Days"), row.remove_row()), row.path))
        names.append(name.text.strip())
    form.grid("Months", ("Name", "Days", ""), rows)
    form.say(form.add_row("months", "Add a month", days=30))
    weekdays = form.words("weekdays", "Weekdays", kept.weekdays if kept else (), hint="names, with commas")
    form.say("The weekdays are", weekdays)
    leap, was = form.under("leap"), kept.leap if kept else None
    months = (Option(None, "no month"), *(Option(name, name) for name in names if name))
    month = leap.choice("month", "Leap month", months, was.month if was else None)
    if month.value:
        form.say(
            "A leap day falls in",
            month,
            "every",
            leap.number("every", "Years", was.every if was else 4),
            "years",
        )
    else:
        form.say("A leap day falls in", month)
    days = [Option(name, name) for name in weekdays.value or ()]
    return form.choice("weekday", "Weekday", days, kept.weekday(now) if kept else None) if days else None
