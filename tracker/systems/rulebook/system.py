"""A rulebook, joined to the engine."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, lru_cache, partial
from typing import TYPE_CHECKING, Any

from pydantic import Field, create_model

from tracker.engine.actions import COMMON_ACTIONS
from tracker.engine.api.action_clashes import Checked, checked
from tracker.engine.api.system import Goal, Revision, System
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import Json, Step
from tracker.engine.base.wording import capitalised
from tracker.engine.forms.form import Form
from tracker.engine.model.campaign import Options, Prompt
from tracker.engine.model.display import Description, Event
from tracker.engine.model.import_spec import Table
from tracker.engine.model.journal import Line
from tracker.systems.rulebook.forecast import goals, resting
from tracker.systems.rulebook.format.book import Rulebook
from tracker.systems.rulebook.format.check_effects import modifiable
from tracker.systems.rulebook.format.loading import BadRulebook, shaped, toml_data
from tracker.systems.rulebook.runtime import action_work, timers
from tracker.systems.rulebook.runtime.model import Campaign, Game, Injury, Sheet
from tracker.systems.rulebook.runtime.numbers import SheetNumbers
from tracker.systems.rulebook.runtime.rules import Rules
from tracker.systems.rulebook.steps import actions, injuries, sheets
from tracker.systems.rulebook.text import describe

if TYPE_CHECKING:
    from tracker.engine.forms.drafts import Draft

_MOST_BOUND = 16


class RulebookSystem(System[Campaign, Sheet, Options]):
    """One that is made from a text starts new campaigns with it. Binding gives the one for a campaign's own copy."""

    sheet_model = Sheet
    injury_edit = injuries.Edit
    injuring_action = actions.ADD_INJURY.id
    harm_adds_up = False
    editable = True
    reference = "docs/reference/rulebook-format.md"

    def __init__(
        self, name: str, book: Rulebook, sample: str = "", origin: "RulebookSystem | None" = None
    ) -> None:
        self.id, self.book, self.sample, self._origin = name, book, sample, origin or self
        self.title, self.summary, self.injuries_title = book.title, book.summary, book.injuries_title
        self.has_clock = book.clock
        self._bound: Callable[[Rulebook], RulebookSystem] = lru_cache(_MOST_BOUND)(
            partial(RulebookSystem, name, sample=sample, origin=self)
        )
        if not book.clock:
            self.skips = ()

    @classmethod
    def from_text(cls, name: str, text: str, sample: str = "", **changes: str) -> "RulebookSystem":
        return cls(name, shaped(toml_data(text) | changes), sample)

    def bind(self, campaign: Campaign) -> "RulebookSystem":
        book, origin = campaign.rulebook, self._origin
        return self if book == self.book else origin if book == origin.book else origin._bound(book)

    def draft(self) -> "Draft":
        from tracker.systems.rulebook.editor.draft import RulebookDraft

        return RulebookDraft(self.book)

    @cached_property
    def rules(self) -> Rules:
        return Rules(self.book)

    def check(self, campaign: Campaign) -> None:
        try:
            known = self.rules
        except BadRulebook as refusal:
            raise Refusal(refusal.faults[0].reason, ("rulebook", *refusal.faults[0].path)) from None
        for place, work in enumerate(campaign.work):
            if not action_work.is_sound(known, work):
                raise Refusal("The rulebook has no such action, for one patient.", ("work", place))
        for place, outsider in enumerate(campaign.outsiders):
            sheets.check_values(known, outsider.values, ("outsiders", place))

    @cached_property
    def campaign_model(self) -> type[Campaign]:  # type: ignore[override]
        if self._origin is not self:
            return self._origin.campaign_model
        options = Options(round_seconds=self.book.round_seconds) if self.book.round_seconds else Options()
        return create_model(
            f"{self.id.title()}Campaign",
            __base__=Campaign,
            rulebook=(Rulebook, Field(default_factory=lambda: self.book)),
            options=(Options, Field(default_factory=lambda: options)),
        )

    @cached_property
    def _checked(self) -> Checked:
        """The engine's keys and verbs come first. An id stays the rulebook's, should the engine ever gain it too."""
        own = list(actions.own_actions(self.rules))
        order = {action.id: place for place, action in enumerate(own)}
        kept, notices = checked((*(action for action in COMMON_ACTIONS if action.id not in order), *own))
        return Checked(tuple(sorted(kept, key=lambda action: order.get(action.id, len(order)))), notices)

    @cached_property
    def actions(self) -> tuple[Any, ...]:  # type: ignore[override]
        return self._checked.actions

    @cached_property
    def work_kinds(self) -> tuple[Any, ...]:  # type: ignore[override]
        return tuple(map(action_work.work_kind, self.book.actions))

    @cached_property
    def pools(self) -> tuple[sheets.BookPool, ...]:  # type: ignore[override]
        keys = dict.fromkeys((self.rules.main_pool, *self.rules.pools))
        return tuple(sheets.BookPool(key, self.rules.pools[key].label, rules=self.rules) for key in keys)

    @cached_property
    def has_deadlines(self) -> bool:  # type: ignore[override]
        return self.rules.has_deadlines

    @cached_property
    def numbers(self) -> dict[str, str]:
        return {key: capitalised(self.rules.scopes.sheet[key]) for key in modifiable(self.rules)}

    @cached_property
    def rests(self) -> dict[str, str]:
        return {key: self.rules.action_label(key) for key in self.rules.rests}

    @cached_property
    def tables(self) -> tuple[Table, ...]:
        return sheets.roster_table(self.rules), injuries.template_table(self.rules)

    @cached_property
    def written_reference(self) -> str:  # type: ignore[override]
        from tracker.systems.rulebook.text.reference import reference

        return reference(self.rules)

    @cached_property
    def sheet_keys(self) -> frozenset[str]:
        return frozenset((*Sheet.model_fields, *sheets.slots(self.rules)))

    def sheet_fields(self, before: Sheet | None, given: Step) -> Step:
        own = {key: value for key, value in given.items() if key not in Sheet.model_fields}
        values = sheets.with_given(self.rules, before.values if before else {}, own)
        return {key: value for key, value in given.items() if key not in own} | {"values": values}

    def revise(self, sheet: Sheet, revision: Revision) -> Sheet:
        return sheets.revise(self.rules, sheet, revision)

    def differences(self, before: Sheet, after: Sheet) -> Iterator[Line]:
        return sheets.differences(self.rules, before, after)

    def harm(self, game: Game, sheet: Sheet, amount: int, at: int) -> Sheet:
        return actions.plainly(game, sheet, amount, harms=True)

    def heal(self, game: Game, sheet: Sheet, amount: int) -> Sheet:
        return actions.plainly(game, sheet, amount, harms=False)

    def is_felled(self, game: Game, sheet: Sheet) -> bool:
        numbers, pool = SheetNumbers(self.rules, sheet), self.rules.main_pool
        if ("main", "down") in self.rules.formulas:
            return numbers.holds(("main", "down"))
        if self.rules.pools[pool].rule.harm_fills:
            return not numbers.room(pool, harms=True)
        return super().is_felled(game, sheet)

    def correct_injury(self, game: Game, injury: Injury, edit: injuries.Edit) -> Injury:
        return injuries.correct_injury(game, injury, edit)

    def events(self, sheet: Sheet) -> Iterable[Event]:
        return timers.events(self.rules, sheet)

    def fall_due(self, game: Game, sheet: Sheet) -> None:
        timers.fall_due(game, sheet.id)

    def move_deadline(self, injury: Injury, now: int, to: int | None) -> Injury:
        return timers.move_deadline(self.rules, injury, now, to)

    def answer_check(self, game: Game, prompt: Prompt, result: Json) -> None:
        timers.answer_check(game, prompt, result)

    def unfit(self, sheet: Sheet) -> bool:
        return goals.unfit(self.rules, sheet)

    def fitness(self) -> Goal:
        return goals.goal(self.rules, self.unfit, for_pools=False)

    def fullness(self) -> Goal:
        return goals.goal(self.rules, partial(goals.lacking, self.rules), for_pools=True)

    def rests_during(self, game: Game, until: int) -> list[Step]:
        return resting.rests_during(game, until)

    def describe(self, game: Game, sheet: Sheet) -> Description:
        return describe.describe(game, sheet)

    def facts(self, game: Game, sheet: Sheet) -> dict[str, Json]:
        return describe.facts(game, sheet)

    def sheet_form(self, form: Form, game: Game, sheet: Sheet | None) -> None:
        sheets.sheet_form(self.rules, form, sheet)

    def injury_form(self, form: Form, game: Game, injury: Injury) -> None:
        injuries.injury_form(form, game, injury)

    def check_form(self, form: Form, game: Game, prompt: Prompt) -> None:
        timers.check_form(form, game, prompt)
