"""A row of the party list: a character with their gauge and what is most urgent, or a group."""

from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtCore import QRect

from tracker.engine.base.values import Tone
from tracker.engine.base.wording import counted
from tracker.engine.model.campaign import Character
from tracker.engine.model.display import Badge, Gauge, Urgency
from tracker.engine.views.character_view import CharacterView
from tracker.engine.views.gauge_words import in_words
from tracker.ui.models.rows import ListRow
from tracker.ui.widgets.lists import RowLook
from tracker.ui.widgets.painting import Ink, badge_text

_STRIPES: dict[Urgency, Tone] = {Urgency.DYING: "danger", Urgency.NEEDS_CARE: "warning"}
_GRAVITY = {"danger": 0, "warning": 1, "info": 2}


class Member(NamedTuple):
    name: str
    gauge: Gauge
    badges: tuple[Badge, ...]
    urgency: Urgency
    state: str
    """Stands in for the badges when there are none."""
    compact: bool = False


class Group(NamedTuple):
    name: str
    size: int
    folded: bool


def _secrets(sheet: Character) -> Iterator[Badge]:
    """What the players have not been told, so that the GM does not read it out."""
    if sheet.secret:
        yield Badge("Secret", "info")
        return
    if injuries := sum(injury.secret for injury in sheet.injuries):
        yield Badge(counted(injuries, "secret injury", "secret injuries"), "info")
    if any(injury.secret_deadline and not injury.secret for injury in sheet.injuries):
        yield Badge("Secret deadline", "info")
    if any(mark.secret for mark in sheet.marks):
        yield Badge("Secret mark", "info")


def member_row(one: CharacterView, *, compact: bool = False) -> ListRow:
    shown = one.description
    penalty = (Badge(shown.penalty, "plain"),) if shown.penalty and not one.sheet.dead else ()
    injuries = counted(len(one.sheet.injuries), "injury", "injuries") if one.sheet.injuries else ""
    state = (
        "Unhurt" if shown.need.urgency is Urgency.WELL else injuries or shown.gauges[0].note or in_words(one)
    )
    gauge = shown.gauges[0]
    if one.sheet.dead:
        gauge = gauge._replace(value=0, marked=0, reading="Dead")
    badges = (*penalty, *shown.badges, *_secrets(one.sheet))
    member = Member(one.sheet.name, gauge, badges, shown.need.urgency, state, compact)
    spoken = (
        member.name,
        member.gauge.text,
        *(badge.text for badge in member.badges),
    )
    return ListRow(one.sheet.id, member, ", ".join(spoken))


def draw_row(ink: Ink, rect: QRect, content: Member | Group, look: RowLook) -> int:
    em = ink.em
    if isinstance(content, Group):
        title = f"{'▸' if content.folded else '▾'} {content.name.upper()}  {content.size}"
        ink.text(
            rect.x() + 2,
            rect.y() + em // 2,
            title,
            "info" if look.focused else "muted",
            "caption",
            most=rect.width(),
        )
        ink.spots.append((rect, content))
        return em * 7 // 4
    if content.compact:
        return _draw_compact(ink, rect, content, look)
    gap, pad = em * 2 // 5, em * 3 // 4
    ink.card(rect.adjusted(0, 0, 0, -gap), _STRIPES.get(content.urgency, "plain"), **look._asdict())
    left, width, y = rect.x() + pad, rect.width() - 2 * pad, rect.y() + em // 2
    gone = content.urgency is Urgency.GONE
    reading = ink.text(
        left + width,
        y + 1,
        content.gauge.amount,
        "muted" if gone else "plain",
        most=width // 2,
        right=True,
    )
    ink.text(left, y, content.name, "muted" if gone else "plain", "name", most=width - reading - gap)
    y += ink.height("name") + em // 4
    ink.gauge(QRect(left, y, width, em * 2 // 5), content.gauge)
    y += em * 2 // 5 + gap
    if content.badges:
        y += ink.pills(left, y, width, content.badges)
    else:
        ink.text(left, y, content.state, "muted", "small", most=width)
        y += ink.height("small")
    return y + em // 2 + gap - rect.y()


def _draw_compact(ink: Ink, rect: QRect, member: Member, look: RowLook) -> int:
    """The name and the gauge, and one line for any badges, the gravest first."""
    em, gap = ink.em, ink.em // 6
    ink.card(rect.adjusted(0, 0, 0, -gap), _STRIPES.get(member.urgency, "plain"), **look._asdict())
    left, width, y = rect.x() + em * 3 // 5, rect.width() - em, rect.y() + gap
    tone: Tone = "muted" if member.urgency is Urgency.GONE else "plain"
    reading = ink.text(left + width, y, member.gauge.amount, tone, most=width // 2, right=True)
    ink.text(left, y, member.name, tone, "strong", most=width - reading - 2 * gap)
    y += ink.height()
    ink.gauge(QRect(left, y, width, em // 4), member.gauge)
    y += em // 4
    x = left
    for badge in sorted(member.badges, key=lambda badge: _GRAVITY.get(badge.tone, len(_GRAVITY))):
        if (room := left + width - x) > em:
            text = f"{' · ' if x > left else ''}{badge_text(badge)}"
            x += ink.text(x, y, text, badge.tone, "small", most=room)
    return y + (ink.height("small") if member.badges else gap) + 2 * gap - rect.y()
