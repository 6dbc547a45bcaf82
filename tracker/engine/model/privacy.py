"""Each stored model declares what players see of it, and `without_secrets` applies the declarations.

    @players_see("length ends_at", never="gm_notes", unless=lambda condition: condition.secret)
    class Condition(Model): ...

A class declares the fields that it adds, and inherits the rest. A field that is not declared is withheld.
"""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple, TypeVar

from tracker.engine.base.values import Model

ModelT = TypeVar("ModelT", bound=Model)


class Privacy(NamedTuple):
    """One model's declaration, as `players_see` describes it."""

    seen: frozenset[str]
    whole: frozenset[str]
    never: frozenset[str]
    unless: tuple[Callable[[Any], bool], ...]


_DECLARED: dict[type, Privacy] = {}


def players_see(
    *fields: str, whole: str = "", never: str = "", unless: Callable[[Any], bool] | None = None
) -> Callable[[type[ModelT]], type[ModelT]]:
    """A class decorator. Each string holds field names, separated by spaces.

    Players see `fields`, as far as the models inside them allow, and all that is inside the `whole` ones. The
    `never` fields are reset to their defaults. An instance for which `unless` is true is left out of its tuple.
    """

    def declare(model: type[ModelT]) -> type[ModelT]:
        names = (frozenset(text.split()) for text in (" ".join(fields), whole, never))
        _DECLARED[model] = Privacy(next(names), next(names), next(names), (unless,) if unless else ())
        return model

    return declare


@cache
def privacy_of(model: type[Model]) -> Privacy:
    """The declarations of the model and of its bases, merged. `never` wins over the others."""
    declared = [_DECLARED[base] for base in model.__mro__ if base in _DECLARED]
    never = frozenset(key for privacy in declared for key in privacy.never)
    return Privacy(
        frozenset(key for privacy in declared for key in privacy.seen) - never,
        frozenset(key for privacy in declared for key in privacy.whole) - never,
        never,
        tuple(test for privacy in declared for test in privacy.unless),
    )


@cache
def _withheld_fields(model: type[Model]) -> frozenset[str]:
    """The fields that are declared `never`, and those that are not declared at all."""
    privacy = privacy_of(model)
    withheld = frozenset(model.model_fields) - privacy.seen - privacy.whole
    if required := sorted(key for key in withheld if model.model_fields[key].is_required()):
        raise TypeError(f"{model.__name__}.{required[0]} needs a default, or a place in @players_see.")
    return withheld


def is_withheld(value: Model) -> bool:
    """Whether players must not know that it exists."""
    return any(test(value) for test in privacy_of(type(value)).unless)


def without_secrets(value: ModelT) -> ModelT:
    """A copy that holds only what players see, at any depth."""
    model = type(value)
    privacy = privacy_of(model)
    withheld = _withheld_fields(model)
    changes = {key: model.model_fields[key].get_default(call_default_factory=True) for key in withheld}
    for key, held in vars(value).items():
        if key in withheld or key in privacy.whole:
            continue
        if isinstance(held, Model):
            changes[key] = None if is_withheld(held) else without_secrets(held)
        elif isinstance(held, tuple) and held and isinstance(held[0], Model):
            changes[key] = tuple(without_secrets(item) for item in held if not is_withheld(item))
    return value.replace(**changes) if changes else value
