"""A campaign opened for reading, or for one action to work on. The campaign itself never changes."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from itertools import count
from typing import TYPE_CHECKING, Any, Generic, Self, cast
from unicodedata import normalize

from typing_extensions import TypeVar

from tracker.engine.api.replay_record import ReplayRecord
from tracker.engine.api.schedule import Schedule
from tracker.engine.api.tick_budget import TickBudget
from tracker.engine.api.time_words import TimeWords
from tracker.engine.base.calendar import Calendar, plain_time
from tracker.engine.base.refusal import Cause, M, Refusal, validated
from tracker.engine.base.values import Json, Path
from tracker.engine.base.wording import listed, quoted
from tracker.engine.model.campaign import Campaign, Character, Named, Options, Outsider, Prompt, Work
from tracker.engine.model.fight import Fight
from tracker.engine.model.inputs import Harm, Inputs, Reading
from tracker.engine.model.journal import Borne, Entry, Line, moves_in, wording
from tracker.engine.model.tracked import NUMBERED_APART, Counter, KnownCondition, Reminder

if TYPE_CHECKING:
    from tracker.engine.api.system import System
    from tracker.engine.model.display import Event

CampaignT = TypeVar("CampaignT", bound=Campaign, default=Any)
SheetT = TypeVar("SheetT", bound=Character, default=Any)
OptionsT = TypeVar("OptionsT", bound=Options, default=Any)
NamedT = TypeVar("NamedT", bound=Named)
OutsiderT = TypeVar("OutsiderT", bound=Outsider)


def _folded(name: str) -> str:
    """The name for comparing: case-folded, and with accents composed, since they can be typed in two ways."""
    return normalize("NFC", name).casefold()


def matching(among: Iterable[NamedT], ref: str) -> list[NamedT]:
    """The items that `ref` names. Tries an id, the given name, that name in any case, then the numbered name."""
    items, folded = list(among), _folded(ref)
    return (
        [item for item in items if item.id == ref]
        or [item for item in items if item.given_name == ref]
        or [item for item in items if _folded(item.given_name) == folded]
        or [item for item in items if _folded(item.name) == _folded(ref)]
    )


def find(among: Iterable[NamedT], ref: str, what: str, field: str | Path) -> NamedT:
    """The one thing that `ref` names. `what` completes "There is no …", such as "injury of Dov's"."""
    found = matching(among, ref)
    if not found:
        raise Refusal(f"There is no {what} called {quoted(ref)}.", field)
    if len(found) > 1:
        ids = listed((item.id for item in found), "or", most=50)
        raise Refusal(f"{quoted(ref)} fits more than one. Use an id: {ids}.", field)
    return found[0]


class WorkingCampaign(TimeWords, Generic[CampaignT, SheetT, OptionsT]):
    """The working copy that rules read and write. If they refuse, it is thrown away."""

    def __init__(self, system: System, campaign: CampaignT, *, dated: bool = False) -> None:
        self.system = system.bind(campaign)
        self.now: int = campaign.now
        self.party = {sheet.id: cast(SheetT, sheet) for sheet in campaign.party}
        self.work = Schedule(campaign.work)
        self.prompts: list[Prompt] = list(campaign.prompts)
        self.entries: list[Entry] = []
        self.perils_noted = 0
        """How many of the entries `note_perils` has been through."""
        self.keeps_journal = True
        self.explains = False
        """Whether the journal also says which rules did not apply, and why. The trial of a draft asks for that."""
        self.warnings: list[str] = []
        self.secrets_touched: set[str] = set()
        """The ids of the secrets that this step has touched. One may be made and removed within a single step."""
        self.effort = 0
        """The work done so far by a rulebook's rules, which are untrusted and so have a limit per step."""
        self.tick_budget = TickBudget()
        self.awaited: Callable[[SheetT], bool] | None = None
        """The goal of a running forecast. The clock stops at a tick that makes it true."""
        self.stopped_short_of: int | None = None
        self.replay = ReplayRecord()
        self.action = ""
        self.inputs: Inputs | None = None
        self._dated = dated
        self._numbers: Iterator[str] | None = None
        self._waivers: list[list[str]] = []
        self._next_id: int = campaign.next_id
        self._base = campaign
        """The rest of the campaign. Its own clock, party, work and prompts are stale: use the attributes above."""
        self._events: dict[str, tuple[SheetT, Sequence[Event]]] = {}

    @property
    def campaign(self) -> CampaignT:
        """The campaign as it now stands."""
        return self.with_only(self.party.values(), self.work.values(), self.prompts)

    def with_only(
        self, party: Iterable[SheetT], work: Iterable[Work], prompts: Iterable[Prompt]
    ) -> CampaignT:
        """The campaign as it now stands, with no other characters, work or prompts than these."""
        return self._base.replace(
            now=self.now, next_id=self._next_id, party=tuple(party), work=tuple(work), prompts=tuple(prompts)
        )

    @property
    def calendar(self) -> Calendar:
        return self._base.calendar

    @property
    def options(self) -> OptionsT:
        return cast(OptionsT, self._base.options)

    @property
    def round_seconds(self) -> int:
        return self._base.options.round_seconds

    @property
    def fight(self) -> Fight | None:
        return self._base.fight

    @property
    def reminders(self) -> tuple[Reminder, ...]:
        return self._base.reminders

    @property
    def counters(self) -> tuple[Counter, ...]:
        return self._base.counters

    @property
    def known_conditions(self) -> tuple[KnownCondition, ...]:
        return self._base.known_conditions

    def change(self, **fields: object) -> None:
        """Set fields of the campaign other than the clock, party, work and prompts."""
        if "counters" in fields:
            self.secrets_touched.update(counter.id for counter in self.counters if counter.secret)
        self._base = self._base.replace(**fields)
        self.system = self.system.bind(self._base)
        self._events.clear()

    def new_id(self, kind: str, subject: str = "") -> str:
        """Make an id. A replayed step gets the ids that it had before, matched by kind, `subject` and order."""
        if self._numbers:
            return f"{kind}.{next(self._numbers)}"
        made: str = self.decided(f"id {kind} {subject}".rstrip(), lambda: self._unused_id(kind))
        return made

    @contextmanager
    def numbering(self, stem: str) -> Iterator[None]:
        """Inside the block, new ids are made of `stem` and use up no counter. No stem may be used twice."""
        self._numbers = (f"{stem}.{place}" for place in count(1))
        try:
            yield
        finally:
            self._numbers = None

    def _unused_id(self, kind: str) -> str:
        if kind in NUMBERED_APART:
            self._base = self._base.replace(next_serial=self._base.next_serial + 1)
            return f"{kind}.{self._base.next_serial - 1}"
        self._next_id += 1
        return f"{kind}-{self._next_id - 1}"

    def decided(self, key: str, decide: Callable[[], Json]) -> Json:
        """Record a choice that the rules make for the GM. A replay returns the recorded one, and skips `decide`.

        The choice must be plain JSON, and not null. Include in `key` any input that should force a new choice.
        """
        if (decision := self.replay.recall(key)) is None:
            decision = decide()
        self.replay.note(key, decision)
        return decision

    def read(self, model: type[M], given: Json, at: Path = ()) -> M:
        """Validate part of a step, or refuse."""
        context = Reading(self.now, self.options.round_seconds, self._base.calendar, self.warnings)
        return validated(model, given, at=at, context=context)

    def anyone(self, ref: str, field: str | Path = "who") -> SheetT:
        """The character of that name or id, living or dead."""
        return self.party.get(ref) or find(self.party.values(), ref, "character", field)

    def character(self, ref: str, field: str | Path = "who") -> SheetT:
        """The living character of that name or id."""
        sheet = self.anyone(ref, field)
        if sheet.dead:
            raise Refusal(f"{sheet.name} is dead. Only a correction can change that.", field)
        return sheet

    def characters(self, refs: Iterable[str] | None, field: str | Path = "who") -> list[SheetT]:
        """Those living characters, each once. None stands for everyone who is present."""
        named = self.everyone() if refs is None else [self.character(ref, field) for ref in refs]
        if not named:
            raise Refusal("Nobody is here to take part.", field)
        return list({sheet.id: sheet for sheet in named}.values())

    def everyone(self) -> list[SheetT]:
        """Those who were present when this step was first played, if they are still alive."""
        return [sheet for sheet in self.recorded_group("everyone", self.present()) if not sheet.dead]

    def recorded_group(self, key: str, these: Sequence[SheetT]) -> list[SheetT]:
        """Record a group of characters. A replay returns the recorded group, plus those of `these` who are new."""
        now = [sheet.id for sheet in these]
        then = self.replay.recall(key)
        people = (
            now if then is None else [*then, *(person for person in now if person in self.replay.newcomers)]
        )
        self.replay.note(key, people)
        return [self.party[person] for person in people if person in self.party]

    def present(self) -> list[SheetT]:
        return [sheet for sheet in self.party.values() if sheet.present]

    def helper(
        self, given: str | dict[str, Json], kind: type[OutsiderT], field: str | Path = "healer"
    ) -> SheetT | OutsiderT:
        """A living character or an outsider. An outsider given as an object is remembered, with any new skills."""
        known = cast("tuple[OutsiderT, ...]", self._base.outsiders)
        if isinstance(given, str):
            ref = given.strip()
            if ref not in self.party and matching(known, ref) and not matching(self.party.values(), ref):
                return find(known, ref, "healer", field)
            return self.character(ref, field)
        before = next(iter(matching(known, str(given.get("name", "")).strip())), None)
        fields = {
            **(dict(before) if before else {}),
            **given,
            "id": before.id if before else self.new_id("h"),
        }
        outsider = self.read(kind, fields, (field,) if isinstance(field, str) else field)
        self.change(outsiders=(*(other for other in known if other is not before), outsider))
        return outsider

    def person(self, person: str) -> Named:
        """The character or outsider with that id."""
        return self.party.get(person) or next(
            outsider for outsider in self._base.outsiders if outsider.id == person
        )

    @cached_property
    def names_given(self) -> set[str]:
        """The case-folded names of the characters. `with_unique_name` adds to it, and nothing is ever removed."""
        return {sheet.given_name.casefold() for sheet in self.party.values()}

    def put(self, sheet: SheetT) -> SheetT:
        self.party[sheet.id] = sheet
        return sheet

    def events(self, sheet: SheetT) -> Sequence[Event]:
        """The sheet's upcoming events. They are cached until the sheet is replaced."""
        known = self._events.get(sheet.id)
        if known is None or known[0] is not sheet:
            own = [event for condition in sheet.active_conditions for event in condition.events()]
            own += (event for reminder in sheet.reminders for event in reminder.events())
            events = () if sheet.timeless else (*self.system.timers.events(sheet), *own)
            known = self._events[sheet.id] = (sheet, events)
        return known[1]

    def copy_event_cache(self, earlier: Self) -> None:
        """Copy the event cache from an earlier working copy that has the same rules."""
        self._events = dict(earlier._events)

    def require(self, holds: object, reason: str, field: str | Path = (), cause: Cause = "rule") -> bool:
        """Refuse unless the rule holds or the GM said "Allow anyway". Returns whether it held."""
        if holds:
            return True
        if not (self.inputs and self.inputs.anyway):
            raise Refusal(reason, field, cause)
        for waived in self._waivers:
            waived.append(reason)
        return False

    @contextmanager
    def waivers(self) -> Iterator[list[str]]:
        """Gives a list that collects the rules which the GM overrides inside the block."""
        waived: list[str] = []
        self._waivers.append(waived)
        try:
            yield waived
        finally:
            self._waivers.pop()

    @contextmanager
    def step_waivers(self) -> Iterator[list[str]]:
        """As `waivers`, for a whole step. A step that performs it is not told of them again."""
        outer, self._waivers = self._waivers, []
        try:
            with self.waivers() as waived:
                yield waived
        finally:
            self._waivers = outer

    def warn(self, text: str) -> None:
        """Tell the GM something in the preview, without refusing."""
        self.warnings.append(self.without_clock_times(text))

    def log(
        self, text: str, *lines: Line | None, about: Iterable[Named | str] = (), private: bool = False
    ) -> None:
        """Add a journal entry. `about` must hold every character, injury, condition and counter that it gives away."""
        if not self.keeps_journal:
            return
        about = list(about)
        ids = dict.fromkeys(subject if isinstance(subject, str) else subject.id for subject in about)
        sheets = [self.party[key] for key in ids if key in self.party]
        named = [subject for subject in about if isinstance(subject, Named)]
        parts = (*named, *self.counters, *(part for sheet in sheets for part in sheet.parts))
        hidden = {part.id for part in parts if part.id in ids and part.hidden}
        self.secrets_touched.update(hidden)
        # Players never learn a foe's numbers.
        private = private or any(isinstance(sheet, Character) and sheet.foe for sheet in (*named, *sheets))
        told = [line for line in lines if line]
        self.entries.append(
            Entry(
                at=self.now,
                action=self.action,
                text=wording(self.without_clock_times(text)),
                lines=tuple((tone, wording(self.without_clock_times(words))) for tone, words in told),
                moves=moves_in(told),
                about=tuple(ids),
                secrets=tuple(key for key in ids if key in hidden),
                private=private,
                round=self.fight.round if self.fight else 0,
                conditions=tuple(
                    Borne(sheet.id, condition.id, condition.name)
                    for sheet in sheets
                    for condition in sheet.active_conditions
                    if condition.id in ids
                ),
                ago=self.inputs.ago if isinstance(self.inputs, Harm) else 0,
            )
        )

    def timer_fact(self, sheet: SheetT, instant: int | None) -> str | None:
        """A timer's end for a status: null while it is not running."""
        return None if instant is None or sheet.timeless else plain_time(instant)
