"""The injuries that the game gives as examples of each tier."""

from functools import cache

from tracker.engine.model.campaign import Template
from tracker.systems.tiered.options import Tier

EXAMPLES: dict[Tier, tuple[str, ...]] = {
    "trivial": (
        "Cut",
        "Graze",
        "Bruise",
        "Minor head injury",
        "Concussion",
        "Puncture wound",
        "1st-degree burn",
    ),
    "harmful": (
        "Laceration",
        "Limited fracture",
        "Dislocation",
        "Concussion",
        "Puncture wound",
        "2nd-degree burn",
    ),
    "grave": (
        "Severe fracture",
        "Amputation",
        "Loss of a sense",
        "Organ damage",
        "3rd-degree burn",
        "4th-degree burn",
        "Severe head trauma",
        "Crush injury",
        "Severe bleeding",
        "Suffocation",
        "Electrocution",
    ),
}


@cache
def example_rows() -> tuple[Template, ...]:
    """The examples as an injury table. One that is given for two tiers has the milder."""
    names = dict.fromkeys(name for names in EXAMPLES.values() for name in names)
    return tuple(Template(name=name, table="Examples", inputs={"tier": tiers_of(name)[0]}) for name in names)


def tiers_of(name: str) -> list[Tier]:
    """The tiers for which the game gives this as an example, the mildest first."""
    typed = name.strip().casefold()
    return [tier for tier, names in EXAMPLES.items() if typed in map(str.casefold, names)]
