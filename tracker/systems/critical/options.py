"""The house rules. Each default is the book's number, or our ruling where the book has none."""

from typing import Annotated

from tracker.engine.base.durations import HOUR
from tracker.engine.base.values import Flag, Label, Name, Whole
from tracker.engine.model import campaign
from tracker.engine.model.house_rules import DiceOption, SheetFormula
from tracker.engine.model.house_rules import HouseRule as Rule
from tracker.engine.model.inputs import FixedDuration
from tracker.engine.simulation.rests import RestLength

OF_SLEEPER = SheetFormula(vigor="Vigor", max_health="Max Health")
OF_CAREGIVER = SheetFormula(medicine="Medicine", first_aid="First Aid")


class Options(campaign.Options):
    bleeding_damage: Annotated[Whole, Rule("Health", "Each stack of Bleeding deals {} damage a round")] = 0

    rest_takes: Annotated[RestLength, Rule("Rest", "A rest takes {}", "duration")] = 7 * HOUR
    rest_health_per_hit: Annotated[Whole, Rule("Rest", "Each Hit of a rest restores {} Health")] = 1
    rest_health: Annotated[
        Name, OF_SLEEPER.check, Rule("Rest", "A rest restores {} Health more, whatever the roll", "formula")
    ] = "0"
    caregiver_bonus: Annotated[
        Name, OF_CAREGIVER.check, Rule("Rest", "A caregiver adds {} to the target", "formula")
    ] = "medicine"
    caregiver_rests: Annotated[Flag, Rule("Rest", "A caregiver gets their own rest too", "flag")] = False

    field_treatment_minutes: Annotated[
        DiceOption, Rule("Field Treatment", "Field Treatment takes {} minutes", "dice")
    ] = "1d6"
    field_treatment_per_hit: Annotated[
        Whole, Rule("Field Treatment", "Each Hit of Field Treatment restores {} Health")
    ] = 1
    treatable_for: Annotated[
        FixedDuration, Rule("Field Treatment", "Lost Health can be treated for {}", "duration")
    ] = HOUR
    field_treatment_penalty: Annotated[
        Whole, Rule("Field Treatment", "Treating without supplies takes {} off the target")
    ] = 10

    stabilize_ap: Annotated[Whole, Rule("Stabilization", "Stabilizing costs {} AP")] = 3
    stabilize_penalty: Annotated[
        Whole, Rule("Stabilization", "Stabilizing without supplies takes {} off the target")
    ] = 10
    stabilize_bleeding: Annotated[Whole, Rule("Stabilization", "Stabilizing removes {} Bleeding")] = 1
    stabilize_bleeding_per_hit: Annotated[
        Whole, Rule("Stabilization", "Each Hit removes {} more Bleeding")
    ] = 1
    surgery_within_hours: Annotated[
        DiceOption, Rule("Stabilization", "Surgery to survive is then needed within {} hours", "dice")
    ] = "1d6"

    treatment_minutes: Annotated[DiceOption, Rule("Treatment", "Treatment takes {} minutes", "dice")] = (
        "1d6 × 10"
    )
    advanced_treatment_hours: Annotated[
        DiceOption, Rule("Advanced Treatment", "Advanced Treatment takes {} hours", "dice")
    ] = "1d6"
    timer_runs_in_surgery: Annotated[
        Flag, Rule("Advanced Treatment", "A death timer keeps running during surgery", "flag", first=True)
    ] = True
    extraordinary_treatment_hours: Annotated[
        DiceOption, Rule("Extraordinary Treatment", "Extraordinary Treatment takes {} hours", "dice")
    ] = "1d6 × 4"

    supplies_counter: Annotated[
        Label, Rule("Supplies", "Treatment spends the party's counter {}", "name")
    ] = ""
    supplies_per_test: Annotated[Whole, Rule("Supplies", "Each test with supplies spends {}")] = 1
    supplies_wasted: Annotated[Whole, Rule("Supplies", "A Complication that uses them up spends {} more")] = 1

    def penalty_for(self, test: str) -> int:
        """What a lack of supplies takes off a First Aid test."""
        return self.stabilize_penalty if test == "stabilize" else self.field_treatment_penalty
