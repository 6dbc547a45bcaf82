"""Hit locations as they are shown: each on its place of the figure, and the worst of them for the whole body."""

from tracker.engine.base.body import Region, regions_of
from tracker.engine.model.display import Card, Description, Gauge, Offer
from tracker.systems.rulebook.format.outline import label
from tracker.systems.rulebook.runtime.model import Injury, Sheet
from tracker.systems.rulebook.runtime.numbers import SheetNumbers
from tracker.systems.rulebook.runtime.rules import Rules


def with_locations(shown: Description, sheet: Sheet, numbers: SheetNumbers) -> Description:
    """The description, with the pools that are parts of the body, and their injuries, placed on the figure."""
    rules = numbers.rules
    keys = {pool.label: key for key, pool in rules.pools.items() if _regions(rules, key)}
    if not keys:
        return shown
    located = {
        key: gauge._replace(words="", regions=_regions(rules, key), harm=_harm(rules, sheet.id, key))
        for gauge in shown.gauges
        if (key := keys.get(gauge.label))
    }
    main, *others = shown.gauges
    if rules.main_pool in located:
        main = _whole_body(numbers, located, is_down=main.words == "Down")
    in_order = (located[key] for key in keys.values() if key in located)
    gauges = (main, *in_order, *(gauge for gauge in others if gauge.label not in keys))
    cards = (_placed(rules, *pair) for pair in zip(shown.injuries, sheet.injuries, strict=True))
    return shown._replace(gauges=gauges, injuries=tuple(cards))


def _regions(rules: Rules, key: str) -> tuple[Region, ...]:
    """A part that is given no place on the figure has the one that its label names."""
    pool = rules.pools[key]
    named = regions_of(pool.label) if pool.rule.parts else ()
    return (pool.regions or named) if rules.book.figure else ()


def _harm(rules: Rules, person: str, pool: str) -> Offer | None:
    """The game's plain harm, aimed at that pool, if it can be."""
    action = rules.main_harm
    if not action or pool not in rules.pools_in(rules.book.actions[action].pool):
        return None
    return Offer(rules.action_label(action), {"do": action, "who": person, "pool": pool})


def _placed(rules: Rules, card: Card, injury: Injury) -> Card:
    """Unless the GM has named it, the injury that a hit location's band brings is called after the place."""
    if not (injury.pool and (regions := _regions(rules, injury.pool))):
        return card
    place = rules.pools[injury.pool].label
    is_unnamed = card.title == f"{rules.injuries[injury.kind]} ({place})"
    brought = rules.kinds_in(band.injury for band in rules.pools[injury.pool].rule.bands.values())
    return card._replace(
        title=place if is_unnamed and injury.kind in brought else card.title, regions=regions
    )


def _whole_body(numbers: SheetNumbers, located: dict[str, Gauge], *, is_down: bool) -> Gauge:
    """No one location can stand for a character, so the first gauge follows the one that is worst off."""
    key, worst = min(located.items(), key=lambda pair: pair[1].value / max(pair[1].maximum, 1))
    pool, band = numbers.rules.pools[key], numbers.band(key)
    hurt = label(band, pool.rule.bands[band]) if band else "Hurt"
    reading = hurt if worst.value < worst.maximum else "Unhurt"
    # A limb with no points left does not put its owner down. Only the game's own test does.
    words = "Down" if is_down else "Badly hurt" if worst.value <= 0 else ""
    title = label(pool.group, pool.rule) if pool.rule.parts else "Body"
    return Gauge(title, worst.value, worst.maximum, words=words, reading=reading, pips=False)
