"""Renumbers `Archer 3` and `Tam (3)` for players, so that no gap gives a secret character away, and applies aliases."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from tracker.engine.model.campaign import Campaign, Character
from tracker.engine.model.journal import Entry, Wording

_NUMBERED = re.compile(r"(.+) ([0-9]{1,9})")
_DUPLICATE = re.compile(r"(.+) \(([0-9]{1,9})\)")


class _Numbered(NamedTuple):
    sheet: Character
    stem: str
    number: int | None


class PublicNames:
    """The names by which players know the characters of a campaign."""

    def __init__(self, campaign: Campaign) -> None:
        self._renamed: dict[str, tuple[str, str]] = {}
        """The GM's name and the players', by id, where they differ."""
        if any(sheet.secret for sheet in campaign.party):
            for group in _groups(campaign):
                self._renamed |= {sheet.id: (sheet.name, name) for sheet, name in _renumbered(group)}
        for sheet in (sheet for sheet in campaign.party if sheet.alias):
            numbered = _NUMBERED.fullmatch(self.sheet(sheet).name)
            self._renamed[sheet.id] = sheet.name, f"{sheet.alias} {numbered[2]}" if numbered else sheet.alias

    def sheet(self, sheet: Character) -> Character:
        if sheet.id not in self._renamed:
            return sheet
        return sheet.replace(name=self._renamed[sheet.id][1], shared_name="")

    def entry(self, entry: Entry) -> Entry:
        names = dict(self._renamed[key] for key in entry.about if key in self._renamed)
        if not names:
            return entry
        pattern = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, names))})(?!\w)")

        def renamed(words: Wording) -> Wording:
            if isinstance(words, str):
                return pattern.sub(lambda found: names[found[0]], words)
            return tuple(str(renamed(piece)) if isinstance(piece, str) else piece for piece in words)

        lines = tuple((tone, renamed(words)) for tone, words in entry.lines)
        return entry.replace(text=renamed(entry.text), lines=lines)


def _groups(campaign: Campaign) -> Iterator[list[_Numbered]]:
    """Those whose names differ only in their numbers."""
    groups: defaultdict[str, list[_Numbered]] = defaultdict(list)
    for sheet in campaign.party:
        found = (_DUPLICATE if sheet.shared_name else _NUMBERED).fullmatch(sheet.name)
        member = _Numbered(sheet, found[1], int(found[2])) if found else _Numbered(sheet, sheet.name, None)
        groups[member.stem.casefold()].append(member)
    return iter(groups.values())


def _renumbered(group: list[_Numbered]) -> Iterator[tuple[Character, str]]:
    """Each number falls by the secret ones below it. Number 1 has none if alone, or if it replaces one with none."""
    secret = [1 if member.number is None else member.number for member in group if member.sheet.secret]
    known = [member for member in group if not member.sheet.secret]
    first_is_bare = len(known) == 1 or any(member.number is None for member in group if member.sheet.secret)
    for sheet, stem, number in known if secret else ():
        if number is not None:
            number -= len({other for other in secret if 0 < other < number})
            suffix = f" ({number})" if sheet.shared_name else f" {number}"
            yield sheet, stem if number == 1 and first_is_bare else stem + suffix
