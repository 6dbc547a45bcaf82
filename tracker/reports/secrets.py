"""What the players may know. Secrets are taken out of a copy of the campaign before anything is described."""

from collections.abc import Iterable

from tracker.engine.api.schedule import Schedule
from tracker.engine.api.system import System
from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.durations import LONGEST
from tracker.engine.model.campaign import Campaign, Character, Injury
from tracker.engine.model.display import Card, Description, Gauge, Need, Urgency
from tracker.engine.model.journal import Entry
from tracker.engine.simulation.secrecy import public_campaign
from tracker.engine.views.character_view import CharacterView, character_view
from tracker.reports.public_names import PublicNames


def secret_ids(campaign: Campaign) -> set[str]:
    """The ids that hide a journal entry from players. Any line about an injury may give its deadline away."""
    return {
        *campaign.removed_secrets,
        *(sheet.id for sheet in campaign.party if sheet.foe),
        *(part.id for part in campaign.parts if part.hidden),
    }


class PublicJournal:
    """Decides which journal entries players may read."""

    def __init__(self, campaign: Campaign, journal: Iterable[Entry]) -> None:
        self._revealed = {*campaign.revealed_secrets, *(part.id for part in campaign.parts)}
        self._secrets = secret_ids(campaign) | self._unrevealed(journal)
        self._names = PublicNames(campaign)

    def _unrevealed(self, entries: Iterable[Entry]) -> set[str]:
        """The secrets of those entries that are no longer in the campaign, and were never revealed."""
        return {key for entry in entries for key in entry.secrets} - self._revealed

    def filter(self, entries: Iterable[Entry]) -> list[Entry]:
        entries = list(entries)
        secrets = self._secrets | self._unrevealed(entries)
        return [
            self._names.entry(entry)
            for entry in entries
            if not entry.private and secrets.isdisjoint(entry.about)
        ]


def public_state(system: System, campaign: Campaign, *, dated: bool) -> WorkingCampaign:
    """A working copy of the campaign as players know it.

    Secret deadlines are still in it: `players_view` hides those.
    """
    public, names = public_campaign(campaign), PublicNames(campaign)
    public = public.replace(party=tuple(map(names.sheet, public.party)))
    state: WorkingCampaign = WorkingCampaign(system, public, dated=dated)
    # A rest that lasts until healthy must end when the known injuries would, and is no rest if there are none.
    booked = dict(state.work)
    system.timers.after_step(state)
    state.work = Schedule(
        work for work in state.work.values() if work.end > state.now or work == booked[work.id]
    )
    return state


def hidden_deadlines(state: WorkingCampaign, sheet: Character) -> list[Injury]:
    """The injuries whose deadline is secret and has not ended."""
    return [
        injury
        for injury in sheet.injuries
        if injury.secret_deadline and state.system.injuries.with_deadline(injury, state.now, None) != injury
    ]


def players_view(public: WorkingCampaign, true: WorkingCampaign, sheet: Character) -> CharacterView:
    """A sheet of the `public` game as players see it, with the pools and the penalty of the `true` one."""
    seen = _with_deadlines_hidden(public, sheet)
    true_sheet = true.party[sheet.id]
    if len(true_sheet.modifying) == len(sheet.modifying):
        return seen
    truth = true.system.sheets.describe(true, true_sheet)
    rolled = {gauge.label: gauge for gauge in truth.gauges if gauge.rolled}
    gauges = tuple(_true_gauge(gauge, rolled.get(gauge.label, gauge)) for gauge in seen.description.gauges)
    shown = seen.description._replace(gauges=gauges, penalty=truth.penalty)
    if _is_full(gauges[0]) and not _is_full(seen.description.gauges[0]) and not _is_for_an_injury(shown):
        # A secret injury lowered the maximum, so the healing that the public sheet seems to need is not needed.
        urgency = Urgency.MENDING if sheet.injuries else Urgency.WELL
        shown = shown._replace(need=Need(urgency))
    return seen._replace(description=shown)


def _is_full(gauge: Gauge) -> bool:
    return gauge.value >= gauge.maximum


def _is_for_an_injury(shown: Description) -> bool:
    offered = {card.offer.step["do"] for card in shown.injuries if card.offer}
    return shown.need.offer is None or shown.need.offer.step["do"] in offered


def _true_gauge(seen: Gauge, true: Gauge) -> Gauge:
    """The true numbers without their note, which may explain them."""
    return true._replace(note=seen.note if seen.note == true.note else "")


def _with_deadlines_hidden(state: WorkingCampaign, sheet: Character) -> CharacterView:
    """What is true of the sheet whether its secret deadlines are far off or do not exist.

    Ending them is not enough: a recovery that they hold up would seem to run, and show a false date.
    """
    hidden = hidden_deadlines(state, sheet)
    if not hidden:
        return character_view(state, sheet)
    ended = far_off = sheet
    for injury in hidden:
        ended = ended.with_injury(state.system.injuries.with_deadline(injury, state.now, None))
        far_off = far_off.with_injury(
            state.system.injuries.with_deadline(injury, state.now, state.now + LONGEST)
        )
    seen = character_view(state, ended)
    return seen._replace(description=_agreed(seen.description, character_view(state, far_off).description))


def _agreed(ended: Description, far_off: Description) -> Description:
    cards = {card.id: card for card in far_off.injuries}
    misleading = ended.need.offer != far_off.need.offer and ended.need.offer in (
        card.offer for card in ended.injuries
    )
    return ended._replace(
        need=Need(ended.need.urgency) if misleading else ended.need,
        badges=tuple(badge for badge in ended.badges if badge in far_off.badges),
        injuries=tuple(_agreed_card(card, cards.get(card.id, card)) for card in ended.injuries),
    )


def _agreed_card(ended: Card, far_off: Card) -> Card:
    if ended == far_off:
        return ended
    offer = ended.offer if ended.offer == far_off.offer else None  # no advice is better than wrong advice
    return Card(
        ended.id,
        ended.title,
        ended.subtitle if ended.subtitle == far_off.subtitle else "",
        ended.effect,
        ended.tone,
        offer=offer,
        needs=ended.needs if ended.needs == far_off.needs else offer.label if offer else "",
        ticks=ended.ticks if ended.ticks == far_off.ticks else None,
    )
