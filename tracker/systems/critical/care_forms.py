"""The dialogs for treatment and Stabilization, and for their results."""

from collections.abc import Callable

from tracker.engine.dice import Dice
from tracker.engine.durations import spell
from tracker.engine.forms import phrases
from tracker.engine.forms.blocks import Choice, Field, Option, Part, Text
from tracker.engine.forms.form import Form
from tracker.engine.work import busy_until
from tracker.systems.critical import sheet_forms
from tracker.systems.critical.care import GRADES, Grade, has_use, performs
from tracker.systems.critical.describe import gauge, odds
from tracker.systems.critical.model import (
    WITHOUT_SUPPLIES,
    Care,
    Complication,
    Game,
    Healer,
    Injury,
    Result,
    Sheet,
    Skills,
)

_VERDICTS = (Option(True, "Success"), Option(False, "Failure"))
_COMPLICATIONS = (
    Option(None, "No Complication"),
    Option("supplies", "Complication: supplies used up"),
    Option("prolong", "Complication: it takes longer"),
    Option("aggravate", "Complication: the patient is worse"),
    Option("other", "Complication: another setback"),
)


def _healer(
    form: Form, game: Game, patient: Sheet, skill: Callable[[Skills], tuple[int, ...]]
) -> tuple[Choice, list[Field], Skills]:
    """The free and most skilled come first. Returns the choice, a new outsider's fields, and the skills."""
    likely = sorted(phrases.living(game), key=lambda one: (skill(one), one is not patient), reverse=True)
    likely.sort(key=lambda one: (not one.present, _dying(one), busy_until(game, one.id) is not None))
    choice, fields = phrases.healer(form, game, likely, sheet_forms.skills)
    if fields:
        typed = {str(field.path[-1]): field.value for field in fields if isinstance(field.value, int | list)}
        return choice, fields, Skills.model_construct(None, **typed)
    return choice, fields, game.helper(choice.value, Healer)


def _dying(sheet: Sheet) -> bool:
    return not sheet.health or any(injury.timer for injury in sheet.injuries)


def _target(kind: str, skills: Skills, supplies: bool) -> Text:
    if kind == "extraordinary_treatment":
        return Text(f"Expertise: {', '.join(skills.expertises) or 'none'}", "muted")
    if kind not in ("field_treatment", "stabilize"):
        return Text(f"Medicine {skills.medicine}", "muted")
    less = "" if supplies else f" − {-WITHOUT_SUPPLIES} = {skills.first_aid + WITHOUT_SUPPLIES}"
    return Text(f"First Aid {skills.first_aid}{less}", "muted")


def _test(form: Form, kind: str, skills: Skills, outsider: list[Field]) -> None:
    if outsider:
        form.details(*outsider)
    lacking = form.tick("supplies", "Without proper supplies", True, inverted=True)
    form.say(lacking, aside=_target(kind, skills, not lacking.value))


def _result(
    form: Form,
    patient: Sheet,
    held: Result | None = None,
    *,
    later: bool,
    hits: bool,
    usual: bool | None = True,
    instant: bool = False,
) -> Choice:
    """The outcome of a test. With `later`, it may be left to be asked for when the work ends."""
    options = (Option(None, "Ask at the end"), *_VERDICTS) if later else _VERDICTS
    verdict = form.choice("success", "Result", options, held.success if held else usual, buttons=True)
    if verdict.value and hits:
        form.say(
            verdict, "with", form.number("hits", "Hits", held.hits if held else None, required=True), "Hits"
        )
    else:
        form.say(verdict)
    if verdict.value is not None:
        setback = held.complication if held else None
        form.say(*complication(form, setback, instant=instant))
        aggravation(form, patient, setback)
    return verdict


def complication(result: Form, held: Complication | None, *, instant: bool = False) -> list[Part]:
    """A test that is `instant` has no length to prolong."""
    form = result.under("complication")
    kinds = (one for one in _COMPLICATIONS if not (instant and one.value == "prolong"))
    kind = form.choice("kind", "Complication", kinds, held.kind if held else None)
    parts: list[Part] = [kind]
    if kind.value == "prolong":
        delay = spell(held.by) if held and held.by else None
        parts += ["by", form.duration("by", "Longer by", delay, required=True)]
    if kind.value == "aggravate":
        parts += [form.number("damage", "Damage", held.damage if held else None, hint="0"), "damage"]
    if kind.value:
        parts.append(form.text("note", "Note", held.note if held else "", width=14, hint="note"))
    return parts


def aggravation(result: Form, patient: Sheet, held: Complication | None) -> None:
    """Which injury a Complication makes worse, and how. Only the ways that could touch it are offered."""
    form, held = result.under("complication"), held or Complication(kind="other")
    if form.get("kind", held.kind) != "aggravate" or not patient.injuries:
        return
    options = (Option(None, "no injury"), *phrases.named(patient.injuries))
    choice = form.choice("injury", "Injury made worse", options, held.injury)
    injury = next((one for one in patient.injuries if one.id == choice.value), None)
    again = [form.tick("reopens", "which then needs Treatment", held.reopens)] if injury else []
    form.say("It aggravates", choice, *again)
    if injury and injury.recovery:
        longer = form.duration(
            "longer", "Longer recovery", spell(held.longer) if held.longer else None, hint="no time"
        )
        form.say("Its recovery gains", longer)
    if injury and injury.timer:
        sooner = form.duration(
            "sooner", "Shorter timer", spell(held.sooner) if held.sooner else None, hint="no time"
        )
        form.say("Its death timer loses", sooner)


def field_treatment(form: Form, game: Game) -> None:
    who, patient = phrases.patient(form, game)
    form.meter(patient.name, gauge(game, patient))
    healer, outsider, skills = _healer(form, game, patient, lambda one: (one.first_aid,))
    takes = form.duration(
        "takes", "Minutes", unit="minutes", required=True, dice=GRADES["field_treatment"].dice
    )
    form.say(healer, "treats", who, "for", takes, "minutes")
    _test(form, "field_treatment", skills, outsider)
    result = form.under("result")
    succeeds = _result(result, patient, later=True, hits=True).value
    hits = result.get("hits") if succeeds else None
    restored = min(hits, gauge(game, patient).marked) if isinstance(hits, int) else 0
    form.act = f"Restore {restored} Health" if restored > 0 else "Treat"


def treatment(kind: str, form: Form, game: Game) -> None:
    grade = GRADES[kind]
    form.act = "Treat" if kind == "treatment" else "Operate"
    who, patient = phrases.patient(form, game)
    useful_first = sorted(patient.injuries, key=lambda one: (not has_use(kind, one), one.timer is None))
    targets = [*useful_first, *(patient.marks if kind == "extraordinary_treatment" else ())]
    injury, target = phrases.pick(form, "injury", "Injury", targets, f"{patient.name} has no injury.")
    expert = kind == "extraordinary_treatment"
    healer, outsider, skills = _healer(
        form, game, patient, lambda one: (expert and bool(one.expertises), one.medicine)
    )
    form.say(healer, "treats", who, "for", injury)
    takes = form.duration("takes", grade.unit.title(), unit=grade.unit, required=True, dice=grade.dice)
    form.say("It takes", takes, grade.unit, aside=_if_it_is_the_die(grade, takes.text))
    chance = odds(game, target, kind) if isinstance(target, Injury) and performs(kind, target) else ""
    if chance and takes.value is None:
        form.say(Text(chance, "warning"))
    _test(form, kind, skills, outsider)
    _result(form.under("result"), patient, later=True, hits=False)


def _if_it_is_the_die(grade: Grade, typed: str) -> Text | None:
    """The box takes the time, and a GM who types the face of a die that is multiplied needs telling."""
    faces = {str(face): face * grade.dice.times for face in range(1, grade.dice.sides + 1)}
    if grade.dice.times == 1 or typed not in faces:
        return None
    return Text(f"A {typed} on the die is {faces[typed]} {grade.unit}", "warning")


def stabilize(form: Form, game: Game) -> None:
    who, patient = phrases.patient(form, game)
    soonest = sorted(patient.injuries, key=lambda one: (not one.unstable, not one.timer, one.deadline or 0))
    choice, injury = phrases.pick(form, "injury", "Injury", soonest, f"{patient.name} has no injury.")
    healer, outsider, skills = _healer(form, game, patient, lambda one: (one.first_aid,))
    form.say(healer, "spends 3 AP on", who, "for", choice)
    _test(form, "stabilize", skills, outsider)
    if not _result(form.under("result"), patient, later=False, hits=True, instant=True).value:
        form.act = "Record the failure"
    elif injury.unstable and injury.needs_surgery_to_live:
        hours = form.number("hours", "Hours", required=True, dice=Dice(1, 6))
        form.say("Surgery is needed within", hours, "hours")


def result(form: Form, game: Game, care: Care) -> None:
    form.say(_target(care.kind, game.helper(care.healer, Healer), care.supplies))
    _result(
        form,
        game.party[care.patient],
        care.result,
        later=care.end > game.now,
        hits=care.kind == "field_treatment",
        usual=None,
    )
