"""A soldier's sheet: body, training and gear."""

from collections import Counter
from itertools import count
from typing import Annotated, ClassVar, Self, TypeVar

from pydantic import BeforeValidator, Field, model_validator

from tracker.engine.api.pool import FieldPool
from tracker.engine.base.values import (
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
from tracker.engine.forms.fields import Shown
from tracker.engine.model import campaign
from tracker.engine.model.countdown import RUNS
from tracker.engine.model.privacy import players_see
from tracker.engine.model.tracked import Condition

ENGINEER_IN_WORDS: dict[str, Json] = {"no": None, "yes": {}, "quick repair": {"quick_repair": True}}

LEAVE_KIND = "r_and_r"
HITS = FieldPool("hits", "HITS", ("HP", "Health"))

_LOCKS = Shown("Locked item types", "words", imported=False)

ByDamageType = Annotated[dict[Name, Whole], Field(max_length=MAX_COUNT)]


@players_see("suppressed")
class Bane(Model):
    suppressed: Annotated[Flag, Shown("Its Bane is suppressed", "flag", imported=False)] = False


class Wound(Bane, campaign.Injury):
    """Its `effect` is its Bane."""


@players_see("tier rank")
class Medic(Model):
    tier: Whole = 1
    rank: Whole = 0


@players_see("quick_repair")
class Engineer(Model):
    quick_repair: Flag = False


def _from_roster(given: Json) -> Json:
    return ENGINEER_IN_WORDS.get(given, given) if isinstance(given, str) else given


@players_see("medic engineer")
class Training(Model):
    medic: Medic | None = None
    engineer: Annotated[Engineer | None, BeforeValidator(_from_roster)] = None


class Gear(campaign.Named):
    id: Annotated[str, Field(max_length=40)] = ""
    """Gear that comes without one is given one when its sheet is revised."""


GearT = TypeVar("GearT", bound=Gear)


@players_see("dr lost")
class Armor(Gear):
    dr: ByDamageType = {}
    """The maximum DR against each damage type."""
    lost: ByDamageType = {}
    """The DR lost. Damage types that have lost none are left out."""

    def current(self, damage_type: str) -> int:
        return self.dr[damage_type] - self.lost.get(damage_type, 0)

    def with_current(self, damage_type: str, dr: int) -> Self:
        """With that DR, kept between none and the maximum."""
        maximum = self.dr[damage_type]
        lost = {**self.lost, damage_type: maximum - min(max(dr, 0), maximum)}
        return self.replace(lost={kind: amount for kind, amount in lost.items() if amount})

    def rated_for(self, damage_type: str) -> str | None:
        """That damage type as this armor spells it, if it has DR against it."""
        return next((kind for kind in self.dr if kind.casefold() == damage_type.casefold()), None)


@players_see("quality accuracy familiarity accessories")
class WeaponStats(Model):
    quality: Annotated[Number, Shown("Quality", "number")] = 0
    accuracy: Annotated[Number, Shown("Accuracy %", "number")] = 0
    familiarity: Annotated[Number, Shown("Familiarity", "number")] = 0
    accessories: Annotated[Names, Shown("Accessories", "words")] = ()


class Weapon(WeaponStats, Gear):
    pass


@players_see("attribute by")
class Reduction(Model):
    attribute: Name
    by: Positive = 1

    def __str__(self) -> str:
        return f"{self.attribute} −{self.by}"


def name_as_inputs(given: Json) -> Json:
    return {"name": given} if isinstance(given, str) else given


@players_see(
    "max_hits hits fresh treated_at patched exhaustion psych willpower harmony conditions reductions",
    "locks armor weapons",
)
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
    conditions: Annotated[Names | None, Shown("Conditions", "words", ("Condition",)), Field(exclude=True)] = (
        None
    )
    """Input only: names from a step, a roster or a format 1 file, which replace `active_conditions`."""
    reductions: Annotated[tuple[Reduction, ...], Field(max_length=MAX_COUNT)] = ()
    locks: Annotated[tuple[Name, ...], Field(max_length=MAX_LIST), _LOCKS] = ()
    """The item types that this soldier cannot have again until a Lockdown has passed."""
    armor: Annotated[tuple[Armor, ...], Field(max_length=MAX_COUNT)] = ()
    weapons: Annotated[
        tuple[Annotated[Weapon, BeforeValidator(name_as_inputs)], ...], Field(max_length=MAX_COUNT)
    ] = ()

    @model_validator(mode="after")
    def _with_conditions_named(self) -> Self:
        """Turn `conditions` into `active_conditions`. Existing ones are kept, and new ones last until R&R."""
        if self.conditions is None:
            return self
        had = {condition.name.casefold(): condition for condition in self.active_conditions}
        taken = {condition.id for condition in self.active_conditions}
        ids = (key for number in count(1) if (key := f"condition.{self.id[:24]}.{number}") not in taken)
        named = [
            had.pop(name.casefold())
            if name.casefold() in had
            else Condition(id=next(ids), name=name, ends_with=LEAVE_KIND)
            for name in self.conditions
        ]
        asking = tuple(
            reminder
            for reminder in self.reminders
            if reminder.condition is None or reminder.condition.name.casefold() not in had
        )
        return self.replace(conditions=None, active_conditions=tuple(named), reminders=asking)

    @property
    def until_leave(self) -> list[Condition]:
        """The conditions that R&R ends."""
        return [
            condition for condition in self.active_conditions if condition.ends_with or not condition.outlasts
        ]

    @property
    def missing(self) -> int:
        return HITS.missing(self)

    @property
    def triage(self) -> tuple[float, int, str, str]:
        """A sort key that puts the worst hurt first, and does not depend on the party's order."""
        return self.hits / max(HITS.maximum(self), 1), -len(self.injuries), self.name, self.id

    @property
    def dr_lost(self) -> int:
        return sum(sum(armor.lost.values()) for armor in self.armor)

    def dr(self) -> dict[str, int]:
        """The current DR against each damage type, of all the soldier's armor together."""
        spelling, total = dict[str, str](), Counter[str]()
        for armor in self.armor:
            total.update(
                {spelling.setdefault(kind.casefold(), kind): armor.current(kind) for kind in armor.dr}
            )
        return total

    def dr_against(self, damage_type: str) -> int:
        return sum(armor.current(kind) for armor in self.armor if (kind := armor.rated_for(damage_type)))

    def with_fresh_capped(self) -> Self:
        """Limit fresh damage to the HITS that are missing, after HITS rise or their maximum falls."""
        return self.replace(fresh=max(self.missing, 0)) if self.fresh and self.fresh > self.missing else self

    def locked(self, item_type: str) -> bool:
        return any(lock.casefold() == item_type.casefold() for lock in self.locks)

    def with_armor(self, armor: Armor) -> Self:
        return self.replace(armor=tuple(armor if other.id == armor.id else other for other in self.armor))

    def with_weapon(self, weapon: Weapon) -> Self:
        return self.replace(
            weapons=tuple(weapon if other.id == weapon.id else other for other in self.weapons)
        )
