"""The dialogs for damage and Bleeding."""

from dataclasses import replace

from tracker.engine.action import Action
from tracker.engine.actions import harm
from tracker.engine.forms import phrases
from tracker.engine.forms.form import Form
from tracker.systems.critical.model import Game
from tracker.systems.critical.rules.health import Bleed, Damage, bleed, damage


def _damage(form: Form, game: Game) -> None:
    sheets = harm.damage_sentence(form, game)
    treated = [injury for injury in sheets[0].injuries if injury.treated] if len(sheets) == 1 else []
    reopens = form.picks("reopens", "Treatment that fails", phrases.named(treated)) if treated else None
    form.details(phrases.ago(form), reopens, title="Details")


def _bleed(form: Form, game: Game) -> None:
    form.act = "Change Bleeding"
    who, _ = phrases.patient(form, game)
    form.say(who, "gains", form.number("by", "Stacks", 1, required=True), "Bleeding (a minus takes it away)")


DAMAGE = replace(harm.DAMAGE, inputs=Damage, resolve=damage, form=_damage, rule="Health")
HEAL = replace(harm.HEAL, rule="Health")
BLEED = Action("bleed", "Bleeding", Bleed, bleed, _bleed, key="B", verbs=("bleeds",), rule="Health")
