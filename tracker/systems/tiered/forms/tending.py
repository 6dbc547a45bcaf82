"""The dialog for tending."""

from tracker.engine.actions import phrases
from tracker.engine.api.action import Action
from tracker.engine.base.prose import in_letters
from tracker.engine.base.wording import counted
from tracker.engine.forms.blocks import Option, Text
from tracker.engine.forms.form import Form
from tracker.systems.tiered.forms.heal import likeliest_healers
from tracker.systems.tiered.model import Sheet, WorkingCampaign
from tracker.systems.tiered.rules.tending import Tend, also_worth_tending, tend

_OUTCOMES = (
    Option("stays", "Stays Grave"),
    Option("harmful", "Becomes Harmful"),
    Option("healed", "Is healed"),
)


def _form(form: Form, state: WorkingCampaign) -> None:
    who, patient = phrases.patient(form, state)
    urgent_first = sorted(
        patient.injuries, key=lambda injury: (injury.treated, -injury.rank, injury.week_ends or 0)
    )
    choice, injury = phrases.pick(form, "injury", "Injury", urgent_first, f"{patient.name} has no injury.")
    if state.fight and injury.tier != "grave":  # a Grave injury waits for a professional
        form.defaults = {"healer": state.fight.turn}
    healer, outsider = phrases.healer(form, state, likeliest_healers(state, patient), nobody="Someone")
    standing = Text(f"{injury.tier.title()}, {'treated' if injury.treated else 'untreated'}", "muted")
    form.say(healer, "tends", who, "for", choice, aside=standing)
    if outsider:
        form.details(*outsider)
    companion = not outsider and healer.value in state.party
    professional = form.tick("professional", "Professional care", injury.tier == "grave" and not companion)
    form.say(professional)
    ends_harmful = injury.tier == "harmful"
    if injury.tier == "grave":
        form.say(outcome := form.choice("outcome", "Outcome", _OUTCOMES, buttons=True))
        ends_harmful = outcome.value == "harmful"
    if professional.value and ends_harmful:
        saved = form.number("rests_saved", "Rests saved", state.options.care_saves_rests)
        form.say("It saves", saved, f"of the {in_letters(state.options.harmful_rests)} Full Rests")
    if others := len(also_worth_tending(patient, injury, professional=professional.value)):
        form.say(form.tick("others_too", f"Tend {counted(others, 'other injury', 'other injuries')} too"))


def _nothing_to_tend(state: WorkingCampaign, sheet: Sheet) -> str:
    return "" if sheet.injuries else f"{sheet.name} has no injury."


TEND = Action(
    "tend",
    "Tend",
    Tend,
    tend,
    _form,
    key="M",
    verbs=("tends", "treats"),
    button=True,
    rule="Tending",
    unavailable=_nothing_to_tend,
)
