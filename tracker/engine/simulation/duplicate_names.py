"""Characters who share a name are numbered in it, so that every list, dialog and journal line tells them apart.

A number stays with its bearer, as the journal has it. Steps, statuses and exports go on using the name as given.
"""

import re

from tracker.engine.api.working_campaign import SheetT, WorkingCampaign
from tracker.engine.base.values import MAX_NAME

_NUMBER = re.compile(r" \(([0-9]{1,9})\)$")


def with_number(name: str, number: int) -> str:
    suffix = f" ({number})"
    return name[: MAX_NAME - len(suffix)] + suffix


def with_unique_name(state: WorkingCampaign, sheet: SheetT) -> SheetT:
    """The sheet under a name that was just given to it. The first to bear that name is numbered too."""
    name, sheet = sheet.name, sheet.replace(shared_name="")
    if (
        folded := name.casefold()
    ) not in state.names_given:  # so that a long roster is not searched for each row
        state.names_given.add(folded)
        return sheet
    others = [
        one for one in state.party.values() if one.given_name.casefold() == folded and one.id != sheet.id
    ]
    if not others:
        return sheet
    numbers = (_NUMBER.search(one.name) for one in others if one.shared_name)
    last = max((int(found[1]) for found in numbers if found), default=1)
    # A number on the name that the players know would give a secret double away.
    for first in (one for one in others if not one.shared_name and not sheet.secret):
        state.put(first.replace(name=with_number(first.name, 1), shared_name=first.name))
    return sheet.replace(name=with_number(name, last + 1), shared_name=name)
