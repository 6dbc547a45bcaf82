"""Finds what uses a part, by checking a copy of the rulebook that lacks it."""

from copy import deepcopy

from tracker.engine.base.values import Path
from tracker.engine.forms.paths import value_at
from tracker.systems.rulebook.editor.edited_rulebook import EditedRulebook
from tracker.systems.rulebook.editor.rough_shape import roughly_surveyed
from tracker.systems.rulebook.format.outline import default_label

_INNER_PARTS = {"bands": "band", "stages": "stage", "outcomes": "outcome", "inputs": "input"}
_MOST_USES = 200
_MOST_LISTED = 12


def places_that_use(script: EditedRulebook, path: Path) -> list[Path]:
    """The places that would be at fault without that part. Only a part with an id can be named by another."""
    if isinstance(path[-1], int):
        return []
    without = deepcopy(script.data)
    del value_at(without, path[:-1])[path[-1]]
    faulty = {fault.path for fault in roughly_surveyed(script.data, _MOST_USES)[1]}
    faults = roughly_surveyed(without, _MOST_USES)[1]
    return [fault.path for fault in faults if fault.path not in faulty and fault.path[1:]]


def inner_part(script: EditedRulebook, path: Path) -> str:
    """Says where on its page a place is, such as `, in the band Down`."""
    if len(path) < 4 or path[2] not in _INNER_PARTS:
        return ""
    name = script.get((*path[:4], "label")) or default_label(str(path[3]))
    return f", in the {_INNER_PARTS[str(path[2])]} {name}"


def shortlist(lines: list[str]) -> str:
    hidden = len(lines) - _MOST_LISTED
    return "\n".join([*lines[:_MOST_LISTED], *([f"and {hidden} more"] if hidden > 0 else [])])
