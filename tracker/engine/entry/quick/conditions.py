"""A condition in quick entry: `stunned next turn`, `frightened 2`, `burning 1d6 damage save ends`."""

import re

from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import Path, Step
from tracker.engine.base.wording import capitalised
from tracker.engine.entry.quick.matching import bare
from tracker.engine.entry.quick.people import People
from tracker.engine.entry.quick.sums import Sums, is_sum, sum_words, time_words
from tracker.engine.forms.box_values import read_number
from tracker.engine.simulation.conditions.borne import conditions_of
from tracker.engine.simulation.conditions.spans import SPANS

ONLY_IN_THE_DIALOG: set[Path] = {
    (key,) for key in ("icon", "passed", "failed", "turn_at", "turn_of", "_span")
}
"""Their options, such as Fire and somebody's name, would be mistaken for other words of the line."""

_MOST_WORDS_OF_A_NAME = 3
_NEXT_TURN = re.compile(
    r"(?:until |till )?(?:the )?(?:(?P<at>start|end) of )?(?:their |its |his |her |(?P<of>\S+)['’]s )?next turn\b"
)
_SAVE_ENDS = re.compile(r"(?:save ends|until (?:they |a )?saves?)\b")
_TICKS = {"damage": "damage", "deals": "damage", "heals": "heal", "healing": "heal"}


def _phrase(pattern: re.Pattern[str], words: list[str]) -> re.Match[str] | None:
    return pattern.match(" ".join(map(bare, words)))


def _starts_a_length(words: list[str]) -> bool:
    timed = time_words(words[bare(words[0]) == "for" :])
    return bool(timed or _phrase(_NEXT_TURN, words) or _phrase(_SAVE_ENDS, words))


def _amount_words(words: list[str]) -> int:
    return sum_words(words) or int(bool(words) and bare(words[0]) == "level")


def take_new_condition(words: list[str]) -> Step | None:
    """The name in `dazed 2 rounds`. Only the length of time after it shows that it is a condition."""
    for end in range(1, min(_MOST_WORDS_OF_A_NAME + 1, len(words))):
        if not words[end - 1][0].isalpha():
            break
        if _starts_a_length(words[end:]):
            name = capitalised(" ".join(words[:end]))
            del words[:end]
            return {"do": "condition", "name": name}
    return None


class TermsReader:
    """Takes the phrases that the dialog's own labels do not cover."""

    def __init__(self, state: WorkingCampaign, people: People, sums: Sums) -> None:
        self._state, self._people, self._sums = state, people, sums

    def take(self, words: list[str], step: Step) -> Step:
        """The inputs that the first words give, if any. Those words are removed."""
        if "name" not in step:
            new = take_new_condition(words)
            return {"name": new["name"]} if new else self._name(words)
        inputs, length = (
            self._span(words) or self._tick(words) or self._tie(words) or self._plain(words, step)
        )
        del words[:length]
        return inputs

    def _name(self, words: list[str]) -> Step:
        ends = (place for place, word in enumerate(words) if place and is_sum(word))
        commas = (place + 1 for place, word in enumerate(words) if word.endswith((",", ";")))
        count = min((*ends, *commas, len(words)))
        name, words[:] = " ".join(words[:count]).rstrip(",;"), words[count:]
        return {"name": name}

    def _span(self, words: list[str]) -> tuple[Step, int] | None:
        if found := _phrase(_SAVE_ENDS, words):
            return dict(SPANS["save"].inputs), len(found[0].split())
        if not (found := _phrase(_NEXT_TURN, words)):
            return None
        inputs = dict(SPANS[found["at"] or "end"].inputs)
        if found["of"]:
            if not (named := self._people.take([found["of"]])):
                raise Refusal(f"Nobody is called “{found['of']}”.")
            inputs["turn_of"] = named[0].people[0]
        return inputs, len(found[0].split())

    def _tick(self, words: list[str]) -> tuple[Step, int] | None:
        """`deals 1d6`, `2 damage`. The dice are kept, to be rolled at each tick."""
        lead = _TICKS.get(bare(words[0]))
        rest = words[bool(lead) :]
        count = _amount_words(rest)
        trail = _TICKS.get(bare(rest[count])) if count < len(rest) else None
        if not count or not (key := lead or trail):
            return None
        if not lead and (after := rest[count + 1 :]) and _amount_words(after) and not time_words(after):
            return None  # in `3 deals 2`, the first number is the level
        amount = read_number(" ".join(rest[:count]).rstrip(",;"))
        return {key: amount}, bool(lead) + count + (trail == key)

    def _tie(self, words: list[str]) -> tuple[Step, int] | None:
        """`by wren`: it ends with what Wren keeps up, such as Concentrating."""
        rest = words[1:]
        if bare(words[0]) != "by" or not (named := self._people.take(rest)):
            return None
        sheet = self._state.anyone(named[0].people[0])
        kept_up = [borne for borne in conditions_of(self._state, sheet) if borne.is_kept_up]
        if not kept_up:
            raise Refusal(f"{sheet.name} keeps nothing up that it could end with. Tie it in the dialog.")
        return {"tied_to": {"who": sheet.id, "name": kept_up[0].name}}, len(words) - len(rest)

    def _plain(self, words: list[str], step: Step) -> tuple[Step, int]:
        """`fades`, `every 1h`, a length, a level, or `+1` for one more level."""
        first = bare(words[0])
        if first in ("fades", "fading"):
            return {"fades": True}, 1
        if first == "every" and words[1:] and (time_words(words[1:]) or time_words(["1", words[1]])):
            every, length = (
                self._sums.time(words[1:]) if time_words(words[1:]) else (f"1 {bare(words[1])}", 1)
            )
            return {"every": every}, 1 + length
        if time_words(words) and "lasts" not in step:
            lasts, length = self._sums.time(words)
            return {"lasts": lasts}, length
        if is_sum(first) and not (time_words(words) or step.keys() & {"level", "by"}):
            number, length = self._sums.number(words)
            return {"level" if number[0].isdigit() else "by": read_number(number)}, length
        return {}, 0
