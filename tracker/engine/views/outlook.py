"""The forecast in the GM's words: both dates, what they suppose, and what would be sooner."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.wording import capitalised, listed
from tracker.engine.model.campaign import Character
from tracker.engine.model.display import Urgency
from tracker.engine.simulation.downtime import is_unwell, lacks_points
from tracker.engine.views.character_view import CharacterView
from tracker.engine.views.forecast import Forecast, fit_again, party_fit_again
from tracker.engine.views.prognosis import Prognosis

Patient = tuple[CharacterView, Prognosis]


class Outlook(NamedTuple):
    headline: str
    detail: str = ""
    """What the headline supposes, and what would be sooner."""


def supposing(prognoses: Iterable[Prognosis]) -> str:
    """What their forecasts suppose, to follow "if": `they rest each night and every treatment succeeds`."""
    courses = [
        part for ahead in prognoses for part in (ahead.injuries, ahead.pools) if _is_known(part.forecast)
    ]
    wordings = dict.fromkeys(text for part in courses for text in part.forecast.assumes)
    hopes = {
        assumption.wording for part in courses for _, assumption in part.assumed if assumption.hopeful
    } - {""}
    if len(hopes) > 1:
        return listed(["every treatment succeeds", *(text for text in wordings if text not in hopes)], most=4)
    return listed(wordings, most=4)


def _is_known(ahead: Forecast) -> bool:
    return ahead.at is not None or bool(ahead.after)


def _lacks(state: WorkingCampaign, sheet: Character) -> dict[str, int]:
    pools = (pool for pool in state.system.sheets.pools if pool.tracked(sheet))
    return {pool.label: pool.missing(sheet) for pool in pools if pool.missing(sheet) > 0}


def _shortfall(state: WorkingCampaign, sheet: Character) -> str:
    """`19 Health and 2 SP`."""
    return listed(f"{amount} {label}" for label, amount in _lacks(state, sheet).items())


def _on(state: WorkingCampaign, instant: int) -> str:
    return (
        "at once"
        if instant <= state.now
        else f"on {state.calendar.day_about(instant, state.now, dated=True)}"
    )


def still_needed(state: WorkingCampaign, sheet: Character, ahead: Prognosis) -> str:
    """Why rest cannot help that character: `Dov waits for surgery`."""
    need = state.system.sheets.describe(state, sheet).need
    if need.text and need.urgency <= Urgency.NEEDS_CARE:
        return f"{sheet.name} needs care ({need.text})"
    if state.system.forecast.fit_goal.unmet(sheet):
        return f"{sheet.name} waits for {ahead.fit.waits_for or ahead.fit.after or 'treatment'}"
    return f"{sheet.name} needs healing for {_shortfall(state, sheet)}"


def outlook(state: WorkingCampaign, character: CharacterView, ahead: Prognosis) -> str:
    """One character's dates, for their sheet. Empty for the dead and the unhurt."""
    sheet, full = character.sheet, ahead.full
    if sheet.dead or sheet.foe or not lacks_points(state, sheet):
        return fit_again(state, ahead.fit)
    regained = "still to regain"
    if full.after:
        regained = f"back after {full.after}"
    elif full.at is not None and state.has_clock:
        conditions = listed((text for text in full.assumes if text not in ahead.fit.assumes), most=3)
        regained = f"back {_on(state, full.at)}{conditions and f', if {conditions}'}"
    return f"{fit_again(state, ahead.fit)} {_shortfall(state, sheet)} {regained}.".lstrip()


def party_outlook(state: WorkingCampaign, party: Sequence[Patient]) -> Outlook:
    """How long those who are present must rest."""
    unwell = [(view, ahead) for view, ahead in party if view.sheet.present and is_unwell(state, view.sheet)]
    if not unwell:
        return Outlook("Everyone is fit")
    injured = [(view, ahead) for view, ahead in unwell if state.system.forecast.fit_goal.unmet(view.sheet)]
    drained = [(view, ahead) for view, ahead in unwell if lacks_points(state, view.sheet)]
    conditions = supposing(ahead for _, ahead in unwell)
    if not state.has_clock or any(ahead.fit.after for _, ahead in injured):
        dates = (
            party_fit_again(state, [(view.sheet, ahead.fit) for view, ahead in injured]) if injured else ""
        )
        sentences = [dates, conditions and dates and f"If {conditions}.", _left_to_regain(state, drained)]
    else:
        undated = listed((view.sheet.name for view, ahead in injured if ahead.fit.at is None), most=4)
        dates = _dates(
            state, injured, drained, everyone=not undated and all(ahead.full.at for _, ahead in drained)
        )
        hopeful = any(ahead.fit.at is not None and not ahead.fit.certain for _, ahead in injured)
        sentences = [
            dates,
            dates and conditions and f"{'At best, if' if hopeful else 'If'} {conditions}.",
            undated and f"No date yet for {undated}.",
            _left_to_regain(state, [(view, ahead) for view, ahead in drained if ahead.full.at is None]),
            _sooner(state, injured),
        ]
    headline, *detail = filter(None, sentences)
    return Outlook(headline.removesuffix("."), " ".join(detail))


def _dates(
    state: WorkingCampaign, injured: Sequence[Patient], drained: Sequence[Patient], *, everyone: bool
) -> str:
    healed = max((ahead.fit.at for _, ahead in injured if ahead.fit.at is not None), default=None)
    filling = [(view, ahead.full.at) for view, ahead in drained if ahead.full.at is not None]
    full = max((at for _, at in filling), default=None)
    dates = {_on(state, at) for at in (healed, full) if at is not None}
    if everyone and len(dates) == 1:
        return f"Everyone is fit {dates.pop()}"
    labels = list(dict.fromkeys(label for view, _ in filling for label in _lacks(state, view.sheet)))
    injuries = "injuries" if all(ahead.fit.at is not None for _, ahead in injured) else "other injuries"
    parts = (
        healed is not None and f"{injuries} are healed {_on(state, healed)}",
        full is not None and f"{'pools are' if labels[1:] else f'{labels[0]} is'} full {_on(state, full)}",
    )
    return capitalised(", and ".join(part for part in parts if part))


def _left_to_regain(state: WorkingCampaign, drained: Sequence[Patient]) -> str:
    sheets = [view.sheet for view, _ in drained]
    if len(sheets) < 2:
        return "".join(f"{sheet.name} has {_shortfall(state, sheet)} to regain." for sheet in sheets)
    labels = dict.fromkeys(label for sheet in sheets for label in _lacks(state, sheet))
    return f"{listed((sheet.name for sheet in sheets), most=4)} have {listed(labels, most=3)} to regain."


def _sooner(state: WorkingCampaign, injured: Sequence[Patient]) -> str:
    """The game's own hint, or else who would heal by rest alone and yet has a treatment to be tried."""
    resting = [view for view, ahead in injured if ahead.fit.certain and ahead.fit.assumes]
    if hint := resting and state.system.forecast.recovery_hint(state):
        return hint
    treatable = (
        f"{need.offer.label} for {view.sheet.name}"
        for view in resting
        if (need := view.description.need).offer and need.urgency == Urgency.NEEDS_CARE
        if need.offer.step["do"] not in state.system.rests
    )
    treatments = listed(treatable, most=2)
    return treatments and f"Could be sooner with {treatments}."
