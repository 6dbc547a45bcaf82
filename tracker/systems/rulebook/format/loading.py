"""Reads untrusted TOML into a checked rulebook, or raises faults that name their places."""

import re
import tomllib
from collections.abc import Iterator
from typing import get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from tracker.engine.base.formulas import did_you_mean
from tracker.engine.base.refusal import Refusal, refusal_of
from tracker.engine.base.values import Json, Path
from tracker.engine.base.wording import quoted
from tracker.systems.rulebook.format.book import Rulebook
from tracker.systems.rulebook.format.check import surveyed
from tracker.systems.rulebook.format.effects import VERBS, verb_of
from tracker.systems.rulebook.format.fields import FORMAT, MAX_BYTES, TOO_NESTED, Fault
from tracker.systems.rulebook.format.survey import MAX_FAULTS
from tracker.systems.rulebook.format.writing import as_toml

_TOO_BIG = f"The rulebook is over the limit of {MAX_BYTES // 1000} kB."
_DEEPEST = 40
"""No rulebook within the limits is nested as deep as this, counting every table and list."""
# The time that tomllib takes grows with the square of a dotted key's length.
_ENDLESS_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){50}""")


class BadRulebook(Refusal):
    """Its `reason` names the first of its `faults`, with the place."""

    def __init__(self, *faults: Fault) -> None:
        others = f" ({len(faults) - 1} more to mend.)" if faults[1:] else ""
        super().__init__(with_place(faults[0]) + others)
        self.faults = faults


def with_place(fault: Fault) -> str:
    return f"At {place(fault.path)}: {fault.reason}" if fault.path else fault.reason


def place(path: Path) -> str:
    """`actions.hit.then[1].by`, counting from 1 as a person does."""
    words = (f"[{key + 1}]" if isinstance(key, int) else f".{quoted(key)[1:-1]}" for key in path)
    return "".join(words).removeprefix(".")


def from_toml(text: str) -> Rulebook:
    return from_data(toml_data(text))


def toml_data(text: str) -> dict[str, Json]:
    """The text's data, not yet checked."""
    if len(text) > MAX_BYTES:
        raise BadRulebook(Fault((), _TOO_BIG))
    try:
        if _ENDLESS_KEY.search(text):
            raise RecursionError
        return tomllib.loads(text)
    except RecursionError:
        raise BadRulebook(Fault((), "The text is nested far deeper than a rulebook is.")) from None
    except tomllib.TOMLDecodeError as error:
        raise BadRulebook(Fault((), f"The text is not TOML: {str(error)[-200:]}.")) from None
    except ValueError:
        raise BadRulebook(Fault((), "The text holds a number that is far too long.")) from None


def from_data(data: Json) -> Rulebook:
    """A rulebook that has passed every check. Raises BadRulebook."""
    book = shaped(data)
    if len(as_toml(book).encode()) > MAX_BYTES:
        raise BadRulebook(Fault((), _TOO_BIG))
    if faults := surveyed(book).faults:
        raise BadRulebook(*faults)
    return book


def shaped(data: Json, *, most_faults: int = MAX_FAULTS) -> Rulebook:
    """A rulebook whose fields are of the right kinds. Its names and formulas are not checked."""
    if not isinstance(data, dict) or "format" not in data:
        raise BadRulebook(Fault((), f"This is not a rulebook: it must start with format = {FORMAT}."))
    if type(data["format"]) is int and data["format"] > FORMAT:
        raise BadRulebook(
            Fault((), f"It is for a newer Sawbones. This one reads rulebooks of format {FORMAT}.")
        )
    _refuse_deep_nesting(data, ())
    try:
        return Rulebook.model_validate(data)
    except ValidationError as failure:
        errors = sorted(failure.errors(include_url=False), key=lambda error: error["type"] == "missing")
        found = {fault.path: fault for fault in (_fault(data, error) for error in errors[:most_faults])}
        raise BadRulebook(*found.values()) from None


def _refuse_deep_nesting(data: Json, path: Path) -> None:
    if len(path) > _DEEPEST:
        raise BadRulebook(Fault(path[: _DEEPEST // 4], TOO_NESTED))
    for key, inner in data.items() if isinstance(data, dict) else enumerate(data):
        if isinstance(inner, dict | list):
            _refuse_deep_nesting(inner, (*path, key))


def _fault(data: Json, error: ErrorDetails) -> Fault:
    path, kind = _path(data, error["loc"]), error["type"]
    if error["loc"][-1:] == ("[key]",):
        mend = re.sub("[^a-z0-9]+", "_", str(path[-1])[:30].lower()).strip("_0123456789") or "my_id"
        return Fault(path, f"An id is up to 30 small letters, digits and _, such as {quoted(mend)}.")
    if kind == "union_tag_not_found":
        keys = [key for key in error["input"] if key != "if"] if isinstance(error["input"], dict) else []
        return Fault(path, f"This is not an effect.{did_you_mean(str(keys[0]) if keys else '', VERBS)}")
    if kind == "extra_forbidden":
        return Fault(
            path,
            f"{quoted(path[-1])} is not known here.{did_you_mean(str(path[-1]), _keys_at(error['loc']))}",
        )
    if path[-1:] == ("default",):
        return Fault(path, "The default must be a whole number up to a million, true or false, or a choice.")
    if path[-1:] == ("per",):
        return Fault(path, "Count it per “patient”, “harm”, “injury” or “healer”, or a list of those.")
    if path[-1:] in (("from",), ("to",)) and {"rows", "outcomes"} & set(path[-3:-2]):
        return Fault(path, "An end of a range is a whole number up to a million, or a formula.")
    if path[-1:] == ("key",):
        return Fault(path, "A key is one letter.")
    if kind == "literal_error" and path[-1] in ("end", "deadline"):
        return Fault(path, f"Write {path[-1]} = true.")
    return Fault(path, refusal_of({**error, "loc": path}).reason.replace("an object", "a table, in { }"))


def _path(data: Json, loc: Path) -> Path:
    """Convert pydantic's error location to a path in the data, leaving out its union tags."""
    path: Path = ()
    keys = list(loc)
    while keys and isinstance(data, dict | list | tuple):
        key = keys.pop(0)
        if key == "[key]":
            break
        if isinstance(data, list | tuple) and not isinstance(key, int):
            if key == "then":  # an outcome that is written as its effects alone
                path = (*path, key)
                continue
            break
        path = (*path, key)
        if isinstance(data, dict) and isinstance(key, int):  # one timer that stands for a list of them
            continue
        if isinstance(data, dict):
            data = data.get(key)
        elif isinstance(key, int):
            data = data[key]
            if keys and keys[0] == verb_of(data):
                del keys[0]
    return path


def _models_in(annotation: object) -> Iterator[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for inner in get_args(annotation):
        yield from _models_in(inner)


def _keys_at(loc: Path) -> list[str]:
    """The keys that the table around that place may have."""
    model: type[BaseModel] = Rulebook
    keys = list(loc[:-1])
    while keys:
        field = model.model_fields[str(keys.pop(0))]
        inner = list(_models_in(field.annotation))
        if getattr(field.annotation, "__origin__", None) in (dict, tuple):
            keys.pop(0)
        model = VERBS[str(keys.pop(0))] if len(inner) > 1 else inner[0]
        model.model_rebuild()  # until then, one that holds effects has only the name of their type
    return [field.alias or key for key, field in model.model_fields.items()]
