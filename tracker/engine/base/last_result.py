"""A cache for work on a large immutable value that seldom changes."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar

ValueT = TypeVar("ValueT")
ResultT = TypeVar("ResultT")


def keeps_last_result(work: Callable[[ValueT], ResultT]) -> Callable[[ValueT], ResultT]:
    """Skip the work while it is given the very same object. `functools.cache` would hash all of it each time."""
    last: list[tuple[ValueT, ResultT]] = []

    @wraps(work)
    def cached(value: ValueT) -> ResultT:
        if not last or last[0][0] is not value:
            last[:] = [(value, work(value))]
        return last[0][1]

    return cached
