"""The stock while it is being changed, indexed so that a change costs the same however many items there are."""

import re
from collections import defaultdict
from collections.abc import Iterable

from tracker.engine.base.accents import unaccented
from tracker.systems.squad.model import Item

_GRADE = re.compile(r" (?:[ivx]+|[0-9]+)$")


def _stem(item: Item) -> str:
    return _GRADE.sub("", item.name.casefold())


class StockIndex:
    def __init__(self, items: Iterable[Item]) -> None:
        self.items: dict[str, Item] = {}
        """By id, in the stock's order."""
        self._by_name = defaultdict[str, dict[str, Item]](dict)
        self._by_stem_and_type = defaultdict[str, dict[str, dict[str, Item]]](dict)
        for item in items:
            self.put(item)

    def like(self, ref: str) -> list[Item]:
        """The items that an id or a name could refer to."""
        return [self.items[ref]] if ref in self.items else self.called(ref)

    def called(self, name: str) -> list[Item]:
        """The items with that name, ignoring case and accents."""
        return list(self._by_name[unaccented(name)].values())

    def grade_of_another_type(self, item: Item) -> Item | None:
        """Names that differ only by a closing numeral look like grades of one item, which share a type."""
        types = self._by_stem_and_type[_stem(item)]
        others = (
            other for kind, alike in types.items() if kind != item.type.casefold() for other in alike.values()
        )
        return next((other for other in others if other.id != item.id), None)

    def put(self, item: Item) -> None:
        """Replace the item that has the same id, or else add this one at the end."""
        if old := self.items.get(item.id):
            self._unlist(old)
        self.items[item.id] = self._by_name[unaccented(item.name)][item.id] = item
        self._by_stem_and_type[_stem(item)].setdefault(item.type.casefold(), {})[item.id] = item

    def remove(self, item: Item) -> None:
        self._unlist(self.items.pop(item.id))

    def _unlist(self, item: Item) -> None:
        del self._by_name[unaccented(item.name)][item.id]
        del self._by_stem_and_type[_stem(item)][item.type.casefold()][item.id]
