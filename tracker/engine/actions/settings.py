"""The `option` step: house rules, and the GM's notes on rules. A change applies from then on."""

from collections.abc import Iterator

from tracker.engine.api.working_campaign import AnyGame
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import Json
from tracker.engine.base.wording import label_of
from tracker.engine.model.campaign import Campaign, Options, RuleNotes
from tracker.engine.model.inputs import OpenInputs
from tracker.engine.model.journal import Line, because, stamp
from tracker.engine.simulation.captions import work_line
from tracker.engine.views.rule_differences import house_rules


class SetOptions(OpenInputs):
    """Any other key is an option. Null puts one back to the book."""

    rule_notes: RuleNotes = {}
    """By heading. An empty one is removed."""


def set_options(game: AnyGame, step: SetOptions) -> None:
    if not step.others and not step.rule_notes:
        raise Refusal("Nothing has been changed yet.", cause="missing")
    if step.others:
        _change_options(game, step.others)
    if step.rule_notes:
        notes = game.campaign.rule_notes | step.rule_notes
        game.change(rule_notes={heading: note for heading, note in notes.items() if note})
        lines: list[Line] = [
            ("plain", f"{key}: {note or 'no note'}") for key, note in step.rule_notes.items()
        ]
        game.log("Your notes on the rules change.", *lines, private=True)


def _change_options(game: AnyGame, given: dict[str, Json]) -> None:
    before: Options = game.options
    known = type(before).model_fields
    typed = game.read(
        type(before), {key: one for key, one in given.items() if one is not None or key not in known}
    )
    after = before.but(**{key: getattr(typed, key) for key in given})
    after.check()
    timers = dict(_timers(game))
    game.change(options=after)
    game.log("The options change.", *(("plain", _told(game.campaign, key, given[key])) for key in given))
    game.system.options_changed(game)
    game.system.after_step(game)
    _tell_of_timers(game, timers)


def _told(campaign: Campaign, key: str, typed: Json) -> str:
    if (rule := house_rules(campaign.options).get(key)) is None:
        return f"{label_of(key)}: {('on' if typed else 'off') if isinstance(typed, bool) else typed}"
    value, book = getattr(campaign.options, key), campaign.by_the_book(key)
    return rule.said(value) + (", as in the book" if value == book else "")


def _timers(game: AnyGame) -> Iterator[tuple[tuple[object, ...], tuple[str, int]]]:
    """All that is running, by a key that outlasts a change of its end: its words and its end."""
    for work in game.work.values():
        yield (work.id,), (f"{work_line(game, work)} ends", work.end)
    for sheet in game.party.values():
        for event in game.events(sheet):
            yield (sheet.id, event.injury, event.text), (f"{sheet.name}: {event.text}", event.at)


def _tell_of_timers(game: AnyGame, before: dict[tuple[object, ...], tuple[str, int]]) -> None:
    after = dict(_timers(game))
    lines: list[Line] = [
        ("warning", f"{text}: {stamp(at)} → {stamp(after[key][1]) if key in after else 'no longer due'}")
        for key, (text, at) in before.items()
        if after.get(key) != (text, at)
    ]
    if lines:
        others = because("The others keep their ends." if len(lines) < len(before) else "")
        game.log("Timers that are running change.", *lines, others, private=True)
    elif before:
        game.log("Timers that are running keep their ends.", private=True)
