"""A soldier's sheet: body, training and gear."""

from typing import Annotated, ClassVar, Self, TypeVar

from pydantic import BeforeValidator, Field

from tracker.engine import campaign
from tracker.engine.countdown import RUNS
from tracker.engine.fields import Shown
from tracker.engine.pool import Pool
from tracker.engine.values import (
    MAX_COUNT,
    MAX_INJURIES,
    MAX_LIST,
    Flag,
    Instant,
    Json,
    Model,
    Name,
    Names,
    Number,
    Positive,
    Whole,
)

FIELD_STIMS_RANK = 6
TRAUMA_SURGEON_RANK = 8
MOST_ACCURACY = 30
FULL_FAMILIARITY = 10
ENGINEER_IN_WORDS: dict[str, Json] = {"no": None, "yes": {}, "quick repair": {"quick_repair": True}}

HITS = Pool("hits", "HITS", ("HP", "Health"))

_LOCKS = Shown("Locked item types", "words", imported=False)

ByDamageType = Annotated[dict[Name, Whole], Field(max_length=MAX_COUNT)]


class Bane(Model):
    suppressed: Annotated[Flag, Shown("Its Bane is suppressed", "flag", imported=False)] = False


class Wound(Bane, campaign.Injury):
    """Its `effect` is its Bane."""


class Medic(Model):
    tier: Whole = 1
    rank: Whole = 0

    @property
    def suppresses(self) -> bool:
        return self.rank >= FIELD_STIMS_RANK

    @property
    def operates(self) -> bool:
        return self.rank >= TRAUMA_SURGEON_RANK


class Engineer(Model):
    quick_repair: Flag = False


def _from_roster(given: Json) -> Json:
    return ENGINEER_IN_WORDS.get(given, given) if isinstance(given, str) else given


class Training(Model):
    medic: Medic | None = None
    engineer: Annotated[Engineer | None, BeforeValidator(_from_roster)] = None


class Gear(campaign.Named):
    id: Annotated[str, Field(max_length=40)] = ""
    """Gear that comes without one is given one when its sheet is revised."""


GearT = TypeVar("GearT", bound=Gear)


class Armor(Gear):
    dr: ByDamageType = {}
    """The maximum."""
    lost: ByDamageType = {}
    """Only the damage types that have lost some."""

    def current(self, damage_type: str) -> int:
        return self.dr[damage_type] - self.lost.get(damage_type, 0)

    def with_current(self, damage_type: str, dr: int) -> Self:
        """With that DR, kept between none and the maximum."""
        maximum = self.dr[damage_type]
        lost = {**self.lost, damage_type: maximum - min(max(dr, 0), maximum)}
        return self.but(lost={kind: amount for kind, amount in lost.items() if amount})

    def rated_for(self, damage_type: str) -> str | None:
        """That damage type as this armor spells it, if it has DR against it."""
        return next((kind for kind in self.dr if kind.casefold() == damage_type.casefold()), None)


class WeaponStats(Model):
    quality: Annotated[Number, Shown("Quality", "number")] = 0
    accuracy: Annotated[Number, Shown("Accuracy %", "number")] = 0
    familiarity: Annotated[Number, Shown("Familiarity", "number")] = 0
    accessories: Annotated[Names, Shown("Accessories", "words")] = ()


class Weapon(WeaponStats, Gear):
    pass


class Reduction(Model):
    attribute: Name
    by: Positive = 1


def _name_alone(given: Json) -> Json:
    return {"name": given} if isinstance(given, str) else given


class Sheet(Training, campaign.Character):
    kept_by_rules: ClassVar[frozenset[str]] = campaign.Character.kept_by_rules | {"treated_at", "patched"}

    injuries: Annotated[tuple[Wound, ...], Field(max_length=MAX_INJURIES)] = ()
    healed: tuple[Wound, ...] = ()
    max_hits: Positive
    hits: Whole = 0
    fresh: Annotated[Whole, Shown("Fresh damage", "number", imported=False)] = 0
    """HITS lost since the last healing treatment. Never more than is missing."""
    treated_at: Annotated[Instant | None, RUNS] = None
    patched: Flag = False
    """Has had a Stim Break, and since then no harm, Lockdown or R&R."""
    exhaustion: Annotated[Whole, Shown("Exhaustion", "number")] = 0
    psych: Annotated[Whole, Shown("Psych", "number")] = 0
    willpower: Annotated[Number, Shown("Willpower", "number", ("Will",))] = 0
    harmony: Annotated[Number, Shown("Harmony", "number")] = 0
    conditions: Annotated[Names, Shown("Conditions", "words", ("Condition",))] = ()
    reductions: Annotated[tuple[Reduction, ...], Field(max_length=MAX_COUNT)] = ()
    locks: Annotated[tuple[Name, ...], Field(max_length=MAX_LIST), _LOCKS] = ()
    """The item types that this soldier cannot have again until a Lockdown has passed."""
    armor: Annotated[tuple[Armor, ...], Field(max_length=MAX_COUNT)] = ()
    weapons: Annotated[
        tuple[Annotated[Weapon, BeforeValidator(_name_alone)], ...], Field(max_length=MAX_COUNT)
    ] = ()

    @property
    def missing(self) -> int:
        return HITS.missing(self)

    @property
    def triage(self) -> tuple[float, int, str, str]:
        """Sorts the worst hurt to the front, whatever the party's order."""
        return self.hits / max(HITS.maximum(self), 1), -len(self.injuries), self.name, self.id

    @property
    def dr_lost(self) -> int:
        return sum(sum(armor.lost.values()) for armor in self.armor)

    def locked(self, item_type: str) -> bool:
        return any(lock.casefold() == item_type.casefold() for lock in self.locks)

    def with_armor(self, armor: Armor) -> Self:
        return self.but(armor=tuple(armor if other.id == armor.id else other for other in self.armor))

    def with_weapon(self, weapon: Weapon) -> Self:
        return self.but(weapons=tuple(weapon if other.id == weapon.id else other for other in self.weapons))
