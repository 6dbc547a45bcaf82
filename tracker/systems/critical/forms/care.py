"""What the dialogs for care share: the healer, the test, its result and its Complication."""

from collections.abc import Callable

from tracker.engine.actions import phrases
from tracker.engine.api.work_kind import WorkKind
from tracker.engine.base.durations import format_duration
from tracker.engine.forms.blocks import Choice, Field, Option, Part, Text
from tracker.engine.forms.fields import field, fields_of
from tracker.engine.forms.form import Form
from tracker.engine.simulation.work import busy_until
from tracker.systems.critical.model import (
    Care,
    Carer,
    Complication,
    Healer,
    Result,
    Sheet,
    Skills,
    WorkingCampaign,
)
from tracker.systems.critical.rules.care import awaits_result, target_text, with_result
from tracker.systems.critical.rules.supplies import shortage

_VERDICTS = (Option(True, "Success"), Option(False, "Failure"))


_COMPLICATIONS = (
    Option(None, "No Complication"),
    Option("supplies", "Complication: supplies used up"),
    Option("prolong", "Complication: it takes longer"),
    Option("aggravate", "Complication: the patient is worse"),
    Option("other", "Complication: another setback"),
)


def pick_healer(
    form: Form, state: WorkingCampaign, patient: Sheet, skill: Callable[[Sheet], tuple[int, ...]]
) -> tuple[Choice, list[Field], Carer]:
    """Offer whoever has the turn, or else the most skilled of those who are free.

    Returns the choice, a new outsider's fields, and the healer.
    """
    likely = phrases.living(state)
    likely.sort(key=lambda sheet: (skill(sheet), sheet is not patient), reverse=True)
    likely.sort(key=lambda sheet: (not sheet.present, _dying(sheet), busy_until(state, sheet.id) is not None))
    choice, fields = phrases.healer(form, state, likely, lambda outsider: fields_of(outsider, Skills))
    return choice, fields, as_typed_so_far(fields) if fields else state.helper(choice.value, Healer)


def as_typed_so_far(outsider: list[Field]) -> Healer:
    """A new outsider with the skills typed so far, unvalidated, so that the dialog can show their target."""
    typed = {str(box.path[-1]): box.value for box in outsider if isinstance(box.value, int | list)}
    return Healer.model_construct(None, **typed)


def _dying(sheet: Sheet) -> bool:
    return not sheet.health or any(injury.timer for injury in sheet.injuries)


def ask_about_supplies(
    form: Form, state: WorkingCampaign, kind: str, healer: Carer, outsider: list[Field]
) -> None:
    if outsider:
        form.details(*outsider)
    short = shortage(state)
    lacking = form.tick("supplies", "Without proper supplies", not short, inverted=True)
    form.say(lacking, aside=Text(target_text(state, kind, healer, not lacking.value), "muted"))
    if short:
        form.say(Text(short, "warning"))


def outcome(
    form: Form, patient: Sheet, held: Result | None = None, *, later: bool, hits: bool, instant: bool = False
) -> Choice:
    """Ask for a test's result, which is never assumed. Typing its Hits says that it was a success.

    With `later`, the result may be left open, and is then asked for when the work ends.
    """
    hits_typed = hits and form.get("hits") is not None
    known = held.success if held else True if hits_typed else None
    verdict = form.outcome("success", "Result", _VERDICTS, known, later=later)
    awaits_hits = verdict.value is None and not hits_typed and not held
    if hits and (verdict.value or awaits_hits):
        scored = form.number("hits", "Hits", held.hits if held else None, required=verdict.value or not later)
        form.say(verdict, "with" if verdict.value else "or", scored, "Hits")
    else:
        form.say(verdict)
    if verdict.value is not None:
        setback = held.complication if held else None
        form.say(*complication(form, setback, instant=instant))
        aggravation(form, patient, setback)
    return verdict


def complication(result: Form, held: Complication | None, *, instant: bool = False) -> list[Part]:
    """The fields of a Complication. An `instant` test takes no time, so it cannot be prolonged."""
    form = result.under("complication")
    kinds = (option for option in _COMPLICATIONS if not (instant and option.value == "prolong"))
    kind = form.choice("kind", "Complication", kinds, held.kind if held else None)
    parts: list[Part] = [kind]
    if kind.value == "prolong":
        delay = format_duration(held.by) if held and held.by else None
        parts += ["by", form.duration("by", "Longer by", delay, required=True)]
    if kind.value == "aggravate":
        parts += [form.number("damage", "Damage", held.damage if held else None, hint="0"), "damage"]
    if kind.value:
        parts.append(form.text("note", "Note", held.note if held else "", width=14, hint="note"))
    return parts


def aggravation(result: Form, patient: Sheet, held: Complication | None) -> None:
    """Ask which injury a Complication makes worse, and offer only the ways that apply to that injury."""
    form, held = result.under("complication"), held or Complication(kind="other")
    if form.get("kind", held.kind) != "aggravate" or not patient.injuries:
        return
    options = (Option(None, "no injury"), *phrases.named(patient.injuries))
    choice = form.choice("injury", "Injury made worse", options, held.injury)
    injury = next((injury for injury in patient.injuries if injury.id == choice.value), None)
    again = [form.tick("reopens", "which then needs Treatment", held.reopens)] if injury else []
    form.say("It aggravates", choice, *again)
    if injury and injury.recovery:
        form.say("Its recovery gains", field(form, Complication, "longer", held))
    if injury and injury.timer:
        form.say("Its death timer loses", field(form, Complication, "sooner", held))


def _result_form(form: Form, state: WorkingCampaign, care: Care) -> None:
    form.say(Text(target_text(state, care.kind, state.helper(care.healer, Healer), care.supplies), "muted"))
    later, hits = care.end > state.now, care.kind == "field_treatment"
    outcome(form, state.party[care.patient], care.result, later=later, hits=hits)


CARE = WorkKind("care", awaits_result=awaits_result, with_result=with_result, result_form=_result_form)
"""The template for each grade of treatment, which replaces `id`, `begin` and `finish`."""
