"""A consumable taken under fire. It takes no time on the clock."""

from tracker.engine.base.values import Ref
from tracker.engine.model.inputs import Helper, Inputs
from tracker.engine.simulation.work import bookings
from tracker.systems.squad.jobs import Break, Care
from tracker.systems.squad.model import WorkingCampaign
from tracker.systems.squad.rules.gear import armor_of
from tracker.systems.squad.rules.hits_recovery import Terms
from tracker.systems.squad.rules.specialists import acting_medic
from tracker.systems.squad.rules.stock import free_stock, item_called
from tracker.systems.squad.rules.treatment import apply_care, preview_care
from tracker.systems.squad.sheet import Sheet


class UseItem(Inputs):
    who: Ref
    item: Ref
    medic: Helper | None = None
    armor: Ref | None = None


def no_items(state: WorkingCampaign, sheet: Sheet) -> str:
    return "" if state.campaign.stock else "The stock is empty."


def use_item(state: WorkingCampaign, step: UseItem) -> None:
    sheet, item = state.character(step.who), item_called(state, step.item, "item")
    for work in bookings(state, sheet.id):
        if isinstance(work, Break) and work.begun:  # an ambush does not end a break
            state.warn(f"{sheet.name} is in a {work.title}. An item taken under fire is outside its cap.")
    care = Care(who=sheet.id, items=(item.id,), armor=armor_of(sheet, step.armor).id if step.armor else None)
    if step.medic is not None:
        person, medic = acting_medic(state, step.medic, state.party, ("medic",))
        care = care.replace(by=person.id, tier=medic.tier)
    under_fire = Terms("fight", state.options)
    for fault in preview_care(state, sheet, under_fire, care).unused:
        care = care.replace(waived=not state.require(False, fault, "item"))
    if item.count and not free_stock(state)[item.id]:
        state.warn(f"That {item.name} was set aside for a break, which will go without.")
    apply_care(state, under_fire, care)
