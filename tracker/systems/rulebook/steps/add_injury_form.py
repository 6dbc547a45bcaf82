"""The dialog that adds any of a rulebook's injuries by hand."""

from collections.abc import Iterable
from functools import partial
from itertools import starmap

from tracker.engine.actions import phrases
from tracker.engine.actions.appearance import location_box
from tracker.engine.base.values import Step
from tracker.engine.forms.blocks import Field as Box
from tracker.engine.forms.blocks import Option, Part, Text
from tracker.engine.forms.form import Form
from tracker.systems.rulebook.format.outline import label, labels
from tracker.systems.rulebook.runtime.entries import Slot
from tracker.systems.rulebook.runtime.model import Sheet, WorkingCampaign
from tracker.systems.rulebook.runtime.result_form import lay_out_result
from tracker.systems.rulebook.runtime.rules import NO_KIND, Rules, rules_of
from tracker.systems.rulebook.runtime.tasks import trial_run
from tracker.systems.rulebook.steps.injuries import AddInjury, inflict


def add_injury_form(form: Form, state: WorkingCampaign) -> None:
    who, sheet = phrases.patient(form, state)
    name = phrases.injury_name(form, state, brief=partial(brief, rules_of(state)))
    lay_out_injury(form, state, sheet, who, name)


def brief(rules: Rules, inputs: Step) -> Text:
    """A row's length and numbers, for the picker."""
    entries = rules.book.injuries.get(inputs.get("kind") or rules.usual_kind or "", NO_KIND).numbers
    numbers = (f"{inputs[key]} {label(key, entries[key]).lower()}" for key in entries if key in inputs)
    return Text(" · ".join(filter(None, (inputs.get("lasts"), *numbers))), "info")


def place_words(form: Form, state: WorkingCampaign, sheet: Sheet, own_ids: Iterable[str]) -> tuple[Part, ...]:
    """The box for a location, but not in a game with no figure, or with a `location` of its own."""
    has_figure = state.system.sheets.describe(state, sheet).has_figure or form.get("location")
    return ("to the", location_box(form)) if has_figure and "location" not in own_ids else ()


def lay_out_injury(form: Form, state: WorkingCampaign, sheet: Sheet, who: Box, name: Box) -> None:
    """All of the form for `add_injury` but the making of its first two fields."""
    rules = rules_of(state)
    place = place_words(
        form, state, sheet, (key for kind in rules.book.injuries.values() for key in kind.numbers)
    )
    if table_row := form.get("table_row"):
        form.fixed("table_row", table_row)
        form.say(who, "suffers", name, *place)
    else:
        _lay_out_kind(form, rules, who, name, place)
    phrases.rest_unbroken(form, state, [sheet])
    lay_out_result(
        form.under("result"),
        lambda supply: inflict(
            trial_run(state, sheet.id, None, supply), state.read(AddInjury, _inputs(form))
        ),
    )
    if rules.book.clock:
        form.details(phrases.ago(form), title="It happened earlier")
    form.details(
        *phrases.injury_notes(form, deadline=rules.has_deadlines, state=state), title="Effect and notes"
    )


def _inputs(form: Form) -> Step:
    return {key: value for key, value in form.step.items() if key != "do"}


def _lay_out_kind(form: Form, rules: Rules, who: Box, name: Box, place: tuple[Part, ...]) -> None:
    kinds = (*starmap(Option, labels(rules.book.injuries).items()), Option(None, "Something else"))
    kind = form.choice("kind", "Kind", sorted(kinds, key=lambda option: option.value != rules.usual_kind))
    form.say(who, "suffers", kind, "called", name, *place)
    rule = rules.book.injuries.get(kind.value, NO_KIND)
    boxes: list[Box] = []
    if len(rule.stages) > 1:
        boxes.append(form.choice("stage", "Stage", starmap(Option, labels(rule.stages).items())))
    if rule.pool:
        boxes.append(
            form.choice(
                "pool", "Where", (Option(key, rules.pools[key].label) for key in rules.pools_in(rule.pool))
            )
        )
    boxes += (Slot(key, entry).field(form) for key, entry in rule.numbers.items())
    if rules.book.clock:
        boxes.append(form.duration("lasts", "Lasts", hint="by the rules" if kind.value else "until removed"))
    if boxes:
        form.details(*boxes)
