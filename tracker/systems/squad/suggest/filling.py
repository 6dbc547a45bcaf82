"""Filling in the rest of a worksheet, around what the GM has chosen in it."""

from collections.abc import Sequence

from tracker.systems.squad.jobs import Care
from tracker.systems.squad.model import Crew, WorkingCampaign
from tracker.systems.squad.rules.armor import RepairRow
from tracker.systems.squad.rules.care_limits import CareRow
from tracker.systems.squad.rules.hits_recovery import Terms
from tracker.systems.squad.rules.treatment import preview_care
from tracker.systems.squad.sheet import Sheet
from tracker.systems.squad.suggest.plan import suggest_care
from tracker.systems.squad.suggest.repairs import suggest_repairs


def fill_in(
    state: WorkingCampaign,
    terms: Terms,
    squad: Sequence[Sheet],
    care: Sequence[CareRow],
    repairs: Sequence[RepairRow],
    *,
    use_items: bool,
) -> tuple[list[CareRow], list[RepairRow]]:
    """Complete the GM's rows. An outsider, or a soldier at 0 HITS, gets a job only if the GM gave them one."""
    called = [*(row.medic for row in care), *(row.engineer for row in repairs)]
    crew: list[Crew] = [sheet for sheet in squad if sheet.hits or sheet.id in called]
    crew += [outsider for outsider in state.campaign.outsiders if outsider.id in called]
    kits = {row.who: Care(who=row.who, items=row.items, armor=row.armor) for row in care}
    patched = [
        sheet.replace(armor=preview_care(state, sheet, terms, kits[sheet.id]).sheet.armor)
        if sheet.id in kits
        else sheet
        for sheet in squad
    ]
    rows = suggest_care(state, terms, squad, crew, care, use_items=use_items, sparing=True)
    return rows, [*repairs, *suggest_repairs(terms, patched, crew, repairs)]
