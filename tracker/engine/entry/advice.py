"""What the top line advises: the most urgent need that the GM can act on."""

from collections.abc import Iterable
from copy import deepcopy

from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import Step
from tracker.engine.forms.form import Form
from tracker.engine.simulation.play import perform
from tracker.engine.views.character_view import CharacterView, in_need

_MOST_TRIED = 10


def next_to_help(state: WorkingCampaign, characters: Iterable[CharacterView]) -> CharacterView | None:
    """The most urgent character whose advised step would be allowed.

    One whose life is at stake is never passed over, but is returned without an offer that would be refused.
    """
    for character in in_need(characters)[:_MOST_TRIED]:
        need = character.description.need
        if need.offer is None or not _would_be_refused(state, need.offer.step):
            return character
        if need.alarm:
            return character._replace(
                description=character.description._replace(need=need._replace(offer=None))
            )
    return None


def _would_be_refused(state: WorkingCampaign, step: Step) -> bool:
    """Whether its dialog would open on a refusal that neither a blank box nor another healer explains."""
    campaign, form = state.campaign, Form(deepcopy(step))
    trial: WorkingCampaign = WorkingCampaign(state.system, campaign)
    trial.keeps_journal = False
    try:
        state.system.action(step["do"]).form(form, WorkingCampaign(state.system, campaign))
        perform(trial, {"do": step["do"], **form.step})
    except Refusal as refusal:
        return refusal.cause != "missing" and refusal.field[:1] != ("healer",)
    return False
