"""The Catch up dialog."""

from tracker.engine.actions import phrases
from tracker.engine.api.action import Action
from tracker.engine.forms.blocks import Row
from tracker.engine.forms.form import Form
from tracker.systems.squad.forms.cells import compact_grid, hits_result
from tracker.systems.squad.model import WorkingCampaign
from tracker.systems.squad.rules.catch_up import CatchUp, catch_up


def dialog(form: Form, state: WorkingCampaign) -> None:
    form.act = "Credit the rest"
    lockdowns = form.number("lockdowns", "Lockdowns", hint="0")
    form.say("The squad has already had", lockdowns, "Lockdowns", aside=form.tick("r_and_r", "And R&R"))
    everyone = phrases.taking_part(form, state)
    rows = [Row((tick, hits_result(sheet, sheet))) for tick, sheet in everyone]
    compact_grid(form, "", ("Soldier", "HITS"), rows)


CATCH_UP = Action("catch_up", "Catch up", CatchUp, catch_up, dialog, "party", rule="Catching up")
