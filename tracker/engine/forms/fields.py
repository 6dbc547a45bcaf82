"""A field is declared once, on its model, and gives its own column and its own box in a form.

    class Traits(Model):
        location: Annotated[Label, Shown("Location", aliases=("Body part",))] = ""

A stored injury, the step that inflicts it and its correction all inherit such a model, and so share the field.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, TypeVar

from tracker.engine.base.durations import format_duration
from tracker.engine.base.values import Json, Model
from tracker.engine.base.wording import capitalised
from tracker.engine.forms.blocks import Field, Option
from tracker.engine.model.import_spec import Column, ColumnKind

if TYPE_CHECKING:
    from tracker.engine.forms.form import Form

MarkT = TypeVar("MarkT")


@dataclass(frozen=True)
class Shown:
    """A field's label, kind of box and spreadsheet column. It goes in the field's `Annotated` type."""

    label: str
    kind: ColumnKind = "text"
    aliases: tuple[str, ...] = ()
    """Other headings that its column may have in a spreadsheet."""
    hint: str = ""
    """What an empty box means. Left out, it is the field's default."""
    choices: tuple[str, ...] = ()
    """All the values of a choice, or suggestions for a text."""
    imported: bool = True
    """Whether it has a column."""
    labels: tuple[str, ...] = ()
    """What the choices are called, where their values do not say it."""
    first: bool = False
    """It is shown before the others, inherited ones included."""


@cache
def marked(model: type[Model], mark: type[MarkT]) -> dict[str, MarkT]:
    """The model's fields that bear such a mark, each with its mark, in the order of their declaration."""
    fields = model.model_fields.items()
    return {
        key: annotation
        for key, field in fields
        for annotation in field.metadata
        if isinstance(annotation, mark)
    }


def _in_order(model: type[Model]) -> list[tuple[str, Shown]]:
    return sorted(marked(model, Shown).items(), key=lambda pair: not pair[1].first)


def columns_of(model: type[Model]) -> tuple[Column, ...]:
    return tuple(
        Column(
            key,
            shown.label,
            shown.kind,
            shown.aliases,
            model.model_fields[key].is_required(),
            shown.choices if shown.kind == "choice" else (),
        )
        for key, shown in _in_order(model)
        if shown.imported
    )


def field(form: Form, model: type[Model], key: str, old: Model | None = None) -> Field:
    """The box for one field, holding what `old` has in it."""
    shown, declared = marked(model, Shown)[key], model.model_fields[key]
    label, required, value = shown.label, declared.is_required(), getattr(old, key) if old else None
    default: Json = None if required else declared.default
    match shown.kind:
        case "flag":
            return form.tick(key, label, bool(value if old else default))
        case "number":
            hint = shown.hint or ("" if default is None else str(default))
            return form.number(key, label, value, required=required, hint=hint)
        case "duration":
            return form.duration(
                key, label, format_duration(value) if value else None, required=required, hint=shown.hint
            )
        case "words":
            return form.words(key, label, value or (), hint=shown.hint or "none")
        case "choice":
            labels = shown.labels or [capitalised(choice.replace("_", " ")) for choice in shown.choices]
            options = map(Option, shown.choices, labels)
            none = [] if required or default else [Option(None, shown.hint or "None")]
            return form.choice(key, label, (*none, *options), value if old else default)
    return form.text(key, label, value or "", required=required, hint=shown.hint, suggestions=shown.choices)


def fields_of(
    form: Form, model: type[Model], old: Model | None = None, keys: Iterable[str] = ()
) -> list[Field]:
    """The boxes for those fields; by default, for all that are `Shown`."""
    return [field(form, model, key, old) for key in keys or dict(_in_order(model))]
