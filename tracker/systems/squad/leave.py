"""R&R, and crediting rest that was taken before the app was told."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import Annotated

from pydantic import Field

from tracker.engine.durations import DAY, WEEK, spell
from tracker.engine.inputs import Duration, Inputs, Time
from tracker.engine.journal import Line, because, moved, stamp
from tracker.engine.refusal import Refusal
from tracker.engine.system import Assumption
from tracker.engine.values import MAX_LIST, MAX_NIGHTS, Flag, Model, Number, Ref, Refs, Step, Whole
from tracker.engine.wording import counted, listed
from tracker.engine.work import book, bookings, claim
from tracker.systems.squad import crew, healing, landing, projects, supplies, workshop
from tracker.systems.squad.gear import percent, weapon_of
from tracker.systems.squad.jobs import Care, Leave, Upgrade, WeaponWork
from tracker.systems.squad.model import Game, replacing, with_id
from tracker.systems.squad.sheet import FULL_FAMILIARITY, MOST_ACCURACY, Sheet
from tracker.systems.squad.treatment import treatment

USUAL_LEAVE = WEEK


class UpgradeRow(Model):
    who: Ref
    weapon: Ref | None = None
    to: Number = MOST_ACCURACY


class CallLeave(Inputs):
    who: Refs | None = None
    start: Time | None = None
    takes: Duration = USUAL_LEAVE
    upgrades: Annotated[tuple[UpgradeRow, ...], Field(max_length=MAX_LIST)] = ()
    purchases: Annotated[dict[Ref, Whole], Field(max_length=MAX_LIST)] = {}


class CatchUp(Inputs):
    who: Refs | None = None
    lockdowns: Annotated[Whole, Field(le=MAX_NIGHTS)] = 0
    r_and_r: Flag = False


def rested(sheet: Sheet, now: int) -> Sheet:
    """The sheet after R&R."""
    for wound in sheet.injuries:
        sheet = sheet.healed_of(wound.but(suppressed=False), now)
    calm = max(sheet.willpower + sheet.harmony, 0)
    return sheet.but(
        hits=sheet.max_hits,
        fresh=0,
        patched=False,
        exhaustion=0,
        psych=max(sheet.psych - calm, 0),
        conditions=(),
        reductions=(),
        locks=(),
        armor=tuple(armor.but(lost={}) for armor in sheet.armor),
    )


def needs_leave(sheet: Sheet) -> bool:
    hurt = sheet.missing or sheet.injuries or sheet.exhaustion or sheet.dr_lost
    return bool(hurt or sheet.psych or sheet.conditions or sheet.reductions or sheet.locks)


def cleared(sheet: Sheet) -> list[str]:
    """What R&R clears, besides its numbers and the Wounds."""
    reduced = (f"{one.attribute} −{one.by}" for one in sheet.reductions)
    others = (("armor damage", sheet.dr_lost), ("item locks", sheet.locks))
    return [*sheet.conditions, *reduced, *(name for name, present in others if present)]


def _upgrades(game: Game, squad: Mapping[str, Sheet], rows: Iterable[UpgradeRow]) -> dict[str, list[Upgrade]]:
    by_owner = defaultdict[str, list[Upgrade]](list)
    cores, cost = supplies.free_cores(game), 0
    for place, row in enumerate(rows):
        at = ("upgrades", place, "to")
        sheet = crew.member(game, row.who, squad, ("upgrades", place, "who"))
        with game.waivers() as waived:
            weapon = weapon_of(sheet, row.weapon, ("upgrades", place, "weapon"))
            whose = f"{sheet.name}'s {weapon.name}"
            if any(other.weapon == weapon.id for other in by_owner[sheet.id]):
                raise Refusal(f"{whose} is listed twice.", at)
            if row.to <= weapon.accuracy:
                raise Refusal(f"{whose} is already at {percent(weapon.accuracy)}.", at)
            familiar = weapon.familiarity >= FULL_FAMILIARITY
            game.rule(familiar, f"Upgrading {whose} takes Familiarity +{FULL_FAMILIARITY}.", at)
            game.rule(row.to <= MOST_ACCURACY, f"Accuracy is capped at {percent(MOST_ACCURACY)}.", at)
            cost += row.to - weapon.accuracy
            game.rule(
                cost <= cores,
                f"That makes {counted(cost, 'core resource')}, and the squad can spare {cores}.",
                at,
            )
        by_owner[sheet.id].append(Upgrade(who=sheet.id, weapon=weapon.id, to=row.to, waived=bool(waived)))
    return by_owner


def r_and_r(game: Game, step: CallLeave) -> None:
    called = game.characters(step.who)
    start = claim(game, called, "who", step.start)
    game.rule(step.takes >= DAY, "R&R takes days or weeks.", "takes")
    squad = {sheet.id: game.party[sheet.id] for sheet in called}
    upgrades, purchases = _upgrades(game, squad, step.upgrades), Counter[str]()
    for ref, count in step.purchases.items():
        purchases[supplies.item_called(game, ref, ("purchases", ref)).id] += count
    later = f"from {stamp(start)} " if start > game.now else ""
    names = listed(sheet.name for sheet in called)
    game.log(
        f"R&R for {names}: {spell(step.takes)}, {later}until {stamp(start + step.takes)}.",
        because("Ability Points and Skill Points may be spent."),
        about=called,
    )
    for person in squad:
        leave = Leave(
            id=game.new_id("w"), start=start, length=step.takes, workers=(person,), patients=(person,)
        )
        buys = dict(+purchases) if person == called[-1].id else {}
        book(game, leave.but(upgrades=tuple(upgrades[person]), purchases=buys))


def _recuperate(game: Game, sheet: Sheet, text: str) -> None:
    after = game.put(rested(sheet, game.now))
    gone: Line | None = ("good", f"Cleared: {listed(cleared(sheet))}") if cleared(sheet) else None
    game.log(
        text,
        moved("HITS", sheet.hits, after.hits),
        moved("Exhaustion", sheet.exhaustion, after.exhaustion, up_is_good=False),
        moved("Psych", sheet.psych, after.psych, up_is_good=False),
        because(f"Willpower {sheet.willpower} + Harmony {sheet.harmony}" if sheet.psych else ""),
        gone,
        about=[sheet],
    )
    for wound in sheet.injuries:
        game.log(f"{sheet.name}'s {wound.name} has healed.", about=[sheet, wound])


def finish(game: Game, leave: Leave) -> None:
    sheet = game.party[leave.workers[0]]
    _recuperate(game, sheet, f"{sheet.name} is back from R&R.")
    for upgrade in leave.upgrades:
        if weapon := with_id(game.party[sheet.id].weapons, upgrade.weapon):
            wanted = max(upgrade.to - weapon.accuracy, 0)
            gain = wanted if upgrade.waived else min(wanted, game.campaign.cores)
            lines = workshop.retuned(game, sheet.id, weapon, weapon.accuracy + gain, gain)
            short = because("The core resources ran out." if gain < wanted else "")
            game.log(f"{sheet.name} upgrades {weapon.name}.", *lines, short, about=[sheet])
    bought = [(item, leave.purchases[item.id]) for item in game.campaign.stock if item.id in leave.purchases]
    for item, count in bought:
        game.change(stock=replacing(game.campaign.stock, item.but(count=item.count + count)))
    if bought:
        gains = (moved(item.name, item.count, item.count + count) for item, count in bought)
        game.log("The squad restocks.", *gains, about=[sheet])


def cut_short(game: Game, leave: Leave) -> None:
    """It gives nothing, but someone who is still on that R&R does the squad's buying."""
    sheet = game.party[leave.workers[0]]
    upgrading = (with_id(sheet.weapons, upgrade.weapon) for upgrade in leave.upgrades)
    if weapons := listed(weapon.name for weapon in upgrading if weapon):
        game.log(f"{sheet.name} does not upgrade {weapons}.", about=[sheet])
    for other in game.work.values():
        if isinstance(other, Leave) and (other.start, other.end) == (leave.start, leave.end):
            game.work[other.id] = other.but(
                purchases=dict(Counter(other.purchases) + Counter(leave.purchases))
            )
            return
    if leave.purchases:
        game.log("Nobody is left on that R&R, so its purchases are not made.", about=[sheet])


def catch_up(game: Game, step: CatchUp) -> None:
    squad = game.characters(step.who)
    if not step.lockdowns and not step.r_and_r:
        raise Refusal("Give a number of Lockdowns, or R&R.", "lockdowns", "missing")
    for sheet in squad:
        if step.lockdowns:
            _credit_lockdowns(game, sheet.id, step.lockdowns)
        if step.r_and_r:
            _recuperate(game, game.party[sheet.id], f"{sheet.name} is credited with R&R.")
    if step.lockdowns:
        projects.credit_projects(game, step.lockdowns)


def _credit_lockdowns(game: Game, person: str, lockdowns: int) -> None:
    """The sleep alone: what a Medic or an item did is entered as a correction."""
    landing.end_suppressions(game, person)
    before = after = game.party[person]
    terms, sleep = healing.lockdown(0), Care(who=person)
    for _ in range(min(lockdowns, max(before.missing, before.exhaustion))):
        after = treatment(game, after, terms, sleep).sheet
    after = game.put(after.but(locks=(), patched=False))
    game.log(
        f"{before.name} is credited with the rest of {counted(lockdowns, 'Lockdown')}.",
        moved("HITS", before.hits, after.hits),
        moved("Exhaustion", before.exhaustion, after.exhaustion, up_is_good=False),
        about=[before],
    )


def rests_during(game: Game, until: int) -> list[Step]:
    """R&R for the whole skip if it is long enough for the usual one, or else a Lockdown."""
    free = [sheet.id for sheet in game.present() if needs_leave(sheet) and not bookings(game, sheet.id)]
    if not free or until - game.now < DAY:
        return []
    if until - game.now < USUAL_LEAVE:
        return [{"do": "lockdown", "who": free}]
    return [{"do": "r_and_r", "who": free, "takes": spell(until - game.now)}]


def assume(game: Game, sheet: Sheet) -> Assumption | None:
    """Booked work runs its course, and R&R follows if a Wound is left."""
    for prompt in game.prompts:
        if isinstance(game.work.get(prompt.work or ""), WeaponWork):
            return Assumption({"do": "answer", "prompt": prompt.id, "result": {"success": False}})
    if any(work.start < game.now + USUAL_LEAVE and work.end > game.now for work in bookings(game, sheet.id)):
        return None
    return Assumption({"do": "r_and_r", "who": [sheet.id]}, f"they take {spell(USUAL_LEAVE)} of R&R")
