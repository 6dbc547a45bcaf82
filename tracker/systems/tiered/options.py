"""The house rules. Each default is the book's number, or our ruling where the book has none."""

from typing import Annotated, Literal, TypeAlias

from pydantic import AfterValidator, Field

from tracker.engine.base.durations import DAY, HOUR, WEEK
from tracker.engine.base.prose import format_in_words
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import MAX_COUNT, Flag, Name, Number, Positive, Whole
from tracker.engine.base.wording import counted
from tracker.engine.model import campaign
from tracker.engine.model.house_rules import DiceOption, SheetFormula, dice_of
from tracker.engine.model.house_rules import HouseRule as Rule
from tracker.engine.model.inputs import Elapsed, FixedDuration
from tracker.engine.simulation.rests import RestLength

Tier: TypeAlias = Literal["trivial", "harmful", "grave"]
RestKind: TypeAlias = Literal["light_rest", "full_rest"]

OF_LEVEL = SheetFormula(level="level")
OF_HEALER = SheetFormula(level="level", exp="EXP")
OF_SLEEPER = SheetFormula(level="level", exp="EXP", max_vitality="Max Vitality")


def _at_least_two(count: int) -> int:
    if count < 2:
        raise ValueError("It takes two or more injuries to merge. For no merging, give a number such as 99.")
    return count


Count = Annotated[Positive, Field(le=MAX_COUNT)]


class Options(campaign.Options):
    trivial_penalty: Annotated[Whole, Rule("Injuries", "A Trivial injury gives a penalty of {}")] = 1
    harmful_penalty: Annotated[Whole, Rule("Injuries", "A Harmful injury gives a penalty of {}")] = 2
    grave_penalty: Annotated[Whole, Rule("Injuries", "A Grave injury gives a penalty of {}")] = 3
    healing_returns_vitality: Annotated[
        Flag, Rule("Injuries", "An injury that heals gives back its number in Vitality", "flag")
    ] = True
    merge_at: Annotated[
        Number, AfterValidator(_at_least_two), Rule("Merging", "{} injuries in a tier become one of the next")
    ] = 5
    worsens_after: Annotated[
        FixedDuration, Rule("Worsening", "An untreated injury worsens after {}", "duration")
    ] = WEEK

    heal_sp: Annotated[Whole, Rule("Heal", "A Heal costs at least {} SP")] = 1
    heal_reach: Annotated[Whole, Rule("Heal", "The patient must be within {} feet")] = 5
    heal_threshold: Annotated[Name, OF_HEALER.check, Rule("Heal", "The Heal Threshold is {}", "formula")] = (
        "10 + exp + down(level / 2)"
    )
    usual_exp: Annotated[
        Name, OF_LEVEL.check, Rule("Heal", "Where a sheet gives no EXP, it is {}", "formula")
    ] = "max(1, down(level / 2))"
    heal_dice: Annotated[DiceOption, Rule("Heal", "At level 1 a healer rolls {}", "dice")] = "2d6"
    heal_die_every: Annotated[
        Positive,
        Rule("Heal", "A healer gains a die every {} levels", for_one="A healer gains a die every level"),
    ] = 3
    heal_most_dice: Annotated[Count, Rule("Heal", "A healer rolls {} dice at most")] = 6
    heal_tends_injuries: Annotated[
        Flag,
        Rule(
            "Heal", "A successful Heal also treats injuries, so that they do not worsen", "flag", first=True
        ),
    ] = False
    failed_heal_costs_sp: Annotated[Flag, Rule("Heal", "A failed Heal still costs its SP", "flag")] = True
    revive_at_zero: Annotated[Flag, Rule("Heal", "Heal works on someone at 0 Vitality", "flag")] = True

    care_saves_rests: Annotated[Count, Rule("Tending", "Professional care saves {} of the Full Rests")] = 1
    fewest_rests: Annotated[Count, Rule("Tending", "With any care, healing still takes {} rests")] = 1

    light_rest_takes: Annotated[RestLength, Rule("Rest", "A Light Rest takes {}", "duration")] = HOUR
    light_rest_chance: Annotated[Whole, Rule("Rest", "A Light Rest gives back {} Chance")] = 1
    full_rest_takes: Annotated[RestLength, Rule("Rest", "A Full Rest takes {}", "duration")] = 8 * HOUR
    full_rest_vitality: Annotated[
        Name, OF_SLEEPER.check, Rule("Rest", "A Full Rest gives back {} Vitality", "formula")
    ] = "0"
    full_rest_restores_guard_and_sp: Annotated[
        Flag, Rule("Rest", "A Full Rest restores Guard and SP", "flag")
    ] = True
    harmful_rests: Annotated[
        Count,
        Rule(
            "Rest",
            "{} Full Rests in a row heal a Harmful injury",
            for_one="A Full Rest heals a Harmful injury",
        ),
    ] = 3
    shortest_gap: Annotated[
        Elapsed, Rule("Rest", "A Full Rest counts from {} after the last", "duration")
    ] = 8 * HOUR
    longest_gap: Annotated[
        FixedDuration, Rule("Rest", "A run of Full Rests ends after {} without one", "duration")
    ] = DAY

    def check(self) -> None:
        if self.heal_most_dice < (number := dice_of(self.heal_dice).number):
            reason = (
                f"A healer starts with {number} dice, so the most that they roll must be {number} or more."
            )
            raise Refusal(reason, "heal_most_dice")
        if self.fewest_rests > self.harmful_rests:
            reason = f"Care would slow healing. Let it take {counted(self.harmful_rests, 'rest')} or fewer."
            raise Refusal(reason, "fewest_rests")
        if self.shortest_gap > DAY:
            raise Refusal("Nightly Full Rests would seldom count. Give a day or less.", "shortest_gap")
        if self.longest_gap < self.nightly_gap:
            least = format_in_words(self.nightly_gap)
            reason = f"Nightly Full Rests would never be in a row. Let a run last {least} or more."
            raise Refusal(reason, "longest_gap")

    @property
    def nightly_gap(self) -> int:
        """The time between nightly Full Rests, lengthened if need be so that each one counts."""
        return max(DAY - self.full_rest_takes, self.shortest_gap)

    def penalty_of(self, tier: Tier) -> int:
        return {
            "trivial": self.trivial_penalty,
            "harmful": self.harmful_penalty,
            "grave": self.grave_penalty,
        }[tier]

    def length_of(self, kind: RestKind) -> int:
        return self.full_rest_takes if kind == "full_rest" else self.light_rest_takes
