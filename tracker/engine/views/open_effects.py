"""What is still on a sheet after a fight, or before a long skip, and would never go by itself."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from pydantic import Field

from tracker.engine.api.system_parts import OpenEffect
from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.durations import HOUR
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import MAX_LIST, Note, Step
from tracker.engine.base.wording import quoted
from tracker.engine.forms.blocks import Option, Text
from tracker.engine.forms.form import Form
from tracker.engine.model.campaign import Campaign, Character
from tracker.engine.model.inputs import Inputs
from tracker.engine.simulation.bedtimes import is_a_night
from tracker.engine.simulation.play import perform

LONG_SKIP = 8 * HOUR


class Clearing(Inputs):
    clear: Annotated[tuple[Note, ...], Field(max_length=MAX_LIST)] = ()
    """The open effects to end first, each as a character and its name: `Tam: Bleeding`."""


def open_effects(state: WorkingCampaign, sheet: Character) -> list[OpenEffect]:
    if sheet.timeless:
        return []
    conditions = (
        OpenEffect(condition.name, {"do": "end_condition", "who": sheet.id, "name": condition.id})
        for condition in sheet.active_conditions
        if condition.endless
    )
    return [*state.system.harm.open_effects(state, sheet), *conditions]


def ask(form: Form, state: WorkingCampaign, sheets: Iterable[Character], key: str = "clear") -> list[Step]:
    """Add a tick box for each of their open effects. Returns the steps that end the ticked ones.

    Under the default `key`, the boxes fill in `Clearing`.
    """
    effects = [(sheet, effect) for sheet in sheets for effect in open_effects(state, sheet)]
    if not effects:
        return []
    options = [
        Option(f"{sheet.id}: {effect.name}", f"{sheet.name}'s {effect.name}") for sheet, effect in effects
    ]
    everything = [option.value for option in options]
    end_all = form.button("End all", lambda: {key: everything}, key="Alt+E") if options[1:] else None
    form.say(Text("These will not end by themselves. Tick any that are over:", "warning"), aside=end_all)
    form.say(*(boxes := form.members(key, options)))
    return [effect.step for box, (_, effect) in zip(boxes, effects, strict=True) if box.value]


def ask_before_work(form: Form, state: WorkingCampaign, before: Campaign) -> list[Step]:
    """`ask`, if the step that turned `before` into `state` booked a night's rest or other long work."""
    known = {work.id for work in before.work}
    long_work = (
        work.last_end - state.now >= LONG_SKIP or (work.is_rest and is_a_night(work.length))
        for work in state.work.values()
        if work.id not in known
    )
    return ask(form, state, state.present(), "_clear") if any(long_work) else []


def clear(state: WorkingCampaign, chosen: Sequence[str]) -> None:
    steps = {
        f"{ref}: {effect.name}".casefold(): effect.step
        for sheet in (state.party.values() if chosen else ())
        for effect in open_effects(state, sheet)
        for ref in (sheet.name, sheet.id)
    }
    for name in dict.fromkeys(chosen):
        if name.casefold() not in steps:
            raise Refusal(
                f"{quoted(name)} is not left over. Give a character and a name: “Tam: Prone”.", "clear"
            )
        perform(state, steps[name.casefold()])
