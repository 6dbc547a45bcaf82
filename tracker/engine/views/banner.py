"""What the banner says of conditions, reminders and effects with no end."""

from typing import NamedTuple

from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.durations import DAY
from tracker.engine.base.states import is_still
from tracker.engine.base.wording import listed
from tracker.engine.model.campaign import Character
from tracker.engine.simulation.conditions.wording import amount, interval_words
from tracker.engine.views.open_effects import open_effects

_MOST_SENTENCES = 2


class Notice(NamedTuple):
    text: str
    pressing: bool = False
    """It is worth saying even beside what somebody needs."""


def notice(state: WorkingCampaign) -> Notice | None:
    """The first of: harm that goes on, a reminder within a day, effects with no end, a later reminder."""
    party = [sheet for sheet in state.party.values() if not sheet.foe and not sheet.timeless]
    pool = state.system.sheets.pools[0] if state.system.sheets.pools else None
    for sheet in party:
        can_be_hurt = pool is None or pool.current(sheet) or not state.system.harm.adds_up
        for condition in sheet.active_conditions:
            if condition.damage and condition.every and can_be_hurt:
                harm = f"{amount(condition)} damage from {condition.name} {interval_words(state, condition.every)}"
                return Notice(f"{sheet.name} takes {harm}.", pressing=True)
    coming = [(reminder.due_at, "", reminder.name) for reminder in state.reminders]
    coming += [
        (event.at, f" for {sheet.name}", event.text)
        for sheet in party
        for event in state.events(sheet)
        if event.kind == "reminder"
    ]
    at, whose, text = min(coming, default=(0, "", ""))
    soon = bool(coming) and at - state.now <= DAY
    if not soon and (left := _left_over(state, party)):
        return Notice(left)
    return (
        Notice(
            f"Coming up{whose} {state.at(at)}: {text if text.endswith(('.', '?', '!')) else f'{text}.'}", soon
        )
        if coming
        else None
    )


def _left_over(state: WorkingCampaign, party: list[Character]) -> str:
    """`Sparks and Wren are still Poisoned. Tam is still Bleeding.`"""
    alike: dict[tuple[str, ...], list[str]] = {}
    for sheet in party:
        if effects := tuple(effect.name for effect in open_effects(state, sheet)):
            alike.setdefault(effects, []).append(sheet.name)
    groups = list(alike.items())
    sentences = [
        f"{listed(names, most=4)} {is_still(effects, plural=len(names) > 1)}."
        for effects, names in groups[:_MOST_SENTENCES]
    ]
    if others := [name for _, names in groups[_MOST_SENTENCES:] for name in names]:
        sentences.append(f"Check on {listed(others, most=3)} too.")
    return " ".join(sentences)
