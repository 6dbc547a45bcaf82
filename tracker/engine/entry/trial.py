"""A made-up character on whom a draft of the rules is tried. Nothing here reaches a campaign."""

from tracker.engine.actions import COMMON_ACTIONS
from tracker.engine.api.action import AnyAction
from tracker.engine.api.system import System
from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import Step
from tracker.engine.model.campaign import Campaign
from tracker.engine.model.display import Offer
from tracker.engine.model.journal import Entry, Paragraph, render
from tracker.engine.simulation.play import play_out
from tracker.engine.views.character_view import CharacterView, character_view

_CAST = ("Test", "Friend")
"""The second is there to be the healer."""
_MOST_ENTRIES = 40


class Trial:
    def __init__(self, system: System, like: Campaign) -> None:
        """The trial copies the calendar and the options of the campaign `like`."""
        self._system = system
        self._blank = system.models.campaign(name="Trial").replace(
            calendar=like.calendar, options=like.options
        )
        self._rules: Step | None = None
        self._played: list[tuple[Step, ...]] = []
        self._entries: list[Entry] = []
        self.campaign: Campaign = self._blank
        self.trouble = ""
        """Why the last steps were refused, or an empty string."""

    @property
    def state(self) -> WorkingCampaign:
        return WorkingCampaign(self._system, self.campaign)

    @property
    def begun(self) -> bool:
        return bool(self._played)

    def follow(self, rules: Step) -> None:
        """Play it all again under the rules that this step brings in, as far as they allow."""
        if repr(rules) != repr(self._rules):  # their order counts
            played, self._rules = list(self._played), rules
            self.start_again()
            for steps in played:
                if not self.play(*steps):
                    self.trouble = f"The rest of the trial no longer fits. {self.trouble}"
                    break

    def start_again(self) -> None:
        self.campaign = self._blank
        if self._rules:
            self.play(self._rules, *({"do": "add", "name": name} for name in _CAST))
        self._played, self._entries = [], []

    def play(self, *steps: Step) -> bool:
        state = self.state
        state.explains = True
        try:
            outcome = play_out(state, self.campaign, steps)
        except Refusal as refusal:
            self.trouble = refusal.reason
            return False
        self.campaign, self.trouble = outcome.campaign, ""
        self._played.append(steps)
        self._entries += outcome.entries
        return True

    def character(self) -> CharacterView | None:
        return next((character_view(self.state, sheet) for sheet in self.campaign.party[:1]), None)

    def offers(self) -> list[Offer]:
        """The game's own actions and conditions, and the character's sheet. Each opens a dialog."""
        if not self.campaign.party:
            return []
        actions = self.state.system.actions
        own = [action for action in actions if action.listed and action not in COMMON_ACTIONS]
        if self.state.system.conditions.own:
            own.append(self.state.system.action("condition"))
        sheet = Offer("Sheet", {"do": "correct", "who": self.campaign.party[0].id})
        return [*map(self._offer, own), sheet]

    def _offer(self, action: AnyAction) -> Offer:
        who = self.campaign.party[0].id
        whom: Step = {"campaign": {}, "party": {"who": [who]}}.get(action.scope, {"who": who})
        return Offer(action.title, {"do": action.id, **whom})

    def journal(self) -> list[Paragraph]:
        """The newest first."""
        return [self._entry_paragraph(entry) for entry in reversed(self._entries[-_MOST_ENTRIES:])]

    def _entry_paragraph(self, entry: Entry) -> Paragraph:
        calendar, now = self.campaign.calendar, self.campaign.now
        when: Paragraph = (("muted", calendar.about(entry.at, now)),) if self.state.system.clock.runs else ()
        lines = ((tone, render(words, calendar, now)) for tone, words in entry.lines)
        return (*when, ("plain", render(entry.text, calendar, now)), *lines)
