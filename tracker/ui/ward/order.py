"""The order of the ward's cards, and the groups that they stand in."""

from collections.abc import Container, Iterable

from tracker.engine.model.campaign import Character
from tracker.engine.views.character_view import CharacterView

GONE = "Dead and retired"


def _group_of(sheet: Character) -> str:
    if sheet.dead or sheet.presence == "retired":
        return GONE
    return sheet.group or ("Foes" if sheet.foe else "")


class Order:
    """The most urgent first, or as they were added. Cards can be held in their places while the GM works on them."""

    def __init__(self) -> None:
        self._places: dict[str, int] = {}
        self.is_stale = False
        """Cards were held in places that they would no longer be given."""

    def release(self) -> None:
        self._places = {}

    def groups(
        self, characters: Iterable[CharacterView], hurt: Container[str], *, by_urgency: bool, hold: bool
    ) -> dict[str, list[CharacterView]]:
        """By the group's name. The party itself has none, and comes first."""

        def rank(character: CharacterView) -> tuple[bool, tuple[int, float, float]]:
            return character.sheet.id not in hurt, character.triage

        shown = wanted = list(characters)
        if by_urgency:
            wanted.sort(key=rank)
            if hold:
                last = len(self._places)
                shown = sorted(wanted, key=lambda character: self._places.get(character.sheet.id, last))
        self._places = {character.sheet.id: place for place, character in enumerate(shown)}
        self.is_stale = list(map(rank, shown)) != list(map(rank, wanted))
        named = sorted({_group_of(character.sheet) for character in shown} - {"", GONE}, key=str.casefold)
        groups: dict[str, list[CharacterView]] = {name: [] for name in ("", *named, GONE)}
        for character in shown:
            groups[_group_of(character.sheet)].append(character)
        return {name: members for name, members in groups.items() if members}
