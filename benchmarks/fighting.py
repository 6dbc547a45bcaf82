"""A large fight in the real window, in which everybody has a condition that ticks."""

from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks.campaigns import USUAL
from benchmarks.figure import Figure
from benchmarks.playing import act, catch_up, opened
from tracker.engine.quick.entry import understand
from tracker.engine.system import AnySystem
from tracker.engine.values import Step
from tracker.ui.campaign_page import CampaignPage

_COMBATANTS = 30
_TICKING = {"name": "Poisoned", "lasts": "10 rounds", "every": "1 round", "damage": 1}


def _undone(page: CampaignPage, step: Step) -> float:
    taken = act(page, step)
    page.commands.undo()
    catch_up(page)
    return taken


def measure(folder: Path, system: AnySystem) -> Iterator[Figure]:
    with opened(folder, system, USUAL) as page:
        session = page.view_model.session
        party = [sheet.id for sheet in session.campaign.party if sheet.present]
        number = {pool.max_key: 20 for pool in system.pools[:1]}
        session.commit([{"do": "foes", "name": "Bandit", "count": _COMBATANTS - len(party), **number}])
        everyone = [sheet.id for sheet in session.campaign.party if sheet.present or sheet.foe]
        # Given before the fight, the conditions wait for no turn, and all tick together.
        session.commit([{"do": "condition", "who": everyone, **_TICKING}])
        session.commit([{"do": "fight", "initiative": {one: at for at, one in enumerate(everyone)}}])
        catch_up(page)
        harm = understand(page.view_model.game, "1", everyone[-1:]).steps[0]
        steps = (harm, {"do": "advance", "by": "1 round"}, {"do": "next_turn"})
        runs = [[_undone(page, step) for step in steps] for _ in range(21)]
        plain, next_round, next_turn = map(median, zip(*runs, strict=True))
    for what, taken in (("next round", next_round), ("next turn", next_turn)):
        name = f"{system.id}: {what}, {len(everyone)} combatants who each tick"
        yield Figure(name, taken, plain, "a hit in that fight", "2×")
