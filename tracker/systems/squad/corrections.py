"""Keeping sheets consistent when they are added, corrected or loaded, and after every step."""

import re
from collections.abc import Iterator, Sequence
from itertools import count

from tracker.engine.api.pool import Revision
from tracker.engine.base.refusal import Refusal
from tracker.engine.model.inputs import InjuryEdit
from tracker.systems.squad.jobs import WeaponWork
from tracker.systems.squad.model import WorkingCampaign
from tracker.systems.squad.sheet import HITS, Armor, Bane, GearT, Sheet

_LONGEST_STEM = 16


class WoundEdit(Bane, InjuryEdit):
    pass


def revise(sheet: Sheet, revision: Revision) -> Sheet:
    revised = HITS.revised(sheet, revision)
    missing = revised.missing
    if "fresh" in revision.given and sheet.fresh > missing:
        raise Refusal(f"Fresh damage cannot be more than the {missing} HITS that are missing.", "fresh")
    # A roster may put zeros in the Medic columns of those who are not Medics.
    is_medic = sheet.medic and (sheet.medic.tier or sheet.medic.rank)
    return revised.replace(
        fresh=min(_still_fresh(sheet, revision), missing),
        medic=sheet.medic if is_medic else None,
        armor=tuple(_identified([_checked(armor) for armor in sheet.armor], f"{sheet.id}.a")),
        weapons=tuple(_identified(sheet.weapons, f"{sheet.id}.w")),
    )


def _still_fresh(sheet: Sheet, revision: Revision) -> int:
    """The fresh damage after a correction. HITS that it gives back come off the fresh damage first."""
    before = revision.before
    if not isinstance(before, Sheet) or "fresh" in revision.given:
        return sheet.fresh
    given_back = min(sheet.hits - before.hits, before.missing - sheet.missing)
    return max(sheet.fresh - max(given_back, 0), 0)


def _checked(armor: Armor) -> Armor:
    if len({kind.casefold() for kind in armor.dr}) < len(armor.dr):
        raise Refusal(f"{armor.name} lists a damage type twice.", "armor")
    for kind, lost in armor.lost.items():
        if kind not in armor.dr or lost > armor.dr[kind]:
            raise Refusal(f"{armor.name} cannot have lost more {kind} DR than it has.", "armor")
    return armor.replace(lost={kind: lost for kind, lost in armor.lost.items() if lost})


def _identified(gear: Sequence[GearT], prefix: str) -> Iterator[GearT]:
    """Give each piece of gear an id that starts with its owner's, and so is unique in the campaign.

    The id includes the gear's name, so booked jobs still find the gear after its list is typed in again.
    """
    ours = re.compile(rf"{re.escape(prefix)}\..*\.[0-9]+", re.DOTALL)
    holders = {piece.id: place for place, piece in enumerate(gear) if ours.fullmatch(piece.id)}
    for place, piece in enumerate(gear):
        if holders.get(piece.id) != place:
            stem = f"{prefix}.{piece.name.casefold()[:_LONGEST_STEM]}"
            piece = piece.replace(
                id=next(key for number in count(1) if (key := f"{stem}.{number}") not in holders)
            )
            holders[piece.id] = place
        yield piece


def tidy_up(state: WorkingCampaign) -> None:
    for sheet in list(state.party.values()):  # its maximum may have fallen
        state.put(sheet.with_fresh_capped())
    # Removing a Lockdown's last soldier cuts it short, which asks for their rolls just before they go.
    for work in list(state.work.values()):
        if isinstance(work, WeaponWork) and state.party.keys().isdisjoint(work.patients):
            del state.work[work.id]
