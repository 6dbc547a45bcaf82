"""A pool: a number on the sheet that runs from none to a maximum, such as Health."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from tracker.engine.api.working_campaign import SheetT
from tracker.engine.base.refusal import FieldFault, Refusal
from tracker.engine.base.wording import amount_of
from tracker.engine.model.campaign import Character
from tracker.engine.model.display import Gauge
from tracker.engine.model.import_spec import Column
from tracker.engine.model.journal import Line, MovedLine, because, moved

if TYPE_CHECKING:
    from tracker.engine.forms.blocks import Typed
    from tracker.engine.forms.form import Form


class Revision(NamedTuple):
    """How a sheet was added or corrected: which fields the GM gave, and whether it is new."""

    given: frozenset[str] = frozenset()
    new: bool = False
    before: Character | None = None
    """The sheet that the GM corrected."""

    def pool(self, key: str, value: int, maximum: int) -> int:
        """A pool starts full and follows its maximum down. A given value above the maximum is refused."""
        if key not in self.given:
            return maximum if self.new else min(value, maximum)
        if value > maximum:
            raise FieldFault(key, f"cannot be above its maximum of {maximum}")
        return value


class Pool(Protocol):
    """All that the engine asks of a pool, wherever the sheet keeps it."""

    @property
    def key(self) -> str: ...
    @property
    def label(self) -> str: ...
    @property
    def max_key(self) -> str: ...
    def tracked(self, sheet: Any) -> bool: ...
    def current(self, sheet: Any) -> int: ...
    def maximum(self, sheet: Any) -> int: ...
    def missing(self, sheet: Any) -> int: ...
    def moved(self, before: Any, after: Any) -> Line | None: ...
    def gauge(self, sheet: Any) -> Gauge: ...
    def maximum_field(self, form: Form, old: Any) -> Typed: ...


@dataclass(frozen=True)
class FieldPool:
    """A pool that the sheet holds in two fields, such as `health` and `max_health`."""

    key: str
    label: str
    aliases: tuple[str, ...] = ()
    """Other names that a spreadsheet may have for it."""
    optional: bool = False
    """A sheet whose maximum is None does not track it."""
    lowered_by: Callable[[Any], int] | None = None
    """What the game's own rules take off a sheet's maximum."""

    @property
    def max_key(self) -> str:
        return f"max_{self.key}"

    def tracked(self, sheet: Character) -> bool:
        return getattr(sheet, self.max_key) is not None

    def current(self, sheet: Character) -> int:
        return getattr(sheet, self.key) or 0

    def maximum(self, sheet: Character) -> int:
        """As it now stands, with all that changes it."""
        if not self.tracked(sheet):
            return 0
        return max(sheet.number(self.max_key) - (self.lowered_by(sheet) if self.lowered_by else 0), 0)

    def missing(self, sheet: Character) -> int:
        return self.maximum(sheet) - self.current(sheet)

    def changed(self, sheet: SheetT, by: int) -> SheetT:
        """The sheet with that much more in the pool, kept between none and its maximum."""
        if not self.tracked(sheet):
            return sheet
        return sheet.replace(**{self.key: max(min(self.current(sheet) + by, self.maximum(sheet)), 0)})

    def revised(self, sheet: SheetT, revision: Revision) -> SheetT:
        """The sheet with the pool filled or clamped, once it was added, corrected or loaded."""
        value, maximum = getattr(sheet, self.key), self.maximum(sheet)
        if self.tracked(sheet):
            value = maximum if value is None else revision.pool(self.key, value, maximum)
        elif value is not None and self.key in revision.given:
            reason = f"{self.label} is tracked only if it has a maximum. Give Max {self.label} too."
            raise Refusal(reason, self.key)
        else:
            value = None
        return sheet if value == getattr(sheet, self.key) else sheet.replace(**{self.key: value})

    def moved(self, before: Character, after: Character) -> Line | None:
        """`Health 5 → 9` for the journal, with the maximum if that moved too."""
        was, now = self.current(before), self.current(after)
        old_maximum, maximum = self.maximum(before), self.maximum(after)
        if old_maximum == maximum:
            return moved(self.label, was, now)
        text = f"{self.label} {was} / {old_maximum} → {now} / {maximum}"
        return MovedLine.of(("good" if maximum > old_maximum else "danger", text), self.label, was, now)

    def limit(self, before: Character, gain: int) -> Line | None:
        """A line that explains why less than `gain` was restored, or None if all of it was."""
        missing = self.missing(before)
        if gain <= missing:
            return None
        was = (
            f"Only {amount_of(missing, self.label)} to regain."
            if missing
            else f"Already at full {self.label}."
        )
        return because(was)

    def gauge(self, sheet: Character, marked: int = 0, note: str = "") -> Gauge:
        why = f"maximum {sheet.reckoning(self.max_key)}" if sheet.modifiers(self.max_key) else ""
        note = " · ".join(filter(None, (note, why)))
        return Gauge(self.label, self.current(sheet), self.maximum(sheet), marked, note)

    def facts(self, sheet: Character) -> dict[str, int | None]:
        maximum = self.maximum(sheet) if self.tracked(sheet) else None
        return {self.key: getattr(sheet, self.key), self.max_key: maximum}

    def columns(self) -> tuple[Column, Column]:
        names = (self.label, *self.aliases)
        maxima = [form.format(name) for name in names for form in ("Max {}", "Maximum {}", "{} max")]
        return (
            Column(self.max_key, maxima[0], "number", tuple(maxima[1:]), required=not self.optional),
            Column(self.key, self.label, "number", (*self.aliases, *(f"Current {name}" for name in names))),
        )

    def maximum_field(self, form: Form, old: Character | None) -> Typed:
        value, hint = getattr(old, self.max_key, None), "not tracked" if self.optional else ""
        return form.number(self.max_key, f"Max {self.label}", value, required=not self.optional, hint=hint)

    def current_field(self, form: Form, old: Character | None) -> Typed:
        return form.number(self.key, self.label, getattr(old, self.key, None), hint="full")
