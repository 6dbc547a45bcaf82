"""The boxes for a result. They are found by running the effects on a copy, which asks for each in its turn."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from tracker.engine.base.dice import Dice
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import Json
from tracker.engine.forms.blocks import Field, Option, Text
from tracker.engine.forms.form import Form
from tracker.systems.rulebook.format.book import Action
from tracker.systems.rulebook.format.outline import labels
from tracker.systems.rulebook.runtime.action_rules import picks_its_outcome
from tracker.systems.rulebook.runtime.answer_source import AnswerSource, Share, Throw, split_fault, suggested
from tracker.systems.rulebook.runtime.entries import Slot, SpentDie
from tracker.systems.rulebook.runtime.model import Result, Value
from tracker.systems.rulebook.runtime.run import Run

_MOST_DICE_SPENT = 40


def lay_out_result(
    form: Form,
    run: Callable[[AnswerSource], Run],
    *,
    held: Result | None = None,
    later: bool = False,
) -> None:
    """`later` lets all of it wait for the work's end."""
    supply = _FromForm(form, held, later=later)
    with suppress(Refusal):  # the step itself will be refused, and say why
        tried = run(supply)
        if supply.spending:
            form.say(Text(_what_is_left(tried, supply.spending), "info"))
    if any(total is not None for total in supply.rolls.values()):
        form.fixed("rolls", [supply.rolls.get(slot) for slot in range(supply.next_slot)])


def _what_is_left(run: Run, spent: SpentDie) -> str:
    """The main pool and those that the dice come from, as the dice so far leave them."""
    pools, numbers = dict.fromkeys((run.rules.main_pool, *spent.pools)), run.numbers
    return " · ".join(
        f"{run.rules.pools[key].label} {numbers[key]}"
        + (f" / {numbers.most(key)}" * bool(run.rules.pools[key].rule.max))
        for key in pools
    )


class _FromForm(AnswerSource):
    """What is blank among the action's own dice is guessed, so that all of their boxes are there at once."""

    def __init__(self, form: Form, held: Result | None, *, later: bool) -> None:
        super().__init__(held)
        self._form, self._later = form, later
        self._guessing = False
        self.rolls: dict[int, object] = {}
        self.spending: SpentDie | None = None
        self._spent: tuple[Dice, int] | None = None
        """The dice that were asked for one at a time, and their total, until an effect rolls them."""

    def reserve(self, count: int) -> tuple[int | None, tuple[int | None, ...]]:
        self.next_slot += count
        return self.next_slot - count, ()

    def _blank(self, *, own: bool) -> tuple[bool, str]:
        """Whether a box must be filled in, and what it says while it is not."""
        required = own and not self._later
        return required, "" if required else "or later"

    def roll(self, throw: Throw) -> int | None:
        if self._guessing and not throw.own:
            return None
        if self._spent and self._spent[0] == throw.dice:
            self.rolls[throw.slot] = total = self._spent[1]
            self._spent = None
            return total
        given = self._form.get("rolls")
        earlier = given if isinstance(given, list) else self.result.rolls
        default = earlier[throw.slot] if throw.slot < len(earlier) else None
        required, hint = self._blank(own=throw.own)
        box = self._form.number(
            f"_roll{throw.slot}",
            str(throw.dice),
            default,
            required=required,
            hint=str(throw.dice) if throw.around else hint,
            dice=throw.dice,
        )
        if throw.around:
            self._form.say(throw.around[0], box, throw.around[1], aside=Text(hint, "muted") if hint else None)
        else:
            self._form.say(f"Roll {throw.dice} for {throw.purpose}:", box)
        self.rolls[throw.slot] = box.value
        if type(box.value) is int and throw.dice.lowest <= box.value <= throw.dice.highest:
            return box.value
        self._guessing = True
        return throw.dice.lowest if throw.own else None

    def outcome(self, key: str, action: Action, *, own: bool) -> str | None:
        if self._guessing:
            return None
        choice = self._form.outcome(
            "outcome",
            "Outcome",
            (Option(*pair) for pair in labels(action.outcomes).items()),
            self.result.outcome or None,
            later=picks_its_outcome(action) or self._later or not own,
            blank="By the roll"
            if action.roll
            else "By the rules"
            if picks_its_outcome(action)
            else ""
            if own
            else "Undecided",
        )
        self._form.say(None if own else Text(action.label or key, strong=True), choice)
        return None if choice.value is None else str(choice.value)

    def input(self, slot: Slot, *, own: bool) -> Value | None:
        if self._guessing:
            return None
        if (
            slot.spends
            and slot.most > 0
            and self._form.get(slot.key, self.result.inputs.get(slot.key)) is None
        ):
            return self._spend(slot, slot.spends)
        required, hint = self._blank(own=own)
        fixed = slot.required and slot.least >= slot.most
        old = self.result.inputs.get(slot.key, slot.least if fixed else None)
        field = slot.field(self._form, old, required=required and slot.required, hint=hint)
        self._form.say(None if slot.entry.kind == "flag" else slot.label, field)
        value: Json = field.value
        return slot.checked(value) if slot.fits(value) else None

    def _spend(self, slot: Slot, spent: SpentDie) -> int | None:
        """A box for each die so far, and one for the next while another can be spent. Returns how many were."""
        die, form, boxes, shown = spent.die, self._form, list[Field](), list[int]()
        while len(boxes) == len(shown) < min(slot.most, _MOST_DICE_SPENT):
            number = len(boxes) + 1
            is_past = form.get(f"_die{number + 1}") is not None
            box = form.number(
                f"_die{number}",
                f"Die {number}",
                required=number <= slot.least,
                hint="" if is_past else "no more" if shown else "later" if self._later else "none",
                dice=None
                if is_past or form.get(f"_die{number}") in range(die.lowest, die.highest + 1)
                else die,
            )
            boxes.append(box)
            if type(box.value) is int and die.lowest <= box.value <= die.highest:
                shown.append(min(max(box.value, spent.at_least), die.highest))
        form.say(f"{slot.label}, each {die}:", *boxes)
        if len(boxes) > len(shown) and box.value is not None:  # pass it on alone, so that the step refuses it
            form.fixed(slot.key, 1)
            form.fixed("rolls", [box.value])
            return None
        if self._later and not shown:
            return None
        self._form.fixed(slot.key, len(shown))
        self.spending, self._spent = spent, (die._replace(number=len(shown)), sum(shown))
        return len(shown)

    def split(self, amount: int, shares: Sequence[Share], *, own: bool) -> dict[str, int] | None:
        if self._guessing and not own:
            return None
        usual = suggested(amount, shares) if self.result.split is None else self.result.split
        self._form.fixed("split", {})
        form, boxes = self._form.under("split"), list[Field]()
        for share in (share for share in shares if share.room):
            label = f"{share.label} ({f'absorbs {share.worth}' if share.worth else f'room for {share.room}'})"
            boxes.append(form.number(share.key, label, usual.get(share.key, 0)))
        self._form.say(Text(f"Share out the {amount} harm:", "muted"))
        self._form.details(*boxes)
        split = {str(box.path[-1]): box.value for box in boxes if type(box.value) is int and box.value >= 0}
        return None if split_fault(amount, shares, split) else split
