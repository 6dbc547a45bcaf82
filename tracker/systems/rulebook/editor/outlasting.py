"""Keeps an injury that a band brought from ending under the treatment that moves it on.

First aid may both heal a point and make Dying stable. The point takes the pool out of its band, which would end
Dying and leave the move with nothing to move. So the stage that such a treatment leads to outlasts the band.
"""

from collections.abc import Iterator

from tracker.engine.base.values import Path
from tracker.systems.rulebook.editor.edited_rulebook import EditedRulebook
from tracker.systems.rulebook.format import effects
from tracker.systems.rulebook.format.outline import label
from tracker.systems.rulebook.format.survey import Survey


def stages_reached_by_healing(book: Survey) -> set[Path]:
    """The stages to which an injury is moved by effects that also heal the pool whose band brings it."""
    found: set[Path] = set()
    for path, script in book.scripts.items():
        together = (*script, *(book.scripts[(*path[:2], "then")] if path[2:3] == ("outcomes",) else ()))
        healed = {ref for effect in together if isinstance(effect, effects.Heal) for ref in effect.heal}
        healed |= {effect.set for effect in together if isinstance(effect, effects.Set)}
        pools = book.pools_in((*healed, *(book.scope_at[path].pools if "pool" in healed else ())))
        brought = book.kinds_in(band.injury for key in pools for band in book.pools[key].rule.bands.values())
        for move in (effect for effect in together if isinstance(effect, effects.Move)):
            found |= {
                ("injuries", kind, "stages", stage)
                for kind, stage in _destinations(book, path, move)
                if kind in brought
            }
    return found


def _destinations(book: Survey, path: Path, move: effects.Move) -> Iterator[tuple[str, str]]:
    """Each kind of injury and stage that the effect can lead to, a first stage apart."""
    done_on = book.book.actions[str(path[1])].on if path[0] == "actions" else ()
    own_stage = (f"{path[1]}.{path[3]}",) if path[2:3] == ("stages",) else ()
    for ref in move.of or done_on or own_stage:
        kind, _, start = ref.partition(".")
        stages = list(book.book.injuries[kind].stages) if kind in book.book.injuries else []
        following = stages[stages.index(start) + 1 :][:1] if start in stages else stages[1:]
        yield from (
            (kind, stage)
            for stage in (following if move.stage == "next" else stages[1:])
            if move.stage in ("next", stage)
        )


def follow_treatments(script: EditedRulebook, before: set[Path]) -> None:
    """Mark the stages that an edit has made a treatment lead to, and unmark those that it no longer does."""
    after = stages_reached_by_healing(script.survey)
    for path in after ^ before:
        if path in after:
            script.put((*path, "outlasts_band"), True)
        else:
            script.drop((*path, "outlasts_band"))
    if after != before:
        script.check()


def bands_that_bring(book: Survey, kind: str) -> list[tuple[str, str]]:
    """The labels of each pool and band that bring that kind of injury."""
    return [
        (label(key, pool), label(name, band))
        for key, pool in book.book.pools.items()
        for name, band in pool.bands.items()
        if band.injury.partition(".")[0] == kind
    ]
