"""The work of a working copy, by id and by person."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, MutableMapping, ValuesView

from tracker.engine.model.campaign import Work


class Schedule(MutableMapping[str, Work]):
    """Work by id, in the order of booking, with an index by person."""

    def __init__(self, work: Iterable[Work]) -> None:
        self._by_id: dict[str, Work] = {}
        self._by_person: defaultdict[str, dict[str, Work]] = defaultdict(dict)
        for booked in work:
            self[booked.id] = booked

    def of(self, person: str) -> list[Work]:
        """The work that the person is part of, as a worker, a helper or a patient."""
        return list(self._by_person[person].values())

    def __setitem__(self, key: str, work: Work) -> None:
        people = work.people
        if before := self._by_id.get(key):
            self._release(key, set(before.people).difference(people))
        self._by_id[key] = work
        for person in people:
            self._by_person[person][key] = work

    def __delitem__(self, key: str) -> None:
        self._release(key, set(self._by_id.pop(key).people))

    def _release(self, key: str, people: set[str]) -> None:
        for person in people:
            del self._by_person[person][key]

    def __getitem__(self, key: str) -> Work:
        return self._by_id[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._by_id)

    def __len__(self) -> int:
        return len(self._by_id)

    def values(self) -> ValuesView[Work]:
        return self._by_id.values()
