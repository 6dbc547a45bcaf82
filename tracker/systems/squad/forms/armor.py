"""The Armor damage dialog."""

from tracker.engine.actions import phrases
from tracker.engine.api.action import Action
from tracker.engine.forms.blocks import Option
from tracker.engine.forms.form import Form
from tracker.systems.squad.model import WorkingCampaign
from tracker.systems.squad.rules.armor import DamageArmor, damage_armor, no_armor


def dialog(form: Form, state: WorkingCampaign) -> None:
    form.act = "Damage the armor"
    armored = [sheet for sheet in phrases.living(state, foes=True) if sheet.armor]
    who, sheet = phrases.pick(form, "who", "Wearer", armored, "Nobody has armor listed. Add some first.")
    piece, armor = phrases.pick(form, "armor", "Armor", sheet.armor, "")
    amount = form.number("amount", "DR lost", required=True)
    kind = form.choice("damage_type", "Damage type", (Option(name, name) for name in armor.dr))
    form.say("On", who, "the", piece, "loses", amount, kind, "DR")


ARMOR_DAMAGE = Action(
    "damage_armor", "Armor damage", DamageArmor, damage_armor, dialog,
    key="M", verbs=("armor", "dent", "shred"), button=True, rule="Armor", unavailable=no_armor,
)  # fmt: skip
