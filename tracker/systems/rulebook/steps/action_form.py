"""The dialog of a rulebook's action."""

from contextlib import suppress
from functools import partial

from tracker.engine.actions import phrases
from tracker.engine.base.dice import read_rolled_length
from tracker.engine.base.durations import DAY, format_duration, format_spoken
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import Json
from tracker.engine.forms.blocks import Field, Option, Part, Picks, Row, Text
from tracker.engine.forms.form import Form
from tracker.engine.model.inputs import InjuryNotes
from tracker.engine.model.journal import render, wording
from tracker.engine.simulation.work import busy_until
from tracker.systems.rulebook.format.check import amount_of
from tracker.systems.rulebook.format.outline import usual
from tracker.systems.rulebook.runtime import broken_rests, telling
from tracker.systems.rulebook.runtime.entries import Slot
from tracker.systems.rulebook.runtime.limits import amount_at, blockers, situation
from tracker.systems.rulebook.runtime.model import Context, Sheet, Value, WorkingCampaign
from tracker.systems.rulebook.runtime.numbers import SheetNumbers
from tracker.systems.rulebook.runtime.result_form import lay_out_result
from tracker.systems.rulebook.runtime.rules import rules_of
from tracker.systems.rulebook.runtime.run import EMPTY
from tracker.systems.rulebook.runtime.tasks import begin_action, trial_run, with_inputs
from tracker.systems.rulebook.steps import action_step
from tracker.systems.rulebook.steps.add_injury_form import brief, lay_out_injury, place_words
from tracker.systems.rulebook.steps.injury_tables import plainly_adds
from tracker.systems.rulebook.steps.several import flag_grid
from tracker.systems.rulebook.steps.sheets import rest_readings, typed_numbers


def action_form(key: str, form: Form, state: WorkingCampaign) -> None:
    rules = rules_of(state)
    action = rules.book.actions[key]
    who, sheets = phrases.patients(form, state) if rules.is_for_each(key) else _one(form, state)
    phrases.meter(form, state, sheets)
    if not sheets:
        form.say(who)
        return
    if plainly_adds(rules, key) and len(sheets) == 1 and not isinstance(who, Picks):
        _injuring_form(key, form, state, sheets[0], who)
        return
    name = None
    if action_step.injures_at_once(rules, key) and not isinstance(who, Picks):
        name = phrases.injury_name(
            form, state, brief=partial(brief, rules), first_number=next(iter(action.inputs))
        )
        if form.defaults.keys() - InjuryNotes.model_fields.keys():  # a row that says what kind it is
            form.fixed("do", state.system.injuries.action)
            lay_out_injury(form, state, sheets[0], who, name)
            return
    words, context = _targets(form, state, key, sheets[0])
    healer, outsider = _healer(form, state, key, sheets[0]) if action.healer else (None, [])
    if healer:
        context = context.replace(healer=_healer_id(form, state))
    boxes, context = _inputs(form, state, key, sheets[0], context, flags=len(sheets) == 1)
    verb = {rules.main_heal: "regains", rules.main_harm: "takes"}.get(key)
    if verb and (amount := boxes.pop(amount_of(action), None)):
        regained = "points" if action.pool else rules.pools[rules.main_pool].label
        unit = amount.label if verb == "takes" else regained
        form.say(
            who,
            verb,
            amount,
            "damage" if unit.casefold().startswith("damage") else unit,
            *words,
            beside_picker=True,
        )
    else:
        form.say(*((healer, "treats") if healer else ("For",)), who, *words)
    if outsider:
        form.details(*outsider)
    _say_inputs(form, list(boxes.values()), beside_picker=True)
    if len(sheets) > 1:
        flag_grid(form, state, action, sheets)
    if names := action_step.adds_injuries(rules, key):
        place = place_words(form, state, sheets[0], action.inputs) if name else ()
        name = name or form.text("name", "Name", width=22)
        form.say("Call it", name._replace(hint=name.hint or "its usual name"), *place)
    _takes(form, state, key, sheets[0], context)
    if len(sheets) == 1:
        _result(form, state, key, sheets[0], context)
    harms = any(map(rules.does_harm, rules.own_effects(key)))
    if harms and not action.takes:
        phrases.rest_unbroken(form, state, sheets)
    if (harms or names) and rules.book.clock and not (action.takes or action.healer):
        form.details(phrases.ago(form), title="It happened earlier")
    if names:
        form.details(
            *phrases.injury_notes(form, deadline=rules.has_deadlines, state=state), title="Effect and notes"
        )


def _injuring_form(key: str, form: Form, state: WorkingCampaign, sheet: Sheet, who: Field) -> None:
    """The game's own way to injure has the picker. A row that says more than it takes becomes an `add_injury`."""
    rules = rules_of(state)
    inputs = rules.book.actions[key].inputs
    name = phrases.injury_name(form, state, brief=partial(brief, rules), first_number=next(iter(inputs), ""))
    takes = {"kind", *inputs, *InjuryNotes.model_fields}
    if form.defaults.keys() - takes or form.defaults.get("kind", rules.usual_kind) != rules.usual_kind:
        form.fixed("do", state.system.injuries.action)
        lay_out_injury(form, state, sheet, who, name)
        return
    boxes, context = _inputs(form, state, key, sheet, EMPTY)
    place = place_words(form, state, sheet, inputs)
    form.say("For", who)
    _say_inputs(form, list(boxes.values()))
    form.say("Call it", name._replace(hint=name.hint or "its usual name"), *place)
    _result(form, state, key, sheet, context)
    if rules.book.clock:
        form.details(phrases.ago(form), title="It happened earlier")
    form.details(
        *phrases.injury_notes(form, deadline=rules.has_deadlines, state=state), title="Effect and notes"
    )


def _one(form: Form, state: WorkingCampaign) -> tuple[Field, list[Sheet]]:
    field, sheet = phrases.patient(form, state)
    return field, [sheet]


def _targets(form: Form, state: WorkingCampaign, key: str, sheet: Sheet) -> tuple[list[Part], Context]:
    rules, words, context = rules_of(state), list[Part](), EMPTY
    action = rules.book.actions[key]
    fitting = [injury for injury in sheet.injuries if injury.is_one_of(action.on)]
    if len(fitting) == 1 and telling.knocks_out(rules, fitting[0]):  # it is the patient who is treated
        form.fixed("injury", fitting[0].id)
        context = context.replace(injury=fitting[0].id, pool=fitting[0].pool)
    elif fitting:
        field, injury = phrases.pick(form, "injury", "Injury", fitting, "")
        words, context = (
            ["for" if action.healer else "and", field],
            context.replace(injury=injury.id, pool=injury.pool),
        )
    if action.pool:
        pools = (Option(pool, rules.pools[pool].label) for pool in rules.pools_in(action.pool))
        choice = form.choice("pool", "Where", pools)
        words, context = [*words, "to", choice], context.replace(pool=choice.value)
    return words, context


def _healer(form: Form, state: WorkingCampaign, key: str, patient: Sheet) -> tuple[Field, list[Field]]:
    """The free come first, and among them the best at what the action uses."""
    rules = rules_of(state)
    skills = {
        name: entry for name, entry in typed_numbers(rules).items() if name in rules.healer_numbers(key)
    }

    def rank(sheet: Sheet) -> tuple[bool, bool, bool, int]:
        skill = sum(SheetNumbers(rules, sheet)[name] for name in skills)
        return not sheet.present, busy_until(state, sheet.id) is not None, sheet is patient, -skill

    likely = sorted(phrases.living(state), key=rank)
    return phrases.healer(
        form, state, likely, lambda own: [Slot(*pair).field(own) for pair in skills.items()]
    )


def _healer_id(form: Form, state: WorkingCampaign) -> str | None:
    with suppress(Refusal):
        return action_step.healer_of(state, form.step.get("healer", {})).id
    return None


def _inputs(
    form: Form, state: WorkingCampaign, key: str, sheet: Sheet, context: Context, *, flags: bool = True
) -> tuple[dict[str, Field], Context]:
    """The boxes by id, but for inputs that belong with the result. One that is blank counts as its least."""
    rules, boxes, inputs = rules_of(state), dict[str, Field](), dict[str, Value]()
    in_result = rules.only_for_the_roll.get(key, frozenset())
    for slot in action_step.input_slots(state, sheet, key, context):
        if (
            slot.required
            and (slot.key in in_result or action_step.asked_later(rules, key, slot.key))
            and form.get(slot.key) is None
        ):
            continue
        if slot.entry.kind == "flag" and not flags:
            continue
        boxes[slot.key] = slot.field(form, required=slot.required)
        value: Json = boxes[slot.key].value
        blank = slot.nearest(0) if slot.required else usual(slot.entry)
        inputs[slot.key] = value if slot.fits(value) else blank
    return boxes, with_inputs(context, rules.book.actions[key], inputs)


def _say_inputs(form: Form, boxes: list[Field], *, beside_picker: bool = False) -> None:
    ticks = [box for box in boxes if isinstance(box.value, bool)]
    for box in (box for box in boxes if box not in ticks):
        form.say(box.label, box, beside_picker=beside_picker)
    if ticks:
        form.say(*ticks)


def _takes(
    form: Form, state: WorkingCampaign, key: str, sheet: Sheet, context: Context, *, say: bool = True
) -> int | None:
    """Says how long it takes, or asks. Returns the length if the rulebook fixes it."""
    if not (length := rules_of(state).lengths.get(path := ("actions", key, "takes"))):
        return None
    if length.rolls:
        words = length.in_words()
        plain = read_rolled_length(words)
        dice, unit = plain or (None, "")
        box = form.duration(
            "takes", "Time", unit=unit, required=True, hint="" if plain else "such as 2h", dice=dice
        )
        form.say("It takes", box, unit, aside=Text(words, "muted"))
        return None
    with suppress(Refusal):
        seconds = amount_at(state, path, situation(state, sheet, context))
        if say:
            form.say(Text(f"It takes {format_duration(seconds)}.", "muted"))
        return seconds
    return None


def _result(form: Form, state: WorkingCampaign, key: str, sheet: Sheet, context: Context) -> None:
    lay_out_result(
        form.under("result"),
        lambda supply: begin_action(trial_run(state, sheet.id, context.healer, supply), key, context),
        later=bool(rules_of(state).book.actions[key].takes),
    )


def _after_a_broken_rest(state: WorkingCampaign, sheet: Sheet, key: str) -> Text | None:
    """A note for someone who has already earned this rest, or would resume it."""
    if broken_rests.earned_rest(state, sheet) == key:
        return Text("takes no time", "info")
    left = broken_rests.time_left(sheet, key, state.now)
    return Text(f"goes on for {format_spoken(left)}", "info") if left else None


def rest_form(key: str, form: Form, state: WorkingCampaign) -> None:
    rules, sheets = rules_of(state), phrases.living(state)
    if not sheets:
        raise Refusal("Add a character first.")
    barred = {sheet.id: next(blockers(state, sheet, key, EMPTY, state.now), None) for sheet in sheets}
    present = [sheet.id for sheet in sheets if sheet.present]
    ticks = form.members(
        "who", phrases.named(sheets), [person for person in present if not barred[person]] or present
    )
    rows = []
    for tick, sheet in zip(ticks, sheets, strict=True):
        blocker = barred[sheet.id]
        note = (
            Text(f"not before {state.when(blocker.until)}", "warning") if blocker and blocker.until else None
        )
        if blocker and not note:
            note = Text(
                render(wording(blocker.reason), state.calendar).removeprefix(f"{sheet.name}: "), "warning"
            )
        note = note or _after_a_broken_rest(state, sheet, key)
        rows.append(
            Row(
                (tick, Text(rest_readings(state, sheet, key), "muted"), note),
                ("who", sheet.id),
            )
        )
    form.grid("", ("Character", "", ""), rows)
    chosen = [sheet for tick, sheet in zip(ticks, sheets, strict=True) if tick.value]
    boxes, context = _inputs(form, state, key, (chosen or sheets)[0], EMPTY)
    _say_inputs(form, list(boxes.values()))
    if rules.book.actions[key].takes:
        shortened = [_after_a_broken_rest(state, sheet, key) for sheet in chosen]
        length = _takes(form, state, key, (chosen or sheets)[0], context, say=not (chosen and all(shortened)))
        daily = (
            length is not None
            and length > DAY // 6
            and action_step.repeats_daily(state, sheets[0], key, context, length)
        )
        # Once the form has a box for nights, the start is usually tonight. A whole day's rest starts now.
        at_once = any(shortened)
        start = phrases.starting(form, state) if length is None or length > DAY // 2 else None
        days = ("and repeats for", form.number("nights", "Days", 1), "days") if daily else ()
        form.say("It starts", *(start or phrases.starting(form, state, at_once=at_once)), *days)
    if len(chosen) == 1:
        _result(form, state, key, chosen[0], context)
