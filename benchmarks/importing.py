"""An import costs what its rows cost."""

from collections.abc import Iterator
from functools import partial

from benchmarks.figure import Figure, typical
from tracker.engine.play import apply
from tracker.engine.system import AnySystem
from tracker.engine.tables import Table
from tracker.storage.tables.importing import plan_import
from tracker.storage.tables.sources import sheets_of


def _import(system: AnySystem, table: Table, rows: int) -> None:
    if table.id == "injuries":
        lines = ["Roll,Name,Effect", *(f"{number},Hurt {number},It stings" for number in range(1, rows + 1))]
    else:
        needed = [column.label for column in table.columns if column.required or column.key == "heals"]
        lines = [",".join(needed), *(f"One {number}" + ",9" * len(needed[1:]) for number in range(rows))]
    campaign = system.campaign_model(name="Import")
    planned = plan_import(system, campaign, table, *sheets_of("\n".join(lines), [table]))
    apply(system, campaign, planned.steps)


def measure(system: AnySystem) -> Iterator[Figure]:
    for table in system.tables:
        rows = 1_000 if table.id == "injuries" else 250
        few, many = (typical(partial(_import, system, table, count), runs=3) for count in (rows, 4 * rows))
        what = f"{system.id}: importing {table.counted(4 * rows)}"
        yield Figure(what, many, few, "a quarter as many", "5×")
