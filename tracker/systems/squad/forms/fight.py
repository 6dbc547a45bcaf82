"""The dialogs for what happens in a fight."""

from tracker.engine.forms import phrases
from tracker.engine.forms.blocks import Option
from tracker.engine.forms.form import Form
from tracker.engine.refusal import Refusal
from tracker.systems.squad.describe import gauge
from tracker.systems.squad.forms.cells import crew_of, item_label, kit_target
from tracker.systems.squad.model import Game


def damage(form: Form, game: Game) -> None:
    form.act = "Deal the damage"
    who, sheets = phrases.patients(form, game)
    if len(sheets) == 1:
        form.meter(sheets[0].name, gauge(sheets[0]))
    form.say(who, "takes", form.number("amount", "Damage", required=True), "damage")
    phrases.rest_unbroken(form, game, sheets)
    form.details(phrases.ago(form), form.tick("treated", "Already treated"), title="It happened earlier")


def wound(form: Form, game: Game) -> None:
    form.act = "Add the Wound"
    who, sheet = phrases.patient(form, game)
    form.say(who, "suffers", phrases.injury_name(form, game, required=True))
    form.say("Its Bane is", form.text("effect", "Bane", width=30, hint="what it stops them doing"))
    phrases.rest_unbroken(form, game, [sheet])
    form.details(*phrases.injury_notes(form, effect=""), title="Notes and secrets")
    form.details(
        phrases.ago(form), form.tick("suppressed", "Bane already suppressed"), title="It happened earlier"
    )


def afflict(form: Form, game: Game) -> None:
    who, _ = phrases.patients(form, game)
    exhaustion, psych = (
        form.number("exhaustion", "Exhaustion", hint="0"),
        form.number("psych", "Psych", hint="0"),
    )
    form.say(who, "gains", exhaustion, "Exhaustion and", psych, "Psych")
    known = dict.fromkeys(name for sheet in game.party.values() for name in sheet.conditions)
    form.say("and the Condition", form.text("condition", "Condition", hint="none", suggestions=known))
    reduction = form.under("reduction")
    attribute = reduction.text("attribute", "Attribute", hint="no attribute")
    form.say("and", attribute, "falls by", reduction.number("by", "Reduction", 1))
    if not attribute.value:
        reduction.drop()


def clear(form: Form, game: Game) -> None:
    who, sheet = phrases.patient(form, game)
    options = [
        *(Option(["condition", name], name) for name in sheet.conditions),
        *(Option(["attribute", one.attribute], f"{one.attribute} −{one.by}") for one in sheet.reductions),
        *(Option(["item_type", name], f"the lock on {name}") for name in sheet.locks),
    ]
    if not options:
        form.say(who, "has no Condition, reduction or locked item type.")
        return
    asked = next((one.value for one in options if form.get(one.value[0]) == one.value[1]), None)
    what = form.choice("_what", "What to clear", options, asked)
    form.fixed(*what.value)
    form.say(who, "is rid of", what)


def damage_armor(form: Form, game: Game) -> None:
    form.act = "Damage the armor"
    armored = [sheet for sheet in phrases.living(game) if sheet.armor]
    who, sheet = phrases.pick(form, "who", "Wearer", armored, "Nobody has armor listed. Add some first.")
    piece, armor = phrases.pick(form, "armor", "Armor", sheet.armor, "")
    amount = form.number("amount", "DR lost", required=True)
    kind = form.choice("damage_type", "Damage type", (Option(name, name) for name in armor.dr))
    form.say("On", who, "the", piece, "loses", amount, kind, "DR")


def use_item(form: Form, game: Game) -> None:
    form.act = "Use it"
    who, sheet = phrases.patient(form, game)
    if not game.campaign.stock:
        raise Refusal("The stock is empty. Add an item first.")
    form.meter(sheet.name, gauge(sheet))
    usable_first = sorted(
        game.campaign.stock, key=lambda one: (sheet.locked(one.type), not one.count, not one.heals)
    )
    item = form.choice("item", "Item", (Option(one.id, item_label(sheet, one)) for one in usable_first))
    medics = phrases.named(one for one in crew_of(game, game.present()) if one.medic)
    by = form.choice("medic", "Medic", (Option(None, "no Medic"), *medics))
    kit = kit_target(form, sheet, (one for one in usable_first if one.id == item.value))
    form.say(who, "gets", item, *(("on", kit) if kit else ()), "from", by)
