"""The icons that Sawbones can draw, and the one that a name suggests."""

import re
from enum import StrEnum, auto
from functools import lru_cache

from tracker.engine.base.accents import unaccented


class Icon(StrEnum):
    """Campaigns and rulebooks store these values, so none is ever renamed."""

    SKULL = auto()
    FIRE = auto()
    FROST = auto()
    POISON = auto()
    FEVER = auto()
    DISEASE = auto()
    BLOOD = auto()
    BONE = auto()
    BRAIN = auto()
    LUNGS = auto()
    BLIND = auto()
    DEAF = auto()
    TOOTH = auto()
    HEART = auto()
    FEAR = auto()
    BOUND = auto()
    GRIP = auto()
    FALLEN = auto()
    STUNNED = auto()
    SLEEP = auto()
    TIRED = auto()
    HUNGER = auto()
    STONE = auto()
    HIDDEN = auto()
    MAGIC = auto()
    SLOW = auto()
    CRUTCH = auto()
    BANDAGE = auto()
    STABLE = auto()
    SCAR = auto()
    SHIELD = auto()
    INJURY = auto()
    CONDITION = auto()
    CARE = auto()
    REST = auto()
    ADVANCE = auto()
    NEXT = auto()
    TURN = auto()
    DONE = auto()
    FIT = auto()
    FLAG = auto()
    ADD = auto()
    REMOVE = auto()
    CLOSE = auto()
    BACK = auto()
    SEARCH = auto()
    DICE = auto()
    REMINDER = auto()
    NOTE = auto()
    SECRET = auto()
    CLOCK = auto()
    WARNING = auto()
    VEHICLE = auto()
    TOOLS = auto()
    PRINT = auto()
    BOOK = auto()
    PERSON = auto()


_WORD_STARTS = {
    Icon.SKULL: "dying|dead|death|mortal|lethal|fatal|doom",
    Icon.FIRE: "burn|fire|flame|ablaze|scald|scorch|sear",
    Icon.FROST: "frost|froz|freez|cold|chill|hypotherm",
    Icon.POISON: "poison|venom|toxi|acid|drunk|drugged",
    Icon.FEVER: "fever|heatstroke|sunstroke",
    Icon.DISEASE: "disease|plague|pox|infect|sick|illness|rot$|rotting|fester|gangren|sepsis|flux|nause|lockjaw",
    Icon.BLOOD: "bleed|blood|arter|haemorrh|hemorrh",
    Icon.BONE: "broke|break$|fractur|crack|shatter|crush|bone|rib$|ribs$",
    Icon.BRAIN: "concuss|concentrat|brain|skull|mad$|madness|confus|trauma|stress",
    Icon.LUNGS: "lung|winded|chok|suffocat|drown|breath|cough|pneumon|windpipe",
    Icon.BLIND: "blind|eye$|eyes$",
    Icon.DEAF: "deaf|ear$|ears$|eardrum",
    Icon.TOOTH: "tooth|teeth|jaw|bite|bitten",
    Icon.HEART: "charm|heart",
    Icon.FEAR: "fright|fear|afraid|terrif|panic|shaken|haunt",
    Icon.BOUND: "restrain|bound$|shackl|paraly|held$|entangl",
    Icon.GRIP: "grappl|grabbed|pinned|fight",
    Icon.FALLEN: "prone|fallen|tripped",
    Icon.STUNNED: "stun|daze|shock|lightning|incapacit",
    Icon.SLEEP: "unconscious|sleep|knocked",
    Icon.TIRED: "exhaust|fatigue|tired|weary|weak|drain",
    Icon.HUNGER: "hunger|hungr|starv|depriv|thirst",
    Icon.STONE: "petrif|stone",
    Icon.HIDDEN: "invisib|hidden|hiding",
    Icon.MAGIC: "curse|hex$|hexed|bless|spell|enchant",
    Icon.SLOW: "slow",
    Icon.CRUTCH: "sprain|twist|wrench|limp|lame$|dislocat|torn|pulled",
    Icon.BANDAGE: "cut|gash|slash|stab$|stabbed|scratch|graze|lacerat|pierc|punctur|arrow|sever$|severed",
    Icon.STABLE: "stable|stabili",
    Icon.SCAR: "scar$|scars$|scarred",
    Icon.SHIELD: "armor|armour|shield|cover|guard|brace",
}
"""How the words that suggest each icon start. A `$` ends the word. The first icon that fits is taken."""

FOR_AILMENTS = (Icon.INJURY, Icon.CONDITION, *_WORD_STARTS)
"""Those that the GM may choose for an injury or a condition."""


@lru_cache(maxsize=1024)
def icon_for(name: str, otherwise: Icon) -> Icon:
    """The icon that the name of an injury or condition suggests."""
    words = [f"{word}$" for word in re.findall(r"\w+", unaccented(name))]
    fitting = (
        icon
        for icon, starts in _WORD_STARTS.items()
        if any(word.startswith(tuple(starts.split("|"))) for word in words)
    )
    return next(fitting, otherwise)
