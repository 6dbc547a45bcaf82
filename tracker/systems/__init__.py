"""The rule systems. A folder's `system` module holds its `SYSTEM`, and each rulebook that ships is one more."""

from __future__ import annotations

import importlib
import pkgutil
from collections.abc import Iterator, Mapping
from functools import cache
from typing import TYPE_CHECKING

from tracker.bundle import bundled

if TYPE_CHECKING:
    from tracker.engine.api.catalogue import Listing
    from tracker.engine.api.system import System

OWN_RULEBOOK = "rulebook"
"""The id of a campaign whose rulebook did not ship with Sawbones."""
RULEBOOKS = ("basic", "blades", "cairn", "fate", "srd5")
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
        system: System = importlib.import_module(f"{__name__}.{name}.system").SYSTEM
        return system

    def listing(self, name: str) -> Listing:
        """A rulebook's comes from the lines above its first table, with no interpreter loaded."""
        import tomllib

        from tracker.engine.api.catalogue import Listing, listing_of

        if name not in (OWN_RULEBOOK, *RULEBOOKS):
            return listing_of(self[name])
        head = _OWN if name == OWN_RULEBOOK else tomllib.loads(_text_of(name).partition("\n[")[0])
        return Listing(name, head["title"], head["summary"], name == OWN_RULEBOOK)

    def __contains__(self, name: object) -> bool:
        return name in self._ids

    def __iter__(self) -> Iterator[str]:
        return iter(self._ids)

    def __len__(self) -> int:
        return len(self._ids)


def _text_of(file: str) -> str:
    return bundled(f"resources/rulebooks/{file}.toml").read_text(encoding="utf-8")


@cache
def _rulebook(name: str, file: str, **changes: str) -> System:
    from tracker.systems.rulebook.format.loading import shaped, toml_data
    from tracker.systems.rulebook.system import rulebook_system

    book = shaped(toml_data(_text_of(file)) | changes)
    return rulebook_system(name, book, f"resources/samples/{file}.jsonl", is_blank=name == OWN_RULEBOOK)
