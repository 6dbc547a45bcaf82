"""Reads a rulebook's data however wrong it is, so that one fault does not hide the others."""

from collections import Counter
from copy import deepcopy

from tracker.engine.base.values import Json, Path
from tracker.engine.forms.paths import put_at, value_at
from tracker.systems.rulebook.format.book import Rulebook
from tracker.systems.rulebook.format.check import surveyed
from tracker.systems.rulebook.format.fields import Fault
from tracker.systems.rulebook.format.loading import BadRulebook, shaped
from tracker.systems.rulebook.format.survey import MAX_FAULTS, Survey

_STAND_INS: tuple[Json, ...] = ("?", "", 1, True)
_STAND_INS_IN_A_LIST: tuple[Json, ...] = ("?", {"say": "?"}, {})
_MOST_TRIES = 12


def roughly_shaped(data: Json, most_faults: int = MAX_FAULTS) -> tuple[Rulebook | None, list[Fault]]:
    """The rulebook with each faulty value replaced by a stand-in or left out, and the faults of those values."""
    data, faults, tries = deepcopy(data), dict[Path, Fault](), Counter[Path]()
    for _ in range(_MOST_TRIES):
        try:
            return shaped(data, most_faults=most_faults), list(faults.values())
        except BadRulebook as refusal:
            for fault in refusal.faults:
                if not _is_under(fault.path, faults):
                    faults[fault.path] = fault
                if fault.path:
                    _stand_in(data, fault.path, tries[fault.path])
                    tries[fault.path] += 1
            if () in faults or len(faults) >= most_faults:
                break
    return None, list(faults.values())


def _stand_in(data: Json, path: Path, tries: int) -> None:
    holder = value_at(data, path[:-1])
    if isinstance(holder, list):
        put_at(data, path, deepcopy(_STAND_INS_IN_A_LIST[tries % len(_STAND_INS_IN_A_LIST)]))
    elif isinstance(holder, dict) and tries < len(_STAND_INS):
        holder[path[-1]] = _STAND_INS[tries]
    elif isinstance(holder, dict):
        holder.pop(path[-1], None)


def _is_under(path: Path, places: dict[Path, Fault]) -> bool:
    return any(path[:depth] in places for depth in range(1, len(path) + 1))


def roughly_surveyed(data: Json, most_faults: int = MAX_FAULTS) -> tuple[Survey | None, list[Fault]]:
    """The survey of the data, unless it is too far wrong for one, and the faults of its shape and its sense."""
    book, misshapen = roughly_shaped(data, most_faults)
    if not book:
        return None, misshapen
    survey, places = surveyed(book, most_faults=most_faults), {fault.path: fault for fault in misshapen}
    return survey, [*misshapen, *(fault for fault in survey.faults if not _is_under(fault.path, places))]
