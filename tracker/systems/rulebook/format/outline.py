"""Looks up a rulebook's parts by id. It is safe to use on a rulebook that has not been checked."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from tracker.engine.base.body import Region, regions_of
from tracker.engine.base.formulas import Length
from tracker.engine.base.values import Json, Path
from tracker.engine.base.wording import capitalised
from tracker.systems.rulebook.format.book import Entry, Labelled, Limit, Pool, ReadyCondition, Rulebook, Stage
from tracker.systems.rulebook.format.effects import Check

_LONGEST_LINE = 80
NO_STAGE = Stage()
POOL_EVENTS = ("harm", "heal")
SPARED, MARKED = RULING_EVENTS = ("spared", "marked")
"""The GM rules that a character survives a deadline: in any way, or with a lasting mark."""


def default_label(key: str) -> str:
    return capitalised(key.replace("_", " "))


def label(key: str, part: Labelled) -> str:
    return part.label or default_label(key)


def labels(parts: Mapping[str, Labelled]) -> dict[str, str]:
    return {key: label(key, part) for key, part in parts.items()}


def usual(entry: Entry) -> bool | int | str:
    """The default, or else 0, no, or the first choice."""
    if entry.default is not None:
        return entry.default
    return next(iter(entry.choices), "") if entry.kind == "choice" else False if entry.kind == "flag" else 0


def holds(entry: Entry, value: Json) -> bool:
    """Whether the value is of the entry's kind."""
    return (
        value in entry.choices
        if entry.kind == "choice"
        else type(value) is (bool if entry.kind == "flag" else int)
    )


def numeric(key: str, entry: Entry, value: Json) -> dict[str, int]:
    """What formulas see of an entry: its number, and for a choice, `key.choice` as yes or no."""
    if entry.kind != "choice":
        return {key: int(value)}
    seen = {f"{key}.{choice}": int(choice == value) for choice in entry.choices}
    worth = (
        place if choice.value is None else choice.value
        for place, (option, choice) in enumerate(entry.choices.items(), 1)
        if option == value
    )
    return {key: next(worth, 0), **seen}


def in_rounds(length: Length | None) -> bool:
    return length is not None and not length.beat and length.terms[-1][1].startswith("r")


def counted_per_words(limit: Limit) -> str:
    """Such as ` by each healer after each harm`. Empty for a limit that is only for each patient."""
    words = {"healer": " by each healer", "injury": " for each injury", "harm": " after each harm"}
    return "".join(text for key, text in words.items() if key in limit.counted_per)


def is_timed(names: Iterable[str]) -> bool:
    """Whether a formula with those names reads the clock."""
    return any(name.startswith("since(") for name in names)


def repeats(timer: Path) -> bool:
    """Whether the timer at that place is an `every`."""
    return timer[-1] != "after"


class OnePool(NamedTuple):
    """A pool, or one of its parts."""

    id: str
    label: str
    group: str
    rule: Pool
    numbers: Mapping[str, int | str]

    @property
    def path(self) -> Path:
        return ("pools", self.group)

    @property
    def regions(self) -> tuple[Region, ...]:
        """Where it is drawn on the figure."""
        places = self.rule.parts[self.id].regions if self.rule.parts else self.rule.regions
        return tuple(sorted({region for words in places for region in regions_of(words)}))


class Outline:
    def __init__(self, book: Rulebook) -> None:
        self.book = book
        self.pools: dict[str, OnePool] = {}
        for key, pool in book.pools.items():
            for name, part in pool.parts.items():
                self.pools[name] = OnePool(name, label(name, part), key, pool, part.numbers)
            if not pool.parts:
                self.pools[key] = OnePool(key, label(key, pool), key, pool, {})
        self.injuries: dict[str, str] = {}
        """The label of each kind, `gash`, and of each stage, `gash.bleeding`."""
        for key, kind in book.injuries.items():
            self.injuries[key] = name = label(key, kind)
            self.injuries |= {
                f"{key}.{stage}": f"{name} ({text})" for stage, text in labels(kind.stages).items()
            }
        self.conditions = labels(book.conditions)
        self.beat_units = {
            unit + plural: key
            for key, beat in book.beats.items()
            for unit in (label(key, beat).casefold(), key)
            for plural in ("s", "es", "")
        }

    @property
    def events(self) -> list[str]:
        """All that a trigger can be `on`: `harm`, `harm.hp`, `spared`, `spared.gash` and so on."""
        return [
            *POOL_EVENTS,
            *(f"{verb}.{pool}" for verb in POOL_EVENTS for pool in (*self.pools, *self.book.pools)),
            *RULING_EVENTS,
            *(f"{verb}.{injury}" for verb in RULING_EVENTS for injury in self.injuries),
        ]

    def pools_in(self, refs: Iterable[str]) -> tuple[str, ...]:
        """The ids of those pools, with each pool that has parts expanded. Unknown ids are left out."""
        found: list[str] = []
        for ref in refs:
            found += (
                [ref] if ref in self.pools else self.book.pools[ref].parts if ref in self.book.pools else []
            )
        return tuple(dict.fromkeys(found))

    def are_pools(self, refs: Sequence[str]) -> bool:
        """Whether they all name pools. An injury with the same id wins."""
        return bool(refs) and all(ref not in self.injuries and self.pools_in([ref]) for ref in refs)

    def kinds_in(self, refs: Iterable[str]) -> tuple[str, ...]:
        kinds = (ref.partition(".")[0] for ref in refs)
        return tuple(dict.fromkeys(kind for kind in kinds if kind in self.book.injuries))

    def stage(self, kind: str, stage: str) -> Stage:
        """Return the stage. For an injury that has none, it is one that holds the injury's own timers."""
        return self.book.injuries[kind].stages[stage] if stage else self._only_stages.get(kind, NO_STAGE)

    @cached_property
    def _only_stages(self) -> dict[str, Stage]:
        kinds = self.book.injuries.items()
        return {key: Stage(every=kind.every, after=kind.after) for key, kind in kinds if not kind.stages}

    @cached_property
    def condition_kinds(self) -> dict[str, str]:
        """The kinds of injury that are conditions, by their case-folded labels. Of namesakes, the first."""
        kinds = [key for key, kind in self.book.injuries.items() if kind.condition]
        return {self.injuries[key].casefold(): key for key in reversed(kinds)}

    def condition_called(self, name: str) -> ReadyCondition | None:
        keys = (key for key, text in self.conditions.items() if text.casefold() == name.casefold())
        return next((self.book.conditions[key] for key in keys), None)

    def kind_called_like(self, condition: str) -> str:
        """The kind of injury that takes the place of that ready condition, by having its name."""
        return self.condition_kinds.get(self.conditions[condition].casefold(), "")

    @cached_property
    def counted_as(self) -> dict[str, list[str]]:
        """For each ready condition, itself and all that count as it, directly or not."""
        found = {key: [key] for key in self.conditions}
        for key in self.conditions:
            reached = [key]
            for other in reached:
                reached += set(self.book.conditions[other].counts_as).difference(reached)
            for other in reached[1:]:
                found[other].append(key)
        return found

    def usual_effect(self, kind: str) -> str:
        """What that kind of injury does: the words of its first stage, or else its notes if they are one line."""
        rule = self.book.injuries[kind]
        note = rule.notes.rstrip(".") if len(rule.notes) <= _LONGEST_LINE and "\n" not in rule.notes else ""
        return next((stage.effect for stage in rule.stages.values()), "") or note

    def limits_on(self, key: str) -> dict[str, Limit]:
        """The action's own limit and those shared with it, each by the action in which it is written."""
        return self._limits.get(key, {})

    @cached_property
    def _limits(self) -> dict[str, dict[str, Limit]]:
        limits: dict[str, dict[str, Limit]] = {}
        for owner, action in self.book.actions.items():
            if action.limit:
                for key in (owner, *action.limit.shared_with):
                    limits.setdefault(key, {})[owner] = action.limit
        return limits

    def number_checked_by(self, check: Check) -> str:
        """The id of the number or the pool that the check names, by id or by label, if it names one."""
        known = labels(self.book.numbers) | {key: pool.label for key, pool in self.pools.items()}
        by_label = (key for key, text in known.items() if text.casefold() == check.check.casefold())
        return check.check if check.check in known else next(by_label, "")

    def check_label(self, check: Check) -> str:
        if key := self.number_checked_by(check):
            return (
                f"{self.pools[key].label if key in self.pools else label(key, self.book.numbers[key])} check"
            )
        return check.check

    def action_label(self, key: str) -> str:
        return label(key, self.book.actions[key])

    def beat_label(self, key: str) -> str:
        return label(key, self.book.beats[key])
