"""Answering what a condition asks: how its save went, or what its dice showed."""

from typing import Annotated

from pydantic import Field

from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.refusal import Cause, Refusal
from tracker.engine.base.values import MAX_COUNT, Flag, Json, Model, Number
from tracker.engine.base.wording import listed
from tracker.engine.forms.blocks import Option, Text
from tracker.engine.forms.form import Form
from tracker.engine.model.campaign import Prompt
from tracker.engine.model.journal import because
from tracker.engine.model.tick_amount import dice_in, worth
from tracker.engine.model.tracked import Condition, Reminder
from tracker.engine.simulation import reminders
from tracker.engine.simulation.captions import prompt_line
from tracker.engine.simulation.conditions import questions
from tracker.engine.simulation.conditions.party_ticks import PartyTicks


class Rolled(Model):
    rolls: Annotated[tuple[Number, ...], Field(max_length=MAX_COUNT)] = ()
    """The total of each dice term, in the order written."""
    average: Flag = False
    """Take their average, now and at every later tick."""


def _reminder(state: WorkingCampaign, prompt: Prompt) -> Reminder | None:
    return reminders.asked_by(state, prompt) if prompt.is_reminder else None


def _is_a_save(reminder: Reminder) -> bool:
    judged = reminder.condition is not None and reminder.condition.is_judged and not reminder.at_zero
    return reminder.asks == "check" or (judged and reminder.asks != "roll")


def answer(state: WorkingCampaign, prompt: Prompt, choice: str | None, result: Json, note: str) -> bool:
    """Apply the answer. Returns False, having done nothing, if it is a plain reminder's or some other prompt's."""
    reminder, person = _reminder(state, prompt), prompt.who
    if not (reminder and reminder.condition and person) or reminder.at_zero or choice in ("extend", "end"):
        return False
    if reminder.asks == "roll" and choice == "dismiss" and result is None:  # the average, this once
        reminders.drop(state, person, reminder)
        PartyTicks(state).deal(person, reminder.condition, abs(reminder.condition.change))
    elif reminder.asks == "roll":
        if choice or result is None:
            raise Refusal(prompt_line(state, prompt), "result", "nonsense" if choice else "missing")
        reminders.drop(state, person, reminder)
        _deal(state, person, reminder.condition, state.read(Rolled, result, ("result",)))
    elif choice in ("pass", "fail") and result is None:
        reminders.drop(state, person, reminder)
        sheet, condition = state.party[person], reminder.condition
        text = f"{sheet.name} {'passes' if choice == 'pass' else 'fails'} the check for {condition.name}."
        state.log(text, because(note), about=[sheet, condition])
        questions.judge(state, person, condition, passed=choice == "pass")
    elif _is_a_save(reminder) and choice != "dismiss":
        cause: Cause = "nonsense" if choice or result is not None else "missing"
        raise Refusal("Say how the check went: “pass” or “fail”.", "choice", cause)
    else:
        return False
    return True


def _deal(state: WorkingCampaign, person: str, condition: Condition, result: Rolled) -> None:
    dice = dice_in(condition.amount, condition.level)
    if result.average and not result.rolls:
        amount = worth(condition.amount, condition.level)
    else:
        if len(result.rolls) != len(dice):
            cause: Cause = "missing" if len(result.rolls) < len(dice) else "nonsense"
            raise Refusal(f"Give one total for each of: {', '.join(map(str, dice))}.", "result", cause)
        for rolled, total in zip(dice, result.rolls, strict=True):
            if not rolled.lowest <= total <= rolled.highest:
                raise Refusal(f"{rolled} gives {rolled.lowest} to {rolled.highest}, not {total}.", "result")
        amount = worth(condition.amount, condition.level, result.rolls)
    if result.average:
        questions.set_average(state, [(person, condition)], average=True)
    PartyTicks(state).deal(person, condition, amount)


def asks_result(state: WorkingCampaign, prompt: Prompt) -> bool:
    """Whether a condition waits for its dice or its save."""
    reminder = _reminder(state, prompt)
    return bool(reminder and reminder.condition and (reminder.asks == "roll" or _is_a_save(reminder)))


def answer_row(row: Form, state: WorkingCampaign, prompt: Prompt) -> None:
    """For a prompt that `asks_result`."""
    reminder = reminders.asked_by(state, prompt)
    condition = reminder.condition
    assert condition
    row.say(Text(prompt_line(state, prompt), strong=True))
    if reminder.asks != "roll":
        row.say(row.outcome("choice", "The check", (Option("pass", "Passed"), Option("fail", "Failed"))))
        return
    result, needed = row.under("result"), not row.under("result").get("average")
    boxes = [
        result.number(f"_roll {place}", str(dice), required=needed, dice=dice)
        for place, dice in enumerate(dice_in(condition.amount, condition.level))
    ]
    result.fixed("rolls", [box.value for box in boxes if box.value is not None])
    average = result.tick("average", f"Take the average, {abs(condition.change)}, from now on")
    row.say(*(part for box in boxes for part in (box.label, box)), aside=average)


def offer_average(form: Form, state: WorkingCampaign, target: int) -> None:
    """For a skip that would stop more than once for a condition's dice, a box that takes their average."""
    names = [
        f"{state.party[person].name}'s {condition.name}"
        for person, condition in questions.rolling(state)
        if (condition.ticks_at or 0) + (condition.every or 0) <= min(target, condition.ends_at or target)
    ]
    if names:
        form.say(form.tick("average", f"Take the average of the dice for {listed(names, most=3)}", True))
