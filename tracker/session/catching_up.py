"""Bringing a campaign that older rules left behind into line with today's."""

from tracker.engine.api.rule_updates import RuleUpdate, rule_update
from tracker.engine.api.system import System, Systems
from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.refusal import Refusal
from tracker.engine.model.campaign import Campaign
from tracker.engine.simulation.clock import settle
from tracker.engine.simulation.modifiers import follow_maxima
from tracker.engine.simulation.play import Outcome, apply, check_limits
from tracker.session.autosave import KEPT, Autosave
from tracker.storage.errors import StorageError


class CatchUp:
    """Updates an open campaign's rulebook, if the GM has not edited it, and settles what is due."""

    def __init__(self, systems: Systems, autosave: Autosave) -> None:
        self._systems, self._autosave = systems, autosave
        self._has_updated = False
        """Undo may lead back to the old rulebook again and again. One backup and one notice are enough."""

    def outcome(self, system: System, campaign: Campaign, data: bytes) -> Outcome:
        """What becomes of the campaign, which is saved as `data`. If nothing does, it is the same object."""
        update = rule_update(self._systems, system.info.id, campaign)
        if update and not update.edited:
            try:
                outcome = _updated(system, campaign, update)
                self._back_up_once(data, update)
                return outcome
            except (Refusal, StorageError) as obstacle:
                self._autosave.tell(
                    f"The mended {update.title} rulebook waits until the campaign is next opened. {obstacle}"
                )
        return settled(system, campaign)

    def _back_up_once(self, data: bytes, update: RuleUpdate) -> None:
        if not self._has_updated:
            self._autosave.file.back_up("migration", data)
            self._autosave.tell(
                f"The {update.title} rulebook has been updated. The version before is {KEPT}."
            )
            self._has_updated = True


def _updated(system: System, campaign: Campaign, update: RuleUpdate) -> Outcome:
    """The campaign under the mended rules. Raises a Refusal if an injury or a question would not carry over."""
    outcome = apply(system, campaign, [update.step])
    lost = {prompt.id for prompt in campaign.prompts} - {prompt.id for prompt in outcome.campaign.prompts}
    if lost or update.drops_questions:
        raise Refusal("A question that was asked under the old rules needs its answer first.")
    first, *rest = outcome.entries
    text = f"The rulebook is updated to the mended {update.title} that comes with Sawbones."
    return outcome._replace(entries=(first.replace(text=text), *rest))


def settled(system: System, campaign: Campaign) -> Outcome:
    """The campaign once all that is already due has happened. It is the same object if nothing is due."""
    state: WorkingCampaign = WorkingCampaign(system, campaign)
    state.action, before = "advance", dict(state.party)
    try:
        state.system.timers.after_step(state)
        follow_maxima(state, before)
        settle(state)
        if (after := state.campaign) == campaign:
            return Outcome(campaign, "")
        check_limits(campaign, after)
    except Refusal:  # a faulty rule must not keep the campaign from opening, or it could never be edited
        return Outcome(campaign, "")
    return Outcome(after, "", tuple(state.entries))
