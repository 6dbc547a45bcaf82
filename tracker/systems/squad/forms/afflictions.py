"""The Afflict and Clear dialogs."""

from tracker.engine.actions import phrases
from tracker.engine.api.action import Action
from tracker.engine.forms.blocks import Option
from tracker.engine.forms.form import Form
from tracker.systems.squad.model import WorkingCampaign
from tracker.systems.squad.rules.afflictions import Afflict, Clear, afflict, clear, nothing_to_clear


def afflict_dialog(form: Form, state: WorkingCampaign) -> None:
    who, _ = phrases.patients(form, state)
    exhaustion = form.number("exhaustion", "Exhaustion", hint="0")
    psych = form.number("psych", "Psych", hint="0")
    form.say(who, "gains", exhaustion, "Exhaustion and", psych, "Psych")
    if "condition" in form.values:  # an earlier step, opened to be changed; conditions have their own dialog
        form.say("and the Condition", form.text("condition", "Condition", hint="none"))
    reduction = form.under("reduction")
    attribute = reduction.text("attribute", "Attribute", hint="no attribute")
    form.say("and", attribute, "falls by", reduction.number("by", "Reduction", 1))
    if not attribute.value:
        reduction.drop()


def clear_dialog(form: Form, state: WorkingCampaign) -> None:
    who, sheet = phrases.patient(form, state)
    conditions = sheet.active_conditions if "condition" in form.values else ()
    options = [
        *(Option(["condition", condition.name], condition.name) for condition in conditions),
        *(Option(["attribute", reduction.attribute], str(reduction)) for reduction in sheet.reductions),
        *(Option(["item_type", name], f"the lock on {name}") for name in sheet.locks),
    ]
    if not options:
        form.say(who, "has no reduction or locked item type.")
        return
    asked = next((option.value for option in options if form.get(option.value[0]) == option.value[1]), None)
    what = form.choice("_what", "What to clear", options, asked)
    form.fixed(*what.value)
    form.say(who, "is rid of", what)


AFFLICT = Action(
    "afflict", "Afflict", Afflict, afflict, afflict_dialog, "each", "F", ("gains",), rule="Afflictions"
)
CLEAR = Action(
    "clear", "Clear", Clear, clear, clear_dialog, key="C", rule="Afflictions", unavailable=nothing_to_clear
)
