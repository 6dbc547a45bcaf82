"""The result that a forecast hopes for: the outcome that the rulebook names, on the best rolls."""

from collections.abc import Sequence
from itertools import chain

from tracker.engine.base.values import Json
from tracker.systems.rulebook.format import effects
from tracker.systems.rulebook.format.book import Action, Supposition
from tracker.systems.rulebook.runtime.action_rules import picks_its_outcome
from tracker.systems.rulebook.runtime.answer_source import AnswerSource, Share, Throw, suggested
from tracker.systems.rulebook.runtime.entries import Slot
from tracker.systems.rulebook.runtime.model import Value
from tracker.systems.rulebook.runtime.rules import Rules

_HEALS = (effects.Move, effects.End, effects.Retime, effects.Heal, effects.EndCondition)
_WORSENS = (effects.Harm, effects.Add, effects.Move, effects.Deadline, effects.Mark, effects.GiveCondition)


def suppositions(rules: Rules) -> tuple[Supposition, ...]:
    """The rulebook's `suppose` list. Without one: each treatment and then each rest, with its best outcome."""
    if rules.book.forecast and rules.book.forecast.suppose:
        return rules.book.forecast.suppose
    usable = {key: action for key, action in rules.book.actions.items() if action.show != "hidden"}
    treatments = [key for key, action in usable.items() if action.on]
    return tuple(
        Supposition(do=key, outcome=_best_outcome(rules.book.actions[key]))
        for key in (*treatments, *rules.rests)
    )


def _best_outcome(action: Action) -> str:
    """The first outcome that heals, or else the first that makes nothing worse."""
    outcomes = action.outcomes
    healing = (
        name for name, outcome in outcomes.items() if any(map(_heals, effects.flattened(outcome.then)))
    )
    harmless = (
        name
        for name, outcome in outcomes.items()
        if not any(isinstance(effect, _WORSENS) for effect in effects.flattened(outcome.then))
    )
    return next(chain(healing, harmless, outcomes), "")


def _heals(effect: effects.Effect) -> bool:
    return isinstance(effect, _HEALS) and not (isinstance(effect, effects.Move) and effect.stage == "next")


class BestCase(AnswerSource):
    """Answers a rule's questions as favourably as it can, and collects the answers as a step's `result`."""

    def __init__(self, supposed: Sequence[Supposition], given: dict[str, Value] | None = None) -> None:
        super().__init__()
        self._outcomes = {supposition.do: supposition.outcome for supposition in reversed(supposed)}
        self._given = given or {}
        self._rolls: dict[int, int] = {}
        self._answers: dict[str, Json] = {}

    @property
    def answers(self) -> dict[str, Json]:
        rolls = {"rolls": [self._rolls.get(slot) for slot in range(self.next_slot)]} if self._rolls else {}
        return self._answers | rolls

    @property
    def hopeful(self) -> bool:
        return bool(self._rolls) or "outcome" in self._answers

    def reserve(self, count: int) -> tuple[int | None, tuple[int | None, ...]]:
        self.next_slot += count
        return self.next_slot - count, ()

    def roll(self, throw: Throw) -> int:
        self._rolls[throw.slot] = throw.dice.highest if throw.high_is_good else throw.dice.lowest
        return self._rolls[throw.slot]

    def outcome(self, key: str, action: Action, *, own: bool) -> str | None:
        """The supposed outcome, or else the best one if the players roll for it. None if a formula decides."""
        is_tested = any(outcome.is_tested for outcome in action.outcomes.values())
        is_typed = any(
            entry.dice or (is_tested and Slot("", entry).required) for entry in action.inputs.values()
        )
        # High dice are not always good ones, so where tests judge a roll, it is the outcome that is hoped for.
        by_the_table = not picks_its_outcome(action) or is_typed or (is_tested and bool(action.roll))
        best = "success" if not key and "success" in action.outcomes else _best_outcome(action)
        if hoped := self._outcomes.get(key) or (best if by_the_table else ""):
            self._answers["outcome"] = hoped
        return hoped or None

    def input(self, slot: Slot, *, own: bool) -> Value | None:
        if (value := self._given.get(slot.key)) is not None:
            self._answers[slot.key] = value
        return value

    def split(self, amount: int, shares: Sequence[Share], *, own: bool) -> dict[str, int]:
        self._answers["split"] = split = suggested(amount, shares)
        return split
