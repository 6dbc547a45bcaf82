"""Noting in the journal whose life is at stake, so that a recap can tell who nearly died and who saved them."""

from functools import cache

from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.model.display import Urgency
from tracker.engine.model.journal import Peril
from tracker.engine.model.sheet import Character


def note_perils(state: WorkingCampaign) -> None:
    """Call once the campaign has settled. Tells each new entry which of the injuries that it names may kill."""
    if not state.keeps_journal or state.awaited:
        return
    perils_of = cache(lambda person: _perils(state, state.party[person]))
    for place in range(state.perils_noted, len(state.entries)):
        entry = state.entries[place]
        injured = (
            sheet.id
            for sheet in filter(None, map(state.party.get, entry.about))
            if not sheet.foe and any(injury.id in entry.about for injury in sheet.injuries)
        )
        perils = tuple(
            peril for person in injured for peril in perils_of(person) if peril.injury in entry.about
        )
        if perils:
            state.entries[place] = entry.replace(perils=perils)
    state.perils_noted = len(state.entries)


def _perils(state: WorkingCampaign, sheet: Character) -> list[Peril]:
    shown = state.system.sheets.describe(state, sheet)
    if shown.need.urgency is not Urgency.DYING:
        return []
    deadlines = {event.injury: event.at for event in state.events(sheet) if event.kind == "deadline"}
    return [Peril(card.id, deadlines.get(card.id)) for card in shown.injuries if card.tone == "danger"]
