"""The injuries that pools' bands bring, which come and go as the pools move."""

from tracker.systems.rulebook.format.outline import labels
from tracker.systems.rulebook.runtime.injury_effects import end, move, suffer
from tracker.systems.rulebook.runtime.injury_timers import context_of
from tracker.systems.rulebook.runtime.model import Injury, Task
from tracker.systems.rulebook.runtime.rules import Rules
from tracker.systems.rulebook.runtime.run import EMPTY, Run


def follow_bands(run: Run, task: Task) -> None:
    before, after = run.sheet.bands, run.numbers.injuring_bands()
    run.state.put(run.sheet.replace(bands=after, unsettled=False))
    for pool in run.rules.banded:
        was, now = (_brought(run.rules, pool, bands.get(pool, ())) for bands in (before, after))
        for injury in run.sheet.injuries:
            if injury.kind in was.keys() - now.keys() and injury.pool in ("", pool):
                if any(stage.outlasts_band for stage in run.rules.kind_of(injury).stages.values()):
                    run.at_last("lapse", (was[injury.kind],), context_of(injury).replace(pool=pool))
                else:
                    _end_with_band(run, injury, pool, was[injury.kind])
        for kind, band in now.items():
            if was.get(kind) != band:
                _bring(run, pool, run.rules.pools[pool].rule.bands[band].injury)
                run.explain(f"{_in_band(run.rules, pool, band)}, which brings {run.rules.injuries[kind]}.")


def _in_band(rules: Rules, pool: str, band: str) -> str:
    return f"{rules.pools[pool].label} is {labels(rules.pools[pool].rule.bands).get(band, band)}"


def _end_with_band(run: Run, injury: Injury, pool: str, band: str) -> None:
    end(run, injury)
    run.explain(f"{run.rules.title_of(injury)} lasts only while {_in_band(run.rules, pool, band)}.")


def lapse(run: Run, task: Task) -> None:
    """End an injury whose band was left, unless the same effects moved it to a stage that outlasts the band."""
    injury, pool = run.sheet.injury(task.context.injury), task.context.pool
    held = _brought(run.rules, pool, run.sheet.bands.get(pool, ()))
    if injury and injury.kind not in held and not run.rules.stage_of(injury).outlasts_band:
        _end_with_band(run, injury, pool, str(task.path[0]))


def _brought(rules: Rules, pool: str, keys: tuple[str, ...]) -> dict[str, str]:
    """Those bands of the pool, by the kind of injury that each brings."""
    bands = rules.pools[pool].rule.bands
    return {bands[key].injury.partition(".")[0]: key for key in keys if key in bands and bands[key].injury}


def _bring(run: Run, pool: str, ref: str) -> None:
    """Give a band's injury, or move the one that the character already has to the band's stage."""
    kind, _, stage = ref.partition(".")
    held = next(
        (injury for injury in run.sheet.injuries if injury.kind == kind and injury.pool in ("", pool)), None
    )
    if not held:
        suffer(run, ref, EMPTY.replace(pool=pool))
    elif run.rules.stage_of(held).outlasts_band:
        move(run, held, stage or next(iter(run.rules.kind_of(held).stages)))
    elif stage and stage != held.stage:
        move(run, held, stage)
