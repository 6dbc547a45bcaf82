"""Wounds and days in the game's own words, for the journal and the window alike."""

from collections.abc import Sequence

from tracker.engine.campaign import Named
from tracker.engine.journal import Line, because, moved
from tracker.engine.wording import counted, listed
from tracker.systems.bedrest.model import RESULTS, Game, Sheet, Wound
from tracker.systems.bedrest.options import Options
from tracker.systems.bedrest.rules.recovery import CARE_DAYS, LEVEL_DAYS, days_left, level_days, paid_up

COMPLICATIONS = "An untreated wound may bring complications."


def severity(levels: int, minor: int) -> str:
    """`2 levels and 3 minor HP`."""
    parts = (counted(levels, "level") if levels else "", f"{minor} minor HP" if minor else "")
    return listed(filter(None, parts))


def level_sum(wound: Wound, sheet: Sheet) -> str:
    """`A level takes 10 + 5 untreated − 3 magic = 12 days.`"""
    care = "untreated" if wound.care == "untreated" else RESULTS["total"]
    terms = ((CARE_DAYS[wound.care], care), (-wound.magic, "magic"), (-sheet.feat_days, "feats"))
    changes = "".join(f" {'+' if days > 0 else '−'} {abs(days)} {why}" for days, why in terms if days)
    days = level_days(wound, sheet)
    if not changes:
        return f"A level takes {days} days."
    if LEVEL_DAYS + sum(change for change, _ in terms) < days:
        return f"A level takes {LEVEL_DAYS}{changes}, but never less than {days} days."
    return f"A level takes {LEVEL_DAYS}{changes} = {days} days."


def level_sums(sheet: Sheet, wounds: Sequence[Wound]) -> list[Line | None]:
    sums = dict.fromkeys(level_sum(wound, sheet) for wound in wounds if wound.levels)
    return [because(text) for text in sums]


def status_moved(options: Options, before: Sheet, after: Sheet) -> Line | None:
    """`Wounded → Hurt (1 level to go)`, or nothing if no level was lost or gained."""
    if before.levels == after.levels:
        return None
    change = f"{options.status(before.levels)} → {options.status(after.levels)}"
    levels = counted(after.levels, "level")
    if after.levels > before.levels:
        return ("danger", f"{change} ({levels} in all)")
    return ("good", f"{change} ({levels} to go)" if after.levels else change)


def changes(game: Game, before: Sheet, after: Sheet) -> list[Line | None]:
    """What became of a character's status, minor injuries and days of rest left."""
    rule = game.options.minor_rule
    left = days_left(paid_up(after, rule, game.now), rule)
    return [
        status_moved(game.options, before, after),
        moved("Minor HP", before.minor, after.minor, up_is_good=False),
        moved("Days of rest left", days_left(before, rule), left, up_is_good=False),
    ]


def with_wounds(sheet: Sheet) -> list[Named]:
    """Whom and what a journal entry concerns if it gives a status or a total, to which every wound adds."""
    return [sheet, *sheet.injuries]
