"""The Calendar dialog. An imported calendar is previewed in it, under `_source` and `_left_out`."""

from contextlib import suppress
from copy import deepcopy

from tracker.engine.actions.dating import SetCalendar, own_inputs, set_calendar
from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.calendar import Calendar, Reckoning
from tracker.engine.base.durations import DAY
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import MAX_COUNT, Step
from tracker.engine.base.wording import counted
from tracker.engine.forms.blocks import Choice, Option, Part, Row, Sentence, Text
from tracker.engine.forms.form import Form

_KINDS = (Option("plain", "Plain days"), Option("gregorian", "Gregorian"), Option("custom", "My own"))
_DATE_INPUTS = ("today", "era")
_OWN_INPUTS = ("months", "weekdays", "leap", "weekday", "_leap_years", *_DATE_INPUTS)


def calendar_form(form: Form, state: WorkingCampaign) -> None:
    form.act, current = "Use this calendar", state.calendar
    if source := form.get("_source"):
        form.title = "Import a calendar"
        form.say(Text(source, strong=True))
        for note in form.get("_left_out", ()):
            form.say(Text(note, "warning"))
    kind = form.choice("kind", "Calendar", _KINDS, current.kind, buttons=True)
    _switch(form, "kind", kind.value, _DATE_INPUTS, {})
    form.say(kind, aside=form.tick("twelve_hour", "12-hour clock", current.twelve_hour))
    if kind.value == "plain":
        now = Calendar(twelve_hour=current.twelve_hour).show(state.now)
        form.say("It is now", form.text("today", "Now", now, kind="time"))
    elif kind.value == "gregorian":
        same = current.kind == "gregorian"
        _today(form, None, current.day_without_era(state.now) if same else "", current.era if same else "")
    else:
        _own_calendar(form, current.own, state.now)
    if kind.value != "custom" and current.own:
        form.say(Text("Your own calendar is kept, and its date moves on with the clock.", "muted"))
    with suppress(Refusal):
        set_calendar(state, state.read(SetCalendar, form.step))
        if kind.value != "plain":
            # Right under the date, where a long list of months does not push it out of view.
            form.blocks.insert(
                _after_today(form), Sentence((Text(_reading(state.calendar, state.now), "muted"),))
            )


def _switch(form: Form, name: str, chosen: object, keys: tuple[str, ...], fresh: Step) -> None:
    """Give each option of a choice its own values for these keys, so that trying another loses nothing."""
    before = form.values.get(f"_last_{name}", chosen)
    if chosen != before:
        form.values[f"_{name}_{before}"] = {key: form.values.pop(key) for key in keys if key in form.values}
        form.values.update(form.values.pop(f"_{name}_{chosen}", None) or deepcopy(fresh))
    form.values[f"_last_{name}"] = chosen


def _today(form: Form, weekday: Choice | None, date: str = "", era: str = "") -> None:
    today = form.text("today", "Today", date, required=True, width=22, hint="day month year")
    form.say("Today is", weekday, today, form.text("era", "Era", era, width=8, hint="era"))


def _after_today(form: Form) -> int:
    sentences = ((place, block) for place, block in enumerate(form.blocks) if isinstance(block, Sentence))
    today = next(field for field in form.fields if field.path == ("today",))
    return next(place + 1 for place, sentence in sentences if today in sentence.parts)


def _reading(calendar: Calendar, now: int) -> str:
    reads = f"{calendar.weekday(now)} {calendar.show(now)}".strip()
    date, place = calendar.date(now // DAY), calendar.place_in_week(now // DAY)
    text = f"The clock will read {reads}. This year has {counted(sum(calendar.lengths(date.year)), 'day')}."
    if calendar.weekdays and place is None:
        text += f" The week goes on with {calendar.weekdays[calendar.running_weekday(now // DAY)]}."
    return text


def _own_calendar(form: Form, own: Reckoning | None, now: int) -> None:
    from tracker.engine.base.calendar.shapes import SHAPES

    if "months" not in form.values:
        inputs: Step = own_inputs(own, now) if own else {"months": [{"days": 30}]}
        form.values.update(inputs | form.values)
    mine = "the file" if form.get("_source") else "my calendar" if own else "nothing"
    shape = form.choice(
        "_shape", "Start from", (Option(None, mine), *(Option(name, name) for name in SHAPES))
    )
    _switch(form, "shape", shape.value, _OWN_INPUTS, SHAPES.get(shape.value, {}))
    form.say("Start from", shape)
    weekdays = form.words("weekdays", "Weekdays", hint="names, with commas")._replace(width=58)
    names = list(dict.fromkeys(weekdays.value or ()))
    _move_months(form)
    runs_on = any(_week_of(row, names) == "runs" for row in form.rows("months"))
    days = [Option(name, name) for name in names]
    _today(form, form.choice("weekday", "Weekday", days) if days and runs_on else None)
    form.say("The weekdays are", weekdays)
    _months(form, names, leap_years=_leap_years(form))


def _leap_years(form: Form) -> bool:
    rule = form.get("leap") or {}
    # The grid shows only `leap_days`, so the rule's `month` shorthand is converted to that.
    if gains := rule.pop("month", None):
        for month in form.get("months"):
            if month.get("name") == gains and isinstance(month.get("days"), int):
                month["leap_days"] = month["days"] + 1
    wanted = form.tick("_leap_years", "Leap years", bool(rule))
    if not wanted.value:
        form.say(wanted)
        return False
    leap = form.under("leap")
    form.fixed("leap", {})
    every = leap.number("every", "Years between leap years", 4, required=True)
    form.say(wanted, "come every", every, "years, counted from", leap.number("from_year", "From year", 0))
    skipped = leap.number("except_every", "Except every", hint="never")
    kept = ("unless it is every", leap.number("unless_every", "Unless every")) if skipped.value else ()
    form.say("but not every", skipped, "years", *kept)
    return True


def _move_months(form: Form) -> None:
    months = form.get("months") or []
    for place, month in enumerate(months):
        if (wanted := month.pop("_place", None)) is not None:
            months.insert(wanted, months.pop(place))
            return


def _week_of(row: Form, weekdays: list[str]) -> str:
    """How a month stands to the week: `runs`, `outside`, or `on` and the weekday that it starts on."""
    given = "outside" if row.get("outside_week") else f"on {row.get('starts_on') or ''}"
    chosen = row.get("_week", given)
    return chosen if chosen in ("outside", *(f"on {name}" for name in weekdays)) else "runs"


def _months(form: Form, weekdays: list[str], *, leap_years: bool) -> None:
    months, rows = form.rows("months"), []
    places = [Option(place, str(place + 1)) for place in range(len(months))]
    weeks = (
        Option("runs", "in the week"),
        Option("outside", "outside the week"),
        *(Option(f"on {name}", f"starts on {name}") for name in weekdays),
    )
    for place, row in enumerate(months):
        cells: tuple[Part, ...] = (
            row.choice("_place", "Place in the year", places, place),
            row.text("name", "Month", required=True),
            row.number("days", "Days", required=True),
            *([row.number("leap_days", "Days in a leap year", hint="same")] if leap_years else []),
            week := row.choice("_week", "Week", weeks, _week_of(row, weekdays)),
        )
        if week.value == "outside":
            row.fixed("outside_week", True)
        elif week.value != "runs":
            row.fixed("starts_on", week.value.removeprefix("on "))
        rows.append(Row((*cells, row.remove_row()), row.path))
    headers = ("Place", "Name", "Days", *(["Leap year"] if leap_years else []), "Week", "")
    form.grid("Months and festivals", headers, rows)
    form.say(
        form.add_row("months", "Add a month", days=30),
        form.add_row("months", "Add a festival", days=1, outside_week=True),
        None if form.get("_pasting") else form.button("Paste a list…", lambda: {"_pasting": True}),
    )
    if form.get("_pasting"):
        _pasted_months(form)


def _pasted_months(form: Form) -> None:
    from tracker.engine.base.calendar.month_list import read_months

    form.say(Text("One to a line, such as “Thaw 30”, “Frost 28/29” or “Moot 1 festival”.", "muted"))
    box = form.text("_list", "List of months", kind="note", width=30)
    try:
        pasted = read_months(box.text, MAX_COUNT)
    except ValueError as error:
        form.say(box, Text(str(error), "danger"))
        return

    def use(months: list[Step]) -> Step:
        leap_years = {"_leap_years": True} if any("leap_days" in month for month in pasted) else {}
        return {"months": months, "_list": None, "_pasting": False, **leap_years}

    named = [month for month in form.get("months") if month.get("name")]
    replace = form.button("Use these months", lambda: use(pasted))
    add = form.button("Add them", lambda: use([*named, *pasted]))
    form.say(box, replace if pasted else None, add if pasted and named else None)
