"""An action done to several at once. Each of its yes-or-no inputs may then list those for whom it is yes."""

from collections.abc import Sequence

from tracker.engine.actions import phrases
from tracker.engine.base.refusal import FieldFault
from tracker.engine.base.values import MAX_CHARACTERS, Json
from tracker.engine.forms.blocks import Row, Text, Tick
from tracker.engine.forms.form import Form
from tracker.systems.rulebook.format.book import Action
from tracker.systems.rulebook.runtime.entries import Slot
from tracker.systems.rulebook.runtime.model import Sheet, WorkingCampaign


def given_for(state: WorkingCampaign, sheet: Sheet, slot: Slot, given: Json) -> Json:
    """What the step gives for that input, as it applies to this character."""
    if slot.entry.kind != "flag" or not isinstance(given, list):
        return given
    if len(given) > MAX_CHARACTERS or not all(isinstance(ref, str) for ref in given):
        raise FieldFault(slot.key, "must be true, false, or a list of characters")
    return sheet.id in [state.anyone(ref, slot.key).id for ref in given]


def flag_grid(form: Form, state: WorkingCampaign, action: Action, sheets: Sequence[Sheet]) -> None:
    """A row of ticks for everyone, and then one for each of them."""
    flags = [Slot(key, entry) for key, entry in action.inputs.items() if entry.kind == "flag"]
    if not flags:
        return
    order = {person: place for place, person in enumerate(state.party)}
    sheets = sorted(sheets, key=lambda sheet: order[sheet.id])
    people = phrases.named(sheets)
    for_all, columns = list[Tick](), list[Sequence[Tick | Text]]()
    for slot in flags:
        for_all.append(form.tick(f"_{slot.key}", slot.label, form.get(slot.key, slot.entry.default) is True))
        if for_all[-1].value:
            form.fixed(slot.key, True)
            columns.append([Text(slot.label, "muted")] * len(sheets))
        else:
            columns.append([tick._replace(label=slot.label) for tick in form.members(slot.key, people)])
    rows = [Row((Text("Everyone", strong=True), None, *for_all))]
    for sheet, person, *ticks in zip(sheets, people, *columns, strict=True):
        gauge = state.system.sheets.describe(state, sheet).gauges[0]
        rows.append(Row((person.label, Text(gauge.amount, "muted"), *ticks)))
    form.grid("", [""] * (2 + len(flags)), rows)
