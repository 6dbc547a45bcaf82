"""The grid in which a party is entered. It always ends in an empty row."""

from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.values import MAX_COUNT, Json
from tracker.engine.base.wording import counted
from tracker.engine.forms.blocks import Choice, Details, Row, Text, Typed
from tracker.engine.forms.form import Form

ROWS = "characters"
_ROWS_AT_FIRST = 4
_MOST_COLUMNS = 6


def party_form(form: Form, state: WorkingCampaign) -> None:
    form.rows(ROWS)
    typed = form.get(ROWS)
    used = [place for place, row in enumerate(typed) if has_content(row)]
    wanted = min(max(max(used, default=0) + 2, _ROWS_AT_FIRST), MAX_COUNT)
    typed.extend({} for _ in range(wanted - len(typed)))
    rows, headers = [], []
    for place, row in enumerate(form.rows(ROWS)):
        cells = _cells(row, state)
        headers = [cell.label for cell in cells]
        if place not in used:
            row.drop()
            optional = {cell.path: cell._replace(required=False) for cell in cells}
            form.fields[:] = [optional.get(field.path, field) for field in form.fields]
            cells = list(optional.values())
        rows.append(Row(tuple(cells), row.path))
    form.grid("", headers, rows)
    form.say(Text("A row for each character, typed or pasted. The rest of a sheet can wait.", "muted"))
    form.starts_at = (ROWS, 0, "name")
    form.act = f"Add {counted(len(used), 'character')}" if used else "Add the party"


def has_content(typed: Json) -> bool:
    """Whether anything was typed in a row."""
    return any(map(has_content, typed.values())) if isinstance(typed, dict) else typed not in (None, "")


def _cells(row: Form, state: WorkingCampaign) -> list[Typed | Choice]:
    """The name, what the game's sheet must have, and the first few of the numbers that it shows unfolded."""
    name = row.text("name", "Name", required=True, width=16)
    row.blocks, first = [], len(row.fields)
    state.system.sheets.form(row, state, None)
    folded = {
        field.path
        for block in row.blocks
        if isinstance(block, Details) and block.title
        for field in block.fields
    }
    current = {(*row.path, pool.key) for pool in state.system.sheets.pools}
    fields = [field for field in row.fields[first:] if isinstance(field, Typed | Choice)]
    needed = [field for field in fields if field.required]
    usual = [
        field._replace(buttons=False) if isinstance(field, Choice) else field
        for field in fields
        if not field.required
        and field.path not in folded | current
        and field.path[:-1] == row.path
        and not str(field.path[-1]).startswith("_")
        and (isinstance(field, Choice) or field.kind == "number")
    ]
    return [name, *needed, *usual[: max(_MOST_COLUMNS - len(needed), 0)]]
