"""A rulebook's input keeps its meaning when Sawbones later gives every step a key of that name."""

from collections.abc import Iterable
from typing import Self, TypeVar, cast

from pydantic import ModelWrapValidatorHandler, create_model, model_validator

from tracker.engine.base.values import Json
from tracker.engine.model.inputs import OpenInputs

InputsT = TypeVar("InputsT", bound=OpenInputs)

_ADDED_SINCE_FORMAT_1 = frozenset(("location", "icon", "lost", "table_row"))


def yielding_to(model: type[InputsT], ids: Iterable[str]) -> type[InputsT]:
    """The model, but that keys with those ids are left among its `others`."""
    if not (own := _ADDED_SINCE_FORMAT_1.intersection(ids)):
        return model

    class KeepsApart(OpenInputs):
        @model_validator(mode="wrap")
        @classmethod
        def _keep_apart(cls, given: Json, validate: ModelWrapValidatorHandler[Self]) -> Self:
            step = validate({key: value for key, value in given.items() if key not in own})
            if step.model_extra is not None:
                step.model_extra.update({key: given[key] for key in own & given.keys()})
            return step

    return cast(type[InputsT], create_model(model.__name__, __base__=(model, KeepsApart)))
