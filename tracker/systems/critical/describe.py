"""A sheet as it is shown, and as it stands in a status."""

from collections.abc import Iterator
from typing import Literal

from tracker.engine.base.durations import DAY, WEEK, roughly
from tracker.engine.base.prose import spoken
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
from tracker.systems.critical.model import HEALTH, SKILLS, Game, Injury, Rest, Sheet, care_of
from tracker.systems.critical.rules.bleeding import damage_each_round
from tracker.systems.critical.rules.care import GRADES
from tracker.systems.critical.rules.health import recent, treatable
from tracker.systems.critical.rules.rest import carers_of, gives, target
from tracker.systems.critical.rules.treatment import odds, performs


def gauge(game: Game, sheet: Sheet) -> Gauge:
    losses = recent(sheet, game.now)
    open_to_care, note = sum(loss.amount for loss in losses), ""
    if losses:
        closes = min(loss.closes_at for loss in losses)
        left = closes - game.now
        until = f" for another {roughly(left)}" if left else ", last chance: now"
        first = sum(loss.amount for loss in losses if loss.closes_at == closes)
        note = f"{open_to_care} treatable{'' if first == open_to_care else f', {first} of it'}{until}"
    return HEALTH.gauge(sheet, open_to_care, note)


def next_care(injury: Injury) -> str | None:
    """The action that the injury needs next."""
    if injury.unstable:
        return "stabilize"
    if injury.needs_procedure and (injury.to_survive or not injury.needs_treatment):
        return f"{injury.procedure}_treatment"
    return "treatment" if injury.needs_treatment else None


def describe(game: Game, sheet: Sheet) -> Description:
    cards = tuple(_card(game, sheet, injury) for injury in sheet.injuries)
    health_gauge = gauge(game, sheet)
    need = _need(game, sheet, cards, health_gauge.marked)
    skills = (f"{label} {sheet.reckoning(key)}" for key, label in SKILLS.items())
    rest = f"After a rest of {spoken(game.options.rest_takes)}: check Vigor {sheet.number('vigor')}"
    return Description(
        need,
        (health_gauge,),
        stats=" · ".join((*skills, *sheet.expertises)),
        badges=tuple(_badges(game, sheet)),
        injuries=cards,
        reminder=f"{rest}, and regain {gives(game, sheet)}.",
    )


def _soonest(game: Game, sheet: Sheet) -> tuple[Injury, Countdown] | None:
    """The injury that would kill first, with its timer. One that is held comes after any that runs."""
    timed = ((injury, injury.timer) for injury in sheet.injuries if injury.timer)
    return min(timed, key=lambda one: (one[1].since is None, one[1].remaining(game.now)), default=None)


def _time_left(game: Game, injury: Injury, timer: Countdown) -> str:
    return game.length(timer.remaining(game.now), in_rounds=injury.in_rounds)


def _badges(game: Game, sheet: Sheet) -> Iterator[Badge]:
    if soonest := _soonest(game, sheet):
        injury, timer = soonest
        if timer.since is None:
            yield Badge(f"Timer held at {_time_left(game, injury, timer)}", "danger")
        elif timer.remaining(game.now):
            yield Badge(f"Dies in {_time_left(game, injury, timer)}", "danger")
        else:
            yield Badge("Out of time", "danger")
    if not sheet.health:
        yield Badge("0 Health", "danger")
    if sheet.bleeding:
        step = {"do": "bleed", "who": sheet.id}
        damage = damage_each_round(game, sheet)
        text = f"Bleeding {sheet.bleeding}{f': {damage} damage a round' if damage else ''}"
        yield Badge(text, "danger", {**step, "by": -1}, {**step, "by": 1})
    if any(injury.awaits_surgery and not injury.timer for injury in sheet.injuries):
        yield Badge("Needs surgery", "danger")
    if any(injury.needs_treatment and not injury.timer for injury in sheet.injuries):
        yield Badge("Needs Treatment", "warning")
    ends = [injury.recovers_at for injury in sheet.injuries if injury.recovers_at is not None]
    if ends and len(ends) == sum(not injury.permanent for injury in sheet.injuries):
        yield Badge(f"Recovers in {roughly(max(ends) - game.now)}", "info")


def _dying(game: Game, sheet: Sheet, injury: Injury, offer: Offer | None) -> Need:
    care = "Stabilization" if injury.unstable else f"{capitalised(injury.procedure or 'further')} Treatment"
    if injury.deadline is None:
        alarm = f"{sheet.name}'s death timer is held until the surgery ends."
    else:
        alarm = f"{sheet.name} dies {game.at(injury.deadline)} without {care}."
        surgery = (
            one for one in care_of(game, sheet.id) if one.injury == injury.id and performs(one.kind, injury)
        )
        if injury.to_survive and (booked := next(surgery, None)):
            alarm += f" Surgery is booked until {game.when(booked.end)}."
    return Need(Urgency.DYING, f"{care} for {injury.name}", injury.deadline, alarm, offer)


def _need(game: Game, sheet: Sheet, cards: tuple[Card, ...], marked: int) -> Need:
    if soonest := _soonest(game, sheet):
        injury = soonest[0]
        return _dying(game, sheet, injury, next(card.offer for card in cards if card.id == injury.id))
    under_way = {care.kind for care in care_of(game, sheet.id)}
    if marked and "field_treatment" not in under_way:
        closes = min(loss.closes_at for loss in recent(sheet, game.now))
        offer = Offer("Field Treatment", {"do": "field_treatment", "who": sheet.id})
        return Need(Urgency.NEEDS_CARE, "Field Treatment", closes, offer=offer)
    for card in cards:
        if card.offer:
            return Need(Urgency.NEEDS_CARE, f"{card.offer.label} for {card.title}", offer=card.offer)
    if sheet.missing and not bookings(game, sheet.id):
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
        yield _procedure_stage(injury, kind)
    if injury.recovery:
        state: Literal["now", "later"] = "later" if injury.recovers_at is None else "now"
        yield Stage(f"{roughly(injury.recovery.length)} of recovery", state)


def _procedure_stage(injury: Injury, kind: str | None) -> Stage:
    procedure = f"{injury.procedure}_treatment"
    title = GRADES[procedure].title
    if injury.operated:
        return Stage(title, "done")
    if injury.to_survive:
        title += " to survive"
    elif injury.consequence:
        title += f" to prevent {injury.consequence}"
    return Stage(title, "now" if kind == procedure else "later")


def _card(game: Game, sheet: Sheet, injury: Injury) -> Card:
    kind = next_care(injury)
    path = tuple(_path(injury, kind))
    card = Card(injury.id, injury.name, injury.location, injury.effect, path=path if kind or path[1:] else ())
    if kind:
        label = "Stabilize" if kind == "stabilize" else GRADES[kind].title
        offer = Offer(label, {"do": kind, "who": sheet.id, "injury": injury.id})
        card = card._replace(tone="warning", offer=offer)
    card = _with_recovery(game, card, injury, card.offer.label if card.offer else "")
    if injury.timer:
        first_aid = f"{game.options.stabilize_ap} AP and a First Aid test."
        note = odds(game, injury, kind) if kind in GRADES else first_aid
        card = _with_death_timer(game, card._replace(tone="danger", note=note), injury, injury.timer)
    if care := next((care for care in care_of(game, sheet.id) if care.injury == injury.id), None):
        until = f"until {game.when(care.end)}"
        card = card._replace(
            note=f"{care.title} by {game.person(care.healer).name}, {until}.",
            when=card.when if injury.timer else f"{'under way' if care.begun else 'booked'}, {until}",
            offer=card.offer if injury.unstable else None,
        )
    return card


def _with_death_timer(game: Game, card: Card, injury: Injury, timer: Countdown) -> Card:
    at = by = "held during surgery"
    if timer.ends_at is not None:
        at, by = game.at(timer.ends_at), f"by {game.when(timer.ends_at)}"
    left = f"{_time_left(game, injury, timer)} left"
    return card._replace(timer=Timer(left, at, timer.fraction_left(game.now), "danger"), when=by)


def _with_recovery(game: Game, card: Card, injury: Injury, first: str) -> Card:
    if injury.recovery is None:
        return card._replace(
            needs=first or "Stays until removed", note="" if first else "It has no recovery time."
        )
    length, left, ends = injury.recovery.length, injury.recovery.remaining(game.now), injury.recovery.ends_at
    unit, label = (WEEK, "Weeks") if length > 12 * WEEK else (DAY, "Days")
    card = card._replace(ticks=Ticks(label, (length - left) // unit, -(-length // unit)))
    done = f"{roughly(length - left)} of {roughly(length)}"
    if ends is None:
        return card._replace(
            needs=f"{first}, then {roughly(left)}", note=f"Paused after {done}." if left < length else ""
        )
    return card._replace(
        timer=Timer(f"{roughly(left)} left", game.day_when(ends), 1 - left / max(length, 1)),
        note=f"Recovering: {done}." if left < length else "Recovering.",
        needs=f"{first} before it heals" if first else f"Time: {roughly(left)} more",
        when=f"heals {game.day_when(ends)}",
    )


def facts(game: Game, sheet: Sheet) -> dict[str, Json]:
    rests = (work for work in game.work.of(sheet.id) if isinstance(work, Rest) and work.sleeper == sheet.id)
    resting = next((work for work in rests if work.begun), None)
    return {
        "treatable": treatable(sheet, game.now),
        **{key: sheet.number(key) for key in SKILLS},
        "bleeding": sheet.bleeding,
        "rest_target": target(game, sheet, carers_of(game, resting)).value if resting else None,
        "injuries": [
            {
                "id": injury.id,
                "name": injury.name,
                "unstable": injury.unstable,
                "treated": injury.treated,
                "deadline": game.timer_fact(sheet, injury.deadline),
                "recovers_at": game.timer_fact(sheet, injury.recovers_at),
            }
            for injury in sheet.injuries
        ],
    }
