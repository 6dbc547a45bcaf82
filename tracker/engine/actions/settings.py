"""The campaign's name and its options."""

from tracker.engine.forms.form import Form
from tracker.engine.game import AnyGame
from tracker.engine.inputs import Inputs, OpenInputs
from tracker.engine.journal import Line
from tracker.engine.refusal import Refusal
from tracker.engine.values import Name
from tracker.engine.wording import label_of


class SetOptions(OpenInputs):
    pass


class Rename(Inputs):
    name: Name


def set_options(game: AnyGame, step: SetOptions) -> None:
    if not step.others:
        raise Refusal("Nothing has been changed yet.", cause="missing")
    given = game.read(type(game.options), step.others)
    game.change(options=game.options.but(**{key: getattr(given, key) for key in step.others}))
    lines: list[Line] = []
    for key, value in step.others.items():
        shown = ("on" if value else "off") if isinstance(value, bool) else value
        lines.append(("plain", f"{label_of(key)}: {', '.join(shown) if isinstance(shown, list) else shown}"))
    game.log("The options change.", *lines)
    game.system.options_changed(game)


def options_form(form: Form, game: AnyGame) -> None:
    form.changes_only, form.act = True, "Apply from now on"
    game.system.options_form(form, game.options)
    form.say(
        "A round is",
        form.number("round_seconds", "Seconds in a round", game.options.round_seconds),
        "seconds",
    )


def rename(game: AnyGame, step: Rename) -> None:
    game.change(name=step.name)
    game.log(f"The campaign is now called {step.name}.")


def rename_form(form: Form, game: AnyGame) -> None:
    form.act = "Rename"
    form.say("Call the campaign", form.text("name", "Name", game.campaign.name, required=True, width=28))
