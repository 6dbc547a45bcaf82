"""Supplies running effects with what the GM decides: rolls, outcomes, inputs and splits."""

from collections.abc import Sequence
from typing import NamedTuple

from tracker.engine.base.dice import Dice
from tracker.engine.base.refusal import FieldFault, Refusal
from tracker.engine.base.values import Json
from tracker.engine.base.wording import quoted
from tracker.systems.rulebook.format.book import Action
from tracker.systems.rulebook.format.outline import labels
from tracker.systems.rulebook.runtime.entries import Slot, id_of, unknown
from tracker.systems.rulebook.runtime.model import Result, Value, WorkingCampaign

RESULT = ("result",)


class Asked(Exception):
    """Raised when effects need the GM. `refusal` names what the result lacks, or is None if it needs a new prompt."""

    def __init__(self, text: str, refusal: Refusal | None = None) -> None:
        self.text, self.refusal = text, refusal


class Throw(NamedTuple):
    slot: int
    """Its place in `rolls`."""
    dice: Dice
    purpose: str
    high_is_good: bool
    own: bool
    around: tuple[str, str] | None = None
    """The words before and after its box, if it has a sentence of its own."""


class Share(NamedTuple):
    """Somewhere that split harm may go: up to `room` points of a pool, or injuries that each absorb `worth`."""

    key: str
    label: str
    room: int
    worth: int = 0


def suggested(amount: int, shares: Sequence[Share]) -> dict[str, int]:
    """Suggest a split: the lightest injuries that make the harm fit, then the pools. If it cannot fit, no injuries."""
    room, split = sum(share.room for share in shares if not share.worth), dict[str, int]()
    free = sorted(
        (share for share in shares if share.worth for _ in range(min(share.room, 30))),
        key=lambda share: share.worth,
    )
    while room < amount <= room + sum(share.worth for share in free):
        free.remove(taken := next((share for share in free if share.worth + room >= amount), free[-1]))
        split[taken.key] = split.get(taken.key, 0) + 1
        amount = max(amount - taken.worth, 0)
    for share in shares:
        if not share.worth and (points := min(share.room, amount)):
            split[share.key], amount = points, amount - points
    return split


class AnswerSource:
    """A result as it was given. Its outcome, inputs and split each go to the first task that wants them.

    A `strict` one refuses what does not fit, and turns labels into ids.
    One that was given earlier may have stopped fitting, and then asks again.
    """

    def __init__(self, result: Result | None = None, *, strict: bool = False) -> None:
        self.result, self.strict = result or _NOTHING, strict
        self.next_slot = 0
        self._claimed: set[str] = set()
        self._inputs_read: set[str] = set()

    def claim(self, what: str) -> bool:
        free = what not in self._claimed
        self._claimed.add(what)
        return free

    def reserve(self, count: int) -> tuple[int | None, tuple[int | None, ...]]:
        """Reserve places in `rolls` for an action's own dice. If too few were given, they are read in order of use."""
        first, rolls = self.next_slot, self.result.rolls[self.next_slot : self.next_slot + count]
        if len(rolls) < count and None not in rolls:
            return None, ()
        self.next_slot += count
        return first, rolls

    def roll(self, throw: Throw) -> int | None:
        total = self.result.rolls[throw.slot] if throw.slot < len(self.result.rolls) else None
        if total is None or throw.dice.lowest <= total <= throw.dice.highest:
            return total
        if self.strict:
            reason = f"{throw.dice} gives {throw.dice.lowest} to {throw.dice.highest}, not {total}."
            raise Refusal(reason, (*RESULT, "rolls"))
        return None

    def outcome(self, key: str, action: Action, *, own: bool) -> str | None:
        given = self.result.outcome
        if given is None or not self.strict:
            return given if given in action.outcomes else None
        self.result = self.result.replace(outcome=id_of(given, labels(action.outcomes), (*RESULT, "outcome")))
        return self.result.outcome

    def input(self, slot: Slot, *, own: bool) -> Value | None:
        self._inputs_read.add(slot.key)
        given = self.result.inputs.get(slot.key)
        if given is None or not self.strict:
            return given if slot.fits(given) else None
        self.result = self.result.replace(inputs=self.result.inputs | {slot.key: slot.checked(given, RESULT)})
        return self.result.inputs[slot.key]

    def split(self, amount: int, shares: Sequence[Share], *, own: bool) -> dict[str, int] | None:
        given = self.result.split
        if given is not None and (fault := split_fault(amount, shares, given)):
            if self.strict:
                raise fault
            return None
        return given

    def refuse_what_is_left(self) -> None:
        """Refuse any part of the result that no effect used. Call it after the run."""
        result = self.result
        if any(total is not None for total in result.rolls[self.next_slot :]):
            raise Refusal("There are more rolls than dice to be rolled.", (*RESULT, "rolls"))
        if result.outcome is not None and "outcome" not in self._claimed:
            raise Refusal("There is no outcome to pick.", (*RESULT, "outcome"))
        if any((result.split or {}).values()) and "split" not in self._claimed:
            raise Refusal("There is nothing to split.", (*RESULT, "split"))
        for key in sorted(result.inputs.keys() - self._inputs_read):
            raise unknown(key, ("outcome", "rolls", "split", *sorted(self._inputs_read)), RESULT)


_NOTHING = Result.model_construct()


def split_fault(amount: int, shares: Sequence[Share], split: dict[str, int]) -> Refusal | None:
    by_key, at = {share.key: share for share in shares}, (*RESULT, "split")
    for key, part in split.items():
        if key not in by_key:
            return unknown(key, by_key, at)
        if part > by_key[key].room:
            return Refusal(f"{by_key[key].label} has room for {by_key[key].room}, not {part}.", (*at, key))
    points = sum(part for key, part in split.items() if not by_key[key].worth)
    return Refusal(f"That is {points}, and there is only {amount} to split.", at) if points > amount else None


def read_result(state: WorkingCampaign, given: Json) -> Result | None:
    """Parse a step's `result`. Every key but `outcome`, `rolls` and `split` is one of the action's inputs."""
    if given is None:
        return None
    if not isinstance(given, dict):
        raise FieldFault(RESULT, "must be an object")
    common = {key: value for key, value in given.items() if key in ("outcome", "rolls", "split")}
    inputs = {key: value for key, value in given.items() if key not in common and value is not None}
    try:
        return state.read(Result, {**common, "inputs": inputs}, RESULT)
    except Refusal as refusal:
        if refusal.field[1:2] != ("inputs",) or len(refusal.field) < 3:
            raise
        key = refusal.field[2]
        raise Refusal(
            f"{quoted(key)} must be a whole number, true or false, or a choice.", (*RESULT, key)
        ) from None
