"""The dialogs that change the stock, and that use one of its items under fire."""

from tracker.engine.actions import phrases
from tracker.engine.api.action import Action
from tracker.engine.api.working_campaign import matching
from tracker.engine.base.refusal import Refusal
from tracker.engine.forms.blocks import Choice, Field, Option
from tracker.engine.forms.fields import fields_of
from tracker.engine.forms.form import Form
from tracker.systems.squad.forms.cells import condition_names, crew_of, damage_types, item_label, kit_target
from tracker.systems.squad.model import Item, Relief, WorkingCampaign
from tracker.systems.squad.rules.consumables import UseItem, no_items, use_item
from tracker.systems.squad.rules.stock import HOT_PATCH, PATCH_KIT, Stock, stock

_KINDS = (Option(False, "Consumable"), Option(True, "Core resources"))
_EFFECTS = (Option("heals", "heals"), Option("repairs", "repairs"), Option("relieves", "only gives relief"))


def _stock_form(form: Form, state: WorkingCampaign) -> None:
    form.act, items = "Change the stock", state.campaign.stock
    if form.get("_cores", form.get("cores") is not None):
        count = form.number("cores", "Core resources", required=True)
        form.say("Add", count, f"to the squad's {state.campaign.cores} (a minus takes them away)")
        form.say(form.choice("_cores", "What", _KINDS, True, buttons=True))
        return
    names = dict.fromkeys((*(item.name for item in items), HOT_PATCH, PATCH_KIT))
    name = form.text("item", "Item", required=True, suggestions=names)
    old = next(iter(matching(items, name.text.strip())), None)
    have = f"from {old.count} (a minus lowers it)" if old else None
    form.say("The stock of", name, "goes up by", count := form.number("count", "How many", hint="0"), have)
    form.starts_at = count.path if old else ()
    _effect(form, state, old, name.text.strip())
    types = dict.fromkeys(item.type for item in items)
    item_type = form.text(
        "type", "Item type", old.type if old else "", hint="its own name", suggestions=types
    )
    form.say("It shares a lock with the type", item_type)
    reserve = form.number("reserve", "Reserve", (old and old.reserve) or None, hint="0")
    if old and old.reserve and reserve.value is None:
        form.fixed("reserve", 0)
    form.say("A suggested plan leaves", reserve, "in reserve")
    if old:
        form.details(
            form.text("name", "New name", hint=old.name),
            form.tick("remove", "Strike it off"),
            title="Rename or remove",
        )
    form.say(form.choice("_cores", "What", _KINDS, buttons=True))


def _effect(form: Form, state: WorkingCampaign, old: Item | None, name: str) -> None:
    is_kit = bool(old.repairs) if old else name.casefold() == PATCH_KIT.casefold()
    only_relieves = bool(old and not old.heals and not old.repairs)
    usually = "repairs" if is_kit or form.get("repairs") else "relieves" if only_relieves else "heals"
    effect = form.choice("_effect", "Effect", _EFFECTS, usually)
    if effect.value == "relieves":
        form.fixed("only_relieves", True)
        form.say("Each", effect)
        form.details(*_relief(form, state, old))
        return
    _restores(form, state, effect, old, name)
    form.details(*_relief(form, state, old), title="It also gives relief")


def _relief(form: Form, state: WorkingCampaign, old: Item | None) -> list[Field]:
    """A box that is emptied takes its effect away."""
    relief = form.under()
    relief.changes_only = True
    ends = relief.text(
        "ends", "Ends the condition", old.ends if old else "", hint="none", suggestions=condition_names(state)
    )
    lowers = fields_of(form, Relief, old, ("exhaustion", "psych"))
    for box in lowers:
        if old and box.value is None:
            form.fixed(str(box.path[-1]), 0)
    return [*lowers, ends]


def _restores(form: Form, state: WorkingCampaign, effect: Choice, old: Item | None, name: str) -> None:
    if effect.value == "heals":
        by_the_book = state.options.hot_patch_hits if name.casefold() == HOT_PATCH.casefold() else None
        usual = old.heals if old else by_the_book
        form.say("Each", effect, form.number("heals", "HITS healed", usual, required=True), "HITS")
        return
    kinds = damage_types(state.party.values())
    sizes = f"1 to {state.options.kit_most_dr}"
    amount = form.number("repairs", "DR repaired", old.repairs if old else None, required=True, hint=sizes)
    rated = (old and old.damage_type) or ""
    kind = form.text("damage_type", "Damage type", rated, required=True, width=12, suggestions=kinds)
    form.say("Each", effect, amount, "DR against", kind)


STOCK = Action("stock", "Stock", Stock, stock, _stock_form, "campaign", "K", ("buy", "loot"), rule="Items")


def _use_item_form(form: Form, state: WorkingCampaign) -> None:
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
    "use_item", "Use an item", UseItem, use_item, _use_item_form,
    key="U", verbs=("uses", "jabs"), button=True, rule="Items", unavailable=no_items,
)  # fmt: skip
