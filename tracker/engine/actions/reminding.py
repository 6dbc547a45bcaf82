"""Setting a reminder, answering it, and taking it back."""

from tracker.engine.actions import phrases
from tracker.engine.api.working_campaign import WorkingCampaign, find
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import Flag, Name, Ref
from tracker.engine.forms.blocks import Option, Text
from tracker.engine.forms.form import Form
from tracker.engine.model.campaign import Prompt
from tracker.engine.model.inputs import FixedDuration, Inputs, Time
from tracker.engine.model.journal import Line, because, stamp
from tracker.engine.model.tracked import Condition, Reminder
from tracker.engine.simulation import reminders
from tracker.engine.simulation.captions import prompt_line
from tracker.engine.simulation.conditions import course
from tracker.engine.simulation.conditions.wording import interval_words


class Remind(Inputs):
    text: Name
    after: FixedDuration | None = None
    at: Time | None = None
    every: FixedDuration | None = None
    who: Ref | None = None
    for_players: Flag = False


class EndReminder(Inputs):
    reminder: Ref
    """Its id or its text."""


def remind(state: WorkingCampaign, step: Remind) -> None:
    if step.after is not None and step.at is not None:
        raise Refusal("Say after how long, or at what time, but not both.", "at")
    wait = step.after or step.every
    if (at := step.at if step.at is not None else wait and state.now + wait) is None:
        raise Refusal("Say when: after how long, or at what time.", "after", "missing")
    if at < state.now:
        raise Refusal(f"{stamp(at)} has passed.", "at")
    who = state.character(step.who).id if step.who else None
    reminder = Reminder(
        id=state.new_id("reminder"),
        name=step.text,
        at=int(at),
        every=step.every,
        for_players=step.for_players,
    )
    reminders.store(state, who, reminder)
    again = f", then {interval_words(state, step.every)}" if step.every else ""
    _log(state, who, reminder, "Reminder set", because(f"Due at {stamp(at)}{again}."))


def _log(state: WorkingCampaign, who: str | None, reminder: Reminder, what: str, *lines: Line | None) -> None:
    sheets = [state.party[who]] if who else []
    text = ": ".join((what, *(sheet.name for sheet in sheets), reminder.name))
    state.log(text, *lines, about=sheets, private=reminder.hidden)


def remind_form(form: Form, state: WorkingCampaign) -> None:
    form.act = "Set the reminder"
    form.say("Remind me:", form.text("text", "Reminder", required=True, width=40, hint="the ship sails"))
    way = form.choice(
        "_way", "When", (Option("after", "in"), Option("at", "at")), "at" if form.get("at") else "after"
    )
    if way.value == "after":
        when = form.duration(
            "after", "After", required=not form.get("every"), hint="3d, 2 rounds", never_rolled=True
        )
    else:
        when = form.text("at", "At", kind="time", required=True, hint="06:00")
    every = form.duration("every", "Every", hint="never", never_rolled=True)
    form.say("Stop the clock", way, when, "and again every", every)
    about = (Option(None, "nobody in particular"), *phrases.named(phrases.living(state)))
    form.say(
        "About", form.choice("who", "Character", about), aside=form.tick("for_players", "Players may see it")
    )


def end_reminder(state: WorkingCampaign, step: EndReminder) -> None:
    standing = reminders.every_reminder(state)
    reminder = find((candidate for _, candidate in standing), step.reminder, "reminder", "reminder")
    who = next(who for who, candidate in standing if candidate is reminder)
    reminders.drop(state, who, reminder)
    _log(state, who, reminder, "Reminder ended")


def end_reminder_form(form: Form, state: WorkingCampaign) -> None:
    form.act = "End it"
    if reason := none_set(state):
        raise Refusal(reason)
    options = (
        Option(
            reminder.id,
            f"{f'{state.party[who].name}: ' if who else ''}{reminder.name} ({state.when(reminder.due_at)})",
        )
        for who, reminder in reminders.every_reminder(state)
    )
    form.say("End", form.choice("reminder", "Reminder", options))


def none_set(state: WorkingCampaign, sheet: None = None) -> str:
    return "" if reminders.every_reminder(state) else "No reminder is set."


def answer(state: WorkingCampaign, prompt: Prompt, choice: str, by: int | None, note: str) -> None:
    """`dismiss`, `end`, or `extend` by so long."""
    who, reminder = prompt.who, reminders.asked_by(state, prompt)
    running = _running(state, prompt)
    reminders.drop(state, who, reminder)
    if by is not None:
        _log(state, who, reminder, "Put off", because(f"Until {stamp(state.now + by)}."), because(note))
        if (
            who
            and (over := reminder.condition)
            and not (over.every or reminder.at_zero or course.condition_called(state.party[who], over.name))
        ):
            _prolong(state, who, over, by)
        else:
            reminders.store(state, who, reminder.replace(put_off=state.now + by - reminder.at))
    elif choice == "dismiss" and reminder.every:
        at = state.now + reminder.every - (state.now - reminder.at) % reminder.every
        reminders.store(state, who, reminder.replace(at=at, put_off=0))
        _log(state, who, reminder, "Reminder", because(f"Again at {stamp(at)}."), because(note))
    else:
        _log(state, who, reminder, "Reminder", because(note))
        if choice == "end" and who and running:
            course.end(state, who, running)


def _running(state: WorkingCampaign, prompt: Prompt) -> Condition | None:
    """The condition that raised it, unless that is over."""
    raised_by = reminders.asked_by(state, prompt).condition
    return (
        course.condition_called(state.party[prompt.who], raised_by.id) if prompt.who and raised_by else None
    )


def _prolong(state: WorkingCampaign, who: str, condition: Condition, by: int) -> None:
    """A condition that asked at its end goes on, and asks again."""
    sheet = state.party[who]
    longer = condition.replace(
        length=condition.length + by, ends_at=state.now + by, turn=course.turn_for(state, who), turn_at=None
    )
    state.put(sheet.replace(active_conditions=(*sheet.active_conditions, longer)))


def answer_row(row: Form, state: WorkingCampaign, prompt: Prompt) -> None:
    reminder, running = reminders.asked_by(state, prompt), _running(state, prompt)
    options = [Option("dismiss", "Noted"), Option("extend", "Later")]
    if running or reminder.every:
        options.append(Option("end", f"End {running.name}" if running else "Never again"))
    row.say(Text(prompt_line(state, prompt), strong=True))
    row.say(choice := row.choice("choice", "What now", options, buttons=True))
    if choice.value == "extend":
        row.say("Stop again in", row.duration("by", "How much later", required=True, hint="such as 1h"))
