"""Jobs whose cost could grow as the square of their size, each beside a tenth of itself."""

from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path

from benchmarks.figure import Figure, typical
from tracker.engine.api.system import System
from tracker.engine.base.values import MAX_CHARACTERS, MAX_INJURIES, Step
from tracker.engine.entry.proposal import Proposal
from tracker.engine.model.campaign import Campaign
from tracker.engine.model.import_spec import ImportSpec
from tracker.engine.simulation.play import apply
from tracker.engine.views.status import status
from tracker.session.samples import sample_steps
from tracker.session.session import Session
from tracker.storage.tables.importing import plan_import
from tracker.storage.tables.sources import sheets_of

Job = Callable[[], object]


def tenfold(what: str, case: str, job_for: Callable[[int], Job], size: int, runs: int = 5) -> Figure:
    small, large = typical(job_for(size // 10), job_for(size), runs=runs)
    return Figure(what, case, large, small, "a tenth as many", "12×")


def _after(system: System, steps: list[Step]) -> Campaign:
    return apply(system, system.models.campaign(name="Benchmark"), steps).campaign


def rest(folder: Path, system: System) -> Iterator[Figure]:
    def key(size: int) -> Job:
        steps = [{"do": "add", "name": f"Hand {one}", "max_health": 20, "health": 10} for one in range(size)]
        return partial(Proposal(system, _after(system, steps), {"do": "rest"}).edit, {("nights",): 2})

    if system.info.id == "critical":
        yield tenfold(f"a key in Rest, {MAX_CHARACTERS:,} characters", system.info.id, key, MAX_CHARACTERS)


def wounds(folder: Path, system: System) -> Iterator[Figure]:
    def report(size: int) -> Job:
        steps = [{"do": "wound", "who": "Oda", "name": f"Cut {one}", "levels": 1} for one in range(size)]
        return partial(status, system, _after(system, [{"do": "add", "name": "Oda", "end": 4}, *steps]))

    if system.info.id == "bedrest":
        yield tenfold(f"`status` with {MAX_INJURIES} wounds", system.info.id, report, MAX_INJURIES, runs=3)


def _import(system: System, table: ImportSpec, rows: int) -> Job:
    if table.id == "injuries":
        lines = ["Roll,Name,Effect", *(f"{number},Hurt {number},It stings" for number in range(1, rows + 1))]
    else:
        needed = [column.label for column in table.columns if column.required or column.key == "heals"]
        lines = [",".join(needed), *(f"One {number}" + ",9" * len(needed[1:]) for number in range(rows))]
    campaign, text = system.models.campaign(name="Benchmark"), "\n".join(lines)
    return lambda: apply(
        system, campaign, plan_import(system, campaign, table, *sheets_of(text, [table])).steps
    )


def _with_a_bestiary(folder: Path, system: System) -> Iterator[Figure]:
    kind = {"points": 9, "dice": "2d8", "ac": 12, "initiative_bonus": 1, "note": "Resists cold, fire."}
    rows = [{"name": f"Beast {number}", **kind} for number in range(1_000)]
    name, sample = system.info.id, sample_steps(system)
    with (
        closing(Session.create(folder / f"{name} without.sawbones", system, "Few", sample)) as few,
        closing(Session.create(folder / f"{name} with.sawbones", system, "Many", sample)) as many,
    ):
        many.commit([{"do": "foe_kind", "rows": rows}])
        saves = (partial(session.commit, [{"do": "note", "text": "Rain"}]) for session in (many, few))
        dialogs = (Proposal(system, session.campaign, {"do": "foes"}) for session in (many, few))
        keys = (partial(dialog.edit, {("name",): "Ogre"}) for dialog in dialogs)
        for what, jobs in (("a step saved", saves), ("a key in Add foes", keys)):
            value, baseline = typical(*jobs)
            yield Figure(f"{what}, 1,000 kinds of foe", name, value, baseline, "with none", "1.5×")


def imports(folder: Path, system: System) -> Iterator[Figure]:
    yield from _with_a_bestiary(folder, system)
    for table in system.tables:
        rows = 4_000 if table.id == "injuries" else 1_000
        yield tenfold(
            "an import", f"{system.info.id}, {table.counted(rows)}", partial(_import, system, table), rows
        )
