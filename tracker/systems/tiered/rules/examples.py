"""The injuries that the game gives as examples of each tier."""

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


def tiers_of(name: str) -> list[Tier]:
    """The tiers for which the game gives this as an example, the mildest first."""
    typed = name.strip().casefold()
    return [tier for tier, names in EXAMPLES.items() if typed in map(str.casefold, names)]
