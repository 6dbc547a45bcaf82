"""Made-up evenings of play, which every test of the contract goes through.

For a longer search, set STORIES to how many each system gets, and STORY_SEED to any number.
"""

import json
import os
from collections import ChainMap
from contextlib import contextmanager
from functools import cache
from random import Random
from typing import NamedTuple

from tests.contract.filling import made_up, opening
from tests.contract.house import house_ruling
from tests.example.in_place import EXAMPLE
from tracker.engine.actions import COMMON_ACTIONS
from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import Step
from tracker.engine.model.campaign import Campaign
from tracker.engine.simulation.play import Outcome, StepRefused, apply
from tracker.session.samples import sample_steps
from tracker.systems import Installed
from tracker.systems.rulebook.system import RulebookSystem

SYSTEMS = ChainMap({EXAMPLE.info.id: EXAMPLE}, Installed())
STORIES = int(os.environ.get("STORIES", "0"))
"""Unless it is set, a system gets three, and a rulebook two, since those share one interpreter."""
SEED = int(os.environ.get("STORY_SEED", "0"))
_MOST_EXTRA_STORIES = 6
_SHAPED_BY_THE_SYSTEM = ("add", "advance", "answer", "condition", "correct", "foes", "option")


class Turn(NamedTuple):
    history: tuple[Step, ...]
    """The steps that lead from an empty campaign to `before`."""
    before: Campaign
    step: Step
    outcome: Outcome | None
    """None if the step was refused."""

    @property
    def after(self):
        return self.outcome.campaign if self.outcome else self.before

    @property
    def so_far(self):
        """The steps that lead to `after`."""
        return (*self.history, self.step) if self.outcome else self.history

    def retold(self, *more):
        """A block in which any failure comes with the steps that lead to it."""
        return retelling(*self.so_far, *more)


@contextmanager
def retelling(*steps):
    try:
        yield
    except Exception as failure:
        failure.add_note("\n".join(("The steps, for `sawbones play`:", *map(json.dumps, steps))))
        raise


def empty(system):
    return system.models.campaign(name="Contract")


@cache
def sample(system):
    return apply(system, empty(system), sample_steps(system))


def own_actions(system):
    return [action for action in system.actions if action not in COMMON_ACTIONS]


def attempt(system, campaign, *steps):
    """The outcome, or None if a step is refused."""
    try:
        return apply(system, campaign, steps)
    except StepRefused:
        return None


def _story(system, number, random):
    """Every action in a random order, with more of the game's own, of corrections and of time passing.

    Every other story is played under house rules, and half of each kind start from the sample.
    """
    names = [action.id for action in (*system.actions, *own_actions(system))]
    deck = [*names, *["advance"] * 6, *["correct"] * 3, *[system.injuries.action] * 2]
    random.shuffle(deck)
    deck[1:1] = ["condition", "counter", "remind", "condition"]  # early, so that the rest is under them
    deck += ["fight", "down", "turn", "next_turn", "end_fight"]  # each needs the one before it
    if number % 4 in (0, 3):
        history, campaign = tuple(sample_steps(system)), sample(system).campaign
    else:
        history, campaign, deck = (), empty(system), [deck[0], "add", "add", "add", *deck[1:]]
    if number % 2 == 0:
        step = house_ruling(system, campaign, random)
        yield (turn := Turn(history, campaign, step, apply(system, campaign, [step])))
        history, campaign = (*history, step), turn.after
    while deck:
        if turn := _turn(system, history, campaign, _next_action(campaign, deck, random), random):
            yield turn
            history, campaign = turn.so_far, turn.after


def _turn(system, history, campaign, name, random):
    """None if that action's dialog has nothing to offer."""
    with retelling(*history, {"do": name}):
        values = opening(WorkingCampaign(system, campaign), system.action(name), random)
    with retelling(*history, values):
        try:
            step = made_up(system, campaign, values, random)
        except Refusal:
            return None
        return Turn(history, campaign, step, attempt(system, campaign, step))


def _next_action(campaign, deck, random):
    """Prompts, work and fights pass quickly, so the deck alone would seldom meet them with the right step."""
    if campaign.prompts and random.random() < 0.6:
        return "answer"
    if campaign.fight and random.random() < 0.3:
        return random.choice(("next_turn", "next_turn", "next_turn", "foes", "down", "turn", "end_fight"))
    return "interrupt" if campaign.work and random.random() < 0.05 else deck.pop(0)


def _encore(system, played, name, random):
    """An accepted turn of that action, at any moment of play that allows one."""
    moments = [turn for turn in played if turn.outcome]
    for moment in random.sample(moments, len(moments)):
        turn = _turn(system, moment.so_far, moment.after, name, random)
        if turn and turn.outcome:
            return turn
    return None


def unreached(system, played):
    """The actions with no accepted turn, but for those that answer or end what this game never brings about."""
    work = [one for turn in played for one in turn.after.work]
    causes = {
        "answer": any(turn.after.prompts for turn in played),
        "interrupt": work,
        "break_camp": work,
        "wake_camp": any(one.is_rest for one in work),
    }
    reached = {turn.step["do"] for turn in played if turn.outcome}
    return [one.id for one in system.actions if one.id not in reached and causes.get(one.id, True)]


@cache
def _told(system):
    """The stories, and all turns: theirs, and one for each action that they missed. It goes on until none is."""
    told, played, wanted = [], [], STORIES or (2 if isinstance(system, RulebookSystem) else 3)
    for number in range(wanted + _MOST_EXTRA_STORIES):
        random = Random(f"{SEED} {system.info.id} {number}")
        told.append(list(_story(system, number, random)))
        played += told[-1]
        if len(told) >= wanted:
            for name in unreached(system, played):
                played += filter(None, [_encore(system, played, name, random)])
            if not unreached(system, played):
                break
    return told, played


def stories(system):
    """Lists of turns. They are made once and shared."""
    return _told(system)[0]


def turns(system):
    return _told(system)[1]


def accepted(system):
    return [turn for turn in turns(system) if turn.outcome]


def some(found, most):
    """About so many, spread evenly. A longer search takes so many for each story."""
    return found[:: len(found) // (most * (STORIES or 1)) + 1]


def one_of_each(system):
    """An accepted turn for each action, from the latest stories that have one. More in a longer search."""
    by_action = {}
    for turn in accepted(system):
        by_action.setdefault(turn.step["do"], []).append(turn)
    return [turn for found in by_action.values() for turn in found[-max(STORIES // 8, 1) :]]


def its_share(system):
    """As `one_of_each`, but the systems share out the actions that are the same for them all."""
    shared = [action.id for action in COMMON_ACTIONS if action.id not in _SHAPED_BY_THE_SYSTEM]
    if STORIES:
        return one_of_each(system)
    place = list(SYSTEMS).index(system.info.id) % 4
    others = set(shared) - set(shared[place::4])
    return [turn for turn in one_of_each(system) if turn.step["do"] not in others]
