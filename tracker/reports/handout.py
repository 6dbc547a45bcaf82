"""What a slip or a card of the party sheet says of one character. It is the ward's card, with dates for paper."""

from typing import NamedTuple

from tracker.engine.base.wording import capitalised
from tracker.engine.model.display import Badge, Card, Need, Ticks, Urgency
from tracker.engine.views.character_view import CharacterView
from tracker.engine.views.ward import Ailment, WardCard
from tracker.reports import phrases
from tracker.reports.phrases import joined
from tracker.reports.view import View


class Trouble(NamedTuple):
    """An injury, a condition or a lasting mark."""

    title: str
    effect: str = ""
    detail: str = ""
    """Its place or its kind."""
    care: str = ""
    """What somebody must do about it."""
    time: str = ""
    """Its one time. That is a date where it has one, since paper is read days later."""
    ticks: Ticks | None = None
    number: int = 0
    """Its number on the figure, or 0."""
    deadly: bool = False
    secrecy: str = ""
    gm_notes: str = ""

    @property
    def to_do(self) -> str:
        """The care with the time: `Surgery by Day 2`, or `First Aid · heals Day 8`."""
        return (
            f"{self.care} {self.time}".strip()
            if self.time.startswith("by ")
            else joined(self.care, self.time)
        )


class Handout(NamedTuple):
    card: WardCard
    troubles: tuple[Trouble, ...]
    """The injuries, gravest first, and then the conditions."""
    marks: tuple[Trouble, ...]
    states: tuple[str, ...]
    """What else is true of them, such as `Bleeding 1`."""
    tallies: tuple[Badge, ...]
    """What is counted in boxes, such as death saves."""
    need: str
    """What they need next, unless an injury says so."""
    gear: tuple[tuple[str, Card], ...]
    """The other lines of their sheet, each with its section's title."""
    reminders: tuple[str, ...]
    rule: str
    """What the player must know to carry on in pencil."""
    secret: bool
    gm_notes: str


def handout(view: View, member: CharacterView, *, forecast: bool) -> Handout:
    card, shown, sheet = view.card(member, forecast=forecast), member.description, member.sheet
    on_figure = {ailment.id: ailment for ailment in card.ailments}
    injuries = (
        _injury(note, on_figure.get(note.card.id), shown.need) for note in phrases.injuries(view, member)
    )
    conditions = (_condition(note) for note in phrases.conditions(view, member))
    said = {card.penalty, "Secret", *(injury.title for injury in shown.injuries)}
    chips = [chip for chip in card.chips if not chip.card and chip.text not in said]
    need = phrases.other_need(view, member)
    return Handout(
        card,
        (*injuries, *conditions),
        tuple(
            Trouble(mark.title, mark.effect, secrecy=secrecy, gm_notes=notes)
            for mark, secrecy, notes in phrases.marks(view, member)
        ),
        tuple(chip.text for chip in chips if not chip.pips),
        tuple(chip for chip in chips if chip.pips),
        f"{need.needs} {need.when}".strip() if need else "",
        tuple(
            (section.title, item)
            for section in shown.sections
            if not section.sums_up
            for item in section.cards
        ),
        tuple(view.reminders(sheet)),
        "" if sheet.dead else shown.reminder,
        sheet.secret,
        sheet.gm_notes.strip(),
    )


def _injury(note: phrases.Ailment, drawn: Ailment | None, need: Need) -> Trouble:
    card = note.card
    care, time = _care_and_time(card)
    deadly = card.tone == "danger" and need.urgency is Urgency.DYING
    if deadly and need.by is None and time.startswith("by "):
        time = ""  # it is only the next save
    return Trouble(
        card.title,
        card.effect,
        card.subtitle,
        care,
        "" if time.casefold() in card.subtitle.casefold() else time,
        card.ticks,
        drawn.number if drawn else 0,
        deadly,
        note.secrecy,
        note.gm_notes,
    )


def _care_and_time(card: Card) -> tuple[str, str]:
    if card.when.startswith("by "):
        state = "" if any(map(str.isdigit, card.brief)) else capitalised(card.brief)
        return card.offer.label if card.offer else state, card.when
    if card.when:
        under_way = card.needs.partition(",")[0] if card.tone == "warning" and not card.timer else ""
        return card.offer.label if card.offer else under_way, _dated(card)
    if card.offer:
        return card.needs or card.offer.label, ""
    return "", card.brief or (card.timer.text if card.timer else card.needs)


def _dated(card: Card) -> str:
    """Its `when`. A timer's bare date is either the end of healing or only the next of many."""
    if not card.timer or card.when != card.timer.when or card.when == "frozen":
        return card.when
    return f"{'heals' if card.timer.text.endswith(' left') else 'next'} {card.when}"


def _condition(note: phrases.Ailment) -> Trouble:
    card = note.card
    counts_down = card.when and card.timer and card.timer.text in card.needs
    return Trouble(
        card.title,
        card.effect,
        card.note,
        time=joined("" if counts_down else card.needs, card.when),
        secrecy=note.secrecy,
        gm_notes=note.gm_notes,
    )
