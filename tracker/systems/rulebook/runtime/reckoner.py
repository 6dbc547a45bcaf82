"""Working out a rulebook's formulas for one character, with the GM's rolls and within a budget of effort."""

from functools import partial

from tracker.engine.base.dice import Dice
from tracker.engine.base.formulas import Formula
from tracker.engine.base.formulas import Rolls as Roller
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import Path
from tracker.engine.model.journal import Line, because
from tracker.engine.model.tracked import Condition
from tracker.systems.rulebook.runtime.answer_source import RESULT, AnswerSource, Asked, Throw
from tracker.systems.rulebook.runtime.model import Context, Injury, Sheet, Task, WorkingCampaign
from tracker.systems.rulebook.runtime.numbers import SheetNumbers
from tracker.systems.rulebook.runtime.rules import rules_of
from tracker.systems.rulebook.runtime.situation import Situation

MOST_EFFORT = 2_000_000
MOST_EFFORT_AHEAD = 200_000
"""The budgets for one step and one forecast. Each character of a formula costs 1, and each task a little more."""


def spend(state: WorkingCampaign, effort: int) -> None:
    state.effort += effort
    is_played = state.keeps_journal and not state.awaited  # a forecast may keep one too
    if state.effort > (MOST_EFFORT if is_played else MOST_EFFORT_AHEAD):
        raise Refusal(
            "The rulebook would set off too much in one step. Skip less, or let its timers tick less often."
        )


class Reckoner:
    """The part of a `Run` that reads the sheet, and gathers the journal's lines."""

    def __init__(self, state: WorkingCampaign, person: str, supply: AnswerSource, ago: int) -> None:
        self.state, self.rules, self.person, self.supply = state, rules_of(state), person, supply
        self.lines: list[Line | None] = []
        self.about: dict[str, Injury | Sheet | Condition | None] = {}
        """What the journal lines mention, by id, so that secrets stay hidden. It keeps injuries that have ended."""
        self.ago = ago
        """How many seconds ago the effects happen. Harm can be entered late, and its timers then catch up."""
        self._numbers = SheetNumbers(self.rules, state.party[person], partial(spend, state))

    @property
    def sheet(self) -> Sheet:
        return self.state.party[self.person]

    @property
    def now(self) -> int:
        return self.state.now - self.ago

    @property
    def numbers(self) -> SheetNumbers:
        if self._numbers.sheet is not self.sheet:
            self._numbers = self._numbers.of(self.sheet)
        return self._numbers

    def put(self, injury: Injury) -> Injury:
        self.state.put(self.sheet.with_injury(injury))
        self.about[injury.id] = injury
        return injury

    def situation(
        self, context: Context, numbers: SheetNumbers | None = None, healer: SheetNumbers | None = None
    ) -> Situation:
        injury = None
        if context.injury:
            ended = (*self.about.values(), *self.sheet.healed[-20:])
            found = (injury for injury in ended if isinstance(injury, Injury) and injury.id == context.injury)
            injury = self.sheet.injury(context.injury) or next(found, None)
        return Situation(self.state, numbers or self.numbers, context, injury, healer, at=self.now)

    def roller(
        self,
        task: Task,
        path: Path,
        purpose: str,
        *,
        high_is_good: bool = True,
        around: tuple[str, str] | None = None,
    ) -> Roller:
        """Return a function that finds each of that formula's rolls in the result, or raises `Asked`."""

        def roll(place: int, dice: Dice) -> int:
            written = self.rules.first_roll.get(path, 0) + place
            if task.slot is not None:
                slot = task.slot + written
            elif task.rolls[written:] and dice.lowest <= (kept := task.rolls[written] or 0) <= dice.highest:
                return kept
            else:
                slot, self.supply.next_slot = self.supply.next_slot, self.supply.next_slot + 1
            total = self.supply.roll(Throw(slot, dice, purpose, high_is_good, task.own, around))
            if total is None:
                missing = Refusal(
                    f"Roll {dice} for {purpose} and give the result.", (*RESULT, "rolls"), "missing"
                )
                raise Asked(f"roll {dice} for {purpose}", missing)
            return total

        return roll

    def worked(
        self,
        task: Task,
        path: Path,
        purpose: str,
        *,
        high_is_good: bool = True,
        values: Situation | None = None,
        unit: str = "",
    ) -> tuple[int, Line | None]:
        """A formula's whole value, and a line of its arithmetic if it has any."""
        formula, values = self.rules.formulas[path], values or self.situation(task.context)
        spend(self.state, len(formula.text))
        rolls = self.roller(task, path, purpose, high_is_good=high_is_good) if formula.rolls else ()
        if not self.state.keeps_journal or formula.plain:
            return formula.whole(values, rolls), None
        self._mention_what_it_reads(formula)
        value, words = formula.worked(values, rolls, unit)
        return value, because(words)

    def _mention_what_it_reads(self, formula: Formula) -> None:
        """Its arithmetic gives away the injuries and conditions that it counts, or counts time from."""
        counted = tuple(name[6:-1] for name in formula.names if name.startswith(("count(", "since(")))
        self.about |= {injury.id: injury for injury in self.sheet.injuries_of(counted)}
        for key in (key for ref in counted for key in self.rules.counted_as.get(ref, ())):
            if condition := self.sheet.condition_called(self.rules.conditions[key]):
                self.about[condition.id] = condition

    def holds(self, task: Task, path: Path) -> bool:
        """Whether the test at that path is true. A missing test counts as true."""
        if not (formula := self.rules.formulas.get(path)):
            return True
        spend(self.state, len(formula.text))
        rolls = self.roller(task, path, task.context.cause or "a test") if formula.rolls else ()
        return formula.holds(self.situation(task.context), rolls)

    @property
    def explains(self) -> bool:
        """Whether the journal is also to say why each rule did or did not apply, as the editor's trial does."""
        return self.state.keeps_journal and getattr(self.state, "explains", False)

    def explain(self, reason: str) -> None:
        if self.explains:
            self.lines.append(because(reason))

    def test_in_words(self, context: Context, path: Path) -> str:
        """The test at that path, with the values that it read unless it has dice."""
        test = self.rules.formulas[path]
        self._mention_what_it_reads(test)
        return test.in_words() if test.rolls else test.worked(self.situation(context))[1] or test.in_words()
