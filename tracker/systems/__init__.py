"""The rule systems, one folder each. A folder's `system` module holds its `SYSTEM`."""

from __future__ import annotations

import importlib
import pkgutil
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tracker.engine.system import AnySystem


class Installed(Mapping[str, "AnySystem"]):
    """The systems in this package by id. Each is imported when it is first asked for, to keep start-up short."""

    def __init__(self) -> None:
        self._ids = [module.name for module in pkgutil.iter_modules(__path__) if module.ispkg]
        self._ids.remove("rulebook")

    def __getitem__(self, name: str) -> AnySystem:
        if name not in self._ids:
            raise KeyError(name)
        system: AnySystem = importlib.import_module(f"{__name__}.{name}.system").SYSTEM
        return system

    def __iter__(self) -> Iterator[str]:
        return iter(self._ids)

    def __len__(self) -> int:
        return len(self._ids)
