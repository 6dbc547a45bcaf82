"""Checking a list of effects against the place where it stands."""

from collections.abc import Collection, Mapping

from tracker.engine.base.values import Path
from tracker.engine.base.wording import quoted
from tracker.systems.rulebook.format import effects
from tracker.systems.rulebook.format.check_ids import check_input_ids
from tracker.systems.rulebook.format.check_rolls import check_inputs, check_rows
from tracker.systems.rulebook.format.fields import MAX_NESTING, TOO_NESTED, Advice
from tracker.systems.rulebook.format.outline import label
from tracker.systems.rulebook.format.scopes import THE_ROLL, Scope, entry_names
from tracker.systems.rulebook.format.survey import Survey


def modifiable(survey: Survey) -> list[str]:
    numbers = [key for key, number in survey.book.numbers.items() if number.kind == "number"]
    return [
        *numbers,
        *(f"max_{key}" for key, pool in survey.pools.items() if pool.rule.max and not pool.rule.shared),
    ]


class Script:
    """Checks one list, and numbers its dice terms in the order written."""

    def __init__(
        self, survey: Survey, path: Path, script: effects.Effects, scope: Scope, nesting: int = 0
    ) -> None:
        self._survey, self._book, self._scope = survey, survey.book, scope._replace(running=True)
        self._rolls, self._nesting = 0, nesting
        survey.scripts[path], survey.scope_at[path] = script, self._scope
        for place, effect in enumerate(script):
            self._at = (*path, place)
            self._formula("if", effect.when)
            self._effect(effect)
        survey.roll_count[path] = self._rolls

    def _formula(self, key: str | Path, text: str, *, needed: bool = False, length: bool = False) -> None:
        path = (*self._at, key) if isinstance(key, str) else (*self._at, *key)
        check = self._survey.length if length else self._survey.formula
        if read := check(path, text, self._scope, needed=needed, dice=True):
            self._survey.first_roll[path] = self._rolls
            self._rolls += len(read.rolls)

    def _require(self, holds: object, key: str, problem: str, advice: Advice | None = None) -> bool:
        return self._survey.require(holds, (*self._at, key), problem, advice)

    def _refer(self, key: str, ref: str, known: Collection[str], what: str) -> bool:
        return self._survey.refer((*self._at, key), ref, known, what)

    def _given(self, key: str, given: Mapping[str, str], known: Collection[str], what: str) -> None:
        for name, text in given.items():
            self._survey.refer((*self._at, key, name), name, known, what)
            self._formula((key, name), text, needed=True)

    def _effect(self, effect: effects.Effect) -> None:
        if getattr(effect, "healer", False):
            self._require(self._scope.healer, "healer", "There is no healer here.")
        if isinstance(effect, effects.OnInjuries) and effect.here:
            self._require(self._scope.pools, "here", "There is no pool in question here.")
        match effect:
            case effects.Harm():
                self._blow("harm", effect.harm, effect)
                self._formula("armor", effect.armor)
            case effects.Heal():
                self._blow("heal", effect.heal, effect)
            case effects.Set():
                self._set(effect)
            case effects.Add():
                if self._refer("add", effect.add, self._survey.injuries, "injury"):
                    kind = self._book.injuries[effect.add.partition(".")[0]]
                    self._given("with", effect.given, kind.numbers, "number of that injury’s")
            case effects.Move():
                self._move(effect)
            case effects.End():
                self._kinds("end", effect.of)
                self._formula("most", effect.most)
            case effects.Retime():
                self._kinds("retime", effect.of)
                if effect.retime == "restart":
                    self._require(not effect.by, "by", "Starting afresh takes no length.")
                else:
                    self._formula("by", effect.by, needed=True, length=effect.retime != "times")
            case effects.Run():
                self._run(effect)
            case effects.LookUp():
                self._look_up(effect)
            case effects.Check() | effects.Each() if self._nesting == MAX_NESTING:
                self._survey.require(False, self._at, TOO_NESTED)
            case effects.Check():
                self._check(effect)
            case effects.Each():
                self._each(effect)
            case effects.Mark():
                self._given("modifies", effect.modifies, modifiable(self._survey), "number or maximum")
            case effects.Say():
                self._formula("value", effect.value)
            case effects.GiveCondition():
                self._give(effect)
            case effects.EndCondition():
                self._refer("end_condition", effect.end_condition, self._book.conditions, "condition")
            case effects.Ask():
                if self._refer("about", effect.about, self._book.conditions, "condition"):
                    reason = "A condition that is a pool’s level has no check of its own."
                    self._require(not self._book.conditions[effect.about].pool, "about", reason)
                self._formula("value", effect.value)

    def _look_up(self, effect: effects.LookUp) -> None:
        self._formula("by", effect.by)
        if self._refer("table", effect.table, self._book.tables, "table"):
            table = self._book.tables[effect.table]
            self._require(
                effect.by or table.roll, "by", "The table has no roll of its own. Say what to look it up by."
            )
            self._given("with", effect.given, table.inputs, "input of that table")
            for key, entry in table.inputs.items():
                is_known = key in effect.given or entry.kind != "number" or entry.default is not None
                self._require(
                    is_known,
                    "with",
                    f"The table needs {label(key, entry)}. Give it here, or a default there.",
                )

    def _inside(self, path: Path, script: effects.Effects, scope: Scope) -> None:
        Script(self._survey, path, script, scope, self._nesting + 1)

    def _check(self, check: effects.Check) -> None:
        survey, at = self._survey, self._at
        survey.checks[at] = check
        check_input_ids(survey, at, check.inputs)
        check_inputs(survey, at, check.inputs, self._scope)
        scope = self._scope.with_names(entry_names(check.inputs))
        survey.formula((*at, "roll"), check.roll, scope, dice=True)
        if check.roll and "roll" not in check.inputs:
            scope = scope.with_names(THE_ROLL)
        survey.formula((*at, "passes"), check.passes, scope)
        self._inside((*at, "success"), check.success, scope)
        self._inside((*at, "failure"), check.failure, scope)
        rows: dict[Path, effects.Ranged] = {
            (*at, "outcomes", name): row for name, row in check.outcomes.items()
        }
        check_rows(survey, rows, scope, rolled=bool(check.roll))
        for path, row in rows.items():
            self._inside((*path, "then"), row.then, scope)
        if rows:
            reason = "A check has either a success and a failure, or outcomes of its own."
            self._require(not (check.passes or check.success or check.failure), "outcomes", reason)
        else:
            self._require(check.passes or not check.roll, "passes", "Say which rolls pass the check.")

    def _each(self, effect: effects.Each) -> None:
        survey, scope = self._survey, self._scope
        self._require(effect.each, "each", "Name the injuries or the pools to go through.")
        if survey.are_pools(effect.each):
            scope = scope._replace(pools=survey.pools_in(effect.each))
        else:
            survey.refer_each((*self._at, "each"), effect.each, survey.injuries, "injury")
            own = survey.scopes.of_injury(survey.kinds_in(effect.each))
            scope = scope._replace(kinds=own.kinds, pools=own.pools or scope.pools)
        self._inside((*self._at, "then"), effect.then, scope)

    def _give(self, effect: effects.GiveCondition) -> None:
        if self._refer("condition", effect.condition, self._book.conditions, "condition") and effect.lasts:
            reason = "A condition that is a pool’s level lasts until the pool is healed."
            self._require(not self._book.conditions[effect.condition].pool, "lasts", reason)
        self._formula("level", effect.level)
        self._formula("lasts", effect.lasts, length=True)
        if lasts := self._survey.lengths.get((*self._at, "lasts")):
            self._require(not lasts.beat, "lasts", "This is time on the clock, not story beats.")

    def _blow(self, verb: str, targets: tuple[str, ...], effect: effects.Harm | effects.Heal) -> None:
        known = [*self._survey.pools, *self._book.pools, *(["pool"] if self._scope.pools else [])]
        if verb == "harm" and effect.how == "split" and not effect.healer:
            known += [key for key, kind in self._book.injuries.items() if kind.absorbs]
        self._require(targets, verb, f"Name the pools to {verb}.")
        self._survey.refer_each((*self._at, verb), targets, known, "pool")
        self._require(not effect.healer or effect.how != "split", "how", "A healer’s share cannot be split.")
        self._formula("by", effect.by, needed=True)

    def _set(self, effect: effects.Set) -> None:
        own = [key for key, pool in self._survey.pools.items() if not pool.rule.shared]
        known = [*self._book.numbers, *self._survey.pools, *(f"max_{key}" for key in own)]
        if not effect.healer:
            known += ["pool"] if self._scope.pools else []
            known += ["max_pool"] if self._scope.pools and set(self._scope.pools) <= set(own) else []
            known += [key for key in self._survey.scopes.injury_numbers(self._scope) if key.count(".") == 1]
        if self._refer("set", effect.set, known, "number or pool") and effect.set in self._book.numbers:
            worked_out = self._book.numbers[effect.set].formula
            self._require(not worked_out, "set", f"{quoted(effect.set)} is a formula, and cannot be set.")
        is_maximum = effect.set in ("max_pool", *(f"max_{key}" for key in self._survey.pools))
        self._require(
            is_maximum or not effect.raises_pool, "raises_pool", "Only a maximum has a pool to raise."
        )
        self._formula("to", effect.to, needed=True)

    def _kinds(self, verb: str, of: tuple[str, ...]) -> tuple[str, ...]:
        self._survey.refer_each((*self._at, "of"), of, self._survey.injuries, "injury")
        self._require(
            of or self._scope.kinds, verb, "There is no injury in question here.", Advice.NAME_AN_INJURY
        )
        return self._survey.kinds_in(of) if of else self._scope.kinds

    def _move(self, effect: effects.Move) -> None:
        for kind in self._kinds("stage", effect.of):
            stages = self._book.injuries[kind].stages
            known = [*stages, "next", "previous"] if stages else []
            self._refer("stage", effect.stage, known, f"stage of {self._survey.injuries[kind]}")
        counted = effect.stage in ("next", "previous")
        self._require(
            counted or not effect.by,
            "by",
            "A move to a named stage takes no number of stages.",
            Advice.MOVE_BY_STEPS,
        )
        self._formula("by", effect.by)

    def _run(self, effect: effects.Run) -> None:
        if not self._refer("run", effect.run, self._book.actions, "action"):
            return
        action, name = self._book.actions[effect.run], self._survey.action_label(effect.run)
        self._given("with", effect.given, action.inputs, f"input of {name}")
        self._require(
            self._scope.healer or not action.healer, "run", f"{name} needs a healer, and there is none here."
        )
        pools = self._survey.pools_in(action.pool)
        known = self._scope.pools and set(self._scope.pools) <= set(pools)
        self._require(
            not pools or known, "run", f"{name} needs one of its pools, and none is in question here."
        )
