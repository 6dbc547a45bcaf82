"""The dialog for a treatment that fails."""

from tracker.engine.actions import phrases
from tracker.engine.api.action import Action
from tracker.engine.forms.form import Form
from tracker.systems.critical.model import Sheet, WorkingCampaign
from tracker.systems.critical.rules.recovery import Reopen, reopen


def _form(form: Form, state: WorkingCampaign) -> None:
    who, sheet = phrases.patient(form, state)
    treated_first = sorted(sheet.injuries, key=lambda injury: not injury.treated)
    injury, _ = phrases.pick(form, "injury", "Injury", treated_first, f"{sheet.name} has no injury.")
    form.say(who, "needs Treatment again for", injury)


def _nothing_treated(state: WorkingCampaign, sheet: Sheet) -> str:
    return "" if any(injury.treated for injury in sheet.injuries) else f"{sheet.name} has no treated injury."


REOPEN = Action("reopen", "Reopen", Reopen, reopen, _form, rule="Recovery", unavailable=_nothing_treated)
