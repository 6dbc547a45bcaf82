"""The parts of a `System`. Each holds the hooks for one subject, with defaults that suit a plain game."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from operator import attrgetter
from typing import TYPE_CHECKING, Any, Generic, NamedTuple

from tracker.engine.api.pool import Pool, Revision
from tracker.engine.api.working_campaign import CampaignT, SheetT, WorkingCampaign
from tracker.engine.base.values import Json, Step
from tracker.engine.forms.fields import Shown, fields_of, marked
from tracker.engine.model.campaign import Character, Injury, Named, Prompt, Template
from tracker.engine.model.countdown import shifted
from tracker.engine.model.display import Description, Event, Offer, Section
from tracker.engine.model.inputs import InjuryEdit
from tracker.engine.model.journal import Line

if TYPE_CHECKING:
    from tracker.engine.forms.form import Form


def _none(*_: object) -> tuple[()]:
    return ()


@dataclass(frozen=True, eq=False)
class Info:
    id: str
    title: str
    summary: str
    """One line for the welcome page."""
    reference: str
    """The rule reference, in Markdown: a path for `tracker.bundle.bundled`."""
    sample: str
    """The path of the sample campaign. It is written as one step a line, so that it always obeys the rules."""
    write_reference: Callable[[], str] = str
    """Returns the Markdown to show in place of the `reference` file, for rules that are data."""
    is_blank: bool = False
    """It is no game, but the start of one that the GM writes or imports."""


@dataclass(frozen=True, eq=False)
class Models(Generic[CampaignT, SheetT]):
    campaign: type[CampaignT]
    sheet: type[SheetT]
    injury_edit: type[InjuryEdit] = InjuryEdit
    check: Callable[[CampaignT], object] = _none
    """Refuses a campaign from a file if it holds what these rules cannot have made."""


class ExtraFields(NamedTuple):
    """For a sheet that stores its values by id, and not in fields of its model."""

    keys: frozenset[str] = frozenset()
    """The further keys that `add` and `correct` take."""
    store: Callable[[Any, Step], Step] = lambda _before, given: given
    """Turns what such a step gave into fields of the model. The sheet is None for a new character."""
    differences: Callable[[Any, Any], Iterable[Line]] = _none
    """Lists what a correction changed among those values."""


def _sheet_form(form: Form, state: WorkingCampaign, sheet: Character | None) -> None:
    pools = state.system.field_pools
    boxes = (box(form, sheet) for pool in pools for box in (pool.maximum_field, pool.current_field))
    form.details(*boxes, *fields_of(form, state.system.models.sheet, sheet))


@dataclass(frozen=True, eq=False)
class Sheets(Generic[SheetT]):
    describe: Callable[[WorkingCampaign, SheetT], Description]
    """Describes the sheet for display. The engine adds work, absence, death, lasting marks and history."""
    pools: tuple[Pool, ...] = ()
    """The first is the main pool, which plain harm and healing reach."""
    numbers: Mapping[str, str] | None = None
    """The keys that `modifies` takes, with their labels. By default, each maximum and each `Shown` number."""
    facts: Callable[[WorkingCampaign, SheetT], dict[str, Json]] = lambda _state, _sheet: {}
    """Returns the sheet's part of the status, beside its pools. No key is ever removed or changes meaning."""
    revise: Callable[[SheetT, Revision], SheetT] | None = None
    """Replaces the filling and clamping of pools that `System.revise` does by default."""
    form: Callable[[Form, WorkingCampaign, SheetT | None], None] = _sheet_form
    """Lays out the sheet's own fields, for a new character or a correction."""
    extra: ExtraFields = field(default_factory=ExtraFields)


def _never(injury: Injury) -> bool:
    return False


def _correct_injury(state: WorkingCampaign, injury: Injury, edit: InjuryEdit) -> Injury:
    return injury.replace(**edit.given(*marked(type(injury), Shown)))


def _injury_form(form: Form, state: WorkingCampaign, injury: Injury) -> None:
    if fields := fields_of(form, type(injury), injury):
        form.details(*fields)


@dataclass(frozen=True, eq=False)
class Injuries(Generic[SheetT]):
    action: str
    """The id of the action that inflicts one. The rows of an injury table are its inputs."""
    title: str = "Injuries"
    correct: Callable[[WorkingCampaign, Any, Any], Injury] = _correct_injury
    """Returns the injury with the game's own fields of an `injury_edit` set. Also called on one that is reopened."""
    knocks_out: Callable[[Any], bool] = _never
    """Whether that injury only stands for being down, so that its end is told as coming round."""
    name_of: Callable[[Any], str] = attrgetter("name")
    """What that injury is shown as just now, such as Dying or Stable."""
    corrected: Callable[[WorkingCampaign, Any, str], str] | None = None
    """Words that field of the corrected injury for the journal. Given nothing back, the engine words it."""
    revised: Callable[[SheetT, SheetT, Any], SheetT] | None = None
    """Replaces `System.revise` once an injury was corrected by that edit, or removed (None)."""
    form: Callable[[Form, WorkingCampaign, Any], None] = _injury_form
    """Lays out the fields of `injury_edit`."""
    move_deadline: Callable[[Any, int, int | None], Injury] | None = None
    """Does the work of `with_deadline`. A game with no deadlines has none."""
    survived: Callable[[WorkingCampaign, SheetT, Any, bool], object] = _none
    """Called when the GM rules that the character survives that injury's deadline, with whether it left a mark."""
    tables: Callable[[], Iterable[Template]] = _none
    """Lists the rows of the game's own injury tables."""
    starter: Callable[[], Iterable[Template]] = _none
    """Lists the rows of the starter table. `tracker.systems` supplies it, since rules read no file."""

    def with_deadline(self, injury: Injury, now: int, to: int | None) -> Injury:
        """The injury with its deadline put off until `to`, or ended."""
        return self.move_deadline(injury, now, to) if self.move_deadline else injury


class Recurring(NamedTuple):
    """Harm or healing that the game's own rules repeat. It ticks whenever the clock reaches a multiple of `every`."""

    name: str
    every: int
    change: int
    """Harm is below zero."""


class OpenEffect(NamedTuple):
    """Something on a sheet that will never end by itself, and the step that clears it."""

    name: str
    step: Step


def _harm_main_pool(state: WorkingCampaign, sheet: SheetT, amount: int, at: int) -> SheetT:
    return _heal_main_pool(state, sheet, -amount)


def _heal_main_pool(state: WorkingCampaign, sheet: SheetT, amount: int) -> SheetT:
    state.put(sheet := state.system.field_pools[0].changed(sheet, amount))
    return sheet


def main_pool_is_empty(state: WorkingCampaign, sheet: Character) -> bool:
    gauges = [pool.gauge(sheet) for pool in state.system.sheets.pools if pool.tracked(sheet)]
    return any(gauge.value <= 0 and not gauge.reading for gauge in gauges[:1])


class Aftermath(NamedTuple):
    """What a tick did besides moving pools: journal lines, and all that they name or give away."""

    lines: tuple[Line, ...] = ()
    about: tuple[Named | str, ...] = ()


@dataclass(frozen=True, eq=False)
class Harm(Generic[SheetT]):
    deal: Callable[[WorkingCampaign, SheetT, int, int], SheetT] = _harm_main_pool
    """Stores the sheet with that much plain harm, suffered at that time. It logs nothing and breaks no rest."""
    heal: Callable[[WorkingCampaign, SheetT, int], SheetT] = _heal_main_pool
    """Stores the sheet with that much plain healing, which is no treatment. It logs nothing."""
    tick: Callable[[WorkingCampaign, SheetT, int], Aftermath] | None = None
    """Replaces `deal` and `heal` for a condition's tick, where more can follow from one. Harm is below zero."""
    wound: Callable[[WorkingCampaign, SheetT, int, int, str], object] | None = None
    """Replaces `deal` for a tick, where harm is stored as an injury. It also takes a name for that injury."""
    hurts_at_zero: Callable[[SheetT], bool] = lambda _sheet: False
    """Whether harm still changes this sheet, whose main pool is empty. Asked only where harm `adds_up`."""
    adds_up: bool = True
    """Whether many ticks of harm or healing may be dealt as their sum, and change only the main pool."""
    remembered_for: Callable[[WorkingCampaign], int] = lambda _state: 0
    """For how many seconds it matters when harm was dealt. Older ticks may be dealt as their sum."""
    recurring: Callable[[WorkingCampaign, SheetT], Iterable[Recurring]] = _none
    """Lists what ticks for the sheet as it stands, beside its conditions."""
    open_effects: Callable[[WorkingCampaign, SheetT], Iterable[OpenEffect]] = _none
    """Lists what the GM is asked about after a fight or before a long skip."""
    is_felled: Callable[[WorkingCampaign, SheetT], bool] = main_pool_is_empty
    """Whether a foe with this sheet is out of the fight."""


class Checks(NamedTuple):
    """How the GM answers a `check` event that is due."""

    form: Callable[[Form, WorkingCampaign, Prompt], None]
    """Lays out the fields of the result. The form is already under `result`."""
    answer: Callable[[WorkingCampaign, Prompt, Json], None]
    """Applies the result, so that the check is due no longer."""


def _injury_events(sheet: Character) -> Iterable[Event]:
    return (event for injury in sheet.injuries for event in injury.events())


def _recover(state: WorkingCampaign, sheet: Character) -> None:
    due = {
        event.injury for event in state.events(sheet) if event.kind == "recovery" and event.at <= state.now
    }
    for injury in (injury for injury in sheet.injuries if injury.id in due):
        state.put(state.party[sheet.id].healed_of(injury, state.now))
        state.log(f"{sheet.name} recovers from {injury.name}.", about=[sheet, injury])


@dataclass(frozen=True, eq=False)
class Timers(Generic[SheetT]):
    events: Callable[[SheetT], Iterable[Event]] = _injury_events
    """Lists what will happen to the sheet if nobody acts. It depends on the sheet alone."""
    fall_due: Callable[[WorkingCampaign, SheetT], None] = _recover
    """Applies the sheet's worsenings and recoveries that are due. Harm entered late can make them overdue."""
    checks: Checks | None = None
    shift: Callable[[SheetT, int], SheetT] = shifted
    """Returns the sheet with all of its times later by so many seconds, for someone whose timers stand still."""
    after_step: Callable[[WorkingCampaign], object] = _none
    """Brings work into line with the clock and the sheets, whatever the step did to them."""
    options_changed: Callable[[WorkingCampaign], object] = _none
    """Brings whatever depends on an option into line with it."""


@dataclass(frozen=True, eq=False)
class Clock:
    runs: bool = True
    """False in a game that counts only scenes and sessions."""
    skips: tuple[tuple[str, str], ...] = (("Round", "1 round"), ("Minute", "1m"), ("Hour", "1h"))
    """Up to three buttons that move the clock: each a name and a duration, the commonest first."""
    rests_during: Callable[[WorkingCampaign, int], list[Step]] = lambda _state, _until: []
    """Lists steps that book rest for those who are present and free, during a skip that ends at that time."""
    rests: Mapping[str, str] | None = None
    """The kinds of work that can end a condition or refill a counter, with titles. By default, all that `is_rest`."""
    rest_length: Callable[[WorkingCampaign, Any, str], int] | None = None
    """How long a rest takes for that sheet, as it counts as each shorter one. By default, later `rests` are longer."""
    clears_conditions: str = ""
    """The rest, if any, that ends every condition which the GM has not said outlasts it."""
    exertion: Offer | None = None
    """What fighting does to the party, if anything. The dialog that starts a fight offers that step, ticked."""


class Shared(NamedTuple):
    """What the party holds in common, such as a stock of items."""

    title: str = ""
    """The title of its tab. A game with nothing in common has none."""
    describe: Callable[[WorkingCampaign], tuple[Section, ...]] = _none
    facts: Callable[[WorkingCampaign], dict[str, Json]] = lambda _state: {}
