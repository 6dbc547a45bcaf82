"""Made-up evenings of play, which every test of the contract goes through.

For a longer search, set STORIES to how many each system gets, and STORY_SEED to any number.
"""

import json
import os
from collections import ChainMap
from contextlib import contextmanager
from functools import cache
from typing import NamedTuple

from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st

from tests.contract.filling import made_up, opening
from tests.example.in_place import EXAMPLE
from tests.fifth.system import SYSTEM as FIFTH
from tests.systems.rulebook.books import system_of
from tracker.engine.actions import COMMON_ACTIONS
from tracker.engine.campaign import Campaign
from tracker.engine.game import Game
from tracker.engine.play import Outcome, StepRefused, apply
from tracker.engine.refusal import Refusal
from tracker.engine.values import Step
from tracker.session.samples import sample_steps
from tracker.systems import Installed

SYSTEMS = ChainMap({one.id: one for one in (FIFTH, EXAMPLE, system_of("locations"))}, Installed())
STORIES = int(os.environ.get("STORIES", "8"))
SEED = int(os.environ.get("STORY_SEED", "0"))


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

    def retold(self, *more):
        """A block in which any failure comes with the steps that lead to it."""
        return retelling(*self.history, *([self.step] if self.outcome else []), *more)


@contextmanager
def retelling(*steps):
    try:
        yield
    except Exception as failure:
        failure.add_note("\n".join(("The steps, for `sawbones play`:", *map(json.dumps, steps))))
        raise


def empty(system):
    return system.campaign_model(name="Contract")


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


def _story(system, random):
    """Every action in a random order, with more of the game's own, of corrections and of time passing."""
    names = [action.id for action in (*system.actions, *own_actions(system))]
    deck = [*names, *["advance"] * 6, *["correct"] * 3, *[system.injuring_action] * 2]
    random.shuffle(deck)
    deck[1:1] = [
        "condition",
        "counter",
        "remind",
        "condition",
    ]  # early, so that the rest is played under them
    deck += ["fight", "down", "next_turn", "end_fight"]  # each needs the one before it
    if random.random() < 0.6:
        history, campaign = tuple(sample_steps(system)), sample(system).campaign
    else:
        history, campaign, deck = (), empty(system), [deck[0], "add", "add", "add", *deck[1:]]
    while deck:
        name = _next_action(campaign, deck, random)
        with retelling(*history, {"do": name}):
            values = opening(Game(system, campaign), system.action(name), random)
        with retelling(*history, values):
            try:
                step = made_up(system, campaign, values, random)
            except Refusal:
                continue
            turn = Turn(history, campaign, step, attempt(system, campaign, step))
        yield turn
        if turn.outcome:
            history, campaign = (*history, step), turn.after


def _next_action(campaign, deck, random):
    """Prompts, work and fights pass quickly, so the deck alone would seldom meet them with the right step."""
    if campaign.prompts and random.random() < 0.6:
        return "answer"
    if campaign.fight and random.random() < 0.3:
        return random.choice(("next_turn", "next_turn", "next_turn", "foes", "down", "end_fight"))
    return "interrupt" if campaign.work and random.random() < 0.05 else deck.pop(0)


@cache
def stories(system):
    """Lists of turns. They are made once and shared, which is why Hypothesis only deals the randomness."""
    told = []

    @seed(SEED)
    @settings(max_examples=STORIES, phases=[Phase.generate], suppress_health_check=[HealthCheck.too_slow])
    @given(st.randoms(use_true_random=True))
    def tell(random):
        told.append(list(_story(system, random)))

    tell()
    return told


def turns(system):
    return [turn for story in stories(system) for turn in story]


def accepted(system):
    return [turn for turn in turns(system) if turn.outcome]


def one_of_each(system):
    """An accepted turn for each action, from the latest stories that have one. More in a longer search."""
    by_action = {}
    for turn in accepted(system):
        by_action.setdefault(turn.step["do"], []).append(turn)
    return [turn for found in by_action.values() for turn in found[-max(STORIES // 8, 1) :]]
