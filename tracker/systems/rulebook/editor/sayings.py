"""The boxes for a rulebook's own sentences in the journal."""

import re
from collections.abc import Mapping
from functools import partial

from tracker.engine.base.wording import listed
from tracker.systems.rulebook.editor.node import Extra, Node
from tracker.systems.rulebook.format.sayings import blanks_for

SAYS = Extra("Words for the journal", "says")
SAYS_END = Extra("Words for when it ends", "says_end")
SAYS_START = Extra("Words for when it is begun", "says_start")
_LEADS = {
    "says": "The journal says",
    "says_end": "When it ends, the journal says",
    "says_start": "When it is begun, the journal says",
}


def say_saying(node: Node) -> None:
    """A line for each saying that the part has. Blanks are stored by id and shown by label."""
    for key, lead in _LEADS.items():
        if node.has(key):
            blanks = blanks_for(node.survey, node.script.scope((*node.path, key)))
            ids = {name.casefold(): blank for blank, name in reversed(blanks.items())}
            box = node.text(key, lead, width=24)
            box = box._replace(text=_respelt(blanks, box.text), read=partial(_respelt, ids))
            offered = listed(f"{{{name}}}" for name in blanks.values())
            node.writer.help[box.path] = f"Sawbones fills in {offered}."
            node.writer.say(lead, box, node.cross(f"“{lead}”", key))


def _respelt(spellings: Mapping[str, str], saying: str) -> str:
    return re.sub(r"(?<=\{)[^{}]*(?=\})", lambda blank: spellings.get(blank[0].casefold(), blank[0]), saying)
