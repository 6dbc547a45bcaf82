"""The rows that the injury picker offers: finding them by words or by a place, and placing them on the body."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.accents import unaccented
from tracker.engine.base.body import parts_named, regions_of
from tracker.engine.base.icons import Icon, icon_for
from tracker.engine.model.campaign import Template
from tracker.engine.simulation.injury_tables import InjuryTable, game_tables, starter_table, tables_of
from tracker.engine.simulation.typed_injuries import typed_table

SIDES = ("left", "right")
_OF_THE_WHOLE_BODY = (Icon.FEVER, Icon.TIRED, Icon.HUNGER, Icon.FEAR)


def words_in(text: str) -> list[str]:
    return re.findall(r"\w+", unaccented(text))


def side_in(text: str) -> str:
    """The one side that the text gives, or an empty string."""
    sides = {word for word in words_in(text) if word in SIDES}
    return sides.pop() if len(sides) == 1 else ""


class Source(NamedTuple):
    table: InjuryTable
    label: str
    """Its name beside a row."""
    credit: str
    """A sentence that says where its rows come from."""
    is_starter: bool = False


class InjuryRow:
    def __init__(self, template: Template, source: Source) -> None:
        self.template, self.source, self.name = template, source, template.name
        self.effect = str(template.inputs.get("effect", "")).partition("\n")[0]
        self._place = str(template.inputs.get("location", ""))
        self._parts = parts_named(self._place) or parts_named(self.name)
        self._words = words_in(self.name)
        self._other_words = words_in(f"{self._place} {'' if source.is_starter else template.table}")

    @property
    def icon(self) -> Icon:
        return icon_for(self.name, Icon.INJURY)

    @property
    def needs_a_side(self) -> bool:
        return bool(self._parts) and not regions_of(self._place, self.name)

    def distance_from(self, words: list[str]) -> int | None:
        """How loosely it fits what was typed, from 0 for its very name. None if it does not fit."""
        if words == self._words:
            return 0
        words = [word for word in words if word not in SIDES] or words
        if " ".join(self._words).startswith(" ".join(words)):
            return 1
        others = [word for word in words if not any(own.startswith(word) for own in self._words)]
        if not others:
            return 2
        return 3 if all(map(self._is_about, others)) else None

    def _is_about(self, word: str) -> bool:
        """`arm` finds a dislocated shoulder."""
        return any(own.startswith(word) for own in self._other_words) or bool(parts_named(word) & self._parts)

    def distance_at(self, where: str) -> int | None:
        """0 if it belongs at that place, 1 if it could be anywhere, and None if it cannot be there."""
        if not (parts := parts_named(where)):
            return 0
        if not self._parts:
            return None if self.icon in _OF_THE_WHOLE_BODY else 1
        own, there = regions_of(self._place, self.name), regions_of(where)
        fits = set(own) & set(there) if own and there else parts & self._parts
        return 0 if fits else None

    def location_at(self, where: str, side: str) -> str:
        """Its location, given the place that was clicked and a side. Either may be empty."""
        if not self._parts:
            return where or self._place
        if not (self.needs_a_side and side):
            return self._place
        own = f"{side.capitalize()} {self._place.lower()}".strip()
        is_more_exact = set() < set(regions_of(where)) < set(regions_of(own, self.name))
        return where if is_more_exact or (side_in(where) == side and not self._place) else own


def _sources(state: WorkingCampaign) -> Iterator[Source]:
    for table in tables_of(state.campaign.templates):
        yield Source(table, table.name or "Your table", f"From {table.title}.")
    typed = typed_table(state)
    yield Source(typed, typed.name, "As you typed it before.")
    for table in game_tables(state):
        yield Source(table, table.name, f"From the game's table {table.title}.")
    if not state.campaign.starter_hidden:
        starter = starter_table(state)
        yield Source(starter, starter.name, "From the starter table, not from your book.", True)


def offered_rows(state: WorkingCampaign) -> list[InjuryRow]:
    """The GM's tables, what they typed before, the game's tables, and then the starter table."""
    return [InjuryRow(row, source) for source in _sources(state) for row in source.table.rows]
