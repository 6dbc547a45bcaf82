"""Through any delays, new orders, arrivals and departures, undone or erased, nobody gains or loses a turn."""

import random
from collections import Counter
from contextlib import closing
from copy import deepcopy

import pytest

from tests.fights import party
from tests.table import SYSTEMS
from tracker.engine.base.refusal import Refusal
from tracker.engine.simulation.play import apply
from tracker.session.session import Session
from tracker.session.steps import take_step

SYSTEM = SYSTEMS["critical"]
OPENING = [
    *party("critical", "Ana", "Bo", "Cy", most=900),
    {"do": "fight", "initiative": {"Ana": 15, "Bo": 10, "Cy": 5}},
]


def names(campaign):
    return {sheet.id: sheet.name for sheet in campaign.party}


def holder(campaign):
    return names(campaign).get(campaign.fight.turn)


class Referee:
    """Plays steps and counts turns from the marker alone. A turn is had when `next_turn` or `turn` ends it."""

    def __init__(self):
        self.campaign = apply(SYSTEM, SYSTEM.models.campaign(name="Test"), OPENING).campaign
        self.had, self.owed = Counter(), {"Ana", "Bo", "Cy"}

    def then(self, step):
        after, before = deepcopy(self), self.campaign
        after.campaign = apply(SYSTEM, before, [step]).campaign
        if step["do"] in ("next_turn", "turn") and holder(before):
            after.had[holder(before)] += 1
        present = set(names(after.campaign).values())
        after.owed &= present
        assert max(after.had.values(), default=0) <= 1, "somebody had two turns"
        if after.campaign.fight.round > before.fight.round:
            assert after.owed <= after.had.keys(), "somebody had no turn"
            after.had, after.owed = Counter(), present
        return after

    def __deepcopy__(self, memo):
        twin = object.__new__(Referee)
        twin.campaign, twin.had, twin.owed = self.campaign, self.had.copy(), set(self.owed)
        return twin


def any_step(dice, referee, number):
    people = list(names(referee.campaign).values())
    waiting = [name for name in sorted(referee.owed - referee.had.keys()) if name != holder(referee.campaign)]
    initiative = dice.choice((5, 10, 10, 12.5, 15, 20))
    steps = [
        *[{"do": "next_turn"}] * 4,
        {"do": "fight", "initiative": {holder(referee.campaign) or people[0]: initiative}},
        {"do": "fight", "initiative": {name: dice.randint(1, 20) for name in people}},
        {"do": "fight", "ties": dice.sample(people, len(people))},
        {"do": "correct", "who": dice.choice(people), "initiative": initiative},
        {"do": "foes", "name": f"Foe{number}x", "max_health": 900, "initiative": initiative},
        {"do": "damage", "who": dice.choice(people), "amount": 1},
        *[{"do": "remove", "who": dice.choice(people)}] * (len(people) > 2),
        *({"do": "turn", "who": name} for name in waiting[-1:]),
    ]
    return dice.choice(steps)


def played_from(referee, steps):
    referees = []
    for step in steps:
        referees.append(referee := referee.then(step))
    return referees


@pytest.mark.parametrize("seed", range(4))
def test_everybody_has_one_turn_in_a_round(seed, tmp_path, monkeypatch):
    monkeypatch.setattr("os.fsync", lambda descriptor: None)
    dice, steps, referees, done = random.Random(seed), [], [Referee()], Counter()
    with closing(Session.create(tmp_path / "fight.sawbones", SYSTEM, "Test", OPENING)) as session:
        can_undo = 0
        for number in range(150):
            move = dice.choice(["step"] * 8 + ["undo", "strike"])
            try:
                if move == "step":
                    step = any_step(dice, referees[-1], number)
                    referees.append(referees[-1].then(step))
                    steps.append(step)
                    session.commit([step])
                    can_undo += 1
                elif move == "undo" and can_undo:
                    session.undo()
                    del steps[-1], referees[-1]
                    can_undo -= 1
                elif move == "strike" and len(steps) > 3:
                    struck = len(steps) - dice.randint(1, 3)
                    again = played_from(referees[struck], steps[struck + 1 :])
                    if len({referee.campaign.now for referee in (*referees[struck:], *again)}) > 1:
                        continue  # the eraser keeps the end of a round where it was
                    take_step(session, {"do": "strike", "back": len(steps) - struck})
                    del steps[struck]
                    referees[struck + 1 :], can_undo = again, 0
                else:
                    continue
            except Refusal:
                continue
            done[move] += 1
            expected = referees[-1].campaign
            assert (session.campaign.fight.round, holder(session.campaign)) == (
                expected.fight.round,
                holder(expected),
            )
    assert min(done["undo"], done["strike"], session.campaign.fight.round) >= 2
