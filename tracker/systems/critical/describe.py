"""Describes a character for the window and for paper, and lists their facts for `status`."""

from collections.abc import Iterator
from typing import Literal

from tracker.engine.base.durations import DAY, WEEK, format_rounded
from tracker.engine.base.prose import format_in_words
from tracker.engine.base.values import Json
from tracker.engine.base.wording import capitalised
from tracker.engine.model.countdown import Countdown
from tracker.engine.model.display import (
    Badge,
    Card,
    Description,
    Gauge,
    Need,
    Offer,
    Stage,
    Ticks,
    Timer,
    Urgency,
)
from tracker.engine.simulation.work import bookings
from tracker.systems.critical.model import (
    HEALTH,
    PROCEDURES,
    SKILLS,
    Care,
    CareKind,
    Injury,
    Rest,
    Sheet,
    WorkingCampaign,
    care_of,
)
from tracker.systems.critical.rules.care import GRADES
from tracker.systems.critical.rules.health import damage_each_round, recent_losses, treatable
from tracker.systems.critical.rules.rest import carers_of, gives, target
from tracker.systems.critical.rules.treatment import counts_as_procedure, odds_in_time


def gauge(state: WorkingCampaign, sheet: Sheet) -> Gauge:
    losses = recent_losses(sheet, state.now)
    open_to_care, note = sum(loss.amount for loss in losses), ""
    if losses:
        closes = min(loss.closes_at for loss in losses)
        left = closes - state.now
        until = f" for another {format_rounded(left)}" if left else ", last chance: now"
        first = sum(loss.amount for loss in losses if loss.closes_at == closes)
        note = f"{open_to_care} treatable{'' if first == open_to_care else f', {first} of it'}{until}"
    return HEALTH.gauge(sheet, open_to_care, note)


def next_care(injury: Injury) -> CareKind | Literal["stabilize"] | None:
    """The action that the injury needs next."""
    if injury.unstable:
        return "stabilize"
    if injury.needs_procedure and (injury.to_survive or not injury.needs_treatment):
        return PROCEDURES[injury.needs_procedure]
    return "treatment" if injury.needs_treatment else None


def describe(state: WorkingCampaign, sheet: Sheet) -> Description:
    cards = tuple(_card(state, sheet, injury) for injury in sheet.injuries)
    health_gauge = gauge(state, sheet)
    need = _need(state, sheet, cards, health_gauge.marked)
    skills = (f"{label} {sheet.reckoning(key)}" for key, label in SKILLS.items())
    rest = f"After a rest of {format_in_words(state.options.rest_takes)}: check Vigor {sheet.number('vigor')}"
    return Description(
        need,
        (health_gauge,),
        stats=" · ".join((*skills, *sheet.expertises)),
        badges=tuple(_badges(state, sheet)),
        injuries=cards,
        reminder=f"{rest}, and regain {gives(state, sheet)}.",
    )


def _next_to_kill(state: WorkingCampaign, sheet: Sheet) -> tuple[Injury, Countdown] | None:
    """The injury that would kill first, with its timer. Running timers come before paused ones."""
    timed = ((injury, injury.timer) for injury in sheet.injuries if injury.timer)
    return min(timed, key=lambda pair: (pair[1].since is None, pair[1].remaining(state.now)), default=None)


def _time_left(state: WorkingCampaign, injury: Injury, timer: Countdown) -> str:
    return state.length(timer.remaining(state.now), in_rounds=injury.in_rounds)


def _badges(state: WorkingCampaign, sheet: Sheet) -> Iterator[Badge]:
    if soonest := _next_to_kill(state, sheet):
        injury, timer = soonest
        if timer.since is None:
            yield Badge(f"Timer held at {_time_left(state, injury, timer)}", "danger", sums_up=True)
        elif timer.remaining(state.now):
            yield Badge(f"Dies in {_time_left(state, injury, timer)}", "danger", sums_up=True)
        else:
            yield Badge("Out of time", "danger", sums_up=True)
    if not sheet.health:
        yield Badge("0 Health", "danger")
    if sheet.bleeding:
        step = {"do": "bleed", "who": sheet.id}
        damage = damage_each_round(state, sheet)
        text = f"Bleeding {sheet.bleeding}{f': {damage} damage a round' if damage else ''}"
        yield Badge(text, "danger", {**step, "by": -1}, {**step, "by": 1})
    if any(injury.awaits_surgery and not injury.timer for injury in sheet.injuries):
        yield Badge("Needs surgery", "danger", sums_up=True)
    if any(injury.needs_treatment and not injury.timer for injury in sheet.injuries):
        yield Badge("Needs Treatment", "warning", sums_up=True)
    ends = [injury.recovers_at for injury in sheet.injuries if injury.recovers_at is not None]
    if ends and len(ends) == sum(not injury.permanent for injury in sheet.injuries):
        yield Badge(f"Recovers in {format_rounded(max(ends) - state.now)}", "info", sums_up=True)


def _care_for(state: WorkingCampaign, sheet: Sheet, injury: Injury) -> Iterator[Care]:
    return (care for care in care_of(state, sheet.id) if care.injury == injury.id)


def _dying(state: WorkingCampaign, sheet: Sheet, injury: Injury, offer: Offer | None) -> Need:
    care = "Stabilization" if injury.unstable else f"{capitalised(injury.procedure or 'further')} Treatment"
    if injury.deadline is None:
        alarm = f"{sheet.name}'s death timer is held until the surgery ends."
    else:
        alarm = f"{sheet.name} dies {state.at(injury.deadline)} without {care}."
        surgery = (work for work in _care_for(state, sheet, injury) if counts_as_procedure(work.kind, injury))
        if injury.to_survive and (booked := next(surgery, None)):
            alarm += f" Surgery is booked until {state.when(booked.end)}."
    return Need(Urgency.DYING, f"{care} for {injury.name}", injury.deadline, alarm, offer)


def _need(state: WorkingCampaign, sheet: Sheet, cards: tuple[Card, ...], marked: int) -> Need:
    if soonest := _next_to_kill(state, sheet):
        injury = soonest[0]
        return _dying(state, sheet, injury, next(card.offer for card in cards if card.id == injury.id))
    under_way = {care.kind for care in care_of(state, sheet.id)}
    if marked and "field_treatment" not in under_way:
        closes = min(loss.closes_at for loss in recent_losses(sheet, state.now))
        offer = Offer("Field Treatment", {"do": "field_treatment", "who": sheet.id})
        return Need(Urgency.NEEDS_CARE, "Field Treatment", closes, offer=offer)
    for card in cards:
        if card.offer:
            return Need(Urgency.NEEDS_CARE, f"{card.offer.label} for {card.title}", offer=card.offer)
    if sheet.missing and not bookings(state, sheet.id):
        return Need(Urgency.MENDING, "Rest", offer=Offer("Rest", {"do": "rest", "who": [sheet.id]}))
    mending = sheet.missing or any(not injury.permanent for injury in sheet.injuries)
    return Need(Urgency.MENDING if mending else Urgency.WELL)


def _path(injury: Injury, kind: str | None) -> Iterator[Stage]:
    if injury.stabilized:
        yield Stage("Stabilized", "done")
    elif injury.unstable:
        yield Stage("Stabilize", "now")
    if injury.treatment_required and injury.treated:
        yield Stage("Treated", "done")
    elif injury.treatment_required and not injury.needs_surgery_to_live:  # the surgery will serve for it
        yield Stage("Treatment", "now" if kind == "treatment" else "later")
    if injury.procedure:
        yield _procedure_stage(injury, PROCEDURES[injury.procedure], kind)
    if injury.recovery:
        standing: Literal["now", "later"] = "later" if injury.recovers_at is None else "now"
        yield Stage(f"{format_rounded(injury.recovery.length)} of recovery", standing)


def _procedure_stage(injury: Injury, procedure: CareKind, kind: str | None) -> Stage:
    title = GRADES[procedure].title
    if injury.operated:
        return Stage(title, "done")
    if injury.to_survive:
        title += " to survive"
    elif injury.consequence:
        title += f" to prevent {injury.consequence}"
    return Stage(title, "now" if kind == procedure else "later")


def _card(state: WorkingCampaign, sheet: Sheet, injury: Injury) -> Card:
    kind = next_care(injury)
    path = tuple(_path(injury, kind))
    card = Card(injury.id, injury.name, injury.location, injury.effect, path=path if kind or path[1:] else ())
    if kind:
        label = "Stabilize" if kind == "stabilize" else GRADES[kind].title
        offer = Offer(label, {"do": kind, "who": sheet.id, "injury": injury.id})
        card = card._replace(
            tone="warning", offer=offer, brief="untreated" if kind == "treatment" else "needs surgery"
        )
    card = _with_recovery(state, card, injury, card.offer.label if card.offer else "")
    if injury.timer:
        first_aid = f"{state.options.stabilize_ap} AP and a First Aid test."
        note = odds_in_time(state, injury, kind) if kind and kind != "stabilize" else first_aid
        card = _with_death_timer(state, card._replace(tone="danger", note=note), injury, injury.timer)
    if care := next(_care_for(state, sheet, injury), None):
        until = f"until {state.when(care.end)}"
        card = card._replace(
            note=f"{care.title} by {state.person(care.healer).name}, {until}.",
            when=card.when if injury.timer else f"{'under way' if care.begun else 'booked'}, {until}",
            offer=card.offer if injury.unstable else None,
            brief=card.brief if injury.timer else "being treated" if care.begun else "care booked",
        )
    return card


def _with_death_timer(state: WorkingCampaign, card: Card, injury: Injury, timer: Countdown) -> Card:
    at = by = "held during surgery"
    if timer.ends_at is not None:
        at, by = state.at(timer.ends_at), f"by {state.when(timer.ends_at)}"
    left = _time_left(state, injury, timer)
    brief = f"dies in {left}" if timer.remaining(state.now) else "out of time"
    return card._replace(
        timer=Timer(f"{left} left", at, timer.fraction_left(state.now), "danger"),
        when=by,
        brief=f"held at {left}" if timer.ends_at is None else brief,
    )


def _with_recovery(state: WorkingCampaign, card: Card, injury: Injury, first: str) -> Card:
    if injury.recovery is None:
        return card._replace(
            needs=first or "Stays until removed",
            brief=card.brief or "for good",
        )
    length, left, ends = injury.recovery.length, injury.recovery.remaining(state.now), injury.recovery.ends_at
    unit, label = (WEEK, "Weeks") if length > 12 * WEEK else (DAY, "Days")
    card = card._replace(ticks=Ticks(label, (length - left) // unit, -(-length // unit)))
    done = f"{format_rounded(length - left)} of {format_rounded(length)}"
    if ends is None:
        return card._replace(
            needs=f"{first}, then {format_rounded(left)}" if left else first,
            note=f"Paused after {done}." if left < length else "",
        )
    return card._replace(
        timer=Timer(f"{format_rounded(left)} left", state.day_when(ends), 1 - left / max(length, 1)),
        note="",
        needs=f"{first} before it heals" if first else f"{format_rounded(left)} to heal",
        when=f"heals {state.day_when(ends)}",
    )


def facts(state: WorkingCampaign, sheet: Sheet) -> dict[str, Json]:
    rests = (work for work in state.work.of(sheet.id) if isinstance(work, Rest) and work.sleeper == sheet.id)
    resting = next((work for work in rests if work.begun), None)
    return {
        "treatable": treatable(sheet, state.now),
        **{key: sheet.number(key) for key in SKILLS},
        "bleeding": sheet.bleeding,
        "rest_target": target(state, sheet, carers_of(state, resting)).value if resting else None,
        "injuries": [
            {
                "id": injury.id,
                "name": injury.name,
                "unstable": injury.unstable,
                "treated": injury.treated,
                "deadline": state.timer_fact(sheet, injury.deadline),
                "recovers_at": state.timer_fact(sheet, injury.recovers_at),
            }
            for injury in sheet.injuries
        ],
    }
