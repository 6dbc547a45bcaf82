"""What a table can rule otherwise in Days of Rest."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from tracker.engine import campaign
from tracker.engine.house_rules import HouseRule
from tracker.engine.values import Flag, Names, Positive

MinorRule: TypeAlias = Literal["by_end", "flat"]

_MINOR_RULES = (("by_end", "a few HP a day"), ("flat", "in a fixed time"))
_STATUSES = ("Healthy", "Hurt", "Wounded", "Badly wounded", "Near death")


class Options(campaign.Options):
    minor_rule: Annotated[
        MinorRule, HouseRule("Minor injuries", "Minor injuries heal {}", "choice", _MINOR_RULES, first=True)
    ] = "by_end"
    scratch_restarts: Annotated[Flag, HouseRule("Setbacks", "A scratch restarts healing too", "flag")] = True
    serious_from: Annotated[Positive, HouseRule("Setbacks", "Seriously wounded means {} levels or more")] = 2
    status_names: Annotated[
        Names, Field(min_length=2), HouseRule("Wounds", "From healthy down: {}", "words")
    ] = _STATUSES

    def status(self, levels: int) -> str:
        """The name for so many levels below healthy. The last name serves for all that lie beyond it."""
        return self.status_names[min(levels, len(self.status_names) - 1)]
