"""Supplies. A table that counts them names a counter of the party's, and each test made with them spends it."""

from tracker.engine.base.wording import quoted
from tracker.engine.model.tracked import Counter
from tracker.engine.simulation import counters
from tracker.systems.critical.model import Game


def supplies(game: Game) -> Counter | None:
    return (
        counters.party_counter(game, game.options.supplies_counter) if game.options.supplies_counter else None
    )


def shortage(game: Game) -> str:
    """Why there are not enough for one test, if there are not."""
    counter, cost = supplies(game), game.options.supplies_per_test
    if counter is None or counter.value >= cost:
        return ""
    return (
        f"{counter.name}: {counter.value} left, and it takes {cost}."
        if counter.value > 0
        else f"{counter.name}: none left."
    )


def use_supplies(game: Game, *, used: bool) -> None:
    """Spend them for a test, or refuse. They are gone even if the care is broken off."""
    if used and game.rule(not shortage(game), f"{shortage(game)} Restock, or go without.", "supplies"):
        spend(game, game.options.supplies_per_test)


def spend(game: Game, amount: int) -> None:
    """The counter may be secret, so it gets an entry of its own."""
    if (counter := supplies(game)) and (line := counters.change(game, counter, -amount)):
        game.log("Supplies are used.", line, about=[counter])


def warn_if_not_counted(game: Game) -> None:
    if game.options.supplies_counter and supplies(game) is None:
        name = quoted(game.options.supplies_counter)
        game.warn(f"The party has no counter called {name}, so no supplies are spent. Add one with Counter.")
