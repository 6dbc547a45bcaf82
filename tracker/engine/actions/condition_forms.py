"""The dialogs for conditions."""

from itertools import starmap

from tracker.engine.actions import phrases
from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import Step
from tracker.engine.forms.blocks import Field, Option
from tracker.engine.forms.form import Form
from tracker.engine.model.campaign import Character
from tracker.engine.model.tracked import KnownCondition
from tracker.engine.simulation.conditions.doses import known_as, terms_for
from tracker.engine.simulation.modifiers import in_words

_TICKS = (Option(None, "does no harm"), Option("damage", "deals"), Option("heal", "heals"))


def give(form: Form, state: WorkingCampaign) -> None:
    form.act = "Add the condition"
    who, sheets = phrases.patients(form, state)
    names = (known.name for known in state.known_conditions)
    name = form.text("name", "Condition", required=True, hint="Stunned", suggestions=names)
    form.fields[-1] = name = name._replace(completes=True)
    known = known_as(state, name.text)
    form.use_defaults(remembered := _remembered(state, known) if known else {})
    form.say(who, "is", name, "for", form.duration("lasts", "Lasts", hint="until ended"))
    _tick(form)
    form.details(
        phrases.modifies(form, state),
        *_rest_fields(form, state),
        *_question(form),
        form.text("effect", "Effect", width=30),
        *_private_fields(form, [terms_for(state, sheet, name.text) for sheet in sheets if name.value]),
        title="Numbers, question and notes",
    )
    for key in remembered.keys() - form.step.keys():  # a box that was emptied must not fall back on memory
        form.fixed(key, KnownCondition.model_fields[key].default)


def _rest_fields(form: Form, state: WorkingCampaign) -> list[Field]:
    rests = state.system.rests
    if not rests:
        return []
    clearing = "" if form.get("lasts") else state.system.clock.clears_conditions
    usual = f"{rests[clearing]}, as usual" if clearing and not form.get("outlasts_rest") else "No rest"
    ends_with = form.choice("ends_with", "Ends with", (Option(None, usual), *starmap(Option, rests.items())))
    if ends_with.value or not clearing:
        return [ends_with]
    return [ends_with, form.tick("outlasts_rest", f"It outlasts {rests[clearing]}")]


def _private_fields(form: Form, own_terms: list[KnownCondition]) -> list[Field]:
    """GM notes and secrecy. They go into the step only if changed, so that each character keeps their own."""
    notes = {terms.gm_notes for terms in own_terms}
    secret = bool(own_terms) and all(terms.secret for terms in own_terms)
    changes = form.under()
    changes.changes_only = True
    return [
        changes.text("gm_notes", "GM notes", notes.pop() if len(notes) == 1 else "", kind="note", width=30),
        changes.tick("secret", "Secret from the players", secret),
    ]


def _remembered(state: WorkingCampaign, known: KnownCondition) -> Step:
    inputs = known.model_dump(exclude_defaults=True, exclude={"name", "secret", "gm_notes"})
    return inputs | ({"modifies": in_words(state, known.modifies)} if known.modifies else {})


def _tick(form: Form) -> None:
    given = next((key for key in ("damage", "heal") if form.get(key)), None)
    tick = form.choice("_tick", "Each time", _TICKS, given)
    if tick.value is None:
        form.say("It", tick)
        return
    amount = form.number(tick.value, "Damage" if tick.value == "damage" else "Healing", required=True)
    every = form.duration("every", "Every", "1 round", required=True)
    form.say("It", tick, amount, "damage every" if tick.value == "damage" else "every", every)


def _question(form: Form) -> list[Field]:
    ask = form.text("ask", "Stops the clock with", width=30, hint="It hatches.")
    if not ask.value or "every" in form.step:
        return [ask]
    return [ask, form.duration("every", "Every", hint="once, at its end")]


def end(form: Form, state: WorkingCampaign) -> None:
    form.act = "End it"
    having = [sheet for sheet in state.party.values() if sheet.active_conditions]
    if isinstance(form.get("who"), list):
        who: Field = form.picks("who", "Who", phrases.named(having))
        sheets = [state.party[person] for person in form.step.get("who", ())]
    else:
        who, sheet = phrases.pick(form, "who", "Who", having, "Nobody has a condition.")
        sheets = [sheet]
        if form.get("who") in state.party and form.get("who") != sheet.id:
            raise Refusal(none_to_end(state, state.party[form.get("who")]))
    names = {condition.id: condition.name for sheet in sheets for condition in sheet.active_conditions}
    if form.get("name") in names:  # a card gives its condition's id
        form.values["name"] = names[form.get("name")]
    options = (Option(name, name) for name in dict.fromkeys(names.values()))
    form.say(who, "is no longer", form.choice("name", "Condition", options))


def none_to_end(state: WorkingCampaign, sheet: Character) -> str:
    return "" if sheet.active_conditions else f"{sheet.name} has no condition."


def forget(form: Form, state: WorkingCampaign) -> None:
    form.act = "Forget it"
    if reason := none_known(state):
        raise Refusal(reason)
    options = (Option(known.name, known.name) for known in state.known_conditions)
    form.say("Stop offering", form.choice("name", "Condition", options))


def none_known(state: WorkingCampaign, sheet: None = None) -> str:
    return "" if state.known_conditions else "The campaign knows no conditions yet."
