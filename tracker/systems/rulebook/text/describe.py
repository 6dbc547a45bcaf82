"""A sheet as it is shown, and as it stands in a status."""

from collections.abc import Iterator

from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import Json
from tracker.engine.model.display import Badge, Card, Description, Gauge, Need, Offer, Urgency
from tracker.engine.simulation.work import bookings
from tracker.systems.rulebook.forecast.best_case import suppositions
from tracker.systems.rulebook.format.outline import label, usual
from tracker.systems.rulebook.runtime import broken_rests, telling
from tracker.systems.rulebook.runtime.limits import blockers
from tracker.systems.rulebook.runtime.model import Injury, Sheet, WorkingCampaign
from tracker.systems.rulebook.runtime.numbers import SheetNumbers
from tracker.systems.rulebook.runtime.rules import Rules, rules_of
from tracker.systems.rulebook.runtime.run import EMPTY
from tracker.systems.rulebook.text import readings
from tracker.systems.rulebook.text.injury_cards import deadline_of, injury_card
from tracker.systems.rulebook.text.locations import with_locations


def describe(state: WorkingCampaign, sheet: Sheet) -> Description:
    rules = rules_of(state)
    numbers = SheetNumbers(rules, sheet)
    cards = tuple(injury_card(state, sheet, injury) for injury in sheet.injuries)
    main, *others = readings.gauges(numbers, fighting=bool(state.fight and sheet.id in state.fight.members))
    shown = Description(
        _need(state, sheet, numbers, cards),
        (main._replace(words=_state(sheet, numbers, main, others)), *others),
        stats=readings.stats(numbers),
        penalty=readings.penalties(numbers),
        badges=tuple(_badges(state, sheet, numbers, cards)),
        injuries=cards,
        defence_score=readings.defence_score(numbers),
        has_figure=rules.book.figure,
    )
    return with_locations(shown, sheet, numbers)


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
    if ends := [at for injury in sheet.injuries if (at := deadline_of(rules, injury)) is not None]:
        text = f"{state.length(min(ends) - state.now)} to live" if min(ends) > state.now else "Out of time"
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


def _need(state: WorkingCampaign, sheet: Sheet, numbers: SheetNumbers, cards: tuple[Card, ...]) -> Need:
    rules, pairs = numbers.rules, list(zip(sheet.injuries, cards, strict=True))
    if grave := [(deadline_of(rules, injury), card) for injury, card in pairs if card.tone == "danger"]:
        at, card = min(grave, key=lambda pair: (pair[0] is None, pair[0] or 0))
        injury = next(injury for injury in sheet.injuries if injury.id == card.id)
        is_down = telling.knocks_out(rules, injury)
        care = card.title if not card.offer else card.offer.label if is_down else _care(card.offer, card)
        if at is None:
            alarm = f"{sheet.name} is dying." if is_down else f"{sheet.name} may die: {card.title}."
            return Need(Urgency.DYING, care, None, alarm, card.offer)
        without = f" without “{card.offer.label}”" if card.offer else ""
        fate = f"dies {state.at(at)}{without}" if at > state.now else "is at death's door"
        alarm = f"{sheet.name} {fate}." if is_down else f"{sheet.name} {fate}: {card.title}."
        return Need(Urgency.DYING, care, at, alarm, card.offer)
    for injury, card in pairs:
        if card.offer and not rules.kind_of(injury).condition:
            return Need(Urgency.NEEDS_CARE, _care(card.offer, card), offer=card.offer)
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


def _care(offer: Offer, card: Card) -> str:
    """A rulebook's label may be a verb or a noun, and this reads with either."""
    return f"{offer.label}: {card.title}"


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
        "deadline": state.timer_fact(sheet, deadline_of(rules, injury)),
        "beats_left": after.left if after and after.beat else None,
    }
