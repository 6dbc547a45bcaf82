"""Steps that set up a fight in any system."""

from tests.table import SYSTEMS

BUILT_IN = ("critical", "tiered", "squad", "bedrest")


def sheet(system, most):
    """The one number that a sheet needs, if the system has a pool."""
    return {pool.max_key: most for pool in SYSTEMS[system].sheets.pools[:1]}


def party(system, *names, most=20):
    return [{"do": "add", "name": name, **sheet(system, most)} for name in names]


def foes(system, count, name="Bandit", most=8, **more):
    return {"do": "foes", "name": name, "count": count, **sheet(system, most), **more}


def lost(system, facts):
    """How much plain harm a character's facts show."""
    if not SYSTEMS[system].sheets.pools:
        return facts["levels"]
    pool = SYSTEMS[system].sheets.pools[0]
    return facts[pool.max_key] - facts[pool.key]
