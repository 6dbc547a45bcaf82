"""Remembering secrets that are gone, so that the journal's lines about them stay hidden from players."""

from collections.abc import Mapping

from tracker.engine.api.working_campaign import AnyGame
from tracker.engine.model.campaign import Character


def remember_removed_secrets(game: AnyGame, before: Mapping[str, Character]) -> None:
    """Call after a step, with the party as it was. No rule has to say that it removed a secret."""
    changed = (sheet for key, sheet in before.items() if game.party.get(key) is not sheet)
    secrets = game.secrets_told.union(part.id for sheet in changed for part in sheet.parts if part.hidden)
    game.secrets_told.clear()
    if secrets:
        secrets.difference_update(part.id for sheet in game.party.values() for part in sheet.parts)
        secrets.difference_update(counter.id for counter in game.counters)
    if secrets:
        game.change(removed_secrets=tuple(dict.fromkeys((*game.campaign.removed_secrets, *sorted(secrets)))))
