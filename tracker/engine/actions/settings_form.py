"""Settings: the game's rules as sentences, folded under their headings, with what differs from the book marked."""

from collections import defaultdict
from contextlib import suppress
from typing import NamedTuple

from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import Json, Path
from tracker.engine.base.wording import counted
from tracker.engine.forms.blocks import Button, Field, Text
from tracker.engine.forms.form import Form
from tracker.engine.forms.rule_sentences import rule_field, rule_sentence
from tracker.engine.model.house_rules import HouseRule
from tracker.engine.simulation.counters import option_value
from tracker.engine.views.rule_differences import house_rules

_SEARCH_FROM = 8
"""Fewer sentences than this are all in view, and need no search."""


class _Setting(NamedTuple):
    rule: HouseRule
    field: Field
    book: Json
    differs: bool
    """Whether the value in the box differs from the book's."""
    edited: bool

    def has(self, words: list[str]) -> bool:
        text = f"{self.rule.under} {self.rule.sentence} {self.field.path[-1]}".casefold()
        return all(word in text for word in words)


def settings_form(form: Form, state: WorkingCampaign) -> None:
    form.changes_only, form.act = True, "Apply from now on"
    rules = house_rules(state.options)
    many = len(rules) >= _SEARCH_FROM
    find = form.text("_find", "Find a rule", width=22, hint="a word in it") if many else None
    sections: defaultdict[str, list[_Setting]] = defaultdict(list)
    for key, rule in rules.items():
        sections[rule.under].append(_setting(form, state, key, rule))
    words = find.text.casefold().split() if find else []
    if find:
        differing = [setting for settings in sections.values() for setting in settings if setting.differs]
        form.say("Find", find, aside=_all_back(differing, searching=bool(words)))
        form.starts_at = find.path
    if words and not any(setting.has(words) for settings in sections.values() for setting in settings):
        form.say(Text("No rule has that in it.", "muted"))
    headings = (*(action.rule for action in state.system.actions), *state.campaign.rule_notes)
    for heading in dict.fromkeys((*sections, *filter(None, headings))):
        _section(form, state, heading, sections[heading], words, folded=many)


def _setting(form: Form, state: WorkingCampaign, key: str, rule: HouseRule) -> _Setting:
    value, book = option_value(state.campaign, key), state.campaign.by_the_book(key)
    field = rule_field(form, key, rule, value)
    if edited := form.get(key, rule.typed(value)) != rule.typed(value):
        value = None
        with suppress(Refusal):
            value = getattr(state.read(type(state.options), {key: field.value}), key)
    return _Setting(rule, field, book, value != book, edited)


def _all_back(differing: list[_Setting], *, searching: bool) -> Button | Text:
    if not differing:
        return Text("All is as in the book", "muted")
    books = {setting.field.path: setting.rule.typed(setting.book) for setting in differing}
    label = f"Put {counted(len(differing), 'house rule')} back to the book"
    return Button(("_all_back",), label, lambda: books, link=True, tab_stop=not searching)


def _section(
    form: Form,
    state: WorkingCampaign,
    heading: str,
    settings: list[_Setting],
    words: list[str],
    *,
    folded: bool,
) -> None:
    """Lay out one heading. When closed, it still shows the sentences that differ from the book."""
    notes = form.under("rule_notes")
    notes.changes_only = True
    note = notes.text(heading, f"Note on {heading}", state.campaign.rule_notes.get(heading, ""), width=44)
    is_open = not words and bool(form.under("_open").get(heading, not folded and bool(settings)))
    shown = [
        setting
        for setting in settings
        if is_open or setting.edited or (setting.has(words) if words else setting.differs)
    ]
    if words and not shown:
        return
    label = f"{'▾' if is_open or words else '▸'} {heading}"
    toggled: dict[Path, Json] = {("_open", heading): not is_open, ("_find",): None}
    form.say(Button(("_open", heading), label, lambda: toggled, link=True, tab_stop=not words))
    for setting in shown:
        form.say(
            *rule_sentence(setting.rule, setting.field), aside=_back(setting) if setting.differs else None
        )
    if is_open or (note.value and not words):
        form.say(Text("Your note", "muted"), note)


def _back(setting: _Setting) -> Button:
    path, typed = setting.field.path, setting.rule.typed(setting.book)
    label = f"↺ The book: {setting.rule.shown(setting.book)}"
    return Button((*path, "book"), label, lambda: {path: typed}, "Put it back", link=True, tab_stop=False)
