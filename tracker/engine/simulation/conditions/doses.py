"""Giving a character a condition, for the first time or again."""

from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.values import Model
from tracker.engine.model.campaign import Character
from tracker.engine.model.inputs import Timespan
from tracker.engine.model.tracked import MAX_LEVEL, Condition, Effects, KnownCondition, Tie
from tracker.engine.simulation.conditions.borne import borne_called
from tracker.engine.simulation.conditions.course import (
    rests_counted,
    turn_for,
    with_condition,
    without_condition,
)
from tracker.engine.simulation.fight.condition_turns import on_its_turn
from tracker.engine.simulation.modifiers import within_maxima


class _Lengths(Model):
    lasts: Timespan | None = None
    every: Timespan | None = None


def terms_for(state: WorkingCampaign, sheet: Character, name: str) -> KnownCondition:
    """The condition as that character would get it from its name alone, which the step has yet to validate."""
    return for_bearer(state, sheet, usual_terms(state, name) or KnownCondition.model_construct(name=name))


def for_bearer(state: WorkingCampaign, sheet: Character, terms: KnownCondition) -> KnownCondition:
    """The terms with this character's own secrecy and GM notes, and their next level of one that stacks."""
    borne, ready = borne_called(state, sheet, terms.name), state.system.conditions.called(terms.name)
    if ready and ready.stacks:
        terms = terms.replace(level=min((borne.level or 1) + 1, MAX_LEVEL) if borne else 1)
    own = borne and next((part for part in sheet.modifying if part.id == borne.id), borne.condition)
    return terms.replace(secret=bool(own and own.secret), gm_notes=own.gm_notes if own else "")


def usual_terms(state: WorkingCampaign, name: str) -> KnownCondition | None:
    """The game's condition of that name, with whatever the GM added when it was last given."""
    known, ready = known_as(state, name), state.system.conditions.called(name)
    if not (known and ready):
        return ready.terms if ready else known
    return ready.terms.replace(**_differences(known, KnownCondition(name=known.name)))


def _differences(terms: KnownCondition, usual: KnownCondition) -> dict[str, object]:
    return {key: value for key, value in terms if value != getattr(usual, key)}


def remember(state: WorkingCampaign, terms: KnownCondition) -> None:
    """Keep the terms for next time. Of a game's condition only the GM's changes are kept, so it follows its rules."""
    terms = terms.replace(secret=False, gm_notes="")
    if ready := state.system.conditions.called(terms.name):
        if ready.storage:  # the rules time it, and one use's length must not cut the next short
            terms = ready.terms.replace(icon=terms.icon)
        terms = KnownCondition(name=terms.name).replace(**_differences(terms, ready.terms))
    if terms not in state.known_conditions[:1]:
        others = (known for known in state.known_conditions if known.name.casefold() != terms.name.casefold())
        state.change(known_conditions=(terms, *others))


def names_on_offer(state: WorkingCampaign) -> list[str]:
    """The conditions that were given last come first, and then the rest of the game's."""
    names = {known.name.casefold(): known.name for known in state.known_conditions}
    return list(
        (names | {key: ready.terms.name for key, ready in state.system.conditions.ready.items()}).values()
    )


def known_as(state: WorkingCampaign, name: str) -> KnownCondition | None:
    wanted = name.strip().casefold()
    return next((known for known in state.known_conditions if known.name.casefold() == wanted), None)


def _namesake(sheet: Character, name: str) -> Condition | None:
    return next((own for own in sheet.active_conditions if own.name.casefold() == name.casefold()), None)


def give(
    state: WorkingCampaign,
    person: str,
    terms: KnownCondition,
    turn_of: str | None = None,
    tied_to: Tie | None = None,
) -> Condition | None:
    """`start`, unless the game stores the condition. It then has an entry only if there is more to it than a name."""
    sheet, storage = state.party[person], state.system.conditions.storage_of(terms.name)
    if storage is None:
        return start(state, person, terms, turn_of, tied_to)
    if (held := storage.held(state, sheet)) and held.level:
        terms = terms.replace(level=max(held.level, terms.level or 0))
    if held is None or held.level != terms.level:
        storage.give(state, sheet, terms)
    sheet = state.party[person]
    timed = terms.lasts or terms.every or terms.ends_with or terms.modifies or terms.icon or tied_to
    if not (timed and storage.held(state, sheet)):
        return None
    condition = start(state, person, terms, turn_of, tied_to).replace(stored_by_game=True)
    state.put(with_condition(state.party[person], condition))
    return condition


def start(
    state: WorkingCampaign,
    person: str,
    terms: KnownCondition,
    turn_of: str | None = None,
    tied_to: Tie | None = None,
) -> Condition:
    """Put the condition on the character. Given again, it keeps the higher level and the later end. Logs nothing."""
    sheet = state.party[person]
    lengths = state.read(_Lengths, {"lasts": terms.lasts or None, "every": terms.every or None})
    lasts, every, old = lengths.lasts, lengths.every, _namesake(sheet, terms.name)
    condition = Condition(
        # A new id keeps earlier journal lines as secret, or as open, as they were.
        id=old.id if old and old.secret == terms.secret else state.new_id("condition", person),
        name=terms.name,
        length=lasts.seconds if lasts else 0,
        ends_at=state.now + lasts.seconds if lasts else None,
        in_rounds=bool(lasts and lasts.in_rounds),
        every=every.seconds if every else None,
        ticks_at=state.now + every.seconds if every else None,
        turn=turn_for(state, person) if lasts or every else None,
        turn_of=turn_of,
        tied_to=tied_to,
        **{key: getattr(terms, key) for key in Effects.model_fields},
    )
    condition = on_its_turn(state, person, condition)
    if old:
        condition, sheet = _merged(state, sheet, old, condition), without_condition(sheet, old)
    state.put(within_maxima(state, sheet.replace(active_conditions=(*sheet.active_conditions, condition))))
    return condition


def _merged(state: WorkingCampaign, sheet: Character, old: Condition, new: Condition) -> Condition:
    merged = _with_later_end(state, sheet, old, new).replace(
        level=max(old.level or 0, new.level or 0) or None
    )
    if old.tied_to and not new.tied_to:
        return merged.replace(tied_to=old.tied_to, lasts_until=new.ends_at or old.lasts_until)
    if new.tied_to and not old.tied_to:
        return merged.replace(lasts_until=old.ends_at)
    return merged.replace(lasts_until=merged.lasts_until or (old.tied_to and old.lasts_until))


def _with_later_end(state: WorkingCampaign, sheet: Character, old: Condition, new: Condition) -> Condition:
    """The new dose, lasting until both doses would have ended, by the clock or with a rest."""
    merged = new
    if new.ends_at is not None and (old.ends_at is None or old.ends_at > new.ends_at):
        merged = new.replace(length=old.length, ends_at=old.ends_at, in_rounds=old.in_rounds)
        if old.turn_at or new.turn_at:
            merged = merged.replace(turn=old.turn, turn_at=old.turn_at, turn_of=old.turn_of)
        if old.every == new.every:  # or repeated doses would put its ticks off for ever
            merged = merged.replace(ticks_at=old.ticks_at, turn=old.turn)
    # No rest may end it before each dose that no rest ends has run out.
    floors = [dose.ends_at for dose in (old, new) if not dose.ends_with]
    if merged.ends_at in floors:
        return merged.replace(ends_with="")
    outlasted = old.ends_with in rests_counted(state, sheet, new.ends_with) or not old.ends_with
    return merged.replace(
        ends_with=new.ends_with if outlasted else old.ends_with,
        lasts_until=max(filter(None, (*floors, old.lasts_until)), default=None),
    )
