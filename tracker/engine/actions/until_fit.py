"""Resting until the party is fit, or as far towards that as a skip goes."""

from collections.abc import Callable, Mapping

from tracker.engine.actions.condition_answers import offer_average
from tracker.engine.actions.fight.ending import offer_to_end
from tracker.engine.actions.nightly_rolls import ask_for_hits
from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.durations import DAY, LONGEST
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.wording import listed
from tracker.engine.forms.blocks import Text
from tracker.engine.forms.form import Form
from tracker.engine.simulation.downtime import Nights, is_unwell
from tracker.engine.simulation.play import apply
from tracker.engine.views import open_effects
from tracker.engine.views.outlook import still_needed
from tracker.engine.views.prognosis import USUAL_HITS, Prognosis, plan_downtime, prognosis

TITLE = "Rest until fit"


def start(
    state: WorkingCampaign, nights: Nights, target: int | None, *, to_the_end: bool, away_too: bool
) -> tuple[int, Callable[[int], None]]:
    """Return where the skip is heading, and the function that runs it. With no `target`, that is the fit date."""
    if not state.has_clock:
        raise Refusal(f"{state.system.info.title} has no clock, so nobody heals by waiting.", "until_fit")
    whereabouts = ("present", "resting", "away") if away_too else ("present", "resting")
    prognoses = _prognoses(state, nights, whereabouts)
    if target is None:
        target = _fit_date(state, prognoses, nights)
    until = (
        target if to_the_end else max((ahead.at or state.now for ahead in prognoses.values()), default=target)
    )
    downtime = plan_downtime(state, prognoses, until, nights, hopeful=False)

    def run(limit: int) -> None:
        nights.enter_hits(state, limit)
        downtime.run_to(limit)
        if not (to_the_end and state.prompts):
            downtime.without_later_rests(state)

    return target, run


def _prognoses(state: WorkingCampaign, nights: Nights, whereabouts: tuple[str, ...]) -> dict[str, Prognosis]:
    return {
        sheet.id: prognosis(state, sheet, nights.hits.get(sheet.id, USUAL_HITS))
        for sheet in state.party.values()
        if sheet.presence in whereabouts and not (sheet.dead or sheet.foe)
    }


def _fit_date(state: WorkingCampaign, prognoses: Mapping[str, Prognosis], nights: Nights) -> int:
    dates = []
    for sheet in (sheet for sheet in state.present() if is_unwell(state, sheet)):
        ahead = prognoses[sheet.id]
        dates.append(ahead.by_rest.last_gain if sheet.id in nights.awake else ahead.rested_at)
    if (date := max((date for date in dates if date is not None), default=None)) is None:
        needs = [
            still_needed(state, sheet, prognoses[sheet.id])
            for sheet in state.present()
            if is_unwell(state, sheet)
        ]
        reason = (
            f"Rest can do no more. {listed(needs, most=4)}." if needs else "Everyone here is fit already."
        )
        raise Refusal(reason, "until_fit")
    return min(date, state.now + LONGEST)


def lay_out(form: Form, state: WorkingCampaign) -> None:
    """The dialog. The date comes last, since it depends on the Hits and on what is ended first."""
    form.title = form.act = TITLE
    form.fixed("until_fit", True)
    if not any(is_unwell(state, sheet) for sheet in state.present()):
        raise Refusal("Everyone here is fit already.")
    form.say("The party rests until nobody can gain more from it.")
    ask_for_hits(form, state)
    if any(sheet.presence == "away" and is_unwell(state, sheet) for sheet in state.party.values()):
        form.say(form.tick("away_rest", "Those who are away rest meanwhile", True))
    offer_average(form, state, state.now + LONGEST)
    offer_to_end(form, state, state.now + DAY)
    open_effects.ask(form, state, state.present())
    _show_the_date(form, state)


def _show_the_date(form: Form, state: WorkingCampaign) -> None:
    try:
        outcome = apply(state.system, state.campaign, [{"do": "advance", **form.step}])
    except Refusal:
        return
    date = outcome.stopped_short_of or outcome.campaign.now
    form.act = f"Rest until {state.day_when(date)}"
    form.say(
        Text(
            f"That is {state.length(date - state.now)}, to {state.calendar.about(date, state.now, dated=True)}.",
            "muted",
        )
    )


def offer_forecast_rests(form: Form, state: WorkingCampaign) -> None:
    """For a skip to a day that the timeline has shown."""
    form.values["_forecast"] = True  # so that the tick stays when it is cleared
    ask_for_hits(form, state)
    form.say(form.tick("as_forecast", "The party rests as the forecast supposes", True))
