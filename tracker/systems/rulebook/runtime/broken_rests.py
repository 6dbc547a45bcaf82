"""What a broken rest leaves behind: the chance to resume it, and a shorter rest that it has already earned."""

from tracker.engine.base.durations import HOUR
from tracker.engine.simulation.conditions.course import finishing_rest
from tracker.systems.rulebook.runtime.model import BrokenRest, Care, Sheet, WorkingCampaign
from tracker.systems.rulebook.runtime.rules import rules_of

_EARNED_FOR = HOUR
"""How long an earned rest stays on offer, unless the broken rest is resumed."""


def _seconds(state: WorkingCampaign, key: str, *path: str) -> int:
    length = rules_of(state).lengths.get(("actions", key, *path))
    return length.amount(state.options.round_seconds) if length else 0


def note_break(state: WorkingCampaign, work: Care) -> None:
    """Record on the sheet what the work leaves behind, if it was a rest whose rulebook says so."""
    rule, sheet = rules_of(state).book.actions[work.kind].broken, state.party.get(work.patients[0])
    if not (rule and sheet and work.begun):
        return
    at = max(state.now - getattr(state.inputs, "ago", 0), work.start)  # harm may be entered late
    earns = bool(rule.counts_as) and at - work.start >= _seconds(state, rule.counts_as, "takes")
    left = max(work.end - at, 0) + _seconds(state, work.kind, "broken", "resume_adds")
    broken = BrokenRest(
        action=work.kind,
        left=left if rule.resume_within else 0,
        resume_by=at + _seconds(state, work.kind, "broken", "resume_within"),
        earned=rule.counts_as if earns else earned_rest(state, sheet),
        earned_until=state.now + _EARNED_FOR,
    )
    with finishing_rest(state, [sheet.id] if earns else [], rule.counts_as):
        state.put(state.party[sheet.id].replace(broken_rest=broken))


def time_left(sheet: Sheet, key: str, start: int) -> int:
    """How long that rest takes if starting it then would resume a broken one, or else 0."""
    broken = sheet.broken_rest
    return broken.left if broken and broken.action == key and start <= broken.resume_by else 0


def note_resumed(state: WorkingCampaign, work: Care) -> None:
    """A rest resumes only once for each break. What it had earned stays on offer while it lasts."""
    sheet = state.party[work.patients[0]]
    if broken := sheet.broken_rest:
        state.put(sheet.replace(broken_rest=broken.replace(left=0, earned_until=work.end)))


def earned_rest(state: WorkingCampaign, sheet: Sheet) -> str:
    """The id of the rest that the character may take in no time, if there is one."""
    broken = sheet.broken_rest
    if broken and state.now < broken.earned_until and broken.earned in rules_of(state).rests:
        return broken.earned
    return ""


def spend_earned(state: WorkingCampaign, person: str) -> None:
    sheet = state.party[person]
    if sheet.broken_rest:
        state.put(sheet.replace(broken_rest=sheet.broken_rest.replace(earned="")))
