"""Prompts are derived from what is due, so removing the cause of one closes it."""

from collections.abc import Iterator

from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.model.campaign import Prompt, Work
from tracker.engine.simulation.reminders import reminder_prompts

_UNNUMBERED = "p"


def awaiting_results(state: WorkingCampaign) -> list[Work]:
    """The work whose time is up, and that waits for its result. Call it once all other work has ended."""
    return [work for work in state.work.values() if work.begun and work.end <= state.now]


def undecided(state: WorkingCampaign) -> set[str]:
    """The people whose events wait for a result, since surgery that ends on a deadline may have saved them."""
    return {person for work in awaiting_results(state) for person in (*work.patients, *work.workers)}


def review_prompts(state: WorkingCampaign) -> None:
    """Keep one prompt for each thing that waits on the GM, oldest first, and drop the rest."""
    wanted = {prompt.cause: prompt for prompt in _due(state)}
    kept = [wanted.pop(old.cause).replace(id=old.id) for old in state.prompts if old.cause in wanted]
    state.prompts = kept + [
        prompt.replace(id=state.new_id("p", prompt.subject)) if prompt.id == _UNNUMBERED else prompt
        for prompt in wanted.values()
    ]


def _due(state: WorkingCampaign) -> Iterator[Prompt]:
    for work in awaiting_results(state):
        yield Prompt(id=_UNNUMBERED, kind="result", who=work.patients[0], work=work.id)
    waiting = undecided(state)
    for sheet in state.party.values():
        for event in state.events(sheet):
            if event.at > state.now or sheet.id in waiting:
                continue
            if event.kind == "deadline":
                yield Prompt(id=_UNNUMBERED, kind="deadline", who=sheet.id, injury=event.injury)
            elif event.kind == "check":
                check = Prompt(id=_UNNUMBERED, kind="check", who=sheet.id, injury=event.injury)
                yield check.replace(source=event.source, text=event.text)
    yield from reminder_prompts(state)
