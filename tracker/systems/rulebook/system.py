"""A rulebook, joined to the engine."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cache, lru_cache, partial
from typing import TYPE_CHECKING

from pydantic import Field, create_model

from tracker.engine.actions import COMMON_ACTIONS
from tracker.engine.api.goals import Forecasting
from tracker.engine.api.pool import Revision
from tracker.engine.api.system import System
from tracker.engine.api.system_parts import (
    Checks,
    Clock,
    ExtraFields,
    Harm,
    Info,
    Injuries,
    Models,
    Sheets,
    Timers,
)
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.wording import capitalised
from tracker.engine.model.bestiary import FoeKind
from tracker.engine.model.campaign import Options, Template
from tracker.systems.rulebook.forecast import goals, resting
from tracker.systems.rulebook.format.book import Rulebook
from tracker.systems.rulebook.format.check_effects import modifiable
from tracker.systems.rulebook.format.loading import BadRulebook
from tracker.systems.rulebook.runtime import (
    action_work,
    ready_conditions,
    shared_pools,
    telling,
    timers,
    turn_timers,
)
from tracker.systems.rulebook.runtime.model import Campaign, Sheet, WorkingCampaign
from tracker.systems.rulebook.runtime.rules import Rules
from tracker.systems.rulebook.steps import actions, injuries, injury_tables, sheets
from tracker.systems.rulebook.text import describe

if TYPE_CHECKING:
    from tracker.engine.forms.drafts import Draft

_MOST_BOUND = 16


@dataclass(frozen=True, eq=False, kw_only=True)
class RulebookSystem(System[Campaign, Sheet]):
    rules: Rules
    notices: tuple[str, ...]
    """The keys, verbs and actions of the rulebook that were dropped because they clash."""


def rulebook_system(
    name: str,
    book: Rulebook,
    sample: str = "",
    *,
    is_blank: bool = False,
    starter: Callable[[], Iterable[Template]] = tuple,
    foes: Callable[[], tuple[FoeKind, ...]] = tuple,
) -> RulebookSystem:
    """The system that starts new campaigns with that rulebook. Binding gives the one for a campaign's own copy."""
    options = Options(round_seconds=book.round_seconds) if book.round_seconds else Options()
    model = create_model(
        f"{name.title()}Campaign",
        __base__=Campaign,
        rulebook=(Rulebook, Field(default_factory=lambda: book)),
        options=(Options, Field(default_factory=lambda: options)),
    )

    def build(copy: Rulebook) -> RulebookSystem:
        rules, page = Rules(copy), "docs/reference/rulebook-format.md"
        info = Info(name, copy.title, copy.summary, page, sample, partial(_reference, rules), is_blank)
        system = _system(rules, info, model, from_campaign)
        return replace(system, foes=foes, injuries=replace(system.injuries, starter=starter))

    def from_campaign(campaign: Campaign) -> RulebookSystem:
        try:
            return first if campaign.rulebook == book else edited(campaign.rulebook)
        except BadRulebook as refusal:
            fault = refusal.faults[0]
            raise Refusal(fault.reason, ("campaign", "rulebook", *fault.path)) from None

    first, edited = build(book), lru_cache(_MOST_BOUND)(build)
    return first


def _system(
    rules: Rules, info: Info, model: type[Campaign], from_campaign: Callable[[Campaign], System]
) -> RulebookSystem:
    book, checked = rules.book, actions.beside(COMMON_ACTIONS, rules)
    return RulebookSystem(
        rules=rules,
        notices=checked.notices,
        info=info,
        models=Models(model, Sheet, injuries.Edit, partial(_check, rules)),
        actions=checked.actions,
        work_kinds=tuple(map(action_work.work_kind, book.actions)),
        sheets=Sheets(
            describe=describe.describe,
            pools=tuple(
                sheets.BookPool(key, rules) for key in dict.fromkeys((rules.main_pool, *rules.pools))
            ),
            numbers={key: capitalised(rules.scopes.sheet[key]) for key in modifiable(rules)},
            facts=describe.facts,
            revise=partial(_revise, rules),
            form=sheets.sheet_form,
            extra=ExtraFields(
                frozenset(sheets.slots(rules)),
                partial(sheets.stored, rules),
                partial(sheets.differences, rules),
            ),
        ),
        injuries=Injuries(
            action=actions.ADD_INJURY.id,
            title=book.injuries_title,
            tables=cache(lambda: tuple(injury_tables.table_rows(rules))),
            correct=injuries.correct_injury,
            corrected=telling.corrected,
            form=injuries.injury_form,
            knocks_out=partial(telling.knocks_out, rules),
            name_of=rules.title_of,
            move_deadline=partial(timers.move_deadline, rules) if rules.has_deadlines else None,
            survived=timers.survive,
        ),
        harm=Harm(tick=actions.tick, adds_up=False, is_felled=sheets.is_felled),
        conditions=ready_conditions.conditions(rules),
        timers=Timers(
            events=partial(timers.events, rules),
            fall_due=lambda state, sheet: timers.fall_due(state, sheet.id),
            checks=Checks(timers.check_form, timers.answer_check),
            after_step=_after_step,
        ),
        clock=Clock(
            runs=book.clock,
            skips=Clock.skips if book.clock else (),
            rests_during=resting.rests_during,
            rests={key: rules.action_label(key) for key in rules.rests},
            rest_length=actions.rest_length,
        ),
        forecast=Forecasting(goals.goal(rules, for_pools=False), goals.goal(rules, for_pools=True)),
        shared=shared_pools.shared_part(rules),
        imports=(sheets.roster_table(rules), injuries.template_table(rules)),
        editor=partial(_draft, book),
        from_campaign=from_campaign,
    )


def _revise(rules: Rules, sheet: Sheet, revision: Revision) -> Sheet:
    return shared_pools.as_joined(rules, sheets.revise(rules, sheet, revision), revision)


def _after_step(state: WorkingCampaign) -> None:
    shared_pools.follow_corrections(state)
    turn_timers.join_the_fight(state)


def _check(rules: Rules, campaign: Campaign) -> None:
    for place, work in enumerate(campaign.work):
        if not action_work.is_sound(rules, work):
            raise Refusal("The rulebook has no such action, for one patient.", ("work", place))
    for place, outsider in enumerate(campaign.outsiders):
        sheets.check_values(rules, outsider.values, ("outsiders", place))


# These two import late, since showing a campaign needs neither.


def _draft(book: Rulebook) -> "Draft":
    from tracker.systems.rulebook.editor.draft import RulebookDraft

    return RulebookDraft(book)


def _reference(rules: Rules) -> str:
    from tracker.systems.rulebook.text.reference import reference

    return reference(rules)
