"""Books a skip's rests so that players do not see those that only a secret calls for."""

from collections.abc import Callable

from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.values import Step
from tracker.engine.model.campaign import Character
from tracker.engine.model.privacy import is_withheld
from tracker.engine.simulation.play import perform
from tracker.engine.simulation.secrecy import public_campaign


def book_rests(state: WorkingCampaign, plan: Callable[[WorkingCampaign], list[Step]]) -> None:
    """Perform the steps that `plan` gives. Whoever it leaves out when it knows no secrets rests in secret."""
    steps = plan(state)
    secrets = {
        person: _secrets_of(state, state.party[person]) for step in steps for person in step.get("who", ())
    }
    known = plan(_as_players_know_it(state)) if any(secrets.values()) else steps
    expected = {(step["do"], person) for step in known for person in step.get("who", ())}
    for step in steps:
        unseen = [
            person
            for person in step.get("who", ())
            if secrets[person] and (step["do"], person) not in expected
        ]
        if not unseen:
            perform(state, step)
        elif others := [person for person in step["who"] if person not in unseen]:
            perform(state, {**step, "who": others})
        for person in unseen:
            _book_in_secret(state, {**step, "who": [person]}, secrets[person])


def _secrets_of(state: WorkingCampaign, sheet: Character) -> tuple[str, ...]:
    """The ids of the secrets that could explain that character's rest. The character may be one."""
    counters = (counter for counter in state.counters if counter.refills_with)
    return tuple(part.id for part in (sheet, *sheet.modifying, *counters) if is_withheld(part))


def _as_players_know_it(state: WorkingCampaign) -> WorkingCampaign:
    """Players see true pools, so a pool lacks no more than it really does, even if a secret lowers its maximum."""
    public: WorkingCampaign = WorkingCampaign(state.system, public_campaign(state.campaign))
    for sheet in list(public.party.values()):
        for pool in public.system.field_pools:
            sheet = public.put(pool.changed(sheet, pool.missing(sheet) - pool.missing(state.party[sheet.id])))
    return public


def _book_in_secret(state: WorkingCampaign, step: Step, secrets: tuple[str, ...]) -> None:
    booked, written = set(state.work), len(state.entries)
    perform(state, step)
    state.entries[written:] = [entry.with_secrets(secrets) for entry in state.entries[written:]]
    for key in state.work.keys() - booked:
        state.work[key] = state.work[key].replace(secrets=secrets)
