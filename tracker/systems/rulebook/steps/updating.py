"""Carrying the mends of a shipped rulebook into a campaign's copy, by a three-way merge of their plain data."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from tracker.engine.api.rule_updates import RuleUpdate
from tracker.engine.base.values import Json, Path
from tracker.engine.base.wording import capitalised, listed
from tracker.systems.rulebook.format.book import Rulebook
from tracker.systems.rulebook.format.loading import BadRulebook, shaped
from tracker.systems.rulebook.format.outline import Outline
from tracker.systems.rulebook.format.writing import as_data, as_toml
from tracker.systems.rulebook.runtime.model import Campaign
from tracker.systems.rulebook.steps.edit_rulebook import PARTS, changed_parts, plays_alike


def update_for(campaign: Campaign, released: Sequence[Rulebook], shipped: Rulebook) -> RuleUpdate | None:
    """The update of a copy that descends from one of the `released` rulebooks, given oldest first."""
    copy = campaign.rulebook
    ours, theirs = _contents(copy), _contents(shipped)
    # Copies do not record their origin. The nearest rulebook is taken for it, and of equals the newest.
    base = min(reversed([*map(_contents, released), theirs]), key=lambda origin: _distance(origin, ours))
    if base == theirs:
        return None
    book, conflicts = shipped, list[Path]()
    if edited := ours != base:
        book, theirs = copy, _without_taken_numbers(theirs, base, copy)
        with suppress(BadRulebook):  # together they may pass a limit of the format
            book = shaped({"format": shipped.format, **_merged(base, ours, theirs, (), conflicts)})
        if _contents(book) == ours:
            return None
    step = {"do": "rulebook", "rulebook": as_data(book)}
    differences = (*changed_parts(copy, book), *_left_alone(ours, conflicts))
    drops = not plays_alike(copy, book) and any(sheet.waiting for sheet in campaign.party)
    return RuleUpdate(shipped.title, shipped.fingerprint, step, as_toml(book), edited, drops, differences)


def _contents(book: Rulebook) -> dict[str, Json]:
    """It leaves out defaults and the format's number, so a field that the format gains makes no difference."""
    return {key: value for key, value in as_data(book).items() if key != "format"}


def _without_taken_numbers(theirs: dict[str, Json], base: dict[str, Json], copy: Rulebook) -> dict[str, Json]:
    """A number that the update adds is left out where the GM already has a pool or an input with its id."""
    taken = {*Outline(copy).pools, *(key for action in copy.actions.values() for key in action.inputs)}
    taken -= base.get("numbers", {}).keys()
    numbers = {key: number for key, number in theirs.get("numbers", {}).items() if key not in taken}
    return theirs | ({"numbers": numbers} if "numbers" in theirs else {})


def _distance(first: Json, second: Json) -> int:
    """In how many places the two differ."""
    if isinstance(first, dict) and isinstance(second, dict):
        return sum(_distance(first.get(key), second.get(key)) for key in first | second)
    if isinstance(first, list) and isinstance(second, list):
        return sum(item not in second for item in first) + sum(item not in first for item in second)
    return int(first != second)


def _merged(base: Json, ours: Json, theirs: Json, path: Path, conflicts: list[Path]) -> Json:
    """Both sides' changes to `base`. None is an absent value. Where they conflict, ours stands and is noted."""
    if ours == base:
        return theirs
    if theirs in (base, ours):
        return ours
    if all(isinstance(side, dict) for side in (base, ours, theirs)):
        reordered = [key for key in ours if key in base] != [key for key in base if key in ours]
        merged = {
            key: _merged(base.get(key), ours.get(key), theirs.get(key), (*path, key), conflicts)
            for key in (ours | theirs if reordered else theirs | ours)
        }
        return {key: value for key, value in merged.items() if value is not None}
    if all(isinstance(side, list) for side in (base, ours, theirs)) and ours[: len(base)] == base:
        return theirs + [item for item in ours[len(base) :] if item not in theirs]
    conflicts.append(path)
    return ours


def _left_alone(ours: dict[str, Json], conflicts: Sequence[Path]) -> Iterator[str]:
    def name(path: Path) -> str:
        section = str(path[0])
        if section not in PARTS or not path[1:]:
            return f"the {section.replace('_', ' ')}"
        part = ours[section].get(path[1], {})
        return str(part.get("label") or capitalised(str(path[1]).replace("_", " ")))

    if conflicts:
        yield f"Where you changed the same rule, yours stays: {listed(dict.fromkeys(map(name, conflicts)))}"
