"""One patient's care: working out what it would do, and applying it."""

from typing import NamedTuple

from tracker.engine.base.wording import listed
from tracker.engine.model.journal import Line, because, moved
from tracker.engine.model.tracked import Condition
from tracker.engine.simulation.conditions import course
from tracker.systems.squad.jobs import Care
from tracker.systems.squad.model import Item, WorkingCampaign, with_id, with_replaced
from tracker.systems.squad.rules.hits_recovery import Healing, Terms, healing
from tracker.systems.squad.sheet import Armor, Sheet


class CareOutcome(NamedTuple):
    sheet: Sheet
    """With its HITS, Exhaustion, Psych, armor and locks as they would be afterwards."""
    healing: Healing
    used: tuple[Item, ...]
    unused: tuple[str, ...]
    """Why each of the other items would do nothing."""
    repaired: tuple[Line | None, ...]
    ended: tuple[Condition, ...]
    """The conditions that its items end. They are still on the sheet."""


def _damage_under_kit(sheet: Sheet, kit: Item, chosen: str | None) -> tuple[Armor, str] | None:
    """Where a kit goes: on the armor that was chosen, or else where most DR of its type is lost."""
    damaged = [
        (armor, kind)
        for armor in sheet.armor
        if chosen in (None, armor.id)
        and (kind := armor.rated_for(kit.damage_type or "")) in armor.lost
        and kind
    ]
    return max(damaged, key=lambda place: place[0].lost[place[1]], default=None)


def preview_care(
    state: WorkingCampaign, sheet: Sheet, terms: Terms, care: Care, regained: int = 0
) -> CareOutcome:
    """Work out the care without applying it. Items are used in order, skipping any that would do nothing."""
    if care.waived and not sheet.fresh:
        terms = terms._replace(fresh_only=False)
    used: list[Item] = []
    unused: list[str] = []
    repaired: list[Line | None] = []
    heals: list[int] = []
    ended: list[Condition] = []
    result = healing(sheet, terms, care.tier, (), regained)
    for item in filter(None, (with_id(state.campaign.stock, key) for key in care.items)):
        eased = sheet.replace(
            exhaustion=max(sheet.exhaustion - item.exhaustion, 0), psych=max(sheet.psych - item.psych, 0)
        )
        still_active = (condition for condition in sheet.active_conditions if condition not in ended)
        ends = [condition for condition in still_active if condition.name.casefold() == item.ends.casefold()]
        relieves = ends or (eased.exhaustion, eased.psych) != (sheet.exhaustion, sheet.psych)
        useless = _why_useless(sheet, item, care, result)
        if fault := _why_barred(sheet, item, care) or ("" if relieves else useless):
            unused.append(fault)
            continue
        sheet = eased
        used.append(item)
        ended += ends
        heals += [item.heals] if item.heals and not useless else []
        if item.repairs and (place := _damage_under_kit(sheet, item, care.armor)):
            armor, kind = place
            mended = armor.with_current(kind, armor.current(kind) + item.repairs)
            repaired.append(moved(f"{armor.name} {kind} DR", armor.current(kind), mended.current(kind)))
            sheet = sheet.with_armor(mended)
        if not sheet.locked(item.type):
            sheet = sheet.replace(locks=(*sheet.locks, item.type))
        result = healing(sheet, terms, care.tier, heals, regained)
    if result.items or result.by_hand or (terms.heals_cap and result.gain):
        sheet = sheet.replace(hits=sheet.hits + result.gain, fresh=0, treated_at=state.now)
    elif result.gain:
        sheet = sheet.replace(hits=sheet.hits + result.gain).with_fresh_capped()
    if sheet.exhaustion:
        sheet = sheet.replace(exhaustion=max(sheet.exhaustion - terms.relief(medic=care.tier is not None), 0))
    return CareOutcome(sheet, result, tuple(used), tuple(unused), tuple(repaired), tuple(ended))


def _why_barred(sheet: Sheet, item: Item, care: Care) -> str:
    if not care.waived and sheet.locked(item.type):
        return f"{sheet.name} cannot have {item.type} again until a Lockdown has passed."
    if not care.waived and not item.count:
        return f"There is no {item.name} left."
    return ""


def _why_useless(sheet: Sheet, item: Item, care: Care, so_far: Healing) -> str:
    """Why it would restore neither HITS nor DR."""
    if not (item.heals or item.repairs):
        return f"{item.name} would do nothing for {sheet.name}: it only {item.effect}."
    if item.repairs:
        fits = _damage_under_kit(sheet, item, care.armor)
        return "" if fits else f"{item.name} would repair nothing: no {item.damage_type} DR is lost there."
    if so_far.items + so_far.bonus < so_far.room:
        return ""
    if so_far.room:
        reason = "the items before it do all that can be done"
    elif not sheet.missing:
        reason = f"{sheet.name} is at full HITS"
    else:
        reason = f"{sheet.name} has {'reached the cap' if sheet.fresh else 'no fresh damage'}"
    return f"{item.name} would restore nothing: {reason}."


def apply_care(state: WorkingCampaign, terms: Terms, care: Care, regained: int = 0) -> int:
    """Give the care to the patient as they now are, and return the HITS regained."""
    before = state.party[care.who]
    done = preview_care(state, before, terms, care, regained)
    for item in done.used:
        left = with_id(state.campaign.stock, item.id) or item
        state.change(stock=with_replaced(state.campaign.stock, left.replace(count=max(left.count - 1, 0))))
    after = state.put(done.sheet)
    lines = [
        moved("HITS", before.hits, after.hits),
        because(done.healing.arithmetic if done.healing.gain else ""),
        moved("Exhaustion", before.exhaustion, after.exhaustion, up_is_good=False),
        moved("Psych", before.psych, after.psych, up_is_good=False),
        *done.repaired,
        *(because(f"Left unused: {fault}") for fault in done.unused),
    ]
    if any(lines) or done.used:
        state.log(_journal_text(state, after, care, done), *lines, about=filter(None, (care.who, care.by)))
    for condition in done.ended:
        course.end(state, care.who, condition)
    _tend_wounds(state, care)
    return done.healing.gain


def _journal_text(state: WorkingCampaign, sheet: Sheet, care: Care, done: CareOutcome) -> str:
    items = listed(item.name for item in done.used)
    if care.by is None:
        return f"{sheet.name} uses {items}." if items else f"{sheet.name} rests."
    patient = "themselves" if care.by == sheet.id else sheet.name
    return f"{state.person(care.by).name} treats {patient}{f' with {items}' if items else ''}."


def _tend_wounds(state: WorkingCampaign, care: Care) -> None:
    """Remove and suppress Wounds. Each gets its own journal entry, since the Wound may be secret."""
    sheet = state.party[care.who]
    by, people = state.person(care.by).name if care.by else "", list(filter(None, (care.who, care.by)))
    for gone in [wound for wound in sheet.injuries if wound.id in care.removals]:
        sheet = state.put(sheet.healed_of(gone.replace(suppressed=False), state.now).with_fresh_capped())
        state.log(f"{by or 'The med-bay'} removes {sheet.name}'s {gone.name}.", about=[*people, gone])
    if wound := with_id(sheet.injuries, care.suppress):
        state.put(sheet.with_injury(wound.replace(suppressed=True)))
        state.log(
            f"The Bane of {sheet.name}'s {wound.name} is suppressed{f' by {by}' if by else ''}.",
            because("Until the next Lockdown starts."),
            about=[*people, wound],
        )
