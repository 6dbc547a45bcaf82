"""What a table can rule otherwise in Squad Recovery."""

from typing import Annotated

from tracker.engine import campaign
from tracker.engine.house_rules import HouseRule
from tracker.engine.values import Flag


class Options(campaign.Options):
    stim_break_heals_cap: Annotated[
        Flag,
        HouseRule("Stim Break", "It heals fresh damage to its cap, even with no item", "flag", first=True),
    ] = False
    failed_customisation_costs: Annotated[
        Flag, HouseRule("Lockdown", "A failed Customisation still spends its core resource", "flag")
    ] = True
