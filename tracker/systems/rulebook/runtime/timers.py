"""What time and story beats do to a sheet, and the questions that they leave for the GM."""

from collections.abc import Iterator

from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import MAX_SECONDS, Json
from tracker.engine.base.wording import capitalised, listed
from tracker.engine.forms.blocks import Text
from tracker.engine.forms.form import Form
from tracker.engine.model.campaign import Prompt
from tracker.engine.model.display import Event, EventKind
from tracker.engine.model.inputs import Inputs
from tracker.systems.rulebook.format import effects
from tracker.systems.rulebook.format.outline import MARKED, SPARED, repeats
from tracker.systems.rulebook.runtime import injury_effects, injury_timers, ongoing, ongoing_timers, telling
from tracker.systems.rulebook.runtime.answer_source import AnswerSource, read_result
from tracker.systems.rulebook.runtime.model import (
    TICK,
    Injury,
    Origin,
    Question,
    Sheet,
    Wait,
    WorkingCampaign,
)
from tracker.systems.rulebook.runtime.numbers import SheetNumbers
from tracker.systems.rulebook.runtime.result_form import lay_out_result
from tracker.systems.rulebook.runtime.rules import Rules, rules_of, stage_path
from tracker.systems.rulebook.runtime.run import EMPTY, Run
from tracker.systems.rulebook.runtime.sayings import said
from tracker.systems.rulebook.runtime.tasks import is_obsolete, new_run, trial_run
from tracker.systems.rulebook.runtime.turn_timers import TIMERS, cue_of, falls_at

_AT_ONCE = -MAX_SECONDS
"""The time of an event that must run before anything else."""


def _is_unsettled(rules: Rules, sheet: Sheet) -> bool:
    """Whether the sheet was changed by something other than effects, and its rules have yet to follow."""
    return sheet.unsettled or sheet.just_joined or not ongoing.are_in_line(SheetNumbers(rules, sheet), sheet)


def events(rules: Rules, sheet: Sheet) -> Iterator[Event]:
    if _is_unsettled(rules, sheet):
        yield Event(_AT_ONCE, "worsening", "")
    for question in sheet.waiting:
        task = question.tasks[-1]
        if is_obsolete(rules, sheet, task):
            yield Event(_AT_ONCE, "worsening", "")
        else:
            injury = sheet.injury(task.context.injury)
            yield Event(question.since, "check", question.text, injury.id if injury else None, question.id)
    for injury in sheet.injuries:
        if injury.deadline is not None:
            yield Event(injury.deadline, "deadline", f"{rules.title_of(injury)} turns fatal", injury.id)
        elif injury.passing:
            yield Event(_AT_ONCE, "recovery", "", injury.id)
        for key, wait in (("every", injury.every), ("after", injury.after)):
            if wait and wait.ends_at is not None:
                cue = cue_of(rules, sheet, injury, key)
                yield Event(wait.ends_at, *outlook(rules, injury, key), injury.id, cue=cue)
    yield from ongoing_timers.events(rules, sheet)


def outlook(rules: Rules, injury: Injury, key: str) -> tuple[EventKind, str]:
    """What that timer will do, in a few words."""
    name = rules.title_of(injury)
    cause = "" if telling.knocks_out(rules, injury) else f" for {name}"
    if key == "after" and rules.ends_in_deadline(injury):
        return "deadline", f"{name} turns fatal"
    if not getattr(rules.stage_of(injury), key):
        return "recovery", f"{name} heals"
    match next(iter(rules.scripts[(*stage_path(injury), key, "then")]), None):
        case effects.Heal() | effects.End(of=()) if telling.knocks_out(rules, injury):
            return "recovery", "comes round"
        case effects.End(of=()):
            return "recovery", f"{name} {'ends' if rules.kind_of(injury).condition else 'heals'}"
        case effects.Heal():
            return "recovery", f"{name} mends"
        case effects.Move(stage="previous"):
            return "recovery", f"{name} eases"
        case effects.Move(stage=stage, of=()) if stage != "next":
            return "worsening", f"{name} becomes {rules.stage_label(injury.replace(stage=stage))}"
        case effects.Harm():
            return "worsening", f"{name} does harm"
        case effects.Check() as check:
            return "worsening", f"{rules.check_label(check)}{cause}"
        case effects.Run(run=action):
            return "worsening", f"{rules.action_label(action)}{cause}"
    return "worsening", f"{name} takes its course"


def _is_due(wait: Wait | None, now: int) -> bool:
    return wait is not None and (wait.left == 0 if wait.ends_at is None else wait.ends_at <= now)


def _earliest_due(state: WorkingCampaign, sheet: Sheet) -> int:
    """When the earliest overdue timer fell due, or else now. Harm that is entered late can leave timers overdue."""
    rules = rules_of(state)
    times = (
        falls_at(state, sheet, injury, timer)
        for injury in sheet.injuries
        for timer in (("every",) if rules.ends_in_deadline(injury) else TIMERS)
    )
    overdue = (*times, *ongoing_timers.due(state, sheet).values())
    return min((at for at in overdue if at is not None), default=state.now)


def fall_due(state: WorkingCampaign, person: str) -> None:
    """Run all that is due on the sheet. `every` fires before `after`, so a tick at the very end of a stage counts."""
    rules = rules_of(state)
    if _is_unsettled(rules, sheet := state.party[person]):
        run = new_run(state, person, origin=Origin(interrupts=False))
        if sheet.just_joined:
            state.put(sheet.replace(just_joined=False))
            run.forget_tests()
        run.then("bands", (), EMPTY)
        run.go()
        run.log(f"{run.sheet.name}'s state changes.", always=False)
    for question in state.party[person].waiting:
        if is_obsolete(rules, state.party[person], question.tasks[-1]):
            _resume(new_run(state, person), question, always=False)
    while (at := _earliest_due(state, state.party[person])) < state.now:
        _fire_all(state, person, at)
    _fire_all(state, person, state.now)


def _fire_all(state: WorkingCampaign, person: str, at: int) -> None:
    _fire_ongoing(state, person, at, repeating=True)
    for key in [injury.id for injury in state.party[person].injuries]:
        for timer in TIMERS:
            injury = (sheet := state.party[person]).injury(key)
            if injury and (due := falls_at(state, sheet, injury, timer)) is not None and due <= at:
                _fire(new_run(state, person, ago=state.now - at, origin=TICK), injury, timer)
        if (injury := state.party[person].injury(key)) and injury.passing and injury.deadline is None:
            state.put(state.party[person].without_injury(injury))
    _fire_ongoing(state, person, at, repeating=False)


def _fire_ongoing(state: WorkingCampaign, person: str, at: int, *, repeating: bool) -> None:
    for place in ongoing_timers.due(state, state.party[person]):
        still_due = ongoing_timers.due(state, state.party[person]).get(place, at + 1) <= at
        if still_due and repeats(place.path) == repeating:
            ongoing_timers.fire(new_run(state, person, ago=state.now - at, origin=TICK), place)


def _fire(run: Run, injury: Injury, key: str) -> None:
    if key == "after" and run.rules.ends_in_deadline(injury):
        return
    stage = run.rules.stage_of(injury)
    injury = run.put(injury.replace(**{key: None}))
    if getattr(stage, key):
        run.then("effects", (*stage_path(injury), key, "then"), injury_timers.context_of(injury))
        injury_timers.start_timers(run, injury, ("every",) if key == "every" else (), again=True)
    else:  # the GM said how long it lasts
        injury_effects.end(run, injury)
    run.go()
    if any(run.lines):
        if timer := getattr(stage, key):
            path, context = (*stage_path(injury), key, "says"), injury_timers.context_of(injury)
            run.heading = said(run.state, path, timer.says, run.sheet, context, injury)
        if not run.heading and run.sheet.injury(injury.id) is None:  # the heading says that it has ended
            ending = telling.ended(run.rules, injury)
            run.lines = [line for line in run.lines if not line or line[1] != ending]
        run.log(telling.time_passed(run.rules, injury, run.sheet))


def move_deadline(rules: Rules, injury: Injury, now: int, to: int | None) -> Injury:
    timed = injury.after if rules.ends_in_deadline(injury) else None
    if injury.deadline is not None:
        return injury.replace(deadline=to, after=None if _is_due(timed, now) else injury.after)
    if timed:
        return injury.replace(after=None if to is None else timed.with_left(to - now, now))
    return injury


def survive(state: WorkingCampaign, sheet: Sheet, injury: Injury, marked: bool) -> None:
    """Fire the triggers on the GM's ruling that the character survives the injury's deadline."""
    run = new_run(state, sheet.id)
    run.about[injury.id] = injury
    for place, trigger in enumerate(run.rules.book.triggers):
        event, _, ref = trigger.on.partition(".")
        if (event == SPARED or (event == MARKED and marked)) and (not ref or injury.is_one_of((ref,))):
            context = injury_timers.context_of(injury) if ref else EMPTY
            run.then("trigger", ("triggers", place), context.replace(cause=trigger.label))
    run.go()
    run.finish(f"{sheet.name} pulls through.", always=False)


def _question(state: WorkingCampaign, prompt: Prompt) -> Question:
    for question in state.party[prompt.who or ""].waiting:
        if question.id == prompt.source:
            return question
    raise Refusal("That has been answered already.", "prompt")


def _resume(run: Run, question: Question, *, always: bool = True) -> Run:
    heading = telling.answered(run.rules, run.sheet, question)
    injury = run.sheet.injury(question.tasks[-1].context.injury)
    run.resume(question)
    if injury:  # which the heading may name
        run.about.setdefault(injury.id, injury)
    run.finish(heading, always=always)
    return run


def answer_check(state: WorkingCampaign, prompt: Prompt, given: Json) -> None:
    question = _question(state, prompt)
    run = _resume(
        new_run(state, prompt.who or "", AnswerSource(read_result(state, given), strict=True)), question
    )
    if run.missing_input:
        raise run.missing_input
    run.supply.refuse_what_is_left()


def tried(state: WorkingCampaign, prompt: Prompt, supply: AnswerSource) -> Run:
    question = _question(state, prompt)
    run = trial_run(state, prompt.who or "", question.tasks[-1].context.healer, supply)
    run.resume(question)
    return run


def check_form(form: Form, state: WorkingCampaign, prompt: Prompt) -> None:
    lay_out_result(form, lambda supply: tried(state, prompt, supply))


def _counted_down(wait: Wait | None, beats: list[str]) -> Wait | None:
    return wait.replace(left=max(wait.left - 1, 0)) if wait and wait.beat in beats else wait


def end_beat(key: str, state: WorkingCampaign, step: Inputs) -> None:
    """End a story beat for every character whose timers are running."""
    rules = rules_of(state)
    if state.prompts:
        raise Refusal("Something waits for your answer first.")
    beats = rules.beats_ended_by(key)
    state.log(f"The {rules.beat_label(key).lower()} ends.")
    for person in [sheet.id for sheet in state.party.values() if not sheet.timeless]:
        count_beats(state, person, beats)


def count_beats(state: WorkingCampaign, person: str, beats: list[str]) -> None:
    sheet = state.party[person]
    uses = (use.replace(wait=_counted_down(use.wait, beats)) for use in sheet.uses)
    injuries = (
        injury.replace(every=_counted_down(injury.every, beats), after=_counted_down(injury.after, beats))
        for injury in sheet.injuries
    )
    kept = tuple(use for use in uses if not (use.wait and use.wait.beat and not use.wait.left))
    others = {place: _counted_down(wait, beats) for place, wait in ongoing.stored(sheet).items()}
    state.put(ongoing.storing(sheet.replace(uses=kept, injuries=tuple(injuries)), others))
    fall_due(state, person)
    run = new_run(state, person, origin=TICK)
    for beat in beats:
        run.then("effects", ("beats", beat, "then"), EMPTY.replace(cause=run.rules.beat_label(beat)))
    run.go()
    run.log(f"The {run.rules.beat_label(beats[-1]).lower()} ends for {sheet.name}.", always=False)


def beat_form(key: str, form: Form, state: WorkingCampaign) -> None:
    rules = rules_of(state)
    ended = listed(f"the {rules.beat_label(beat).lower()}" for beat in rules.beats_ended_by(key))
    form.say(Text(capitalised(f"{ended} will end for everyone.")))
