"""Handing the turn on. Every place in the round has one start and one end, even if its turn is passed over."""

from collections.abc import Callable
from itertools import takewhile
from typing import NamedTuple

from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.model.fight import Place
from tracker.engine.simulation.fight.condition_turns import waiting
from tracker.engine.simulation.fight.cues import awaited_by_events
from tracker.engine.simulation.fight.order import can_act, places_to_come, update_fight


class Turns(NamedTuple):
    """The turns of a campaign's fight. `clock.turns` makes it."""

    state: WorkingCampaign
    settle: Callable[[WorkingCampaign], None]
    """Runs what is due. It is called at the start and at the end of each turn."""

    def begin(self, person: str) -> None:
        update_fight(self.state, turn=person)
        self.settle(self.state)

    def end(self) -> None:
        """The holder has had their turn. They keep the marker until somebody else gets it."""
        state, fight = self.state, self.state.fight
        if fight and fight.turn and fight.turn not in fight.acted:
            update_fight(state, acted=(*fight.acted, fight.turn))
            if (sheet := state.party.get(fight.turn)) and sheet.lurking and not sheet.secret:
                state.put(sheet.replace(lurking=False))
            self.settle(state)

    def pass_on(self, *, skipping: bool = False) -> bool:
        """End the turn, and give it to the first who has had none. Returns whether anybody was left to take it.

        While `skipping`, it goes to the next on whose turn a timer waits, and stays with one who is asked something.
        """
        state = self.state
        holder = state.fight.turn if state.fight else None
        self.end()
        while place := self._next_that_matters(skipping=skipping and not state.prompts):
            self.begin(place.who)
            if can_act(state, place):  # asked only now, since the start of a turn can fell or revive
                self.reveal(place.who)
                return True
            if skipping and state.prompts and not place.left:
                return True
            self.end()
        update_fight(state, turn=holder)
        return False

    def pass_over_the_rest(self) -> None:
        """Go through the round's turns for as long as a timer waits on one, and nothing is asked."""
        while not self.state.prompts and self._awaited() and self.pass_on(skipping=True):
            pass

    def fill(self) -> None:
        """If nobody holds the turn, give it to the first who has had none."""
        if self.state.fight and self.state.fight.turn is None:
            self.pass_on()

    def reveal(self, person: str) -> None:
        """Show the players somebody who was to stay secret until their first turn."""
        sheet = self.state.party[person]
        if sheet.lurking and sheet.secret:
            self.state.put(sheet.replace(secret=False))
            self.state.log(f"{sheet.name} is revealed to the players.", about=[sheet.id], private=True)

    def _awaited(self) -> set[str]:
        """Those on whose turn a timer of this round waits."""
        tied = {condition.turn for condition in waiting(self.state) if condition.turn}
        return tied | awaited_by_events(self.state)

    def _next_that_matters(self, *, skipping: bool) -> Place | None:
        """Pass over, all at once, the coming places at which nothing would happen, and return the one after them."""
        state, awaited = self.state, self._awaited()

        def is_idle(place: Place) -> bool:
            return place.who not in awaited and (skipping or not can_act(state, place))

        if state.fight and (idle := [place.who for place in takewhile(is_idle, places_to_come(state))]):
            update_fight(state, acted=(*state.fight.acted, *idle))
        return next(places_to_come(state), None)
