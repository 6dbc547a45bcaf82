"""Making counters, and counting with them."""

from tracker.engine.actions import phrases
from tracker.engine.actions.conditions import rest_called
from tracker.engine.api.working_campaign import WorkingCampaign, find, matching
from tracker.engine.base.refusal import FieldFault, Refusal
from tracker.engine.base.values import Flag, Label, Name, Number, Positive, Ref, Refs, Whole
from tracker.engine.forms.blocks import Option
from tracker.engine.forms.form import Form
from tracker.engine.model.inputs import Inputs
from tracker.engine.model.journal import because
from tracker.engine.model.tracked import Counter
from tracker.engine.simulation import counters

_NONE = "There are no counters yet. Make one with Party › Make a counter."


class SetCounter(Inputs):
    """For a counter that exists, what is left out stays as it is."""

    name: Name
    each: Flag = False
    value: Whole | None = None
    maximum: Positive | None = None
    refills_with: Label | None = None
    secret: Flag = False
    replaces: Ref | None = None
    """The counter's old name or its id, to rename it."""


class Count(Inputs):
    name: Ref
    who: Refs | None = None
    by: Number | None = None
    to: Whole | None = None


class RemoveCounter(Inputs):
    name: Ref


def set_counter(state: WorkingCampaign, step: SetCounter) -> None:
    namesake = next(iter(matching(state.counters, step.name)), None)
    old = find(state.counters, step.replaces, "counter", "replaces") if step.replaces else namesake
    if namesake and namesake is not old:
        raise Refusal(f"There is a counter called {namesake.name} already.", "name")
    given = step.model_dump(include=step.model_fields_set & {"name", "each", "maximum", "secret"})
    if "refills_with" in step.model_fields_set:
        given["refills_with"] = step.refills_with and rest_called(state, step.refills_with, "refills_with")
    new = (old or Counter(id=state.new_id("counter"), name=step.name, value=step.maximum or 0)).replace(
        **given
    )
    if new.refills_with and new.maximum is None:
        raise Refusal("A counter that is refilled needs a maximum.", "maximum", "missing")
    if step.value is not None and step.value > (new.maximum or step.value):
        raise FieldFault("value", f"cannot be above its maximum of {new.maximum}")
    value = min(new.value, new.maximum or new.value) if step.value is None else step.value
    before = state.counters
    counters.store(state, new := new.replace(value=value, refills_with=new.refills_with or ""))
    counters.link_options(state, before)
    _fit_counts(state)
    whose = "Each character starts with" if new.each else "The party has"
    rest = state.system.rests.get(new.refills_with)
    state.log(
        f"The counter {new.name} is {'changed' if old else 'added'}.",
        ("plain", f"{whose} {counters.reading(new)}"),
        because(f"{rest} refills it." if rest else ""),
        about=[new],
    )


def _fit_counts(state: WorkingCampaign) -> None:
    """Drop each sheet's counts of counters that are gone, and clamp the others to their maxima."""
    maxima = {counter.id: counter.maximum for counter in state.counters if counter.each}
    for sheet in list(state.party.values()):
        counts = {key: min(n, maxima[key] or n) for key, n in sheet.counts.items() if key in maxima}
        if counts != sheet.counts:
            state.put(sheet.replace(counts=counts))


def counter_form(form: Form, state: WorkingCampaign) -> None:
    old = None
    if state.counters:
        which = form.choice(
            "replaces", "Which", (Option(None, "a new counter"), *phrases.named(state.counters))
        )
        old = next((counter for counter in state.counters if counter.id == which.value), None)
        form.say("Set up", which)
    form.act = "Save the counter" if old else "Add the counter"
    form.use_defaults(old.model_dump(exclude={"id"}) if old else {})
    whose = form.choice("each", "Whose", (Option(False, "the party"), Option(True, "each character")))
    form.say("Count", form.text("name", "Name", required=True, hint="Medical kits, Sanity"), "for", whose)
    value = form.number("value", "Count", hint=str(form.get("maximum") or 0))
    maximum = form.number("maximum", "Maximum", hint="any")
    form.say("Each starts with" if whose.value else "It stands at", value, "out of", maximum)
    secret, rests = form.tick("secret", "Secret from the players"), state.system.rests.items()
    if maximum.value and rests:
        options = (Option(None, "nothing"), *(Option(*rest) for rest in rests))
        form.say("It is refilled by", form.choice("refills_with", "Refilled by", options), aside=secret)
    else:
        form.say(secret)
    for key in {"maximum", "refills_with"} - form.step.keys() if old else ():
        form.fixed(key, None)


def count(state: WorkingCampaign, step: Count) -> None:
    counter = find(state.counters, step.name, "counter", "name")
    if (step.by is None) == (step.to is None):
        raise Refusal("Say by how much, or to what.", "by", "missing" if step.by is None else "nonsense")
    if counter.each and step.who is None:
        raise Refusal(f"Each character has their own {counter.name}. Say whose.", "who", "missing")
    if step.who and not counter.each:
        raise Refusal(f"{counter.name} is the party's, and no one character's.", "who")
    for sheet in state.characters(step.who) if counter.each else [None]:
        was = counters.count_of(counter, sheet)
        by = (step.by or 0) if step.to is None else step.to - was
        line = counters.change(state, counter, by, sheet)
        limit = "It cannot go below 0." if was + by < 0 else ""
        if counter.maximum and was + by > counter.maximum:
            limit = f"Its maximum is {counter.maximum}."
        whose = f"{sheet.name}'s" if sheet else "The party's"
        change = f"goes {'up' if by > 0 else 'down'} by {abs(by)}" if by else "stays as it is"
        text = f"{whose} count of {counter.name} {change}."
        state.log(text, line, because(limit), about=[sheet, counter] if sheet else [counter])


def count_form(form: Form, state: WorkingCampaign) -> None:
    form.act = "Count"
    name, counter = phrases.pick(form, "name", "Counter", state.counters, _NONE)
    who = phrases.patients(form, state)[0] if counter.each else None
    ways = (Option("by", "changes by"), Option("to", "is now"))
    way = form.choice("_way", "How", ways, "by" if form.get("to") is None else "to")
    amount = form.number(way.value, "Amount", required=True, hint="−1" if way.value == "by" else "")
    form.say(name, who and "of", who, way, amount)


def remove_counter(state: WorkingCampaign, step: RemoveCounter) -> None:
    counter = find(state.counters, step.name, "counter", "name")
    state.change(counters=tuple(other for other in state.counters if other is not counter))
    counters.link_options(state, [counter])
    _fit_counts(state)
    state.log(f"The counter {counter.name} is removed.", about=[counter])


def remove_counter_form(form: Form, state: WorkingCampaign) -> None:
    form.act = "Remove it"
    form.say("Remove the counter", phrases.pick(form, "name", "Counter", state.counters, _NONE)[0])


def none_kept(state: WorkingCampaign, sheet: None = None) -> str:
    return "" if state.counters else _NONE
