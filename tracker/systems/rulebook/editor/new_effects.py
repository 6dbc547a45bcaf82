"""The effects that can be added, and what each starts out as."""

from collections.abc import Mapping

from tracker.engine.base.values import Json
from tracker.systems.rulebook.editor import offers
from tracker.systems.rulebook.format.scopes import Scope
from tracker.systems.rulebook.format.survey import Survey

VERBS = {
    "harm": ("harm", "Harm a pool"),
    "heal": ("heal", "Heal a pool"),
    "set": ("set", "Set a number or a pool"),
    "add": ("add", "Add an injury"),
    "stage": ("move", "Move an injury to another stage"),
    "end": ("end", "End an injury"),
    "retime": ("retime", "Change the time that an injury has left"),
    "check": ("make a check of", "Make a check"),
    "each": ("for each", "For each injury or pool"),
    "run": ("do", "Do an action"),
    "table": ("look up", "Look up a table"),
    "deadline": ("stop and ask: life or death", "Stop and ask: life or death"),
    "mark": ("leave a mark", "Leave a lasting mark"),
    "say": ("say", "Say a ruling"),
    "condition": ("give the condition", "Give a condition"),
    "end_condition": ("end the condition", "End a condition"),
    "ask": ("stop for a check", "Stop for a condition’s check"),
}
"""The word in the sentence, and the entry in the menu."""


def new_effect(book: Survey, scope: Scope, verb: str) -> dict[str, Json]:
    """The data of a new effect, filled in with the rulebook's first pool, injury or action."""

    def first(known: Mapping[str, object]) -> str:
        return next(iter(known), "")

    of = {} if scope.kinds else {"of": list(book.book.injuries)[:1]}
    pools = list(offers.targets(book, scope, absorbing=False))[:1]
    fresh: dict[str, dict[str, Json]] = {
        "harm": {"harm": pools, "by": "1"},
        "heal": {"heal": pools, "by": "1"},
        "set": {"set": first(book.pools), "to": "0"},
        "add": {"add": first(book.injuries)},
        "stage": {"stage": "next", **of},
        "end": {"end": True, **of},
        "retime": {"retime": "shorter", "by": offers.usual_length(book), **of},
        "check": {"check": "Endurance"},
        "each": {"each": list(book.book.injuries)[:1] or pools},
        "run": {"run": first(book.book.actions)},
        "table": {"table": first(book.book.tables)},
        "deadline": {"deadline": True},
        "mark": {"mark": "Scar"},
        "say": {"say": "The GM decides."},
        "condition": {"condition": first(book.conditions)},
        "end_condition": {"end_condition": first(book.conditions)},
        "ask": {"ask": "Save", "about": first(book.conditions)},
    }
    return fresh[verb]
