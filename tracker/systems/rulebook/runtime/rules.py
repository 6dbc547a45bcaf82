"""A checked rulebook, with its formulas parsed and the facts that play needs cached."""

from collections.abc import Mapping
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
from tracker.systems.rulebook.format.outline import holds, in_rounds, label, repeats
from tracker.systems.rulebook.runtime.action_rules import ActionRules
from tracker.systems.rulebook.runtime.model import Injury, OngoingTimer, Question, Task

NO_KIND = InjuryKind()


class Derived(NamedTuple):
    """A name on the sheet that is a formula."""

    formula: Formula
    pool: str
    needs: tuple[str, ...]
    results: dict[tuple[int, ...], int]
    """By the values of `needs`. A forecast asks for the same few maxima thousands of times."""


class Rules(ActionRules):
    def __init__(self, book: Rulebook) -> None:
        """Raises BadRulebook."""
        super().__init__(book)
        examine(self, new=False)
        if self.faults:
            raise BadRulebook(*self.faults)
        self.derived = {
            key: Derived(self.formulas[path], pool, tuple(names_in(self.formulas[path], pool)), {})
            for key, (path, pool) in worked_out(self).items()
        }
        self.drivers = {name for derived in self.derived.values() for name in derived.needs}
        """The names that other numbers are worked out from."""
        self.tests = [place for place, trigger in enumerate(book.triggers) if not trigger.on]
        self.banded = [
            key for key, pool in self.pools.items() if any(band.injury for band in pool.rule.bands.values())
        ]
        self.shared = [key for key, pool in self.pools.items() if pool.rule.shared]
        self.ongoing: dict[Path, list[Path]] = {}
        """The timers that follow the sheet, by the pool, injury or stage in which they are written."""
        for path in filter(self._follows_the_sheet, self.timers):
            self.ongoing.setdefault(path[:2] if path[0] == "pools" else path[:-1], []).append(path)
        own = (pool for pool in self.pools.values() if not pool.rule.shared)
        self.main_pool = (book.main and book.main.pool) or min(own, key=lambda pool: pool.rule.resource).id
        self.main_harm = (book.main and book.main.harm) or self._first_that(effects.Harm)
        self.main_heal = (book.main and book.main.heal) or self._first_that(effects.Heal)

    def _follows_the_sheet(self, path: Path) -> bool:
        """Any other timer starts with its stage, and is stored as the injury's `every` or `after`."""
        if path[0] == "pools" or self.timers[path].when:
            return True
        return len(path) == 3 and bool(self.book.injuries[str(path[1])].stages)

    def stage_timer(self, injury: Injury, key: str) -> Timer | None:
        """The rule for the injury's own `every` or `after`."""
        timer: Timer | None = getattr(self.stage_of(injury), key)
        return None if timer is None or timer.when else timer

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
            return self.does_harm(effect)
        action = self.book.actions[key]
        mends_main = "pool" in effect.heal or self.main_pool in self.pools_in(effect.heal)
        return mends_main and not action.outcomes and not action.inputs[amount_of(action)].max

    @cached_property
    def usual_kind(self) -> str | None:
        """The kind that Add injury starts on: the first that is no condition, comes with no band and is not deadly."""
        brought = self.kinds_in(
            band.injury for pool in self.book.pools.values() for band in pool.bands.values()
        )
        for key, kind in self.book.injuries.items():
            stage = next(iter(kind.stages), "")
            at = ("injuries", key, "stages", stage)
            timed = ((*owner, timer, "then") for owner in (at, at[:2]) for timer in ("every", "after"))
            reached = self.reach((*at, "start"), *timed)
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
        return self.moment_at((*stage_path(injury), timer))

    def moment_at(self, path: Path) -> Literal["start", "end"] | None:
        if path not in self.timers or not in_rounds(self.lengths[(*path, "time")]):
            return None
        at = self.timers[path].at or ("start" if repeats(path) else "round")
        return None if at == "round" else at

    def healer_numbers(self, key: str) -> set[str]:
        """The healer's numbers that the action uses, directly or through a formula."""
        names = self.names_under(("actions", key))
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
        if task.do == "check":
            return task.path in self.checks
        if task.do in ("timer", "ongoing"):
            return (*task.path, "time") in self.lengths
        if task.do == "trigger" and task.path in self.timers:
            return True
        part = {"action": "actions", "trigger": "triggers"}.get(task.do)
        return not part or (
            len(task.path) == 2 and task.path[0] == part and (*task.path, "then") in self.scripts
        )

    def treatments(self, injury: Injury) -> list[str]:
        """The actions that the GM can do on it."""
        actions = self.book.actions.items()
        return [key for key, action in actions if action.show != "hidden" and injury.is_one_of(action.on)]

    def _deadly_timers(self, injury: Injury) -> list[OngoingTimer]:
        return [
            timer
            for timer in injury.timers
            if timer.wait
            and any(isinstance(effect, effects.Deadline) for effect in self.reach((*timer.path, "then")))
        ]

    def has_deadly_timer(self, injury: Injury) -> bool:
        """Whether one of its ongoing timers may lead to a deadline."""
        return bool(self._deadly_timers(injury))

    def deadly_times(self, injury: Injury) -> list[int]:
        """When those of them that fall once will do so."""
        waits = (timer.wait for timer in self._deadly_timers(injury) if not repeats(timer.path))
        return [wait.ends_at for wait in waits if wait and wait.ends_at is not None]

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
