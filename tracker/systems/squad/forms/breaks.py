"""The worksheets of a Lockdown and a Stim Break."""

from tracker.engine.actions import phrases
from tracker.engine.api.action import Action
from tracker.engine.api.work_kind import WorkKind
from tracker.engine.base.durations import format_duration, parse_duration
from tracker.engine.base.values import MAX_NUMBER
from tracker.engine.base.wording import listed
from tracker.engine.forms.blocks import Text
from tracker.engine.forms.form import Form
from tracker.systems.squad.forms.cells import length_in
from tracker.systems.squad.forms.engineer_grids import rolls
from tracker.systems.squad.forms.worksheet import grids, overwatch_choice
from tracker.systems.squad.jobs import Break, WeaponWork
from tracker.systems.squad.model import WorkingCampaign
from tracker.systems.squad.rules import lockdown, stim_break
from tracker.systems.squad.rules.lockdown import lockdown_terms
from tracker.systems.squad.rules.lost_jobs import go_on_without
from tracker.systems.squad.rules.repair_projects import open_projects
from tracker.systems.squad.rules.stim_break import add_hot_patches, stim_break_terms
from tracker.systems.squad.rules.stock import HOT_PATCH
from tracker.systems.squad.rules.weapon_work import apply_rolls, awaits_rolls, with_rolls


def _lockdown_form(form: Form, state: WorkingCampaign) -> None:
    takes, hours = length_in(form, "hours", state.options.lockdown_takes)
    overwatch, facility = overwatch_choice(form, state), form.tick("facility", "Med-bay or facility")
    start = phrases.starting(form, state)
    form.say("For", takes, f"{hours} from".lstrip(), *start, "with overwatch by", overwatch, aside=facility)
    if advanced := [project.name for project in open_projects(state, facility=facility.value)]:
        form.say(Text(f"It counts toward {listed(advanced, most=4)}.", "muted"))
    try:
        length = parse_duration(takes.value, state.options.round_seconds)
    except ValueError:
        length = state.options.lockdown_takes
    form.act = "Run the Lockdown"
    terms = lockdown_terms(state.options, length, facility=facility.value)
    if add_row := grids(form, state, terms).weapon_work():
        form.buttons.append(add_row)


LOCKDOWN_WORK: WorkKind[WorkingCampaign, Break] = WorkKind(
    "lockdown",
    lockdown.finish,
    lockdown.begin,
    lockdown.cut_short,
    lockdown.finish_timed_jobs,
    go_on_without=go_on_without,
    with_result=lockdown.with_result,
    result_form=rolls,
)
WEAPON_WORK: WorkKind[WorkingCampaign, WeaponWork] = WorkKind(
    "weapon_work",
    apply_rolls,
    awaits_result=awaits_rolls,
    with_result=with_rolls,
    result_form=rolls,
    go_on_without=go_on_without,
)
LOCKDOWN = Action(
    "lockdown", "Lockdown", lockdown.CallLockdown, lockdown.call_lockdown, _lockdown_form,
    scope="party", key="L", verbs=("rest", "sleep"), button=True, rule="Lockdown",
)  # fmt: skip


def _stim_break_form(form: Form, state: WorkingCampaign) -> None:
    form.act = "Take the Stim Break"
    form.say(
        f"For {format_duration(state.options.stim_break_takes)}, with overwatch by",
        overwatch_choice(form, state),
    )
    if not any(item.count for item in state.campaign.stock):
        state = _offer_consumables(form, state)
    if fit := grids(form, state, stim_break_terms(state.options)).accessories():
        form.buttons.append(fit)


def _offer_consumables(form: Form, state: WorkingCampaign) -> WorkingCampaign:
    """Returns the campaign with those that the GM adds, so that the worksheet can hand them out."""
    count = form.number("add_hot_patches", f"{HOT_PATCH} to add", hint="0")
    aside = Text("Stock adds other kinds.", "muted")
    form.say(Text("The squad has no consumables.", "warning"), "Add", count, HOT_PATCH, aside=aside)
    if not (isinstance(count.value, int) and 0 < count.value <= MAX_NUMBER):
        return state
    stocked: WorkingCampaign = WorkingCampaign(state.system, state.campaign)
    add_hot_patches(stocked, count.value)
    return stocked


STIM_BREAK_WORK = WorkKind(
    "stim_break", stim_break.finish, stim_break.begin, stim_break.cut_short, go_on_without=go_on_without
)
STIM_BREAK = Action(
    "stim_break", "Stim Break", stim_break.CallStimBreak, stim_break.call_stim_break, _stim_break_form,
    scope="party", key="S", verbs=("stim", "breather"), button=True, rule="Stim Break",
)  # fmt: skip
