"""What days of rest heal. `recovery_phases` lists the phases of a recovery, and all else here is derived from it."""

from collections.abc import Iterable, Iterator
from itertools import accumulate
from math import ceil
from typing import NamedTuple, TypeAlias

from tracker.systems.bedrest.model import Sheet, TreatmentState, Wound
from tracker.systems.bedrest.options import BY_END, Options

_MINOR_ORDER: tuple[TreatmentState, ...] = ("untreated", "treated", "total")


class MinorPhase(NamedTuple):
    """The days in which minor injuries with the same treatment heal together."""

    wounds: list[Wound]
    period: int
    """The days of rest that each `payout` takes."""
    payout: int
    """The minor HP that heal at a time, counted in halves."""
    banked: int
    """Days already rested toward the next payout."""
    counts_toward_status: bool
    gone_after: list[int]
    """For each wound, the days from the start of this phase until its minor HP have healed."""

    @property
    def days(self) -> int:
        return self.gone_after[-1]


class LevelPhase(NamedTuple):
    """The days in which one wound's levels heal."""

    wound: Wound
    period: int
    """Days for each level."""
    banked: int
    """Days already rested toward its first level when this phase starts."""
    days: int
    """Days from the start of this phase until the wound has healed."""

    @property
    def wounds(self) -> list[Wound]:
        return [self.wound]

    @property
    def gone_after(self) -> list[int]:
        return [self.days]


Phase: TypeAlias = MinorPhase | LevelPhase


def care_days(care: TreatmentState, options: Options) -> int:
    """What its treatment adds to each level of a wound."""
    return {"untreated": options.untreated_days, "treated": 0, "total": -options.total_days}[care]


def level_days(wound: Wound, feat_days: int, options: Options) -> int:
    days = options.level_days + care_days(wound.care, options) - wound.magic - feat_days
    return max(days, options.least_days)


def _days_to_a_payout(care: TreatmentState, options: Options) -> int:
    if options.minor_rule == "by_end":
        return options.minor_every + (options.minor_untreated_days if care == "untreated" else 0)
    change = {"untreated": options.flat_untreated_days, "treated": 0, "total": -options.flat_total_days}[care]
    return max(options.flat_days + change, 1)


def _halves_paid(sheet: Sheet, options: Options) -> int:
    """Ruling: half an HP at the least, however low End falls, so that rest always comes to an end."""
    return max(BY_END.parts(options.minor_heals, sheet.number, 2), 1)


def _level_order(wounds: Iterable[Wound]) -> list[Wound]:
    """The wounds that have levels, as they will heal: the untreated first, and otherwise the oldest."""
    with_levels = (wound for wound in wounds if wound.levels)
    return sorted(with_levels, key=lambda wound: (wound.care != "untreated", wound.at))


def recovery_phases(sheet: Sheet, options: Options) -> Iterator[Phase]:
    """The phases of rest that lead back to health, in order: minor injuries, then levels."""
    oldest_first = sorted(sheet.injuries, key=lambda wound: wound.at)
    with_levels = _level_order(sheet.injuries)
    next_level_is_total = bool(with_levels) and with_levels[0].care == "total"
    banked, feat_days = sheet.days_rested, sheet.number("feat_days")
    fewest = 1  # the first phase takes a day even if it is overdue, or a rest would never reach its end

    for care in _MINOR_ORDER if sheet.minor else ():
        if wounds := [wound for wound in oldest_first if wound.minor and wound.care == care]:
            phase = _minor_phase(wounds, sheet, options, counts=care == "total" and next_level_is_total)
            yield phase
            banked += phase.days if phase.counts_toward_status else 0
            fewest = 0

    for wound in with_levels:
        period = level_days(wound, feat_days, options)
        needed = wound.levels * period
        days = max(needed - banked, fewest)
        yield LevelPhase(wound, period, banked, days)
        banked, fewest = banked + days - needed, 0


def _minor_phase(wounds: list[Wound], sheet: Sheet, options: Options, *, counts: bool) -> MinorPhase:
    owed = list(accumulate(wound.minor_halves for wound in wounds))
    period = _days_to_a_payout(wounds[0].care, options)
    payout = _halves_paid(sheet, options) if options.minor_rule == "by_end" else owed[-1]
    banked = max(wound.minor_days for wound in wounds)
    gone_after = [max(ceil(halves / payout) * period - banked, 1) for halves in owed]
    return MinorPhase(wounds, period, payout, banked, counts, gone_after)


def days_left(sheet: Sheet, options: Options) -> int:
    """Whole days of rest until healthy, as things stand."""
    return sum(phase.days for phase in recovery_phases(sheet, options))


def days_to_milestone(sheet: Sheet, options: Options) -> int | None:
    """Days of rest until a wound's minor HP are gone or a level is gained. None for the healthy."""
    first = next(recovery_phases(sheet, options), None)
    if first is None:
        return None
    return first.gone_after[0] if isinstance(first, MinorPhase) else max(first.period - first.banked, 1)


def days_at_this_pace(sheet: Sheet, options: Options) -> int | None:
    """The days that can be credited in one go. Healing a wound that modifies a number may change the pace."""
    days = 0
    for phase in recovery_phases(sheet, options):
        if any(wound.modifies for wound in phase.wounds):
            break
        days += phase.days
    return days or days_to_milestone(sheet, options)


def rested(sheet: Sheet, options: Options, days: int, now: int) -> Sheet:
    """The sheet after one or more whole days of rest. Wounds that are gone move to its history."""
    wounds = {
        wound.id: wound.replace(days_rested=0) if wound.days_rested else wound for wound in sheet.injuries
    }
    banked = sheet.days_rested
    for phase in recovery_phases(sheet, options):
        spent = min(days, phase.days)
        days -= spent
        if isinstance(phase, MinorPhase):
            wounds |= _minor_hp_healed(phase, spent, wounds) if spent else {}
            banked += spent if phase.counts_toward_status else 0
        else:
            wound = wounds[phase.wound.id]
            gained = min((banked + spent) // phase.period, wound.levels)
            banked += spent - gained * phase.period
            wounds[wound.id] = wound.replace(levels=wound.levels - gained)
        if spent < phase.days:
            break
    return with_wounds_replaced(sheet, wounds, banked, now)


def with_due_healing(sheet: Sheet, options: Options, now: int) -> Sheet:
    """Heal whatever the days already rested are enough for. Returns the same object if nothing heals."""
    if not any(wound.days_rested or wound.minor_days for wound in sheet.injuries):
        return sheet
    unpaid = {wound.id: wound.replace(days_rested=0) for wound in sheet.injuries}
    wounds, banked, scratched = dict(unpaid), sheet.days_rested, sheet.minor
    for phase in recovery_phases(sheet, options):
        if isinstance(phase, LevelPhase):
            wound = wounds[phase.wound.id]
            gained = min(banked // phase.period, wound.levels)
            if not gained or scratched:
                break
            banked -= gained * phase.period
            wounds[wound.id] = wound.replace(levels=wound.levels - gained)
            if gained < wound.levels:
                break
        elif phase.banked >= phase.period:
            wounds |= _minor_hp_healed(phase, 0, wounds)
            scratched = sum(wound.minor for wound in wounds.values())
    return sheet if wounds == unpaid else with_wounds_replaced(sheet, wounds, banked, now)


def with_wounds_replaced(sheet: Sheet, wounds: dict[str, Wound], banked: int, now: int) -> Sheet:
    """Replace the sheet's wounds. Those with nothing left to heal move to its history."""
    still_open = tuple(wound for wound in wounds.values() if wound.levels or wound.minor)
    gone = (_as_history(wound, now) for wound in wounds.values() if not wound.levels and not wound.minor)
    return with_days_rested(sheet.replace(injuries=still_open, healed=(*sheet.healed, *gone)), banked)


def with_days_rested(sheet: Sheet, days: int) -> Sheet:
    """Set the days rested toward the next level. They are stored on the wound that will heal first."""
    if days == sheet.days_rested:
        return sheet
    holder = next(iter(_level_order(sheet.injuries)), None)
    return sheet.replace(
        injuries=tuple(wound.replace(days_rested=days if wound is holder else 0) for wound in sheet.injuries)
    )


def _minor_hp_healed(phase: MinorPhase, days: int, wounds: dict[str, Wound]) -> dict[str, Wound]:
    """The phase's wounds after that many days. The oldest heal first, and any surplus is lost."""
    payouts, banked = divmod(phase.banked + days, phase.period)
    halves, mended = payouts * phase.payout, {}
    for wound in phase.wounds:
        left = max(wound.minor_halves - halves, 0)
        halves -= wound.minor_halves - left
        mended[wound.id] = wounds[wound.id].replace(
            minor=(left + 1) // 2, half_healed=left % 2 == 1, minor_days=banked if left else 0
        )
    return mended


def _as_history(wound: Wound, now: int) -> Wound:
    """History keeps a wound as it was suffered, which is also how a correction brings it back."""
    minor = wound.first_minor if wound.first_levels else max(wound.first_minor, 1)
    return wound.replace(levels=wound.first_levels, minor=minor, healed_at=now)


def with_healing_restarted(sheet: Sheet, keep: int = 0) -> Sheet:
    """Lose the days rested toward the next level and the next minor HP, except for `keep` of them."""
    wounds, level_days_kept = [], keep
    for wound in sheet.injuries:
        kept = min(wound.days_rested, level_days_kept)
        level_days_kept -= kept
        wounds.append(wound.replace(days_rested=kept, minor_days=min(wound.minor_days, keep)))
    return sheet.replace(injuries=tuple(wounds))
