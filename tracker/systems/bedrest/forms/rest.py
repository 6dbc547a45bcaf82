"""The Rest dialog."""

from tracker.engine.actions import phrases
from tracker.engine.api.action import Action
from tracker.engine.api.work_kind import WorkKind
from tracker.engine.base.wording import counted
from tracker.engine.forms.blocks import Part, Row, Text
from tracker.engine.forms.form import Form
from tracker.engine.simulation.rests import free_to_rest
from tracker.systems.bedrest.describe import status_shown
from tracker.systems.bedrest.model import Game, Sheet
from tracker.systems.bedrest.rules.rest import (
    BookDays,
    begin,
    book_rest,
    cut_short,
    days_needed,
    finish,
    reach_milestone,
)


def dialog(form: Form, game: Game) -> None:
    booked = {person for work in game.work.values() for person in work.workers}
    needy = free_to_rest(game, lambda sheet: sheet.injuries, "rest")
    form.defaults = {"who": needy} if needy else {}
    members = phrases.taking_part(form, game)
    days = form.number("days", "Days", hint="until healthy")
    unit = "day" if days.value == 1 else "days"
    length: list[Part] = ["Rest", days] if days.value is None else ["Rest for", days, unit]
    form.say(*length, "starting", *phrases.starting(form, game))
    already = Text("rest already booked", "muted")
    rows = []
    for tick, sheet in members:
        note = already if sheet.id in booked else None
        rows.append(Row((tick, status_cell(game, sheet), days_left_cell(game, sheet), note)))
    form.grid("", ("Who rests", "Status", "Rest left", ""), rows)
    form.act = "Rest until healthy" if days.value is None else "Rest"


def status_cell(game: Game, sheet: Sheet) -> Text:
    return Text(status_shown(game, sheet), "plain" if sheet.injuries else "muted")


def days_left_cell(game: Game, sheet: Sheet) -> Text:
    days = days_needed(game, sheet)
    return Text(counted(days, "day")) if days else Text("none", "muted")


RESTING = WorkKind("rest", finish, begin, cut_short, reach_milestone)
REST = Action("rest", "Rest", BookDays, book_rest, dialog, "party", "R", ("rests",), button=True, rule="Rest")
