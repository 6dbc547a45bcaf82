"""One part of a draft, and the fields and buttons that edit it."""

import re
from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from functools import partial
from typing import NamedTuple

from tracker.engine.base.values import Json, Path
from tracker.engine.forms.blocks import Button, Choice, Option, Tick, Typed
from tracker.engine.forms.box_values import read_number, read_words
from tracker.engine.forms.drafts import Menu
from tracker.systems.rulebook.editor import naming, offers
from tracker.systems.rulebook.editor.writer import Said, Writer
from tracker.systems.rulebook.format.fields import MAX_ITEMS
from tracker.systems.rulebook.format.outline import default_label
from tracker.systems.rulebook.format.survey import Survey

_MOST_TICKS = 6


class Extra(NamedTuple):
    """An optional setting. Its button puts `first` under `key`, and the setting is then shown."""

    label: str
    key: str
    first: Json = ""


class Node:
    """`path` finds the part by ids. `address` uses positions, so a field keeps the focus while an id changes."""

    def __init__(self, writer: Writer, path: Path = (), address: Path = ()) -> None:
        self.writer, self.script, self.path, self.address = writer, writer.script, path, address

    @property
    def survey(self) -> Survey:
        return self.script.survey

    @property
    def id(self) -> str:
        return str(self.path[-1])

    @property
    def data(self) -> Json:
        return self.script.get(self.path, {})

    def get(self, key: str, default: Json = None) -> Json:
        return self.data.get(key, default)

    @property
    def name(self) -> str:
        """The part's label, or else the one made from its id."""
        return str(self.get("label", "")).strip() or default_label(self.id)

    def has(self, key: str) -> bool:
        return key in self.data

    def put(self, key: str, value: Json) -> None:
        self.script.put((*self.path, key), deepcopy(value))

    def drop(self, *keys: str) -> None:
        for key in keys:
            self.script.drop((*self.path, key))

    def under(self, key: str) -> "Node":
        return Node(self.writer, (*self.path, key), (*self.address, key))

    def each(self, key: str) -> list["Node"]:
        held = self.get(key, ())
        return [
            Node(
                self.writer,
                (*self.path, key, member if isinstance(held, dict) else place),
                (*self.address, key, place),
            )
            for place, member in enumerate(held)
        ]

    # Fields. Each stores its value under `key`, unless it is given something else to do with it.

    def field(self, key: str, take: Callable[[Json], object] | None = None, name: str = "") -> Path:
        """Register the field that edits `key`, and return its address."""
        address = (*self.address, name or key)
        self.writer.handlers[address] = take or (lambda value: self.put(key, value))
        self.writer.edits[address] = (*self.path, key)
        return address

    def text(
        self,
        key: str,
        label: str,
        default: str = "",
        *,
        hint: str = "",
        width: int = 10,
        take: Callable[[Json], object] | None = None,
    ) -> Typed:
        text = self.get(key, default)
        return Typed(self.field(key, take), label, text, text, str, width=width, hint=hint)

    def prose(self, key: str, label: str) -> Typed:
        return self.text(key, label, width=52)._replace(kind="note")

    def words(self, key: str, label: str) -> Typed:
        """A list of words, typed with commas."""
        words = self.get(key, [])
        address = self.field(key, lambda typed: self.put(key, typed or []))
        return Typed(address, label, words, ", ".join(words), read_words, "list", 16)

    def label(self, label: str) -> Typed:
        text = self.get("label", default_label(self.id))
        address = self.field("label", lambda text: naming.relabel(self.script, self.path, text))
        return Typed(address, label, text, text, str, width=8)

    def number(self, key: str, label: str, *, hint: str = "") -> Typed:
        value = self.get(key)
        text = "" if value is None else str(value)
        return Typed(self.field(key), label, value, text, read_number, "number", 3, hint)

    def formula(self, key: str, label: str, *, hint: str = "", name: str = "") -> Typed:
        path = (*self.path, key)
        address = self.field(key, lambda text: self.script.type_formula(path, text), name)
        self.writer.help[address] = offers.names_help(self.survey, self.script.scope(path))
        text = self.script.shown(path)
        return Typed(address, label, text, text, str, width=3, hint=hint)

    def bound(self, key: str, label: str) -> Typed:
        """One end of a range: a number, a formula, or nothing."""
        field, path = self.formula(key, label, hint="any"), (*self.path, key)

        def take(text: str) -> None:
            self.script.type_formula(path, text)
            if not text.strip():
                self.drop(key)
            elif re.fullmatch("-?[0-9]{1,6}", text.strip()):
                self.put(key, int(text))

        self.field(key, take)
        return field

    def length(self, key: str, label: str) -> Typed:
        field = self.formula(key, label, hint=offers.usual_length(self.survey))
        self.writer.help[field.path] = f"{offers.length_help(self.survey)} {self.writer.help[field.path]}"
        return field

    def choice(
        self,
        key: str,
        label: str,
        options: Mapping[Json, str],
        default: Json = None,
        take: Callable[[Json], object] | None = None,
    ) -> Choice:
        value = self.get(key, default)
        return self.switch(key, label, options, value, take or (lambda chosen: self.put(key, chosen)), key)

    def switch(
        self,
        name: str,
        label: str,
        options: Mapping[Json, str],
        value: Json,
        take: Callable[[Json], object],
        key: str = "",
    ) -> Choice:
        """A drop-down whose handler is `take`. The current value is offered even if it no longer exists."""
        offered = options if value in options else {value: self.script.label_of_gone(value), **options}
        address = self.field(key or name, lambda chosen: chosen == value or take(chosen), name)
        return Choice(address, label, value, tuple(Option(*pair) for pair in offered.items()))

    def picks(
        self, key: str, label: str, options: Mapping[str, str], picked: Sequence[str] | None = None
    ) -> list[Said]:
        """A tick box for each option. Of many options, those that are not ticked wait in a menu."""
        picked, under = self.get(key, []) if picked is None else picked, self.under(key)
        offered = {
            **options,
            **{value: self.script.label_of_gone(value) for value in picked if value not in options},
        }

        def tick(value: str, ticked: bool = True) -> None:
            if ticked != (value in picked):
                self.put(key, [*picked, value] if ticked else [other for other in picked if other != value])

        shown = offered if len(offered) <= _MOST_TICKS else picked
        ticks = (
            Tick(self.field(key, partial(tick, value), f"{key} {value}"), offered[value], value in picked)
            for value in dict.fromkeys(shown)
        )
        others = (
            under.button(name, partial(tick, value), name=value)
            for value, name in offered.items()
            if value not in shown
        )
        return [*ticks, under.menu(*others, label="+ Tick more…", hint=f"{label}: tick more")]

    def tick(self, key: str, label: str, default: bool = False) -> Tick:
        return Tick(self.field(key), label, self.get(key, default))

    # Buttons

    def button(self, label: str, does: Callable[[], object], hint: str = "", name: str = "") -> Button:
        address = (*self.address, name or hint or label)
        self.writer.handlers[address] = lambda _: does()
        return Button(address, label, lambda: {address: True}, hint, link=len(label) > 1)

    def cross(self, what: str, *keys: str) -> Button:
        """A ✕ button that removes those keys, or the whole part if none are given."""
        hint = f"Remove {what}"
        return self.button("✕", lambda: self.drop(*keys), hint) if keys else self.removing("✕", hint)

    def removing(self, label: str, hint: str = "") -> Button:
        """A button that removes the whole part."""
        button = self.button(label, lambda: self.script.drop(self.path), hint)
        self.writer.removals[button.path] = self.path
        return button

    def extras(self, *extras: Extra | None) -> list[Button]:
        """A button for each of the optional settings that the part lacks."""
        return [self._extra(extra) for extra in extras if extra and not self.has(extra.key)]

    def _extra(self, extra: Extra) -> Button:
        return self.button(f"+ {extra.label}…", lambda: self.put(extra.key, extra.first))

    def toggles(self, *extras: Extra | None) -> list[Button]:
        """Buttons that add or remove optional settings which have no ✕ of their own."""

        def undoing(extra: Extra) -> Button:
            return self.button(f"Leave out “{extra.label}”", lambda: self.drop(extra.key))

        return [undoing(extra) if self.has(extra.key) else self._extra(extra) for extra in extras if extra]

    def adding(self, label: str, key: str, data: dict[str, Json], most: int = MAX_ITEMS) -> Button | None:
        """Adds a part with an id."""
        button = self.button(label, lambda: naming.add_part(self.script, (*self.path, key), deepcopy(data)))
        return button if len(self.get(key, ())) < most else None

    def appending(self, label: str, key: str, data: Json, most: int = MAX_ITEMS) -> Button | None:
        """Adds a part to a list."""
        held = self.get(key, [])
        return self.button(label, lambda: self.put(key, [*held, data])) if len(held) < most else None

    def moves(self) -> list[Button]:
        place, length = int(self.address[-1]), len(self.script.get(self.path[:-1]))
        up = self.button("Move up", lambda: self._swap(place - 1))
        down = self.button("Move down", lambda: self._swap(place + 1))
        return [*([up] if place else []), *([down] if place + 1 < length else [])]

    def _swap(self, other: int) -> None:
        held, place = self.script.get(self.path[:-1]), int(self.address[-1])
        items = list(held.items() if isinstance(held, dict) else held)
        items[place], items[other] = items[other], items[place]
        self.script.put(self.path[:-1], dict(items) if isinstance(held, dict) else items)
        if self.script.open_row == self.path:
            self.script.open_row = (*self.path[:-1], other)
        if len(self.address) == 2:  # it has a page of its own
            self.writer.turn_to((self.address[0], other))

    def menu(self, *buttons: Button | None, label: str = "⋯", hint: str = "") -> Menu | None:
        offered = tuple(
            button._replace(label=button.label.removeprefix("+ ")) for button in buttons if button
        )
        return Menu((*self.address, hint or label), label, offered, hint or "More") if offered else None
