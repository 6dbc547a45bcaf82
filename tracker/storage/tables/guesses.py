"""Guesses what a column means from its cells, where its heading is unclear. The preview lists each guess."""

from collections.abc import Iterator
from itertools import pairwise

from tracker.engine.base.durations import is_unit
from tracker.engine.base.table_rolls import bands_of
from tracker.engine.base.wording import quoted
from tracker.engine.model.import_spec import ImportSpec
from tracker.storage.tables.cells import is_blank
from tracker.storage.tables.choices import Choices
from tracker.storage.tables.grid import Grid
from tracker.storage.tables.headings import Claim, Meaning, folded

_ENDS = (("min", "max"), ("minimum", "max"), ("from", "to"), ("low", "high"))
_COUNTS = ("", "result", "no", "number")


def guess_columns(grid: Grid, table: ImportSpec) -> None:
    _drop_contradicted_columns(grid)
    _guess_maximums(grid, table)
    _guess_rolls(grid, table)
    _guess_units(grid)
    _guess_name(grid, table)


def _is_doubtful(meaning: Meaning) -> bool:
    """Whether the preview should point it out. A short alias, such as Rank for Medic Rank, may mean something else."""
    assert meaning.column
    return meaning.claim == Claim.GUESS or (
        meaning.claim == Claim.ALIAS and "." in meaning.column.key and not meaning.column.repeats
    )


def _drop_contradicted_columns(grid: Grid) -> None:
    """Leave out columns whose cells contradict their heading, such as a Rank of “Sergeant” or a Presence of 14."""
    for place, column in grid.columns.items():
        cells = (row.cell(place).strip().casefold() for row in grid.rows)
        if column.kind == "number" and _is_doubtful(grid.meanings[place]):
            fits = any(letter.isdigit() for cell in cells for letter in cell)
        elif column.key == "presence" and place not in grid.told:
            fits = any(cell in column.choices for cell in cells)
        else:
            continue
        if not fits:
            del grid.meanings[place]


def _guess_maximums(grid: Grid, table: ImportSpec) -> None:
    """A pool's only column is its maximum, unless the pool starts empty or other columns give the maximum."""
    keys = {column.key for column in grid.columns.values()}
    for place, column in grid.columns.items():
        maximum = table.maximum_of(column)
        if not maximum or column.starts_empty or place in grid.told:
            continue
        if keys.isdisjoint((maximum.key, *maximum.worked_out_from)):
            grid.meanings[place] = Meaning(maximum, claim=Claim.GUESS)


def _guess_rolls(grid: Grid, table: ImportSpec) -> None:
    """A first column of ranges holds the rolls, whatever it is called. From and To are joined into one."""
    roll = next((column for column in table.columns if column.kind == "roll"), None)
    if roll is None or roll in grid.columns.values():
        return
    for place in (at for at in range(min(grid.width, 3)) if at not in grid.told):
        heading, beside = folded(grid.header.cell(place)), folded(grid.header.cell(place + 1))
        cells = [row.cell(place).strip() for row in grid.rows]
        if (heading, beside) in _ENDS:
            for at, (row, low) in enumerate(zip(grid.rows, cells, strict=True)):
                if low.isdecimal() and (high := row.cell(place + 1).strip()):
                    grid.rows[at] = row._replace(
                        cells=[*row.cells[:place], f"{low}-{high}", *row.cells[place + 1 :]]
                    )
        elif (
            place
            or not all(map(_is_roll, cells))
            or (heading not in _COUNTS and all(map(str.isdecimal, cells)) and not _rises(cells))
        ):
            continue
        if place not in grid.meanings or grid.meanings[place].claim == Claim.GUESS:
            grid.meanings[place] = Meaning(roll, claim=Claim.GUESS)
            return


def _rises(numbers: list[str]) -> bool:
    rolls = [bands_of(number)[0] for number in numbers]
    return len(rolls) > 1 and all(before < after for before, after in pairwise(rolls))


def _guess_units(grid: Grid) -> None:
    """A column that holds only units of time belongs to the duration that its heading names, or that it follows."""
    durations = {place for place, column in grid.columns.items() if column.kind == "duration"}
    for place in range(grid.width) if durations else ():
        meaning = grid.meanings.get(place)
        if place in grid.told or (meaning and meaning.claim != Claim.GUESS):
            continue
        cells = [row.cell(place).strip().casefold() for row in grid.rows if not is_blank(row.cell(place))]
        if 2 * sum(is_unit(cell.replace("(s)", "s")) for cell in cells) <= len(cells):
            continue
        heading = folded(grid.header.cell(place))
        named = (at for at in durations if (own := folded(grid.header.cell(at))) and own in heading)
        owner = next(named, place - 1)
        if owner in durations and owner != place and owner in grid.meanings:
            grid.meanings.pop(place, None)
            grid.meanings[owner] = grid.meanings[owner]._replace(unit_place=place)


def _is_roll(cell: str) -> bool:
    try:
        return bool(bands_of(cell))
    except ValueError:
        return False


def _guess_name(grid: Grid, table: ImportSpec) -> None:
    """With no column for it, the name is in the first column of words that is free, or else starts the effect."""
    name = table.columns[0]
    if name in grid.columns.values() or not (grid.meanings or grid.header.cells):
        return
    free = [at for at in range(grid.width) if not grid.is_read(at)]
    for place in (*free, grid.place_of("effect")):
        if place is not None and place not in grid.told:
            words = sum(any(map(str.isalpha, row.cell(place))) for row in grid.rows)
            if words * 2 > len(grid.rows):
                grid.meanings[place] = Meaning(name, claim=Claim.GUESS)
                return


def guess_notes(grid: Grid, choices: Choices) -> Iterator[str]:
    if grid.swapped and choices.swapped is None:
        yield "The headings run down the first column, so rows and columns are swapped."
    for place, meaning in grid.meanings.items():
        if meaning.column and meaning.unit_place is not None:
            yield f"{meaning.column.label} takes its units from {grid.place_name(meaning.unit_place)}."
        if meaning.column and _is_doubtful(meaning):
            heading = grid.header.cell(place).strip()
            called = quoted(heading) if heading else grid.place_name(place).capitalize()
            yield f"{called} is read as {meaning.column.label}."
