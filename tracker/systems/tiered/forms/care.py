"""The dialogs for the Heal action and for tending an injury."""

from tracker.engine.actions import phrases
from tracker.engine.api.action import Action
from tracker.engine.base.dice import Dice
from tracker.engine.base.prose import in_letters
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.wording import counted
from tracker.engine.forms.blocks import Option, Text
from tracker.engine.forms.fields import fields_of
from tracker.engine.forms.form import Form
from tracker.systems.tiered.model import Healer, Sheet, Training, WorkingCampaign
from tracker.systems.tiered.rules import heal as rule
from tracker.systems.tiered.rules.tending import Tend, also_worth_tending, tend


def likeliest_healers(state: WorkingCampaign, patient: Sheet) -> list[Sheet]:
    """Those who are able come first, and of them those with the most dice and the least penalty."""

    def rank(sheet: Sheet) -> tuple[bool, bool, int, int, bool]:
        able = not sheet.unconscious and sheet.vitality > 0 and sheet.sp != 0
        return (
            sheet.present,
            able,
            rule.skill_of(state, sheet).dice.number,
            sheet.penalty,
            sheet is not patient,
        )

    return sorted(phrases.living(state), key=rank, reverse=True)


def _typed_training(form: Form, state: WorkingCampaign) -> Healer:
    """A new outsider with the level and EXP typed so far, or with the defaults while those are invalid."""
    typed = {key: value for key in Training.model_fields if (value := form.get(key)) is not None}
    try:
        return Healer.model_construct(None, **dict(state.read(Training, typed)))
    except Refusal:
        return Healer.model_construct()


def _heal_form(form: Form, state: WorkingCampaign) -> None:
    who, patient = phrases.patient(form, state)
    phrases.meter(form, state, [patient])
    likeliest = likeliest_healers(state, patient)
    choice, outsider = phrases.healer(form, state, likeliest, lambda new: fields_of(new, Training))
    healer = _typed_training(form.under("healer"), state) if outsider else state.helper(choice.value, Healer)
    skill, reach = rule.skill_of(state, healer), counted(state.options.heal_reach, "foot", "feet")
    form.say(
        choice,
        "Heals",
        who,
        aside=Text(" · ".join((f"Within {reach}", *rule.modifier_texts(healer))), "muted"),
    )
    if outsider:
        form.details(*outsider)
    check = form.number("check", "Study check", required=True)
    rolled = isinstance(check.value, int)
    failed = rolled and not skill.succeeds(check.value)
    verdict = Text(skill.target(), "muted")
    if rolled:
        worked = skill.check_arithmetic(check.value)
        verdict = Text(f"{worked}: fails", "danger") if failed else Text(f"{worked}: succeeds", "good")
    form.say("The Study check is", check, aside=verdict)
    dice = form.number("dice", "Healing dice", required=not failed, dice=skill.dice)
    form.say(f"On a success, {skill.dice} gives", dice, aside=_range(skill.dice, patient))
    held = healer.sp if isinstance(healer, Sheet) else None
    to_spend = None if held is None else Text(f"{held} SP to spend", "muted")
    form.say("It costs", form.number("sp", "SP", state.options.heal_sp), "SP", aside=to_spend)
    restored = rule.restored(patient, dice.value) if isinstance(dice.value, int) else 0
    form.act = "Record the failure" if failed else f"Restore {restored} Vitality" if restored > 0 else "Heal"


def _range(dice: Dice, patient: Sheet) -> Text:
    least, most = rule.restored(patient, dice.lowest), rule.restored(patient, dice.highest)
    if not most:
        return Text("No Vitality is missing", "warning")
    span = f"{least} to {most}" if least < most else str(most)
    capped = f" ({most} missing)" if most < dice.highest else ""
    return Text(f"Restores {span} Vitality{capped}", "info")


HEAL = Action(
    "heal",
    "Heal",
    rule.Heal,
    rule.heal,
    _heal_form,
    key="H",
    verbs=("heals", "aids"),
    button=True,
    rule="Heal",
)


_OUTCOMES = (
    Option("stays", "Stays Grave"),
    Option("harmful", "Becomes Harmful"),
    Option("healed", "Is healed"),
)


def _tend_form(form: Form, state: WorkingCampaign) -> None:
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
    _tend_form,
    key="M",
    verbs=("tends", "treats"),
    button=True,
    rule="Tending",
    unavailable=_nothing_to_tend,
)
