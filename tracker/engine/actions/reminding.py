"""Setting a reminder, answering it, and taking it back."""

from tracker.engine.actions import phrases
from tracker.engine.api.working_campaign import AnyGame, find
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import Flag, Name, Ref
from tracker.engine.forms.blocks import Option, Text
from tracker.engine.forms.form import Form
from tracker.engine.model.campaign import Prompt
from tracker.engine.model.inputs import Duration, Inputs, Time
from tracker.engine.model.journal import Line, because, stamp
from tracker.engine.model.tracked import Condition, Reminder
from tracker.engine.simulation import reminders
from tracker.engine.simulation.captions import prompt_line
from tracker.engine.simulation.conditions import course
from tracker.engine.simulation.conditions.wording import each


class Remind(Inputs):
    text: Name
    after: Duration | None = None
    at: Time | None = None
    every: Duration | None = None
    who: Ref | None = None
    for_players: Flag = False


class EndReminder(Inputs):
    reminder: Ref
    """Its id or its text."""


def remind(game: AnyGame, step: Remind) -> None:
    if step.after is not None and step.at is not None:
        raise Refusal("Say after how long, or at what time, but not both.", "at")
    wait = step.after or step.every
    if (at := step.at if step.at is not None else wait and game.now + wait) is None:
        raise Refusal("Say when: after how long, or at what time.", "after", "missing")
    if at < game.now:
        raise Refusal(f"{stamp(at)} has passed.", "at")
    who = game.character(step.who).id if step.who else None
    reminder = Reminder(
        id=game.new_id("reminder"), name=step.text, at=int(at), every=step.every, for_players=step.for_players
    )
    reminders.keep(game, who, reminder)
    again = f", then {each(game, step.every)}" if step.every else ""
    _log(game, who, reminder, "Reminder set", because(f"At {stamp(at)}{again}."))


def _log(game: AnyGame, who: str | None, reminder: Reminder, what: str, *lines: Line | None) -> None:
    sheets = [game.party[who]] if who else []
    text = ": ".join((what, *(sheet.name for sheet in sheets), reminder.name))
    game.log(text, *lines, about=sheets, private=reminder.hidden)


def remind_form(form: Form, game: AnyGame) -> None:
    form.act = "Set the reminder"
    form.say("Remind me:", form.text("text", "Reminder", required=True, width=40, hint="the ship sails"))
    way = form.choice(
        "_way", "When", (Option("after", "in"), Option("at", "at")), "at" if form.get("at") else "after"
    )
    if way.value == "after":
        when = form.duration("after", "After", required=not form.get("every"), hint="3d, 2 rounds")
    else:
        when = form.text("at", "At", kind="time", required=True, hint="06:00")
    form.say("Stop the clock", way, when, "and again every", form.duration("every", "Every", hint="never"))
    about = (Option(None, "nobody in particular"), *phrases.named(phrases.living(game)))
    form.say(
        "About", form.choice("who", "About", about), aside=form.tick("for_players", "Players may see it")
    )


def end_reminder(game: AnyGame, step: EndReminder) -> None:
    standing = reminders.every_reminder(game)
    reminder = find((one for _, one in standing), step.reminder, "reminder", "reminder")
    who = next(who for who, one in standing if one is reminder)
    reminders.drop(game, who, reminder)
    _log(game, who, reminder, "Reminder ended")


def end_reminder_form(form: Form, game: AnyGame) -> None:
    form.act = "End it"
    if reason := none_set(game):
        raise Refusal(reason)
    options = (
        Option(one.id, f"{f'{game.party[who].name}: ' if who else ''}{one.name} ({game.when(one.due_at)})")
        for who, one in reminders.every_reminder(game)
    )
    form.say("End", form.choice("reminder", "Reminder", options))


def none_set(game: AnyGame, sheet: None = None) -> str:
    return "" if reminders.every_reminder(game) else "No reminder is set."


def answer(game: AnyGame, prompt: Prompt, choice: str, by: int | None, note: str) -> None:
    """`dismiss`, `end`, or `extend` by so long."""
    who, reminder = prompt.who, reminders.asked_by(game, prompt)
    running = _running(game, prompt)
    reminders.drop(game, who, reminder)
    if by is not None:
        _log(game, who, reminder, "Put off", because(f"Until {stamp(game.now + by)}."), because(note))
        if who and (over := reminder.condition) and not (running or over.every or reminder.at_zero):
            _prolong(game, who, over, by)
        else:
            reminders.keep(game, who, reminder.but(put_off=game.now + by - reminder.at))
    elif choice == "dismiss" and reminder.every:
        at = game.now + reminder.every - (game.now - reminder.at) % reminder.every
        reminders.keep(game, who, reminder.but(at=at, put_off=0))
        _log(game, who, reminder, "Reminder", because(f"Again at {stamp(at)}."), because(note))
    else:
        _log(game, who, reminder, "Reminder", because(note))
        if choice == "end" and who and running:
            course.end(game, who, running)


def _running(game: AnyGame, prompt: Prompt) -> Condition | None:
    """The condition that raised it, unless that is over."""
    raised_by = reminders.asked_by(game, prompt).condition
    return course.condition_called(game.party[prompt.who], raised_by.id) if prompt.who and raised_by else None


def _prolong(game: AnyGame, who: str, condition: Condition, by: int) -> None:
    """A condition that asked at its end goes on, and asks again."""
    sheet = game.party[who]
    longer = condition.but(
        length=condition.length + by, ends_at=game.now + by, turn=course.turn_for(game, who)
    )
    others = (one for one in sheet.active_conditions if one.name != condition.name)
    game.put(sheet.but(active_conditions=(*others, longer)))


def answer_row(row: Form, game: AnyGame, prompt: Prompt) -> None:
    reminder, running = reminders.asked_by(game, prompt), _running(game, prompt)
    options = [Option("dismiss", "Noted"), Option("extend", "Later")]
    if running or reminder.every:
        options.append(Option("end", f"End {running.name}" if running else "Never again"))
    row.say(Text(prompt_line(game, prompt), strong=True))
    row.say(choice := row.choice("choice", "What now", options, buttons=True))
    if choice.value == "extend":
        row.say("Stop again in", row.duration("by", "How much later", required=True, hint="such as 1h"))
