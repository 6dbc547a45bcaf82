"""The house rules of Squad Recovery. The defaults are the book's numbers."""

from functools import partial
from typing import Annotated

from pydantic import Field

from tracker.engine.base.durations import DAY, HOUR, MINUTE, WEEK, format_duration
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import MAX_COUNT, Flag, Name, Positive, Whole
from tracker.engine.model import campaign
from tracker.engine.model.house_rules import HouseRule, SheetFormula
from tracker.engine.model.inputs import FixedDuration
from tracker.systems.squad.sheet import Medic

BY_HITS = SheetFormula(max_hits="max HITS")
BY_TIER = SheetFormula(tier="Tier")
BY_MIND = SheetFormula(willpower="Willpower", harmony="Harmony")

_OfHits = Annotated[Name, BY_HITS.check]
_OfTier = Annotated[Name, BY_TIER.check]
_OfMind = Annotated[Name, BY_MIND.check]
_Count = Annotated[Whole, Field(le=MAX_COUNT)]
_Some = Annotated[_Count, Field(ge=1)]
_Length = Annotated[FixedDuration, Field(le=365 * DAY)]

_wounds, _items, _weapons = (partial(HouseRule, rule) for rule in ("Wounds", "Items", "Weapons"))
_stim, _lockdown, _leave = (partial(HouseRule, rule) for rule in ("Stim Break", "Lockdown", "R&R"))


class Options(campaign.Options):
    suppress_rank: Annotated[Whole, _wounds("A Medic of Rank {} or more can suppress a Bane")] = 6
    surgery_rank: Annotated[Whole, _wounds("A Medic of Rank {} or more can remove a Wound")] = 8
    lockdown_wounds: Annotated[_Some, _wounds("A Lockdown removes {} of each patient's Wounds")] = 1

    medic_bonus: Annotated[_OfTier, _items("A Medic adds {} HITS to an item", "formula")] = "tier"
    hot_patch_hits: Annotated[Positive, _items("A new Hot Patch I heals {} HITS")] = 1
    kit_most_dr: Annotated[Positive, _items("A kit repairs at most {} DR")] = 3

    most_accuracy: Annotated[Whole, _weapons("Accuracy is capped at {} %")] = 30
    customisation_attempts: Annotated[
        _Count, _weapons("A weapon can have {} Customisations in a Lockdown")
    ] = 1
    customisation_gain: Annotated[Positive, _weapons("A Customisation adds {} % accuracy")] = 1
    customisation_cores: Annotated[
        Whole,
        _weapons("A Customisation costs {} core resources", for_one="A Customisation costs 1 core resource"),
    ] = 1
    failed_customisation_costs: Annotated[
        Flag, _weapons("A failed Customisation still costs its core resources", "flag")
    ] = True
    upgrade_familiarity: Annotated[Whole, _weapons("An upgrade on R&R takes Familiarity {}")] = 10
    upgrade_cores: Annotated[
        Whole,
        _weapons(
            "Each 1% of an upgrade costs {} core resources",
            for_one="Each 1% of an upgrade costs 1 core resource",
        ),
    ] = 1

    stim_break_takes: Annotated[_Length, _stim("A Stim Break takes {}", "duration")] = 5 * MINUTE
    stim_break_cap: Annotated[_OfHits, _stim("A Stim Break's cap is {}", "formula")] = "up(max_hits / 4)"
    stim_break_medic_cap: Annotated[_OfHits, _stim("With a Medic, its cap is {}", "formula")] = (
        "up(max_hits / 3)"
    )
    stim_break_heals_cap: Annotated[
        Flag, _stim("A Stim Break heals fresh damage to its cap, even with no item", "flag", first=True)
    ] = False
    stim_break_items: Annotated[_Count, _stim("A soldier can have {} consumables in a Stim Break")] = 1
    stim_break_patients: Annotated[_OfTier, _stim("A Medic treats {} people", "formula")] = "1 + tier"
    stim_break_banes: Annotated[_Count, _stim("A Medic suppresses {} Banes in a Stim Break")] = 1
    stim_break_dr: Annotated[Whole, _stim("An Engineer repairs {} DR in a Stim Break")] = 1
    stim_break_quick_repair: Annotated[Whole, _stim("Quick Repair adds {} DR in a Stim Break")] = 1
    stim_break_armors: Annotated[_Some, _stim("An Engineer can work on {} pieces of armor")] = 1

    lockdown_takes: Annotated[_Length, _lockdown("A Lockdown takes at least {}", "duration")] = 6 * HOUR
    lockdown_longest: Annotated[_Length, _lockdown("A Lockdown takes at most {}", "duration")] = 8 * HOUR
    lockdown_cap: Annotated[_OfHits, _lockdown("A Lockdown's cap is {}", "formula")] = "up(max_hits / 2)"
    lockdown_rest_hits: Annotated[Whole, _lockdown("Sleep restores {} HITS")] = 2
    lockdown_exhaustion: Annotated[Whole, _lockdown("Sleep removes {} Exhaustion")] = 1
    lockdown_items: Annotated[_Count, _lockdown("A soldier can have {} consumables in a Lockdown")] = 4
    patient_takes: Annotated[_Length, _lockdown("A Medic takes {} for each patient", "duration")] = HOUR
    medic_hits: Annotated[Whole, _lockdown("A Medic restores {} HITS by hand")] = 3
    medic_exhaustion: Annotated[Whole, _lockdown("A Medic removes {} more Exhaustion")] = 1
    lockdown_dr: Annotated[Whole, _lockdown("An Engineer repairs {} DR in a Lockdown")] = 6
    lockdown_quick_repair: Annotated[Whole, _lockdown("Quick Repair adds {} DR in a Lockdown")] = 3
    weapon_takes: Annotated[_Length, _lockdown("An Engineer takes {} for each weapon", "duration")] = HOUR

    r_and_r_takes: Annotated[_Length, _leave("R&R usually takes {}", "duration")] = WEEK
    r_and_r_shortest: Annotated[_Length, _leave("R&R takes at least {}", "duration")] = DAY
    r_and_r_psych: Annotated[_OfMind, _leave("Psych falls by {}", "formula")] = "willpower + harmony"
    least_psych: Annotated[Whole, _leave("Psych falls no lower than {}")] = 0

    def check(self) -> None:
        longest = "the longest Lockdown", self.lockdown_longest
        limits = (
            ("lockdown_takes", "The shortest Lockdown", *longest),
            ("patient_takes", "A Medic's time for a patient", *longest),
            ("weapon_takes", "An Engineer's time for a weapon", *longest),
            ("r_and_r_shortest", "The shortest R&R", "the usual R&R", self.r_and_r_takes),
        )
        for key, what, limit, most in limits:
            if (length := getattr(self, key)) > most:
                reason = f"{what} ({format_duration(length)}) would be longer than {limit} ({format_duration(most)})."
                raise Refusal(f"{reason} Shorten the one, or lengthen the other.", key)

    def suppresses(self, medic: Medic | None) -> bool:
        return medic is not None and medic.rank >= self.suppress_rank

    def operates(self, medic: Medic | None) -> bool:
        return medic is not None and medic.rank >= self.surgery_rank
