"""Records which secrets were removed or revealed, so that the players' journal hides the right entries."""

from collections.abc import Mapping

from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.model.campaign import Character


def remember_removed_secrets(state: WorkingCampaign, before: Mapping[str, Character]) -> None:
    """Call after a step, with the party as it was. No rule has to say that it removed or revealed a secret."""
    changed = (sheet for key, sheet in before.items() if state.party.get(key) is not sheet)
    secrets = state.secrets_told.union(part.id for sheet in changed for part in sheet.parts if part.hidden)
    state.secrets_told.clear()
    if not secrets:
        return
    campaign = state.campaign
    parts = {part.id: part for part in campaign.parts}
    gone = secrets - parts.keys()
    public = {key for key in secrets - gone if not parts[key].hidden}
    removed = tuple(dict.fromkeys((*campaign.removed_secrets, *sorted(gone))))
    revealed = (*(key for key in campaign.revealed_secrets if key not in secrets), *sorted(public))
    if (removed, revealed) != (campaign.removed_secrets, campaign.revealed_secrets):
        state.change(removed_secrets=removed, revealed_secrets=revealed)
