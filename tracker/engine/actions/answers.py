"""Answering prompts. Nobody dies until the GM says so."""

from typing import Annotated, Literal

from pydantic import Field

from tracker.engine.actions import condition_answers, reminding
from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.refusal import Cause, Refusal
from tracker.engine.base.values import MAX_LIST, Json, Label, Model, Ref
from tracker.engine.forms.blocks import Option, Text
from tracker.engine.forms.form import Form
from tracker.engine.model.campaign import Prompt
from tracker.engine.model.inputs import Duration, Inputs
from tracker.engine.model.journal import because, stamp
from tracker.engine.simulation.captions import prompt_line, work_line
from tracker.engine.simulation.clock import settle
from tracker.engine.simulation.work import withdraw

_RULINGS = (
    Option(None, "Undecided"),
    Option("dies", "Dies"),
    Option("extend", "More time"),
    Option("lasting", "Lasting mark"),
    Option("dismiss", "Survives"),
)
_ACTS = {"dies": "dies", "extend": "holds on", "lasting": "is marked", "dismiss": "survives"}


class OneAnswer(Model):
    who: Ref | None = None
    prompt: Ref | None = None
    choice: Literal["dies", "extend", "lasting", "dismiss", "end", "pass", "fail"] | None = None
    by: Duration | None = None
    note: Label = ""
    result: dict[str, Json] | None = None


class Answer(Inputs, OneAnswer):
    answers: Annotated[tuple[OneAnswer, ...], Field(max_length=MAX_LIST)] | None = None
    """Several at once, as the grid gives them."""


def answer(state: WorkingCampaign, step: Answer) -> None:
    if step.answers is None:
        _answer(state, step)
        return
    if step.model_fields_set & OneAnswer.model_fields.keys():
        raise Refusal("Give one answer or a list of them, not both.", "answers")
    asked = {prompt.id for prompt in state.prompts}
    for place, one in enumerate(step.answers):
        # A death earlier in the grid settles that character's other prompts.
        if one.prompt in asked and all(prompt.id != one.prompt for prompt in state.prompts):
            continue
        try:
            _answer(state, one)
        except Refusal as refusal:
            refusal.field = ("answers", place, *refusal.field)
            raise
        settle(state)


def _answer(state: WorkingCampaign, one: OneAnswer) -> None:
    prompt = _answered(state, one)
    if condition_answers.answer(state, prompt, one.choice, one.result, one.note):
        return
    if prompt.kind == "deadline":
        _rule_on(state, prompt, one)
    elif prompt.is_reminder:
        if one.choice not in ("dismiss", "extend", "end") or one.result is not None:
            cause: Cause = "nonsense" if one.choice or one.result is not None else "missing"
            raise Refusal("A reminder takes “dismiss”, “extend” or “end”.", "choice", cause)
        reminding.answer(state, prompt, one.choice, _more_time(one), one.note)
    elif one.choice is not None or one.result is None:
        raise Refusal(prompt_line(state, prompt), "result", "nonsense" if one.choice else "missing")
    elif prompt.work:
        work = state.work[prompt.work]
        state.work[work.id] = state.system.kind_of(work).with_result(state, work, one.result)
    elif state.system.timers.checks:
        state.system.timers.checks.answer(state, prompt, one.result)


def _answered(state: WorkingCampaign, one: OneAnswer) -> Prompt:
    """An answer that is played again is for what it was first given for, and never for the next in line."""
    subject = state.decided(f"answer {one.who} {one.prompt}", lambda: _oldest(state, one).subject)
    for prompt in state.prompts:
        if prompt.subject == subject and (one.who is None or state.anyone(one.who).id == prompt.who):
            return prompt
    raise Refusal("What it answered is no longer asked.")


def _oldest(state: WorkingCampaign, one: OneAnswer) -> Prompt:
    prompts = [prompt for prompt in state.prompts if one.prompt in (None, prompt.id)]
    if one.who is not None:
        sheet = state.anyone(one.who)
        prompts = [prompt for prompt in prompts if prompt.who == sheet.id]
        if not prompts:
            raise Refusal(f"Nothing about {sheet.name} waits for an answer.", "who")
    if not prompts:
        raise Refusal("Nothing waits for an answer.")
    return prompts[0]


def _more_time(one: OneAnswer) -> int | None:
    if one.choice == "extend" and one.by is None:
        raise Refusal("Say how much more time there is.", "by", "missing")
    if one.choice != "extend" and one.by is not None:
        raise Refusal("Only “extend” takes a length of time.", "by")
    return one.by


def _rule_on(state: WorkingCampaign, prompt: Prompt, one: OneAnswer) -> None:
    sheet = state.party[prompt.who or ""]
    if one.choice in (None, "end", "pass", "fail") or one.result is not None:
        reason = f"Choose what happens to {sheet.name}: death, more time, a lasting mark or survival."
        raise Refusal(reason, "choice", "missing" if one.result is None and not one.choice else "nonsense")
    by = _more_time(one)
    injury = next(injury for injury in sheet.injuries if injury.id == prompt.injury)
    until = None if by is None else state.now + by
    sheet = state.put(sheet.with_injury(state.system.injuries.with_deadline(injury, state.now, until)))
    note, about = because(one.note), [sheet, injury]
    cause = "" if state.system.injuries.knocks_out(injury) else injury.name  # nobody dies “of Dying”
    survives = f"{sheet.name} survives{cause and f' {cause}'}."
    if until is not None:
        despite = cause and f", despite {cause}"
        state.log(f"{sheet.name} holds on until {stamp(until)}{despite}.", note, about=about)
    elif one.choice == "dies":
        state.log(f"{sheet.name} dies{cause and f' of {cause}'}.", note, about=about)
        withdraw(state, sheet.id)
        state.put(state.party[sheet.id].replace(dead=True))
    elif one.choice == "lasting":
        name = one.note or f"Marked by {cause or 'a brush with death'}"
        mark = injury.leaving(state.new_id("m"), name)
        state.put(sheet.replace(marks=(*sheet.marks, mark)))
        state.log(survives, ("warning", f"Lasting mark: {name}"), about=[*about, mark])
    else:
        state.log(survives, note, about=about)
    if one.choice in ("lasting", "dismiss"):
        state.system.injuries.survived(state, state.party[sheet.id], injury, one.choice == "lasting")


def answer_form(form: Form, state: WorkingCampaign) -> None:
    if not state.prompts:
        raise Refusal("Nothing waits for an answer.")
    deadlines = any(prompt.kind == "deadline" for prompt in state.prompts)
    form.title, form.act = ("Deadline", "Decide") if deadlines else ("Results", "Enter the results")
    if all(
        prompt.is_reminder and not condition_answers.asks_result(state, prompt) for prompt in state.prompts
    ):
        form.title, form.act = "Reminder", "Done"
    for prompt in state.prompts:
        row = form.row("answers", prompt=prompt.id)
        if prompt.work:
            work = state.work[prompt.work]
            row.say(Text(work_line(state, work), strong=True))
            state.system.kind_of(work).result_form(row.under("result"), state, work)
            continue
        if condition_answers.asks_result(state, prompt):
            condition_answers.answer_row(row, state, prompt)
            continue
        if prompt.is_reminder:
            reminding.answer_row(row, state, prompt)
            continue
        if prompt.kind == "check" and state.system.timers.checks:
            row.say(Text(prompt_line(state, prompt), strong=True))
            row.fixed("result", {})
            state.system.timers.checks.form(row.under("result"), state, prompt)
            continue
        row.say(Text(prompt_line(state, prompt), "danger", strong=True))
        row.say(choice := row.choice("choice", "What happens", _RULINGS, buttons=True))
        if choice.value and prompt.who and len(state.prompts) == 1:
            form.act = f"{state.party[prompt.who].name} {_ACTS[choice.value]}"
        if choice.value == "extend":
            row.say(
                "The deadline moves on by", row.duration("by", "More time", required=True, hint="such as 1h")
            )
        elif choice.value == "lasting":
            row.say("The mark is", row.text("note", "Lasting mark", required=True, width=24))
