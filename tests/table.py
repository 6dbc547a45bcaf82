"""A table at which tests play steps against a rule system, with no file and no window."""

import pytest

from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.simulation.play import StepRefused, apply
from tracker.engine.views.character_view import character_view
from tracker.engine.views.status import status
from tracker.systems import Installed

SYSTEMS = Installed()
ONE_OF_EACH_KIND = ("bedrest", "critical", "squad", "tiered", "srd5", "fate", "locations")
"""For slow tests. The other rulebooks run on the same interpreter, and use no part of the window that these do not."""


class Table:
    def __init__(self, system):
        self.system = SYSTEMS[system] if isinstance(system, str) else system
        self.campaign = self.system.models.campaign(name="Test")
        self.journal = []

    def do(self, action, **inputs):
        outcome = apply(self.system, self.campaign, [{"do": action, **inputs}])
        self.campaign = outcome.campaign
        self.journal += outcome.entries
        return outcome

    def refused(self, action, **inputs):
        """The refusal that this step must meet."""
        with pytest.raises(StepRefused) as caught:
            self.do(action, **inputs)
        return caught.value

    @property
    def status(self):
        return status(self.system, self.campaign)

    @property
    def state(self):
        return WorkingCampaign(self.system, self.campaign)

    def __getitem__(self, name):
        """That character's facts."""
        return next(facts for facts in self.status["party"] if facts["name"] == name)

    def described(self, name):
        state = self.state
        return character_view(state, state.anyone(name)).description

    def told(self):
        """The journal as lines of text."""
        return [entry.as_text(self.campaign.calendar) for entry in self.journal]
