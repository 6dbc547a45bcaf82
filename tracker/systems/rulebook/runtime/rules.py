"""A checked rulebook, with its formulas parsed and the facts that play needs cached."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Literal, NamedTuple, Protocol, cast

from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.formulas import Formula
from tracker.engine.base.values import Path
from tracker.systems.rulebook.format import effects
from tracker.systems.rulebook.format.book import InjuryKind, Rulebook, Stage, Timer
from tracker.systems.rulebook.format.check import amount_of, examine
from tracker.systems.rulebook.format.check_sheet import names_in, worked_out
from tracker.systems.rulebook.format.loading import BadRulebook
from tracker.systems.rulebook.format.outline import holds, in_rounds, label
from tracker.systems.rulebook.format.survey import Survey
from tracker.systems.rulebook.runtime.model import Injury, Question, Task

NO_KIND = InjuryKind()


class Derived(NamedTuple):
    """A name on the sheet that is a formula."""

    formula: Formula
    pool: str
    needs: tuple[str, ...]


class Rules(Survey):
    def __init__(self, book: Rulebook) -> None:
        """Raises BadRulebook."""
        super().__init__(book)
        examine(self, new=False)
        if self.faults:
            raise BadRulebook(*self.faults)
        self.derived = {
            key: Derived(self.formulas[path], pool, tuple(names_in(self.formulas[path], pool)))
            for key, (path, pool) in worked_out(self).items()
        }
        self.drivers = {name for derived in self.derived.values() for name in derived.needs}
        """The names that other numbers are worked out from."""
        self.tests = [place for place, trigger in enumerate(book.triggers) if not trigger.on]
        self.banded = [
            key for key, pool in self.pools.items() if any(band.injury for band in pool.rule.bands.values())
        ]
        self.main_pool = (book.main and book.main.pool) or next(iter(self.pools))
        self.main_harm = (book.main and book.main.harm) or self._first_that(effects.Harm)
        self.main_heal = (book.main and book.main.heal) or self._first_that(effects.Heal)

    def _first_that(self, verb: type[effects.Harm | effects.Heal]) -> str:
        """The first action that harms, or heals, by a number that the GM types."""
        for key, action in self.book.actions.items():
            amount = amount_of(action) if action.show != "hidden" else ""
            for place, effect in enumerate(action.then):
                by = self.formulas.get(("actions", key, "then", place, "by"))
                if isinstance(effect, verb) and by and amount in by.names and self._is_plain(key, effect):
                    return key
        return ""

    def _is_plain(self, key: str, effect: effects.Harm | effects.Heal) -> bool:
        """Whether the action can serve as plain harm or healing. Clearing stress or filling a clock cannot."""
        if isinstance(effect, effects.Harm):
            return True
        action = self.book.actions[key]
        mends_main = "pool" in effect.heal or self.main_pool in self.pools_in(effect.heal)
        return mends_main and not action.outcomes and not action.inputs[amount_of(action)].max

    @cached_property
    def renewed_by_harm(self) -> set[str]:
        """The actions whose limits count afresh after each harm."""
        return {
            key for key, action in self.book.actions.items() if action.limit and action.limit.per == "harm"
        }

    @cached_property
    def times_harm(self) -> bool:
        """Whether any action must start soon after the last harm."""
        return any(action.limit and action.limit.within for action in self.book.actions.values())

    @cached_property
    def usual_kind(self) -> str | None:
        """The kind that Add injury starts on: the first that is no condition, comes with no band and is not deadly."""
        brought = self.kinds_in(
            band.injury for pool in self.book.pools.values() for band in pool.bands.values()
        )
        for key, kind in self.book.injuries.items():
            stage = next(iter(kind.stages), "")
            at = ("injuries", key, "stages", stage)
            reached = self.reach((*at, "start"), (*at, "every", "then"), (*at, "after", "then"))
            deadly = self.stage(key, stage).tone == "danger" or any(
                isinstance(effect, effects.Deadline) for effect in reached
            )
            if not (kind.condition or key in brought or deadly):
                return key
        return None

    def known_bands(self, bands: Mapping[str, tuple[str, ...]]) -> dict[str, tuple[str, ...]]:
        """A sheet's `bands`, without those that this rulebook lacks."""
        kept = {
            pool: tuple(key for key in keys if key in self.pools[pool].rule.bands)
            for pool, keys in bands.items()
            if pool in self.banded
        }
        return {pool: keys for pool, keys in kept.items() if keys}

    def sources_of(self, key: str) -> set[str]:
        """The names that this one is worked out from, directly or not."""
        found = [key]
        for name in found:
            found += set(self.derived[name].needs if name in self.derived else ()).difference(found)
        return set(found[1:])

    def kind_of(self, injury: Injury) -> InjuryKind:
        return self.book.injuries.get(injury.kind, NO_KIND)

    def stage_of(self, injury: Injury) -> Stage:
        return self.stage(injury.kind, injury.stage)

    def stage_label(self, injury: Injury) -> str:
        return label(injury.stage, self.stage_of(injury))

    def title_of(self, injury: Injury) -> str:
        """What the injury is shown as: its name, or its stage if the kind says so and the GM has not named it."""
        by_stage = self.kind_of(injury).called_by_stage and injury.name == self.injuries[injury.kind]
        return self.stage_label(injury) if by_stage and injury.stage else injury.name

    def moment_of(self, injury: Injury, timer: str) -> Literal["start", "end"] | None:
        """The moment of its bearer's turn that the injury's `every` or `after` waits for in a fight, if any."""
        rule: Timer | None = getattr(self.stage_of(injury), timer)
        if rule is None or not in_rounds(self.lengths[(*stage_path(injury), timer, "time")]):
            return None
        at = rule.at or ("start" if timer == "every" else "round")
        return None if at == "round" else at

    def own_scripts(self, action: str) -> list[Path]:
        outcomes = self.book.actions[action].outcomes
        return [
            ("actions", action, "then"),
            *(("actions", action, "outcomes", outcome, "then") for outcome in outcomes),
        ]

    def own_effects(self, action: str) -> Iterator[effects.Effect]:
        return (effect for path in self.own_scripts(action) for effect in self.scripts[path])

    def reach(self, *paths: Path) -> Iterator[effects.Effect]:
        """The effects at those places, and those of the actions and tables that they call on."""
        seen, waiting = set(paths), list(paths)
        while waiting:
            for effect in self.scripts.get(waiting.pop(), ()):
                yield effect
                further: list[Path] = []
                if isinstance(effect, effects.Run):
                    further = self.own_scripts(effect.run)
                elif isinstance(effect, effects.LookUp):
                    rows = range(len(self.book.tables[effect.table].rows))
                    further = [("tables", effect.table, "rows", row, "then") for row in rows]
                waiting += (path for path in further if path not in seen)
                seen.update(further)

    @cached_property
    def only_for_the_roll(self) -> dict[str, frozenset[str]]:
        """For each action, the inputs that are not needed when the GM picks the outcome."""
        rolls = {key: self.formulas.get(("actions", key, "roll")) for key in self.book.actions}
        spare = {key: set(roll.names) for key, roll in rolls.items() if roll}
        for path, used in (*self.formulas.items(), *self.lengths.items()):
            if path[0] == "actions" and path[1] in spare and path[2] != "roll":
                spare[str(path[1])] -= used.names
        return {key: frozenset(names) for key, names in spare.items()}

    def may_ask(self, key: str) -> bool:
        """Whether the action may need a result."""
        action = self.book.actions[key]
        splits = (
            getattr(effect, "how", "") == "split" or isinstance(effect, effects.LookUp)
            for effect in action.then
        )
        open_inputs = (entry.kind == "number" and entry.default is None for entry in action.inputs.values())
        return bool(
            action.outcomes or self.roll_count["actions", key, "then"] or any(splits) or any(open_inputs)
        )

    def is_for_each(self, key: str) -> bool:
        """Whether one step can apply the action to several characters, as with damage."""
        action = self.book.actions[key]
        alone = action.healer or action.on or action.takes or action.outcomes
        return not alone and not self.roll_count["actions", key, "then"]

    def healer_numbers(self, key: str) -> set[str]:
        """The healer's numbers that the action uses, directly or through a formula."""
        used = (*self.formulas.items(), *self.lengths.items())
        names = [name for path, read in used if path[:2] == ("actions", key) for name in read.names]
        direct = {name.split(".")[1] for name in names if name.startswith("healer.")}
        return direct | {source.partition(".")[0] for name in direct for source in self.sources_of(name)}

    def beats_ended_by(self, key: str) -> list[str]:
        """The beats that end with this one, in the order written, followed by the beat itself."""
        ended = [key]
        for beat in ended:
            ended += (
                included
                for included in dict.fromkeys(self.book.beats[beat].includes)
                if included not in ended
            )
        return [*(beat for beat in self.book.beats if beat in ended[1:]), key]

    @cached_property
    def rests(self) -> dict[str, set[str]]:
        """Each rest that the GM can call, with the pools that it may restore."""
        rests = (key for key, action in self.book.actions.items() if action.rest and action.show != "hidden")
        return {
            key: {pool for effect in self.reach(*self.own_scripts(key)) for pool in self._restored(effect)}
            for key in rests
        }

    def _restored(self, effect: effects.Effect) -> tuple[str, ...]:
        return self.pools_in(effect.heal) if isinstance(effect, effects.Heal) else ()

    @cached_property
    def linear(self) -> set[str]:
        """The kinds of injury that always start at their first stage and are moved on by name."""
        refs = [band.injury for pool in self.book.pools.values() for band in pool.bands.values()]
        stepped = set[str]()
        for path, script in self.scripts.items():
            for effect in script:
                refs += [effect.add] if isinstance(effect, effects.Add) else []
                if isinstance(effect, effects.Move) and effect.stage in ("next", "previous"):
                    stepped.update(self.kinds_in(effect.of) or self.scope_at[path].kinds)
        later = {
            f"{key}.{stage}" for key, kind in self.book.injuries.items() for stage in list(kind.stages)[1:]
        }
        return self.book.injuries.keys() - stepped - set(self.kinds_in(later.intersection(refs)))

    @cached_property
    def has_deadlines(self) -> bool:
        return any(
            isinstance(effect, effects.Deadline) for script in self.scripts.values() for effect in script
        )

    def describes(self, injury: Injury) -> bool:
        """Whether all that the injury refers to is in the rulebook."""
        kind = self.kind_of(injury)
        return (
            (not injury.kind or injury.kind in self.book.injuries)
            and (injury.stage in kind.stages if kind.stages else not injury.stage)
            and (not injury.pool or injury.pool in self.pools)
            and all(
                key in kind.numbers and holds(kind.numbers[key], value)
                for key, value in injury.numbers.items()
            )
            and all(
                not wait or not wait.beat or wait.beat in self.book.beats
                for wait in (injury.every, injury.after)
            )
        )

    def can_resume(self, question: Question) -> bool:
        """Whether all that the question refers to is in the rulebook."""
        pools = (*(task.context.pool for task in question.tasks), *(blow.pool for blow in question.blows))
        return all(map(self._has, question.tasks)) and all(not pool or pool in self.pools for pool in pools)

    def _has(self, task: Task) -> bool:
        if task.do == "effects":
            return task.at < len(self.scripts.get(task.path, ()))
        if task.do == "timer":
            return (*task.path, "time") in self.lengths
        part = {"action": "actions", "trigger": "triggers"}.get(task.do)
        return not part or (
            len(task.path) == 2 and task.path[0] == part and (*task.path, "then") in self.scripts
        )

    def treatments(self, injury: Injury) -> list[str]:
        """The actions that the GM can do on it."""
        actions = self.book.actions.items()
        return [key for key, action in actions if action.show != "hidden" and injury.is_one_of(action.on)]

    def ends_in_deadline(self, injury: Injury) -> bool:
        """Whether the `after` timer only raises a deadline, which can then be shown in advance."""
        after = self.stage_of(injury).after
        if not after or not injury.after or injury.after.beat or len(after.then) != 1:
            return False
        only = after.then[0]
        return isinstance(only, effects.Deadline) and not only.when and not only.name


def stage_path(injury: Injury) -> Path:
    """Where its stage is written. An injury with no stages holds its timers itself."""
    return ("injuries", injury.kind, "stages", injury.stage) if injury.stage else ("injuries", injury.kind)


class BoundSystem(Protocol):
    """What a `RulebookSystem` has beyond a `System`."""

    rules: Rules
    notices: tuple[str, ...]


def bound_system(state: WorkingCampaign) -> BoundSystem:
    return cast(BoundSystem, state.system)


def rules_of(state: WorkingCampaign) -> Rules:
    return bound_system(state).rules
