"""Understanding `tam 5`, `kit 3, tom 2d6`, `kit 6 bleed 2`, `mara treats tam 4 3`, `rest all`, `+3d`.

It knows an action by its title and verbs, and fills the action's own form from the words that are left, so a
new system needs nothing more.
"""

import re
from collections.abc import Sequence
from copy import deepcopy
from typing import NamedTuple

from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.accents import unaccented
from tracker.engine.base.dice import as_days
from tracker.engine.base.refusal import Cause, Refusal
from tracker.engine.base.values import Path, Step
from tracker.engine.base.wording import listed, quoted
from tracker.engine.entry.quick.amounts import starts_an_amount, take_amount
from tracker.engine.entry.quick.conditions import ONLY_IN_THE_DIALOG, TermsReader, take_new_condition
from tracker.engine.entry.quick.filling import Blanks
from tracker.engine.entry.quick.matching import Fit, Match, bare, could_be
from tracker.engine.entry.quick.people import Called, People
from tracker.engine.entry.quick.rolling import take_roll
from tracker.engine.entry.quick.subjects import Subjects, set_actor, sole_verb, steps_for
from tracker.engine.entry.quick.sums import Roll, Sums, is_sum, time_words
from tracker.engine.entry.quick.tracking import take_reminder
from tracker.engine.entry.quick.verbs import Verb, form_of, known_verbs, verb_at
from tracker.engine.forms.paths import put_at

_MOST_WORDS = 200


class Meaning(NamedTuple):
    steps: tuple[Step, ...] = ()
    """To be applied together. Inputs may still be missing."""
    people: tuple[str, ...] = ()
    """Those to select, if the line only names them."""
    sums: tuple[str, ...] = ()
    """The arithmetic of what was added up or rolled."""


def understand(
    state: WorkingCampaign, text: str, selected: Sequence[str] = (), roll: Roll | None = None
) -> Meaning:
    """What the text means. Refuses with what it expected, or with the ways in which it could be read."""
    words = text.split()
    if len(words) > _MOST_WORDS:
        raise Refusal(f"Quick entry takes at most {_MOST_WORDS} words.")
    return _Line(state, selected, roll).read(words)


def completions(state: WorkingCampaign, text: str) -> list[str]:
    """The names and verbs that the last word may be the start of."""
    start, names = unaccented(text.rpartition(" ")[2]), People(state, ()).names
    later_words = (word for name in names for word in name.split()[1:] if word[0].isalpha())
    known = dict.fromkeys((*names, *later_words, *(verb.text for verb in known_verbs(state))))
    return [
        word for word in known if start and unaccented(word).startswith(start) and unaccented(word) != start
    ]


class _Line:
    def __init__(self, state: WorkingCampaign, selected: Sequence[str], roll: Roll | None) -> None:
        self._state, self._sums, self._verbs = state, Sums(roll), known_verbs(state)
        self._people = People(state, [verb.text for verb in self._verbs])
        self._terms = TermsReader(state, self._people, self._sums)
        self._subjects = Subjects(tuple(selected))
        """Whom the line is about so far: an action with no name before it is theirs."""

    def read(self, words: list[str]) -> Meaning:
        steps: list[Step] = []
        for clause in self._clauses(words):
            named = self._take_names(clause)
            if named and not clause and not steps:
                people = Subjects.of(named).people
                for outsider in (person for person in people if person not in self._state.party):
                    raise self._expected([], f"an action for {self._state.person(outsider).name}")
                return Meaning(people=people)
            steps += self._take_action(clause, named)
            while clause:
                steps += self._take_action(clause, [], follows=True)
        return Meaning(tuple(steps), sums=tuple(self._sums.shown))

    def _clauses(self, words: list[str]) -> list[list[str]]:
        """A comma starts another action if a name or a verb follows it, and more than names came before."""
        if self._is_free_text(words):
            return [words]
        words = re.sub(r"\s*([,;])(?:\s*(?![0-9])|(?<![0-9].))", r"\1 ", " ".join(words)).split()
        clauses: list[list[str]] = [[]]
        for place, word in enumerate(words):
            clauses[-1].append(word)
            if word.endswith((",", ";")) and (rest := words[place + 1 :]):
                starts = self._people.match(rest) or verb_at(rest, self._verbs) or rest[0].startswith("+")
                if word.endswith(";") or (starts and not self._lists_names(clauses[-1], rest)):
                    if self._is_free_text(rest):
                        return [*clauses, rest]
                    clauses.append([])
        return clauses

    def _is_free_text(self, words: list[str]) -> bool:
        """Whether they start a note or the like, which takes all that follows."""
        verb = None if self._people.match(words) else verb_at(words, self._verbs, Fit.STARTS)
        action = verb.meanings[0].action if verb else None
        return action is not None and action.scope == "campaign" and action.id != "advance"

    def _lists_names(self, clause: list[str], rest: list[str]) -> bool:
        """Whether the comma is one in a list, as in `tam, mara 3` and `heal tam, mara 3`."""
        words = list(clause)
        verb = None if self._starts_with_a_name(words) else verb_at(words, self._verbs, Fit.STARTS)
        del words[: verb.length if verb else 0]
        return bool(self._people.take(words)) and not words and not (verb and verb_at(rest, self._verbs))

    def _starts_with_a_name(self, words: list[str]) -> bool:
        name, verb = self._people.match(words), verb_at(words, self._verbs)
        return name is not None and (verb is None or name.length >= verb.length)

    def _take_names(self, words: list[str]) -> list[Called]:
        return self._people.take(words) if self._starts_with_a_name(words) else []

    def _take_action(self, words: list[str], named: list[Called], *, follows: bool = False) -> list[Step]:
        if named:
            self._subjects = Subjects.of(named)
        if not named and (skip := self._take_skip(words)):
            return [skip]
        state, who = self._state, list(self._subjects.people)
        if words and who and starts_an_amount(state, who, words):
            self._subjects.require_living(state)
            step, filled = take_amount(state, who, words, self._sums)
            return self._filled(step, words, filled, after_a_value=True)
        if named and words[1:] and bare(words[0]) == "is" and not verb_at(words, self._verbs):
            del words[0]
        if not (verb := verb_at(words, self._verbs, Fit.STARTS)):
            if (named or follows) and (condition := take_new_condition(words)):
                return self._filled(condition, words, {("name",)})
            if words and not named:
                self._people.refuse_a_misspelt_name(words[0])
            raise self._expected(words, "a number or an action" if named else "a name, +3d or an action")
        return self._take_verb(verb, words, named)

    def _take_skip(self, words: list[str]) -> Step | None:
        """`+3d`, or `+3d rest`."""
        if not words or not words[0].startswith("+"):
            return None
        rest = [word for word in (words[0][1:], *words[1:]) if word]
        if not time_words(rest):
            if is_sum(words[0]) and self._subjects.people:
                return None
            cause: Cause = "missing" if len(rest) < 2 else "nonsense"
            raise Refusal("Expected a length of time to skip, as in +3d or +2h 30m.", cause=cause)
        by = self._sums.time(rest, as_days)
        words[:] = rest[by.length :]
        rests = bool(words) and bare(words[0]) in ("rest", "rests", "resting")
        for word in words[rests:]:
            raise Refusal(f"{quoted(word)} does not fit. Expected more time, or “rest”.")
        words.clear()
        return {"do": "advance", "by": by.text, "rest": rests}

    def _take_verb(self, found: Match, words: list[str], before: list[Called]) -> list[Step]:
        said, verbs = words[: found.length], list[Verb](found.meanings)
        del words[: found.length]
        if len(verbs) > 1 and found.fit > Fit.WHOLE:
            raise could_be(said, dict.fromkeys(verb.action.title for verb in verbs))
        after: list[Called] = []
        ties = verbs[0].action.id == "condition" and any(word.endswith(("'s", "’s")) for word in words[:1])
        if verbs[0].action.scope != "campaign" and words and not ties:
            # After a name and a verb, a letter or two is likelier a value than somebody else.
            after = self._people.take(words, Fit.WORDS if before and len(words[0]) < 3 else Fit.STARTS)
            if not (before or after):
                self._people.refuse_a_misspelt_name(words[0])
        if after:
            self._subjects = Subjects.of(after)
        verb = sole_verb(self._state, said, verbs, self._subjects)
        if before and verb.action.scope == "campaign" and not self._subjects.everyone:
            return self._about_someone(verb, words)
        step, filled = verb.step(), {(key,) for key in verb.inputs}
        actor = Subjects.of(before) if before and after else None
        return self._filled(step, words, set(filled), actor=actor)

    def _about_someone(self, verb: Verb, words: list[str]) -> list[Step]:
        """`tam note owes 5 gold`. A name before any other action of the whole campaign would be ignored."""
        people = self._subjects.people
        if len(people) > 1 or "who" not in verb.action.inputs.model_fields:
            raise Refusal(f"{verb.action.title} is not for particular characters. Leave out the name.")
        return self._filled({**verb.step(), "who": people[0]}, words, set())

    def _filled(
        self,
        step: Step,
        words: list[str],
        filled: set[Path],
        *,
        after_a_value: bool = False,
        actor: Subjects | None = None,
    ) -> list[Step]:
        """The step for each subject, filled in from the words, up to any that start another action."""
        state = self._state
        steps = steps_for(state, step, self._subjects)
        first = steps[0]
        filled.add(("who",))
        if first["do"] == "remind":
            first |= take_reminder(words, self._sums)
        if first["do"] == "condition":
            filled |= ONLY_IN_THE_DIALOG
        if actor:
            set_actor(state, first, actor, filled)
        if words and first["do"] == state.system.injuries.action and not after_a_value:
            take_roll(state, form_of(state, first), first, words, filled)
        while words:
            if first["do"] == "condition" and (terms := self._terms.take(words, first)):
                first |= terms
                filled |= {(key,) for key in terms}
                after_a_value = True
                continue
            blanks = Blanks(form_of(state, first), filled, self._sums)
            value = blanks.certain(words)
            if not value and after_a_value and self._goes_on_to_another(first, words, blanks):
                break
            if value := value or blanks.likely(words):
                put_at(first, value.field.path, value.value)
                filled.add(value.field.path)
                after_a_value = True
            elif not blanks.is_noise(words[0]):
                raise blanks.misfit(words[0])
            del words[: value.length if value else 1]
        return [first, *({**deepcopy(first), "who": other["who"]} for other in steps[1:])]

    def _goes_on_to_another(self, step: Step, words: list[str], blanks: Blanks) -> bool:
        """`kit 6 bleed 2`."""
        verb, box = verb_at(words, self._verbs), blanks.text_box
        if not verb:
            return not box and not blanks.is_noise(words[0]) and take_new_condition(list(words)) is not None
        if blanks.is_noise(words[0]) and len(words) == 1:
            return False
        action = verb.meanings[0].action
        if action.id == step["do"] or action.scope == "campaign" or (box and box.required):
            return False
        if box:
            mend = f"Put a comma before it for the action, or {quoted(box.label.casefold())} for the text."
            raise could_be(words[: verb.length], (action.title, f"the {box.label}"), mend)
        return True

    def _expected(self, words: list[str], what: str) -> Refusal:
        examples = listed((action.title for action in self._state.system.actions[:3]), "or")
        instead = f", not {quoted(words[0])}" if words else ""
        return Refusal(
            f"Expected {what} such as {examples}{instead}.", cause="nonsense" if words else "missing"
        )
