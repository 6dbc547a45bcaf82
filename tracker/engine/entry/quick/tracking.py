"""A reminder in quick entry, which no form reads well."""

import re

from tracker.engine.base.dice import as_days
from tracker.engine.base.values import Step
from tracker.engine.entry.quick.matching import bare
from tracker.engine.entry.quick.sums import Sums, time_words

_TIME_OF_DAY = re.compile(r"[0-9]{1,2}:[0-9]{2}(am|pm)?|[0-9]{1,2}(am|pm)")


def take_reminder(words: list[str], sums: Sums) -> Step:
    """`3d the ship sails`, `at 06:00 every 1d roll for infection`. After the times, all is its text."""
    inputs: Step = {}
    del words[: bool(words) and bare(words[0]) == "me"]
    while words:
        lead = bare(words[0]) if bare(words[0]) in ("in", "after", "at", "every") else ""
        rest = words[bool(lead) :]
        key = "every" if lead == "every" else "after"
        if lead == "every" and rest and not time_words(rest) and time_words(["1", rest[0]]):
            inputs[key], length = f"1 {bare(rest[0])}", 1
        elif key not in inputs and (lead or not inputs) and time_words(rest):
            inputs[key], length = sums.time(rest, as_days)
        elif "at" not in inputs and rest and _TIME_OF_DAY.fullmatch(time := rest[0].casefold().rstrip(",:")):
            inputs["at"], length = time, 1
        else:
            break
        words[:] = rest[length:]
    text = " ".join(words)
    words.clear()
    return inputs | ({"text": text} if text else {})
