"""Whom a line names: characters, outsiders, groups, or everyone."""

import re
from collections.abc import Collection
from difflib import get_close_matches
from typing import NamedTuple

from tracker.engine.actions.phrases import named
from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.accents import unaccented
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.wording import quoted
from tracker.engine.entry.quick.matching import FILLERS, Fit, Match, Phrase, bare, could_be, leading
from tracker.engine.entry.quick.sums import is_sum

_EVERYONE = ("all", "everyone", "party")
_NUMBERED = re.compile(r"(.+) \(?[0-9]+\)?")


class Called(NamedTuple):
    """The characters that one typed name stands for."""

    name: str
    people: tuple[str, ...]
    crowd: bool = False


def _crowds(state: WorkingCampaign) -> list[Called]:
    """The GM's groups, numbered sets such as `bandits`, the foes and the party. If names clash, the group wins."""
    groups, others = dict[str, list[str]](), dict[str, list[str]]()
    for sheet in state.party.values():
        here = [sheet.id] if sheet.presence == "present" and not sheet.dead else []
        if sheet.group:
            groups.setdefault(sheet.group, []).extend(here)
        if numbered := _NUMBERED.fullmatch(sheet.name):
            others.setdefault(f"{numbered[1]}s", []).extend(here)
        for word in ("enemies",) if sheet.foe else _EVERYONE:
            others.setdefault(word, []).extend(here)
    taken = {unaccented(name) for name in groups}
    groups |= {name: people for name, people in others.items() if unaccented(name) not in taken}
    return [Called(name, tuple(people), crowd=True) for name, people in groups.items()]


class People:
    def __init__(self, state: WorkingCampaign, verbs: Collection[str]) -> None:
        options = named((*state.party.values(), *state.campaign.outsiders))
        self._people = [Phrase(label, Called(label, (person,))) for person, label in options]
        self._crowds = [Phrase(crowd.name, crowd) for crowd in _crowds(state)]
        self._reserved = {*FILLERS, *verbs}

    @property
    def names(self) -> list[str]:
        return [phrase.text for phrase in (*self._people, *self._crowds) if phrase.text not in _EVERYONE]

    def match(self, words: list[str], at_worst: Fit = Fit.STARTS) -> Match | None:
        """The name that the words start with. A group is meant only where it fits better than anybody."""
        if not words:
            return None
        plain = is_sum(words[0]) or bare(words[0]) in self._reserved
        person = leading(words, self._people, Fit.WHOLE if plain else at_worst, reserved=self._reserved)
        if plain and not person and len(words) > 1:  # `the old man`
            person = leading(words, self._people, at_worst, anywhere=False, reserved=self._reserved)
            person = person if person and person.length > 1 and not is_sum(words[0]) else None
        groups = (
            phrase for phrase in self._crowds if phrase.text not in _EVERYONE or phrase.text == bare(words[0])
        )
        crowd = None if plain else leading(words, groups, at_worst, reserved=self._reserved)
        found = [candidate for candidate in (person, crowd) if candidate]
        return min(found, key=lambda one: (-one.length, one.fit), default=None)

    def take(self, words: list[str], first: Fit = Fit.STARTS) -> list[Called]:
        """Take names from the front of the words, the first of which must fit at least so well."""
        taken: list[Called] = []
        at_worst = first
        while words:
            joined = bool(taken) and bare(words[0]) in ("and", "&")
            if not (found := self.match(words[joined:], Fit.STARTS if joined else at_worst)):
                break
            used = words[joined : joined + found.length]
            taken.append(self._only_one(found, used, last=len(words) == joined + found.length))
            del words[: joined + found.length]
            # With nothing to join them, a short word is likelier a verb or a value than the start of a name.
            at_worst = Fit.STARTS if used[-1].endswith(",") else Fit.WORDS
        return taken

    def _only_one(self, found: Match, used: list[str], *, last: bool) -> Called:
        if len(found.meanings) > 1:
            raise could_be(used, (candidate.name for candidate in found.meanings))
        called: Called = found.meanings[0]
        if not called.people:
            raise Refusal(f"Nobody of {quoted(called.name)} is here.")
        if last and len(used) > 1 and used[-1].isdigit():  # `bandit 2`
            shorter = self.match(used[:-1])
            if shorter and len(shorter.meanings) == 1 and shorter.fit <= max(found.fit, Fit.WHOLE):
                other = f"{used[-1]} for {shorter.meanings[0].name}"
                advice = f"Type {quoted(''.join(used))} for the name, or {quoted(f'-{used[-1]}')} for harm."
                raise could_be(used, (called.name, other), advice)
        return called

    def refuse_a_misspelt_name(self, word: str) -> None:
        """Refuse a near miss of a name, which would otherwise be read as a value for whoever is selected."""
        names = {part: phrase.text for phrase in self._people for part in unaccented(phrase.text).split()}
        spelt = [part for part in names if part not in self._reserved and part[0].isalpha()]
        if close := get_close_matches(bare(word), spelt, n=1, cutoff=0.85):
            raise Refusal(f"Nobody is called {quoted(word)}. Did you mean {names[close[0]]}?")
