"""The Rest dialog."""

from tracker.engine.actions import phrases
from tracker.engine.api.action import Action
from tracker.engine.api.work_kind import WorkKind
from tracker.engine.base.wording import counted
from tracker.engine.forms.blocks import Part, Row, Text
from tracker.engine.forms.form import Form
from tracker.engine.simulation.rests import in_need_of_rest
from tracker.systems.bedrest.describe import status_shown
from tracker.systems.bedrest.model import Sheet, WorkingCampaign
from tracker.systems.bedrest.rules.rest import (
    BookDays,
    begin,
    book_rest,
    cut_short,
    days_needed,
    finish,
    reach_milestone,
)


def dialog(form: Form, state: WorkingCampaign) -> None:
    booked = {person for work in state.work.values() for person in work.workers}
    hurt = in_need_of_rest(state, lambda sheet: sheet.injuries, "rest")
    needy = [sheet.id for sheet in hurt if sheet.id not in booked]
    form.defaults = {"who": needy} if needy else {}
    members = phrases.taking_part(form, state)
    days = form.number("days", "Days", hint="until healthy")
    unit = "day" if days.value == 1 else "days"
    length: list[Part] = ["Rest", days] if days.value is None else ["Rest for", days, unit]
    form.say(*length, "starting", *phrases.starting(form, state))
    already = Text("rest already booked", "muted")
    rows = []
    for tick, sheet in members:
        note = already if sheet.id in booked else None
        rows.append(Row((tick, status_cell(state, sheet), days_left_cell(state, sheet), note)))
    form.grid("", ("Who rests", "Status", "Rest left", ""), rows)
    form.act = "Rest until healthy" if days.value is None else "Rest"


def status_cell(state: WorkingCampaign, sheet: Sheet) -> Text:
    return Text(status_shown(state, sheet), "plain" if sheet.injuries else "muted")


def days_left_cell(state: WorkingCampaign, sheet: Sheet) -> Text:
    days = days_needed(state, sheet)
    return Text(counted(days, "day")) if days else Text("none", "muted")


RESTING = WorkKind("rest", finish, begin, cut_short, reach_milestone)
REST = Action("rest", "Rest", BookDays, book_rest, dialog, "party", "R", ("rests",), button=True, rule="Rest")
