"""Remembering secrets that are gone, so that the journal's lines about them stay hidden from players."""

from collections.abc import Mapping

from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.model.campaign import Character


def remember_removed_secrets(state: WorkingCampaign, before: Mapping[str, Character]) -> None:
    """Call after a step, with the party as it was. No rule has to say that it removed a secret."""
    changed = (sheet for key, sheet in before.items() if state.party.get(key) is not sheet)
    secrets = state.secrets_told.union(part.id for sheet in changed for part in sheet.parts if part.hidden)
    state.secrets_told.clear()
    if secrets:
        secrets.difference_update(part.id for sheet in state.party.values() for part in sheet.parts)
        secrets.difference_update(counter.id for counter in state.counters)
    if secrets:
        state.change(
            removed_secrets=tuple(dict.fromkeys((*state.campaign.removed_secrets, *sorted(secrets))))
        )
