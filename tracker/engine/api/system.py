"""A game's rules as the engine sees them. docs/writing-a-system.md walks through a small one."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Generic, TypeAlias

from tracker.engine.api.action import AnyAction
from tracker.engine.api.game_conditions import Conditions
from tracker.engine.api.goals import Forecasting
from tracker.engine.api.pool import FieldPool, Revision
from tracker.engine.api.system_parts import Clock, Harm, Info, Injuries, Models, Shared, Sheets, Timers
from tracker.engine.api.work_kind import AnyWorkKind, rests_among
from tracker.engine.api.working_campaign import CampaignT, SheetT
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.wording import quoted
from tracker.engine.forms.fields import Shown, columns_of, marked
from tracker.engine.model.bestiary import FoeKind
from tracker.engine.model.campaign import Work
from tracker.engine.model.foe_table import foe_table
from tracker.engine.model.import_spec import ImportSpec, injury_table, roster

if TYPE_CHECKING:
    from tracker.engine.forms.drafts import Draft


@dataclass(frozen=True, eq=False, kw_only=True)
class System(Generic[CampaignT, SheetT]):
    """A record that a game fills in. The methods are no hooks: they only look things up in it."""

    info: Info
    models: Models[CampaignT, SheetT]
    actions: tuple[AnyAction, ...]
    """Its own, then `COMMON_ACTIONS`. Quick entry takes a name and a number to mean the first."""
    work_kinds: tuple[AnyWorkKind, ...] = ()
    sheets: Sheets[SheetT]
    injuries: Injuries[SheetT]
    harm: Harm[SheetT] = field(default_factory=Harm)
    conditions: Conditions = field(default_factory=Conditions)
    timers: Timers[SheetT] = field(default_factory=Timers)
    clock: Clock = field(default_factory=Clock)
    forecast: Forecasting = field(default_factory=Forecasting)
    shared: Shared = field(default_factory=Shared)
    imports: tuple[ImportSpec, ...] = ()
    """Replaces the `tables` that are derived from its pools and `Shown` fields."""
    foes: Callable[[], tuple[FoeKind, ...]] = tuple
    """Returns the kinds of foe that ship with the game."""
    editor: Callable[[], Draft] | None = None
    """Makes a draft of these rules, if the GM can edit them in the window."""
    from_campaign: Callable[[CampaignT], System] | None = None
    """For rules that are stored in the campaign: returns the system that plays that campaign's copy."""

    def bind(self, campaign: CampaignT) -> System:
        """The system that runs that campaign. It is the same object for as long as the rules are the same."""
        return self.from_campaign(campaign) if self.from_campaign else self

    def draft(self) -> Draft:
        if not self.editor:
            raise Refusal(f"{self.info.title} has house rules, but no rulebook to edit.")
        return self.editor()

    @cached_property
    def _actions(self) -> dict[str, AnyAction]:
        return {action.id: action for action in self.actions}

    def action(self, name: object) -> AnyAction:
        if not isinstance(name, str) or name not in self._actions:
            raise Refusal(f"{self.info.title} has no step called {quoted(name)}.", "do")
        return self._actions[name]

    @cached_property
    def _work_kinds(self) -> dict[str, AnyWorkKind]:
        return {kind.id: kind for kind in self.work_kinds}

    def kind_of(self, work: Work) -> AnyWorkKind:
        return self._work_kinds[work.kind]

    @cached_property
    def field_pools(self) -> tuple[FieldPool, ...]:
        """The pools that are fields of the sheet, which the engine can therefore fill, change and import."""
        return tuple(pool for pool in self.sheets.pools if isinstance(pool, FieldPool))

    @cached_property
    def tables(self) -> tuple[ImportSpec, ...]:
        """What can be imported: a roster, an injury table, any of the game's own, and a bestiary."""
        own = self.imports
        if not own:
            pools = (column for pool in self.field_pools for column in pool.columns())
            inputs = self.action(self.injuries.action).inputs
            own = roster(*pools, *columns_of(self.models.sheet)), injury_table(*columns_of(inputs))
        return *own, foe_table(own[0], *(pool.key for pool in self.sheets.pools[:1]))

    def table(self, name: str) -> ImportSpec:
        return next(table for table in self.tables if table.id == name)

    @cached_property
    def numbers(self) -> Mapping[str, str]:
        """The keys that `modifies` takes, with their labels. The rules must read each by `Character.number`."""
        if self.sheets.numbers is not None:
            return self.sheets.numbers
        maxima = {pool.max_key: f"Max {pool.label}" for pool in self.sheets.pools}
        shown = marked(self.models.sheet, Shown).items()
        return maxima | {key: mark.label for key, mark in shown if mark.kind == "number"}

    @cached_property
    def rests(self) -> Mapping[str, str]:
        """The kinds of work that can end a condition or refill a counter, with their titles."""
        if self.clock.rests is not None:
            return self.clock.rests
        titles = {action.id: action.title for action in self.actions}
        kinds = rests_among(self.models.campaign.model_fields["work"].annotation)
        return {kind: titles.get(kind) or kind.replace("_", " ").title() for kind in kinds}

    @cached_property
    def sheet_keys(self) -> frozenset[str]:
        """The keys under which `add` and `correct` take the parts of a sheet."""
        return self.sheets.extra.keys.union(self.models.sheet.model_fields)

    def revise(self, sheet: SheetT, revision: Revision) -> SheetT:
        """Fill and clamp the pools of a sheet that was added, corrected or loaded, or refuse. Triggers no rule."""
        if self.sheets.revise:
            return self.sheets.revise(sheet, revision)
        for pool in self.field_pools:
            sheet = pool.revised(sheet, revision)
        return sheet

    def injuries_revised(self, before: SheetT, after: SheetT, edit: object) -> SheetT:
        """The sheet once an injury was corrected by that `edit`, or removed (None). Triggers no rule."""
        revised = self.injuries.revised
        return revised(before, after, edit) if revised else self.revise(after, Revision())


Systems: TypeAlias = Mapping[str, System]
