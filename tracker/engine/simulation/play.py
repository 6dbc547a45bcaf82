"""Applying steps. Every change to a campaign goes through here."""

from collections.abc import Sequence
from typing import NamedTuple

from tracker.engine.api.action import AnyAction
from tracker.engine.api.replay_record import ReplayRecord
from tracker.engine.api.system import System
from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.refusal import Refusal, validated
from tracker.engine.base.values import MAX_CHARACTERS, MAX_LIST, Step
from tracker.engine.base.wording import listed, quoted
from tracker.engine.model.campaign import Campaign
from tracker.engine.model.journal import Entry, render, wording
from tracker.engine.simulation.clock import settle, turns
from tracker.engine.simulation.fight.changes import follow_the_party, only_arranges
from tracker.engine.simulation.fight.deadlines import tell_of_deadlines
from tracker.engine.simulation.fight.order import update_fight
from tracker.engine.simulation.injury_tables import with_table_row
from tracker.engine.simulation.modifiers import follow_maxima, with_modifiers_read
from tracker.engine.simulation.rows import apply_rows
from tracker.engine.simulation.secrecy import record_secret_changes
from tracker.engine.simulation.typed_injuries import remember_injury


class Outcome(NamedTuple):
    campaign: Campaign
    label: str
    """Names it for Undo."""
    entries: tuple[Entry, ...] = ()
    warnings: tuple[str, ...] = ()
    stopped_short_of: int | None = None
    """Where a skip was heading, if a prompt stopped it."""


class StepRefused(Refusal):
    """A refusal as the GM reads it. `index` is the place of the step among those applied together."""

    def __init__(self, refusal: Refusal, campaign: Campaign, index: int) -> None:
        reason = render(wording(refusal.reason), campaign.calendar, campaign.now, dated=True)
        super().__init__(reason, refusal.field, refusal.cause)
        self.complaint, self.index = refusal.complaint, index


def apply(
    system: System, campaign: Campaign, steps: Sequence[Step], replay: ReplayRecord | None = None
) -> Outcome:
    """The outcome of all of these steps together. Raises StepRefused, and then none of them is applied.

    `replay` records the ids and choices that they make, and supplies those of an earlier playing.
    """
    state: WorkingCampaign = WorkingCampaign(system, campaign)
    state.replay = replay or state.replay
    return play_out(state, campaign, steps)


def play_out(
    state: WorkingCampaign, campaign: Campaign, steps: Sequence[Step], *, checked: bool = True
) -> Outcome:
    """As `apply`, on a new working copy of the campaign. If not `checked`, the caller must `check_limits`."""
    done = 0
    try:
        for step in steps:
            perform(state, step)
            done += 1
        after = state.campaign
        if checked:
            check_limits(campaign, after)
    except Refusal as refusal:
        raise StepRefused(refusal, campaign, min(done, len(steps) - 1)) from None
    warnings = tuple(
        render(wording(text), after.calendar, campaign.now) for text in dict.fromkeys(state.warnings)
    )
    return Outcome(
        after, _label(state, campaign, steps[0]), tuple(state.entries), warnings, state.stopped_short_of
    )


def perform(state: WorkingCampaign, step: Step) -> None:
    """Apply one step to a working copy, then whatever it made due."""
    if not isinstance(step, dict) or "do" not in step:
        raise Refusal('A step is an object that names its action, such as {"do": "advance", "by": "1h"}.')
    action = state.system.action(step["do"])
    outer, before = (state.action, state.inputs), dict(state.party)
    if not outer[0] and not only_arranges(step):
        update_fight(state, played=True)
    with state.step_waivers() as waived:
        _resolve(state, action, {key: value for key, value in step.items() if key != "do"})
    if waived:
        about = state.entries[-1].about if state.entries else ()
        state.log(f"Allowed anyway: {' '.join(dict.fromkeys(waived))}", about=about, private=True)
    follow_maxima(state, before)
    state.system.timers.after_step(state)
    follow_the_party(turns(state), before)
    tell_of_deadlines(state, before)
    settle(state)
    record_secret_changes(state, before)
    state.action, state.inputs = outer


def _resolve(state: WorkingCampaign, action: AnyAction, given: Step) -> None:
    if "rows" in given and (
        table := next((spec for spec in state.system.tables if spec.action == action.id), None)
    ):
        for key in given.keys() - {"rows"}:
            raise Refusal(f"{quoted(key)} cannot be given beside rows.", key)
        apply_rows(state, table, given["rows"])
        return
    who = given.get("who")
    several = action.scope == "each" and isinstance(who, list) and 0 < len(who) <= MAX_CHARACTERS
    for inputs in [{**given, "who": person} for person in given["who"]] if several else [given]:
        if action.id == state.system.injuries.action:
            inputs = with_table_row(state, inputs)
        if action.id != "template":  # which keeps them as text
            inputs = with_modifiers_read(state, inputs)
        state.action, state.inputs = action.id, state.read(action.inputs, inputs)
        action.resolve(state, state.inputs)
        if action.id == state.system.injuries.action:
            remember_injury(state, inputs)


def check_limits(before: Campaign, after: Campaign) -> None:
    """Validate what changed, so that no run of legal steps builds a campaign that could not be opened."""
    if len(after.party) > MAX_CHARACTERS:
        raise Refusal(f"A campaign holds at most {MAX_CHARACTERS:,} characters.")
    if len(after.work) > MAX_LIST:
        raise Refusal(f"A campaign holds at most {MAX_LIST:,} bookings.")
    old = {id(part) for part in (*before.party, *before.work)}
    changed = after.replace(
        party=tuple(sheet.replace(healed=()) for sheet in after.party if id(sheet) not in old),
        work=tuple(work for work in after.work if id(work) not in old),
    )
    untouched = {key for key, value in vars(after).items() if key != "name" and value is vars(before)[key]}
    try:
        validated(type(after), changed.model_dump(exclude=untouched))
    except Refusal as refusal:
        raise Refusal(f"That would pass a limit. {refusal.reason}") from None


def _label(state: WorkingCampaign, before: Campaign, step: Step) -> str:
    action = state.system.action(step["do"])
    if "who" not in step or not state.entries:
        return action.title
    names = {sheet.id: sheet.name for sheet in before.party}
    who = step["who"] if isinstance(step["who"], list) else [step["who"]]
    return f"{action.title}: {listed((names.get(ref) or ref for ref in who if ref), most=3)}".removesuffix(
        ": "
    )
