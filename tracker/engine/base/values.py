"""The base of every stored value, and the limits on what a campaign can hold."""

from typing import Annotated, Any, Literal, Self, TypeAlias

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StringConstraints,
    ValidationInfo,
    field_validator,
)

MAX_CHARACTERS = 1_000
MAX_INJURIES = 500
MAX_LIST = 5_000
MAX_NAME = 1_000
MAX_NOTE = 10_000
MAX_NUMBER = 1_000_000
MAX_NIGHTS = 1_000
MAX_COUNT = 100
MAX_SKIP_YEARS = 1_000
MAX_SECONDS = 10**13

Json: TypeAlias = Any
Step: TypeAlias = dict[str, Json]
Path: TypeAlias = tuple[str | int, ...]
"""The place of a value inside a step or a file."""

Tone: TypeAlias = Literal["plain", "muted", "good", "info", "warning", "danger"]

# U+FDD0 is a noncharacter that brackets a time in journal wording, so no user's text may hold it.
_PRINTABLE = "^[^\\x00-\\x08\\x0b\\x0c\\x0e-\\x1f\ufdd0]*$"

Id = Annotated[str, StringConstraints(min_length=1, max_length=40)]
Label = Annotated[str, StringConstraints(strip_whitespace=True, max_length=MAX_NAME, pattern=_PRINTABLE)]
Name = Annotated[Label, StringConstraints(min_length=1)]
Note = Annotated[str, StringConstraints(max_length=MAX_NOTE, pattern=_PRINTABLE)]
Names = Annotated[tuple[Name, ...], Field(max_length=MAX_COUNT)]

Flag = Annotated[bool, Field(strict=True)]
Number = Annotated[int, Field(strict=True, ge=-MAX_NUMBER, le=MAX_NUMBER)]
Whole = Annotated[int, Field(strict=True, ge=0, le=MAX_NUMBER)]
Positive = Annotated[int, Field(strict=True, ge=1, le=MAX_NUMBER)]
Nights = Annotated[int, Field(strict=True, ge=1, le=MAX_NIGHTS)]
Instant = Annotated[int, Field(strict=True, ge=-MAX_SECONDS, le=MAX_SECONDS)]
"""Whole seconds since `Day 1 00:00`."""
Seconds = Annotated[int, Field(strict=True, ge=0, le=MAX_SECONDS)]

Modifiers = Annotated[dict[Id, Number], Field(max_length=MAX_COUNT)]
"""What is added to numbers of the sheet, by their keys."""

Ref = Name
"""A character, injury or other named thing in a step: its name or its id."""
Refs = Annotated[
    tuple[Ref, ...],
    Field(min_length=1, max_length=MAX_CHARACTERS),
    BeforeValidator(lambda given: [given] if isinstance(given, str) else given),
]


class Model(BaseModel):
    """A frozen value. Hold tuples, not lists, which would stay mutable inside it."""

    # Building validators on first use keeps the ones that a sitting never needs out of start-up.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    @field_validator("gm_notes", "effect", "location", "group", mode="before", check_fields=False)
    @classmethod
    def _null_clears_text(cls, given: object, info: ValidationInfo) -> object:
        return cls.model_fields[str(info.field_name)].default if given is None else given

    def replace(self, **changes: object) -> Self:
        """A copy with some fields changed. `play.apply` validates the result once, at the end."""
        if not changes.keys() <= self.__dict__.keys():
            raise TypeError(f"{type(self).__name__} has no {changes.keys() - self.__dict__.keys()}")
        return self.model_copy(update=changes)
