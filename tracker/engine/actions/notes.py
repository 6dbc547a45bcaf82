"""The GM's own lines in the journal."""

from tracker.engine.actions import phrases
from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import Flag, Label, Note, Ref
from tracker.engine.forms.blocks import Option
from tracker.engine.forms.form import Form
from tracker.engine.model.inputs import Inputs


class AddNote(Inputs):
    text: Note
    who: Ref | None = None
    for_players: Flag = False


def add_note(state: WorkingCampaign, step: AddNote) -> None:
    if not step.text.strip():
        raise Refusal("The note is empty.", "text", "missing")
    state.log(step.text, about=[state.anyone(step.who)] if step.who else [], private=not step.for_players)


def note_form(form: Form, state: WorkingCampaign) -> None:
    form.act = "Add the note"
    about = (Option(None, "nobody in particular"), *phrases.named(state.party.values()))
    form.say(
        form.text("text", "Note", kind="note", required=True, width=48, hint="Shift+Enter starts a new line")
    )
    form.say(
        "About", form.choice("who", "Character", about), aside=form.tick("for_players", "Players may see it")
    )


class StartGameNight(Inputs):
    title: Label = ""


def start_game_night(state: WorkingCampaign, step: StartGameNight) -> None:
    """The journal is divided at this line. Nothing in the campaign changes."""
    title = step.title.strip()
    state.log(f"A game night begins: {title}" if title else "A game night begins.")
    state.entries[-1:] = [entry.replace(title=title) for entry in state.entries[-1:]]


def game_night_form(form: Form, state: WorkingCampaign) -> None:
    form.act = "Start it"
    form.say(
        "A game night begins, called", form.text("title", "Title", width=30, hint="nothing in particular")
    )
