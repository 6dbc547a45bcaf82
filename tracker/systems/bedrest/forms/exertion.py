"""The Exertion dialog."""

from tracker.engine.actions import phrases
from tracker.engine.api.action import Action
from tracker.engine.base.wording import counted
from tracker.engine.forms.blocks import Option, Row, Text
from tracker.engine.forms.form import Form
from tracker.systems.bedrest.forms.rest import status_cell
from tracker.systems.bedrest.model import Sheet, WorkingCampaign
from tracker.systems.bedrest.rules.exertion import Exert, Exertion, days_at_stake, exert, sets_back

_EXERTIONS = (Option("strenuous", "Running or fighting"), Option("extreme", "Extreme exertion"))


def dialog(form: Form, state: WorkingCampaign) -> None:
    form.act = "Record the exertion"
    members = phrases.taking_part(form, state)
    kind = form.choice("kind", "Kind", _EXERTIONS, buttons=True)
    form.say(kind)
    rows = (
        Row((tick, status_cell(state, sheet), _at_stake(state, sheet, kind.value))) for tick, sheet in members
    )
    form.grid("", ("Who", "Status", "At stake"), rows)


def _at_stake(state: WorkingCampaign, sheet: Sheet, kind: Exertion) -> Text:
    days = days_at_stake(state, sheet)
    if not days:
        return Text("nothing", "muted")
    if sets_back(state, sheet, kind):
        return Text(f"{counted(days, 'day')} of rest", "danger")
    return Text(f"not serious: keeps {counted(days, 'day')}", "muted")


EXERTION = Action(
    "exert", "Exertion", Exert, exert, dialog, "party", "X", ("fights", "runs"), button=True, rule="Setbacks"
)
