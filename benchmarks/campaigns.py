"""Campaigns of any size, grown from a system's sample, so that nearly everyone in them is hurt."""

import re
from datetime import UTC, datetime, timedelta
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

from tracker.engine.api.system import System
from tracker.engine.model.campaign import Campaign, Character
from tracker.engine.model.journal import Entry
from tracker.engine.simulation.play import apply
from tracker.session.samples import sample_steps
from tracker.storage.document import Document, encode, new_id


class Size(NamedTuple):
    characters: int
    entries: int

    def __str__(self) -> str:
        return f"{self.characters} characters, {self.entries:,} entries"


USUAL, LARGE = Size(8, 2_000), Size(80, 20_000)
_FIRST_NIGHT = datetime(2020, 1, 4, 19, tzinfo=UTC)


def grown(system: System, size: Size) -> Document:
    sample = apply(system, system.models.campaign(name="Benchmark"), sample_steps(system))
    campaign: Campaign = sample.campaign
    party, span = [], max(campaign.next_id, campaign.next_serial)
    for place, sheet in enumerate(islice(cycle(campaign.party), size.characters)):
        copy = place // len(campaign.party)
        party.append(_twin(sheet, copy, copy * span) if copy else sheet)
    unused = span * (size.characters + 1)
    campaign = campaign.replace(party=tuple(party), next_id=unused, next_serial=unused)
    told = enumerate(islice(cycle(sample.entries), size.entries))
    journal = [_unlike(entry, place, campaign.now - (size.entries - place) * 977) for place, entry in told]
    return Document(system, new_id(), 0, campaign, journal)


def _unlike(entry: Entry, place: int, at: int) -> Entry:
    """No two have the same words or time, which would flatter any cache. A hundred are played each week."""
    played = _FIRST_NIGHT + timedelta(weeks=place // 100, minutes=place % 100)
    return entry.replace(
        at=at,
        text=f"{entry.text} {place}",
        lines=tuple((tone, f"{words} {place}") for tone, words in entry.lines),
        on=played.date().isoformat(),
        played=int(played.timestamp()),
    )


def _twin(sheet: Character, number: int, id_offset: int) -> Character:
    renumbered = re.sub(
        r'"([a-z]+[-.])(\d+)(?=[".])',
        lambda found: f'"{found[1]}{int(found[2]) + id_offset}',
        sheet.model_dump_json(),
    )
    return sheet.model_validate_json(renumbered).replace(name=f"{sheet.name} {number + 1}")


def written(folder: Path, system: System, size: Size) -> Path:
    document = grown(system, size)
    path = folder / f"{document.id}.sawbones"
    path.write_bytes(encode(document))
    return path
