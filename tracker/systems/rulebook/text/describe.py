"""A sheet as it is shown, and as it stands in a status."""

from collections.abc import Iterator

from tracker.engine.base.durations import DAY
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import Json, Tone
from tracker.engine.base.wording import capitalised, counted, signed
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
from tracker.systems.rulebook.forecast.best_case import suppositions
from tracker.systems.rulebook.format import effects
from tracker.systems.rulebook.format.outline import in_rounds, label, labels, usual
from tracker.systems.rulebook.runtime import broken_rests, timers
from tracker.systems.rulebook.runtime.entries import Slot
from tracker.systems.rulebook.runtime.limits import blockers
from tracker.systems.rulebook.runtime.model import Injury, Sheet, Wait, WorkingCampaign
from tracker.systems.rulebook.runtime.numbers import SheetNumbers
from tracker.systems.rulebook.runtime.rules import Rules, rules_of, stage_path
from tracker.systems.rulebook.runtime.run import EMPTY
from tracker.systems.rulebook.text import readings, sentences

_MOST_STEPS_SHOWN = 4


def describe(state: WorkingCampaign, sheet: Sheet) -> Description:
    rules = rules_of(state)
    numbers = SheetNumbers(rules, sheet)
    cards = tuple(_card(state, sheet, injury) for injury in sheet.injuries)
    main, *others = readings.gauges(numbers, fighting=bool(state.fight and sheet.id in state.fight.members))
    return Description(
        _need(state, sheet, numbers, cards),
        (main._replace(words=_state(sheet, numbers, main, others)), *others),
        stats=readings.stats(numbers),
        penalty=readings.penalties(numbers),
        badges=tuple(_badges(state, sheet, numbers, cards)),
        injuries=cards,
        defence_score=readings.defence_score(numbers),
        has_figure=rules.book.figure,
    )


def _state(sheet: Sheet, numbers: SheetNumbers, main: Gauge, others: list[Gauge]) -> str:
    """How hurt they are, where the main pool alone would mislead."""
    if ("main", "down") in numbers.rules.formulas:
        if numbers.holds(("main", "down")):
            return "Down"
        if main.value <= 0:
            return "Barely standing"
    elsewhere = main.value >= main.maximum and any(pool.value < pool.maximum for pool in others)
    return "Hurt" if elsewhere and not sheet.injuries else ""


def _badges(
    state: WorkingCampaign, sheet: Sheet, numbers: SheetNumbers, cards: tuple[Card, ...]
) -> Iterator[Badge]:
    rules = numbers.rules
    if ends := [at for injury in sheet.injuries if (at := _deadline(rules, injury)) is not None]:
        text = (
            f"Deadline in {state.length(min(ends) - state.now)}" if min(ends) > state.now else "Out of time"
        )
        yield Badge(text, "danger", sums_up=True)
    for key in rules.pools:
        yield from filter(None, (_band_badge(sheet, numbers, key, cards), readings.pool_badge(numbers, key)))
    if (
        (broken := sheet.broken_rest)
        and broken_rests.time_left(sheet, broken.action, state.now)
        and broken.action in rules.rests
    ):
        yield Badge(
            f"{rules.action_label(broken.action)} can go on until {state.when(broken.resume_by)}", "info"
        )
    for name, reason in numbers.faults.items():
        yield Badge(f"{name}: {reason}", "danger")


def _band_badge(sheet: Sheet, numbers: SheetNumbers, key: str, cards: tuple[Card, ...]) -> Badge | None:
    """A band that has brought an injury only sums that up, and is no graver than it."""
    pool, band = numbers.rules.pools[key], numbers.band(key)
    rule = pool.rule.bands.get(band)
    if rule is None or (rule.injury and pool.rule.parts):  # each part's injury has a card of its own
        return None
    brought = {injury.id for injury in sheet.injuries_of((rule.injury.partition(".")[0],)) if rule.injury}
    eased = rule.tone == "danger" and any(card.id in brought and card.tone == "info" for card in cards)
    text = f"{pool.label}: " * bool(pool.rule.parts) + label(band, rule)
    return Badge(text, "warning" if eased else rule.tone, sums_up=bool(brought))


def _deadline(rules: Rules, injury: Injury) -> int | None:
    if injury.deadline is None and injury.after and rules.ends_in_deadline(injury):
        return injury.after.ends_at
    return injury.deadline


def _tone(rules: Rules, injury: Injury) -> Tone:
    if injury.deadline is not None:
        return "danger"
    if tone := rules.stage_of(injury).tone:
        return tone
    running = [(*stage_path(injury), key, "then") for key in ("every", "after") if getattr(injury, key)]
    if any(isinstance(effect, effects.Deadline) for effect in rules.reach(*running)):
        return "danger"
    return "warning" if rules.treatments(injury) else "plain"


def _card(state: WorkingCampaign, sheet: Sheet, injury: Injury) -> Card:
    rules = rules_of(state)
    kind, stage, tone = rules.kind_of(injury), rules.stage_of(injury), _tone(rules, injury)
    kind_label = rules.injuries.get(injury.kind, "")
    subtitle = (
        "" if injury.name.startswith(kind_label) else kind_label,
        rules.stage_label(injury) if len(kind.stages) > 1 else "",
    )
    if (title := rules.title_of(injury)) != injury.name:
        subtitle = (kind_label, "")
    usual_effect = rules.usual_effect(injury.kind) if kind.condition and not kind.stages else stage.effect
    changes = (
        f"{rules.scopes.sheet.get(key, key)} {signed(by)}" for key, by in injury.stage_modifies.items() if by
    )
    card = Card(
        injury.id,
        title,
        " · ".join(filter(None, subtitle)),
        ". ".join(filter(None, (injury.effect, usual_effect, capitalised(", ".join(changes))))),
        tone,
        _path(rules, injury),
        note=_note(state, injury),
        brief=rules.stage_label(injury).lower() if len(kind.stages) > 1 and title == injury.name else "",
        icon=stage.icon or kind.icon,
        is_condition=kind.condition,
    )
    card = _with_timer(state, card, injury)
    if work := next((booking for booking in state.work.of(sheet.id) if booking.injury == injury.id), None):
        until = f"{work.title} by {state.person(work.workers[0]).name}, until {state.when(work.end)}"
        return card._replace(note=f"{until}.", needs=until)
    if treatments := rules.treatments(injury):
        offer = Offer(
            rules.action_label(treatments[0]), {"do": treatments[0], "who": sheet.id, "injury": injury.id}
        )
        return card._replace(offer=offer, needs=offer.label)
    return card


def _path(rules: Rules, injury: Injury) -> tuple[Stage, ...]:
    """The injury's stages as a progress path. Empty unless each stage leads on to the next."""
    kind = rules.kind_of(injury)
    if kind.condition or not 1 < len(kind.stages) <= _MOST_STEPS_SHOWN or injury.kind not in rules.linear:
        return ()
    now = list(kind.stages).index(injury.stage)
    names = enumerate(labels(kind.stages).values())
    return tuple(
        Stage(name, "done" if place < now else "now" if place == now else "later") for place, name in names
    )


def _note(state: WorkingCampaign, injury: Injury) -> str:
    rules = rules_of(state)
    entries = rules.kind_of(injury).numbers
    told = [Slot(key, entry).told(injury.numbers.get(key, usual(entry))) for key, entry in entries.items()]
    notes = [f"{', '.join(filter(None, told))}."] if any(told) else []
    if injury.every and rules.stage_of(injury).every:
        does = " ".join(sentences.script(rules, (*stage_path(injury), "every", "then"))[:2])
        notes.append(
            f"Every {_length(state, injury, 'every', injury.every.length).removeprefix('1 ')}: {does}"
        )
    return " ".join(notes)


def _length(state: WorkingCampaign, injury: Injury, key: str, amount: int) -> str:
    rules, wait = rules_of(state), getattr(injury, key)
    if wait.beat:
        return counted(amount, rules.beat_label(wait.beat).lower())
    written = rules.lengths.get((*stage_path(injury), key, "time"))
    return state.length(amount, in_rounds=in_rounds(written))


def _with_timer(state: WorkingCampaign, card: Card, injury: Injury) -> Card:
    rules, key = rules_of(state), "after" if injury.after else "every"
    wait: Wait | None = getattr(injury, key)
    if injury.deadline is not None:
        left, at = max(injury.deadline - state.now, 0), state.when(injury.deadline)
        timer = Timer(
            f"{state.length(left)} left" if left else "Out of time", state.at(injury.deadline), 0, "danger"
        )
        return card._replace(timer=timer, needs="Your ruling", when=f"by {at}", brief=timer.text.lower())
    if wait is None:
        return card._replace(needs="Stays until it is ended")
    remaining, heals = wait.remaining(state.now), timers.outlook(rules, injury, key)[0] == "recovery"
    left_text = _length(state, injury, key, remaining)
    when = "" if wait.ends_at is None else state.day_when(wait.ends_at) if heals else state.when(wait.ends_at)
    fraction = min(wait.fraction_left(state.now), 1)
    tone: Tone = "danger" if card.tone == "danger" else "info" if heals else "warning"
    text = f"{left_text} left" if key == "after" else f"next in {left_text}"
    if wait.on_turn and state.fight and remaining <= state.round_seconds and rules.moment_of(injury, key):
        text = "on their next turn" if key == "every" else "until their next turn"
        left_text = "1 round"
    timer = Timer(text, when, 1 - fraction if heals else fraction, tone)
    if key == "after":
        card = card._replace(brief=f"dies in {left_text}" if rules.ends_in_deadline(injury) else left_text)
    card = card._replace(timer=timer)
    if heals and key == "after" and (wait.beat or DAY <= wait.length <= 60 * DAY):
        unit, name = (1, f"{rules.beat_label(wait.beat)}s") if wait.beat else (DAY, "Days")
        card = card._replace(
            ticks=Ticks(name, min(wait.done(state.now) // unit, 60), min(-(-wait.length // unit), 60))
        )
    return card._replace(needs=f"Time: {text}", when=when and f"{'' if heals else 'by '}{when}")


def _need(state: WorkingCampaign, sheet: Sheet, numbers: SheetNumbers, cards: tuple[Card, ...]) -> Need:
    rules, pairs = numbers.rules, list(zip(sheet.injuries, cards, strict=True))
    if grave := [(_deadline(rules, injury), card) for injury, card in pairs if card.tone == "danger"]:
        at, card = min(grave, key=lambda pair: (pair[0] is None, pair[0] or 0))
        card = card._replace(title=next(injury.name for injury in sheet.injuries if injury.id == card.id))
        care = f"{card.offer.label} for {card.title}" if card.offer else card.title
        without = f", without {card.offer.label}" if card.offer else ""
        if at is None:
            return Need(Urgency.DYING, care, None, f"{sheet.name} may die: {card.title}.", card.offer)
        alarm = f"Time runs out for {sheet.name} {state.at(at)}: {card.title}{without}."
        return Need(Urgency.DYING, care, at, alarm, card.offer)
    for injury, card in pairs:
        if card.offer and not rules.kind_of(injury).condition:
            return Need(Urgency.NEEDS_CARE, f"{card.offer.label} for {card.title}", offer=card.offer)
    if sheet.injuries and (care := _general_care(rules)):
        name = rules.action_label(care)
        return Need(Urgency.NEEDS_CARE, name, offer=Offer(name, {"do": care, "who": sheet.id}))
    lacking = [key for key in rules.pools if numbers.lack(key)]
    if (earned := broken_rests.earned_rest(state, sheet)) and rules.rests[earned].intersection(lacking):
        name = rules.action_label(earned)
        return Need(
            Urgency.MENDING, f"{name}, already earned", offer=Offer(name, {"do": earned, "who": [sheet.id]})
        )
    helpful = (key for key, heals in rules.rests.items() if heals.intersection(lacking))
    rest = next((key for key in helpful if _may_start(state, sheet, key)), None)
    if rest and not sheet.foe and not bookings(state, sheet.id):
        name = rules.action_label(rest)
        return Need(Urgency.MENDING, name, offer=Offer(name, {"do": rest, "who": [sheet.id]}))
    return Need(Urgency.MENDING if sheet.injuries or lacking else Urgency.WELL)


def _may_start(state: WorkingCampaign, sheet: Sheet, action: str) -> bool:
    try:
        return not any(blockers(state, sheet, action, EMPTY, state.now))
    except Refusal:  # a formula that cannot be worked out
        return False


def _general_care(rules: Rules) -> str:
    """The first action that the forecast supposes for a whole character, if it is no rest."""
    supposed = (supposition.do for supposition in suppositions(rules) if not supposition.when)
    actions = ((key, rules.book.actions[key]) for key in supposed)
    return next((key for key, rule in actions if not (rule.on or rule.rest or rule.show == "hidden")), "")


def facts(state: WorkingCampaign, sheet: Sheet) -> dict[str, Json]:
    rules = rules_of(state)
    numbers = SheetNumbers(rules, sheet)
    limited = {key for key, pool in rules.pools.items() if pool.rule.max or f"max_{key}" in sheet.values}
    return {
        "numbers": {key: readings.value_of(numbers, key) for key in rules.book.numbers},
        "pools": {key: numbers[key] for key in rules.pools},
        "max": {key: numbers.most(key) if key in limited else None for key in rules.pools},
        "bands": {key: numbers.band(key) or None for key, pool in rules.pools.items() if pool.rule.bands},
        "injuries": [_injury_facts(state, sheet, injury) for injury in sheet.injuries],
    }


def _injury_facts(state: WorkingCampaign, sheet: Sheet, injury: Injury) -> dict[str, Json]:
    rules, after = rules_of(state), injury.after
    return {
        "id": injury.id,
        "name": injury.name,
        "kind": injury.kind or None,
        "stage": injury.stage or None,
        "pool": injury.pool or None,
        "numbers": {
            key: injury.numbers.get(key, usual(entry)) for key, entry in rules.kind_of(injury).numbers.items()
        },
        "ends_at": state.timer_fact(sheet, after.ends_at if after else None),
        "ticks_at": state.timer_fact(sheet, injury.every.ends_at if injury.every else None),
        "deadline": state.timer_fact(sheet, _deadline(rules, injury)),
        "beats_left": after.left if after and after.beat else None,
    }
