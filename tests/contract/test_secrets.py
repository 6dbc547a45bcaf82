"""Two tables play the same evening, and one has secrets besides. Their players see the same."""

from random import Random
from typing import get_args

import pytest

from tests.contract.stories import SEED, STORIES, attempt, one_of_each, own_actions, retelling
from tests.ui.paper.reading import typeset_whole, words_on
from tracker.reports.markdown import as_markdown
from tracker.reports.request import Layout, Request, report
from tracker.session.samples import sample_steps
from tracker.ui.players.board import board

SKILLS = ("first_aid", "healing", "willpower", "con")
"""Numbers that no pool or penalty hangs on. Those stay true for players, whatever secret changes them."""


class Evening:
    def __init__(self, system):
        self.system, self.campaign, self.journal = system, system.models.campaign(name="Contract"), []
        self.steps = []

    def do(self, step):
        """Whether the step was accepted."""
        if outcome := attempt(self.system, self.campaign, step):
            self.campaign = outcome.campaign
            self.journal += outcome.entries
            self.steps.append(step)
        return bool(outcome)

    def pass_secret_turns(self):
        """The players' screen must not change until the turn comes to somebody whom they know."""
        while (fight := self.campaign.fight) and fight.turn and self.sheet(fight.turn).secret:
            assert self.do({"do": "next_turn"})

    def sheet(self, key):
        return next(sheet for sheet in self.campaign.party if key in (sheet.id, sheet.name))

    def screen(self):
        return board(self.system, self.campaign, exact=True)

    def pages(self):
        """Every layout, as text and as it is drawn."""
        requests = (Request(layout, for_players=True) for layout in get_args(Layout))
        reports = [report(self.system, self.campaign, self.journal, request) for request in requests]
        drawn = (words_on(typeset_whole(chosen)) for chosen in reports)
        return "\n".join((*map(as_markdown, reports), *drawn)).splitlines()


def new_sheet(system):
    """The inputs of the sample's first character, without the name."""
    first = next(step for step in sample_steps(system) if step["do"] == "add")
    return {key: value for key, value in first.items() if key not in ("do", "name", "rows", "count")}


def a_step(system, random, name, *, secret):
    who, pick = random.choice(("Ash", "Bel")), random.choice
    rest = pick([*system.rests, None])
    hidden = {"secret": True} if secret else {}
    lasts = pick([{"lasts": "2 rounds"}, {"lasts": "3d"}, {"ends_with": rest} if rest else {}, {}])
    skills = [key for key in system.numbers if key in SKILLS]
    skill = {pick(skills): -1} if skills else {}
    each = pick([True, False])  # a secret rest really does refill a counter of the whole party's
    refills = {"maximum": 5, "refills_with": rest} if rest and each else {}
    # In the other games every injury changes a true pool or a total: tests/reports/test_secrets.py covers those.
    injury = {"do": system.injuries.action, "who": who, "name": name, **hidden}
    injuries = [] if system.info.id in ("bedrest", "tiered") else [injury]
    return pick(
        [
            *injuries,
            {"do": "condition", "who": [who], "name": name, **lasts, **hidden},
            {"do": "condition", "who": [who], "name": name, "modifies": skill, **lasts, **hidden},
            {"do": "counter", "name": name, "value": 2, "each": each, **refills, **hidden},
            {
                "do": "remind",
                "text": name,
                "after": "400d",
                "for_players": not secret,
                **pick([{}, {"who": who}]),
            },
            {"do": "condition", "who": [who], "name": name, "level": 2, "icon": "fire", **lasts, **hidden},
            {"do": "condition", "who": [who], "name": name, "turn_at": "end", "lasts": "400d", **hidden},
            {"do": "foe_kind", "name": "Archer", "points": 3, "ac": 12, "note": "Hush"},
            {
                "do": "foes",
                "name": "Archer",
                "initiative": random.randint(1, 20),
                **new_sheet(system),
                **hidden,
            },
            {"do": "add", "name": name, **new_sheet(system), **hidden},
        ]
    )


def touching_a_secret(random, campaign):
    """A step that is not marked secret, but is about something that is. None if there is nothing yet."""
    steps = [
        {"do": "count", "name": counter.name, "by": 1}
        for counter in campaign.counters
        if counter.secret and not counter.each
    ]
    for sheet in campaign.party:
        if sheet.secret:
            steps += [
                {"do": "condition", "who": [sheet.id], "name": "Weary", "lasts": "1d"},
                {"do": "note", "who": sheet.id, "text": "Hush"},
                {"do": "remind", "who": sheet.id, "text": "Hush", "after": "400d", "for_players": True},
            ]
        elif sheet.foe:
            steps.append({"do": "condition", "who": [sheet.id], "name": "Hush", "secret": True})
    return random.choice(steps) if steps else None


def time_passing(random, campaign):
    if campaign.fight:
        return {"do": random.choice(["next_turn"] * 5 + ["end_fight"])}
    skips = [{"do": "advance", "by": "1h"}, {"do": "advance", "by": "2d", "rest": True}]
    return random.choice([{"do": "fight", "initiative": {"Ash": 15, "Bel": 6}}, *skips])


@pytest.mark.parametrize("number", range(STORIES or 2))
@pytest.mark.usefixtures("qapp")
def test_players_see_the_same_with_and_without_secrets(system, number):
    random = Random(f"{SEED} {system.info.id} {number}")
    plain, secretive = both = Evening(system), Evening(system)
    for evening in both:
        assert all(evening.do({"do": "add", "name": name, **new_sheet(system)}) for name in ("Ash", "Bel"))
    for place in range(24):
        kind = random.choice(["secret", "secret", "open", "time", "time"])
        if kind == "secret":
            # Once anything is played in a round, newcomers wait their turn. So both tables play something.
            assert not plain.campaign.fight or all(
                one.do({"do": "note", "text": "Meanwhile"}) for one in both
            )
            step = touching_a_secret(random, secretive.campaign) if place % 2 else None
            step = step or a_step(system, random, f"Hush{place}", secret=True)
            with retelling(*secretive.steps, step):
                assert secretive.do(step)
        else:
            step = a_step(system, random, f"Open{place}", secret=False)
            step = time_passing(random, plain.campaign) if kind == "time" else step
            notes = {"gm_notes": "Hush"} if step["do"] in ("condition", "add") else {}
            with retelling(*secretive.steps, step):
                assert plain.do(step) == secretive.do(step | notes)
        secretive.pass_secret_turns()
        if place % 4 == 3:
            with retelling(*secretive.steps):
                assert secretive.screen() == plain.screen()
    with retelling(*secretive.steps):
        assert secretive.pages() == plain.pages()


def test_no_sum_in_the_players_journal_names_a_secret_that_changes_a_number(system):
    own, played = {action.id for action in own_actions(system)}, 0
    for turn in (turn for turn in one_of_each(system) if turn.step["do"] in own):
        living = [sheet.id for sheet in turn.before.party if not sheet.dead]
        modifies = dict.fromkeys(system.bind(turn.before).numbers, 1)
        curse = {"do": "condition", "who": living, "name": "Hush", "secret": True, "modifies": modifies}
        if outcome := attempt(system, turn.before, curse, turn.step):
            played += 1
            journal = report(system, outcome.campaign, outcome.entries, Request("journal", for_players=True))
            with retelling(*turn.history, curse, turn.step):
                assert "Hush" not in as_markdown(journal)
    assert played
