"""The dialog for an item taken under fire."""

from tracker.engine.actions import phrases
from tracker.engine.api.action import Action
from tracker.engine.base.refusal import Refusal
from tracker.engine.forms.blocks import Option
from tracker.engine.forms.form import Form
from tracker.systems.squad.forms.cells import crew_of, item_label, kit_target
from tracker.systems.squad.model import WorkingCampaign
from tracker.systems.squad.rules.consumables import UseItem, no_items, use_item


def dialog(form: Form, state: WorkingCampaign) -> None:
    form.act = "Use it"
    who, sheet = phrases.patient(form, state)
    if not state.campaign.stock:
        raise Refusal("The stock is empty. Add an item first.")
    phrases.meter(form, state, [sheet])
    usable_first = sorted(
        state.campaign.stock,
        key=lambda stocked: (sheet.locked(stocked.type), not stocked.count, not stocked.heals),
    )
    options = (Option(stocked.id, item_label(sheet, stocked)) for stocked in usable_first)
    item = form.choice("item", "Item", options)
    medics = phrases.named(person for person in crew_of(state, state.present()) if person.medic)
    has_the_turn = state.fight.turn if state.fight else None
    by = form.choice("medic", "Medic", (Option(None, "no Medic"), *medics), has_the_turn)
    kit = kit_target(form, sheet, (stocked for stocked in usable_first if stocked.id == item.value))
    form.say(who, "gets", item, *(("on", kit) if kit else ()), "from", by)


USE_ITEM = Action(
    "use_item", "Use an item", UseItem, use_item, dialog,
    key="U", verbs=("uses", "jabs"), button=True, rule="Items", unavailable=no_items,
)  # fmt: skip
