"""Moving the clock, and breaking off work."""

from tracker.engine.actions import camp, condition_answers, phrases, until_fit
from tracker.engine.actions.fight.ending import Ending, end_fight, offer_to_end
from tracker.engine.actions.nightly_rolls import NightlyInputs, read_nights
from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.durations import DAY, HOUR, LONGEST, format_duration, format_spoken
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import MAX_SKIP_YEARS, Flag, Ref, Step
from tracker.engine.base.wording import listed
from tracker.engine.forms.blocks import Option, Text
from tracker.engine.forms.form import Form
from tracker.engine.model.campaign import Outsider
from tracker.engine.model.inputs import FixedDuration, Inputs, Time
from tracker.engine.model.journal import stamp
from tracker.engine.simulation import work as working
from tracker.engine.simulation.captions import prompt_line, work_line
from tracker.engine.simulation.clock import next_event
from tracker.engine.simulation.conditions.party_ticks import ticking_now
from tracker.engine.simulation.conditions.questions import averaging
from tracker.engine.simulation.downtime import Nights
from tracker.engine.simulation.secret_rests import book_rests
from tracker.engine.simulation.skips import Skip, recall_skip, run_skip, work_ending_at
from tracker.engine.views import open_effects


class Advance(open_effects.Clearing, NightlyInputs):
    by: FixedDuration | None = None
    to: Time | None = None
    next_event: Flag = False
    until_fit: Flag = False
    """Rest until nobody who is present can gain more from it."""
    as_forecast: Flag = False
    """Rest as the forecast supposes. Unlike `rest`, that may begin a long rest which outlasts the skip."""
    rest: Flag = False
    """Book the party's rests for the time that is skipped."""
    away_rest: Flag = False
    """Book rests for those who are away. Those who stayed behind to rest are always booked."""
    march: Flag = False
    """Break camp first. The party's only rest is then each night's sleep."""
    average: Flag = False
    """Conditions take the average of their dice, and do not stop the clock for them."""
    end_fight: Ending | None = None
    """End the fight first."""


class Interrupt(Inputs):
    who: Ref
    work: Ref | None = None


def advance(state: WorkingCampaign, step: Advance) -> None:
    if state.prompts:
        raise Refusal(f"The clock waits for your answer. {prompt_line(state, state.prompts[0])}")
    _refuse_mixed_ways(step)
    started, earlier = state.now, recall_skip(state)
    target = _earlier_heading(state, earlier)
    if target is None and not step.until_fit:
        target = _target(state, step)
    work = None if target is None else work_ending_at(state, target)
    open_effects.clear(state, step.clear)
    if step.end_fight:
        end_fight(state, step.end_fight)
    fight = state.fight
    if step.march:
        camp.call_everything_off(state, state.present())
    nights, run = read_nights(state, step), None
    if target is None or step.until_fit or step.as_forecast:
        away_too = step.away_rest or step.as_forecast
        target, run = until_fit.start(state, nights, target, to_the_end=step.until_fit, away_too=away_too)
    else:
        _book_rests(state, step, nights, target)
    with averaging(state, wanted=step.average):
        if run_skip(state, target, earlier, work, run):
            state.stopped_short_of = target
    # Where the clock stopped could give a secret's timer away.
    if fight and state.fight and state.fight.round == fight.round + 1:
        state.log(f"Round {state.fight.round} begins.", private=True)
    else:
        lead = (
            "The party marches for"
            if step.march
            else "The party rests for"
            if step.until_fit
            else "The clock moves on by"
        )
        passed = state.now - started
        state.log(f"{lead} {format_spoken(passed)}.", private=True)


def _book_rests(state: WorkingCampaign, step: Advance, nights: Nights, target: int) -> None:
    if step.rest:
        book_rests(state, lambda known: nights.tended(camp.party_rests(known, target, marching=step.march)))
    whereabouts = ("resting", "away") if step.away_rest else ("resting",)
    book_rests(state, lambda known: camp.rests_elsewhere(known, target, whereabouts))
    nights.enter_hits(state, target)


def going_on(stopped: Step, heading: str) -> Step:
    """The step that resumes a skip which a prompt stopped on its way to that time."""
    resting: Step = {
        key: stopped[key]
        for key in ("rest", "as_forecast", "hits", "caregivers", "average")
        if key in stopped
    }
    return {
        "do": "advance",
        **resting,
        **({"until_fit": True} if stopped.get("until_fit") else {"to": heading}),
    }


def _earlier_heading(state: WorkingCampaign, earlier: Skip | None) -> int | None:
    """When the eraser replays a skip, where it was heading before, if that still holds."""
    if earlier and earlier.is_unchanged(state):
        return earlier.heading
    if earlier and earlier.work and earlier.work in state.work:
        return state.work[earlier.work].last_end
    return None


def _refuse_mixed_ways(step: Advance) -> None:
    ways = (step.by is not None) + (step.to is not None) + step.next_event + step.until_fit
    if ways != 1:
        raise Refusal("Say how long to skip, or until when.", "by", "nonsense" if ways else "missing")
    if step.march and (step.until_fit or step.as_forecast):
        raise Refusal("A march has only each night's sleep. Say how long it takes.", "march")
    if step.caregivers and not (step.rest or step.until_fit or step.as_forecast):
        raise Refusal("Caregivers tend those who rest, and this skip books no rest.", "caregivers")


def _target(state: WorkingCampaign, step: Advance) -> int:
    _refuse_mixed_ways(step)
    target = next_event(state) if step.next_event else step.to if step.by is None else state.now + step.by
    if target is None:
        raise Refusal(_nothing_to_skip_to(state), "next_event")
    if target < state.now:
        raise Refusal(f"{stamp(target)} has passed, and the clock only runs forward. Undo goes back.", "to")
    if target - state.now > LONGEST:
        raise Refusal(f"That is over the limit of {MAX_SKIP_YEARS:,} years for one skip.", "to")
    return target


def _nothing_to_skip_to(state: WorkingCampaign) -> str:
    going_on = listed(ticking_now(state), most=4)
    if not going_on:
        return "Nothing is due to happen."
    return f"Only the ticks of {going_on} lie ahead. Say how long to skip."


def advance_form(form: Form, state: WorkingCampaign) -> None:
    if form.get("until_fit") is True:
        until_fit.lay_out(form, state)
        return
    marching = form.get("march") is True
    form.title = form.act = "March" if marching else "Advance"
    if marching:
        form.fixed("march", True)
    ways = (Option("by", "for" if marching else "by"), Option("to", "until"))
    way = form.choice("_way", "How", ways, "to" if form.get("to") else "by")
    if way.value == "by":
        field = form.duration("by", "Length", required=True, hint="3d, 2h 30m", never_rolled=True)
    else:
        field = form.text(
            "to", "Time", kind="time", required=True, width=24, hint=state.when(state.now + DAY)
        )
    try:
        target = _target(state, state.read(Advance, form.step))
    except Refusal:
        target = None
    lead = "Break camp and march" if marching else "Move the clock on"
    if way.value == "to" and form.get("_page"):
        from tracker.engine.actions.day_picking import show_page

        form.say(lead, way, field)
        show_page(form, state, state.now if target is None else target)
    else:
        opened = {"_page": True, "_way": "to", "to": state.calendar.show(target or state.now + DAY)}
        pick = form.button("Pick a day", lambda: opened, key="Alt+D")
        form.say(lead, way, field, aside=pick._replace(tab_stop=way.value == "to"))
    if target is None:
        return
    until = f", to {state.calendar.about(target, state.now, dated=True)}" if state.has_clock else ""
    form.say(Text(f"That is {format_spoken(target - state.now)}{until}.", "muted"))
    form.act = f"{'March' if marching else 'Skip'} {format_duration(target - state.now)}"
    if form.get("as_forecast") is True or form.get("_forecast"):
        until_fit.offer_forecast_rests(form, state)
    elif target - state.now >= HOUR:
        camp.offer_rest(form, state, target, marching=marching)
    condition_answers.offer_average(form, state, target)
    if offer_to_end(form, state, target) or target - state.now >= open_effects.LONG_SKIP:
        open_effects.ask(form, state, state.present())


def interrupt(state: WorkingCampaign, step: Interrupt) -> None:
    person = state.helper(step.who, Outsider, "who")
    booked = [work for work in working.bookings(state, person.id) if step.work in (None, work.id)]
    if not booked:
        raise Refusal(f"{person.name} is not working or resting.", "who")
    working.interrupt(state, person.id, booked)


def interrupt_form(form: Form, state: WorkingCampaign) -> None:
    form.act = "Break it off"
    people = dict.fromkeys(
        person for work in state.work.values() for person in (*work.workers, *work.helpers)
    )
    field, person = phrases.pick(
        form, "who", "Character", [state.person(worker) for worker in people], "Nobody is at work."
    )
    theirs = (
        Option(work.id, work_line(state, work))
        for work in state.work.of(person.id)
        if person.id in work.workers
    )
    form.say(field, "breaks off", form.choice("work", "What", (Option(None, "everything"), *theirs)))


def nothing_to_interrupt(state: WorkingCampaign, sheet: Outsider) -> str:
    return "" if working.bookings(state, sheet.id) else f"{sheet.name} is not working or resting."
