"""The Stim Break's worksheet."""

from tracker.engine.api.action import Action
from tracker.engine.api.work_kind import WorkKind
from tracker.engine.base.durations import format_duration
from tracker.engine.forms.form import Form
from tracker.systems.squad.forms.worksheet import grids, overwatch_choice
from tracker.systems.squad.model import WorkingCampaign
from tracker.systems.squad.rules import stim_break
from tracker.systems.squad.rules.lost_jobs import go_on_without
from tracker.systems.squad.rules.stim_break import stim_break_terms


def dialog(form: Form, state: WorkingCampaign) -> None:
    form.act = "Take the Stim Break"
    form.say(
        f"For {format_duration(state.options.stim_break_takes)}, with overwatch by",
        overwatch_choice(form, state),
    )
    if fit := grids(form, state, stim_break_terms(state.options)).accessories():
        form.buttons.append(fit)


STIM_BREAK_WORK = WorkKind(
    "stim_break", stim_break.finish, stim_break.begin, stim_break.cut_short, go_on_without=go_on_without
)
STIM_BREAK = Action(
    "stim_break", "Stim Break", stim_break.CallStimBreak, stim_break.call_stim_break, dialog,
    scope="party", key="S", verbs=("stim", "breather"), button=True, rule="Stim Break",
)  # fmt: skip
