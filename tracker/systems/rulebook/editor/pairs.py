"""Edits a table of named formulas, such as `modifies` or `with`, one line each."""

from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from tracker.engine.forms.blocks import Button
from tracker.systems.rulebook.editor import naming, offers
from tracker.systems.rulebook.editor.node import Node
from tracker.systems.rulebook.format.survey import Survey


class Pairs(NamedTuple):
    """What a stage changes, or what an action is given."""

    key: str
    known: Mapping[str, str]
    lead: str
    joint: str
    label: str

    def adding(self, node: Node) -> Button | None:
        free = [key for key in self.known if key not in node.get(self.key, {})]
        first = "-1" if self.key == "modifies" else "1"
        button = node.button(f"+ {self.label}…", lambda: node.under(self.key).put(free[0], first))
        return button if free else None

    def say(self, node: Node) -> None:
        table = node.under(self.key)
        for place, key in enumerate(table.data):
            free = {
                other: name for other, name in self.known.items() if other == key or other not in table.data
            }
            node.writer.say(
                self.lead,
                table.switch(
                    f"which {place}", self.label, free, key, partial(naming.rekey, table.data, key), key
                ),
                self.joint,
                table.formula(key, f"{self.known.get(key, key)} {self.joint}", name=f"value {place}"),
                table.cross(f"{self.known.get(key, key)}", key),
            )


def changes(book: Survey, lead: str) -> Pairs:
    return Pairs("modifies", offers.changeable(book), lead, "by", "Changes a number")


def given(known: Mapping[str, str]) -> Pairs:
    return Pairs("with", known, "with", "=", "With a value")
