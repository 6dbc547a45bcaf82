"""The forecast in the GM's words: both dates, what they suppose, and what would be sooner."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.wording import listed
from tracker.engine.model.campaign import Character
from tracker.engine.model.display import Urgency
from tracker.engine.simulation.downtime import is_unwell, lacks_points
from tracker.engine.views.character_view import CharacterView
from tracker.engine.views.forecast import Forecast, fit_again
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
        return _clauses(["every treatment succeeds", *(text for text in wordings if text not in hopes)])
    return _clauses(list(wordings))


def _clauses(texts: list[str]) -> str:
    """`they rest each night and take a Light Rest`: what they do is said together."""
    deeds = [text.removeprefix("they ") for text in texts if text.startswith("they ")]
    others = [text for text in texts if not text.startswith("they ")]
    if len(deeds) < 2:
        return listed(texts, most=4)
    return listed([*others, f"they {listed(deeds, most=3)}"], most=4)


def _is_known(ahead: Forecast) -> bool:
    return ahead.at is not None or bool(ahead.after)


def _lacks(state: WorkingCampaign, character: CharacterView) -> dict[str, int]:
    """What each pool lacks, by its label. A gauge that reads in words is not counted in points."""
    gauges = character.description.gauges if lacks_points(state, character.sheet) else ()
    short = (gauge for gauge in gauges if gauge.value < gauge.maximum and not gauge.reading)
    return {gauge.label: gauge.maximum - gauge.value for gauge in short}


def _shortfall(state: WorkingCampaign, character: CharacterView) -> str:
    """`19 Health and 2 SP`."""
    return listed(f"{amount} {label}" for label, amount in _lacks(state, character).items())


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
    return f"{sheet.name} waits for {ahead.full.waits_for or 'healing'}"


def outlook(state: WorkingCampaign, character: CharacterView, ahead: Prognosis) -> str:
    """One character's dates, for their sheet. Empty for the dead and the unhurt."""
    sheet, full = character.sheet, ahead.full
    if sheet.dead or sheet.foe or not _lacks(state, character):
        return fit_again(state, ahead.fit)
    regained = "still to regain"
    if full.after:
        regained = f"back after {full.after}"
    elif full.at is not None and state.has_clock:
        conditions = listed((text for text in full.assumes if text not in ahead.fit.assumes), most=3)
        regained = f"back {_on(state, full.at)}{conditions and f', if {conditions}'}"
    return f"{fit_again(state, ahead.fit)} {_shortfall(state, character)} {regained}.".lstrip()


def party_outlook(state: WorkingCampaign, party: Sequence[Patient], after: str = "") -> Outlook:
    """How long those who are present must rest. In a game with no clock, `after` is the beats that it takes."""
    unwell = [(view, ahead) for view, ahead in party if view.sheet.present and is_unwell(state, view.sheet)]
    injured = [(view, ahead) for view, ahead in unwell if state.system.forecast.fit_goal.unmet(view.sheet)]
    drained = [
        (view, ahead) for view, ahead in unwell if lacks_points(state, view.sheet) or ahead.ready != ahead.fit
    ]
    dated = [
        (view, ahead) for view, ahead in injured if ahead.fit.at is not None or (after and ahead.fit.after)
    ]
    filling = [(view, ahead) for view, ahead in drained if state.has_clock and ahead.full.at is not None]
    undated = _left_out(injured, dated)
    left = _left_to_regain(state, [view for view in _left_out(drained, filling) if view not in undated])
    when, earlier = _dates(state, dated, filling) if state.has_clock else (after if dated else "", "")
    who = "The others are fit" if undated else "Everyone is fit"
    if left and not undated:
        who = "Everyone is healed" if dated else "Rest has done its work"
    conditions = supposing(ahead for _, ahead in (*dated, *filling))
    hopeful = not all(ahead.fit.certain for _, ahead in dated)
    sentences = (
        undated and f"No date yet for {listed((view.sheet.name for view in undated), most=4)}.",
        when and f"{who} {when}.",
        earlier,
        when and conditions and f"{'At best, if' if hopeful else 'If'} {conditions}.",
        left,
        _sooner(state, injured),
    )
    headline, *detail = [sentence for sentence in sentences if isinstance(sentence, str) and sentence] or [
        "Everyone is fit"
    ]
    return Outlook(headline.removesuffix("."), " ".join(detail))


def _left_out(everyone: Sequence[Patient], some: Sequence[Patient]) -> list[CharacterView]:
    chosen = {view.sheet.id for view, _ in some}
    return [view for view, _ in everyone if view.sheet.id not in chosen]


def _dates(state: WorkingCampaign, injured: Sequence[Patient], drained: Sequence[Patient]) -> tuple[str, str]:
    """The later of the two dates, and a sentence that names the earlier if it reads differently."""
    healed = max((ahead.fit.at for _, ahead in injured if ahead.fit.at is not None), default=None)
    full = max((ahead.full.at for _, ahead in drained if ahead.full.at is not None), default=None)
    if healed is None or full is None or _on(state, healed) == _on(state, full):
        only = full if healed is None else healed
        return "" if only is None else _on(state, only), ""
    labels = list(dict.fromkeys(label for view, _ in drained for label in _lacks(state, view)))
    pools = labels[0] if len(labels) == 1 else "pools"
    if healed > full:
        return _on(state, healed), f"Full {pools} {_on(state, full)}."
    return _on(state, full), f"Injuries healed {_on(state, healed)}."


def _left_to_regain(state: WorkingCampaign, characters: Sequence[CharacterView]) -> str:
    """Who lacks points of the main pool that rest will not bring back."""
    for pool in state.system.sheets.pools[:1]:
        low = [view.sheet for view in characters if pool.label in _lacks(state, view)]
        if low:
            lacks = "have" if low[1:] else f"has {pool.missing(low[0])}"
            return f"{listed((sheet.name for sheet in low), most=4)} {lacks} {pool.label} to regain."
    return ""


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
