"""Why a step was not applied, in a sentence that a GM can act on."""

from typing import Literal, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from tracker.engine.base.values import Json, Path
from tracker.engine.base.wording import label_of, quoted

M = TypeVar("M", bound=BaseModel)
Cause = Literal["nonsense", "missing", "rule", "busy"]


class Refusal(Exception):
    """A step cannot be applied. `field` is the input at fault, so that a dialog can answer beside it.

    Raise it directly for nonsense. A game's rule refuses through `WorkingCampaign.require`, which the GM can override.
    """

    def __init__(self, reason: str, field: str | Path = (), cause: Cause = "nonsense") -> None:
        super().__init__(reason)
        self.reason = reason
        self.field: Path = (field,) if isinstance(field, str) else field
        self.cause = cause
        self.complaint = ""
        """For a `FieldFault`, what follows the input's name: `must be a whole number`."""

    @property
    def overridable(self) -> bool:
        return self.cause in ("rule", "busy")


class FieldFault(Refusal):
    """A refusal of one input's value. A dialog says it again with its own label for that input."""

    def __init__(self, field: str | Path, complaint: str, cause: Cause = "nonsense") -> None:
        keys = [field] if isinstance(field, str) else [key for key in field if isinstance(key, str)]
        super().__init__(f"{label_of(keys[-1] if keys else 'The value')} {complaint}.", field, cause)
        self.complaint = complaint


_COMPLAINTS = {
    "missing": "is needed",
    "int_type": "must be a whole number",
    "bool_type": "must be true or false",
    "string_type": "must be text",
    "string_unicode": "holds a character that is not text",
    "string_pattern_mismatch": "holds a character that is not text",
    "string_too_short": "cannot be empty",
    "string_too_long": "is over the limit of {max_length:,} characters",
    "too_short": "needs at least {min_length}",
    "too_long": "is over the limit of {max_length:,} entries",
    "greater_than_equal": "must be at least {ge:,}",
    "less_than_equal": "must be at most {le:,}",
    "literal_error": "must be {expected}",
    "tuple_type": "must be a list",
    "list_type": "must be a list",
    "dict_type": "must be an object",
    "model_type": "must be an object",
}


def refusal_of(error: ErrorDetails, at: Path = ()) -> Refusal:
    """One of pydantic's errors as a plain sentence about the field."""
    field, kind, context = (*at, *error["loc"]), error["type"], error.get("ctx", {})
    if kind == "value_error":
        return Refusal(str(context["error"]), field)
    if kind == "extra_forbidden":
        return Refusal(f"{quoted(field[-1])} is not known here.", field)
    complaint = _COMPLAINTS[kind].format_map(context) if kind in _COMPLAINTS else f"is wrong: {error['msg']}"
    return FieldFault(field, complaint, "missing" if kind == "missing" else "nonsense")


def validated(model: type[M], given: Json, *, at: Path = (), context: object = None) -> M:
    """Validate what was given, or refuse with the first fault. A wrong value is named before a missing one."""
    try:
        return model.model_validate(given, context=context)
    except ValidationError as failure:
        error = min(failure.errors(include_url=False), key=lambda error: error["type"] == "missing")
        raise refusal_of(error, at) from None
