"""Puts labels in the place of ids, in formulas and in faults, since the forms show no ids."""

import re
from collections.abc import Mapping

from tracker.engine.base.formulas import Names
from tracker.engine.base.formulas.names import Vocabulary
from tracker.systems.rulebook.format.fields import Fault
from tracker.systems.rulebook.format.outline import default_label, labels
from tracker.systems.rulebook.format.survey import Survey

_ID = r"[a-z][a-z0-9_.]*"
_IN_A_FORMULA = re.compile(rf"(?<![\w.]){_ID}")
_IN_A_FAULT = re.compile(rf"(?<=“){_ID}(?=”)|(?:(?<=has\()|(?<=count\()){_ID}(?=\))")
_SUGGESTIONS = re.compile(rf"(?<= Use )(?:{_ID}, )*(?:{_ID} or )?(?:{_ID}|[0-9]+ more)(?=\.$)")
_REWORDED = {
    "The formula is empty.": "This is still to be filled in.",
    "would mean two things. Give this one another id.": "would mean two things. Give this one another name.",
}


def every_label(book: Survey) -> dict[str, str]:
    """The label of each part of the rulebook, by id. Of parts that share an id, those on the sheet win."""
    parts, found = book.book, dict[str, str]()
    for action in parts.actions.values():
        found |= labels(action.outcomes) | labels(action.inputs)
    for key, kind in parts.injuries.items():
        found |= labels(kind.stages) | labels(kind.numbers)
        found |= book.scopes.injury_numbers(book.scopes.of_injury((key,)))
    for entry in parts.numbers.values():
        found |= labels(entry.choices)
    found |= labels(parts.beats) | labels(parts.tables) | labels(parts.actions) | labels(parts.pools)
    return found | book.conditions | book.injuries | book.scopes.sheet


def formula_in_labels(by_id: str, names: Names, gone: Mapping[str, str], *, is_length: bool) -> str:
    """The formula with a label for each id. `gone` has labels for ids that are no longer known."""

    def spelt(found: re.Match[str]) -> str:
        key, before = found[0], by_id[: found.start()].replace(" ", "")
        among = names.things if before.endswith(("has(", "count(")) else names.values
        among = names.moments if before.endswith("since(") else among
        if key not in among.labels:
            return gone.get(key, key)
        name = _spelling(key, among)
        before_a_unit = is_length and by_id[found.end() :].strip().isalpha()
        return f"({name})" if " " in name and before_a_unit else name

    return _IN_A_FORMULA.sub(spelt, by_id)


def _spelling(key: str, among: Vocabulary) -> str:
    """The label, if typing it would mean that id, or else the id as plain words."""
    for name in (among.labels[key], re.sub("[()]", "", among.labels[key]), re.sub("[._]", " ", key)):
        is_words = re.fullmatch(r"[^\W\d_][\w’' ]*", name)
        if is_words and among.leading(words := name.split()) == (key, len(words)):
            return name
    return key


def fault_in_labels(fault: Fault, known: Mapping[str, str], typed: str) -> Fault:
    """The fault as the forms tell it. Words of `typed`, the GM's own text, are quoted as they are."""

    def quoted_label(found: re.Match[str]) -> str:
        return found[0] if found[0] in typed else known.get(found[0], found[0])

    def suggested_label(found: re.Match[str]) -> str:
        return found[0] if found[0] in ("or", "more") else known.get(found[0], default_label(found[0]))

    problem = _IN_A_FAULT.sub(quoted_label, fault.problem)
    problem = _SUGGESTIONS.sub(lambda listed: re.sub(_ID, suggested_label, listed[0]), problem)
    for old, new in _REWORDED.items():
        problem = problem.replace(old, new)
    return fault._replace(problem=problem).for_forms(known)
