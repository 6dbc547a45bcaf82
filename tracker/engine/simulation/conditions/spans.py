"""The lengths that tables say in a phrase, and the inputs of `condition` that each stands for."""

from typing import NamedTuple

from tracker.engine.base.values import Step

A_ROUND = "1 round"


class Span(NamedTuple):
    words: str
    inputs: Step


SPANS = {
    "end": Span("until the end of their next turn", {"lasts": A_ROUND, "turn_at": "end"}),
    "start": Span("until the start of their next turn", {"lasts": A_ROUND, "turn_at": "start"}),
    "save": Span("until they save", {"every": A_ROUND, "turn_at": "end", "passed": "end"}),
}
