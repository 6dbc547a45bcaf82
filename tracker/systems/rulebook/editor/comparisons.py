"""A test as a list of comparisons, read from a formula and written back as one."""

import re
from collections.abc import Collection
from typing import NamedTuple

from tracker.engine.base.formulas import Names

HAS, LACKS, ROLL = "has()", "not has()", "roll()"
"""The subjects that are not names."""
YES, NO = "yes", "no"
SIGNS = {
    ">=": "is at least",
    "<=": "is at most",
    ">": "is over",
    "<": "is under",
    "=": "is exactly",
    "!=": "is not",
}
TYPED, WHOLE = "", "{}"
SHARES = {
    TYPED: "the number",
    WHOLE: "all of",
    "{} / 2": "half of",
    "{} / 3": "a third of",
    "{} / 4": "a quarter of",
    "{} / 5": "a fifth of",
    "2 * {}": "twice",
    "-{}": "minus",
}

_NAME = r"[a-z][\w.]*"
_DICE = r"[0-9]*d[0-9]+"
_HAVING = re.compile(rf"(not )?has\(({_NAME})\)")
_YES_OR_NO = re.compile(rf"(not )?({_NAME})")
_COMPARING = re.compile(rf"({_DICE}|{_NAME}(?:\({_NAME}\))?) ?([<>!]=|[<>=]) ?(.+)")
_PLAIN_VALUE = re.compile(rf"-?[0-9]+|{_DICE}|[0-9]+ [a-z]+")


class Comparison(NamedTuple):
    """Such as Damage · is at least · half of · Max Hit Points."""

    subject: str
    """The id of a value, `count(gash)`, `since(harm)`, or else `HAS`, `LACKS` or `ROLL`."""
    sign: str = ""
    """One of `SIGNS`, or `YES` or `NO` for a value that is yes or no."""
    share: str = TYPED
    other: str = ""
    """What was typed, or the id of the value or the injury that was picked."""
    dice: str = "1d100"

    @property
    def formula(self) -> str:
        if self.subject in (HAS, LACKS):
            return self.subject.replace("()", f"({self.other})")
        if self.sign in (YES, NO):
            return self.subject if self.sign == YES else f"not {self.subject}"
        subject = self.dice if self.subject == ROLL else self.subject
        return f"{subject} {self.sign} {(self.share or WHOLE).format(self.other)}"


class Comparisons(NamedTuple):
    """Comparisons of which all must hold, or with the joint `or`, any. None at all is no test."""

    parts: tuple[Comparison, ...] = ()
    joint: str = "and"

    @property
    def formula(self) -> str:
        return f" {self.joint} ".join(part.formula for part in self.parts)

    def with_part(self, place: int, part: Comparison | None) -> "Comparisons":
        """Replace or append the comparison at that place. None removes it."""
        kept = (part,) if part else ()
        return self._replace(parts=(*self.parts[:place], *kept, *self.parts[place + 1 :]))


def read_comparisons(formula: str, names: Names, flags: Collection[str]) -> Comparisons | None:
    """The comparisons of a formula that is spelt by id, or None if choices cannot say it."""
    if not (text := " ".join(formula.split())):
        return Comparisons()
    joint = "or" if " or " in text else "and"
    parts = [_read(piece, names, flags) for piece in text.split(f" {joint} ")]
    return Comparisons(tuple(filter(None, parts)), joint) if all(parts) else None


def _read(text: str, names: Names, flags: Collection[str]) -> Comparison | None:
    if found := _HAVING.fullmatch(text):
        return Comparison(LACKS if found[1] else HAS, other=found[2])
    if (found := _YES_OR_NO.fullmatch(text)) and found[2] in flags:
        return Comparison(found[2], NO if found[1] else YES)
    if not (found := _COMPARING.fullmatch(text)):
        return None
    subject, sign, other = found.groups()
    start = (
        Comparison(ROLL, sign, dice=subject) if re.fullmatch(_DICE, subject) else Comparison(subject, sign)
    )
    if _PLAIN_VALUE.fullmatch(other):
        return start._replace(other=other)
    name = next(iter(re.findall(_NAME, other)), "")
    share = other.replace(name, WHOLE, 1)
    is_choice = name in names.values.labels and share in SHARES and not subject.startswith("since(")
    return start._replace(share=share, other=name) if is_choice else None
