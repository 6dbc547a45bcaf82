"""Giving a character a condition, for the first time or again."""

from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.values import Model
from tracker.engine.model.campaign import Character
from tracker.engine.model.inputs import Timespan
from tracker.engine.model.tracked import Condition, Effects, KnownCondition
from tracker.engine.simulation.conditions.course import rests_counted, turn_for, without_condition
from tracker.engine.simulation.modifiers import within_maxima


class _Lengths(Model):
    lasts: Timespan | None = None
    every: Timespan | None = None


def terms_for(state: WorkingCampaign, sheet: Character, name: str) -> KnownCondition:
    """The condition as it was last given to anyone, but with this character's own secrecy and GM notes."""
    terms = known_as(state, name) or KnownCondition(name=name)
    own = _namesake(sheet, name)
    return terms.replace(secret=bool(own and own.secret), gm_notes=own.gm_notes if own else "")


def known_as(state: WorkingCampaign, name: str) -> KnownCondition | None:
    wanted = name.strip().casefold()
    return next((known for known in state.known_conditions if known.name.casefold() == wanted), None)


def _namesake(sheet: Character, name: str) -> Condition | None:
    return next((own for own in sheet.active_conditions if own.name.casefold() == name.casefold()), None)


def start(state: WorkingCampaign, person: str, terms: KnownCondition) -> Condition:
    """Put the condition on the character. If they have it already, it keeps the later end. Logs nothing."""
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
        **{key: getattr(terms, key) for key in Effects.model_fields},
    )
    if old:
        condition, sheet = _with_later_end(state, sheet, old, condition), without_condition(sheet, old)
    state.put(within_maxima(state, sheet.replace(active_conditions=(*sheet.active_conditions, condition))))
    return condition


def _with_later_end(state: WorkingCampaign, sheet: Character, old: Condition, new: Condition) -> Condition:
    """The new dose, lasting until both doses would have ended, by the clock or with a rest."""
    merged = new
    if new.ends_at is not None and (old.ends_at is None or old.ends_at > new.ends_at):
        merged = new.replace(length=old.length, ends_at=old.ends_at, in_rounds=old.in_rounds)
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
