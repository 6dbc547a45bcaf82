"""What a Three Tiers campaign holds."""

from collections.abc import Iterable, Iterator
from typing import Annotated, ClassVar, Literal, Self, TypeAlias

from pydantic import Field

from tracker.engine.api import working_campaign
from tracker.engine.api.pool import FieldPool
from tracker.engine.base.values import (
    MAX_COUNT,
    MAX_INJURIES,
    Flag,
    Instant,
    Label,
    Model,
    Names,
    Positive,
    Whole,
)
from tracker.engine.forms.fields import Shown
from tracker.engine.model import campaign
from tracker.engine.model.countdown import RUNS, Running
from tracker.engine.model.display import Event
from tracker.engine.model.privacy import players_see
from tracker.systems.tiered.options import Options, RestKind, Tier

TIERS: tuple[Tier, ...] = ("trivial", "harmful", "grave")
NEXT_TIER: dict[Tier, Tier] = {"trivial": "harmful", "harmful": "grave"}
SOURCES = ("Injured Effect", "Complication", "Hazard", "Lethal Blow")

VITALITY = FieldPool("vitality", "Vitality", ("Vit", "HP", "Health"), lowered_by=lambda sheet: -sheet.penalty)
SP = FieldPool("sp", "SP", ("Stamina",), optional=True, lowered_by=VITALITY.lowered_by)
CHANCE = FieldPool("chance", "Chance", optional=True)
GUARD = FieldPool("guard", "Guard", optional=True)
POOLS = (VITALITY, SP, CHANCE, GUARD)
LOWERED = (VITALITY, SP)


@players_see("tier source treated rests")
class InjuryFields(Model):
    """The fields that an injury shares with the steps that inflict and correct it."""

    tier: Annotated[Tier, Shown("Tier", "choice", ("Severity",), choices=TIERS)]
    source: Annotated[Label, Shown("Source", aliases=("Cause",), choices=SOURCES)] = ""
    treated: Annotated[Flag, Shown("Treated", "flag", imported=False)] = False
    rests: Annotated[Whole, Field(le=MAX_COUNT)] = 0
    """Full Rests in a row, unless `rest_by` has passed. See `Injury.rests_at`."""


@players_see("merged_from suffered_at since week_ends rests_saved rest_by counted_at first_tier cut penalty")
class Injury(InjuryFields, campaign.Injury):
    merged_from: Names = ()
    suffered_at: Running
    since: Running
    """When it came to be in this tier."""
    week_ends: Annotated[Instant | None, RUNS] = None
    """When it worsens. Kept when it is treated, so that a correction can take the treatment back."""
    rests_saved: Whole = 0
    rest_by: Annotated[Instant | None, RUNS] = None
    counted_at: Annotated[Instant | None, RUNS] = None
    """The end of the last Full Rest that counted."""
    first_tier: Tier | None = None
    """The tier in which it was suffered, once it has left it."""
    cut: dict[Literal["vitality", "sp", "chance", "guard"], Whole] | None = None
    """The points that each pool lost when this injury lowered its maximum. None in files that predate it."""

    penalty: Whole | None = None
    """Its penalty, where a house rule changes it. Stored here so that maxima can be found without the options."""

    @property
    def rank(self) -> int:
        return TIERS.index(self.tier) + 1

    @property
    def number(self) -> int:
        return self.rank if self.penalty is None else self.penalty

    def with_tier_penalty(self, options: Options) -> Self:
        """A copy with the penalty that the house rules give its tier."""
        number = options.penalty_of(self.tier)
        return self.replace(penalty=None if number == self.rank else number)

    @property
    def worsens_at(self) -> int | None:
        return None if self.treated else self.week_ends

    def rests_needed(self, options: Options) -> int:
        return max(options.harmful_rests - self.rests_saved, options.fewest_rests)

    def rests_at(self, now: int) -> int:
        """Full Rests in a row. The run is over once the next one is late."""
        return self.rests if self.rest_by is not None and now <= self.rest_by else 0

    def rests_left(self, now: int, options: Options) -> int:
        return max(self.rests_needed(options) - self.rests_at(now), 1)

    def without_rests(self) -> Self:
        return self.replace(rests=0, rest_by=None, counted_at=None)

    def cut_from(self, pool: FieldPool) -> int:
        return sum(amount for key, amount in (self.cut or {}).items() if key == pool.key)

    def events(self) -> Iterator[Event]:
        if self.worsens_at is not None and self.tier == "grave":
            yield Event(self.worsens_at, "deadline", f"{self.name} may cripple or kill", self.id)
        elif self.worsens_at is not None:
            text = f"{self.name} becomes {NEXT_TIER[self.tier].title()}"
            yield Event(self.worsens_at, "worsening", text, self.id)


@players_see("level exp")
class Training(Model):
    """The healer's numbers that the Heal action uses."""

    level: Annotated[Positive, Shown("Level", "number", ("Lvl", "Lv"))] = 1
    exp: Annotated[Whole | None, Shown("EXP", "number", hint="by level")] = None


class Healer(Training, campaign.Outsider):
    pass


@players_see("max_vitality vitality max_sp sp max_chance chance max_guard guard unconscious")
class Sheet(Training, campaign.Character):
    """The `max_` fields are the maxima before injuries lower them. A pool with no maximum is not tracked."""

    injuries: Annotated[tuple[Injury, ...], Field(max_length=MAX_INJURIES)] = ()
    healed: tuple[Injury, ...] = ()
    max_vitality: Positive
    vitality: Whole = 0
    max_sp: Whole | None = None
    sp: Whole | None = None
    max_chance: Whole | None = None
    chance: Whole | None = None
    max_guard: Whole | None = None
    guard: Whole | None = None
    unconscious: Annotated[Flag, Shown("Unconscious", "flag")] = False

    @property
    def penalty(self) -> int:
        return -sum(injury.number for injury in self.injuries)

    @property
    def pools(self) -> list[FieldPool]:
        """The pools that this character tracks."""
        return [pool for pool in POOLS if pool.tracked(self)]

    def clamped(self) -> Self:
        return SP.changed(VITALITY.changed(self, 0), 0)

    def cut_by(self, injury: campaign.Injury) -> dict[str, int]:
        if not isinstance(injury, Injury) or injury.healed_at is not None:
            return {}
        # With no record, a pool that stands at its lowered maximum is taken to have been cut to it.
        likely = {pool: injury.number for pool in LOWERED if not pool.missing(self)}
        cut = likely if injury.cut is None else {pool: injury.cut_from(pool) for pool in POOLS}
        return {pool.key: amount for pool, amount in cut.items() if amount and pool.tracked(self)}

    def with_losses_recorded(self, before: Self, injuries: Iterable[Injury]) -> Self:
        """Record in these injuries' `cut` the points that the pools have lost since `before`."""
        lost = {pool: max(pool.current(before) - pool.current(self), 0) for pool in LOWERED}
        sheet, keys = self, {injury.id for injury in injuries}
        for injury in (injury for injury in self.injuries if injury.id in keys):
            cut = {}
            for pool in LOWERED:
                share = min(lost[pool], max(injury.number - injury.cut_from(pool), 0))
                cut[pool.key], lost[pool] = injury.cut_from(pool) + share, lost[pool] - share
            sheet = sheet.with_injury(injury.replace(cut=cut))
        return sheet

    def in_tier(self, tier: Tier) -> list[Injury]:
        return [injury for injury in self.injuries if injury.tier == tier]


class Rest(campaign.Work):
    """One character's rest. They are its only worker, and its patient."""

    is_rest: ClassVar[bool] = True

    kind: RestKind


class Campaign(campaign.Campaign):
    options: Options = Field(default_factory=Options)
    party: tuple[Sheet, ...] = ()
    outsiders: tuple[Healer, ...] = ()
    work: tuple[Rest, ...] = ()


Carer: TypeAlias = Sheet | Healer
WorkingCampaign: TypeAlias = working_campaign.WorkingCampaign[Campaign, Sheet, Options]
