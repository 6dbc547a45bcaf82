"""Running effects for one character: top to bottom, then the triggers, until all is done or the GM must be asked.

Tasks stand on a stack of their own, so that a run can stop at any effect and be stored on the sheet as a `Question`.
"""

from collections.abc import Callable, Iterable, Mapping

from tracker.engine.base.formulas import FormulaError
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import Path
from tracker.engine.model.journal import Line
from tracker.engine.simulation.work import wake
from tracker.systems.rulebook.format.fields import MAX_DEPTH, MAX_EFFECTS
from tracker.systems.rulebook.runtime import ongoing
from tracker.systems.rulebook.runtime.answer_source import AnswerSource, Asked
from tracker.systems.rulebook.runtime.entries import broken
from tracker.systems.rulebook.runtime.model import (
    STEP,
    Context,
    Origin,
    PendingChange,
    Question,
    Sheet,
    Task,
    WorkingCampaign,
)
from tracker.systems.rulebook.runtime.numbers import SheetNumbers
from tracker.systems.rulebook.runtime.reckoner import Reckoner, spend
from tracker.systems.rulebook.runtime.rules import Rules

__all__ = ["EMPTY", "Doer", "Run", "spend", "timer_context"]

_TASK_EFFORT = 30

Doer = Callable[["Run", Task], None]


class Run(Reckoner):
    def __init__(
        self,
        state: WorkingCampaign,
        person: str,
        doers: Mapping[str, Doer],
        supply: AnswerSource | None = None,
        ago: int = 0,
        origin: Origin = STEP,
    ) -> None:
        super().__init__(state, person, supply or AnswerSource(), ago)
        self.doers = doers
        self.blows: list[PendingChange] = []
        self.origin = origin
        self.harmed: list[str] = []
        """The ids of those whom it has harmed: the patient, and perhaps the healer."""
        self.heading = ""
        """The rulebook's own sentence for what happened, which stands in for the journal's usual heading."""
        self.asked: Asked | None = None
        self.missing_input: Refusal | None = None
        """Names what the GM's result lacks, if the run stopped for a part of its own action."""
        self.failure = ""
        """The error from the first of the action's own formulas that failed."""
        self._stack: list[Task] = []
        self._next: list[Task] = []
        self._held = self._true_tests(self.numbers)
        self._wave = self._depth = 0

    @property
    def asked_its_own(self) -> bool:
        return self.missing_input is not None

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
