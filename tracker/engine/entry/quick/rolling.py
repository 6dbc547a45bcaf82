"""A roll on an injury table in quick entry: `orla injure 35`, `orla injure roll 35 on burns`."""

from tracker.engine.actions.injury_name import ROLL_NOW
from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.values import Path, Step
from tracker.engine.entry.quick.matching import Phrase, leading
from tracker.engine.forms.blocks import Typed
from tracker.engine.forms.form import Form
from tracker.engine.simulation.injury_tables import roll_in, roll_tables, shipped_tables


def take_roll(state: WorkingCampaign, form: Form, step: Step, words: list[str], filled: set[Path]) -> None:
    """Take the roll and the table from the first words, if they are there."""
    tables = roll_tables(state)
    if not tables:
        if [word.casefold() for word in words] == ["roll"] and shipped_tables(state):
            step[ROLL_NOW] = True
            words.clear()
        return
    names = [Phrase(table.name.casefold(), table.name) for table in tables if table.name]
    rest, chosen = list(words), {}

    def take_table() -> None:
        on = rest[:1] == ["on"]
        if found := leading(rest[on:], names):
            chosen["table"] = found.meanings[0]
            del rest[: on + found.length]

    take_table()
    said = bool(rest) and rest[0].casefold() in ("roll", "rolls", "rolled")
    del rest[:said]
    take_table()
    # Where the dialog needs a number of its own, a bare number is that one.
    wants_number = any(
        isinstance(field, Typed) and field.kind == "number" and field.required for field in form.fields
    )
    if rest and roll_in(rest[0]) is not None and (said or chosen or not wants_number):
        chosen["name"] = rest.pop(0)
        take_table()
    elif not said:
        return
    step |= chosen if "name" in chosen else {**chosen, ROLL_NOW: True}
    filled.add(("name",))
    words[:] = rest
