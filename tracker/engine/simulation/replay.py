"""Playing logged steps again on a copy, with one of them changed or left out."""

from collections.abc import Mapping, Sequence, Set
from functools import partial
from typing import NamedTuple, TypeAlias

from tracker.engine.api.replay_record import Decisions, ReplayRecord
from tracker.engine.api.system import System
from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.refusal import Refusal, validated
from tracker.engine.base.values import Step
from tracker.engine.base.wording import quoted
from tracker.engine.model.campaign import Campaign
from tracker.engine.model.journal import render
from tracker.engine.simulation.play import Outcome, StepRefused, check_limits, play_out

Instead: TypeAlias = Sequence[Step]
"""The steps that replace others. An empty sequence strikes them out."""


class OutOfReach(Refusal):
    """The eraser cannot go back that far, and the reason says what is in the way."""


class Played(NamedTuple):
    """What was committed as one undo step. With no steps, it stands for journal lines that no step wrote."""

    steps: Sequence[Step]
    label: str
    lines: int
    """How many entries it has in the journal."""
    record: Decisions


class Replayed(NamedTuple):
    played: Played
    outcome: Outcome


class UnfitStep(NamedTuple):
    place: int
    refusal: Refusal
    before: Campaign


class Amendment(NamedTuple):
    """The campaign as it would have been. Steps are known by their place in the `Replay`."""

    place: int
    campaign: Campaign
    standing: dict[int, Replayed]
    """All that is kept from `place` on."""
    misfits: list[UnfitStep]
    """Later steps that no longer fit, and were left out."""
    remedied: list[int]
    """The places of later steps that fit only with a remedy."""


class Replay:
    def __init__(self, system: System, start: Campaign, played: Sequence[Played], today: Campaign) -> None:
        """Raises OutOfReach unless those steps, as they are, lead from `start` to exactly `today`."""
        self.system, self.played, self.today = system, played, today
        campaign = start.replace(**{counter: getattr(today, counter) for counter in today.id_counters})
        self.before: list[Campaign] = []
        """The campaign as it was before each of `played`."""
        self._outcomes: list[Outcome] = []
        self._state: WorkingCampaign | None = None
        try:
            for change in played:
                self.before.append(campaign)
                self._outcomes.append(self._again(campaign, change).outcome)
                campaign = self._outcomes[-1].campaign
        except StepRefused:
            faithful = False
        else:
            pairs = zip(played, self._outcomes, strict=True)
            faithful = all(len(outcome.entries) == change.lines for change, outcome in pairs if change.steps)
        if not faithful or campaign != today:
            raise OutOfReach("Playing the steps since then again does not give the campaign as it is today.")

    def amended(
        self, place: int, instead: Instead, remedies: Mapping[int, Instead] = {}, *, anyway: bool = False
    ) -> Amendment:
        """Raises a Refusal if `instead` is refused. A remedy is used only where its step does not fit as it is.

        With `anyway`, each later step that a rule refuses is allowed.
        """
        campaign, standing = self.before[place], {}
        if instead:
            standing[place] = self._again(campaign, self.played[place], instead)
            campaign = standing[place].outcome.campaign
        known = {
            sheet.id for then in (self.before[place], self._outcomes[place].campaign) for sheet in then.party
        }
        again = partial(self._again, newcomers={sheet.id for sheet in campaign.party} - known)
        misfits, remedied = [], []
        for later, change in enumerate(self.played[place + 1 :], place + 1):
            try:
                standing[later] = again(campaign, change)
            except StepRefused as refusal:
                remedy = remedies.get(
                    later, allowed(change.steps) if anyway and refusal.overridable else None
                )
                try:
                    if remedy is None:
                        raise
                    if remedy:
                        standing[later] = again(campaign, change, remedy)
                    remedied.append(later)
                except StepRefused as last:
                    misfits.append(UnfitStep(later, last, campaign))
            if later in standing:
                campaign = standing[later].outcome.campaign
        check_limits(self.today, campaign)  # only once: after each step, it would take a fifth of the time
        validated(type(campaign), campaign.model_dump())
        return Amendment(place, campaign, standing, misfits, remedied)

    def _again(
        self, campaign: Campaign, played: Played, instead: Instead = (), *, newcomers: Set[str] = frozenset()
    ) -> Replayed:
        if not played.steps:
            return Replayed(played, Outcome(campaign, played.label))
        replay = ReplayRecord(played.record, changed=bool(instead), newcomers=newcomers)
        steps = instead or played.steps
        state: WorkingCampaign = WorkingCampaign(self.system, campaign)
        state.replay = replay
        if self._state and self._state.system is state.system:
            state.copy_event_cache(self._state)
        outcome = play_out(state, campaign, steps, checked=bool(instead))
        self._state = state
        label = outcome.label if instead else played.label
        return Replayed(Played(steps, label, len(outcome.entries), replay.record), outcome)

    def headline(self, place: int) -> str:
        """That step as the journal has it today."""
        return headline(Replayed(self.played[place], self._outcomes[place]))

    def steps_after(self, place: int) -> int:
        return sum(1 for change in self.played[place + 1 :] if change.steps)

    def complaint(self, misfit: UnfitStep) -> str:
        reason, then = misfit.refusal.reason, self.before[misfit.place]
        # The window's steps name things by id, which would mean nothing to the GM.
        for named in (*(part for sheet in then.party for part in sheet.parts), *then.outsiders):
            reason = reason.replace(f"“{named.id}”", quoted(named.name))
        return f"{quoted(self.headline(misfit.place))} no longer fits. {reason}"


def allowed(steps: Sequence[Step]) -> list[Step]:
    return [{**step, "anyway": True} for step in steps]


def headline(replayed: Replayed) -> str:
    """The line that says what was done. A skip writes its own after all that fell due on the way."""
    played, outcome = replayed
    if not outcome.entries:
        return played.label
    entry = outcome.entries[-1 if played.steps[0]["do"] in ("advance", "next_turn") else 0]
    return render(entry.text, outcome.campaign.calendar, entry.at, dated=True)
