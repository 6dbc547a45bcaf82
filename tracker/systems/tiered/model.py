"""What a Three Tiers campaign holds."""

from collections.abc import Iterable, Iterator
from typing import Annotated, ClassVar, Literal, Self, TypeAlias

from pydantic import Field

from tracker.engine import campaign, game
from tracker.engine.countdown import RUNS, Running
from tracker.engine.dice import Dice
from tracker.engine.display import Event
from tracker.engine.fields import Shown
from tracker.engine.pool import Pool
from tracker.engine.values import MAX_INJURIES, Flag, Instant, Label, Model, Names, Positive, Whole
from tracker.systems.tiered.options import RESTS_TO_HEAL, Options, RestKind

Tier: TypeAlias = Literal["trivial", "harmful", "grave"]

NUMBER: dict[Tier, int] = {"trivial": 1, "harmful": 2, "grave": 3}
NEXT_TIER: dict[Tier, Tier] = {"trivial": "harmful", "harmful": "grave"}
SOURCES = ("Injured Effect", "Complication", "Hazard", "Lethal Blow")

VITALITY = Pool("vitality", "Vitality", ("Vit", "HP", "Health"), lowered_by=lambda sheet: -sheet.penalty)
SP = Pool("sp", "SP", ("Stamina",), optional=True, lowered_by=VITALITY.lowered_by)
CHANCE = Pool("chance", "Chance", optional=True)
GUARD = Pool("guard", "Guard", optional=True)
POOLS = (VITALITY, SP, CHANCE, GUARD)
LOWERED = (VITALITY, SP)


Rests = Annotated[Whole, Field(le=RESTS_TO_HEAL)]


class Traits(Model):
    """What an injury, the step that inflicts it and its correction all hold."""

    tier: Annotated[Tier, Shown("Tier", "choice", ("Severity",), choices=tuple(NUMBER))]
    source: Annotated[Label, Shown("Source", aliases=("Cause",), choices=SOURCES)] = ""
    treated: Annotated[Flag, Shown("Treated", "flag", imported=False)] = False
    rests: Rests = 0
    """Full Rests in a row, unless `rest_by` has passed. See `Injury.rests_at`."""


class Injury(Traits, campaign.Injury):
    merged_from: Names = ()
    suffered_at: Running
    since: Running
    """When it came to be in this tier."""
    week_ends: Annotated[Instant | None, RUNS] = None
    """Kept when it is treated, so that a correction can take the treatment back."""
    rests_saved: Whole = 0
    rest_by: Annotated[Instant | None, RUNS] = None
    counted_at: Annotated[Instant | None, RUNS] = None
    """The end of the last Full Rest that counted."""
    first_tier: Tier | None = None
    """The tier in which it was suffered, once it has left it."""
    cut: dict[Literal["vitality", "sp", "chance", "guard"], Whole] | None = None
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

    def cut_from(self, pool: Pool) -> int:
        return sum(amount for key, amount in (self.cut or {}).items() if key == pool.key)

    def events(self) -> Iterator[Event]:
        if self.worsens_at is not None and self.tier == "grave":
            yield Event(self.worsens_at, "deadline", f"{self.name} may cripple or kill", self.id)
        elif self.worsens_at is not None:
            text = f"{self.name} becomes {NEXT_TIER[self.tier].title()}"
            yield Event(self.worsens_at, "worsening", text, self.id)


class Training(Model):
    """What the Heal action asks of a healer."""

    level: Annotated[Positive, Shown("Level", "number", ("Lvl", "Lv"))] = 1
    exp: Annotated[Whole | None, Shown("EXP", "number", hint="by level")] = None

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
    unconscious: Annotated[Flag, Shown("Unconscious", "flag")] = False

    @property
    def penalty(self) -> int:
        return -sum(injury.number for injury in self.injuries)

    @property
    def pools(self) -> list[Pool]:
        """Those that are tracked."""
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

    def charged(self, before: Self, injuries: Iterable[Injury]) -> Self:
        """With what its pools have lost since `before` put down to these injuries."""
        lost = {pool: max(pool.current(before) - pool.current(self), 0) for pool in LOWERED}
        sheet, keys = self, {injury.id for injury in injuries}
        for injury in (one for one in self.injuries if one.id in keys):
            cut = {}
            for pool in LOWERED:
                share = min(lost[pool], max(injury.number - injury.cut_from(pool), 0))
                cut[pool.key], lost[pool] = injury.cut_from(pool) + share, lost[pool] - share
            sheet = sheet.with_injury(injury.but(cut=cut))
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


Game: TypeAlias = game.Game[Campaign, Sheet, Options]
