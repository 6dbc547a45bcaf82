"""What a Three Tiers campaign holds."""

from collections.abc import Iterable
from typing import Annotated, ClassVar, Literal, Self, TypeAlias

from pydantic import AfterValidator, Field

from tracker.engine import campaign, game
from tracker.engine.dice import Dice
from tracker.engine.durations import DAY, HOUR
from tracker.engine.inputs import Duration
from tracker.engine.values import MAX_INJURIES, Flag, Instant, Label, Model, Names, Positive, Whole

Tier: TypeAlias = Literal["trivial", "harmful", "grave"]
Pool: TypeAlias = Literal["vitality", "sp", "chance", "guard"]
RestKind: TypeAlias = Literal["light_rest", "full_rest"]

NUMBER: dict[Tier, int] = {"trivial": 1, "harmful": 2, "grave": 3}
NEXT_TIER: dict[Tier, Tier] = {"trivial": "harmful", "harmful": "grave"}
POOLS: dict[Pool, str] = {"vitality": "Vitality", "sp": "SP", "chance": "Chance", "guard": "Guard"}
LOWERED: tuple[Pool, ...] = ("vitality", "sp")
"""The pools whose maxima injuries lower."""

MERGE_AT = 5
RESTS_TO_HEAL = 3
SHORTEST_GAP = 8 * HOUR
LONGEST_GAP = DAY

Rests = Annotated[Whole, Field(le=RESTS_TO_HEAL)]


class Injury(campaign.Injury):
    tier: Tier
    source: Label = ""
    merged_from: Names = ()
    suffered_at: Instant
    since: Instant
    """When it came to be in this tier."""
    week_ends: Instant | None = None
    """Kept when it is treated, so that a correction can take the treatment back."""
    treated: Flag = False
    rests_saved: Whole = 0
    rests: Rests = 0
    """Full Rests in a row, unless `rest_by` has passed. See `rests_at`."""
    rest_by: Instant | None = None
    counted_at: Instant | None = None
    """The end of the last Full Rest that counted."""
    first_tier: Tier | None = None
    """The tier in which it was suffered, once it has left it."""
    cut: dict[Pool, Whole] | None = None
    """What was lost to the maxima that it lowered. None in a file that kept no record."""

    @property
    def number(self) -> int:
        return NUMBER[self.tier]

    @property
    def worsens_at(self) -> int | None:
        return None if self.treated else self.week_ends

    @property
    def rests_needed(self) -> int:
        return max(RESTS_TO_HEAL - self.rests_saved, 1)

    def rests_at(self, now: int) -> int:
        """Full Rests in a row. The run is over once the next one is more than a day late."""
        return self.rests if self.rest_by is not None and now <= self.rest_by else 0

    def rests_left(self, now: int) -> int:
        return max(self.rests_needed - self.rests_at(now), 1)

    def unrested(self) -> Self:
        return self.but(rests=0, rest_by=None, counted_at=None)

    def shifted(self, by: int) -> Self:
        times = ("suffered_at", "since", "week_ends", "rest_by", "counted_at")
        return self.but(**{key: at + by for key in times if (at := getattr(self, key)) is not None})


class Training(Model):
    """What the Heal action asks of a healer."""

    level: Positive = 1
    exp: Whole | None = None
    """None follows the level."""

    @property
    def exp_in_force(self) -> int:
        # Ruling: the text never defines EXP, but every row of its table fits this.
        return max(1, self.level // 2) if self.exp is None else self.exp

    @property
    def threshold(self) -> int:
        return 10 + self.exp_in_force + self.level // 2

    @property
    def healing_dice(self) -> Dice:
        """2d6, and one die more at levels 4, 7, 10 and 13."""
        return Dice(min(2 + (self.level - 1) // 3, 6), 6)


class Healer(Training, campaign.Outsider):
    pass


class Sheet(Training, campaign.Character):
    """Its maxima are those before injuries. A pool with no maximum is not tracked."""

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
    unconscious: Flag = False

    @property
    def penalty(self) -> int:
        return -sum(injury.number for injury in self.injuries)

    @property
    def pools(self) -> list[Pool]:
        """Those that are tracked."""
        return [pool for pool in POOLS if self.unhurt_maximum(pool) is not None]

    def unhurt_maximum(self, pool: Pool) -> int | None:
        maximum: int | None = getattr(self, f"max_{pool}")
        return maximum

    def maximum(self, pool: Pool) -> int:
        """After injuries, which lower Vitality and SP."""
        lowered_by = self.penalty if pool in LOWERED else 0
        return max((self.unhurt_maximum(pool) or 0) + lowered_by, 0)

    def current(self, pool: Pool) -> int:
        return getattr(self, pool) or 0

    def missing(self, pool: Pool) -> int:
        return self.maximum(pool) - self.current(pool)

    def changed(self, pool: Pool, by: int) -> Self:
        """With that much more in the pool, kept between 0 and its maximum."""
        if self.unhurt_maximum(pool) is None:
            return self
        return self.but(**{pool: max(min(self.current(pool) + by, self.maximum(pool)), 0)})

    def clamped(self) -> Self:
        return self.changed("vitality", 0).changed("sp", 0)

    def cut_by(self, injury: campaign.Injury) -> dict[str, int]:
        if not isinstance(injury, Injury) or injury.healed_at is not None:
            return {}
        # With no record, a pool that stands at its lowered maximum is taken to have been cut to it.
        likely = {pool: injury.number for pool in LOWERED if not self.missing(pool)}
        cut = likely if injury.cut is None else injury.cut
        return {pool: amount for pool, amount in cut.items() if amount and pool in self.pools}

    def charged(self, before: Self, injuries: Iterable[Injury]) -> Self:
        """With what its pools have lost since `before` put down to these injuries."""
        lost = {pool: max(before.current(pool) - self.current(pool), 0) for pool in LOWERED}
        sheet, keys = self, {injury.id for injury in injuries}
        for injury in (one for one in self.injuries if one.id in keys):
            cut = dict(injury.cut or {})
            for pool in LOWERED:
                share = min(lost[pool], max(injury.number - cut.get(pool, 0), 0))
                cut[pool], lost[pool] = cut.get(pool, 0) + share, lost[pool] - share
            sheet = sheet.with_injury(injury.but(cut=cut))
        return sheet

    def in_tier(self, tier: Tier) -> list[Injury]:
        return [injury for injury in self.injuries if injury.tier == tier]


class Rest(campaign.Work):
    """One character's rest. They are its only worker, and its patient."""

    is_rest: ClassVar[bool] = True

    kind: RestKind


def _within_a_day(seconds: int) -> int:
    if seconds > DAY:
        raise ValueError("A rest can take a day at most.")
    return seconds


RestLength = Annotated[Duration, AfterValidator(_within_a_day)]


class Options(campaign.Options):
    failed_heal_costs_sp: Flag = True
    revive_at_zero: Flag = True
    heal_tends_injuries: Flag = False
    full_rest_restores_guard_and_sp: Flag = True
    healing_returns_vitality: Flag = True
    light_rest_takes: RestLength = HOUR
    full_rest_takes: RestLength = 8 * HOUR

    def length_of(self, kind: RestKind) -> int:
        return self.full_rest_takes if kind == "full_rest" else self.light_rest_takes


class Campaign(campaign.Campaign):
    options: Options = Field(default_factory=Options)
    party: tuple[Sheet, ...] = ()
    outsiders: tuple[Healer, ...] = ()
    work: tuple[Rest, ...] = ()


Game: TypeAlias = game.Game[Campaign, Sheet, Options]
