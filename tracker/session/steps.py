"""Steps as text: one JSON object a line."""

from collections.abc import Iterator
from typing import BinaryIO

from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import Json, Step
from tracker.engine.base.wording import quoted
from tracker.session.amending import erase
from tracker.session.session import Session
from tracker.storage.reading import MEGABYTE, BadJson, parse_json

MAX_LINE_BYTES = MEGABYTE
MAX_NESTING = 20


def step_lines(stream: BinaryIO) -> Iterator[bytes]:
    """The lines that are not blank. A line over the limit is cut just past it, and is refused later."""
    while line := stream.readline(MAX_LINE_BYTES + 1):
        rest = line
        while len(rest) > MAX_LINE_BYTES and not rest.endswith(b"\n"):
            rest = stream.readline(MAX_LINE_BYTES + 1)
        if len(line) > MAX_LINE_BYTES or line.removeprefix(b"\xef\xbb\xbf").strip():
            yield line


def read_step(line: bytes) -> Step:
    """Raises a Refusal."""
    if len(line) > MAX_LINE_BYTES:
        raise Refusal(f"The step is over the limit of {MAX_LINE_BYTES // MEGABYTE} MB.")
    try:
        step = parse_json(line.rstrip())
    except BadJson as fault:
        raise Refusal(f"The step cannot be read as JSON: {fault}.") from None
    if not isinstance(step, dict):
        raise Refusal('A step is an object that names its action, such as {"do": "advance", "by": "1h"}.')
    if _too_deep(step):
        raise Refusal(f"The step is nested more than {MAX_NESTING} deep.")
    return step


def _too_deep(step: Step) -> bool:
    level: list[Json] = [step]
    for _ in range(MAX_NESTING):
        inside = (
            part for holder in level for part in (holder.values() if isinstance(holder, dict) else holder)
        )
        level = [part for part in inside if isinstance(part, dict | list)]
    return bool(level)


def take_step(session: Session, step: Step) -> tuple[str, ...]:
    """Commit the step, or undo, redo, amend or strike, and return its warnings. Raises a Refusal."""
    if step.get("do") in ("amend", "strike"):
        return erase(session, step)
    if step.get("do") not in ("undo", "redo"):
        return session.commit([step]).warnings
    for key, value in step.items():
        if key != "do" and not (key == "anyway" and isinstance(value, bool)):
            raise Refusal(f"{quoted(key)} is not known here.", key)
    if step["do"] == "undo":
        session.undo()
    else:
        session.redo()
    return ()
