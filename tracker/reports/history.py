"""What the journal knows of an injury or a condition. It is read by id, and never from the sentences."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tracker.engine.model.campaign import Campaign, Character
from tracker.engine.model.journal import Entry


class Rescue(NamedTuple):
    """How an injury that might have killed was dealt with."""

    bought_time: list[str]
    """The names of those who put its deadline off."""
    saved_by: list[str]
    over: bool
    """Whether the danger had passed by the last entry."""


class History:
    """Give it a reader's own campaign and entries, and it tells nothing that is secret from that reader."""

    def __init__(self, campaign: Campaign, entries: Iterable[Entry]) -> None:
        self._people = {
            person.id: person.name
            for person in (*(sheet for sheet in campaign.party if not sheet.foe), *campaign.outsiders)
        }
        self._about: defaultdict[str, list[Entry]] = defaultdict(list)
        for entry in entries:
            if entry.action not in ("note", "amend"):
                for subject in entry.about:
                    self._about[subject].append(entry)

    def about(self, subject: str) -> Sequence[Entry]:
        return self._about.get(subject, ())

    def began(self, subject: str) -> int | None:
        return next((entry.at - entry.ago for entry in self.about(subject)), None)

    def others_in(self, entry: Entry, patient: Character) -> list[str]:
        """The names of the people whom the entry is about, besides the patient."""
        return [self._people[key] for key in entry.about if key in self._people and key != patient.id]

    def carers(self, patient: Character, subject: str) -> list[str]:
        """Who treated it, in order. An entry that tells of several people's conditions names no carer."""
        entries = (entry for entry in self.about(subject) if len(entry.conditions) < 2)
        return list(dict.fromkeys(name for entry in entries for name in self.others_in(entry, patient)))

    def rescue(self, patient: Character, injury: str) -> Rescue | None:
        """None if that injury never put its bearer's life at stake."""
        bought_time: list[str] = []
        rescue, deadline = None, None
        for entry in self.about(injury):
            peril = next((peril for peril in entry.perils if peril.injury == injury), None)
            if peril:
                if deadline is not None and peril.deadline is not None and peril.deadline > deadline:
                    bought_time += (
                        name for name in self.others_in(entry, patient) if name not in bought_time
                    )
                rescue, deadline = Rescue(bought_time, [], over=False), peril.deadline
            elif rescue and not rescue.over:
                rescue, deadline = Rescue(bought_time, self.others_in(entry, patient), over=True), None
        return rescue
