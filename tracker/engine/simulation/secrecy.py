"""The campaign as players know it, and the record of which secrets were removed or revealed."""

from collections.abc import Iterator, Mapping

from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.model.campaign import Campaign, Character, Work
from tracker.engine.model.privacy import is_withheld, without_secrets


def public_campaign(campaign: Campaign) -> Campaign:
    """What the models let players see, without the work and prompts that refer to anything else.

    Secret deadlines are still in it, and so is the fight: see `reports/secrets.py` and `reports/public_fight.py`.
    """
    parts = campaign.parts
    gone = {key for work in campaign.work for key in work.secrets} - {part.id for part in parts}
    withheld = gone.difference(campaign.revealed_secrets) | {part.id for part in parts if is_withheld(part)}
    public = without_secrets(campaign)
    work = {booked.id: booked for booked in _public_work(public, withheld)}
    prompts = (
        prompt
        for prompt in public.prompts
        if withheld.isdisjoint((prompt.who, prompt.injury)) and (prompt.work is None or prompt.work in work)
    )
    return public.replace(work=tuple(work.values()), prompts=tuple(prompts))


def _public_work(campaign: Campaign, withheld: set[str]) -> Iterator[Work]:
    for booked in campaign.work:
        work = booked if withheld.isdisjoint((booked.injury, *booked.secrets)) else None
        for person in sorted(withheld.intersection(booked.people)):
            work = work and work.without(person)
        if work:
            yield work


def record_secret_changes(state: WorkingCampaign, before: Mapping[str, Character]) -> None:
    """Call after a step, with the party as it was. No rule has to say that it removed or revealed a secret."""
    changed = (sheet for key, sheet in before.items() if state.party.get(key) is not sheet)
    secrets = state.secrets_touched.union(part.id for sheet in changed for part in sheet.parts if part.hidden)
    state.secrets_touched.clear()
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
