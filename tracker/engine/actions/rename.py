"""The campaign's name."""

from tracker.engine.api.working_campaign import AnyGame
from tracker.engine.base.values import Name
from tracker.engine.forms.form import Form
from tracker.engine.model.inputs import Inputs


class Rename(Inputs):
    name: Name


def rename(game: AnyGame, step: Rename) -> None:
    game.change(name=step.name)
    game.log(f"The campaign is now called {step.name}.")


def rename_form(form: Form, game: AnyGame) -> None:
    form.act = "Rename"
    form.say("Call the campaign", form.text("name", "Name", game.campaign.name, required=True, width=28))
