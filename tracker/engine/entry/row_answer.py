"""A check that one roll answers, such as a death save. In a fight, its number is typed on the character's row."""

from typing import NamedTuple

from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.dice import Dice
from tracker.engine.base.values import Path
from tracker.engine.entry.quick.reader import Reply
from tracker.engine.forms.blocks import Typed
from tracker.engine.forms.form import Form
from tracker.engine.forms.paths import put_at
from tracker.engine.model.campaign import Prompt
from tracker.engine.model.journal import as_told
from tracker.engine.simulation.play import StepRefused, apply


class WaitingRoll(NamedTuple):
    prompt: Prompt
    dice: Dice
    box: Path
    """The place of the roll in the check's form."""


def _check_form(state: WorkingCampaign, prompt: Prompt, box: Path = (), number: int | None = None) -> Form:
    form = Form({})
    if box:
        put_at(form.values, box, number)
    if state.system.timers.checks:
        state.system.timers.checks.form(form, state, prompt)
    return form


def waiting_roll(state: WorkingCampaign, person: str | None) -> WaitingRoll | None:
    """The first roll that the character owes, if its form asks for nothing else."""
    for prompt in state.prompts:
        if prompt.who == person and prompt.kind == "check":
            match _check_form(state, prompt).required:
                case [Typed(kind="number", dice=Dice() as dice, path=path)]:
                    return WaitingRoll(prompt, dice, path)
    return None


def rows_that_owe_rolls(state: WorkingCampaign) -> list[str]:
    """The combatants who owe a roll, or nobody if anything else is asked as well."""
    members, people = state.fight.members if state.fight else (), []
    for prompt in state.prompts:
        roll = waiting_roll(state, prompt.who) if prompt.who in members else None
        if roll is None or roll.prompt is not prompt or prompt.who is None:
            return []
        people.append(prompt.who)
    return people


def answered_with(state: WorkingCampaign, roll: WaitingRoll, number: int) -> Reply:
    """What that number would do as the roll."""
    if not roll.dice.lowest <= number <= roll.dice.highest:
        reason = f"{roll.dice} cannot show {number}. For harm, type -{number}."
        return Reply(hints=(("danger", reason),))
    result = _check_form(state, roll.prompt, roll.box, number).step
    step = {"do": "answer", "prompt": roll.prompt.id, "result": result}
    try:
        outcome = apply(state.system, state.campaign, [step])
    except StepRefused as refusal:
        return Reply(hints=(("danger", refusal.reason),), dialog={"do": "answer"})
    told = tuple(as_told(entry, outcome.campaign.calendar) for entry in outcome.entries)
    return Reply(told, (("info", "Enter applies it."),), (step,), {"do": "answer"})
