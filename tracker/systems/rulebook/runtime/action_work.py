"""Carrying an action out, at once or when the work that it takes has ended."""

from collections.abc import Mapping

from tracker.engine.api.work_kind import WorkKind
from tracker.engine.base.values import Json
from tracker.engine.forms.form import Form
from tracker.engine.model.inputs import earlier
from tracker.systems.rulebook.runtime.answer_source import Supply, read_result
from tracker.systems.rulebook.runtime.entries import Slot
from tracker.systems.rulebook.runtime.limits import note_harm, record_use
from tracker.systems.rulebook.runtime.model import Care, Context, Game, Result, Sheet, Value
from tracker.systems.rulebook.runtime.result_form import lay_out_result
from tracker.systems.rulebook.runtime.rules import Rules, rules_of
from tracker.systems.rulebook.runtime.run import Run
from tracker.systems.rulebook.runtime.tasks import begin_action, new_run, trial_run


def headline(game: Game, key: str, sheet: Sheet, context: Context, inputs: Mapping[str, Value]) -> str:
    """`Stitch: Mara on Tam's Gash`, `Hit: Tam, Damage 7`."""
    rules, injury = rules_of(game), sheet.injury(context.injury)
    action, name = rules.book.actions[key], rules.action_label(key)
    target = f"{sheet.name}'s {injury.name}" if injury else sheet.name
    if context.healer and context.healer != sheet.id:
        target = f"{game.person(context.healer).name} on {target}"
    told = [
        Slot(one, action.inputs[one]).told(value) for one, value in inputs.items() if one in action.inputs
    ]
    told = [text.removeprefix(f"{name} ") for text in told]
    place = rules.pools[context.pool].label if action.pool and context.pool in rules.pools else ""
    return ", ".join(filter(None, (f"{name}: {target}", place, *told)))


def carry_out(
    game: Game,
    key: str,
    person: str,
    context: Context,
    inputs: Mapping[str, Value],
    supply: Supply,
    start: int,
    ago: int = 0,
) -> Run:
    sheet = game.party[person]
    text = headline(game, key, sheet, context, inputs) if game.keeps_journal else ""
    record_use(game, sheet, key, context, start, game.now - ago)
    run = begin_action(new_run(game, person, supply, ago), key, context)
    if run.harmed:
        note_harm(game, person, run.now, key)
    run.log(f"{text}{earlier(ago)}.", None if any(run.lines) or run.asked else ("muted", "Nothing changes."))
    return run


def _tried(game: Game, work: Care, supply: Supply) -> Run:
    return begin_action(
        trial_run(game, work.patients[0], work.context.healer, supply), work.kind, work.context
    )


def holding(game: Game, work: Care, result: Result | None) -> Care:
    """The work with that result, if it fits. Once the work is over, it must be all that the action asks."""
    run = _tried(game, work, Supply(result, strict=True))
    if (
        work.begun
        and work.end <= game.now
        and result
        and run.asked_its_own
        and run.asked
        and run.asked.refusal
    ):
        raise run.asked.refusal
    if not run.asked_its_own and not _is_moot(game, work):
        run.supply.refuse_what_is_left()
    return work.but(result=run.supply.result if result else None)


def _is_moot(game: Game, work: Care) -> bool:
    on, injury = rules_of(game).book.actions[work.kind].on, game.party[work.patients[0]].injury(work.injury)
    return bool(on) and not (injury and injury.is_one_of(on))


def _awaits_result(game: Game, work: Care) -> bool:
    return rules_of(game).may_ask(work.kind) and _tried(game, work, Supply(work.result)).asked_its_own


def _with_result(game: Game, work: Care, given: Json) -> Care:
    return holding(game, work, read_result(game, given))


def _finish(game: Game, work: Care) -> None:
    sheet = game.party[work.patients[0]]
    if _is_moot(game, work):
        about = [*work.people, *filter(None, [work.injury])]
        game.log(f"{work.title} ends, and {sheet.name} no longer needs it.", about=about)
    else:
        carry_out(game, work.kind, sheet.id, work.context, work.inputs, Supply(work.result), work.start)


def _result_form(form: Form, game: Game, work: Care) -> None:
    later = not work.begun or work.end > game.now
    lay_out_result(
        form, lambda supply: _tried(game, work, supply), held=work.result, later=later, usual=False
    )


def is_sound(rules: Rules, work: Care) -> bool:
    """Whether work that was read from a file can be carried out."""
    action, context = rules.book.actions.get(work.kind), work.context
    known = (not context.pool or context.pool in rules.pools) and context.healer in (None, *work.workers)
    return (
        action is not None and len(work.patients) == 1 and known and (bool(context.pool) or not action.pool)
    )


def work_kind(key: str) -> WorkKind[Game, Care]:
    return WorkKind(
        key, _finish, awaits_result=_awaits_result, with_result=_with_result, result_form=_result_form
    )
