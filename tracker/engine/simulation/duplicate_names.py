"""Characters who share a name are numbered in it, so that every list, dialog and journal line tells them apart.

A number is never reassigned, since the journal uses it. Steps, statuses and exports go on using the name as given.
"""

import re

from tracker.engine.api.working_campaign import SheetT, WorkingCampaign
from tracker.engine.base.values import MAX_NAME

_NUMBER = re.compile(r" \(([0-9]{1,9})\)$")


def with_number(name: str, number: int) -> str:
    suffix = f" ({number})"
    return name[: MAX_NAME - len(suffix)] + suffix


def with_unique_name(state: WorkingCampaign, sheet: SheetT) -> SheetT:
    """Number the sheet's new name if it is a duplicate. The first character with that name is numbered too."""
    name, sheet = sheet.name, sheet.replace(shared_name="")
    folded = name.casefold()
    if folded not in state.names_given:  # so that a long roster is not searched for each row
        state.names_given.add(folded)
        return sheet
    others = [
        other
        for other in state.party.values()
        if other.given_name.casefold() == folded and other.id != sheet.id
    ]
    if not others:
        return sheet
    numbers = (_NUMBER.search(other.name) for other in others if other.shared_name)
    last = max((int(found[1]) for found in numbers if found), default=1)
    # A number on the name that the players know would give a secret double away.
    for first in (other for other in others if not other.shared_name and not sheet.secret):
        state.put(first.replace(name=with_number(first.name, 1), shared_name=first.name))
    return sheet.replace(name=with_number(name, last + 1), shared_name=name)
