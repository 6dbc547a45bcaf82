"""The campaign as one reader may see it. Paper, copied text and the players' screen draw on nothing else."""

from collections.abc import Iterable, Sequence

from tracker.engine.api.system import System
from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.durations import MINUTE
from tracker.engine.base.refusal import Refusal
from tracker.engine.model.campaign import Campaign, Character
from tracker.engine.model.display import Section
from tracker.engine.model.journal import Entry
from tracker.engine.simulation.captions import prompt_line, work_line
from tracker.engine.simulation.reminders import every_reminder
from tracker.engine.views.character_view import CharacterView, character_view
from tracker.engine.views.conditions import counter_badges, reminder_line
from tracker.engine.views.forecast import Forecast, fit_again, forecast, party_fit_again
from tracker.engine.views.ward import WardCard, ward_card
from tracker.reports.secrets import PublicJournal, hidden_deadlines, players_view, public_state


class View:
    """The GM's view or the players', of everybody or only of the characters that `who` names.

    Raises Refusal for a name that fits nobody whom this reader may see. Give the whole `journal` if `entries` will
    be asked about a part of it, since a later entry can make an earlier one secret.
    """

    def __init__(
        self,
        system: System,
        campaign: Campaign,
        *,
        for_players: bool,
        who: Sequence[str] = (),
        dated: bool = True,
        with_retired: bool = True,
        journal: Sequence[Entry] = (),
    ) -> None:
        true: WorkingCampaign = WorkingCampaign(system, campaign, dated=dated)
        self._state: WorkingCampaign = public_state(system, campaign, dated=dated) if for_players else true
        self._public_journal = PublicJournal(campaign, journal) if for_players else None
        self._forecasts: dict[str, Forecast] = {}
        self.for_players = for_players
        self.system = true.system
        self.name = campaign.name
        self.calendar = campaign.calendar
        self.now = campaign.calendar.show(campaign.now) if system.clock.runs else ""
        """Empty in a game with no clock."""
        self.chosen = {self._visible(true.anyone(ref)).id for ref in who}
        """The ids of those who were asked for. It is empty for the whole party."""
        self.party = [
            players_view(self._state, true, sheet) if for_players else character_view(true, sheet)
            for sheet in self._state.party.values()
            if self._concerns([sheet.id])
            and (self.chosen or not (sheet.foe or (sheet.presence == "retired" and not with_retired)))
        ]
        """In the party's own order. A foe is here only if asked for."""

    @property
    def campaign(self) -> Campaign:
        """The campaign as this reader knows it."""
        campaign: Campaign = self._state.campaign
        return campaign

    def _visible(self, sheet: Character) -> Character:
        if sheet.id not in self._state.party:
            what = "a foe" if sheet.foe else "secret"
            raise Refusal(f"{sheet.name} is {what}, and cannot be in a players' copy.", "who")
        return sheet

    def _concerns(self, ids: Iterable[str | None]) -> bool:
        return not self.chosen or not self.chosen.isdisjoint(ids)

    def by_urgency(self) -> list[CharacterView]:
        return sorted(self.party, key=lambda member: member.triage)

    def alarms(self) -> list[str]:
        """A sentence for each life at stake, the nearest first."""
        return [
            member.description.need.alarm for member in self.by_urgency() if member.description.need.alarm
        ]

    def when(self, instant: int) -> str:
        return self._state.when(instant)

    def time_of(self, entry: Entry) -> str:
        """The time of an entry under a date heading: its round, its minute, or nothing if the date is enough."""
        if entry.round:
            return f"Round {entry.round}"
        if not self.system.clock.runs or self.calendar.needs_no_time(entry.at, self._state.now):
            return ""
        return self.calendar.clock(entry.at - entry.at % MINUTE)

    def card(self, member: CharacterView, *, forecast: bool) -> WardCard:
        """The ward's card of that character. With `forecast`, it says when they are fit."""
        ahead = self._forecast(member.sheet) if forecast else None
        if ahead and self.for_players:
            ahead = ahead._replace(waits_for="")  # which is addressed to the GM
        return ward_card(self._state, member, ahead)

    def setting_out(self) -> str:
        """When those who are here will be fit to travel. Empty if no injury holds them back."""
        unfit = self.system.forecast.fit_goal.unmet
        hurt = [member.sheet for member in self.party if member.sheet.present and unfit(member.sheet)]
        return (
            party_fit_again(self._state, [(sheet, self._forecast(sheet)) for sheet in hurt]) if hurt else ""
        )

    def fit_again(self, sheet: Character) -> str:
        """When that character will be fit, as a sentence. Empty for the dead and the unhurt."""
        ahead = self._forecast(sheet)
        if self.for_players and ahead.at is None and not ahead.after and not sheet.dead:
            return "No date yet for a full recovery."  # what it waits for is addressed to the GM
        return fit_again(self._state, ahead)

    def outlook(self) -> str:
        """When all who are here will be fit, if that is more than one character's own forecast."""
        hurt = [member.sheet for member in self.party if member.sheet.present and member.sheet.injuries]
        if self.chosen or len(hurt) < 2:
            return ""
        return party_fit_again(self._state, [(sheet, self._forecast(sheet)) for sheet in hurt])

    def _forecast(self, sheet: Character) -> Forecast:
        if sheet.id not in self._forecasts:
            sheet = self._state.party[sheet.id]
            unknowable = self.for_players and hidden_deadlines(self._state, sheet)
            self._forecasts[sheet.id] = Forecast(None) if unknowable else forecast(self._state, sheet)
        return self._forecasts[sheet.id]

    def work(self) -> list[str]:
        """What is under way or booked, the soonest first."""
        lines = []
        for work in sorted(self._state.work.values(), key=lambda work: work.start):
            if self._concerns(work.people):
                start = "" if work.begun else f"from {self.when(work.start)} "
                lines.append(f"{work_line(self._state, work)}, {start}until {self.when(work.end)}")
        return lines

    def counters(self) -> list[str]:
        """The counters of the party as a whole."""
        return [] if self.chosen else [badge.text for badge in counter_badges(self._state)]

    def reminders(self, only: Character | None = None) -> list[str]:
        """The reminders that are still to come, the soonest first; with `only`, for that character's slip."""
        return [
            reminder_line(self._state, who, reminder, named=not only)
            for who, reminder in every_reminder(self._state)
            if reminder.due_at > self._state.now and (who == only.id if only else self._concerns([who]))
        ]

    def lists(self) -> tuple[tuple[str, list[str]], ...]:
        """What a summary ends with, by heading."""
        return ("Counters", self.counters()), ("Work", self.work()), ("Reminders", self.reminders())

    def waiting(self) -> list[str]:
        """What only the GM can settle. Players are shown none of it."""
        prompts = () if self.for_players else self._state.prompts
        return [prompt_line(self._state, prompt) for prompt in prompts if self._concerns([prompt.who])]

    def shared(self) -> tuple[Section, ...]:
        """What the party holds in common."""
        sections = () if self.chosen else self.system.shared.describe(self._state)
        return tuple(section for section in sections if section.cards)

    def entries(self, entries: Iterable[Entry]) -> list[Entry]:
        """The entries that this reader may see, and that are about the chosen characters."""
        seen = self._public_journal.filter(entries) if self._public_journal else entries
        return [entry for entry in seen if self._concerns(entry.about)]
