"""Wounds and days in the game's own words, for the journal and the window alike."""

from collections.abc import Sequence

from tracker.engine.base.breakdown import Breakdown
from tracker.engine.base.wording import counted
from tracker.engine.model.campaign import Named
from tracker.engine.model.journal import Line, because, moved
from tracker.systems.bedrest.model import RESULTS, Sheet, WorkingCampaign, Wound
from tracker.systems.bedrest.options import Options
from tracker.systems.bedrest.rules.recovery import care_days, days_left, level_days, with_due_healing

COMPLICATIONS = "An untreated wound may bring complications."


def level_sums(sheet: Sheet, options: Options) -> dict[str, str]:
    """For each wound that has levels, by its id: `A level takes 12 days: 10, +5 for no treatment, −3 for magic.`"""
    feats = [("feats", sheet.feat_days), *sheet.modifiers("feat_days")]
    return {wound.id: _level_sum(wound, feats, options) for wound in sheet.injuries if wound.levels}


def _level_sum(wound: Wound, feats: Sequence[tuple[str, int]], options: Options) -> str:
    care = "no treatment" if wound.care == "untreated" else f"a {RESULTS['total']}"
    terms = [
        (care, care_days(wound.care, options)),
        ("magic", -wound.magic),
        *((why, -off) for why, off in feats),
    ]
    breakdown, days = (
        Breakdown(options.level_days, tuple(terms)),
        level_days(wound, sum(off for _, off in feats), options),
    )
    takes = f"A level takes {counted(days, 'day')}{', the least it can' if breakdown.total < days else ''}"
    return f"{takes}: {breakdown.working}." if breakdown.working else f"{takes}."


def level_arithmetic(state: WorkingCampaign, sheet: Sheet, wounds: Sequence[Wound]) -> list[Line | None]:
    sums = level_sums(sheet, state.options)
    return [because(text) for text in dict.fromkeys(sums.get(wound.id, "") for wound in wounds)]


def status_moved(options: Options, before: Sheet, after: Sheet) -> Line | None:
    """`Wounded → Hurt (1 level to go)`, or nothing if no level was lost or gained."""
    if before.levels == after.levels:
        return None
    was, now = options.status(before.levels), options.status(after.levels)
    change = f"Still {now}" if was == now else f"{was} → {now}"
    levels = counted(after.levels, "level")
    if after.levels > before.levels:
        return ("danger", f"{change} ({levels} in all)")
    return ("good", f"{change} ({levels} to go)" if after.levels else change)


def changes(state: WorkingCampaign, before: Sheet, after: Sheet) -> list[Line | None]:
    """Journal lines for the changes in status, minor HP and days of rest left."""
    left = days_left(with_due_healing(after, state.options, state.now), state.options)
    return [
        status_moved(state.options, before, after),
        moved("Minor HP", before.minor, after.minor, up_is_good=False),
        moved("Days of rest left", days_left(before, state.options), left, up_is_good=False),
    ]


def sheet_and_wounds(sheet: Sheet) -> list[Named]:
    """The `about` of a journal entry that gives a status or a total. Any of these may be a secret that it reveals."""
    return [sheet, *sheet.injuries, *(modifier for modifier in sheet.modifying if modifier.modifies)]
