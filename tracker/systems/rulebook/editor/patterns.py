"""Rules that many games have. Each is added by one press, and is then edited like any other."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from tracker.engine.base.values import Json, Path
from tracker.engine.forms.blocks import Text
from tracker.systems.rulebook.editor import naming
from tracker.systems.rulebook.editor.edited_rulebook import EditedRulebook
from tracker.systems.rulebook.editor.node import Node
from tracker.systems.rulebook.format.fields import MAX_POOL_TIMERS
from tracker.systems.rulebook.format.outline import OnePool, labels

_LOCATIONS = ("Head", "Chest", "Abdomen", "Left arm", "Right arm", "Left leg", "Right leg")


class _Pattern(NamedTuple):
    title: str
    summary: str
    """`{pool}` stands for the main pool."""
    add: Callable[[EditedRulebook, OnePool], Path]
    """Adds the parts, and returns the path of the one to show."""
    needs_clock: bool = True


def _dying(script: EditedRulebook, pool: OnePool) -> Path:
    """Where a band of the pool already brings an injury called Dying, the save takes the place of its timers."""
    numbers = labels(script.survey.book.numbers)
    score = next((key for key, name in numbers.items() if name.casefold() in ("con", "constitution")), "")
    score = score or naming.add_part(script, ("numbers",), {"label": "CON", "default": 50})
    save = {"check": score, "roll": "1d100", "passes": f"roll <= {score}", "failure": [{"deadline": True}]}
    brought = script.survey.kinds_in(band.injury for band in pool.rule.bands.values())
    kind = next((key for key in brought if script.survey.injuries[key] == "Dying"), "")
    if not kind:
        kind = naming.add_part(script, ("injuries",), {"label": "Dying"})
        spent = "pool >= max_pool" if pool.rule.harm_fills else "pool <= 0"
        band = {"label": "Down", "if": f"{spent} and not foe", "tone": "danger", "injury": kind}
        key = naming.add_part(script, (*pool.path, "bands"), band)
        bands = script.get((*pool.path, "bands"))
        script.put((*pool.path, "bands"), {key: bands[key]} | bands)  # the first band that holds is shown
    first = ("injuries", kind, "stages", next(iter(script.get(("injuries", kind, "stages"), {})), "dying"))
    script.drop((*first, "after"))
    script.put((*first, "effect"), "A save each round, or death")
    script.put((*first, "every"), {"time": "1 round", "then": [save]})
    return ("injuries", kind)


def _big_hit(script: EditedRulebook, pool: OnePool) -> Path:
    kind = naming.add_part(script, ("injuries",), {"label": "Major wound"})
    if script.survey.book.clock:
        script.put(("injuries", kind, "after"), {"time": "2 weeks", "then": [{"end": True}]})
    rule = {"label": "A big hit", "on": f"harm.{pool.group}", "if": "amount >= max_pool / 2"}
    triggers = script.data.setdefault("triggers", [])
    triggers.append(rule | {"then": [{"add": kind}]})
    return ("triggers", len(triggers) - 1)


def _daily_healing(script: EditedRulebook, pool: OnePool) -> Path:
    timers = script.get((*pool.path, "every"), [])
    if len(timers) < MAX_POOL_TIMERS:
        script.put((*pool.path, "every"), [*timers, daily_point()])
    return pool.path


def daily_point() -> dict[str, Json]:
    return {"time": "1 day", "then": [{"heal": ["pool"], "by": "1"}]}


def _disease(script: EditedRulebook, pool: OnePool) -> Path:
    def daily_save(success: Json, failure: Json) -> Json:
        return {"time": "1 day", "then": [{"check": "Endurance", "success": [success], "failure": [failure]}]}

    stages = {
        "incubating": {"after": {"time": "2 days", "then": [{"stage": "next"}]}},
        "sick": {"every": daily_save({"end": True}, {"stage": "next"})},
        "grave": {"every": daily_save({"stage": "previous"}, {"deadline": True})},
    }
    return ("injuries", naming.add_part(script, ("injuries",), {"label": "Disease", "stages": stages}))


def _hit_locations(script: EditedRulebook, pool: OnePool) -> Path:
    bands = {"disabled": {"if": "pool <= 0", "tone": "danger"}}
    group = naming.add_part(script, ("pools",), {"label": "Locations", "max": "5", "bands": bands})
    for name in _LOCATIONS:
        naming.add_part(script, ("pools", group, "parts"), {"label": name, "regions": [name.lower()]})
    for verb, title, amount in (("harm", "Hit a location", "Damage"), ("heal", "Heal a location", "Healing")):
        action = {"label": title, "pool": [group], "inputs": {"amount": {"label": amount}}}
        naming.add_part(script, ("actions",), action | {"then": [{verb: ["pool"], "by": "amount"}]})
    return ("pools", group)


_PATTERNS = (
    _Pattern("Dying, with a save each round", "With no {pool} left, roll under CON or die.", _dying),
    _Pattern(
        "A wound from a big hit",
        "One blow of half their {pool} is a major wound.",
        _big_hit,
        needs_clock=False,
    ),
    _Pattern("Daily healing", "A point of {pool} returns each day, resting or not.", _daily_healing),
    _Pattern("A disease in stages", "It incubates, and then a daily save mends or worsens it.", _disease),
    _Pattern(
        "Hit locations",
        "Seven parts of the body, each with points of its own, on the figure.",
        _hit_locations,
        needs_clock=False,
    ),
)


def patterns_page(node: Node) -> None:
    writer, book = node.writer, node.survey
    own = {key: pool for key, pool in book.pools.items() if not pool.rule.shared}
    pool = own.get(book.book.main.pool if book.book.main else "") or next(iter(own.values()), None)
    if not pool:
        writer.note("Add a pool first, such as hit points.")
        return

    def add(pattern: _Pattern) -> None:
        section, key = pattern.add(node.script, pool)
        writer.turn_to(
            (section, key if isinstance(key, int) else list(node.script.data[str(section)]).index(key))
        )

    writer.note("Each adds a rule that works as it is. Then change its numbers and words to suit your game.")
    for pattern in _PATTERNS:
        with writer.card():
            if book.book.clock or not pattern.needs_clock:
                writer.say(node.button(f"+ {pattern.title}", partial(add, pattern)))
                writer.say(pattern.summary.format(pool=pool.label))
            else:
                writer.say(Text(f"{pattern.title} needs the clock, under Title and time.", "muted"))
