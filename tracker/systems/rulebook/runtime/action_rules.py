"""What a checked rulebook's actions can do, ask for and read, worked out from their effects."""

from collections.abc import Iterator
from functools import cached_property

from tracker.engine.base.formulas.names import since_of
from tracker.engine.base.values import Path
from tracker.systems.rulebook.format import effects
from tracker.systems.rulebook.format.book import Action
from tracker.systems.rulebook.format.outline import is_timed
from tracker.systems.rulebook.format.survey import Survey


def picks_its_outcome(action: Action) -> bool:
    """Whether a roll or a test picks the outcome when the GM does not."""
    return bool(action.roll) or any(outcome.is_tested for outcome in action.outcomes.values())


class ActionRules(Survey):
    def own_scripts(self, action: str) -> list[Path]:
        outcomes = self.book.actions[action].outcomes
        return [
            ("actions", action, "start"),
            ("actions", action, "then"),
            *(("actions", action, "outcomes", outcome, "then") for outcome in outcomes),
        ]

    def own_effects(self, action: str) -> Iterator[effects.Effect]:
        """Those that are written in the action, at any depth."""
        return effects.flattened(effect for path in self.own_scripts(action) for effect in self.scripts[path])

    def reach(self, *paths: Path) -> Iterator[effects.Effect]:
        """The effects at those places, with those inside them and those of the actions and tables that they call on."""
        return (effect for path in self._reached(paths) for effect in self.scripts[path])

    def _reached(self, paths: tuple[Path, ...]) -> list[Path]:
        found = [path for path in paths if path in self.scripts]
        seen = set(found)
        for path in found:
            for place, effect in enumerate(self.scripts[path]):
                further = [inner for inner in self._leads_to((*path, place), effect) if inner not in seen]
                found += further
                seen.update(further)
        return found

    def _leads_to(self, path: Path, effect: effects.Effect) -> list[Path]:
        if isinstance(effect, effects.Run):
            return self.own_scripts(effect.run)
        if isinstance(effect, effects.LookUp):
            rows = range(len(self.book.tables[effect.table].rows))
            return [("tables", effect.table, "rows", row, "then") for row in rows]
        return [(*path, *keys) for keys in effects.lists_in(effect)]

    def pools_healed_by(self, action: str) -> set[str]:
        """The patient's pools that the action may restore."""
        return {
            pool
            for path in self._reached(tuple(self.own_scripts(action)))
            for effect in self.scripts[path]
            if isinstance(effect, effects.Heal) and not effect.healer
            for pool in (
                *self.pools_in(effect.heal),
                *(self.scope_at[path].pools if "pool" in effect.heal else ()),
            )
        }

    def does_harm(self, effect: effects.Effect) -> bool:
        """Whether the effect harms, and does not merely spend a resource."""
        return isinstance(effect, effects.Harm) and not all(
            (pools := self.pools_in([ref])) and self.pools[pools[0]].rule.is_resource for ref in effect.harm
        )

    def names_under(self, path: Path) -> set[str]:
        """The names that are read by the formulas at that place or inside it."""
        if path not in self._names_under:
            read = (*self.formulas.items(), *self.lengths.items())
            self._names_under[path] = {
                name for at, used in read if at[: len(path)] == path for name in used.names
            }
        return self._names_under[path]

    @cached_property
    def _names_under(self) -> dict[Path, set[str]]:
        return {}

    def read_as_it_starts(self, action: str) -> set[str]:
        return self.names_under(("actions", action, "start")) | self.names_under(
            ("actions", action, "stopped")
        )

    def times_read_by(self, action: str) -> list[str]:
        return sorted(name for name in self.names_under(("actions", action)) if is_timed([name]))

    def counts_time_from(self, moment: str) -> bool:
        return since_of(moment) in self.names_under(())

    @cached_property
    def only_for_the_roll(self) -> dict[str, frozenset[str]]:
        """For each action, the inputs that are not needed when the GM picks the outcome."""
        picking = (key for key, action in self.book.actions.items() if picks_its_outcome(action))
        return {key: self.only_for_picking(("actions", key)) for key in picking}

    def only_for_picking(self, path: Path) -> frozenset[str]:
        """The names that the action or check at that place reads only to pick its outcome."""
        if path not in self._only_for_picking:
            self._only_for_picking[path] = self._find_only_for_picking(path)
        return self._only_for_picking[path]

    @cached_property
    def _only_for_picking(self) -> dict[Path, frozenset[str]]:
        return {}

    def _find_only_for_picking(self, path: Path) -> frozenset[str]:
        picking, others = set[str](), set[str]()
        for at, used in (*self.formulas.items(), *self.lengths.items()):
            if at[: len(path)] == path:
                keys = at[len(path) :]
                picks = keys in (("roll",), ("passes",)) or (keys[0] == "outcomes" and len(keys) == 3)
                (picking if picks else others).update(used.names)
        still_rolled = (
            self.names_under((*path, "roll"))
            if "roll" in others - self.names_under((*path, "roll"))
            else set()
        )
        return frozenset(picking - others - still_rolled)

    def reads_the_roll(self, path: Path, outcome: str) -> bool:
        """Whether that outcome of the action or check needs the roll even when the GM has picked it."""
        lists = ((*path, "outcomes", outcome, "then"), (*path, outcome))
        return any("roll" in self.names_under(script) for script in lists if script in self.scripts)

    def may_ask(self, key: str) -> bool:
        """Whether the action may need a result."""
        action = self.book.actions[key]
        splits = (
            getattr(effect, "how", "") == "split" or isinstance(effect, effects.LookUp | effects.Check)
            for effect in effects.flattened(action.then)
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

    @cached_property
    def rests(self) -> dict[str, set[str]]:
        """Each rest that the GM can call, with the pools that it may restore."""
        rests = (key for key, action in self.book.actions.items() if action.rest and action.show != "hidden")
        return {key: self.pools_healed_by(key) for key in rests}

    @cached_property
    def renewed_by_harm(self) -> set[str]:
        """The actions whose limits count afresh after each harm."""
        actions = self.book.actions.items()
        return {key for key, action in actions if action.limit and "harm" in action.limit.counted_per}

    @cached_property
    def times_harm(self) -> bool:
        """Whether any rule needs to know when the last harm was."""
        actions = self.book.actions.values()
        return self.counts_time_from("harm") or any(
            action.limit and action.limit.within for action in actions
        )
