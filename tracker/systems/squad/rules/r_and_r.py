"""R&R: days or weeks off, after which all is mended."""

from collections import Counter
from collections.abc import Container, Iterable
from typing import Annotated

from pydantic import Field

from tracker.engine.base.durations import DAY, format_duration
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import MAX_LIST, Model, Number, Ref, Whole
from tracker.engine.base.wording import counted, listed
from tracker.engine.model.inputs import Duration
from tracker.engine.model.journal import Line, because, moved, stamp
from tracker.engine.simulation.conditions import course
from tracker.engine.simulation.rests import BookRest, new_rest
from tracker.engine.simulation.work import book, claim
from tracker.systems.squad.jobs import Leave, Rows, Upgrade
from tracker.systems.squad.model import WorkingCampaign, with_id, with_replaced
from tracker.systems.squad.options import BY_MIND
from tracker.systems.squad.rules.gear import percent, weapon_of
from tracker.systems.squad.rules.specialists import participant
from tracker.systems.squad.rules.stock import free_cores, item_called
from tracker.systems.squad.rules.weapon_work import spend_cores_on
from tracker.systems.squad.sheet import HITS, LEAVE_KIND, Sheet


class UpgradeRow(Model):
    who: Ref
    weapon: Ref | None = None
    to: Number | None = None


class CallLeave(BookRest):
    takes: Duration | None = None
    upgrades: Rows[UpgradeRow] = ()
    purchases: Annotated[dict[Ref, Whole], Field(max_length=MAX_LIST)] = {}


def after_r_and_r(state: WorkingCampaign, sheet: Sheet) -> Sheet:
    """The sheet after R&R."""
    for wound in sheet.injuries:
        sheet = sheet.healed_of(wound.replace(suppressed=False), state.now)
    ended = sheet.until_leave
    lasting = tuple(condition for condition in sheet.active_conditions if condition not in ended)
    sheet = sheet.replace(active_conditions=lasting)
    calm = BY_MIND.worked(state.options.r_and_r_psych, sheet.number).value
    return sheet.replace(
        hits=HITS.maximum(sheet),
        fresh=0,
        patched=False,
        exhaustion=0,
        psych=max(sheet.psych - calm, min(state.options.least_psych, sheet.psych)),
        reductions=(),
        locks=(),
        armor=tuple(armor.replace(lost={}) for armor in sheet.armor),
    )


def cleared(sheet: Sheet) -> list[str]:
    """What R&R clears, besides its numbers and the Wounds."""
    conditions = (condition.name for condition in sheet.until_leave)
    others = (("armor damage", sheet.dr_lost), ("item locks", sheet.locks))
    return [*conditions, *map(str, sheet.reductions), *(name for name, present in others if present)]


def _upgrades(state: WorkingCampaign, squad: Container[str], rows: Iterable[UpgradeRow]) -> list[Upgrade]:
    upgrades: list[Upgrade] = []
    cores, cost = free_cores(state), 0
    most, familiar = state.options.most_accuracy, state.options.upgrade_familiarity
    for place, row in enumerate(rows):
        sheet = participant(state, row.who, squad, ("upgrades", place, "who"))
        weapon = weapon_of(sheet, row.weapon, ("upgrades", place, "weapon"))
        whose, at = f"{sheet.name}'s {weapon.name}", ("upgrades", place, "to")
        if any(other.weapon == weapon.id for other in upgrades):
            raise Refusal(f"{whose} is listed twice.", at)
        to = most if row.to is None else row.to
        if to <= weapon.accuracy:
            raise Refusal(f"{whose} is already at {percent(weapon.accuracy)}.", at)
        cost += (to - weapon.accuracy) * state.options.upgrade_cores
        limits = (
            (weapon.familiarity >= familiar, f"Upgrading {whose} takes Familiarity +{familiar}."),
            (to <= most, f"Accuracy is capped at {percent(most)}."),
            (cost <= cores, f"That makes {counted(cost, 'core resource')}, and the squad can spare {cores}."),
        )
        held = [state.require(holds, reason, at) for holds, reason in limits]
        upgrades.append(Upgrade(who=sheet.id, weapon=weapon.id, to=to, waived=not all(held)))
    return upgrades


def call_r_and_r(state: WorkingCampaign, step: CallLeave) -> None:
    called = state.characters(step.who)
    start = claim(state, called, "who", step.start)
    takes, shortest = step.takes or state.options.r_and_r_takes, state.options.r_and_r_shortest
    usual = "days or weeks" if shortest == DAY else f"at least {format_duration(shortest)}"
    state.require(takes >= shortest, f"R&R takes {usual}.", "takes")
    upgrades, purchases = _upgrades(state, {sheet.id for sheet in called}, step.upgrades), Counter[str]()
    for ref, count in step.purchases.items():
        purchases[item_called(state, ref, ("purchases", ref)).id] += count
    later = f"from {stamp(start)} " if start > state.now else ""
    names = listed(sheet.name for sheet in called)
    state.log(
        f"R&R for {names}: {format_duration(takes)}, {later}until {stamp(start + takes)}.",
        because("Ability Points and Skill Points may be spent."),
        about=called,
    )
    for sheet in called:
        theirs = tuple(upgrade for upgrade in upgrades if upgrade.who == sheet.id)
        buys = dict(+purchases) if sheet is called[-1] else {}
        book(state, new_rest(state, Leave, sheet, start=start, length=takes, upgrades=theirs, purchases=buys))


def recuperate(state: WorkingCampaign, sheet: Sheet, text: str) -> None:
    course.rested(state, [sheet.id], LEAVE_KIND)  # first, since a condition may hold the maximum down
    sheet = state.party[sheet.id]
    after = state.put(after_r_and_r(state, sheet))
    gone: Line | None = ("good", f"Cleared: {listed(cleared(sheet))}") if cleared(sheet) else None
    state.log(
        text,
        moved("HITS", sheet.hits, after.hits),
        moved("Exhaustion", sheet.exhaustion, after.exhaustion, up_is_good=False),
        moved("Psych", sheet.psych, after.psych, up_is_good=False),
        because(
            BY_MIND.worked(state.options.r_and_r_psych, after.number, "less Psych").arithmetic
            if sheet.psych
            else ""
        ),
        gone,
        about=[sheet],
    )
    for wound in sheet.injuries:
        state.log(f"{sheet.name}'s {wound.name} has healed.", about=[sheet, wound])


def finish(state: WorkingCampaign, leave: Leave) -> None:
    sheet = state.party[leave.workers[0]]
    recuperate(state, sheet, f"{sheet.name} is back from R&R.")
    for upgrade in leave.upgrades:
        if weapon := with_id(state.party[sheet.id].weapons, upgrade.weapon):
            wanted, price = max(upgrade.to - weapon.accuracy, 0), state.options.upgrade_cores
            gain = wanted if upgrade.waived or not price else min(wanted, state.campaign.cores // price)
            lines = spend_cores_on(state, sheet.id, weapon, weapon.accuracy + gain, gain * price)
            short = because("The core resources ran out." if gain < wanted else "")
            state.log(f"{sheet.name} upgrades {weapon.name}.", *lines, short, about=[sheet])
    bought = [(item, leave.purchases[item.id]) for item in state.campaign.stock if item.id in leave.purchases]
    for item, count in bought:
        state.change(stock=with_replaced(state.campaign.stock, item.replace(count=item.count + count)))
    if bought:
        gains = (moved(item.name, item.count, item.count + count) for item, count in bought)
        purchases = listed(f"{count} {item.name}" for item, count in bought)
        state.log(f"The squad restocks with {purchases}.", *gains, private=sheet.secret)


def cut_short(state: WorkingCampaign, leave: Leave) -> None:
    """Interrupted R&R restores nothing. Its purchases pass to a soldier who is still on the same R&R."""
    sheet = state.party[leave.workers[0]]
    upgrading = (with_id(sheet.weapons, upgrade.weapon) for upgrade in leave.upgrades)
    if weapons := listed(weapon.name for weapon in upgrading if weapon):
        state.log(f"{sheet.name} does not upgrade {weapons}.", about=[sheet])
    for other in state.work.values():
        if isinstance(other, Leave) and (other.start, other.end) == (leave.start, leave.end):
            state.work[other.id] = other.replace(
                purchases=dict(Counter(other.purchases) + Counter(leave.purchases))
            )
            return
    if leave.purchases:
        state.log("Nobody is left on that R&R, so its purchases are not made.", about=[sheet])
