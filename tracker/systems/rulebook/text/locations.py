"""Hit locations as they are shown: each on its place of the figure, and the worst of them for the whole body."""

from tracker.engine.base.body import Region, regions_of
from tracker.engine.base.formulas import figure
from tracker.engine.model.display import Description, Gauge, Offer
from tracker.systems.rulebook.runtime.numbers import SheetNumbers
from tracker.systems.rulebook.runtime.rules import Rules


def with_locations(shown: Description, numbers: SheetNumbers) -> Description:
    """The description, with the pools that are parts of the body, and their injuries, placed on the figure."""
    rules, sheet = numbers.rules, numbers.sheet
    places = {key: regions for key in rules.pools if (regions := _regions(rules, key))}
    if not places:
        return shown
    keys = {rules.pools[key].label: key for key in places}
    gauges = tuple(
        gauge._replace(regions=places[key], harm=_harm(rules, sheet.id, key))
        if (key := keys.get(gauge.label))
        else gauge
        for gauge in shown.gauges
    )
    if gauges[0].regions:
        gauges = (_whole_body(rules, gauges), gauges[0]._replace(words=""), *gauges[1:])
    hurt = {injury.id: places.get(injury.pool, ()) for injury in sheet.injuries}
    cards = tuple(card._replace(regions=hurt[card.id]) for card in shown.injuries)
    return shown._replace(gauges=gauges, injuries=cards)


def _regions(rules: Rules, key: str) -> tuple[Region, ...]:
    pool = rules.pools[key]
    return regions_of(pool.label) if pool.rule.parts and rules.book.figure else ()


def _harm(rules: Rules, person: str, pool: str) -> Offer | None:
    """The game's plain harm, aimed at that pool, if it can be."""
    action = rules.main_harm
    if not action or pool not in rules.pools_in(rules.book.actions[action].pool):
        return None
    return Offer(rules.action_label(action), {"do": action, "who": person, "pool": pool})


def _whole_body(rules: Rules, gauges: tuple[Gauge, ...]) -> Gauge:
    """No one location can stand for a character, so the first gauge names the one that is worst off."""
    located = (gauge for gauge in gauges if gauge.regions)
    worst = min(located, key=lambda gauge: gauge.value / max(gauge.maximum, 1))
    is_hurt = worst.value < worst.maximum
    amount = figure(worst.drawn if worst.fills else worst.value)
    return Gauge(
        rules.pools[rules.main_pool].rule.label or "Body",
        worst.value,
        worst.maximum,
        words=_words(gauges[0], worst),
        reading=f"{worst.label} {amount}" if is_hurt else "Unhurt",
        pips=False,
    )


def _words(main: Gauge, worst: Gauge) -> str:
    """A limb with no points left does not put its owner down. Only the game's own test does."""
    if main.words == "Down":
        return main.words
    return "Badly hurt" if worst.value <= 0 else ""
