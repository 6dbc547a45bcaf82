"""The contract for a rule system. docs/writing-a-system.md walks through a small one.

A system declares its models, pools, actions and kinds of work, and the engine derives what it can from them.
Only `describe` must be written; any other method is overridden where the game differs from its default.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, Self, TypeAlias

from tracker.engine.api.action import AnyAction
from tracker.engine.api.action_clashes import Checked, checked
from tracker.engine.api.pool import Pool
from tracker.engine.api.pool import Revision as Revision
from tracker.engine.api.work_kind import AnyWorkKind, rests_among
from tracker.engine.api.working_campaign import CampaignT, Game, OptionsT, SheetT
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import Json, Step
from tracker.engine.base.wording import quoted
from tracker.engine.first_release import work_kind_of_methods
from tracker.engine.forms.fields import Shown, columns_of, fields_of, marked
from tracker.engine.forms.rule_sentences import rule_field, rule_sentence
from tracker.engine.model.campaign import Injury, Prompt, Work
from tracker.engine.model.countdown import shifted
from tracker.engine.model.display import Description, Event, Gauge, Offer, Section
from tracker.engine.model.house_rules import HouseRule
from tracker.engine.model.import_spec import Table, injury_table, roster
from tracker.engine.model.inputs import InjuryEdit
from tracker.engine.model.journal import Line

if TYPE_CHECKING:
    from tracker.engine.forms.drafts import Draft
    from tracker.engine.forms.form import Form


class Assumption(NamedTuple):
    """What a forecast takes for granted. With no step it ends there, and the wording says what it waits for."""

    step: Step | None
    wording: str = ""
    """Follows "if", or "waits for" when there is no step: `Dov rests from now`. It may be empty."""
    hopeful: bool = False
    """It hangs on a roll or on treatment, so that the date is only the earliest possible."""
    beat: str = ""
    """The story beat that the step ends, such as `session`. A forecast that counts any has no date."""


class Goal(NamedTuple):
    """What one forecast looks for, and what it supposes on the way."""

    unmet: Callable[[Any], bool]
    assume: Callable[[Any, Any], Assumption | None]
    or_else: Callable[[Any, Any], Assumption | None] | None = None
    """What to suppose instead, from the start, if that leads nowhere."""


class Recurring(NamedTuple):
    """Harm or healing that the game's own rules repeat. It ticks whenever the clock reaches a multiple of `every`."""

    name: str
    every: int
    change: int
    """Harm is below zero."""


class LeftOver(NamedTuple):
    """Something on a sheet that will never go by itself, and the step that clears it."""

    name: str
    step: Step


class System(ABC, Generic[CampaignT, SheetT, OptionsT]):
    id: str
    title: str
    summary: str
    """One line for the welcome page."""
    injuries_title: str = "Injuries"
    shared_title: str = ""
    """What the party holds in common, if anything: the title of the tab that shows `describe_shared`."""
    skips: tuple[tuple[str, str], ...] = (("Round", "1 round"), ("Minute", "1m"), ("Hour", "1h"))
    """Up to three buttons that move the clock: each a name and a duration, the commonest first."""
    has_clock: bool = True
    """A game with none has only its own buttons where the clock's would be."""
    harm_adds_up: bool = True
    """Whether many ticks of harm or healing may be dealt as their sum, and change only the main pool."""
    has_deadlines: bool = False
    exertion: Offer | None = None
    """What fighting does to the party, if anything: the dialog that starts a fight offers that step, ticked."""
    reference: str
    """The rule reference, in Markdown: a path for `tracker.bundle.bundled`."""
    written_reference: str = ""
    """The Markdown itself, for a system that has no such file."""
    editable: bool = False
    """Whether the GM can change its rules in the window, by way of `draft`."""
    is_blank: bool = False
    """It is no game, but the start of one that the GM writes or imports."""
    sample: str
    """The sample campaign, one step a line, so that it always obeys the rules."""

    campaign_model: type[CampaignT]
    sheet_model: type[SheetT]
    injury_edit: type[InjuryEdit] = InjuryEdit
    pools: tuple[Pool, ...] = ()
    """The first is the main pool, which plain harm and healing reach."""
    actions: tuple[AnyAction, ...]
    """Its own, then `COMMON_ACTIONS`. Quick entry takes a name and a number to mean the first."""
    work_kinds: tuple[AnyWorkKind, ...] = ()
    injuring_action: str
    """The action whose inputs the GM's templates hold."""

    def bind(self, campaign: CampaignT) -> Self:
        """The system that runs that campaign: the same object for as long as its rules are the same.

        Every `Game` asks for it, so it must be quick.
        """
        self.actions = self._checked.actions
        return self

    def draft(self) -> Draft:
        """A working copy of these rules."""
        raise Refusal(f"{self.title} has house rules, but no rulebook to edit.")

    def check(self, campaign: CampaignT) -> None:
        """Refuse a campaign from a file if it holds what these rules cannot have made. Sheets go through `revise`."""

    @cached_property
    def _checked(self) -> Checked:
        return checked(self.actions)

    @property
    def notices(self) -> tuple[str, ...]:
        """The keys, verbs and actions that binding drops because they clash."""
        return self._checked.notices

    @cached_property
    def _actions(self) -> dict[str, AnyAction]:
        return {action.id: action for action in self._checked.actions}

    def action(self, name: object) -> AnyAction:
        if not isinstance(name, str) or name not in self._actions:
            raise Refusal(f"{self.title} has no step called {quoted(name)}.", "do")
        return self._actions[name]

    @cached_property
    def _work_kinds(self) -> dict[str, AnyWorkKind]:
        return {kind.id: kind for kind in self.work_kinds}

    def kind_of(self, work: Work) -> AnyWorkKind:
        return self._work_kinds.get(work.kind) or work_kind_of_methods(self)

    @cached_property
    def tables(self) -> tuple[Table, ...]:
        """What can be imported: the pools and the `Shown` fields of a sheet, and those of the injuring step."""
        pools = (column for pool in self.pools for column in pool.columns())
        inputs = self.action(self.injuring_action).inputs
        return roster(*pools, *columns_of(self.sheet_model)), injury_table(*columns_of(inputs))

    def table(self, name: str) -> Table:
        return next(table for table in self.tables if table.id == name)

    @cached_property
    def numbers(self) -> Mapping[str, str]:
        """The keys that `modifies` takes, with their labels. The rules must read each by `Character.number`."""
        maxima = {pool.max_key: f"Max {pool.label}" for pool in self.pools}
        shown = marked(self.sheet_model, Shown).items()
        return maxima | {key: one.label for key, one in shown if one.kind == "number"}

    @cached_property
    def rests(self) -> Mapping[str, str]:
        """The kinds of work that can end a condition or refill a counter, with their titles."""
        titles = {action.id: action.title for action in self.actions}
        kinds = rests_among(self.campaign_model.model_fields["work"].annotation)
        return {kind: titles.get(kind) or kind.replace("_", " ").title() for kind in kinds}

    def rested_by(self, work: Any) -> Iterable[str]:
        """Who has had that one of the `rests`, now that it is over."""
        workers: tuple[str, ...] = work.workers
        return workers

    # Sheets

    @cached_property
    def sheet_keys(self) -> frozenset[str]:
        """The keys under which `add` and `correct` take the parts of a sheet."""
        return frozenset(self.sheet_model.model_fields)

    def sheet_fields(self, before: SheetT | None, given: Step) -> Step:
        """What such a step gave, as fields of the sheet's model."""
        return given

    def differences(self, before: SheetT, after: SheetT) -> Iterable[Line]:
        """What a correction changed, among what the sheet does not hold in a field of its own."""
        return ()

    def revise(self, sheet: SheetT, revision: Revision) -> SheetT:
        """Fill and clamp the pools of a sheet that was added, corrected or loaded, or refuse. Triggers no rule."""
        for pool in self.pools:
            sheet = pool.revised(sheet, revision)
        return sheet

    def harm(self, game: Game[CampaignT, SheetT, OptionsT], sheet: SheetT, amount: int, at: int) -> SheetT:
        """Put the sheet with that much plain harm, suffered at that time. It logs nothing and breaks no rest."""
        return game.put(self.pools[0].changed(sheet, -amount))

    def heal(self, game: Game[CampaignT, SheetT, OptionsT], sheet: SheetT, amount: int) -> SheetT:
        """Put the sheet with that much plain healing, which is no treatment. It logs nothing."""
        return game.put(self.pools[0].changed(sheet, amount))

    @property
    def takes_harm(self) -> bool:
        """Whether `harm` and `heal` work: it has a pool, or has written them itself."""
        return bool(self.pools) or type(self).harm is not System.harm

    def remembers_harm_for(self, game: Game[CampaignT, SheetT, OptionsT]) -> int:
        """For how many seconds one harm is told from the next. Ticks further back may be dealt as their sum."""
        return 0

    def recurring(self, game: Game[CampaignT, SheetT, OptionsT], sheet: SheetT) -> Iterable[Recurring]:
        """What ticks for the sheet as it stands, beside its conditions."""
        return ()

    def left_overs(self, game: Game[CampaignT, SheetT, OptionsT], sheet: SheetT) -> Iterable[LeftOver]:
        """What the GM is asked about after a fight or before a long skip."""
        return ()

    def correct_injury(self, game: Game[CampaignT, SheetT, OptionsT], injury: Any, edit: Any) -> Injury:
        """The injury with the system's own fields of an `injury_edit` set. Also called on one brought back."""
        old: Injury = injury
        return old.but(**edit.given(*marked(type(old), Shown)))

    def injuries_revised(self, before: SheetT, after: SheetT, edit: Any) -> SheetT:
        """The sheet once an injury was corrected by that `edit`, or removed (None). Triggers no rule."""
        return self.revise(after, Revision())

    def options_changed(self, game: Game[CampaignT, SheetT, OptionsT]) -> None:
        """Bring whatever depends on an option into line with it."""

    def after_step(self, game: Game[CampaignT, SheetT, OptionsT]) -> None:
        """Bring work into line with the clock and the sheets, whatever the step did to them."""

    # Time on a sheet

    def events(self, sheet: SheetT) -> Iterable[Event]:
        """What will happen to the sheet if nobody acts. It depends on the sheet alone."""
        return (event for injury in sheet.injuries for event in injury.events())

    def fall_due(self, game: Game[CampaignT, SheetT, OptionsT], sheet: SheetT) -> None:
        """Apply the sheet's worsenings and recoveries that are due. Harm entered late can make them overdue."""
        due = {
            event.injury for event in game.events(sheet) if event.kind == "recovery" and event.at <= game.now
        }
        for injury in (injury for injury in sheet.injuries if injury.id in due):
            game.put(game.party[sheet.id].healed_of(injury, game.now))
            game.log(f"{sheet.name} recovers from {injury.name}.", about=[sheet, injury])

    def move_deadline(self, injury: Any, now: int, to: int | None) -> Injury:
        """The injury with its deadline put off until `to`, or ended."""
        unchanged: Injury = injury
        return unchanged

    def answer_check(self, game: Game[CampaignT, SheetT, OptionsT], prompt: Prompt, result: Json) -> None:
        """Apply the result of a `check` event that is due, so that it is due no longer."""
        raise Refusal(f"{self.title} has no checks.", "result")

    def shift(self, sheet: SheetT, by: int) -> SheetT:
        """The sheet with all of its times later by so many seconds, for one whose timers stand still."""
        return shifted(sheet, by)

    # Looking ahead

    def unfit(self, sheet: SheetT) -> bool:
        return any(not injury.permanent for injury in sheet.injuries)

    def fitness(self) -> Goal:
        """Asked for once in each forecast of when a character will be fit."""
        return Goal(self.unfit, self.assume)

    def fullness(self) -> Goal | None:
        """Likewise, for a system that can say when the pools will be full."""
        return None

    def assume(self, game: Game[CampaignT, SheetT, OptionsT], sheet: SheetT) -> Assumption | None:
        """What a forecast should suppose is done now for this injured character, or None to let time pass."""
        return None

    def sooner(self, game: Game[CampaignT, SheetT, OptionsT]) -> str:
        """A sentence on how the party could beat what `assume` supposes, which sees one character alone."""
        return ""

    def rests_during(self, game: Game[CampaignT, SheetT, OptionsT], until: int) -> list[Step]:
        """Steps that book rest for those who are present and free, during a skip that ends at `until`."""
        return []

    # Showing

    @abstractmethod
    def describe(self, game: Game[CampaignT, SheetT, OptionsT], sheet: SheetT) -> Description:
        """The sheet for display. The engine adds work, absence, death, lasting marks and history."""

    def gauges(self, sheet: SheetT) -> tuple[Gauge, ...]:
        """A plain gauge for each pool that the sheet tracks."""
        return tuple(pool.gauge(sheet) for pool in self.pools if pool.tracked(sheet))

    def is_felled(self, game: Game[CampaignT, SheetT, OptionsT], sheet: SheetT) -> bool:
        """Whether a foe in this state is out of the fight. By default, when the main pool is empty."""
        gauges = self.gauges(sheet) or self.describe(game, sheet).gauges
        return any(gauge.value <= 0 and not gauge.reading for gauge in gauges[:1])

    def describe_shared(self, game: Game[CampaignT, SheetT, OptionsT]) -> tuple[Section, ...]:
        return ()

    def facts(self, game: Game[CampaignT, SheetT, OptionsT], sheet: SheetT) -> dict[str, Json]:
        """The sheet in a status, beside its pools. Keys may be added; none is ever removed or changes meaning."""
        return {}

    def shared_facts(self, game: Game[CampaignT, SheetT, OptionsT]) -> dict[str, Json]:
        return {}

    # The system's part of the common dialogs

    def sheet_form(self, form: Form, game: Game[CampaignT, SheetT, OptionsT], sheet: SheetT | None) -> None:
        """The sheet's own fields, for a new character or a correction."""
        pools = (box(form, sheet) for pool in self.pools for box in (pool.maximum_field, pool.current_field))
        form.details(*pools, *fields_of(form, self.sheet_model, sheet))

    def injury_form(self, form: Form, game: Game[CampaignT, SheetT, OptionsT], injury: Any) -> None:
        """The fields of `injury_edit`."""
        if fields := fields_of(form, type(injury), injury):
            form.details(*fields)

    def check_form(self, form: Form, game: Game[CampaignT, SheetT, OptionsT], prompt: Prompt) -> None:
        """The fields of a check's result; `form` is already under `result`."""

    def options_form(self, form: Form, options: OptionsT) -> None:
        """Any options that are not declared as a `HouseRule`."""

    def first_ruling(self, form: Form, options: OptionsT) -> None:
        """The one option, if any, that a new campaign asks about."""
        for key, rule in marked(type(options), HouseRule).items():
            if rule.first:
                form.say(*rule_sentence(rule, rule_field(form, key, rule, getattr(options, key))))


AnySystem: TypeAlias = System[Any, Any, Any]
Systems: TypeAlias = Mapping[str, AnySystem]
