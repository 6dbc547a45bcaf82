"""Where we left off: what happened on the last game night, who is hurt, what comes next, and the last note."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from tracker.engine.api.system import System
from tracker.engine.base.prose import in_letters
from tracker.engine.base.wording import capitalised, listed
from tracker.engine.model.campaign import Campaign
from tracker.engine.model.journal import Entry, Paragraph, render
from tracker.engine.views.character_view import CharacterView
from tracker.reports.game_nights import GameNight, GameNights, is_over
from tracker.reports.rests import Rests
from tracker.reports.summary import (
    Summary,
    ailment,
    by_day,
    healing,
    is_hurt,
    is_short,
    level,
    troubles,
    what_comes_next,
)
from tracker.reports.view import View

TITLE = "Where we left off"


def recap(
    system: System, campaign: Campaign, journal: Sequence[Entry], now: float, who: Sequence[str] = ()
) -> Summary:
    """The recap at the real time `now`. It covers everything since the last game night began."""
    night = _last_played(journal, now)
    start, rests = night.places.start if night else 0, Rests(system, campaign)
    secret = {sheet.id for sheet in campaign.party if sheet.secret or sheet.foe}
    gms = View(system, campaign, for_players=False, who=who)
    known = sorted(gms.chosen - secret)
    aloud: list[Paragraph] = []
    if known or not who:
        aloud += _told(
            View(system, campaign, for_players=True, who=known, journal=journal), rests, journal, start
        )
    private = list(_only_for_the_gm(aloud, _told(gms, rests, journal, start)))
    subtitle = ", ".join(filter(None, (f"game night {night.number}", night.ago(now)))) if night else ""
    return Summary(TITLE, subtitle, aloud, private)


def _only_for_the_gm(aloud: Sequence[Paragraph], whole: Iterable[Paragraph]) -> Iterator[Paragraph]:
    """The lines of the GM's recap that the players' lacks. Paragraphs are matched by their first line."""
    public = {paragraph[0]: paragraph for paragraph in aloud}
    for first, *others in whole:
        more = [line for line in others if line not in public.get(first, ())]
        if more or first not in public:
            yield first, *more


def _last_played(journal: Sequence[Entry], now: float) -> GameNight | None:
    """The last finished game night, skipping any in which no game time passed and no fight was played."""
    nights = GameNights(journal).all()
    if nights[1:] and not is_over(journal[-1], now):
        nights.pop()
    for night in reversed(nights):
        entries = journal[max(night.places.start - 1, 0) : night.places.stop]
        if entries[0].at != entries[-1].at or any(entry.round for entry in entries[1:]):
            return night
    return nights[-1] if nights else None


def _told(view: View, rests: Rests, journal: Sequence[Entry], start: int) -> Iterator[Paragraph]:
    entries = view.entries(journal[start:])
    if journal:
        since = journal[max(start - 1, 0)].at
        if opening := _opening(view, rests, entries, since, journal[-1].at):
            yield (("plain", opening),)
        yield from _happenings(view, entries, journal[:start], since)
    living = (
        member for member in view.by_urgency() if not member.sheet.dead and member.sheet.presence != "retired"
    )
    hurt = [_state(member) for member in living if is_hurt(member)]
    yield from hurt or [(("good", "Nobody is hurt." if view.party else "Nobody is in the party yet."),)]
    yield from what_comes_next(view)
    # An older note of the players' would not be the last one, if the GM has written since.
    notes = view.entries(
        entry for entry in (entries if view.for_players else journal) if entry.action == "note"
    )
    if notes:
        text = render(notes[-1].text, view.calendar)
        yield (("muted", f"{'Your note' if notes[-1].private else 'Last note'}: “{text}”"),)


def _opening(view: View, rests: Rests, entries: Sequence[Entry], since: int, until: int) -> str:
    """`Day 3 to Day 18. One fight, Full Rest ×14.`"""
    days = (
        " to ".join(dict.fromkeys(map(view.calendar.day, (since, until)))) if view.system.clock.runs else ""
    )
    rounds = pairwise((0, *(entry.round for entry in entries if entry.action != "amend")))
    fights = sum(bool(later) and not 0 < earlier <= later for earlier, later in rounds)
    deeds = [f"{in_letters(fights)} fight{'s' * (fights > 1)}"] if fights else []
    return " ".join(
        f"{capitalised(part)}." for part in (days, ", ".join(deeds + rests.taken(entries))) if part
    )


def _happenings(
    view: View, entries: Sequence[Entry], older: Sequence[Entry], since: int
) -> Iterator[Paragraph]:
    named = {key for entry in entries for key in entry.about}
    new = named.difference(*(entry.about for entry in older))
    for sheet in (member.sheet for member in view.party if member.sheet.id in named):
        if suffered := dict.fromkeys(injury.name for injury in sheet.injuries if injury.id in new):
            yield (("plain", f"{sheet.name} suffered {listed(suffered, most=5)}."),)
        healed = [
            injury for injury in sheet.healed if injury.id in named and (injury.healed_at or 0) >= since
        ]
        for day, injuries in by_day(healed).items():
            yield (("good", f"✓ {sheet.name}'s {healing(view, injuries, day)}."),)
        if marks := [mark.name for mark in sheet.marks if mark.id in new]:
            yield (("warning", f"{sheet.name} is marked for good: {listed(marks)}."),)
        if sheet.dead:
            yield (("danger", f"{sheet.name} is dead."),)


def _state(member: CharacterView) -> Paragraph:
    gauges = (gauge for place, gauge in enumerate(member.description.gauges) if not place or is_short(gauge))
    return (
        ("plain", f"{member.sheet.name}:"),
        *(("plain", level(gauge)) for gauge in gauges),
        *map(ailment, (*member.description.injuries, *member.conditions)),
        *(("warning", trouble) for trouble in troubles(member)),
    )
