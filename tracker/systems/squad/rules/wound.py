"""A Wound and its Bane."""

from tracker.engine.base.values import Name, Ref
from tracker.engine.model.inputs import Harm, InjuryNotes
from tracker.engine.model.journal import Line
from tracker.engine.simulation.work import disturb
from tracker.systems.squad.model import WorkingCampaign
from tracker.systems.squad.sheet import Bane, Wound


class AddWound(Bane, Harm, InjuryNotes):
    who: Ref
    name: Name = "Wound"


def wound(state: WorkingCampaign, step: AddWound) -> None:
    sheet = state.character(step.who)
    new = Wound(id=state.new_id("i"), name=step.name, suppressed=step.suppressed, **step.notes())
    state.put(sheet.with_injury(new).replace(patched=False))
    bane: Line | None = ("warning", f"Bane: {new.effect}") if new.effect else None
    state.log(f"{sheet.name} suffers {new.name}{step.earlier}.", bane, about=[sheet, new])
    disturb(state, sheet.id, step)
