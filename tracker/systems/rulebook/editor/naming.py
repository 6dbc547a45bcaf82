"""Chooses ids. A new part's id follows its label until something refers to it, and other ids never change."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from copy import deepcopy
from itertools import count, islice

from tracker.engine.base.values import Json, Path
from tracker.engine.forms.paths import value_at
from tracker.systems.rulebook.editor.edited_rulebook import EditedRulebook
from tracker.systems.rulebook.editor.rough_shape import roughly_shaped
from tracker.systems.rulebook.format import check_ids
from tracker.systems.rulebook.format.sayings import blanks_in
from tracker.systems.rulebook.format.survey import Enough, Survey

_PROSE = ("label", "notes", "effect", "name", "say", "ask", "mark", "otherwise", "title", "summary", "source")
_SAYINGS = ("says", "says_start", "says_end")
_LONGEST = 24
"""Leaves room for `max_` and a number."""
_TRIES = 6


class NewPart(dict[str, Json]):
    """The data of a part that was made in this draft."""

    mentions = 0
    """How often the id already occurred in the rulebook, with another meaning, when it was chosen."""


def slug(label: str) -> str:
    plain = unicodedata.normalize("NFKD", label.casefold()).encode("ascii", "ignore").decode()
    return re.sub("[^a-z0-9]+", "_", plain).lstrip("_0123456789")[:_LONGEST].rstrip("_")


def rekey(table: dict[str, Json], old: str, new: str) -> None:
    """Rename a key without changing the order."""
    pairs = [(new if key == old else key, value) for key, value in table.items()]
    table.clear()
    table.update(pairs)


def add_part(script: EditedRulebook, path: Path, data: dict[str, Json]) -> str:
    """Put a part, which has a label, at the end of the table at that path. Returns its id."""
    script.put(path, table := script.get(path, {}))
    key = next(key for number in count(1) if (key := f"part_{number}") not in table)
    table[key] = NewPart(data)
    _name(script, (*path, key))
    return str(list(table)[-1])


def relabel(script: EditedRulebook, path: Path, label: str) -> None:
    key, part = str(path[-1]), script.get(path)
    script.spell_by_id(key)
    part["label"] = label
    if isinstance(part, NewPart) and _mentions(script.data, key) <= part.mentions:
        _name(script, path)


def _name(script: EditedRulebook, path: Path) -> None:
    """Give the part the first id that clashes with nothing."""
    old, table = str(path[-1]), script.get(path[:-1])
    kind = {"injuries": "injury"}.get(str(path[-2]), str(path[-2]).removesuffix("s"))
    stem = slug(table[old]["label"]) or kind
    keys = (stem, f"{stem[: _LONGEST - len(kind)]}_{kind}", *(f"{kind}_{number}" for number in range(1, 200)))
    free, before = (key for key in keys if key == old or key not in table), _clashes(script.data)
    for key in islice(free, _TRIES):
        trial = deepcopy(script.data)
        _give(trial, path, key)
        if _clashes(trial) <= before:
            part, mentions = table[old], _mentions(script.data, key)
            _give(script.data, path, key)
            part.mentions = mentions
            return


def _give(data: dict[str, Json], path: Path, key: str) -> None:
    """Set the part's id. A number called Max Stamina also becomes the maximum of the pool Stamina."""
    rekey(value_at(data, path[:-1]), str(path[-1]), key)
    name = key if path[0] == "pools" else key[4:] if key.startswith("max_") else ""
    pool, number = data.get("pools", {}).get(name), data.get("numbers", {}).get(f"max_{name}")
    if (
        len(path) == 2
        and path[0] in ("pools", "numbers")
        and pool
        and number
        and pool.get("max", "").isdecimal()
    ):
        number.setdefault("default", int(pool["max"]))
        pool["max"] = f"max_{name}"


def _clashes(data: Json) -> int:
    if not (book := roughly_shaped(data)[0]):
        return 0
    survey = Survey(book)
    with suppress(Enough):
        check_ids.check_names(survey)
        check_ids.check_against_engine(survey)
    return len(survey.faults)


def _mentions(data: Json, key: str) -> int:
    word = re.compile(rf"\b(?:max_|min_)?{key}(?:e?s)?\b")
    return sum(len(word.findall(text)) for text in _references(data))


def _references(data: Json) -> Iterator[str]:
    """Every text that may hold an id."""
    if isinstance(data, str):
        yield data
    elif isinstance(data, list):
        for item in data:
            yield from _references(item)
    elif isinstance(data, dict):
        for key, value in data.items():
            if key in ("with", "modifies"):
                yield from value
            if key in _SAYINGS and isinstance(value, str):
                yield from blanks_in(value)
            elif not (key in _PROSE and isinstance(value, str)):
                yield from _references(value)
