"""The rule systems. A folder's `system` module holds its `SYSTEM`, and each rulebook that ships is one more."""

from __future__ import annotations

import importlib
import pkgutil
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, cast

from tracker.bundle import bundled

if TYPE_CHECKING:
    from tracker.engine.api.catalogue import Listing
    from tracker.engine.api.rule_updates import RuleUpdate
    from tracker.engine.api.system import System
    from tracker.engine.model.bestiary import FoeKind
    from tracker.engine.model.campaign import Campaign, Template
    from tracker.systems.rulebook.format.book import Rulebook
    from tracker.systems.rulebook.runtime.model import Campaign as RulebookCampaign

OWN_RULEBOOK = "rulebook"
"""The id of a campaign whose rulebook did not ship with Sawbones."""
RULEBOOKS = ("basic", "blades", "cairn", "fate", "locations", "srd5")
_EARLIER_RELEASES = ("1.0.0",)
"""Oldest first. `resources/rulebooks/VERSION/` keeps the rulebooks of each, by which old copies are recognised."""
_OWN = {"title": "My own", "summary": "Your own game, starting from Basic."}


class Installed(Mapping[str, "System"]):
    """The systems in this package by id. Each is imported when it is first asked for, to keep start-up short."""

    def __init__(self) -> None:
        self._ids = [*(module.name for module in pkgutil.iter_modules(__path__) if module.ispkg), *RULEBOOKS]

    def __getitem__(self, name: str) -> System:
        if name not in self._ids:
            raise KeyError(name)
        if name == OWN_RULEBOOK:
            return _rulebook(name, "basic", **_OWN)
        if name in RULEBOOKS:
            return _rulebook(name, name)
        return _coded(name)

    def listing(self, name: str) -> Listing:
        """A rulebook's comes from the lines above its first table, with no interpreter loaded."""
        from tracker.engine.api.catalogue import Listing, listing_of

        if name not in (OWN_RULEBOOK, *RULEBOOKS):
            return listing_of(self[name])
        head = _OWN if name == OWN_RULEBOOK else _head_of(name)
        return Listing(name, head["title"], head["summary"], name == OWN_RULEBOOK)

    def rule_update(self, name: str, campaign: Campaign) -> RuleUpdate | None:
        """The mends for a campaign's copy of a shipped rulebook, also if it came from a file that was exported."""
        if name not in (OWN_RULEBOOK, *RULEBOOKS):
            return None
        campaign = cast("RulebookCampaign", campaign)
        copy = campaign.rulebook
        by_title = (file for file in RULEBOOKS if _head_of(file)["title"] == copy.title)
        file = next(by_title, name)
        if file not in RULEBOOKS or copy == (shipped := _book(file)):
            return None
        if copy.title != shipped.title and _source_name(copy) != _source_name(shipped):
            return None  # another game has taken its place

        from tracker.systems.rulebook.steps.updating import update_for

        kept = (f"{version}/{file}" for version in _EARLIER_RELEASES)
        return update_for(campaign, [_book(old) for old in kept if _path_of(old).exists()], shipped)

    def __contains__(self, name: object) -> bool:
        return name in self._ids

    def __iter__(self) -> Iterator[str]:
        return iter(self._ids)

    def __len__(self) -> int:
        return len(self._ids)


def _path_of(file: str) -> Path:
    return bundled(f"resources/rulebooks/{file}.toml")


@cache
def _head_of(file: str) -> dict[str, str]:
    """The lines above a shipped rulebook's first table."""
    import tomllib

    return tomllib.loads(_path_of(file).read_text(encoding="utf-8").partition("\n[")[0])


@cache
def _book(file: str, **changes: str) -> Rulebook:
    from tracker.systems.rulebook.format.loading import shaped, toml_data

    return shaped(toml_data(_path_of(file).read_text(encoding="utf-8")) | changes)


def _source_name(book: Rulebook) -> str:
    return book.source.name if book.source else ""


@cache
def _rulebook(name: str, file: str, **changes: str) -> System:
    from tracker.systems.rulebook.system import rulebook_system

    sample = f"resources/samples/{file}.jsonl"
    return rulebook_system(
        name,
        _book(file, **changes),
        sample,
        is_blank=name == OWN_RULEBOOK,
        starter=partial(_starter, file),
        foes=partial(_foes, file),
    )


@cache
def _coded(name: str) -> System:
    system: System = importlib.import_module(f"{__name__}.{name}.system").SYSTEM
    return replace(system, injuries=replace(system.injuries, starter=partial(_starter, name)))


@cache
def _starter(game: str) -> tuple[Template, ...]:
    from tracker.engine.simulation.starter import starter_rows

    return starter_rows(bundled("resources/injuries/starter.toml").read_text(encoding="utf-8"), game)


@cache
def _foes(file: str) -> tuple[FoeKind, ...]:
    """The kinds of foe that ship with a rulebook, if any do."""
    import tomllib

    from tracker.engine.model.bestiary import FoeKind

    path = bundled(f"resources/foes/{file}.toml")
    kinds = tomllib.loads(path.read_text(encoding="utf-8"))["kinds"] if path.exists() else ()
    return tuple(map(FoeKind.model_validate, kinds))
