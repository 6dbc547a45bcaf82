"""An amendment as far back as Undo reaches, in the real window."""

from collections.abc import Iterator
from functools import partial
from itertools import cycle
from pathlib import Path
from statistics import median
from unittest.mock import patch

from benchmarks.campaigns import USUAL
from benchmarks.figure import Figure, timed
from benchmarks.window import act, catch_up, opened
from tracker.engine.api.system import System
from tracker.engine.entry.quick.entry import understand
from tracker.session.amending import erase
from tracker.session.history import DEPTH
from tracker.ui.campaign_page import CampaignPage

_TIMED = 15


def amendment(folder: Path, system: System) -> Iterator[Figure]:
    """The evening is harm to each in turn, with a round passing after every third, and answers as they are needed."""
    runs = []
    for _ in range(3):  # an amendment takes the oldest step out of reach, even if it is undone
        with opened(folder, system, USUAL) as page:
            view_model, session = page.view_model, page.view_model.session
            people = [sheet.id for sheet in view_model.state.present()]
            harms = [understand(view_model.state, "1", [person]).steps[0] for person in people]
            evening = cycle(harms)
            with patch.object(session, "listeners", []):  # the window need not follow
                for count in range(1, DEPTH - _TIMED + 1):
                    step = next(evening) if count % 4 else {"do": "advance", "by": "1 round"}
                    session.commit(
                        [{"do": "answer", "choice": "dismiss"} if session.campaign.prompts else step]
                    )
            taken = [act(page, next(evening)) for _ in range(_TIMED)]
            runs.append((timed(partial(_move_the_first_harm, page, people[1])), median(taken)))
    amended, action = map(median, zip(*runs, strict=True))
    yield Figure(f"an amendment {DEPTH} steps back", system.info.id, amended, action, "one harm", "20×")


def _move_the_first_harm(page: CampaignPage, person: str) -> None:
    erase(page.view_model.session, {"do": "amend", "back": DEPTH, "with": {"who": person}})
    catch_up(page)
