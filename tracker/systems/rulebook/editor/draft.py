"""A rulebook in the editor: its outline, its open page, its text, and the way back."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from copy import deepcopy
from typing import NamedTuple

from tracker.engine.base.values import Json, Path, Step
from tracker.engine.forms.drafts import Caution, Draft, DraftPage, Flaw, Heading, Item
from tracker.engine.forms.paths import value_at
from tracker.systems.rulebook.editor import game_pages, naming, offers, outlasting, rule_pages
from tracker.systems.rulebook.editor.action_page import action_page
from tracker.systems.rulebook.editor.condition_page import condition_page
from tracker.systems.rulebook.editor.edited_rulebook import EditedRulebook
from tracker.systems.rulebook.editor.injury_pages import injury_page
from tracker.systems.rulebook.editor.node import Node
from tracker.systems.rulebook.editor.patterns import patterns_page
from tracker.systems.rulebook.editor.pool_page import pool_page
from tracker.systems.rulebook.editor.sheet_pages import number_page
from tracker.systems.rulebook.editor.text_places import line_of
from tracker.systems.rulebook.editor.uses import inner_part, places_that_use, shortlist
from tracker.systems.rulebook.editor.writer import Writer
from tracker.systems.rulebook.format import loading
from tracker.systems.rulebook.format.book import Rulebook
from tracker.systems.rulebook.format.fields import Fault
from tracker.systems.rulebook.format.outline import default_label
from tracker.systems.rulebook.format.writing import as_data, as_toml
from tracker.systems.rulebook.text.reference import reference


class _Section(NamedTuple):
    title: str
    adds: str
    page: Callable[[Node], None]
    new: dict[str, Json]


_SECTIONS = {
    "numbers": _Section("Numbers", "Number", number_page, {}),
    "pools": _Section("Pools", "Pool", pool_page, {"max": "6"}),
    "injuries": _Section("Injuries", "Injury", injury_page, {}),
    "conditions": _Section("Conditions", "Condition", condition_page, {}),
    "actions": _Section("Actions and rests", "Action", action_page, {}),
    "triggers": _Section("When…", "Rule", rule_pages.trigger_page, {"on": "harm"}),
    "tables": _Section("Tables", "Table", rule_pages.table_page, {"roll": "1d6"}),
    "beats": _Section("Story beats", "Story beat", rule_pages.beat_page, {}),
}
_SINGLE: dict[Path, tuple[str, Callable[[Node], None]]] = {
    (): ("Title and time", game_pages.game_page),
    ("patterns",): ("Common rules", patterns_page),
    ("source",): ("Source and licence", game_pages.source_page),
    ("forecast",): ("Forecast", game_pages.forecast_page),
}
_MOST_UNDONE = 100


class _Version(NamedTuple):
    data: dict[str, Json]
    place: Path
    text: str | None
    unread: tuple[Fault, ...]


class RulebookDraft(Draft):
    def __init__(self, book: Rulebook) -> None:
        self.place = ()
        self._script = EditedRulebook(book)
        self._text: str | None = None
        """The TOML as the GM typed it. None once a form has changed the rulebook."""
        self._unread: tuple[Fault, ...] = ()
        self._past: list[_Version] = []
        self._last_touched: object = None

    @property
    def title(self) -> str:
        return str(self._script.data["title"])

    @property
    def about(self) -> list[str]:
        book = self._script.survey.book
        source = book.source
        origin = ", ".join(filter(None, (source.name, source.licence))) if source else ""
        return list(
            filter(None, (book.summary, origin and f"Source: {origin}", source.credit if source else ""))
        )

    @property
    def flaws(self) -> list[Flaw]:
        faults = self._unread or (
            self._script.faults_in_labels() if self._text is None else self._script.faults
        )
        text, data = self.text if faults else "", self._script.data
        if self._unread:
            with suppress(loading.BadRulebook):
                data = loading.toml_data(text)
        items = (
            {} if self._unread else {item.place: item for heading in self.outline() for item in heading.items}
        )
        return [
            Flaw(
                fault.reason,
                items.get(self._place_of(fault.path)),
                line_of(text, fault, value_at(data, fault.path)),
            )
            for fault in faults
        ]

    @property
    def step(self) -> Step | None:
        if self._unread or self._script.faults:
            return None
        return {"do": "rulebook", "rulebook": as_data(self._script.survey.book)}

    def reference(self) -> str:
        return reference(self._script.sound)

    # Pages

    def outline(self) -> list[Heading]:
        faulty, root = {self._place_of(fault.path) for fault in self._script.faults}, self._root()
        single = tuple(Item(place, title, place in faulty) for place, (title, _) in _SINGLE.items())
        return [
            Heading("The game", single),
            *(
                Heading(
                    section.title,
                    tuple(
                        Item(node.address, self._name(node), node.address in faulty)
                        for node in root.each(key)
                    ),
                    section.adds,
                )
                for key, section in _SECTIONS.items()
            ),
        ]

    def _name(self, node: Node) -> str:
        if node.path[0] != "triggers":
            return node.name
        event = offers.events(node.survey).get(node.get("on")) if node.get("on") else node.get("if")
        return str(node.get("label") or event or "A rule")

    def _place_of(self, path: Path) -> Path:
        """The page on which that place in the data is edited."""
        if len(path) > 1 and path[0] in _SECTIONS:
            held = self._script.get(path[:1], ())
            return (path[0], list(held).index(path[1]) if path[1] in held else path[1])
        return path[:1] if path[:1] in _SINGLE else ()

    def _root(self) -> Node:
        return Node(Writer(self._script, lambda place: setattr(self, "place", place)))

    def _written(self) -> Writer:
        root = self._root()
        if self.place not in _SINGLE:
            key = str(self.place[0])
            if parts := root.each(key):
                node = parts[min(int(self.place[1]), len(parts) - 1)]  # the last may have been removed
                self.place = node.address
                _SECTIONS[key].page(node)
                return root.writer
            self.place = ()
        _SINGLE[self.place][1](Node(root.writer, self.place, self.place))
        return root.writer

    def page(self) -> DraftPage:
        writer = self._written()
        return writer.page(
            [fault for fault in self._script.faults_in_labels() if self._place_of(fault.path) == self.place]
        )

    def edit(self, changes: Mapping[Path, Json]) -> None:
        for address, value in changes.items():
            self._remember(address if type(value) in (str, int) else None)
            writer = self._written()
            if (path := writer.edits.get(address, ()))[2:3] == ("rows",):
                self._script.open_row = path[:4]  # or it would fold at the key that mends it
            reached = outlasting.stages_reached_by_healing(self._script.survey)
            writer.handlers[address](value)
            self._changed()
            outlasting.follow_treatments(self._script, reached)
            if value is True and repr(self._past[-1].data) == repr(self._script.data):
                self._past.pop()  # the button only unfolded something

    def warning(self, changes: Mapping[Path, Json]) -> Caution | None:
        if True not in changes.values():
            return None
        removals, script = self._written().removals, self._script
        path = next((removals[address] for address in changes if address in removals), None)
        if not path or not (uses := places_that_use(script, path)):
            return None
        pages = {item.place: item.label for heading in self.outline() for item in heading.items}
        users = dict.fromkeys(f"• {pages[self._place_of(use)]}{inner_part(script, use)}" for use in uses)
        name = script.get((*path, "label")) or default_label(str(path[-1]))
        return Caution(
            f"Remove {name}?", f"These use it, and would need mending:\n\n{shortlist(list(users))}"
        )

    def add(self, what: str) -> None:
        key, section = next(pair for pair in _SECTIONS.items() if pair[1].adds == what)
        self._remember()
        script, data = self._script, {"label": f"New {what.lower()}", **section.new}
        if key == "triggers":
            script.data.setdefault(key, []).append(data)
        else:
            naming.add_part(script, (key,), data)
        if key == "injuries":
            naming.add_part(script, (key, list(script.data[key])[-1], "stages"), {"label": "Fresh"})
        self.place = (key, len(script.data[key]) - 1)
        self._changed()

    # Text

    @property
    def text(self) -> str:
        return as_toml(self._script.survey.book) if self._text is None else self._text

    @property
    def unreadable(self) -> bool:
        return bool(self._unread)

    def retype(self, text: str) -> None:
        self._remember("text")
        self._script.start_afresh()
        unread: tuple[Fault, ...] = ()
        try:
            self._script.data = as_data(loading.shaped(loading.toml_data(text)))
        except loading.BadRulebook as refusal:
            unread = tuple(Fault(fault.path, loading.with_place(fault)) for fault in refusal.faults)
        self._changed(text, unread)

    def load(self, text: str) -> None:
        book = loading.from_toml(text)
        self._remember()
        self._script.data, self.place = as_data(book), ()
        self._script.start_afresh()
        self._changed()

    # The way back

    def _remember(self, touched: object = None) -> None:
        """Save a version for undo. Consecutive edits of one field make a single version."""
        if touched is None or touched != self._last_touched:
            version = _Version(deepcopy(self._script.data), self.place, self._text, self._unread)
            self._past = [*self._past[-_MOST_UNDONE:], version]
            self._script.stop_typing()
        self._last_touched = touched

    def _changed(self, text: str | None = None, unread: tuple[Fault, ...] = ()) -> None:
        self._text, self._unread = text, unread
        self._script.check()

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    def undo(self) -> None:
        if self._past:
            self._script.data, self.place, text, unread = self._past.pop()
            self._last_touched = None
            self._script.start_afresh()
            self._changed(text, unread)
