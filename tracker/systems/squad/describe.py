"""Describes a soldier for the window and for paper, and lists their facts for `status`."""

from collections.abc import Iterator

from tracker.engine.base.breakdown import Breakdown
from tracker.engine.base.icons import Icon
from tracker.engine.base.values import Json
from tracker.engine.base.wording import amount_of, counted
from tracker.engine.model.display import Badge, Card, Description, Need, Offer, Section, Stage, Urgency
from tracker.engine.simulation.work import bookings
from tracker.systems.squad.jobs import Break, Leave
from tracker.systems.squad.model import WorkingCampaign
from tracker.systems.squad.rules.gear import armor_line, dr_line, weapon_line
from tracker.systems.squad.rules.lockdown import lockdown_terms
from tracker.systems.squad.rules.specialists import roles
from tracker.systems.squad.rules.stim_break import stim_break_terms
from tracker.systems.squad.sheet import HITS, Armor, Gear, Sheet, Wound


def describe(state: WorkingCampaign, sheet: Sheet) -> Description:
    willpower, harmony = sheet.reckoning("willpower"), sheet.reckoning("harmony")
    mind = () if willpower == harmony == Breakdown(0) else (f"Willpower {willpower}", f"Harmony {harmony}")
    return Description(
        _need(state, sheet),
        (HITS.gauge(sheet, sheet.fresh, f"{sheet.fresh} fresh" if sheet.fresh else ""),),
        stats=" · ".join((*roles(sheet), *mind)),
        penalty=", ".join(map(str, sheet.reductions)),
        badges=tuple(_badges(sheet)),
        injuries=tuple(_wound_card(state, sheet, wound) for wound in sheet.injuries),
        sections=tuple(_sections(sheet)),
        reminder=_reminder(state, sheet),
        defence=dr_line(sheet),
    )


def _reminder(state: WorkingCampaign, sheet: Sheet) -> str:
    stim, lockdown = stim_break_terms(state.options), lockdown_terms(state.options)
    alone, with_medic = stim.cap(sheet, medic=False), stim.cap(sheet, medic=True)
    items = "one item" if stim.items == 1 else f"{stim.items} items"
    cap = lockdown.cap(sheet, medic=False) or 0
    return (
        f"Stim Break: {items}, on fresh damage, up to {amount_of(alone or 0, 'HITS')} ({with_medic} with a Medic). "
        f"Lockdown: up to {amount_of(cap, 'HITS')} ({min(state.options.lockdown_rest_hits, cap)} from rest)."
    )


def _need(state: WorkingCampaign, sheet: Sheet) -> Need:
    anything_to_give = state.options.stim_break_heals_cap or any(
        item.heals and item.count for item in state.campaign.stock
    )
    if sheet.fresh and not sheet.patched and anything_to_give:
        urgency, title, action = Urgency.NEEDS_CARE, "Stim Break", "stim_break"
    elif sheet.injuries or not sheet.hits:
        urgency, title, action = Urgency.NEEDS_CARE, "Lockdown", "lockdown"
    elif sheet.missing or sheet.exhaustion or sheet.dr_lost:
        urgency, title, action = Urgency.MENDING, "Lockdown", "lockdown"
    elif sheet.psych or sheet.until_leave or sheet.reductions:
        urgency, title, action = Urgency.MENDING, "R&R", "r_and_r"
    else:
        return Need(Urgency.WELL)
    if bookings(state, sheet.id):
        return Need(Urgency.MENDING)
    return Need(urgency, title, offer=Offer(title, {"do": action}))


def _badges(sheet: Sheet) -> Iterator[Badge]:
    if not sheet.hits:
        yield Badge("0 HITS", "danger")
    if sheet.injuries:
        yield Badge(counted(len(sheet.injuries), "Wound"), "danger", sums_up=True)
    step = {"do": "afflict", "who": sheet.id}
    for key, level in (("exhaustion", sheet.exhaustion), ("psych", sheet.psych)):
        if level:
            down = {**step, "do": "correct", key: level - 1}
            yield Badge(f"{key.title()} {level}", "warning", down, {**step, key: 1})
    if sheet.dr_lost:
        yield Badge(f"DR −{sheet.dr_lost}", icon=Icon.SHIELD)
    if sheet.medic:
        yield Badge("Medic", icon=Icon.CARE)
    if sheet.engineer:
        yield Badge("Engineer", icon=Icon.TOOLS)


def _removed_at(state: WorkingCampaign, sheet: Sheet, wound: Wound) -> int | None:
    """When booked work will remove the Wound."""
    times = []
    for work in bookings(state, sheet.id):
        if isinstance(work, Leave):
            times.append(work.end)
        elif isinstance(work, Break):
            times += [work.due(care) or work.end for care in work.care if wound.id in care.removals]
    return min(times, default=None)


def _wound_card(state: WorkingCampaign, sheet: Sheet, wound: Wound) -> Card:
    bane = "Bane suppressed until the next Lockdown" if wound.suppressed else "Bane active"
    card = Card(wound.id, wound.name, bane, wound.effect, "plain" if wound.suppressed else "warning")
    card = card._replace(brief="suppressed" if wound.suppressed else "needs surgery")
    if (at := _removed_at(state, sheet, wound)) is not None:
        when = state.when(at)
        return card._replace(
            note=f"It will be gone at {when}.",
            needs="Treatment under way",
            when=f"gone at {when}",
            brief=f"gone at {when}",
        )
    suppression = Stage(f"Suppress (Rank {state.options.suppress_rank}+)", "later")
    removal = Stage(f"Remove (Rank {state.options.surgery_rank}+, med-bay or R&R)", "now")
    return card._replace(
        path=(Stage("Suppressed", "done") if wound.suppressed else suppression, removal),
        offer=Offer("Lockdown", {"do": "lockdown"}),
        needs="Surgery in a Lockdown, or R&R",
    )


def _sections(sheet: Sheet) -> Iterator[Section]:
    who = {"who": sheet.id}

    def clearing(key: str, name: str, title: str, note: str) -> Card:
        offer = None if sheet.dead else Offer("Clear", {"do": "clear", **who, key: name})
        return Card(f"{key}:{name}", title, note, offer=offer)

    if sheet.reductions:
        cards = (clearing("attribute", loss.attribute, str(loss), "until R&R") for loss in sheet.reductions)
        yield Section("Reductions", tuple(cards))
    if sheet.locks:
        locks = (clearing("item_type", name, name, "until a Lockdown has passed") for name in sheet.locks)
        yield Section("Locked item types", tuple(locks))

    def gear(action: str, piece: Gear, line: str) -> Card:
        return Card(piece.id, piece.name, line, offer=Offer("Edit", {"do": action, **who, action: piece.id}))

    armor = (
        gear("armor", piece, armor_line(piece))._replace(tone="warning" if piece.lost else "plain")
        for piece in sheet.armor
    )
    yield Section("Armor", tuple(armor), (Offer("Add armor", {"do": "armor", **who}),))
    weapons = (
        gear("weapon", weapon, weapon_line(weapon))._replace(effect=", ".join(weapon.accessories))
        for weapon in sheet.weapons
    )
    yield Section("Weapons", tuple(weapons), (Offer("Add a weapon", {"do": "weapon", **who}),))


def _armor_facts(armor: Armor) -> dict[str, Json]:
    current = {kind: armor.current(kind) for kind in armor.dr}
    return {"id": armor.id, "name": armor.name, "dr": current, "max_dr": dict(armor.dr)}


def facts(state: WorkingCampaign, sheet: Sheet) -> dict[str, Json]:
    return {
        "fresh": sheet.fresh,
        "exhaustion": sheet.exhaustion,
        "psych": sheet.psych,
        "willpower": sheet.number("willpower"),
        "harmony": sheet.number("harmony"),
        "wounds": len(sheet.injuries),
        "banes": sum(not wound.suppressed for wound in sheet.injuries),
        "conditions": len(sheet.active_conditions),
        "reductions": len(sheet.reductions),
        "locks": list(sheet.locks),
        "injuries": [wound.model_dump(include={"id", "name", "suppressed"}) for wound in sheet.injuries],
        "armor": [_armor_facts(piece) for piece in sheet.armor],
        "weapons": [weapon.model_dump(mode="json") for weapon in sheet.weapons],
    }
