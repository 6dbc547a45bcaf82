"""The `option` step: house rules, and the GM's notes on rules. A change applies from then on."""

from collections.abc import Iterator

from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import Json
from tracker.engine.base.wording import label_of
from tracker.engine.model.campaign import Campaign, Options, RuleNotes
from tracker.engine.model.inputs import OpenInputs
from tracker.engine.model.journal import Line, because, stamp
from tracker.engine.simulation.captions import work_line
from tracker.engine.simulation.counters import counter_options, link_options, option_value, party_counter
from tracker.engine.views.rule_differences import house_rules


class SetOptions(OpenInputs):
    """Any other key is an option. Null puts one back to the book."""

    rule_notes: RuleNotes = {}
    """By heading. An empty one is removed."""


def set_options(state: WorkingCampaign, step: SetOptions) -> None:
    if not step.others and not step.rule_notes:
        raise Refusal("Nothing has been changed yet.", cause="missing")
    if step.others:
        _change_options(state, step.others)
    if step.rule_notes:
        notes = state.campaign.rule_notes | step.rule_notes
        state.change(rule_notes={heading: note for heading, note in notes.items() if note})
        lines: list[Line] = [
            ("plain", f"{key}: {note or 'no note'}") for key, note in step.rule_notes.items()
        ]
        state.log("Your notes on the rules change.", *lines, private=True)


def _change_options(state: WorkingCampaign, given: dict[str, Json]) -> None:
    before: Options = state.options
    known = type(before).model_fields
    typed = state.read(
        type(before), {key: value for key, value in given.items() if value is not None or key not in known}
    )
    after = before.replace(**{key: getattr(typed, key) for key in given})
    after.check()
    timers = dict(_timers(state))
    state.change(options=after)
    link_options(state)
    _log_options(state, given)
    state.system.timers.options_changed(state)
    state.system.timers.after_step(state)
    _log_timers(state, timers)


def _log_options(state: WorkingCampaign, given: dict[str, Json]) -> None:
    """An option that names a counter gets an entry of its own, since the counter may be secret."""
    lines: dict[str, Line] = {key: ("plain", _option_line(state.campaign, key, given[key])) for key in given}
    for key in counter_options(state.options):
        if key in lines:
            counter = party_counter(state, getattr(state.options, key))
            about = [counter] if counter else []
            state.log("The house rules change.", lines.pop(key), about=about, private=not counter)
    if lines:
        state.log("The house rules change.", *lines.values())


def _option_line(campaign: Campaign, key: str, typed: Json) -> str:
    if (rule := house_rules(campaign.options).get(key)) is None:
        return f"{label_of(key)}: {('on' if typed else 'off') if isinstance(typed, bool) else typed}"
    value, book = option_value(campaign, key), campaign.by_the_book(key)
    return rule.said(value) + (", as in the book" if value == book else "")


def _timers(state: WorkingCampaign) -> Iterator[tuple[tuple[object, ...], tuple[str, int]]]:
    """Each running timer's description and end, under a key that stays the same if its end moves."""
    for work in state.work.values():
        yield (work.id,), (f"{work_line(state, work)} ends", work.end)
    for sheet in state.party.values():
        for event in state.events(sheet):
            yield (sheet.id, event.injury, event.text), (f"{sheet.name}: {event.text}", event.at)


def _log_timers(state: WorkingCampaign, before: dict[tuple[object, ...], tuple[str, int]]) -> None:
    after = dict(_timers(state))
    lines: list[Line] = [
        ("warning", f"{text}: {stamp(at)} → {stamp(after[key][1]) if key in after else 'no longer due'}")
        for key, (text, at) in before.items()
        if after.get(key) != (text, at)
    ]
    if lines:
        others = because("The others end when they would have." if len(lines) < len(before) else "")
        state.log("Some running timers change with them.", *lines, others, private=True)
    elif before:
        state.log("Running timers end when they would have.", private=True)
