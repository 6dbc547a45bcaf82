"""The house rules of Days of Rest. The defaults are the book's numbers."""

from functools import partial
from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import MAX_COUNT, Flag, Name, Names, Positive, Whole
from tracker.engine.model import campaign
from tracker.engine.model.house_rules import HouseRule, SheetFormula

MinorRule: TypeAlias = Literal["by_end", "flat"]

BY_END = SheetFormula(end="End")

_Days = Annotated[Whole, Field(le=1_000)]
_SomeDays = Annotated[_Days, Field(ge=1)]
_minor, _status, _setbacks = (
    partial(HouseRule, heading) for heading in ("Minor injuries", "Status", "Setbacks")
)
_MINOR_RULES = (("by_end", "by End, a few HP a day"), ("flat", "in a fixed time"))
_STATUSES = ("Healthy", "Hurt", "Wounded", "Badly wounded", "Near death")


class Options(campaign.Options):
    status_names: Annotated[
        Names, Field(min_length=2), HouseRule("Wounds", "From healthy down: {}", "words")
    ] = _STATUSES

    minor_rule: Annotated[MinorRule, _minor("Minor injuries heal {}", "choice", _MINOR_RULES, first=True)] = (
        "by_end"
    )
    minor_heals: Annotated[Name, BY_END.check, _minor("By End, {} HP heal at a time", "formula")] = "end / 2"
    minor_every: Annotated[_SomeDays, _minor("By End, the days of rest for that are {}")] = 1
    minor_untreated_days: Annotated[_Days, _minor("By End, untreated takes {} days longer")] = 2
    flat_days: Annotated[_SomeDays, _minor("In a fixed time, they take {} days")] = 2
    flat_untreated_days: Annotated[_Days, _minor("In a fixed time, untreated takes {} days longer")] = 3
    flat_total_days: Annotated[_Days, _minor("In a fixed time, a Total success takes {} off")] = 1

    level_days: Annotated[_SomeDays, _status("A treated level takes {} days of rest")] = 10
    untreated_days: Annotated[_Days, _status("Untreated, it takes {} days more")] = 5
    total_days: Annotated[_Days, _status("A Total success takes {} days off")] = 3
    least_days: Annotated[_SomeDays, _status("A level never takes less than {} days")] = 3
    spell_days: Annotated[_SomeDays, HouseRule("Magic and feats", "A spell takes {} days off a level")] = 3

    scratch_restarts: Annotated[Flag, _setbacks("A scratch restarts healing too", "flag")] = True
    serious_from: Annotated[Positive, _setbacks("Seriously wounded means {} levels or more")] = 2

    def check(self) -> None:
        if not BY_END.parts(self.minor_heals, lambda name: MAX_COUNT, 2):
            reason = "Minor injuries would never heal. Give at least half an HP, such as End / 4."
            raise Refusal(reason, "minor_heals")

    def status(self, levels: int) -> str:
        """The name of the status that many levels below healthy. The last name also covers any lower status."""
        return self.status_names[min(levels, len(self.status_names) - 1)]
