"""The dialog for damage, which may undo a treatment."""

from dataclasses import replace

from tracker.engine.actions import harm, phrases
from tracker.engine.forms.form import Form
from tracker.systems.critical.model import WorkingCampaign
from tracker.systems.critical.rules.health import Damage, damage


def _damage(form: Form, state: WorkingCampaign) -> None:
    sheets = harm.damage_sentence(form, state)
    treated = [injury for injury in sheets[0].injuries if injury.treated] if len(sheets) == 1 else []
    reopens = form.picks("reopens", "Treatment that fails", phrases.named(treated)) if treated else None
    form.details(phrases.ago(form), reopens, title="Details")


DAMAGE = replace(harm.DAMAGE, inputs=Damage, resolve=damage, form=_damage, rule="Health")
HEAL = replace(harm.HEAL, rule="Health")
