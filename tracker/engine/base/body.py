"""The regions of the figure, and which of them some words mean. A side is never guessed."""

import re
from collections.abc import Iterable
from enum import StrEnum
from functools import lru_cache

from tracker.engine.base.accents import unaccented


class Region(StrEnum):
    """Each value is the id of a path in `resources/body.svg`. Left and right are the character's own."""

    HEAD = "head"
    NECK = "neck"
    CHEST = "chest"
    ABDOMEN = "abdomen"
    PELVIS = "pelvis"
    LEFT_UPPER_ARM = "left_upper_arm"
    LEFT_FOREARM = "left_forearm"
    LEFT_HAND = "left_hand"
    RIGHT_UPPER_ARM = "right_upper_arm"
    RIGHT_FOREARM = "right_forearm"
    RIGHT_HAND = "right_hand"
    LEFT_THIGH = "left_thigh"
    LEFT_SHIN = "left_shin"
    LEFT_FOOT = "left_foot"
    RIGHT_THIGH = "right_thigh"
    RIGHT_SHIN = "right_shin"
    RIGHT_FOOT = "right_foot"

    @property
    def label(self) -> str:
        """`Left upper arm`. As a location, it reads back as this region alone."""
        return self.replace("_", " ").capitalize()

    @property
    def side(self) -> str:
        """`left`, `right`, or nothing for a region on the middle line."""
        side, _, part = self.partition("_")
        return side if part else ""

    @property
    def part(self) -> str:
        """The region without its side: `upper_arm`."""
        return self.removeprefix(f"{self.side}_")


_WORDS_FOR_PARTS = {
    "head": (
        "head, skull, scalp, brain, face, facial, forehead, brow, eyebrow, temple, eye, ear, eardrum, nose, cheek, "
        "cheekbone, jaw, chin, mouth, lip, tongue, tooth, teeth, concussion, concussed"
    ),
    "neck": "neck, throat, windpipe, larynx, jugular, nape, whiplash",
    "chest": (
        "chest, rib, ribcage, lung, heart, breast, breastbone, sternum, thorax, collarbone, collar bone, clavicle, "
        "shoulder blade, back, upper back, upper torso, upper body"
    ),
    "abdomen": (
        "abdomen, abdominal, belly, gut, stomach, bowel, intestine, liver, kidney, spleen, flank, waist, midriff, "
        "lower back, lower torso, disembowelled, disemboweled"
    ),
    "chest abdomen": "torso, trunk, spine, spinal, backbone",
    "pelvis": "pelvis, pelvic, hip, groin, buttock, tailbone, bladder",
    "upper_arm": "upper arm, shoulder, bicep, tricep, humerus, armpit",
    "forearm": "forearm, lower arm, elbow, ulna",
    "upper_arm forearm": "arm",
    "hand": "hand, wrist, finger, thumb, palm, knuckle, fist",
    "thigh": "thigh, upper leg, femur, hamstring",
    "shin": "shin, lower leg, calf, calves, knee, kneecap, tibia, fibula",
    "thigh shin": "leg",
    "foot": "foot, feet, ankle, heel, toe, achilles",
}
_PARTS = {word: parts.split() for parts, words in _WORDS_FOR_PARTS.items() for word in words.split(", ")}
_SIDES = {
    **dict.fromkeys(("left", "l", "lt"), frozenset({"left"})),
    **dict.fromkeys(("right", "r", "rt"), frozenset({"right"})),
    "both": frozenset({"left", "right"}),
}
_LONGEST_FIRST = "|".join(sorted(_PARTS, key=len, reverse=True))
_MENTION = re.compile(rf"\b(?:({_LONGEST_FIRST})s?|({'|'.join(_SIDES)}))\b")
_NO_PLACE = re.compile(r"\b(?:back of|(?:right|left) (?:through|for|by|behind|in|on|to|with))\b")
"""Phrases in which the word for a part or a side means something else: `back of the head`, `right through`."""


def _mentions(text: str) -> list[tuple[list[str], frozenset[str]]]:
    """Each part of the body that the text names, with the sides that it gives for that part."""
    words = " ".join(re.findall(r"[\w']+", unaccented(text).replace("_", " ")))
    words = re.sub(r"\b(upper|lower) (left|right)\b", r"\2 \1", _NO_PLACE.sub("", words))
    found = [(match[1], match[2]) for match in _MENTION.finditer(words)]
    if found and found[0][0] and found[-1][1]:  # the side follows its part: `arm (left)`
        found.reverse()
    mentions, sides, after_part = [], frozenset[str](), False
    for part, side in found:
        if part:
            mentions.append((_PARTS[part], sides))
        else:
            sides = _SIDES[side] if after_part else sides | _SIDES[side]
        after_part = bool(part)
    return mentions


def _regions(text: str) -> set[Region]:
    return {
        region
        for parts, sides in _mentions(text)
        for region in Region
        if region.part in parts and (not region.side or region.side in sides)
    }


@lru_cache(maxsize=1024)
def regions_of(location: str, name: str = "") -> tuple[Region, ...]:
    """Where an injury is, sorted: by its location, or else by its name. A location may give only the side."""
    found = _regions(location) or _regions(name if _mentions(location) else f"{location} {name}")
    return tuple(sorted(found))


def as_location(regions: Iterable[Region]) -> str:
    """Words that read back as just these regions."""
    return ", ".join(region.label for region in sorted(set(regions)))


def parts_named(text: str) -> frozenset[str]:
    """The `Region.part` of all that the text names, whether or not it gives a side."""
    return frozenset(part for parts, _ in _mentions(text) for part in parts)
