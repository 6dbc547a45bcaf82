"""A few lines to read aloud, and the phrases that the recap and the table after a rest share."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tracker.engine.base.durations import DAY
from tracker.engine.base.wording import listed
from tracker.engine.model.campaign import Injury
from tracker.engine.model.display import Card, Gauge
from tracker.engine.model.journal import Line, Paragraph
from tracker.engine.views.character_view import CharacterView, most_urgent
from tracker.reports.view import View

TABLE_HEADINGS = ("Before", "After", "Left")


class SummaryRow(NamedTuple):
    name: str
    before: Paragraph
    after: Paragraph
    left: Paragraph

    @property
    def cells(self) -> tuple[Paragraph, ...]:
        return self.before, self.after, self.left

    @property
    def spoken(self) -> str:
        told = (
            f"{heading}: {', '.join(text for _, text in cell)}."
            for heading, cell in zip(TABLE_HEADINGS, self.cells, strict=True)
            if cell
        )
        return f"{self.name}. {' '.join(told)}"


class Summary(NamedTuple):
    title: str
    subtitle: str
    aloud: Sequence[Paragraph]
    """It holds no secret."""
    private: Sequence[Paragraph] = ()
    """What only the GM may know."""
    table: Sequence[SummaryRow] = ()
    """It comes first, and holds no secret."""


def in_a_line(paragraph: Paragraph) -> str:
    """The paragraph as one line with punctuation, for output that has no colours."""
    first, *others = (text for _, text in paragraph)
    return f"{first}{' ' if first.endswith(':') else '; '}{'; '.join(others)}" if others else first


def is_hurt(member: CharacterView) -> bool:
    shown = member.description
    return bool(
        shown.injuries or member.conditions or troubles(member) or any(map(is_short, shown.gauges[:1]))
    )


def is_short(gauge: Gauge) -> bool:
    return gauge.value < gauge.maximum


def level(gauge: Gauge) -> str:
    """`Health 9 / 11`. A word such as `Badly wounded` needs no label."""
    return gauge.amount if gauge.reading and gauge.reading == gauge.words else gauge.text


def troubles(member: CharacterView) -> list[str]:
    """The states that are bad news, such as Bleeding, less those that repeat a condition or an injury."""
    bad = (badge for badge in member.states if badge.tone in ("danger", "warning"))
    return [badge.text for badge in bad if not (badge.card or badge.sums_up)]


def ailment(card: Card) -> Line:
    """`Punctured lung (4 days left)`."""
    ahead = card.timer.text if card.timer else card.brief
    text = f"{card.title} ({ahead})" if ahead else card.title
    return card.tone if card.tone in ("danger", "warning") else "plain", text


def healing(view: View, injuries: Sequence[Injury], at: int) -> str:
    """`Cut and Burn healed on Day 15`, or `Came round`."""
    wounds = [injury for injury in injuries if not view.system.injuries.knocks_out(injury)]
    names = listed(dict.fromkeys(injury.name for injury in wounds), most=5)
    healed = names and f"{names} healed{f' on {view.calendar.day(at)}' if view.system.clock.runs else ''}"
    return "; ".join(filter(None, ("Came round" if len(wounds) < len(injuries) else "", healed)))


def by_day(injuries: Sequence[Injury]) -> dict[int, list[Injury]]:
    """Healed injuries, by the start of the day on which they healed."""
    days: dict[int, list[Injury]] = {}
    for injury in injuries:
        days.setdefault((injury.healed_at or 0) // DAY * DAY, []).append(injury)
    return days


def what_comes_next(view: View) -> Iterator[Paragraph]:
    """What waits for the GM, every life at stake, the most pressing need, and the first of what is booked."""
    yield from ((("warning", f"The clock waits. {line}"),) for line in view.waiting()[:3])
    yield from ((("danger", f"▲ {alarm}"),) for alarm in view.alarms())
    if first := most_urgent(member for member in view.party if not member.description.need.alarm):
        need = first.description.need
        by = "" if need.by is None else f", by {view.when(need.by)}"
        yield (("warning", f"Next for {first.sheet.name}: {need.text}{by}."),)
    yield from ((("warning", f"Next: {line}"),) for line in (*view.reminders()[:1], *view.work()[:1]))
