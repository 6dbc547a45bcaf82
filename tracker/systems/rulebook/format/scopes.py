"""Which names a formula may use, by where it stands."""

from collections.abc import Mapping
from typing import NamedTuple

from tracker.engine.base.formulas import Names
from tracker.systems.rulebook.format.book import Entry
from tracker.systems.rulebook.format.outline import Outline, label, labels

_RUNNING = {
    "last.amount": "Points that last landed",
    "last.excess": "Points last left over",
    "resting": "resting",
}
_BLOW = {"excess": "Points left over", "before": "Value before"}
_FORMAT_1_LABELS = {
    "what last landed": "last.amount",
    "what was last left over": "last.excess",
    "the amount": "amount",
    "the excess": "excess",
    "what it was before": "before",
    "what was lost": "lost",
    "what was gained": "gained",
}
"""A formula may name a value by its label, so these are still read."""
_EVENTS = {
    "": {},
    "harm": {"amount": "Damage", "lost": "Points lost", **_BLOW},
    "heal": {"amount": "Healing", "gained": "Points gained", **_BLOW},
    "row": {"roll": "the roll"},
}
_LANGUAGE = "min max up down if then else and or not has count yes no true false x of d"
_IN_QUESTION = "pool max_pool min_pool healer injury last resting foe amount excess before lost gained roll"
OWN_WORDS = frozenset((*_LANGUAGE.split(), *_IN_QUESTION.split()))


class Scope(NamedTuple):
    """What a formula can refer to, besides the character's sheet."""

    action: str = ""
    healer: bool = False
    kinds: tuple[str, ...] = ()
    """The injury is of one of these."""
    pools: tuple[str, ...] = ()
    """The pool is one of these."""
    event: str = ""
    running: bool = False
    """It is in a list of effects."""
    timed: bool = False
    """It is worked out at some moment of play, and so may use `since`. All effects are."""
    further: tuple[tuple[str, str], ...] = ()
    """Further names with their labels: the inputs of a table or a check, and the roll of an outcome."""

    def with_names(self, names: Mapping[str, str]) -> "Scope":
        return self._replace(further=tuple((dict(self.further) | dict(names)).items()))


THE_ROLL = _EVENTS["row"]
SCORE = Scope(event="score")
"""The scope of `from_score`, which sees nothing of the sheet."""


def entry_names(entries: Mapping[str, Entry], prefix: str = "") -> dict[str, str]:
    names = {}
    for key, entry in entries.items():
        names[prefix + key] = name = label(key, entry)
        names |= {
            f"{prefix}{key}.{choice}": f"{name} is {text}" for choice, text in labels(entry.choices).items()
        }
    return names


class Scopes:
    def __init__(self, outline: Outline) -> None:
        self._outline, self._known = outline, dict[Scope, Names]()
        self.sheet: dict[str, str] = {}
        """The label of every name on a sheet."""
        for key, pool in outline.pools.items():
            self.sheet |= {
                key: pool.label,
                f"max_{key}": f"max {pool.label}",
                f"min_{key}": f"min {pool.label}",
            }
        self.sheet |= entry_names(outline.book.numbers) | {"foe": "a foe"}

    def of_injury(self, kinds: tuple[str, ...]) -> Scope:
        """The scope for an injury of one of those kinds. It has a pool only if every kind sits on one."""
        places = [self._outline.book.injuries[kind].pool for kind in kinds]
        pools = self._outline.pools_in(ref for place in places for ref in place) if all(places) else ()
        return Scope(kinds=kinds, pools=pools, timed=True)

    def of_action(self, key: str) -> Scope:
        action = self._outline.book.actions[key]
        scope = self.of_injury(self._outline.kinds_in(action.on))
        pools = self._outline.pools_in(action.pool) or scope.pools
        return scope._replace(action=key if action.inputs else "", healer=action.healer, pools=pools)

    def injury_numbers(self, scope: Scope) -> dict[str, str]:
        """The labels of the injury numbers that every kind in the scope has."""
        each = [entry_names(self._outline.book.injuries[kind].numbers, "injury.") for kind in scope.kinds]
        return (
            {key: text for key, text in each[0].items() if all(key in numbers for numbers in each)}
            if each
            else {}
        )

    def names(self, scope: Scope) -> Names:
        if scope not in self._known:
            injuries, conditions = self._outline.injuries, self._outline.conditions
            unshadowed = {key: name for key, name in conditions.items() if key not in injuries}
            self._known[scope] = Names(
                self._values(scope), injuries | unshadowed, self._moments(scope), _FORMAT_1_LABELS
            )
        return self._known[scope]

    def with_roll(self, scope: Scope) -> Scope:
        """The scope of an action's outcomes. Where the GM has called something else `roll`, that wins."""
        known = self.names(scope).values
        return (
            scope if known.leading(["roll"]) or known.leading(["the", "roll"]) else scope.with_names(THE_ROLL)
        )

    def _moments(self, scope: Scope) -> dict[str, str]:
        """What `since` can count from. Of namesakes, an injury wins, and then the last harm."""
        book = self._outline.book
        if not (book.clock and (scope.timed or scope.running)):
            return {}
        own = {"harm": "the last harm"} | ({"injury": "the injury"} if scope.kinds else {})
        return labels(book.actions) | own | labels(book.injuries)

    def _values(self, scope: Scope) -> dict[str, str]:
        if scope == SCORE:
            return {"score": "Score"}
        names = entry_names(self._outline.book.actions[scope.action].inputs) if scope.action else {}
        names |= self.sheet | _EVENTS[scope.event] | (_RUNNING if scope.running else {})
        names |= dict(scope.further)
        if scope.healer:
            names |= {f"healer.{key}": f"healer’s {text}" for key, text in self.sheet.items()}
            names["healer.self"] = "treating oneself"
        if scope.kinds:
            names |= {"injury.stage": "its stage", **self.injury_numbers(scope)}
        if scope.pools:
            pools = [self._outline.pools[key] for key in scope.pools]
            name = pools[0].label if len(pools) == 1 else "the pool"
            names |= {"pool": name, "max_pool": f"max {name}", "min_pool": f"min {name}"}
            names |= {f"pool.{key}": f"its {key.replace('_', ' ')}" for pool in pools for key in pool.numbers}
        return names
