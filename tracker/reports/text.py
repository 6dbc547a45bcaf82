"""The campaign as plain text."""

from collections.abc import Iterable, Iterator

from tracker.engine.api.system import System
from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.calendar import Calendar
from tracker.engine.model.campaign import Campaign
from tracker.engine.model.journal import Entry
from tracker.engine.simulation.fight.order import combatants, is_down
from tracker.engine.views.character_view import CharacterView, character_view
from tracker.reports import phrases
from tracker.reports.phrases import details, joined, named
from tracker.reports.view import View


def status_text(system: System, campaign: Campaign) -> str:
    """The party, most urgent first, with its timers, its work and what waits for the GM."""
    view = View(system, campaign, for_players=False)
    parts = [
        ", ".join(filter(None, (f"{view.name} ({system.info.title})", view.now))),
        "\n".join(f"! {alarm}" for alarm in view.alarms()),
        _fight(WorkingCampaign(system, campaign)),
        *(_character(view, member) for member in view.by_urgency()),
        "" if view.party else "Nobody is in the party yet.",
        *(
            _list(section.title, (joined(named(card), details(card)) for card in section.cards))
            for section in view.shared()
        ),
        *(_list(title, lines) for title, lines in view.lists()),
        _list("Waiting for you", view.waiting()),
    ]
    return "\n\n".join(filter(None, parts))


def journal_text(entries: Iterable[Entry], calendar: Calendar, now: int, *, timed: bool = True) -> str:
    """One line for each entry, which begins with its game time if `timed`. Nothing is filtered: see `View.entries`."""

    def when(instant: int) -> str:
        return calendar.day(instant) if calendar.needs_no_time(instant, now) else calendar.show(instant)

    return "\n".join(f"{when(entry.at)}  " * timed + entry.as_text(calendar) for entry in entries)


def _list(title: str, lines: Iterable[str]) -> str:
    indented = "".join(f"\n  {line}" for line in lines)
    return indented and title + indented


def _fight(state: WorkingCampaign) -> str:
    if state.fight is None:
        return ""
    lines = (
        joined(
            f"{sheet.name}: {character_view(state, sheet).description.gauges[0].text}",
            "foe" * sheet.foe,
            "down" * is_down(state, sheet),
            "has the turn" * (sheet.id == state.fight.turn),
        )
        for sheet in combatants(state)
    )
    return _list(f"Round {state.fight.round}", lines)


def _character(view: View, member: CharacterView) -> str:
    gauges = (gauge.text for gauge in member.description.gauges)
    heading = f"{member.sheet.name}: {joined(*gauges, *phrases.state(member))}"
    return _list(heading, _lines(view, member)) or heading


def _lines(view: View, member: CharacterView) -> Iterator[str]:
    for card, secrecy, _ in phrases.injuries(view, member):
        yield joined(named(card), details(card), secrecy)
    for card, secrecy, _ in phrases.conditions(view, member):
        yield joined(card.title, details(card), secrecy)
    if need := phrases.other_need(view, member):
        yield f"Next: {details(need)}"
    for card, secrecy, _ in phrases.marks(view, member):
        yield f"Lasting mark: {joined(card.title, card.effect, secrecy)}"
    if fit := view.fit_again(member.sheet):
        yield fit
