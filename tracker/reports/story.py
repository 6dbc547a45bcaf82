"""What mattered on a game night, in sentences that can be read aloud."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, pairwise

from tracker.engine.base.prose import in_letters
from tracker.engine.base.wording import capitalised, listed, with_article
from tracker.engine.model.campaign import Character, Injury
from tracker.engine.model.display import Urgency
from tracker.engine.model.journal import Entry, Line
from tracker.engine.views.character_view import CharacterView
from tracker.reports.history import History, Rescue
from tracker.reports.rests import Rests
from tracker.reports.view import View

_PLAIN_NAMES = {
    "Wound": "wounds",
    "Scratch": "scratches",
    "Injury": "injuries",
    "Critical Injury": "critical injuries",
}


class Story:
    """The entries of `journal` at those `places`, as the view's reader knows them."""

    def __init__(self, view: View, journal: Sequence[Entry], places: range) -> None:
        self._view, self._is_latest = view, places.stop == len(journal)
        earlier = view.entries(journal[: places.start])
        self.entries = view.entries(journal[places.start : places.stop])
        self._order = {id(entry): place for place, entry in enumerate(self.entries)}
        self._tonight = History(view.campaign, self.entries)
        self._so_far = History(view.campaign, (*earlier, *self.entries))
        # A death may be entered as a correction, which players do not read. They know of the death all the same.
        self._last_news = {
            subject: place
            for place, entry in enumerate(journal)
            if entry.action != "note" and not entry.secrets
            for subject in entry.about
        }
        self._places = places
        self._span = journal[max(places.start - 1, 0)].at, journal[places.stop - 1].at

    def lines(self) -> Iterator[Line]:
        """The days, then each brush with death as it happened, the deaths, and the lesser news of each character."""
        if opening := self._opening():
            yield "plain", opening
        party = [member for member in self._view.party if self._tonight.about(member.sheet.id)]
        dead = [member.sheet for member in self._view.party if self._died_tonight(member.sheet)]
        brushes = [brush for member in party if member.sheet not in dead for brush in self._brushes(member)]
        yield from (line for _, line in sorted(brushes, key=lambda brush: self._order[id(brush[0])]))
        yield from map(self._death, dead)
        for member in party:
            yield from self._news(member.sheet)

    def _opening(self) -> str:
        """`From Day 3 to Day 18, the party fought once and rested twice.`"""
        view = self._view
        first, last = map(view.calendar.day, self._span)
        days = f"on {first}" if first == last else f"from {first} to {last}"
        rounds = pairwise((0, *(entry.round for entry in self.entries if entry.action != "amend")))
        fights = sum(bool(later) and not 0 < earlier <= later for earlier, later in rounds)
        rests = sum(Rests(view.system, view.campaign).counted(self.entries).values())
        deeds = listed(
            f"{deed} {_times(count)}" for deed, count in (("fought", fights), ("rested", rests)) if count
        )
        if not view.system.clock.runs:
            return deeds and f"The party {deeds}."
        if deeds:
            return f"{capitalised(days)}, the party {deeds}."
        return f"It was {first}." if first == last else f"The story ran {days}."

    def _died_tonight(self, sheet: Character) -> bool:
        return sheet.dead and self._last_news.get(sheet.id, -1) in self._places

    def _death(self, sheet: Character) -> Line:
        deadly = (injury for injury in sheet.injuries if self._so_far.rescue(sheet, injury.id))
        cause = self._names([injury for injury in deadly if self._is_wound(injury)])
        return "danger", f"{sheet.name} died{cause and f' of {cause}'}."

    def _brushes(self, member: CharacterView) -> Iterator[tuple[Entry, Line]]:
        """Each with the entry that places it in the night."""
        sheet, told = member.sheet, False
        for injury in (*sheet.healed, *sheet.injuries):
            if rescue := self._rescue_tonight(sheet, injury):
                told = True
                yield self._tonight.about(injury.id)[0], self._near_death(member, injury, rescue)
        if not told:
            yield from self._fall(member)

    def _rescue_tonight(self, sheet: Character, injury: Injury) -> Rescue | None:
        """None unless a life was at stake at some time of this night."""
        tonight, all_told = self._tonight.about(injury.id), self._so_far.about(injury.id)
        since_last_night = all_told[max(len(all_told) - len(tonight) - 1, 0) :] if tonight else ()
        at_stake = any(peril.injury == injury.id for entry in since_last_night for peril in entry.perils)
        return self._so_far.rescue(sheet, injury.id) if at_stake else None

    def _near_death(self, member: CharacterView, injury: Injury, rescue: Rescue) -> Line:
        name, shown = member.sheet.name, member.description
        still_deadly = shown.need.urgency in (Urgency.DYING, Urgency.GONE) and any(
            card.id == injury.id and card.tone == "danger" for card in shown.injuries
        )
        over = not still_deadly if self._is_latest else rescue.over
        cause = f" of {injury.name}" if self._is_wound(injury) else ""
        helpers = listed(helper for helper in rescue.bought_time if helper not in rescue.saved_by)
        bought = helpers and f"{helpers} bought time"
        if not over:
            return "danger", f"{name} was left close to death{cause and f', with {injury.name}'}." + (
                bought and f" {bought}."
            )
        if not rescue.saved_by:
            return "warning", f"{name} nearly died{cause}, but pulled through.{bought and f' {bought}.'}"
        saved = f"{listed(rescue.saved_by)} saved {name}"
        return "warning", f"{name} nearly died{cause}. {', and '.join(filter(None, (bought, saved)))}."

    def _fall(self, member: CharacterView) -> Iterator[tuple[Entry, Line]]:
        """The first time that their main pool was emptied, and who brought them back from there."""
        sheet, pool = member.sheet, member.description.gauges[0]
        moves = [
            (entry, move)
            for entry in self._tonight.about(sheet.id)
            for move in entry.moves
            if entry.about[0] == sheet.id and move.label == pool.label and not pool.fills
        ]
        for place, (entry, move) in enumerate(moves):
            if move.after <= 0 < move.before:
                risen = next((later for later, change in moves[place:] if change.after > 0), None)
                by = listed(self._tonight.others_in(risen, sheet)) if risen else ""
                rescue = by and f" {by} brought {sheet.name} back."
                yield entry, ("warning", f"{sheet.name} was brought down to 0 {pool.label}.{rescue}")
                return

    def _news(self, sheet: Character) -> Iterator[Line]:
        wounds = [
            injury
            for injury in (*sheet.healed, *sheet.injuries)
            if self._tonight.about(injury.id) and not self._rescue_tonight(sheet, injury)
        ]
        # Today's open injuries are told with what is left.
        new = [injury for injury in wounds if self._is_new(injury) and not self._is_latest]
        healed = [
            injury
            for injury in wounds
            if injury.healed_at is not None and self._span[0] <= injury.healed_at <= self._span[1]
        ]
        if suffered := [injury for injury in new if injury not in healed and self._is_wound(injury)]:
            yield "plain", self._suffering(sheet, suffered)
        knocks_out = self._view.system.injuries.knocks_out
        if any(map(knocks_out, healed)):
            yield "good", f"{sheet.name} came round."
        if names := self._names([injury for injury in healed if not knocks_out(injury)]):
            yield "good", f"{sheet.name} recovered from {names}."
        if names := self._names([mark for mark in sheet.marks if self._is_new(mark)]):
            yield "warning", f"{sheet.name} is marked for good: {names}."

    def _suffering(self, sheet: Character, injuries: Sequence[Injury]) -> str:
        """`Wakhor was wounded: 2 levels.`, `Kit was hurt: Broken arm and two scratches.`"""
        if not all(injury.first_severity for injury in injuries):
            return f"{sheet.name} was hurt: {self._names(injuries)}."
        wounds = (
            injury.first_severity if is_unnamed(injury.name) else f"{injury.name} ({injury.first_severity})"
            for injury in injuries
        )
        return f"{sheet.name} was wounded: {', then '.join(islice(wounds, 5))}{', and more' if injuries[5:] else ''}."

    def _is_wound(self, injury: Injury) -> bool:
        """False for a state such as Dying, which comes with an empty pool and is no cause to name."""
        first = self._so_far.about(injury.id)[0]
        came_with_the_fall = any(move.after <= 0 < move.before for move in first.moves)
        return first.action == self._view.system.injuries.action or not came_with_the_fall

    def _names(self, injuries: Sequence[Injury]) -> str:
        return listed(spoken_names(injury.name for injury in injuries), most=5)

    def _is_new(self, injury: Injury) -> bool:
        return 0 < len(self._tonight.about(injury.id)) == len(self._so_far.about(injury.id))


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count) or f"{in_letters(count)} times"


def is_unnamed(name: str) -> bool:
    """Whether it is only what a game calls an injury that the GM gave no name."""
    return name in _PLAIN_NAMES


def spoken_names(names: Iterable[str]) -> Iterator[str]:
    """Each name once. Injuries with no name of their own are counted: `two wounds`."""
    for name, count in Counter(names).items():
        if not is_unnamed(name):
            yield name
        else:
            yield with_article(name.lower()) if count == 1 else f"{in_letters(count)} {_PLAIN_NAMES[name]}"
