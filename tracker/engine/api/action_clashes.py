"""Resolves clashes between the ids, keys and verbs of actions, which an imported rulebook may well have."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from tracker.engine.api.action import AnyAction
from tracker.engine.base.wording import quoted

_RESERVED_KEYS = "NEATPJ"


class ClashFreeActions(NamedTuple):
    actions: tuple[AnyAction, ...]
    notices: tuple[str, ...]
    """What was dropped, and why."""


def without_clashes(actions: Iterable[AnyAction]) -> ClashFreeActions:
    """The actions without clashes. An id, a key or a verb stays with the first action that has it."""
    kept: dict[str, AnyAction] = {}
    keys, verbs, notices = dict.fromkeys(_RESERVED_KEYS, "the window"), dict[str, AnyAction](), []
    for action in actions:
        if action.id in kept:
            notices.append(
                f"{action.title} is left out: {kept[action.id].title} has the id {quoted(action.id)}."
            )
            continue
        if action.key in keys:
            notices.append(f"{action.title} has no key: {action.key} belongs to {keys[action.key]}.")
            action = replace(action, key="")
        elif action.key:
            keys[action.key] = action.title
        words = dict.fromkeys(
            verb.casefold() for verb in (action.id.replace("_", " "), action.title, *action.verbs)
        )
        if taken := [word for word in words if word in verbs]:
            notices += [
                f"In quick entry {quoted(word)} means {verbs[word].title}, not {action.title}."
                for word in taken
                if word != action.id or word == action.title.casefold()  # its title will do for its id
            ]
            action = replace(
                action, verbs=tuple(verb for verb in action.verbs if verb.casefold() not in taken)
            )
        verbs = dict.fromkeys(words, action) | verbs
        kept[action.id] = action
    return ClashFreeActions(tuple(kept.values()), tuple(notices))
