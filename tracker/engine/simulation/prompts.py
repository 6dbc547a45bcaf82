"""Prompts are derived from what is due, so mending the cause of one closes it."""

from collections.abc import Iterator

from tracker.engine.api.working_campaign import AnyGame
from tracker.engine.model.campaign import Prompt, Work
from tracker.engine.simulation.reminders import reminder_prompts

_UNNUMBERED = "p"


def awaiting_results(game: AnyGame) -> list[Work]:
    """Once all that can end has ended: the work that is over but for its result."""
    return [work for work in game.work.values() if work.begun and work.end <= game.now]


def undecided(game: AnyGame) -> set[str]:
    """Those whose own events must wait for a result: surgery that ends on the deadline may yet have saved them."""
    return {person for work in awaiting_results(game) for person in (*work.patients, *work.workers)}


def review_prompts(game: AnyGame) -> None:
    """Keep one prompt for each thing that waits on the GM, oldest first, and none for what was mended."""
    wanted = {prompt.cause: prompt for prompt in _due(game)}
    kept = [wanted.pop(old.cause).but(id=old.id) for old in game.prompts if old.cause in wanted]
    game.prompts = kept + [
        prompt.but(id=game.new_id("p", prompt.subject)) if prompt.id == _UNNUMBERED else prompt
        for prompt in wanted.values()
    ]


def _due(game: AnyGame) -> Iterator[Prompt]:
    for work in awaiting_results(game):
        yield Prompt(id=_UNNUMBERED, kind="result", who=work.patients[0], work=work.id)
    waiting = undecided(game)
    for sheet in game.party.values():
        for event in game.events(sheet):
            if event.at > game.now or sheet.id in waiting:
                continue
            if event.kind == "deadline":
                yield Prompt(id=_UNNUMBERED, kind="deadline", who=sheet.id, injury=event.injury)
            elif event.kind == "check":
                check = Prompt(id=_UNNUMBERED, kind="check", who=sheet.id, injury=event.injury)
                yield check.but(source=event.source, text=event.text)
    yield from reminder_prompts(game)
