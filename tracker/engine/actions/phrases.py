"""Pieces that many dialogs share: who, by whom, when, and what the GM notes of an injury."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from tracker.engine.actions.injury_name import injury_name as injury_name
from tracker.engine.api.working_campaign import NamedT, SheetT, WorkingCampaign
from tracker.engine.base.calendar import plain_time
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import Json
from tracker.engine.forms.blocks import Choice, Field, Option, Picks, Tick, Typed
from tracker.engine.forms.form import Form
from tracker.engine.forms.paths import put_at
from tracker.engine.model.campaign import Character, Named
from tracker.engine.model.inputs import InjuryNotes
from tracker.engine.simulation.modifiers import in_words
from tracker.engine.simulation.work import is_resting, tonight, usual_bedtime


def named(things: Iterable[Named]) -> tuple[Option, ...]:
    """Options for characters or injuries. Namesakes are numbered, so that they can be told apart."""
    things = list(things)
    total, seen = Counter(thing.name for thing in things), Counter[str]()
    options = []
    for thing in things:
        seen[thing.name] += 1
        options.append(
            Option(thing.id, f"{thing.name} ({seen[thing.name]})" if total[thing.name] > 1 else thing.name)
        )
    return tuple(options)


def pick(form: Form, key: str, label: str, among: Sequence[NamedT], nobody: str) -> tuple[Choice, NamedT]:
    """A choice of one thing, by default the first, and that thing. With none, the dialog only says `nobody`."""
    if not among:
        raise Refusal(nobody)
    field = form.choice(key, label, named(among))
    return field, next(thing for thing in among if thing.id == field.value)


def living(
    state: WorkingCampaign[Any, SheetT, Any], *, foes: bool = False, asked_for: Json = ()
) -> list[SheetT]:
    """Everyone alive, those who are present first. Foes are left out unless they are wanted, and so are the retired.

    Anyone whose id is `asked_for`, alone or in a list, is kept.
    """
    ids = set(map(str, asked_for)) if isinstance(asked_for, list) else {str(asked_for)}
    usual = (
        member
        for member in state.party.values()
        if member.id in ids or (member.presence != "retired" and (foes or not member.foe))
    )
    return sorted((sheet for sheet in usual if not sheet.dead), key=lambda sheet: not sheet.present)


def patient(form: Form, state: WorkingCampaign[Any, SheetT, Any]) -> tuple[Choice, SheetT]:
    return pick(
        form,
        "who",
        "Character",
        living(state, foes=True, asked_for=form.get("who")),
        "Add a character first.",
    )


def patients(form: Form, state: WorkingCampaign[Any, SheetT, Any]) -> tuple[Choice | Picks, list[SheetT]]:
    """For an action of scope `each`: one character, or several if several were selected."""
    if not isinstance(form.get("who"), list):
        field, sheet = patient(form, state)
        return field, [sheet]
    several = form.picks("who", "Characters", named(living(state, foes=True, asked_for=form.get("who"))))
    return several, [state.party[person] for person in several.value]


def taking_part(form: Form, state: WorkingCampaign[Any, SheetT, Any]) -> list[tuple[Tick, SheetT]]:
    """For an action of scope `party`: a tick box for each living character, set for those who are present."""
    sheets = living(state, asked_for=form.get("who"))
    if not sheets:
        raise Refusal("Add a character first.")
    ticks = form.members("who", named(sheets), [sheet.id for sheet in sheets if sheet.present])
    return list(zip(ticks, sheets, strict=True))


def healer(
    form: Form,
    state: WorkingCampaign,
    likeliest_first: Sequence[Named],
    skills: Callable[[Form], Iterable[Field]] = lambda form: (),
    *,
    key: str = "healer",
    label: str = "Healer",
    nobody: str = "",
) -> tuple[Choice, list[Field]]:
    """A choice among these characters, the remembered outsiders and a new one, whose fields come with it.

    The choice's value is an id, an empty object for a new outsider, or None if `nobody` labels that option.
    In a fight, whoever has the turn comes first, if they are able to act.
    """
    acting = state.party.get(state.fight.turn or "") if state.fight else None
    if acting and not (acting.down or state.system.harm.is_felled(state, acting)):
        likeliest_first = sorted(likeliest_first, key=lambda person: person.id != acting.id)
    options = (
        *([Option(None, nobody)] if nobody else []),
        *named([*likeliest_first, *state.campaign.outsiders]),
        Option({}, "Someone else…"),
    )
    given = form.get(key, options[0].value)
    if not isinstance(given, dict):
        field = form.choice(key, label, options)
        if field.value != {}:
            return field, []
    else:
        form.fields.append(field := Choice((*form.path, key), label, {}, options))
    outsider = form.under(key)
    form.fixed(key, {})
    return field, [outsider.text("name", "Name", required=True, hint="Town doctor"), *skills(outsider)]


def starting(form: Form, state: WorkingCampaign, *, at_once: bool = False) -> list[Field]:
    """When a rest starts: now, tonight, or at a time that is typed.

    By day, a rest with a box for `nights` starts tonight by default, unless it is to be taken `at_once`.
    """
    night = tonight(state.now)
    later = [Option("tonight", f"tonight at {state.calendar.clock(night)}")] if night > state.now else []
    options = (Option("now", "now"), *later, Option("at", "at…"))
    nightly = not at_once and any(field.path == (*form.path, "nights") for field in form.fields)
    usual = "tonight" if nightly and usual_bedtime(state.now) > state.now else "now"
    choice = form.choice("_start", "Start", options, "at" if form.get("start") else usual)
    if choice.value == "tonight":
        form.fixed("start", plain_time(night))
    if choice.value != "at":
        return [choice]
    return [choice, form.text("start", "Start time", kind="time", required=True, hint=state.when(night))]


def meter(form: Form, state: WorkingCampaign, sheets: Sequence[Character]) -> None:
    """The main gauge of the patient, if there is just one."""
    if len(sheets) == 1:
        form.meter(sheets[0].name, state.system.sheets.describe(state, sheets[0]).gauges[0])


def ago(form: Form) -> Typed:
    return form.duration("ago", "How long ago", hint="just now", never_rolled=True)


def rest_unbroken(form: Form, state: WorkingCampaign, sheets: Iterable[Named]) -> None:
    """The box that says that harm did not interrupt a rest, if one of them is resting."""
    if any(is_resting(state, sheet.id) for sheet in sheets):
        form.say(
            form.tick("interrupts", "It did not interrupt the rest", True, inverted=True), beside_picker=True
        )


def injury_notes(
    form: Form,
    injury: InjuryNotes | None = None,
    *,
    effect: str = "Effect",
    deadline: bool = False,
    state: WorkingCampaign | None = None,
) -> list[Field]:
    """The fields of `InjuryNotes`. An empty `effect` leaves that one to the caller. `modifies` needs `state`."""
    notes = injury or InjuryNotes()
    fields: list[Field] = [form.text("effect", effect, notes.effect, width=30)] if effect else []
    if state and (changes := modifies(form, state, notes)):
        fields.append(changes)
    fields.append(form.text("gm_notes", "GM notes", notes.gm_notes, kind="note", width=30))
    fields.append(form.tick("secret", "Secret from the players", notes.secret))
    if deadline:
        fields.append(form.tick("secret_deadline", "Only its deadline is secret", notes.secret_deadline))
    return fields


def modifies(form: Form, state: WorkingCampaign, old: InjuryNotes | None = None) -> Typed | None:
    """The box for changes to the sheet's numbers, if the system has any."""
    if not (numbers := state.system.numbers):
        return None
    if isinstance(given := form.get("modifies"), dict):  # a step from the command line, opened to be changed
        put_at(form.values, (*form.path, "modifies"), in_words(state, given))
    hint = f"such as {list(numbers.values())[min(len(numbers) - 1, 1)]} −2"
    return form.text(
        "modifies", "Changes numbers", in_words(state, old.modifies) if old else "", width=30, hint=hint
    )
