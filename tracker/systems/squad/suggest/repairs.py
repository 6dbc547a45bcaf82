"""Suggesting the repairs of a break."""

from collections import Counter
from collections.abc import Sequence

from tracker.systems.squad.model import Crew
from tracker.systems.squad.rules.armor import RepairRow
from tracker.systems.squad.rules.hits_recovery import Terms
from tracker.systems.squad.sheet import Sheet


def suggest_repairs(
    terms: Terms, squad: Sequence[Sheet], crew: Sequence[Crew], chosen: Sequence[RepairRow] = ()
) -> list[RepairRow]:
    """Repairs to add to the `chosen`. Each Engineer mends the most damaged armor that nobody else is mending."""
    budgets = [(terms.dr_of(person.engineer), person) for person in crew if person.engineer]
    worst_first = sorted(squad, key=lambda sheet: sheet.triage)
    lost = {
        (sheet.id, armor.id): Counter(armor.lost)
        for sheet in worst_first
        for armor in sheet.armor
        if armor.lost
    }
    for row in chosen:
        lost.setdefault((row.who, row.armor or ""), Counter()).pop(row.damage_type or "", None)
    rows = []
    for budget, engineer in sorted(budgets, key=lambda pair: (-pair[0], pair[1].name, pair[1].id)):
        theirs = [row for row in chosen if row.engineer == engineer.id]
        budget, begun = max(budget - sum(row.amount for row in theirs), 0), {row.armor for row in theirs}
        pieces = sorted(lost, key=lambda piece: (piece[1] not in begun, -lost[piece].total()))
        for who, armor in pieces if terms.is_lockdown else pieces[: terms.options.stim_break_armors]:
            for kind, missing in lost[who, armor].most_common():
                if amount := min(budget, missing):
                    rows.append(
                        RepairRow(engineer=engineer.id, who=who, armor=armor, damage_type=kind, amount=amount)
                    )
                    budget -= amount
                    del lost[who, armor][kind]
    return rows
