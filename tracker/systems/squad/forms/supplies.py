"""The dialogs for the stock, repair projects and outside specialists."""

from tracker.engine.forms.blocks import Option
from tracker.engine.forms.form import Form
from tracker.engine.game import matching
from tracker.systems.squad.forms.sheets import removing, training
from tracker.systems.squad.model import Game, Item, with_id
from tracker.systems.squad.supplies import HOT_PATCH, PATCH_KIT

_KINDS = (Option(False, "Consumable"), Option(True, "Core resources"))
_EFFECTS = (Option("heals", "heals"), Option("repairs", "repairs"))


def stock(form: Form, game: Game) -> None:
    form.act, items = "Change the stock", game.campaign.stock
    if form.get("_cores", form.get("cores") is not None):
        count = form.number("cores", "Core resources", required=True)
        form.say("Add", count, f"to the squad's {game.campaign.cores} (a minus takes them away)")
        form.say(form.choice("_cores", "What", _KINDS, True, buttons=True))
        return
    names = dict.fromkeys((*(item.name for item in items), HOT_PATCH, PATCH_KIT))
    name = form.text("item", "Item", required=True, suggestions=names)
    old = next(iter(matching(items, name.text.strip())), None)
    have = f"from {old.count} (a minus lowers it)" if old else None
    form.say("The stock of", name, "goes up by", count := form.number("count", "How many", hint="0"), have)
    form.starts_at = count.path if old else ()
    _effect(form, game, old, name.text.strip())
    form.say(
        "It shares a lock with the type",
        form.text(
            "type",
            "Item type",
            old.type if old else "",
            hint="its own name",
            suggestions=dict.fromkeys(item.type for item in items),
        ),
    )
    if old:
        form.details(
            form.text("name", "New name", hint=old.name),
            form.tick("remove", "Strike it off"),
            title="Rename or remove",
        )
    form.say(form.choice("_cores", "What", _KINDS, buttons=True))


def _effect(form: Form, game: Game, old: Item | None, name: str) -> None:
    is_kit = bool(old.repairs) if old else name.casefold() == PATCH_KIT.casefold()
    effect = form.choice(
        "_effect", "Effect", _EFFECTS, "repairs" if is_kit or form.get("repairs") else "heals"
    )
    if effect.value == "heals":
        usual = old.heals if old else 1 if name.casefold() == HOT_PATCH.casefold() else None
        form.say("Each", effect, form.number("heals", "HITS healed", usual, required=True), "HITS")
        return
    kinds = dict.fromkeys(kind for sheet in game.party.values() for armor in sheet.armor for kind in armor.dr)
    amount = form.number("repairs", "DR repaired", old.repairs if old else None, required=True, hint="1 to 3")
    kind = form.text(
        "damage_type",
        "Damage type",
        (old and old.damage_type) or "",
        required=True,
        width=12,
        suggestions=kinds,
    )
    form.say("Each", effect, amount, "DR against", kind)


def project(form: Form, game: Game) -> None:
    form.act = "Add the project"
    if old := with_id(game.campaign.projects, form.get("project")):
        form.fixed("project", old.id)
    name = form.text(
        "name", "Project", old.name if old else "", required=True, width=24, hint="APC engine overhaul"
    )
    lockdowns = form.number("lockdowns", "Lockdowns needed", old.lockdowns if old else 1, required=True)
    form.say(
        name,
        "takes",
        lockdowns,
        "Lockdowns,",
        form.number("done", "Lockdowns done", old.done if old else 0),
        "done",
    )
    form.say(form.tick("facility", "Only a Lockdown at a facility counts", bool(old and old.facility)))
    if old:
        removing(form, old.name)


def specialist(form: Form, game: Game) -> None:
    form.act = "Remember them"
    if old := with_id(game.campaign.outsiders, form.get("specialist")):
        form.fixed("specialist", old.id)
    form.details(form.text("name", "Name", old.name if old else "", required=True, hint="Station doctor"))
    training(form, old)
    if old:
        removing(form, old.name)
