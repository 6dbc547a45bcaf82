"""DR: losing it in a fight, and an Engineer's repair of it in a break."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Sequence

from tracker.engine.base.values import Model, Name, Positive, Ref
from tracker.engine.model.inputs import Harm, Helper
from tracker.engine.model.journal import moved
from tracker.systems.squad.jobs import Repair
from tracker.systems.squad.model import WorkingCampaign, with_id
from tracker.systems.squad.rules.gear import armor_of, damage_type_of
from tracker.systems.squad.rules.hits_recovery import Terms
from tracker.systems.squad.rules.specialists import acting_engineer, log_job, participant
from tracker.systems.squad.sheet import Sheet


class DamageArmor(Harm):
    who: Ref
    armor: Ref | None = None
    damage_type: Name | None = None
    amount: Positive


class RepairRow(Model):
    engineer: Helper
    who: Ref
    armor: Ref | None = None
    damage_type: Name | None = None
    amount: Positive = 1


def no_armor(state: WorkingCampaign, sheet: Sheet) -> str:
    return "" if sheet.armor else f"{sheet.name} has no armor listed."


def damage_armor(state: WorkingCampaign, step: DamageArmor) -> None:
    sheet = state.character(step.who)
    armor = armor_of(sheet, step.armor)
    kind = damage_type_of(armor, step.damage_type)
    after = armor.with_current(kind, armor.current(kind) - step.amount)
    state.put(sheet.with_armor(after).replace(patched=False))
    state.log(
        f"{sheet.name}'s {armor.name} takes {step.amount} {kind} damage{step.earlier}.",
        moved("DR", armor.current(kind), after.current(kind)),
        about=[sheet],
    )


def repair_jobs(
    state: WorkingCampaign, terms: Terms, squad: Container[str], rows: Sequence[RepairRow]
) -> Iterator[Repair]:
    spent, planned = Counter[str](), Counter[tuple[str, str, str]]()
    worked_on, most = defaultdict[str, set[str]](set), state.options.stim_break_armors
    for place, row in enumerate(rows):
        at = ("repairs", place)
        person, engineer = acting_engineer(state, row.engineer, squad, (*at, "engineer"))
        sheet = participant(state, row.who, squad, (*at, "who"))
        armor = armor_of(sheet, row.armor, (*at, "armor"))
        kind = damage_type_of(armor, row.damage_type, (*at, "damage_type"))
        if not terms.is_lockdown:
            worked_on[person.id].add(armor.id)
            pieces = "one armor" if most == 1 else f"{most} pieces of armor"
            reason = f"{person.name} can work on only {pieces} in a Stim Break."
            state.require(len(worked_on[person.id]) <= most, reason, (*at, "amount"))
        spent[person.id] += row.amount
        budget = terms.dr_of(engineer)
        reason = (
            f"{person.name} can repair {budget} DR in a {terms.title}, and this makes {spent[person.id]}."
        )
        state.require(spent[person.id] <= budget, reason, (*at, "amount"))
        left = armor.lost.get(kind, 0) - planned[sheet.id, armor.id, kind]
        whose = f"{sheet.name}'s {armor.name}"
        state.require(left > 0, f"{whose} has no {kind} DR left to repair.", (*at, "amount"))
        if row.amount > left > 0:
            state.warn(f"{whose} needs only {left} {kind} DR.")
        planned[sheet.id, armor.id, kind] += row.amount
        yield Repair(who=sheet.id, by=person.id, armor=armor.id, damage_type=kind, amount=row.amount)


def repair(state: WorkingCampaign, job: Repair) -> None:
    sheet = state.party[job.who]
    armor = with_id(sheet.armor, job.armor)
    if armor and (kind := armor.rated_for(job.damage_type)) and kind in armor.lost:
        after = armor.with_current(kind, armor.current(kind) + job.amount)
        state.put(sheet.with_armor(after))
        change = moved(f"{armor.name} {kind} DR", armor.current(kind), after.current(kind))
        log_job(state, job, f"repairs {sheet.name}'s {armor.name}", change)
