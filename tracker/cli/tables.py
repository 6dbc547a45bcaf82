"""`sawbones import`, for a roster, an injury table, a bestiary or items."""

from argparse import Namespace
from contextlib import closing

from tracker.cli.console import DONE, say
from tracker.cli.play import confirm_saved, mention_conflict_copies
from tracker.engine.api.system import Systems
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.wording import listed, quoted
from tracker.engine.model.import_spec import ImportSpec
from tracker.session.session import Session
from tracker.storage.errors import StorageError
from tracker.storage.tables.cells import AS_DICE, AS_FIXED
from tracker.storage.tables.choices import Choices, column_choice, sheet_called
from tracker.storage.tables.importing import Import, likeliest_sheet, may_be_foes, plan_import
from tracker.storage.tables.row_inputs import Fault
from tracker.storage.tables.sheet import letters
from tracker.storage.tables.sources import read_sheets

_FAULTS_TOLD = 20


def import_table(arguments: Namespace, systems: Systems) -> int:
    with closing(Session.open(arguments.file, systems, attended=False)) as session:
        confirm_saved(session)
        mention_conflict_copies(session, systems)
        tables = {table.id: table for table in session.system.tables}
        wanted = "roster" if arguments.table is None else arguments.table
        if wanted not in tables:
            choices = listed((*tables, "calendar"), "or")
            raise Refusal(f"{session.system.info.title} has no table {quoted(wanted)}. Use {choices}.")
        try:
            planned = _plan(arguments, session, tables[wanted])
        except Refusal as refusal:
            raise StorageError(arguments.source, f"was not imported. {refusal.reason}") from None
        session.commit(planned.steps, planned.label)
        confirm_saved(session)
    say("\n".join((f"Imported {planned.size}.", *planned.notes)))
    return DONE


def _plan(arguments: Namespace, session: Session, table: ImportSpec) -> Import:
    """An import with no fault, or a Refusal that names them."""
    sheets = read_sheets(arguments.source, [table])
    sheet = (
        likeliest_sheet(sheets, table) if arguments.sheet is None else sheet_called(sheets, arguments.sheet)
    )
    if arguments.table is None and may_be_foes(sheet, table):
        raise Refusal(
            "It looks like a bestiary. Give --table foes to keep its rows as kinds of foe, "
            "or --table roster to add them all to the party."
        )
    choices = Choices(
        columns=dict(column_choice(text, table) for text in arguments.column), name=arguments.name
    )
    planned = plan_import(session.system, session.campaign, table, sheet, choices)
    others = [quoted(other.name) for other in sheets if other is not sheet and (other.rows or other.fault)]
    if others and arguments.sheet is None:
        planned.notes.insert(
            0, f"The sheet is {quoted(sheet.name)}. For {listed(others, 'or')}, give --sheet."
        )
    if problems := planned.problems:
        told = [fault.sentence + _remedy(planned, fault) for fault in problems[:_FAULTS_TOLD]]
        more = [f"And {len(problems) - len(told):,} more."] if problems[_FAULTS_TOLD:] else []
        raise Refusal(
            " ".join((*told, *more, *(planned.notes[:1] if others and arguments.sheet is None else ())))
        )
    return planned


def _remedy(planned: Import, fault: Fault) -> str:
    """The command-line option that answers the question which the window would ask."""
    if not fault.question:
        return ""
    if fault.place is None:
        return " Say what a column is with --column HEADING=COLUMN."
    column = str(fault.place + 1) if planned.grid.swapped else letters(fault.place)
    if fault.row is None:
        return f" Give --column {column}= for that."
    option = f"--column {column}={planned.grid.columns[fault.place].key}"
    if fault.question == "unit":
        return f" Give the column's unit, as in {option}:days."
    return f" Give {option}:{AS_DICE} or {option}:{AS_FIXED}."
