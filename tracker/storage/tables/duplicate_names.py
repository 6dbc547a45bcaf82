"""Rows that share a name, with each other or with what the campaign has."""

from collections import Counter
from collections.abc import Iterator

from tracker.engine.base.values import Step
from tracker.engine.base.wording import listed, quoted
from tracker.engine.model.campaign import Campaign
from tracker.storage.tables.grid import Grid
from tracker.storage.tables.row_inputs import Fault, fault_at


def separate_same_named_injuries(grid: Grid, rows: dict[int, Step], notes: list[str]) -> list[Fault]:
    """Join or rename rows that share a name, since one template would replace the other. Both need rolls."""
    firsts: dict[tuple[str, str], int] = {}
    faults, renamed = [], []
    for number, row in list(rows.items()):
        name = row.get("name", "").strip()
        first = firsts.setdefault((row.get("table", "").strip().casefold(), name.casefold()), number)
        if first == number or not name:
            continue
        if not (row.get("roll") and rows[first].get("roll")):
            reason = f"{quoted(name)} is also in {grid.row_name(first)}. Give each injury its own name."
            faults.append(fault_at(grid, number, grid.place_of("name"), reason))
        elif {**row, "roll": ""} == {**rows[first], "roll": ""}:
            rows[first]["roll"] += f", {rows.pop(number)['roll']}"
            notes.append(
                f"The rows of {quoted(name)} are alike, so they are one injury with all of their rolls."
            )
        else:
            row["name"] = f"{name} ({row['roll']})"
            renamed.append(quoted(row["name"]))
    if renamed:
        notes.append(f"A name that is used again gets its roll added: {listed(renamed, most=4)}.")
    return faults


def conflicting_items(grid: Grid, rows: dict[int, Step]) -> Iterator[Fault]:
    """Find rows that name one item but describe it differently. Rows that agree add up their counts."""
    firsts: dict[str, tuple[int, Step]] = {}
    for number, row in rows.items():
        facts = {key: value for key, value in row.items() if key not in ("item", "count")}
        first, its_facts = firsts.setdefault(row.get("item", "").strip().casefold(), (number, facts))
        if "item" in row and facts.items() - its_facts.items():
            reason = (
                f"{quoted(row['item'])} is another item in {grid.row_name(first)}. Give each its own name."
            )
            yield fault_at(grid, number, grid.place_of("item"), reason)


def namesakes_in_the_party(campaign: Campaign, rows: dict[int, Step]) -> Iterator[str]:
    names = [row["name"] for row in rows.values() if "name" in row]
    counts = Counter(name.casefold() for name in (*names, *(sheet.name for sheet in campaign.party)))
    if twice := dict.fromkeys(name for name in names if counts[name.casefold()] > 1):
        yield f"More than one character has the name {listed(map(quoted, twice))}."
