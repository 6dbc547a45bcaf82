"""The Damage dialog."""

from dataclasses import replace

from tracker.engine.actions import harm
from tracker.engine.forms import phrases
from tracker.engine.forms.form import Form
from tracker.systems.squad.model import Game
from tracker.systems.squad.rules.damage import Hit, damage


def dialog(form: Form, game: Game) -> None:
    harm.damage_sentence(form, game)
    form.details(phrases.ago(form), form.tick("treated", "Already treated"), title="It happened earlier")


DAMAGE = replace(harm.DAMAGE, inputs=Hit, resolve=damage, form=dialog, rule="HITS")
