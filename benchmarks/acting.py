"""Actions in the real window, each until it is safe on the disk, every forecast is in and it is painted."""

import json
import os
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.campaigns import USUAL, Size
from benchmarks.figure import Figure, in_turn, timed
from benchmarks.window import act_and_undo, catch_up, opened
from tracker.engine.api.system import System
from tracker.engine.base.values import Json, Step
from tracker.engine.entry.quick.entry import understand
from tracker.systems import RULEBOOKS, Installed
from tracker.ui.campaign_page import CampaignPage

_RUNS = 21
_NEXT_ROUND = {"do": "advance", "by": "1 round"}
_COMBATANTS = 30
_TICKING = {"name": "Poisoned", "lasts": "10 rounds", "every": "1 round", "damage": 1}


def _harm(page: CampaignPage, person: str) -> Step:
    return understand(page.view_model.state, "1", [person]).steps[0]


def _save_plainly(path: Path, data: Json) -> None:
    with path.open("w") as file:
        file.write(json.dumps(data))
        file.flush()
        os.fsync(file.fileno())


def actions(folder: Path, system: System, size: Size = USUAL) -> Iterator[Figure]:
    """The commonest action, which changes one sheet, and the costliest, which changes every forecast."""
    with opened(folder, system, size) as page:
        data = json.loads(page.view_model.session.path.read_bytes())
        plain = partial(timed, partial(_save_plainly, folder / "plain", data))
        what, against = f"an action saved and painted, {size}", "json.dumps, write and fsync"
        for name, step in (("harm", _harm(page, page.view_model.selection[0])), ("next round", _NEXT_ROUND)):
            taken, baseline = in_turn(partial(act_and_undo, page, step), plain, runs=_RUNS)
            yield Figure(what, f"{system.info.id}, {name}", taken, baseline, against, "1.5×")


def fight(folder: Path, system: System) -> Iterator[Figure]:
    with opened(folder, system, USUAL) as page:
        session = page.view_model.session
        party = [sheet.id for sheet in session.campaign.party if sheet.present]
        number = {pool.max_key: 20 for pool in system.sheets.pools[:1]}
        session.commit([{"do": "foes", "name": "Bandit", "count": _COMBATANTS - len(party), **number}])
        everyone = [sheet.id for sheet in session.campaign.party if sheet.present or sheet.foe]
        # Given before the fight, the conditions wait for no turn, and all tick together.
        session.commit([{"do": "condition", "who": everyone, **_TICKING}])
        session.commit([{"do": "fight", "initiative": {one: at for at, one in enumerate(everyone)}}])
        catch_up(page)
        steps = (_harm(page, everyone[-1]), _NEXT_ROUND, {"do": "next_turn"})
        hit, next_round, next_turn = in_turn(*(partial(act_and_undo, page, one) for one in steps), runs=_RUNS)
    what = f"moving on in a fight of {len(everyone)} who each tick"
    for name, taken in (("next round", next_round), ("next turn", next_turn)):
        yield Figure(what, f"{system.info.id}, {name}", taken, hit, "a hit in that fight", "2×")


def _harm_the_hardiest(page: CampaignPage) -> float:
    state = page.view_model.state
    hardiest = max(state.party.values(), key=state.system.sheets.pools[0].current).id
    page.window().raise_()  # a covered window is not painted
    page.view_model.select([hardiest])
    catch_up(page)
    absorbed = {"result": {"split": {}}} if state.system.info.id == "fate" else {}
    return act_and_undo(page, _harm(page, hardiest) | absorbed)


def rulebooks(folder: Path, system: System) -> Iterator[Figure]:
    """Each rulebook that ships, beside the built-in system whose harm is most like theirs."""
    for name in RULEBOOKS if system.info.id == "critical" else ():
        with opened(folder, Installed()[name], USUAL) as theirs, opened(folder, system, USUAL) as ours:
            times = in_turn(*(partial(_harm_the_hardiest, page) for page in (theirs, ours)), runs=_RUNS)
        yield Figure("harm under a rulebook", name, *times, f"under {system.info.title}", "1.5×")
