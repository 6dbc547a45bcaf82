"""The month view in the Advance dialog: its days, and what falls due on each."""

from collections.abc import Iterator

from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.calendar import Calendar
from tracker.engine.base.durations import DAY, LONGEST
from tracker.engine.base.values import Json, Path, Tone
from tracker.engine.forms.blocks import Text
from tracker.engine.forms.form import Form
from tracker.engine.forms.month_page import DayNote, MonthPage, PageDay
from tracker.engine.views.forecast import forecast

_TONES: dict[str, Tone] = {
    "deadline": "danger",
    "worsening": "warning",
    "recovery": "good",
    "reminder": "info",
    "condition": "info",
}
_MOST_COLUMNS, _MOST_WEEKS, _PLAIN_WEEKS, _MOST_NOTES = 10, 6, 5, 6


def show_page(form: Form, state: WorkingCampaign, target: int) -> None:
    """The page of the day on which `target` falls. Picking a day fills in `to`."""
    if "_notes" not in form.values:  # the campaign stays the same while the dialog is open
        form.values["_notes"] = _notes_by_day(state)
    notes: dict[int, tuple[DayNote, ...]] = form.values["_notes"]
    calendar, today, chosen = state.calendar, state.now // DAY, target // DAY
    title, headings, days = page_of(calendar, chosen)

    def pick(day: int) -> dict[Path, Json]:
        """Fill in that day at the present time of day, or at the day's last recovery if that is later."""
        day = min(max(day, today), today + LONGEST // DAY - 1)
        healings = (note.at for note in notes.get(day, ()) if note.tone == "good")
        return {("to",): calendar.show(max((state.now + (day - today) * DAY, *healings)))}

    def turn(by: int) -> int:
        return days[-1].day + 1 if by > 0 else page_of(calendar, days[0].day - 1)[2][0].day

    that_day = notes.get(chosen, ())
    date = f"{calendar.weekday(target)} {calendar.day(target)}".strip()
    spoken = ". ".join((date, *(note.text for note in that_day)))
    noted = tuple(day._replace(notes=notes.get(day.day, ())) for day in days)
    form.blocks.append(MonthPage(title, headings, noted, today, chosen, spoken, pick, turn))
    for note in that_day[:_MOST_NOTES]:
        form.say(Text(note.text, note.tone))
    if len(that_day) > _MOST_NOTES:
        form.say(Text(f"… and {len(that_day) - _MOST_NOTES} more", "muted"))


def _notes_by_day(state: WorkingCampaign) -> dict[int, tuple[DayNote, ...]]:
    """Each day's notes, the most serious first, since a day has room for few."""
    days: dict[int, list[DayNote]] = {}
    for note in sorted(
        _notes(state), key=lambda note: (note.tone != "danger", note.tone != "warning", note.at)
    ):
        days.setdefault(note.at // DAY, []).append(note)
    return {day: tuple(notes) for day, notes in days.items()}


def _notes(state: WorkingCampaign) -> Iterator[DayNote]:
    for reminder in state.reminders:
        when = state.calendar.about(reminder.due_at, state.now)
        yield DayNote(reminder.due_at, "info", reminder.name, f"{reminder.name} ({when})")
    for sheet in state.party.values():
        events = [
            (event.at, _TONES[event.kind], event.text)
            for event in state.events(sheet)
            if event.kind in _TONES
        ]
        ahead = forecast(state, sheet)
        if ahead.at is not None and ahead.at > state.now and all(at != ahead.at for at, _, _ in events):
            events.append(
                (ahead.at, "good", "fit again, if resting" if ahead.certain else "fit again at best")
            )
        for at, tone, text in events:
            if at >= state.now:
                when = state.calendar.about(at, state.now)
                yield DayNote(at, tone, sheet.name, f"{sheet.name}: {text} ({when})")


def page_of(calendar: Calendar, day: int) -> tuple[str, tuple[str, ...], list[PageDay]]:
    """The title, headings and days of the page that holds a day. Every day is on exactly one page."""
    if calendar.kind == "plain":
        size = 7 * _PLAIN_WEEKS
        first = day - day % size
        days = [PageDay(first + at, str(first + at + 1), *divmod(at, 7)) for at in range(size)]
        return f"Days {first + 1} to {first + size}", ("",) * 7, days
    by_weekday = 0 < len(calendar.weekdays) <= _MOST_COLUMNS
    columns = len(calendar.weekdays) if by_weekday else 7
    date = calendar.date(day)
    lengths = calendar.lengths(date.year)

    def joins_previous(place: int) -> bool:
        """Whether that month is a short festival, drawn as a row under the month before it."""
        short = calendar.months[place].outside_week and lengths[place] <= columns
        return any(lengths[:place]) and (short or not lengths[place])

    place = next(place for place in range(date.month, -1, -1) if not joins_previous(place))
    start = day - date.day + 1 - sum(lengths[place : date.month])
    month, length, size = calendar.months[place], lengths[place], max(columns * _MOST_WEEKS, 31)
    skipped = min(day - start, length - 1) // size * size  # a very long month takes several pages
    by_weekday = by_weekday and not month.outside_week
    lead = (calendar.place_in_week(start + skipped) or 0) if by_weekday else 0
    days = [
        PageDay(start + at, str(at + 1), *divmod(at - skipped + lead, columns))
        for at in range(skipped, min(skipped + size, length))
    ]
    while skipped + size >= length and (place := place + 1) < len(lengths) and joins_previous(place):
        name, count, last = calendar.months[place].name, lengths[place], days[-1]
        for at in range(count):
            label, span = f"{at + 1} {name}" if count > 1 else name, columns // count
            days.append(PageDay(last.day + 1 + at, label, last.row + 1, at * span, span))
    title = f"{month.name} {date.year} {calendar.era}".rstrip()
    return title, calendar.weekdays if by_weekday else ("",) * columns, days
