"""Describes a character for the window and for paper, and lists their facts for `status`."""

from collections.abc import Iterator, Sequence

from tracker.engine.base.breakdown import Breakdown
from tracker.engine.base.durations import DAY
from tracker.engine.base.values import Json
from tracker.engine.base.wording import counted
from tracker.engine.model.display import (
    Badge,
    Card,
    Description,
    Gauge,
    Need,
    Offer,
    Section,
    Stage,
    Timer,
    Urgency,
)
from tracker.systems.bedrest.model import (
    Rest,
    Result,
    Sheet,
    TreatmentState,
    WorkingCampaign,
    Wound,
    rests_of,
    severity,
)
from tracker.systems.bedrest.rules.exertion import is_serious
from tracker.systems.bedrest.rules.recovery import LevelPhase, MinorPhase, Phase, days_left, recovery_phases
from tracker.systems.bedrest.slip import milestones, with_boxes
from tracker.systems.bedrest.wording import COMPLICATIONS, level_sums

_CARE: dict[TreatmentState, str] = {"untreated": "untreated", "treated": "treated", "total": "Total success"}
_CHECKS: dict[Result | None, Stage] = {
    None: Stage("Healing check", "now"),
    "failure": Stage("Check failed", "later"),
    "success": Stage("Treated", "done"),
    "total": Stage("Total success", "done"),
}


def status_shown(state: WorkingCampaign, sheet: Sheet) -> str:
    """The status for the party list: someone with only minor injuries is Scratched, not Healthy."""
    return "Scratched" if sheet.minor and not sheet.levels else state.options.status(sheet.levels)


def gauge(state: WorkingCampaign, sheet: Sheet, note: str = "") -> Gauge:
    levels, status = sheet.levels, status_shown(state, sheet)
    rungs = max(len(state.options.status_names), levels + 1)
    untreated = sum(wound.levels for wound in sheet.injuries if wound.care == "untreated")
    return Gauge("Status", rungs - levels, rungs, untreated, note, status, rolled=False, reading=status)


def describe(state: WorkingCampaign, sheet: Sheet) -> Description:
    phases = list(recovery_phases(sheet, state.options))
    rests = rests_of(state, sheet.id)
    under_way = next((rest for rest in rests if rest.begun), None)
    days = sum(phase.days for phase in phases)
    need = _need(sheet, days, booked=bool(rests))
    return Description(
        need,
        (gauge(state, sheet, f"{counted(days, 'day')} of rest left" if days else ""),),
        stats=_stats(sheet),
        badges=tuple(_badges(state, sheet, days)),
        injuries=tuple(_cards(state, sheet, phases, under_way)),
        sections=(_days_breakdown(sheet, phases),) if phases else (),
        reminder=_reminder(state, sheet),
    )


def _stats(sheet: Sheet) -> str:
    healing, feats = sheet.reckoning("healing"), sheet.reckoning("feat_days")
    stats = [f"End {sheet.reckoning('end')}", f"Healing {healing}" if healing != Breakdown(0) else ""]
    if sheet.modifiers("feat_days"):
        stats.append(f"Days off a level {feats}")
    elif sheet.feat_days:
        stats.append(f"Feats −{counted(sheet.feat_days, 'day')} a level")
    return " · ".join(filter(None, stats))


def _need(sheet: Sheet, days: int, *, booked: bool) -> Need:
    if sheet.unchecked:
        return Need(Urgency.NEEDS_CARE, "Healing check", offer=_check(sheet))
    if days and not booked:
        offer = Offer("Rest", {"do": "rest", "who": [sheet.id]})
        return Need(Urgency.MENDING, f"{counted(days, 'day')} of rest", offer=offer)
    return Need(Urgency.MENDING if days else Urgency.WELL)


def _check(sheet: Sheet) -> Offer:
    return Offer("Healing check", {"do": "treat", "who": sheet.id})


def _badges(state: WorkingCampaign, sheet: Sheet, days: int) -> Iterator[Badge]:
    if days:
        yield Badge(f"{counted(days, 'day')} to heal", "info", sums_up=True)
    if any(wound.care == "untreated" for wound in sheet.injuries):
        yield Badge("Untreated", "warning", sums_up=True)
    if is_serious(state, sheet):
        yield Badge("Serious", "danger")


def _reminder(state: WorkingCampaign, sheet: Sheet) -> str:
    setback = "running, fighting" if is_serious(state, sheet) else "extreme exertion"
    return (
        f"Tick each whole day of rest. Marching days do not count; {setback} or a wound restarts the level."
    )


def _days_breakdown(sheet: Sheet, phases: Sequence[Phase]) -> Section:
    """How the days of rest left are made up, in the order in which they will be rested."""
    path = tuple(
        Stage(f"{counted(phase.days, 'day')}: {_term(phase)}", "later" if place else "now")
        for place, phase in enumerate(phases)
    )
    card = Card("days", severity(sheet.levels, sheet.minor), path=path)
    return Section("How the days add up", (card,), sums_up=True)


def _term(phase: Phase) -> str:
    if isinstance(phase, MinorPhase):
        minor = sum(wound.minor for wound in phase.wounds)
        return f"{minor} minor HP, {_CARE[phase.wounds[0].care]}"
    banked = f" − {phase.banked} rested" if phase.banked else ""
    return f"{counted(phase.wound.levels, 'level')} × {phase.period}{banked}"


def _cards(
    state: WorkingCampaign, sheet: Sheet, phases: Sequence[Phase], rest: Rest | None
) -> Iterator[Card]:
    own_phases: dict[str, list[Phase]] = {wound.id: [] for wound in sheet.injuries}
    gone_after: dict[str, int] = {}
    elapsed = 0
    for phase in phases:
        for wound, days in zip(phase.wounds, phase.gone_after, strict=True):
            own_phases[wound.id].append(phase)
            gone_after[wound.id] = elapsed + days
        elapsed += phase.days
    earlier, last, reached = 0, "", milestones(state.options, sheet, phases)
    sums = level_sums(sheet, state.options)
    for wound in sorted(sheet.injuries, key=lambda wound: gone_after[wound.id]):
        days, progress = gone_after[wound.id], _progress(wound, own_phases[wound.id])
        card = _card(state, sheet, wound, own_phases[wound.id], phases[0], sums.get(wound.id, ""))
        if earlier:
            card = card._replace(note=f"{card.note} {last} heals first, in {counted(earlier, 'day')}.")
        yield with_boxes(_with_timer(state, card, days, progress, rest), reached, earlier, days, last)
        earlier, last = days, wound.name


def _with_timer(state: WorkingCampaign, card: Card, days: int, progress: float, rest: Rest | None) -> Card:
    """The card with the days of rest until its wound is gone, and the date if the rest under way covers them."""
    length = counted(days, "day")
    if rest is None or (heals_at := rest.counted_to + days * DAY) > rest.end:
        return card._replace(timer=Timer(length, "of rest to go", progress))
    when = state.when(heals_at)
    return card._replace(timer=Timer(f"{length} left", when, progress), when=f"heals {when}")


def _card(
    state: WorkingCampaign,
    sheet: Sheet,
    wound: Wound,
    own_phases: Sequence[Phase],
    first: Phase,
    level_sum: str,
) -> Card:
    path, notes = [_CHECKS[wound.treatment]], []
    for phase in own_phases:
        if isinstance(phase, MinorPhase):
            text, note = severity(0, wound.minor), _pace(state, phase)
        else:
            text, note = severity(wound.levels, 0), level_sum
        path.append(Stage(text, "now" if phase is first and wound.treatment else "later"))
        notes.append(note)
    if wound.treatment == "failure":
        notes.append(COMPLICATIONS)
    return Card(
        wound.id,
        wound.name,
        severity(wound.levels, wound.minor),
        wound.effect,
        "warning" if wound.care == "untreated" else "plain",
        tuple(path),
        note=" ".join(notes),
        offer=None if wound.treatment else _check(sheet),
        brief="" if wound.treatment else "untreated",
    )


def _pace(state: WorkingCampaign, phase: MinorPhase) -> str:
    also = ", and those days count toward status" if phase.counts_toward_status else ""
    if state.options.minor_rule == "flat":
        return f"Minor injuries heal in {counted(phase.period, 'day')}{also}."
    whole, half = divmod(phase.payout, 2)
    amount = f"{whole or ''}{'½' if half else ''}"
    often = {1: "a day", 3: "every third day"}.get(phase.period, f"every {phase.period} days")
    return f"{amount} minor HP {'heals' if phase.payout <= 2 else 'heal'} {often}{also}."


def _progress(wound: Wound, own_phases: Sequence[Phase]) -> float:
    """How much of the wound has healed: of its levels if it has any, or else of its minor HP."""
    last = own_phases[-1]
    if isinstance(last, LevelPhase):
        return max(1 - last.days / (max(wound.first_levels, wound.levels) * last.period), 0)
    return 1 - wound.minor / max(wound.first_minor, wound.minor)


def facts(state: WorkingCampaign, sheet: Sheet) -> dict[str, Json]:
    return {
        "levels": sheet.levels,
        "minor": sheet.minor,
        "rest_days_left": days_left(sheet, state.options),
        "status": state.options.status(sheet.levels),
        "serious": is_serious(state, sheet),
        "days_rested": sheet.days_rested,
        "end": sheet.number("end"),
        "feat_days": sheet.number("feat_days"),
        "wounds": [
            wound.model_dump(include={"id", "name", "levels", "minor", "treatment", "magic"})
            for wound in sheet.injuries
        ],
    }
