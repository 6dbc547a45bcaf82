"""A game night to read aloud: what happened, what is left of it, when the party can set out, and the notes."""

from collections.abc import Iterator, Sequence

from tracker.engine.api.system import System
from tracker.engine.base.states import is_still
from tracker.engine.base.wording import listed
from tracker.engine.model.campaign import Campaign
from tracker.engine.model.display import Gauge, Urgency
from tracker.engine.model.journal import Entry, Line, Paragraph, render
from tracker.engine.views.character_view import CharacterView, most_urgent
from tracker.reports.game_nights import GameNight, GameNights
from tracker.reports.story import Story, is_unnamed, spoken_names
from tracker.reports.summary import Summary, is_hurt, is_short, troubles
from tracker.reports.view import View

TITLE = "Where we left off"


def recap(
    system: System,
    campaign: Campaign,
    journal: Sequence[Entry],
    now: float,
    who: Sequence[str] = (),
    night: str | None = None,
) -> Summary:
    """The recap of that night, or else of the last one that was played, which may not be over. Raises Refusal.

    `now` is the real time. Only the last night's recap says what is left, since the sheets are today's.
    """
    nights = GameNights(journal)
    latest = _last_played(system, journal, nights.all())
    chosen = latest if night is None else nights.named(night)
    places = chosen.places if chosen else range(0)
    if chosen and latest and chosen.number >= latest.number:
        places = range(places.start, len(journal))
    secret = {sheet.id for sheet in campaign.party if sheet.secret or sheet.foe}
    gms = View(system, campaign, for_players=False, who=who)
    known = sorted(gms.chosen - secret)
    aloud: list[Paragraph] = []
    if known or not who:
        aloud += _told(View(system, campaign, for_players=True, who=known, journal=journal), journal, places)
    public = set(aloud)
    private = [paragraph for paragraph in _told(gms, journal, places) if paragraph not in public]
    subtitle = ", ".join(filter(None, (f"game night {chosen.number}", chosen.ago(now)))) if chosen else ""
    untitled = TITLE if places.stop == len(journal) else "Looking back"
    return Summary((chosen and chosen.name) or untitled, subtitle, aloud, private)


def _last_played(system: System, journal: Sequence[Entry], nights: Sequence[GameNight]) -> GameNight | None:
    """The last game night on which time passed, a fight was played or somebody was hurt. Preparing is no night."""
    for night in reversed(nights):
        entries = night.entries(journal)
        public = (entry for entry in entries if not (entry.private or entry.secrets))
        harmed = (entry.moves or entry.action == system.injuries.action for entry in public)
        began = journal[max(night.places.start - 1, 0)].at
        if began != entries[-1].at or any(entry.round for entry in entries) or any(harmed):
            return night
    return nights[-1] if nights else None


def _told(view: View, journal: Sequence[Entry], places: range) -> Iterator[Paragraph]:
    if places:
        yield from ((line,) for line in Story(view, journal, places).lines())
    if places.stop == len(journal):
        yield from _what_is_left(view)
    notes = view.entries(entry for entry in journal[places.start : places.stop] if entry.action == "note")
    if not notes and not view.for_players:  # the GM's last word to themselves holds until the next
        notes = view.entries(entry for entry in journal[: places.start] if entry.action == "note")[-1:]
    for note in notes:
        yield (("muted", f"{'Your note' if note.private else 'Note'}: “{render(note.text, view.calendar)}”"),)


def _what_is_left(view: View) -> Iterator[Paragraph]:
    living = [
        member for member in view.by_urgency() if not member.sheet.dead and member.sheet.presence != "retired"
    ]
    hurt = [(_state(view, member),) for member in living if is_hurt(member)]
    yield from hurt or [(("good", "Nobody is hurt." if view.party else "Nobody is in the party yet."),)]
    yield from ((line,) for line in _still_to_come(view))
    if hurt:
        yield (("plain", view.setting_out() or "No injury keeps them from setting out."),)


def _still_to_come(view: View) -> Iterator[Line]:
    yield from (("danger", alarm) for alarm in view.alarms())
    in_need = (member for member in view.party if member.description.need.urgency is Urgency.NEEDS_CARE)
    if first := most_urgent(in_need):
        yield "warning", f"Next for {first.sheet.name}: {first.description.need.text}."
    yield from (("warning", f"Still to come: {line}.") for line in view.reminders()[:1])
    yield from (("warning", f"The clock waits. {line}") for line in view.waiting()[:3])


def _state(view: View, member: CharacterView) -> Line:
    """`Kit is down to 3 of 12 Health, with Broken arm. Kit is still Dizzy.` An alarm names its own cause."""
    name, shown = member.sheet.name, member.description
    level = _level(shown.gauges)
    alarm, cards = shown.need.alarm if level else "", (*shown.injuries, *member.conditions)
    deadly = [card for card in cards if card.tone == "danger" and alarm]
    named = [card for card in deadly if card.title in alarm]
    named += (
        card for card in cards if any(gauge.regions and gauge.label == card.title for gauge in shown.gauges)
    )
    down = {injury.id for injury in member.sheet.injuries if view.system.injuries.knocks_out(injury)}
    stages = [card for card in cards if card.id in down and card not in named]  # Dying
    told = [card for card in cards if card not in (*stages, *named)]
    wounds = [card.title for card in told if card not in member.conditions and not card.is_condition]
    states = [card.title for card in (*stages, *told) if card.title not in wounds]
    outlook = ""
    if (
        level and (gauge := shown.gauges[0]).reading
    ):  # it sums up the wounds, so those with no name add nothing
        wounds = [name for name in wounds if not is_unnamed(name)]
        level += " and untreated" if gauge.marked else ""
        outlook = gauge.note and f": {gauge.note.removesuffix(' left')}"
    burdens = listed(spoken_names(wounds), most=6)
    hurt = f"{level}{burdens and f', with {burdens}'}" if level else burdens and f"is left with {burdens}"
    still = is_still(states if hurt else states or troubles(member))
    between = f". {name} " if outlook or burdens else ", and "
    return "plain", f"{name} {between.join(filter(None, (hurt + outlook, still)))}."


def _level(gauges: Sequence[Gauge]) -> str:
    """What the main pool lacks, or the hit locations that stand for it."""
    if places := [gauge for gauge in gauges[1:] if gauge.regions and is_short(gauge)]:
        levels = (f"{place.amount.replace('/', 'of')} in the {place.label}" for place in places)
        return f"is down to {listed(levels)}"
    if not is_short(gauge := gauges[0]):
        return ""
    if gauge.fills:
        return f"has marked {gauge.maximum - gauge.value} of {gauge.maximum} {gauge.label}"
    if gauge.reading:
        return f"is {gauge.reading.lower()}"
    return f"is down to {gauge.value} of {gauge.maximum} {gauge.label}"
