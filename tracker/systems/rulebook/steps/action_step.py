"""A rulebook's action as a step: who does it to whom, whether it may be done, and doing or booking it."""

from collections.abc import Iterator
from typing import NamedTuple

from tracker.engine.api.working_campaign import find, matching
from tracker.engine.base.durations import DAY
from tracker.engine.base.refusal import FieldFault, Refusal
from tracker.engine.base.values import Flag, Json, Name, Nights, Ref
from tracker.engine.base.wording import listed, quoted
from tracker.engine.model.inputs import Duration, Elapsed, Helper, InjuryNotes, OpenInputs, Time
from tracker.engine.simulation.injury_tables import with_table_row
from tracker.engine.simulation.modifiers import with_modifiers_read
from tracker.engine.simulation.typed_injuries import remember_injury
from tracker.engine.simulation.work import book, claim, concerned
from tracker.systems.rulebook.format import effects
from tracker.systems.rulebook.format.book import Action
from tracker.systems.rulebook.format.outline import usual
from tracker.systems.rulebook.runtime import action_work, broken_rests, telling
from tracker.systems.rulebook.runtime.answer_source import AnswerSource, read_result
from tracker.systems.rulebook.runtime.entries import Slot, id_of, unknown
from tracker.systems.rulebook.runtime.limits import amount_at, blockers, situation
from tracker.systems.rulebook.runtime.model import (
    Care,
    Context,
    Healer,
    Injury,
    Origin,
    Result,
    Sheet,
    Value,
    WorkingCampaign,
)
from tracker.systems.rulebook.runtime.rules import Rules, rules_of
from tracker.systems.rulebook.runtime.run import EMPTY
from tracker.systems.rulebook.runtime.tasks import with_inputs
from tracker.systems.rulebook.steps.injury_tables import plainly_adds
from tracker.systems.rulebook.steps.several import given_for
from tracker.systems.rulebook.steps.sheets import with_given

_NOTES = ("name", *InjuryNotes.model_fields)


class ActionInputs(InjuryNotes, OpenInputs):
    """The keys that every action's step takes. Any others are the action's own inputs."""

    healer: Helper | None = None
    injury: Ref | None = None
    pool: Ref | None = None
    name: Name | None = None
    result: dict[str, Json] | None = None
    start: Time | None = None
    takes: Duration | None = None
    nights: Nights = 1
    interrupts: Flag = True


class Do(ActionInputs):
    who: Ref
    ago: Elapsed = 0


class Deed(NamedTuple):
    """An action, ready to be done to one patient."""

    key: str
    patient: str
    context: Context
    inputs: dict[str, Value]


def injures_at_once(rules: Rules, key: str) -> bool:
    """Whether it turns a number into an injury that the GM names, as a hit does. Its dialog then has the picker."""
    action = rules.book.actions[key]
    is_a_blow = bool(action.inputs) and not (action.takes or action.healer or action.on or action.rest)
    return is_a_blow and adds_injuries(rules, key)


def adds_injuries(rules: Rules, key: str) -> bool:
    """Whether the GM may name what it adds."""
    return any(
        (isinstance(effect, effects.Add) and not effect.name)
        or (isinstance(effect, effects.Harm) and effect.how == "split" and bool(rules.kinds_in(effect.harm)))
        for effect in rules.own_effects(key)
    )


def refuse_unused_keys(rules: Rules, key: str, step: ActionInputs) -> None:
    action = rules.book.actions[key]
    takes = {
        "healer": action.healer,
        "injury": action.on,
        "pool": action.pool,
        "nights": action.rest and action.takes,
    }
    takes |= {"start": action.takes, "takes": action.takes, "ago": rules.book.clock and not action.takes}
    for name in sorted(step.model_fields_set & {*takes, *_NOTES}):
        if getattr(step, name) is not None and not (
            takes[name] if name in takes else adds_injuries(rules, key)
        ):
            raise Refusal(f"{rules.action_label(key)} takes no {quoted(name)}.", name)
    for name in sorted(step.others.keys() - action.inputs.keys()):
        raise unknown(name, action.inputs)


def healer_of(state: WorkingCampaign, given: str | dict[str, Json]) -> Sheet | Healer:
    """Find or create the healer. An outsider is given as a name with numbers beside it."""
    if isinstance(given, dict):
        known = matching(state.campaign.outsiders, str(given.get("name", "")).strip())
        numbers = {key: value for key, value in given.items() if key != "name"}
        try:
            values = with_given(rules_of(state), known[0].values if known else {}, numbers)
        except Refusal as refusal:
            refusal.field = ("healer", *refusal.field)
            raise
        given = {key: given[key] for key in given.keys() & {"name"}} | {"values": values}
    return state.helper(given, Healer)


def _injury(rules: Rules, sheet: Sheet, key: str, ref: str | None) -> Injury:
    on, name = rules.book.actions[key].on, rules.action_label(key)
    fitting = sheet.injuries_of(on)
    if ref is None:
        if len(fitting) > 1:
            raise Refusal(
                f"Say which injury: {listed((injury.name for injury in fitting), 'or')}.", "injury", "missing"
            )
        if not fitting:
            raise Refusal(f"{sheet.name} has no need of “{name}”.", "injury")
        return fitting[0]
    injury = find(
        fitting if matching(fitting, ref) else sheet.injuries, ref, f"injury of {sheet.name}'s", "injury"
    )
    if not injury.is_one_of(on):
        raise Refusal(f"“{name}” is only for {listed((rules.injuries[ref] for ref in on), 'or')}.", "injury")
    return injury


def input_slots(state: WorkingCampaign, sheet: Sheet, key: str, context: Context) -> Iterator[Slot]:
    rules, values = rules_of(state), situation(state, sheet, context)
    for name, entry in rules.book.actions[key].inputs.items():
        yield Slot.at(rules, ("actions", key, "inputs", name), entry, values)


def prepare(
    state: WorkingCampaign, key: str, sheet: Sheet, step: ActionInputs, result: Result | None
) -> Deed:
    rules, context = rules_of(state), EMPTY
    action = rules.book.actions[key]
    if action.healer:
        if step.healer is None:
            raise FieldFault("healer", "is needed", "missing")
        context = context.replace(healer=healer_of(state, step.healer).id)
    if action.on:
        injury = _injury(rules, sheet, key, step.injury)
        context = context.replace(injury=injury.id, pool=injury.pool)
    if action.pool:
        pools = {pool: rules.pools[pool].label for pool in rules.pools_in(action.pool)}
        context = context.replace(pool=id_of(step.pool or next(iter(pools)), pools, ("pool",)))
    if step.model_fields_set.intersection(_NOTES):
        context = context.replace(name=step.name or "", notes=InjuryNotes(**step.notes()))
    inputs: dict[str, Value] = {}
    spare = rules.only_for_the_roll.get(key, ()) if result and result.outcome else ()
    for slot in input_slots(state, sheet, key, context):
        if (given := step.others.get(slot.key)) is not None:
            inputs[slot.key] = slot.checked(given_for(state, sheet, slot, given))
        elif not slot.required:
            inputs[slot.key] = usual(slot.entry)
        elif not (
            slot.key in spare or asked_later(rules, key, slot.key) or (result and slot.key in result.inputs)
        ):
            raise FieldFault(slot.key, "is needed", "missing")
    return Deed(key, sheet.id, with_inputs(context, action, inputs), inputs)


def asked_later(rules: Rules, key: str, name: str) -> bool:
    """Whether an input that has no default may be left to the result, which a rest has for each who takes it."""
    action, length = rules.book.actions[key], rules.lengths.get(("actions", key, "takes"))
    return (
        (action.rest or bool(action.takes))
        and not (length and name in length.names)
        and name not in rules.read_as_it_starts(key)
    )


def require_allowed(state: WorkingCampaign, deed: Deed, start: int, field: str | tuple[str, str]) -> None:
    for blocker in blockers(state, state.party[deed.patient], deed.key, deed.context, start):
        state.require(False, blocker.reason, field)


def _with_its_row(state: WorkingCampaign, step: Do, key: str) -> Do:
    """The game's own way to injure takes `table` and `roll`, as `add_injury` does."""
    rules = rules_of(state)
    if not {"table", "roll"} & (step.others.keys() - rules.book.actions[key].inputs.keys()):
        return step
    inputs = with_table_row(state, {**step.others, **({"name": step.name} if step.name else {})})
    if inputs.get("kind") == rules.usual_kind:
        del inputs["kind"]
    given = {name: getattr(step, name) for name in step.model_fields_set & Do.model_fields.keys()}
    return state.read(Do, with_modifiers_read(state, {**inputs, "who": step.who})).replace(**given)


def do(key: str, state: WorkingCampaign, step: Do) -> None:
    rules, sheet = rules_of(state), state.character(step.who)
    if kind := plainly_adds(rules, key):
        step = _with_its_row(state, step, key)
        remember_injury(state, {"name": step.name, "kind": kind, **step.notes(), **step.others})
    elif injures_at_once(rules, key):
        remember_injury(state, {"name": step.name, **step.notes()})
    refuse_unused_keys(rules, key, step)
    result = read_result(state, step.result)
    deed = prepare(state, key, sheet, step, result)
    if rules.book.actions[key].takes:
        start = claim(
            state,
            [state.person(deed.context.healer or sheet.id)],
            "healer" if step.healer else "who",
            step.start,
        )
        require_allowed(state, deed, start, "who")
        book_action(state, deed, step, start, result)
        return
    require_allowed(state, deed, at := state.now - step.ago, "who")
    run = action_work.carry_out(
        state,
        key,
        sheet.id,
        deed.context,
        deed.inputs,
        AnswerSource(result, strict=True),
        at,
        step.ago,
        Origin(interrupts=step.interrupts),
    )
    if run.missing_input and run.missing_input.field[1] != "split":
        raise run.missing_input
    run.supply.refuse_what_is_left()
    if run.failure:
        raise Refusal(run.failure)


def resumed_length(state: WorkingCampaign, deed: Deed, step: ActionInputs, start: int) -> int:
    """What is left of the broken rest that this step resumes, or 0 if it starts afresh."""
    as_usual = step.takes is None and step.nights == 1
    return broken_rests.time_left(state.party[deed.patient], deed.key, start) if as_usual else 0


def length_of(state: WorkingCampaign, deed: Deed, step: ActionInputs) -> int:
    if step.takes is not None:
        return step.takes
    length = rules_of(state).lengths[path := ("actions", deed.key, "takes")]
    if length.rolls:
        raise Refusal(f"Roll {length.in_words()} and give the time that it takes.", "takes", "missing")
    return amount_at(state, path, situation(state, state.party[deed.patient], deed.context))


def repeats_daily(state: WorkingCampaign, sheet: Sheet, key: str, context: Context, length: int) -> bool:
    """Whether the rest's limits allow it every day at the same hour."""
    rules = rules_of(state)
    for owner, limit in rules.limits_on(key).items():
        path = ("actions", owner, "limit", "once_in")
        if path not in rules.lengths or rules.lengths[path].beat or limit.within:
            return False
        if (
            amount_at(state, path, situation(state, sheet, context)) + (length if limit.since == "end" else 0)
            > DAY
        ):
            return False
    return length <= DAY


def book_action(
    state: WorkingCampaign, deed: Deed, step: ActionInputs, start: int, result: Result | None
) -> None:
    rules, sheet, left = rules_of(state), state.party[deed.patient], resumed_length(state, deed, step, start)
    length = left or length_of(state, deed, step)
    action: Action = rules.book.actions[deed.key]
    if step.nights > 1 and not repeats_daily(state, sheet, deed.key, deed.context, length):
        raise Refusal(
            f"{rules.action_label(deed.key)} cannot be taken every day. Book one at a time.", "nights"
        )
    work = Care(
        id=state.new_id("w"),
        kind=deed.key,
        label=rules.action_label(deed.key),
        start=start,
        length=length,
        nights=step.nights,
        rest=action.rest,
        workers=(deed.context.healer or sheet.id,),
        patients=(sheet.id,),
        injury=deed.context.injury,
        context=deed.context,
        inputs=deed.inputs,
    )
    book(state, work := action_work.holding(state, work, result) if result else work)
    if left:
        broken_rests.note_resumed(state, work)
    state.log(
        action_work.says_start(state, work) or telling.booking(state, work, resumed=bool(left)),
        about=concerned(work),
    )
