"""The Catch up dialog."""

from tracker.engine.actions import phrases
from tracker.engine.api.action import Action
from tracker.engine.base.refusal import Refusal
from tracker.engine.forms.blocks import Row, Text
from tracker.engine.forms.form import Form
from tracker.systems.bedrest.forms.rest import days_left_cell
from tracker.systems.bedrest.model import WorkingCampaign
from tracker.systems.bedrest.rules.catch_up import CatchUp, catch_up


def dialog(form: Form, state: WorkingCampaign) -> None:
    form.act = "Credit the rest"
    wounded = [sheet for sheet in phrases.living(state) if sheet.injuries]
    if not wounded:
        raise Refusal("Nobody has a wound to rest.")
    everyone = form.number("_everyone", "Days for everyone", hint="0")
    form.say("The party has already rested", everyone, "days. The clock does not move.")
    shared = everyone.value if isinstance(everyone.value, int) else None
    rows = []
    for sheet in wounded:
        days = form.under("days").number(sheet.id, f"{sheet.name}'s days", shared if sheet.present else None)
        rows.append(Row((Text(sheet.name, strong=True), days_left_cell(state, sheet), days)))
    form.grid("", ("Character", "Rest left", "Days rested"), rows)


CATCH_UP = Action("catch_up", "Catch up", CatchUp, catch_up, dialog, "campaign", rule="Rest")
