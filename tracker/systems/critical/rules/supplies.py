"""Supplies. A table that counts them names a counter of the party's, and each test made with them spends it."""

from tracker.engine.base.wording import quoted
from tracker.engine.model.tracked import Counter
from tracker.engine.simulation import counters
from tracker.systems.critical.model import WorkingCampaign


def supplies(state: WorkingCampaign) -> Counter | None:
    return (
        counters.party_counter(state, state.options.supplies_counter)
        if state.options.supplies_counter
        else None
    )


def shortage(state: WorkingCampaign) -> str:
    """Why there are not enough for one test, if there are not."""
    counter, cost = supplies(state), state.options.supplies_per_test
    if counter is None or counter.value >= cost:
        return ""
    return (
        f"{counter.name}: {counter.value} left, and it takes {cost}."
        if counter.value > 0
        else f"{counter.name}: none left."
    )


def use_supplies(state: WorkingCampaign, *, used: bool) -> None:
    """Spend them for a test, or refuse. They are gone even if the care is broken off."""
    if used and state.require(not shortage(state), f"{shortage(state)} Restock, or go without.", "supplies"):
        spend(state, state.options.supplies_per_test)


def spend(state: WorkingCampaign, amount: int) -> None:
    """The counter may be secret, so it gets an entry of its own."""
    if (counter := supplies(state)) and (line := counters.change(state, counter, -amount)):
        state.log("Supplies are used.", line, about=[counter])


def warn_if_not_counted(state: WorkingCampaign) -> None:
    if state.options.supplies_counter and supplies(state) is None:
        name = quoted(state.options.supplies_counter)
        state.warn(f"The party has no counter called {name}, so no supplies are spent. Add one with Counter.")
