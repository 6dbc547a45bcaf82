"""Running effects for one character: top to bottom, then the triggers, until all is done or the GM must be asked.

Tasks stand on a stack of their own, so that a run can stop at any effect and be stored on the sheet as a `Question`.
"""

from collections.abc import Callable, Iterable, Mapping
from functools import partial

from tracker.engine.base.dice import Dice
from tracker.engine.base.formulas import FormulaError
from tracker.engine.base.formulas import Rolls as Roller
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import Path
from tracker.engine.model.journal import Line, because
from tracker.engine.model.tracked import Condition
from tracker.engine.simulation.work import wake
from tracker.systems.rulebook.format.fields import MAX_DEPTH, MAX_EFFECTS
from tracker.systems.rulebook.runtime import ongoing
from tracker.systems.rulebook.runtime.answer_source import RESULT, AnswerSource, Asked, Throw
from tracker.systems.rulebook.runtime.entries import broken
from tracker.systems.rulebook.runtime.model import (
    STEP,
    Context,
    Injury,
    Origin,
    PendingChange,
    Question,
    Sheet,
    Task,
    WorkingCampaign,
)
from tracker.systems.rulebook.runtime.numbers import SheetNumbers, Situation
from tracker.systems.rulebook.runtime.rules import Rules, rules_of

MOST_EFFORT = 2_000_000
MOST_EFFORT_AHEAD = 200_000
"""The budgets for one step and one forecast. Each character of a formula costs 1, and each task a little more."""
_TASK_EFFORT = 30

Doer = Callable[["Run", Task], None]


def spend(state: WorkingCampaign, effort: int) -> None:
    state.effort += effort
    if state.effort > (MOST_EFFORT if state.keeps_journal else MOST_EFFORT_AHEAD):
        raise Refusal(
            "The rulebook would set off too much in one step. Skip less, or let its timers tick less often."
        )


class Run:
    def __init__(
        self,
        state: WorkingCampaign,
        person: str,
        doers: Mapping[str, Doer],
        supply: AnswerSource | None = None,
        ago: int = 0,
        origin: Origin = STEP,
    ) -> None:
        self.state, self.rules, self.person = state, rules_of(state), person
        self.doers, self.supply = doers, supply or AnswerSource()
        self.lines: list[Line | None] = []
        self.about: dict[str, Injury | Sheet | Condition | None] = {}
        """What the journal lines mention, by id, so that secrets stay hidden. It keeps injuries that have ended."""
        self.blows: list[PendingChange] = []
        self.origin = origin
        self.harmed: list[str] = []
        """The ids of those whom it has harmed: the patient, and perhaps the healer."""
        self.ago = ago
        """How many seconds ago the effects happen. Harm can be entered late, and its timers then catch up."""
        self.heading = ""
        """The rulebook's own sentence for what happened, which stands in for the journal's usual heading."""
        self.asked: Asked | None = None
        self.missing_input: Refusal | None = None
        """Names what the GM's result lacks, if the run stopped for a part of its own action."""
        self.failure = ""
        """The error from the first of the action's own formulas that failed."""
        self._numbers = SheetNumbers(self.rules, state.party[person], partial(spend, state))
        self._stack: list[Task] = []
        self._next: list[Task] = []
        self._held = self._true_tests(self.numbers)
        self._wave = self._depth = 0

    @property
    def asked_its_own(self) -> bool:
        return self.missing_input is not None

    # The sheet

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

    # Formulas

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
        counted = tuple(name[6:-1] for name in formula.names if name.startswith("count("))
        self.about |= {injury.id: injury for injury in self.sheet.injuries_of(counted)}
        for key in (key for ref in counted for key in self.rules.counted_as.get(ref, ())):
            if condition := self.sheet.condition_called(self.rules.conditions[key]):
                self.about[condition.id] = condition
        value, words = formula.worked(values, rolls, unit)
        return value, because(words)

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
        return test.in_words() if test.rolls else test.worked(self.situation(context))[1] or test.in_words()

    # Tasks

    def then(self, do: str, path: Path, context: Context, **fields: object) -> None:
        """Queue a task. It runs after the current effect, and before the next one in the list."""
        if do != "effects" or self.rules.scripts[path]:
            self._next.append(
                _TASK.replace(**{"do": do, "path": path, "context": context, "depth": self._depth} | fields)
            )

    def at_last(self, do: str, path: Path, context: Context) -> None:
        """Queue a task to run once the lists that are under way have ended, before the triggers."""
        self._stack.insert(0, _TASK.replace(do=do, path=path, context=context, depth=self._depth))

    def resume(self, question: Question) -> None:
        self.state.put(
            self.sheet.replace(
                waiting=tuple(other for other in self.sheet.waiting if other.id != question.id)
            )
        )
        self._stack = [*question.tasks[:-1], question.tasks[-1].replace(own=True)]
        self.blows, self._held, self._wave = list(question.blows), set(question.held), question.wave
        self.about, self.ago = {key: self.sheet.injury(key) for key in question.about}, question.ago
        self.origin = question.origin
        self.go()

    def forget_tests(self) -> None:
        """Treat each trigger's test as if it had been false, so that those which are true will fire."""
        self._held = set()

    def compare_with(self, before: Sheet) -> None:
        """Let the triggers fire whose tests have become true since the sheet was like that."""
        self._held = self._true_tests(self.numbers.of(before))

    def go(self) -> None:
        """Run the queued tasks, and all that they set off."""
        for _ in range(MAX_EFFECTS):
            self._stack += reversed(self._next)
            self._next = []
            if not self._stack and not self._set_off_triggers() and not self._follow_timers():
                return
            task = self._stack.pop()
            if task.depth > MAX_DEPTH:
                break
            if not self._done(task):
                return
        self.fault("The rulebook’s effects keep setting one another off, and were stopped.")

    def _done(self, task: Task) -> bool:
        spend(self.state, _TASK_EFFORT + len(self.sheet.injuries))
        self._depth = task.depth + 1
        try:
            self.doers[task.do](self, task)
        except Asked as asked:
            self._stop_to_ask(task, asked)
            return False
        except FormulaError as error:
            path = (*task.path, task.at) if task.do == "effects" else task.path
            self.fault(reason := broken(path, error).reason)
            self.failure = self.failure or (reason if task.own else "")
            if task.do == "effects":
                self.go_on(task, task.context)
        return True

    def go_on(self, task: Task, context: Context) -> None:
        """Queue the next effect in the task's list, if there is one."""
        if task.at + 1 < len(self.rules.scripts[task.path]):
            self._stack.append(task.replace(at=task.at + 1, context=context))

    def fault(self, text: str) -> None:
        """Warn of a mistake in the rulebook. Refusing the step instead would leave the clock stuck."""
        self.state.warn(text)
        self.lines.append(("danger", text))

    def _stop_to_ask(self, task: Task, asked: Asked) -> None:
        self.asked, self.missing_input = asked, asked.refusal if task.own else None
        tasks = tuple(waiting.replace(slot=None, own=False) for waiting in (*self._stack, task))
        question = Question(
            id=self.state.new_id("q"),
            since=self.state.now,
            text=asked.text[:200],
            tasks=tasks,
            blows=tuple(self.blows),
            held=tuple(sorted(self._held)),
            wave=self._wave,
            about=tuple(self.about),
            ago=self.ago,
            origin=self.origin,
        )
        self.state.put(self.sheet.replace(waiting=(*self.sheet.waiting, question)))

    def _true_tests(self, numbers: SheetNumbers) -> set[int]:
        return {place for place in self.rules.tests if numbers.holds(("triggers", place, "if"))}

    def _set_off_triggers(self) -> bool:
        true, blows = self._true_tests(self.numbers), self.blows
        became, self._held, self.blows = true - self._held, true, []
        self._depth = self._wave = self._wave + 1
        spend(self.state, len(blows) * len(self.rules.book.triggers))
        for place, trigger in enumerate(self.rules.book.triggers if blows or became else ()):
            contexts = self._struck(trigger.on, blows) if trigger.on else [EMPTY] if place in became else []
            for context in contexts:
                self.then("trigger", ("triggers", place), context.replace(cause=trigger.label))
        self._stack, self._next = self._next[::-1], []
        return bool(self._stack)

    def _struck(self, event: str, blows: Iterable[PendingChange]) -> list[Context]:
        verb, _, pool = event.partition(".")
        return [
            EMPTY.replace(pool=blow.pool, values=blow.values)
            for blow in blows
            if blow.verb == verb and self._is_meant(pool, blow.pool)
        ]

    def _is_meant(self, ref: str, key: str) -> bool:
        """A trigger that names no pool leaves resources out."""
        pool = self.rules.pools[key]
        return ref in (key, pool.group) if ref else not pool.rule.is_resource

    def _follow_timers(self) -> bool:
        """Drop the timers that the sheet no longer calls for. Returns whether there are new ones to start."""
        had = ongoing.stored(self.sheet)
        if not had and not self.rules.ongoing:
            return False
        timers = {place: had.get(place) for place in ongoing.wanted(self.numbers, self.sheet)}
        if timers.keys() != had.keys():
            self.state.put(ongoing.storing(self.sheet, timers))
        for place in (place for place in timers if place not in had):
            self.then("ongoing", place.path, timer_context(self.rules, self.sheet, place), depth=0)
        self._stack, self._next = self._next[::-1], []
        return bool(self._stack)

    def log(self, text: str, *first: Line | None, always: bool = True) -> None:
        if always or self.heading or any(self.lines):
            about = (key if thing is None else thing for key, thing in self.about.items())
            self.state.log(self.heading or text, *first, *self.lines, about=[self.sheet, *about])

    def finish(self, text: str, *first: Line | None, always: bool = True) -> None:
        """Write the journal entry, then break the rest of anyone who was harmed."""
        self.log(text, *first, always=always)
        for person in dict.fromkeys(self.harmed) if self.origin.interrupts else ():
            wake(self.state, person, self.now)


def timer_context(rules: Rules, sheet: Sheet, place: ongoing.TimerPlace) -> Context:
    if injury := sheet.injury(place.injury):
        return EMPTY.replace(injury=injury.id, pool=injury.pool, cause=injury.name)
    return EMPTY.replace(pool=place.pool, cause=rules.pools[place.pool].label)


EMPTY = Context.model_construct()
_TASK = Task.model_construct(do="effects", path=(), context=EMPTY)
