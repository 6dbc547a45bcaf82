"""Checks the conditions that a rulebook brings ready made."""

from tracker.engine.base.wording import quoted
from tracker.systems.rulebook.format.survey import Survey


def check_conditions(survey: Survey) -> None:
    names, tracks = set[str](), set[str]()
    for key, condition in survey.book.conditions.items():
        path, name = ("conditions", key), survey.conditions[key]
        twice = f"Another condition is called {quoted(name)}."
        survey.require(name.casefold() not in names, (*path, "label"), twice)
        names.add(name.casefold())
        others = survey.conditions.keys() - {key}
        survey.refer_each((*path, "counts_as"), condition.counts_as, others, "other condition")
        if condition.pool and survey.refer(at := (*path, "pool"), condition.pool, survey.pools, "pool"):
            pool = survey.pools[condition.pool]
            is_track = pool.rule.harm_fills and pool.rule.starts == "empty"
            survey.require(is_track, at, f"{pool.label} must start empty, and harm must fill it.")
            survey.require(pool.id not in tracks, at, f"{pool.label} is the level of another condition.")
            tracks.add(pool.id)
