"""Waking the camp, breaking camp, and choosing who rests while time is skipped."""

from collections.abc import Collection

from tracker.engine.actions import phrases
from tracker.engine.actions.nightly_rolls import ask_for_hits
from tracker.engine.api.action import Action, AnyAction
from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import Refs, Step
from tracker.engine.base.wording import listed
from tracker.engine.forms.blocks import Row, Text
from tracker.engine.forms.form import Form
from tracker.engine.model.campaign import Character
from tracker.engine.model.inputs import Inputs
from tracker.engine.simulation.captions import doing, work_line
from tracker.engine.simulation.downtime import rests_for
from tracker.engine.simulation.work import bookings, interrupt, is_resting, wake

_NOBODY_RESTS = "Nobody is resting."
_NOTHING_BOOKED = "Nobody is working or resting."


class Camp(Inputs):
    who: Refs | None = None


def wake_camp(state: WorkingCampaign, step: Camp) -> None:
    """End the rests that are under way. Later nights stay booked."""
    sleepers = [sheet for sheet in state.characters(step.who) if is_resting(state, sheet.id)]
    if not sleepers:
        raise Refusal(_NOBODY_RESTS, "who")
    state.log("The camp wakes.")
    for sheet in sleepers:
        wake(state, sheet.id)


def break_camp(state: WorkingCampaign, step: Camp) -> None:
    if not call_everything_off(state, state.characters(step.who)):
        raise Refusal(_NOTHING_BOOKED, "who")


def call_everything_off(state: WorkingCampaign, party: list[Character]) -> bool:
    """End all their work and rest, begun or booked. Returns whether there was any."""
    booked = {work.id: work for sheet in party for work in bookings(state, sheet.id)}
    if not booked:
        return False
    state.log("The party breaks camp.")
    if unfinished := [work_line(state, work) for work in booked.values() if work.begun and not work.is_rest]:
        state.warn(f"Left unfinished: {listed(unfinished, most=4)}.")
    for sheet in party:
        interrupt(state, sheet.id)
    return True


def party_rests(state: WorkingCampaign, until: int, *, marching: bool) -> list[Step]:
    """The steps that book the party's rest during a skip. On the march there is only each night's sleep."""
    return [
        step for step in state.system.clock.rests_during(state, until) if "nights" in step or not marching
    ]


def rests_elsewhere(state: WorkingCampaign, until: int, whereabouts: Collection[str]) -> list[Step]:
    """The steps that book a skip's rest for absent characters with those whereabouts."""
    theirs = {sheet.id for sheet in state.party.values() if sheet.presence in whereabouts and not sheet.foe}
    return rests_for(state, theirs, until)


def could_rest(state: WorkingCampaign, until: int) -> bool:
    """Whether a skip has any rest to offer."""
    return bool(party_rests(state, until, marching=False) or rests_elsewhere(state, until, ["away"]))


def offer_rest(form: Form, state: WorkingCampaign, until: int, *, marching: bool) -> None:
    """Add a skip's tick boxes for rest. Each is shown, and ticked, only if somebody would gain."""
    if marching:
        state = WorkingCampaign(state.system, state.campaign)
        call_everything_off(state, state.present())
    restful = True
    booked = any(work.is_rest and work.end <= until for work in state.work.values())
    offered = party_rests(state, until, marching=marching)
    if booked or (offered and form.get("rest", True)):
        ask_for_hits(form, state)  # before the ticks, so that it follows the length with one Tab
    if offered:
        label = "They sleep each night" if marching else "The party rests on the way"
        form.say(rests := form.tick("rest", label, True))
        restful = rests.value
    if away := [who for step in rests_elsewhere(state, until, ["away"]) for who in step.get("who", ())]:
        names = listed((state.party[who].name for who in away), most=4)
        label = f"{names}, away from the party, {'rest' if away[1:] else 'rests'} meanwhile"
        form.say(form.tick("away_rest", label, restful))


def _lay_out(form: Form, state: WorkingCampaign, sheets: list[Character], nobody: str) -> None:
    if not sheets:
        raise Refusal(nobody)
    ticks = form.members("who", phrases.named(sheets), [sheet.id for sheet in sheets if sheet.present])
    rows = []
    for tick, sheet in zip(ticks, sheets, strict=True):
        busy = listed(
            dict.fromkeys(doing(state, work, sheet.id) for work in bookings(state, sheet.id)), most=3
        )
        rows.append(Row((tick, Text(busy, "muted"))))
    form.grid("", ("", ""), rows)


def _wake_form(form: Form, state: WorkingCampaign) -> None:
    sleepers = [sheet for sheet in phrases.living(state) if is_resting(state, sheet.id)]
    _lay_out(form, state, sleepers, _NOBODY_RESTS)
    form.say(Text("The rest that is under way ends. Later nights stay booked.", "muted"))


def _break_form(form: Form, state: WorkingCampaign) -> None:
    booked = [sheet for sheet in phrases.living(state) if bookings(state, sheet.id)]
    _lay_out(form, state, booked, _NOTHING_BOOKED)


def _nobody_to_wake(state: WorkingCampaign, _: None) -> str:
    return "" if any(is_resting(state, sheet.id) for sheet in state.present()) else _NOBODY_RESTS


def _no_camp(state: WorkingCampaign, _: None) -> str:
    return "" if any(bookings(state, sheet.id) for sheet in state.present()) else _NOTHING_BOOKED


CAMP_ACTIONS: tuple[AnyAction, ...] = (
    Action(
        "wake_camp",
        "Wake the camp",
        Camp,
        wake_camp,
        _wake_form,
        "party",
        verbs=("wake all", "wake everyone"),
        unavailable=_nobody_to_wake,
    ),
    Action("break_camp", "Break camp", Camp, break_camp, _break_form, "party", unavailable=_no_camp),
)
