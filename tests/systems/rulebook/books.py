"""The rulebooks that the tests use."""

from functools import cache
from pathlib import Path

from tracker.bundle import bundled
from tracker.systems.rulebook.format.reading import from_toml

SHIPPED = ("basic", "srd5", "blades", "fate", "cairn")
ALL = (*SHIPPED, "locations", "grit")


def text_of(name):
    folder = bundled("resources/rulebooks") if name in SHIPPED else Path(__file__).parent
    return (folder / f"{name}.toml").read_text(encoding="utf-8")


@cache
def book(name):
    return from_toml(text_of(name))
