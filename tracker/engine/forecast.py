"""When a character will be fit: the engine itself, run forward on a copy."""

from collections.abc import Sequence
from typing import NamedTuple

from tracker.engine.campaign import Character, Work
from tracker.engine.clock import next_event, run_to, settle
from tracker.engine.game import AnyGame, Game
from tracker.engine.play import perform
from tracker.engine.refusal import Refusal
from tracker.engine.values import Step
from tracker.engine.wording import listed

_MOST_TURNS = 20_000


class Forecast(NamedTuple):
    at: int | None
    """When the last injury is gone, if the assumptions hold."""
    certain: bool = False
    """No assumption hangs on a roll or on treatment."""
    assumes: tuple[str, ...] = ()
    waits_for: str = ""
    steps: tuple[tuple[int, Step], ...] = ()
    """The assumptions, each with the time at which it was applied."""

    @property
    def fit_at(self) -> int | None:
        return self.at if self.certain else None


def forecast(game: AnyGame, sheet: Character) -> Forecast:
    """Run one character forward, with only the work that they are part of."""
    if sheet.dead:
        return Forecast(None)
    if not sheet.injuries:
        return Forecast(game.now, certain=True)
    if sheet.timeless:
        return Forecast(None, waits_for=f"time to run again for {sheet.name}")
    trial = _alone(game, sheet)
    steps: list[tuple[int, Step]] = []
    assumes: dict[str, None] = {}
    certain = True
    for _ in range(_MOST_TURNS):
        sheet = trial.party[sheet.id]
        if not sheet.injuries:
            return Forecast(trial.now, certain, tuple(filter(None, assumes)), steps=tuple(steps))
        _pass_over_others(trial, sheet.id)
        if assumption := trial.system.assume(trial, sheet):
            if assumption.step is None:
                return Forecast(None, waits_for=assumption.wording)
            try:
                perform(trial, assumption.step)
            except Refusal:
                break
            steps.append((trial.now, assumption.step))
            assumes[assumption.wording] = None
            certain = certain and not assumption.hopeful
        elif trial.prompts:
            deadline = trial.prompts[0].kind == "deadline"
            return Forecast(None, waits_for="your ruling on a deadline" if deadline else "a result")
        elif (due := next_event(trial)) is not None:
            run_to(trial, due)
        else:
            break
    return Forecast(None, waits_for="more than rest and time")


def _pass_over_others(trial: AnyGame, person: str) -> None:
    """Prompts about other people have no bearing on this one, so long as the work behind them is over."""
    while asked := [prompt.work for prompt in trial.prompts if prompt.who != person and prompt.work]:
        for work in asked:
            del trial.work[work]
        settle(trial)
    trial.prompts = [prompt for prompt in trial.prompts if prompt.who == person]


def _held_up_by_others(game: AnyGame, work: Work, person: str) -> bool:
    """Whether it will start late, because another of its workers was allowed to be busy then."""
    if work.begun:
        return False
    return any(
        other is not work and other.start <= work.start < other.end and worker in other.workers
        for worker in work.workers
        if worker != person
        for other in game.work.of(worker)
    )


def _alone(game: AnyGame, sheet: Character) -> AnyGame:
    theirs = game.work.of(sheet.id)
    if any(_held_up_by_others(game, work, sheet.id) for work in theirs):
        work = tuple(game.work.values())
    else:
        work = tuple(one.seen_by(sheet.id) for one in theirs)
    kept = {one.id for one in work}
    people = dict.fromkeys((sheet.id, *(person for one in work for person in one.people)))
    campaign = game.with_only(
        party=(game.party[person] for person in people if person in game.party),
        work=work,
        prompts=(one for one in game.prompts if one.who == sheet.id or one.work in kept),
    )
    trial: AnyGame = Game(game.system, campaign)
    trial.keeps_journal = False
    return trial


def fit_again(game: AnyGame, ahead: Forecast) -> str:
    """One character's forecast as a sentence. Empty for the dead and the unhurt."""
    if ahead.at is None:
        return f"No date yet: recovery waits for {ahead.waits_for}." if ahead.waits_for else ""
    if ahead.at <= game.now and ahead.certain:
        return ""
    return f"Fit again {_dated(game, ahead.at, ahead.certain, ahead.assumes)}."


def party_fit_again(game: AnyGame, forecasts: Sequence[tuple[Character, Forecast]]) -> str:
    """How long those who are present must stay in town, as a sentence or two."""
    hurt = [(sheet, ahead) for sheet, ahead in forecasts if sheet.present and sheet.injuries]
    if not hurt:
        return "No injuries to wait for."
    dated = [ahead for _, ahead in hurt if ahead.at is not None]
    undated = listed((sheet.name for sheet, ahead in hurt if ahead.at is None), most=4)
    if not dated:
        return f"No date yet for {undated}."
    last = max(ahead.at or 0 for ahead in dated)
    assumes = [text for ahead in dated for text in ahead.assumes]
    when = _dated(game, last, all(ahead.certain for ahead in dated), assumes)
    return (
        f"No date yet for {undated}. The others are fit {when}." if undated else f"The party is fit {when}."
    )


def _dated(game: AnyGame, at: int, certain: bool, assumes: Sequence[str]) -> str:
    conditions = f", if {listed(dict.fromkeys(assumes), most=4)}" if assumes else ""
    return f"on {game.calendar.show(at)}{'' if certain else ' at the earliest'}{conditions}"
