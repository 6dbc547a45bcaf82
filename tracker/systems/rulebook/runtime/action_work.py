"""Carries out an action, either at once or when the work that it takes has ended."""

from collections.abc import Mapping

from tracker.engine.api.work_kind import WorkKind
from tracker.engine.base.values import Json
from tracker.engine.forms.form import Form
from tracker.engine.model.inputs import earlier
from tracker.engine.simulation.rests import UNEVENTFUL_NIGHT
from tracker.engine.simulation.work import concerned
from tracker.systems.rulebook.runtime import telling
from tracker.systems.rulebook.runtime.answer_source import AnswerSource, read_result
from tracker.systems.rulebook.runtime.broken_rests import note_break
from tracker.systems.rulebook.runtime.limits import record_use, situation
from tracker.systems.rulebook.runtime.model import STEP, Care, Context, Origin, Result, Value, WorkingCampaign
from tracker.systems.rulebook.runtime.result_form import lay_out_result
from tracker.systems.rulebook.runtime.rules import Rules, rules_of
from tracker.systems.rulebook.runtime.run import Run
from tracker.systems.rulebook.runtime.sayings import said
from tracker.systems.rulebook.runtime.tasks import begin_action, is_moot, new_run, trial_run


def says_start(state: WorkingCampaign, work: Care) -> str:
    """The rulebook's own heading for work that is taken on, if it has one."""
    saying, path = rules_of(state).book.actions[work.kind].says_start, ("actions", work.kind, "says_start")
    return said(state, path, saying, state.party[work.patients[0]], work.context)


def carry_out(
    state: WorkingCampaign,
    key: str,
    person: str,
    context: Context,
    inputs: Mapping[str, Value],
    supply: AnswerSource,
    start: int,
    ago: int = 0,
    origin: Origin = STEP,
) -> Run:
    sheet = state.party[person]
    text = telling.headline(state, key, sheet, context, inputs) if state.keeps_journal else ""
    record_use(state, sheet, key, context, start, state.now - ago)
    run = begin_action(new_run(state, person, supply, ago, origin), key, context)
    if run.heading and ago:
        run.heading = f"{run.heading.removesuffix('.')}{earlier(ago)}."
    is_told = any(run.lines) or run.asked or run.heading
    run.finish(f"{text}{earlier(ago)}.", None if is_told else ("muted", "Nothing changes."))
    return run


def _tried(state: WorkingCampaign, work: Care, supply: AnswerSource) -> Run:
    return begin_action(
        trial_run(state, work.patients[0], work.context.healer, supply), work.kind, work.context
    )


def holding(state: WorkingCampaign, work: Care, result: Result | None) -> Care:
    """Return the work with that result stored, or refuse it. Finished work needs a complete result."""
    run = _tried(state, work, AnswerSource(result, strict=True))
    if work.begun and work.end <= state.now and result and run.missing_input:
        raise run.missing_input
    if not run.asked_its_own and not _is_moot(state, work):
        run.supply.refuse_what_is_left()
    return work.replace(result=run.supply.result if result else None)


def _is_moot(state: WorkingCampaign, work: Care) -> bool:
    return is_moot(rules_of(state).book.actions[work.kind], state.party[work.patients[0]], work.context)


def _begin(state: WorkingCampaign, work: Care) -> None:
    """Note the times that the action reads, which count to its start, and run its `start`."""
    rules, sheet = rules_of(state), state.party[work.patients[0]]
    action, times = rules.book.actions[work.kind], rules.times_read_by(work.kind)
    if not (action.start or times):
        return
    values = situation(state, sheet, work.context.replace(values={}))
    context = work.context.replace(values=work.context.values | {name: int(values[name]) for name in times})
    state.work[work.id] = work = work.replace(context=context)
    if action.start and not _is_moot(state, work):
        _run_aside(state, work, "start", f"{work.title} starts for {sheet.name}.")
        if work.id in state.work and (injury := state.party[sheet.id].injury(work.injury)):
            state.work[work.id] = state.work[work.id].replace(context=context.replace(stage=injury.stage))


def _cut_short(state: WorkingCampaign, work: Care) -> None:
    note_break(state, work)
    sheet, stopped = state.party.get(work.patients[0]), rules_of(state).book.actions[work.kind].stopped
    if stopped and work.begun and sheet and not sheet.dead and not _is_moot(state, work):
        _run_aside(state, work, "stopped", f"{work.title} for {sheet.name} is left unfinished.")


def _run_aside(state: WorkingCampaign, work: Care, key: str, heading: str) -> None:
    """Run the action's `start` or `stopped`. Their harm breaks no rest, or a rest could break itself."""
    run = new_run(state, work.patients[0], origin=Origin(actions=(work.kind,), interrupts=False))
    run.about |= dict.fromkeys(concerned(work))
    if injury := run.sheet.injury(work.injury):
        run.about[injury.id] = injury
    run.then("effects", ("actions", work.kind, key), work.context.replace(cause=work.title))
    run.go()
    run.log(heading, always=False)


def _awaits_result(state: WorkingCampaign, work: Care) -> bool:
    return rules_of(state).may_ask(work.kind) and bool(
        _tried(state, work, AnswerSource(work.result)).missing_input
    )


def _with_result(state: WorkingCampaign, work: Care, given: Json) -> Care:
    return holding(state, work, read_result(state, given))


def _finish(state: WorkingCampaign, work: Care) -> None:
    sheet = state.party[work.patients[0]]
    if _is_moot(state, work):
        about = [*work.people, *filter(None, [work.injury])]
        state.log(f"{work.title} ends, and {sheet.name} no longer needs it.", about=about)
    else:
        supply = AnswerSource(work.result)
        run = carry_out(state, work.kind, sheet.id, work.context, work.inputs, supply, work.start)
        if work.nights > 1 and state.entries and not (any(run.lines) or run.asked):
            state.entries[-1] = state.entries[-1].replace(action=UNEVENTFUL_NIGHT)


def _result_form(form: Form, state: WorkingCampaign, work: Care) -> None:
    later = not work.begun or work.end > state.now
    lay_out_result(form, lambda supply: _tried(state, work, supply), held=work.result, later=later)


def is_sound(rules: Rules, work: Care) -> bool:
    """Whether work that was read from a file can be carried out."""
    action, context = rules.book.actions.get(work.kind), work.context
    known = (not context.pool or context.pool in rules.pools) and context.healer in (None, *work.workers)
    return (
        action is not None and len(work.patients) == 1 and known and (bool(context.pool) or not action.pool)
    )


def work_kind(key: str) -> WorkKind[WorkingCampaign, Care]:
    return WorkKind(
        key,
        _finish,
        begin=_begin,
        cut_short=_cut_short,
        awaits_result=_awaits_result,
        with_result=_with_result,
        result_form=_result_form,
    )
