"""Whatever happens, the app makes none of the slips of wording that a machine can see."""

import re
from itertools import chain

import pytest

from tests.contract import sentences

_PLURALS = "Hit Points|Hit Dice|Hits|HITS|Shifts|Wounds|Lockdowns|Rests|injuries|levels|people|dice"
_UNITS = "seconds|minutes|hours|days|nights|weeks|rounds|scenes|sessions"
SLIPS = {
    "a plural after 1": rf"(?<![\d.,/d:])(?<![+−×÷] )(?<!to )\b1 (?:Full |Light )?(?:{_PLURALS}|{_UNITS})\b",
    "a singular after many": r"(?<!Day )\b(?:[02-9]|\d\d+) (?:day|night|hour|round|level|Hit Point)(?:[.,:]|$)",
    "the wrong article": r"\b[aA] (?!one|us|uni)[aeiouAEIOU][a-z]|\b[aA]n (?!hour)[b-df-hj-np-tv-z]",
    "a word said twice": r"\b([a-z]{2,}) \1\b",
    "a name said twice in a list": r"(?:^|[;:] )([A-Z][\w ]+) \([^)]*\); \1\b",
    "a field's key": r"\b[a-z]+_[a-z_]+\b",
    "an id": r"(?<![\w(])[ciwmq]\d+\b",
    "a value as Python shows it": r"\b(?:True|False)\b|\{'|\['|: None\b|\ufdd0",
    "an equation": r"\d = [−\d]",
    "stray punctuation": r"[^.]\.\.(?!\.)|[?!]\.| [,.;](?:\s|$)|\(\)",
    "seconds in a long time": r"\b(?:[6-9]|\d\d) min \d+ s\b|\bh \d+ (?:min \d+ )?s\b",
}


def slips_in(sentence):
    return [kind for kind, pattern in SLIPS.items() if re.search(pattern, sentence)]


@pytest.mark.parametrize(
    ("sentence", "kind"),
    [
        ("Kit regains 1 Hit Points.", "a plural after 1"),
        ("It takes 3 day.", "a singular after many"),
        ("Kit must wait for the end of a encounter.", "the wrong article"),
        ("Provide for for Kit.", "a word said twice"),
        ("Wakhor: Wound (17 days); Wound (37 days)", "a name said twice in a list"),
        ("max_hp is 3", "a field's key"),
        ("Treatment of i12 fails.", "an id"),
        ("Numbers: {'shifts': 8}", "a value as Python shows it"),
        ("2d10 (6) + Con 3 = 9", "an equation"),
        ("Kit: Save?.", "stray punctuation"),
        ("49 min 48 s left", "seconds in a long time"),
    ],
)
def test_each_kind_of_slip_is_noticed(sentence, kind):
    assert slips_in(sentence) == [kind]


def test_nothing_that_the_stories_make_the_app_say_has_a_slip(system):
    said = chain(
        sentences.in_the_journal(system),
        sentences.in_refusals(system),
        sentences.on_the_page(system, moments=10),
        sentences.on_paper(system),
    )
    assert {sentence: kinds for sentence in set(said) if (kinds := slips_in(sentence))} == {}
