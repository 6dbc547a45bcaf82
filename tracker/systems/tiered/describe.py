"""Describes a character for the window and for paper, and lists their facts for `status`."""

from collections.abc import Iterator

from tracker.engine.api.pool import FieldPool
from tracker.engine.base.durations import DAY, format_rounded
from tracker.engine.base.prose import format_in_words, in_letters
from tracker.engine.base.values import Json, Tone
from tracker.engine.base.wording import capitalised, counted, listed, signed
from tracker.engine.model.display import (
    Badge,
    Card,
    Description,
    Gauge,
    Need,
    Offer,
    Stage,
    Ticks,
    Timer,
    Urgency,
)
from tracker.engine.simulation.work import bookings
from tracker.systems.tiered.model import NEXT_TIER, TIERS, VITALITY, Injury, Sheet, WorkingCampaign
from tracker.systems.tiered.options import Tier
from tracker.systems.tiered.rules.heal import modifier_texts, skill_of
from tracker.systems.tiered.rules.injuries import name_of, whose_injury
from tracker.systems.tiered.rules.rest import unusual_start, vitality_of_full_rest

_MOST_STAGES = 5
_TONES: dict[Tier, Tone] = {"trivial": "muted", "harmful": "warning", "grave": "danger"}


def _gauge(sheet: Sheet, pool: FieldPool) -> Gauge:
    unhurt = sheet.number(pool.max_key)
    return pool.gauge(sheet, note=f"{unhurt} when unhurt" if pool.maximum(sheet) < unhurt else "")


def _reminder(state: WorkingCampaign, sheet: Sheet) -> str:
    options, gain = state.options, vitality_of_full_rest(state, sheet).value
    run = f"{in_letters(options.harmful_rests)} Full Rests in a row heal"
    sentences = (
        f"Any rest heals Trivial injuries; {run if options.harmful_rests > 1 else 'a Full Rest heals'} Harmful ones.",
        f"A Full Rest gives back {gain} Vitality." if gain else "",
        f"{in_letters(options.merge_at).title()} in a tier become one of the next.",
        f"An injury left untreated for {format_in_words(options.worsens_after)} gets worse.",
    )
    return " ".join(filter(None, sentences))


def _stats(state: WorkingCampaign, sheet: Sheet) -> str:
    skill = skill_of(state, sheet)
    level = () if sheet.modifiers("level") else (f"Level {skill.level}",)
    return " · ".join(
        (*level, *modifier_texts(sheet), f"Heal Threshold {skill.threshold}", f"Heals {skill.dice}")
    )


def describe(state: WorkingCampaign, sheet: Sheet) -> Description:
    worst_first = sorted(
        sheet.injuries, key=lambda injury: (-injury.rank, injury.treated, injury.week_ends or 0)
    )
    return Description(
        _need(state, sheet),
        tuple(_gauge(sheet, pool) for pool in sheet.pools),
        stats=_stats(state, sheet),
        penalty=f"{signed(sheet.penalty)} to Trait Checks" if sheet.penalty else "",
        badges=tuple(_badges(state, sheet)),
        injuries=tuple(_card(state, sheet, injury) for injury in worst_first),
        reminder=_reminder(state, sheet),
    )


def _badges(state: WorkingCampaign, sheet: Sheet) -> Iterator[Badge]:
    if sheet.unconscious:
        yield Badge("Unconscious", "danger")
    if not sheet.vitality:
        yield Badge("0 Vitality", "danger")
    for tier in reversed(TIERS):
        count = len(sheet.in_tier(tier))
        if tier == "grave" and count >= state.options.merge_at:
            yield Badge(f"{count} Grave: past the last tier", "danger")
        elif tier != "grave" and count >= state.options.merge_at - 1:
            yield Badge(f"{count} {tier.title()}: the next merges", "warning")
        elif count:
            yield Badge(f"{count} {tier.title()}", _TONES[tier], sums_up=True)


def _tend(sheet: Sheet, injury: Injury) -> Offer:
    step = {"do": "tend", "who": sheet.id, "injury": injury.id}
    if injury.tier == "grave" or injury.treated:
        return Offer("Tend as a professional", {**step, "professional": True})
    return Offer("Tend", step)


def _rest(state: WorkingCampaign, sheet: Sheet) -> Offer | None:
    """The rest that would heal all that rest can, unless one is booked."""
    if bookings(state, sheet.id):
        return None
    if harmful := sheet.in_tier("harmful"):
        nights = max(injury.rests_left(state.now, state.options) for injury in harmful)
        step = {"do": "full_rest", "who": [sheet.id], "nights": nights, **unusual_start(state, sheet)}
        return Offer(counted(nights, "Full Rest"), step)
    return Offer("Light Rest", {"do": "light_rest", "who": [sheet.id]}) if sheet.in_tier("trivial") else None


def _need(state: WorkingCampaign, sheet: Sheet) -> Need:
    running = sorted(
        ((injury.worsens_at, injury) for injury in sheet.injuries if injury.worsens_at is not None),
        key=lambda pair: (-pair[1].rank, pair[0]),
    )
    if running and running[0][1].tier == "grave":
        due, injury = running[0]
        alarm = f"{whose_injury(sheet, injury)} may cripple or kill {state.at(due)} without a professional."
        return Need(
            Urgency.DYING, f"Professional care for {name_of(injury)}", due, alarm, _tend(sheet, injury)
        )
    heal = Offer("Heal", {"do": "heal", "who": sheet.id})
    if not sheet.vitality and VITALITY.missing(sheet) and state.options.revive_at_zero:
        return Need(Urgency.NEEDS_CARE, "Heal to revive", offer=heal)
    if running and running[0][1].tier == "harmful":
        due, injury = running[0]
        return Need(Urgency.NEEDS_CARE, f"Tending for {name_of(injury)}", due, offer=_tend(sheet, injury))
    if rest := _rest(state, sheet):
        return Need(Urgency.MENDING, rest.label, running[0][0] if running else None, offer=rest)
    if grave := sheet.in_tier("grave"):
        return Need(
            Urgency.MENDING, f"Professional care for {name_of(grave[0])}", offer=_tend(sheet, grave[0])
        )
    if VITALITY.missing(sheet):
        return Need(Urgency.MENDING, "Heal", offer=heal)
    return Need(Urgency.MENDING if sheet.injuries else Urgency.WELL)


def _card(state: WorkingCampaign, sheet: Sheet, injury: Injury) -> Card:
    origin = (
        f"from {listed(injury.merged_from, most=5)}" if injury.merged_from else capitalised(injury.source)
    )
    subtitle = " · ".join(filter(None, (f"{injury.tier.title()} {signed(-injury.number)}", origin)))
    card = Card(injury.id, injury.name, subtitle, injury.effect)
    if injury.tier == "trivial":
        rest = Offer("Light Rest", {"do": "light_rest", "who": [sheet.id]})
        note = "Treated. Any rest heals it." if injury.treated else "Any rest heals it."
        card = card._replace(
            note=note, needs="Any rest", brief="any rest", offer=None if bookings(state, sheet.id) else rest
        )
    elif injury.tier == "harmful":
        card = _harmful(state, sheet, injury, card)
    else:
        card = card._replace(
            tone="warning" if injury.worsens_at is None else "danger",
            path=(
                Stage("Professional care", "done" if injury.treated else "now"),
                Stage("Healed when you say so", "now" if injury.treated else "later"),
            ),
            note="Rest will not heal it.",
            needs="Professional care",
            brief="cared for" if injury.treated else "untreated",
            offer=_tend(sheet, injury),
        )
    return _with_timer(state, injury, card)


def _treatment(injury: Injury) -> Stage:
    if not injury.treated:
        return Stage("Tend", "now")
    return Stage("Professional care" if injury.rests_saved else "Treated", "done")


def _harmful(state: WorkingCampaign, sheet: Sheet, injury: Injury, card: Card) -> Card:
    done, needed = injury.rests_at(state.now), injury.rests_needed(state.options)
    nights = (
        Stage(f"Rest {night + 1}", "done" if night < done else "now" if night == done else "later")
        for night in range(needed)
    )
    stages = tuple(nights) if needed <= _MOST_STAGES else (Stage(f"Rest {done + 1} of {needed}", "now"),)
    note = f"{min(done, needed)} of {counted(needed, 'Full Rest')}."
    if done and injury.rest_by is not None and not bookings(state, sheet.id):
        note += f" Start the next by {state.when(injury.rest_by)}."
    left = injury.rests_left(state.now, state.options)
    rests = counted(left, "Full Rest") + (" in a row" if left > 1 else "")
    return card._replace(
        tone="plain" if injury.treated else "warning",
        path=(_treatment(injury), *stages),
        note=note,
        needs=rests if injury.treated else f"Tending, and {rests}",
        brief=counted(left, "Full Rest") if injury.treated else "untreated",
        ticks=Ticks("Full Rests", done, done + left),
        offer=_rest(state, sheet) if injury.treated else _tend(sheet, injury),
    )


def _with_timer(state: WorkingCampaign, injury: Injury, card: Card) -> Card:
    if injury.worsens_at is None:
        return card
    left, when = max(injury.worsens_at - state.now, 0), state.when(injury.worsens_at)
    fate = f"{NEXT_TIER[injury.tier].title()} in" if injury.tier in NEXT_TIER else "May cripple or kill in"
    tone: Tone = _TONES[injury.tier] if injury.tier != "trivial" else "warning" if left <= DAY else "info"
    fraction = min(left / state.options.worsens_after, 1)
    timer = Timer(f"{fate} {format_rounded(left)}" if left else "Out of time", when, fraction, tone)
    if injury.tier == "grave":
        card = card._replace(brief=f"may kill in {format_rounded(left)}" if left else "out of time")
    elif injury.tier == "harmful" or left <= DAY:
        card = card._replace(brief=f"worsens in {format_rounded(left)}")
    return card._replace(timer=timer, when=f"by {when}")


def facts(state: WorkingCampaign, sheet: Sheet) -> dict[str, Json]:
    skill = skill_of(state, sheet)
    return {
        **{tier: len(sheet.in_tier(tier)) for tier in TIERS},
        "penalty": sheet.penalty,
        "level": skill.level,
        "exp": skill.exp,
        "threshold": skill.threshold,
        "healing_dice": str(skill.dice),
        "unconscious": sheet.unconscious,
        "injuries": [
            {
                "id": injury.id,
                "name": injury.name,
                "tier": injury.tier,
                "source": injury.source,
                "merged_from": list(injury.merged_from),
                "treated": injury.treated,
                "rests": injury.rests_at(state.now),
                "rests_needed": injury.rests_needed(state.options) if injury.tier == "harmful" else None,
                "worsens_at": state.timer_fact(sheet, injury.worsens_at),
            }
            for injury in sheet.injuries
        ],
    }
