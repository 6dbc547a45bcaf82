"""Assembling a step from the values of a form's fields, including those in nested objects and rows."""

from collections.abc import Mapping, Sequence
from copy import copy, deepcopy
from typing import Self

from tracker.engine.base.values import Json, Path, Step
from tracker.engine.forms.paths import MISSING, put_at, value_at


class StepBuilder:
    def __init__(self, values: Step) -> None:
        self.values = values
        """All that was filled in, including fields that are now hidden."""
        self.path: Path = ()
        self.defaults: Mapping[str, Json] = {}
        """Overrides for the fields' own defaults, as when a template is picked."""
        self.changes_only = False
        """Leave out fields that still have their default, as a correction must. Not inherited by `under`."""
        self._written: list[tuple[Path, Json]] = []
        self._dropped: set[Path] = set()

    @property
    def step(self) -> Step:
        """The inputs, as the fields made so far have them."""
        return self._assemble()[0]

    def locate(self, field: Path) -> Path:
        """The path in this form of a path in its step. They differ where rows were dropped."""
        found: Path = ()
        kept = self._assemble()[1]
        for key in field:
            rows = kept.get(found, [])
            found = (*found, rows[key] if isinstance(key, int) and key < len(rows) else key)
        return found

    def _assemble(self) -> tuple[Step, dict[Path, list[int]]]:
        step: Step = {}
        kept: dict[Path, list[int]] = {}
        for path, value in self._written:
            if any(path[:depth] in self._dropped for depth in range(1, len(path) + 1)):
                continue
            place: Path = ()
            for depth, key in enumerate(path):
                if isinstance(key, int):
                    if path[:depth] not in kept:
                        put_at(step, place, [])
                    if key not in (rows := kept.setdefault(path[:depth], [])):
                        rows.append(key)
                        value_at(step, place).append({})
                    key = rows.index(key)
                place = (*place, key)
            put_at(step, place, deepcopy(value) if isinstance(value, dict | list) else value)
        return step, kept

    def get(self, key: str, default: Json = None) -> Json:
        """What has been filled in for that key."""
        value = value_at(self.values, (*self.path, key))
        return self.defaults.get(key, default) if value is MISSING else value

    def use_defaults(self, defaults: Mapping[str, Json]) -> None:
        """Set `defaults`. If they differ from the last ones, forget the values typed or rolled over those."""
        self.defaults = defaults
        if defaults and defaults != (earlier := self.values.get("_defaults", {})):
            for key in earlier:
                self.values.pop(key, None)
            self.values["_defaults"] = dict(defaults)

    def fixed(self, key: str, value: Json) -> None:
        """An input that has no field."""
        self._written.append(((*self.path, key), value))

    def _write(self, key: str, value: Json, default: Json, empty: Json = None) -> None:
        if key.startswith("_"):  # such a key changes the form's layout, and is no input of the step
            return
        if not self.changes_only:
            if value is not None:
                self.fixed(key, value)
        elif (value := empty if value is None else value) != (empty if default is None else default):
            self.fixed(key, value)

    def under(self, *keys: str | int) -> Self:
        """The same form, making fields inside an object of the step."""
        inner = copy(self)
        inner.path, inner.defaults, inner.changes_only = (*self.path, *keys), {}, False
        return inner

    def rows(self, key: str, default: Sequence[Step] = ()) -> list[Self]:
        """One form for each object in a list. See `add_row` and `remove_row`."""
        if not isinstance(self.get(key), list):
            put_at(self.values, (*self.path, key), deepcopy(list(default)))
        if default:
            self.fixed(key, [])
        return [self.under(key, place) for place in range(len(self.get(key)))]

    def row(self, key: str, **identity: Json) -> Self:
        """The form for the object in a list that has these inputs, added if there is none."""
        if not isinstance(rows := self.get(key), list):
            put_at(self.values, (*self.path, key), rows := [])
        place = next((place for place, row in enumerate(rows) if identity.items() <= row.items()), len(rows))
        if place == len(rows):
            rows.append(dict(identity))
        inner = self.under(key, place)
        for name, value in identity.items():
            inner.fixed(name, value)
        return inner

    def drop(self) -> None:
        """Leave this row or object out of the step, because nothing in it was filled in."""
        self._dropped.add(self.path)
