"""A character's medical record: every scar, and each injury and illness with its dates and who treated it."""

from collections.abc import Iterator
from typing import NamedTuple

from tracker.engine.base.durations import DAY
from tracker.engine.base.icons import Icon, icon_for
from tracker.engine.base.wording import listed
from tracker.engine.model.campaign import Character, Injury
from tracker.engine.views.character_view import CharacterView
from tracker.engine.views.ward import Ailment
from tracker.reports.handout import Handout, Trouble, handout
from tracker.reports.history import History
from tracker.reports.phrases import joined
from tracker.reports.view import View

_ILLNESSES = (Icon.DISEASE, Icon.FEVER, Icon.POISON)


class Case(NamedTuple):
    """One line of the record."""

    title: str
    detail: str
    began: str
    outcome: str
    carers: str
    number: int = 0
    secrecy: str = ""
    gm_notes: str = ""


class Record(NamedTuple):
    today: Handout
    figure: tuple[Ailment, ...]
    """What is drawn on it. An injury that has healed has the tone `good`."""
    marks: tuple[Case, ...]
    cases: tuple[Case, ...]
    """Injuries and illnesses, the oldest first."""


def record(view: View, member: CharacterView, history: History) -> Record:
    sheet, today = member.sheet, handout(view, member, forecast=True)
    cards = (card.id for card in (*member.description.injuries, *member.conditions))
    open_now = dict(zip(cards, today.troubles, strict=True))
    injuries = sorted((*sheet.healed, *sheet.injuries), key=lambda injury: history.began(injury.id) or 0)
    figure = _figure(today, (*sheet.marks, *injuries))
    numbers = {ailment.id: ailment.number for ailment in figure}
    cases = [
        (
            history.began(injury.id) or 0,
            _injury(view, sheet, injury, history, open_now.get(injury.id)),
            injury.id,
        )
        for injury in injuries
    ]
    cases += _illnesses(view, sheet, history, open_now)
    sources = {injury.id: injury.name for injury in injuries}
    marks = (
        Case(
            mark.name,
            joined(
                mark.location, told.effect, f"from {sources[mark.source]}" if mark.source in sources else ""
            ),
            _day(view, history.began(mark.id)),
            "",
            "",
            numbers.get(mark.id, 0),
            told.secrecy,
            told.gm_notes,
        )
        for mark, told in zip(sheet.marks, today.marks, strict=True)
    )
    in_order = sorted(cases, key=lambda case: case[0])
    return Record(
        today,
        figure,
        tuple(marks),
        tuple(case._replace(number=numbers.get(key, 0)) for _, case, key in in_order),
    )


def _figure(today: Handout, injuries: tuple[Injury, ...]) -> tuple[Ailment, ...]:
    """Each one that has a place, numbered in the order of the record."""
    drawn = {ailment.id: ailment for ailment in today.card.ailments}
    ailments = (
        drawn.get(injury.id) or Ailment(injury.id, injury.name, "", "", "good", Icon.INJURY, injury.regions)
        for injury in injuries
    )
    placed = (ailment for ailment in ailments if ailment.regions and today.card.has_figure)
    return tuple(ailment._replace(number=number) for number, ailment in enumerate(placed, 1))


def _day(view: View, instant: int | None) -> str:
    return view.calendar.day(instant) if instant is not None and view.system.clock.runs else ""


def _still(sheet: Character, trouble: Trouble) -> str:
    if sheet.dead:
        return "Never healed"
    return joined("May still kill" if trouble.deadly else "Ongoing", trouble.to_do)


def _injury(view: View, sheet: Character, injury: Injury, history: History, now: Trouble | None) -> Case:
    nearly_fatal = history.rescue(sheet, injury.id) and not now
    return Case(
        now.title if now else injury.name,
        joined(now.detail if now else injury.location, injury.effect, "nearly fatal" if nearly_fatal else ""),
        _day(view, history.began(injury.id)),
        _still(sheet, now) if now else f"Healed {_day(view, injury.healed_at)}".strip(),
        listed(history.carers(sheet, injury.id), most=100),
        secrecy=now.secrecy if now else "secret" * injury.secret,
        gm_notes=injury.gm_notes.strip(),
    )


def _illnesses(
    view: View, sheet: Character, history: History, open_now: dict[str, Trouble]
) -> Iterator[tuple[int, Case, str]]:
    """The conditions that are named like an illness or lasted a day. Falling prone is no part of a medical record."""
    borne = (
        borne for entry in history.about(sheet.id) for borne in entry.conditions if borne.who == sheet.id
    )
    names = {past.condition: past.name for past in borne}
    names |= {condition.id: condition.name for condition in sheet.active_conditions}
    for key, name in names.items():
        entries, now = history.about(key), open_now.get(key)
        began, ended = history.began(key), view.campaign.now if now or not entries else entries[-1].at
        if began is None or ended - began >= DAY or icon_for(name, Icon.CONDITION) in _ILLNESSES:
            outcome = _still(sheet, now) if now else f"Ended {_day(view, ended)}".strip()
            case = Case(name, now.effect if now else "", _day(view, began), outcome, "")
            secrecy = now.secrecy if now else "secret" * any(key in entry.secrets for entry in entries[-1:])
            yield began or 0, case._replace(secrecy=secrecy, gm_notes=now.gm_notes if now else ""), key
