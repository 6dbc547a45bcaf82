"""The contract for a rule system. docs/writing-a-system.md walks through a small one."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, TypeAlias

from tracker.engine.action import AnyAction
from tracker.engine.campaign import Character, Injury, Work
from tracker.engine.display import Description, Event, Section
from tracker.engine.game import CampaignT, Game, OptionsT, SheetT
from tracker.engine.inputs import InjuryEdit
from tracker.engine.refusal import Refusal
from tracker.engine.tables import Table
from tracker.engine.values import Json, Step
from tracker.engine.wording import label_of, quoted

if TYPE_CHECKING:
    from tracker.engine.forms.form import Form


class Assumption(NamedTuple):
    """What a forecast takes for granted. With no step it ends there, and the wording says what it waits for."""

    step: Step | None
    wording: str = ""
    """Follows "if", or "waits for" when there is no step: `Dov rests from now`. It may be empty."""
    hopeful: bool = False
    """It hangs on a roll or on treatment, so that the date is only the earliest possible."""


class Revision(NamedTuple):
    """How a sheet came to be as it is: which fields the GM gave, and whether it is new."""

    given: frozenset[str]
    new: bool
    before: Character | None = None
    """The sheet that the GM corrected."""

    def pool(self, key: str, value: int, maximum: int) -> int:
        """A pool starts full and follows its maximum down. Giving more than the maximum is nonsense."""
        if key not in self.given:
            return maximum if self.new else min(value, maximum)
        if value > maximum:
            raise Refusal(f"{label_of(key)} cannot be above its maximum of {maximum}.", key)
        return value


class System(ABC, Generic[CampaignT, SheetT, OptionsT]):
    id: ClassVar[str]
    title: ClassVar[str]
    summary: ClassVar[str]
    """One line for the welcome page."""
    injuries_title: ClassVar[str] = "Injuries"
    shared_title: ClassVar[str] = ""
    """What the party holds in common, if anything: the title of the tab that shows `describe_shared`."""
    skips: ClassVar[tuple[tuple[str, str], ...]] = (("Round", "1 round"), ("Minute", "1m"), ("Hour", "1h"))
    """Up to three buttons that move the clock: each a name and a duration, the commonest first."""
    has_deadlines: ClassVar[bool] = False
    reference: ClassVar[str]
    """The rule reference, in Markdown: a path for `tracker.bundle.bundled`."""
    sample: ClassVar[str]
    """The sample campaign, one step a line, so that it always obeys the rules."""

    campaign_model: type[CampaignT]
    sheet_model: type[SheetT]
    injury_edit: ClassVar[type[InjuryEdit]] = InjuryEdit
    actions: ClassVar[tuple[AnyAction, ...]]
    """Its own, then `COMMON_ACTIONS`. Quick entry takes a name and a number to mean the first."""
    injuring_action: ClassVar[str]
    """The action whose inputs the GM's templates hold."""
    tables: ClassVar[tuple[Table, ...]]

    @cached_property
    def _actions(self) -> dict[str, AnyAction]:
        return {action.id: action for action in self.actions}

    def action(self, name: object) -> AnyAction:
        if not isinstance(name, str) or name not in self._actions:
            raise Refusal(f"{self.title} has no step called {quoted(name)}.", "do")
        return self._actions[name]

    def table(self, name: str) -> Table:
        return next(table for table in self.tables if table.id == name)

    # Sheets

    @abstractmethod
    def revise(self, sheet: SheetT, revision: Revision) -> SheetT:
        """Fill and clamp the pools of a sheet that was added, corrected or loaded, or refuse. Triggers no rule."""

    def correct_injury(self, game: Game[CampaignT, SheetT, OptionsT], injury: Any, edit: Any) -> Injury:
        """The injury with the system's own fields of an `injury_edit` set. Also called on one brought back."""
        unchanged: Injury = injury
        return unchanged

    def injuries_revised(self, before: SheetT, after: SheetT, edit: Any) -> SheetT:
        """The sheet once an injury was corrected by that `edit`, or removed (None). Triggers no rule."""
        return self.revise(after, Revision(frozenset(), new=False))

    def options_changed(self, game: Game[CampaignT, SheetT, OptionsT]) -> None:
        """Bring whatever depends on an option into line with it."""

    # Time on a sheet

    def events(self, sheet: SheetT) -> Iterable[Event]:
        """What will happen to the sheet if nobody acts. It depends on the sheet alone."""
        return ()

    def fall_due(self, game: Game[CampaignT, SheetT, OptionsT], sheet: SheetT) -> None:
        """Apply the sheet's worsenings and recoveries that are due. Harm entered late can make them overdue."""

    def move_deadline(self, injury: Any, now: int, to: int | None) -> Injury:
        """The injury with its deadline put off until `to`, or ended."""
        unchanged: Injury = injury
        return unchanged

    def shift(self, sheet: SheetT, by: int) -> SheetT:
        """The sheet with all of its times later by so many seconds, for one whose timers stand still."""
        return sheet

    # Work

    def after_step(self, game: Game[CampaignT, SheetT, OptionsT]) -> None:
        """Bring work into line with the clock and the sheets, whatever the step did to them."""

    def begin(self, game: Game[CampaignT, SheetT, OptionsT], work: Any) -> None:
        """The work, or one of its nights, starts now."""

    def reach_checkpoint(self, game: Game[CampaignT, SheetT, OptionsT], work: Any) -> None:
        """Its checkpoint has come and has been cleared. Set the next one, or cut `length` to end it now."""

    def awaits_result(self, game: Game[CampaignT, SheetT, OptionsT], work: Any) -> bool:
        """Whether it cannot end until the GM gives a result."""
        return False

    def with_result(self, game: Game[CampaignT, SheetT, OptionsT], work: Any, result: Json) -> Work:
        """The work holding that result, from an answer or a correction."""
        raise Refusal(f"{work.title} takes no result.", "result")

    def finish(self, game: Game[CampaignT, SheetT, OptionsT], work: Any) -> None:
        """The work, or one of its nights, ends now and its effects land. It is no longer in `game.work`."""

    def cut_short(self, game: Game[CampaignT, SheetT, OptionsT], work: Any) -> None:
        """The work was interrupted or missed, perhaps before it had `begun`. It is no longer in `game.work`."""

    # Looking ahead

    @abstractmethod
    def assume(self, game: Game[CampaignT, SheetT, OptionsT], sheet: SheetT) -> Assumption | None:
        """What a forecast should suppose is done now for this injured character, or None to let time pass."""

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

    def describe_shared(self, game: Game[CampaignT, SheetT, OptionsT]) -> tuple[Section, ...]:
        return ()

    @abstractmethod
    def facts(self, game: Game[CampaignT, SheetT, OptionsT], sheet: SheetT) -> dict[str, Json]:
        """The sheet in a status. Keys may be added; none is ever removed or changes meaning."""

    def shared_facts(self, game: Game[CampaignT, SheetT, OptionsT]) -> dict[str, Json]:
        return {}

    # The system's part of the common dialogs

    @abstractmethod
    def sheet_form(self, form: Form, game: Game[CampaignT, SheetT, OptionsT], sheet: SheetT | None) -> None:
        """The sheet's own fields, for a new character or a correction."""

    def injury_form(self, form: Form, game: Game[CampaignT, SheetT, OptionsT], injury: Any) -> None:
        """The fields of `injury_edit`."""

    def result_form(self, form: Form, game: Game[CampaignT, SheetT, OptionsT], work: Any) -> None:
        """The fields of that work's result; `form` is already under `result`. None means that it takes none."""

    def options_form(self, form: Form, options: OptionsT) -> None:
        """Every option of the system's own."""

    def first_ruling(self, form: Form, options: OptionsT) -> None:
        """The one option, if any, that a new campaign asks about."""


AnySystem: TypeAlias = System[Any, Any, Any]
Systems: TypeAlias = Mapping[str, AnySystem]
