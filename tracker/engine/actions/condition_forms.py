"""The dialogs for conditions."""

from itertools import starmap

from tracker.engine.actions import phrases
from tracker.engine.actions.appearance import icon_choice
from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import Step
from tracker.engine.forms import box_values
from tracker.engine.forms.blocks import Choice, Field, Option, Typed
from tracker.engine.forms.form import Form
from tracker.engine.model.campaign import Character
from tracker.engine.model.tracked import KnownCondition
from tracker.engine.simulation.conditions import doses
from tracker.engine.simulation.conditions.borne import conditions_of
from tracker.engine.simulation.conditions.spans import A_ROUND, SPANS
from tracker.engine.simulation.modifiers import in_words

_TICKS = (Option(None, "Nothing"), Option("damage", "Damage"), Option("heal", "Healing"))
_VERDICTS = (
    Option(None, "It stays"),
    Option("end", "It ends"),
    Option("lower", "Its level falls"),
    Option("raise", "Its level rises"),
)
_MOMENTS = (
    Option(None, "Any time"),
    Option("start", "The start of a turn"),
    Option("end", "The end of a turn"),
)


def give(form: Form, state: WorkingCampaign) -> None:
    """One sentence is in view. What a condition seldom needs is folded away."""
    form.act = "Add the condition"
    who, sheets = phrases.patients(form, state)
    for borne in (borne for sheet in sheets for borne in conditions_of(state, sheet)):
        if borne.id == form.get("name"):  # a card gives its condition's id
            form.values["name"] = borne.name
    name = form.text(
        "name", "Condition", required=True, hint="Prone", suggestions=doses.names_on_offer(state)
    )
    form.fields[-1] = name = name._replace(completes=True)
    if form.get("by") is not None:  # a click on its chip, opened to be changed
        form.say(who, "has", name, "changed by", form.number("by", "Levels", required=True))
        return
    form.use_defaults(usual := _usual_inputs(state, name.text))
    ready = state.system.conditions.called(name.text)
    stacks = bool(ready and ready.stacks)
    level = form.number("level", "Level", hint="+1" if stacks else "none")
    level_in_view = stacks or "level" in usual
    span = _span(form, usual)
    hint = "no limit" if span.value else "until ended"
    lasts = form.duration("lasts", "Lasts", hint=hint) if span.value in (None, "save") else None
    limit = "or for" if span.value and lasts else None
    form.say(who, "is", name, level if level_in_view else None, span, limit, lasts)
    tie, likely = _tie(form, state, sheets, name.text)
    if tie and likely:
        form.say("It ends with", tie)
    form.details(
        None if level_in_view else level,
        *_course(form, state, span.value, has_level=bool(level.value)),
        *_rest_fields(form, state),
        None if likely else tie,
        title="Level, harm and saves",
    )
    own_terms = [doses.terms_for(state, sheet, name.text) for sheet in sheets if name.value]
    form.details(
        form.text("effect", "Effect", width=30),
        phrases.modifies(form, state),
        icon_choice(form),
        *_private_fields(form, own_terms),
        title="Effect and notes",
    )
    for key in usual.keys() - form.step.keys():  # a box that was emptied must not fall back on memory
        form.fixed(key, KnownCondition.model_fields[key].default)


def _span(form: Form, usual: Step) -> Choice:
    """The choice of how long it lasts. Each but "for" stands for several inputs."""

    def spelt_out_in(inputs: Step) -> str | None:
        return next((key for key, span in SPANS.items() if span.inputs.items() <= inputs.items()), None)

    own = form.values
    given = spelt_out_in(own) if own.keys() & {"lasts", "turn_at"} else spelt_out_in(usual)
    options = (Option(None, "for"), *(Option(key, span.words) for key, span in SPANS.items()))
    choice = form.choice("_span", "How long", options, given)
    if (replaced := spelt_out_in(usual)) and replaced != choice.value:
        form.defaults = {key: value for key, value in usual.items() if key not in SPANS[replaced].inputs}
        if replaced == "save":
            form.defaults = {key: value for key, value in form.defaults.items() if key != "ask"}
    for key, value in SPANS[choice.value].inputs.items() if choice.value else ():
        form.fixed(key, value)
    return choice


def _tie(
    form: Form, state: WorkingCampaign, sheets: list[Character], name: str
) -> tuple[Choice | None, bool]:
    """The choice of another condition to end with, and whether one is likely, as while somebody concentrates."""
    bearers = {sheet.id for sheet in sheets}
    others = [
        (sheet, borne)
        for sheet in phrases.living(state, foes=True)
        for borne in conditions_of(state, sheet)
        if sheet.id not in bearers or borne.name.casefold() != name.casefold()
    ]
    if not others:
        return None, False
    options = (
        Option({"who": sheet.id, "name": borne.name}, f"{sheet.name}'s {borne.name}")
        for sheet, borne in sorted(others, key=lambda other: not other[1].is_kept_up)
    )
    choice = form.choice("tied_to", "Tied to", (Option(None, "no other condition"), *options))
    return choice, any(borne.is_kept_up for _, borne in others)


def _course(form: Form, state: WorkingCampaign, span: str | None, *, has_level: bool) -> list[Field]:
    """What it does as time passes. A field appears only once it has a use, and never if the span has set it."""
    given = next((key for key in ("damage", "heal") if form.get(key)), None)
    tick = form.choice("_tick", "Each time", _TICKS, given)
    fields: list[Field] = [tick, *([_amount(form, tick.value)] if tick.value else [])]
    fades = (has_level or form.get("fades")) and form.tick("fades", "Its level falls each time")
    ask = form.text("ask", "Stops the clock with", width=30, hint="Vigor save?")
    fields += [*([fades] if fades else []), ask]
    judged = any(form.get(key) not in (None, "stay") for key in ("passed", "failed"))
    if span != "save" and (ask.value or judged):
        fields.append(form.choice("passed", "If passed", _VERDICTS))
    if span == "save" or ask.value or judged:
        fields.append(form.choice("failed", "If failed", _VERDICTS))
    recurs = bool(tick.value or (fades and fades.value))
    if span != "save" and (recurs or ask.value or judged):
        hint = "" if recurs else "once, at its end"
        fields.append(
            form.duration("every", "Every", A_ROUND if recurs else None, required=recurs, hint=hint)
        )
    if span is None:
        fields.append(form.choice("turn_at", "In a fight, due at", _MOMENTS))
    if form.step.get("turn_at"):
        others = phrases.named(phrases.living(state, foes=True))
        fields.append(form.choice("turn_of", "Whose turn", (Option(None, "Their own"), *others)))
    return fields


def _amount(form: Form, key: str) -> Typed:
    """A box that keeps dice and formulas as they are typed, since they are worked out anew at each tick."""
    label = "Damage" if key == "damage" else "Healing"
    box = form.text(key, label, required=True, hint="2, 1d6 or level")
    form.fields[-1] = box = box._replace(read=box_values.read_number)
    return box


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


def _usual_inputs(state: WorkingCampaign, name: str) -> Step:
    if (terms := doses.usual_terms(state, name)) is None:
        return {}
    ready = state.system.conditions.called(name)
    left_out = {"name", "secret", "gm_notes", *(["level"] if ready and ready.stacks else [])}
    inputs = terms.model_dump(mode="json", exclude_defaults=True, exclude=left_out)
    return inputs | ({"modifies": in_words(state, terms.modifies)} if terms.modifies else {})


def end(form: Form, state: WorkingCampaign) -> None:
    form.act = "End it"
    having = [sheet for sheet in state.party.values() if conditions_of(state, sheet)]
    if isinstance(form.get("who"), list):
        who: Field = form.picks("who", "Characters", phrases.named(having))
        sheets = [state.party[person] for person in form.step.get("who", ())]
    else:
        who, sheet = phrases.pick(form, "who", "Character", having, "Nobody has a condition.")
        sheets = [sheet]
        if form.get("who") in state.party and form.get("who") != sheet.id:
            raise Refusal(none_to_end(state, state.party[form.get("who")]))
    names = {borne.id: borne.name for sheet in sheets for borne in conditions_of(state, sheet)}
    if form.get("name") in names:  # a card gives its condition's id
        form.values["name"] = names[form.get("name")]
    options = (Option(name, name) for name in dict.fromkeys(names.values()))
    form.say(who, "is no longer", form.choice("name", "Condition", options))


def none_to_end(state: WorkingCampaign, sheet: Character) -> str:
    return "" if conditions_of(state, sheet) else f"{sheet.name} has no condition."


def forget(form: Form, state: WorkingCampaign) -> None:
    form.act = "Forget it"
    if reason := none_known(state):
        raise Refusal(reason)
    options = (Option(known.name, known.name) for known in state.known_conditions)
    form.say("Stop offering", form.choice("name", "Condition", options))


def none_known(state: WorkingCampaign, sheet: None = None) -> str:
    return "" if state.known_conditions else "The campaign knows no conditions yet."
