"""Handing the turn on. Every place in the round has one start and one end, even if its turn is passed over."""

from collections.abc import Callable
from typing import NamedTuple

from tracker.engine.api.working_campaign import WorkingCampaign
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
        fight = self.state.fight
        if fight and fight.turn and fight.turn not in fight.acted:
            update_fight(self.state, acted=(*fight.acted, fight.turn))
            self.settle(self.state)

    def pass_on(self, *, stop_at_prompt: bool = False) -> bool:
        """End the turn, and give it to the first who has had none. Returns whether anybody was left to take it.

        With `stop_at_prompt`, a turn whose start raises a question is not passed over.
        """
        state = self.state
        holder = state.fight.turn if state.fight else None
        self.end()
        while place := next(places_to_come(state), None):
            self.begin(place.who)
            if can_act(state, place):  # asked only now, since the start of a turn can fell or revive
                self.reveal(place.who)
                return True
            if stop_at_prompt and state.prompts and not place.left:
                return True
            self.end()
        update_fight(state, turn=holder)
        return False

    def fill(self) -> None:
        """If nobody holds the turn, give it to the first who has had none."""
        if self.state.fight and self.state.fight.turn is None:
            self.pass_on()

    def reveal(self, person: str) -> None:
        """Show the players somebody who was to stay secret until their first turn."""
        sheet = self.state.party[person]
        if sheet.lurking:
            self.state.put(sheet.replace(lurking=False, secret=False))
            self.state.log(f"{sheet.name} is revealed to the players.", about=[sheet.id], private=True)
