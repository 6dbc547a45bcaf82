"""No dialog and no typed line assumes how a roll went."""

from contextlib import suppress
from copy import deepcopy

from tests.contract.filling import laid_out, offers
from tests.contract.stories import accepted, own_actions, retelling, some
from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.refusal import Refusal
from tracker.engine.entry.proposal import Proposal
from tracker.engine.entry.quick.reader import Reader
from tracker.engine.forms.blocks import Choice
from tracker.engine.forms.paths import MISSING, value_at


def _is_about_a_roll(field):
    return isinstance(field, Choice) and (
        field.is_outcome or {"Success", "Failure"} <= {option.label for option in field.options}
    )


def _openings(system):
    """Moments of play, each with a step that a key or a button opens a dialog with."""
    turns = accepted(system)
    own = {action.id for action in own_actions(system)}
    for turn in turns:
        if turn.step["do"] in own or turn.step["do"] == "answer":
            yield turn, {key: turn.step[key] for key in ("do", "who") if key in turn.step}
    for turn in some(turns, 6):
        for step in offers(WorkingCampaign(system, turn.before)):
            if step["do"] in own:
                yield turn, deepcopy(step)


def test_a_dialog_opens_with_no_roll_filled_in_and_waits_for_those_that_cannot_be_asked_later(system):
    for turn, step in _openings(system):
        with retelling(*turn.history, step):
            proposal = Proposal(system, turn.before, step)
            outcomes = list(filter(_is_about_a_roll, proposal.form.fields))
            if step["do"] != "answer":  # which may show what was entered when the work began
                dice = [field for field in proposal.form.fields if getattr(field, "dice", None)]
                assert [field.label for field in outcomes if field.value is not None] == []
                assert [box.label for box in dice if box.value is not None and not box.unrolled] == []
            if any(field.required and field.value is None for field in outcomes):
                assert proposal.start is None


def test_the_results_dialog_opens_with_no_outcome_that_the_work_does_not_hold(system):
    for turn in accepted(system):
        state = WorkingCampaign(system, turn.after)
        held = any(
            getattr(state.work[prompt.work], "weapon_work", ()) for prompt in state.prompts if prompt.work
        )
        if state.prompts and not held:
            with turn.retold():
                fields = laid_out(system, turn.after, {"do": "answer"}).fields
                choices = (field for field in fields if _is_about_a_roll(field) or field.path[-1] == "choice")
                rolled = {place for place, prompt in enumerate(state.prompts) if prompt.kind != "reminder"}
                assert [field.label for field in choices if field.path[1] in rolled and field.value] == []


def test_a_typed_line_that_gives_no_outcome_records_none(system):
    for turn, step in _openings(system):
        state = WorkingCampaign(system, turn.before)
        if not isinstance(step.get("who"), str):
            continue
        reply = Reader(min).read(state, system.action(step["do"]).title, [step["who"]])
        for applied in reply.steps[:1]:
            with retelling(*turn.history, applied), suppress(Refusal):
                fields = filter(_is_about_a_roll, laid_out(system, turn.before, deepcopy(applied)).fields)
                assert all(value_at(applied, field.path) is MISSING for field in fields)
