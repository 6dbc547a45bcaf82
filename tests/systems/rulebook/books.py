"""The rulebooks that the tests use."""

from functools import cache
from pathlib import Path

from tests.table import Table
from tracker.bundle import bundled
from tracker.systems import Installed
from tracker.systems.rulebook.format.loading import from_toml
from tracker.systems.rulebook.system import rulebook_system

SHIPPED = ("basic", "srd5", "blades", "fate", "cairn", "locations")
ALL = (*SHIPPED, "grit")


def text_of(name):
    folder = bundled("resources/rulebooks") if name in SHIPPED else Path(__file__).parent
    return (folder / f"{name}.toml").read_text(encoding="utf-8")


@cache
def book(name):
    return from_toml(text_of(name))


@cache
def system_of(name):
    if name in SHIPPED:
        return Installed()[name]
    return rulebook_system(name, book(name))


def table_with(text, *characters):
    """A table for a rulebook written in the test, with those characters or else Ash."""
    table = Table(rulebook_system("test", from_toml(f'format = 1\ntitle = "Test"\n{text}')))
    for character in characters or ({"name": "Ash"},):
        table.do("add", **character)
    return table
