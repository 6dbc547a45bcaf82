"""Checks for ids that would be mistaken for one another, or for the engine's own words."""

import re
from collections.abc import Iterable

from tracker.engine.base.values import Path
from tracker.engine.base.wording import quoted
from tracker.systems.rulebook.format.scopes import OWN_WORDS
from tracker.systems.rulebook.format.survey import Survey


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# These lists never grow, or a rulebook that was once accepted would be refused. Where a newer word of the
# engine's is also an id in a rulebook, the rulebook's meaning wins.
_COMMON_STEPS = _words(
    "add advance answer break_camp calendar condition correct count counter down end_condition end_fight "
    "end_reminder fight foes forget_condition game_night interrupt mark next_turn note option remind remove "
    "remove_counter remove_template rename template wake_camp"
)
_SHEET_KEYS = _words(
    "active_conditions anyway bands count counts dead do down foe gm_notes group harmed_at healed id if_busy "
    "initiative injuries injury marks name note presence reminders result rows secret shared_name tally "
    "unsettled uses values waiting who work"
)
_HARM_KEYS = _words("ago anyway if_busy interrupts")
_NOTE_KEYS = _words("effect gm_notes healed modifies name secret secret_deadline")
_STEP_KEYS = _words("do who healer injury pool result start nights takes name ago")
_RESULT_KEYS = _words("outcome rolls split")
_INJURY_KEYS = _STEP_KEYS | _NOTE_KEYS | _words("kind stage lasts roll table dice rows")
_INPUT_WORDS = (OWN_WORDS - _words("amount roll lost gained excess before")) | _STEP_KEYS | _RESULT_KEYS
OWN_STEPS = ("add_injury", "rulebook")
_DICE = re.compile(r"d[0-9]+(x[0-9].*)?")


def beat_step(beat: str) -> str:
    return f"end_{beat}"


def _free(survey: Survey, path: Path, taken: Iterable[str], suffix: str) -> None:
    key = str(path[-1])
    reason = f"{quoted(key)} already means something to Sawbones. Call it {quoted(f'{key}_{suffix}')}."
    survey.require(key not in taken, path, reason)


def _once(survey: Survey, path: Path, seen: set[str], *keys: str) -> None:
    for key in keys:
        survey.require(
            key not in seen, path, f"{quoted(key)} would mean two things. Give this one another id."
        )
        seen.add(key)


def _readable(survey: Survey, path: Path, reserved: Iterable[str], suffix: str) -> None:
    _free(survey, path, reserved, suffix)
    if _DICE.fullmatch(key := str(path[-1])):
        survey.require(False, path, f"{quoted(key)} would be read as dice. Call it {quoted(f'roll_{key}')}.")


def check_names(survey: Survey) -> None:
    """Refuse ids that would make a formula or a step ambiguous."""
    book, seen = survey.book, set[str]()
    for key, pool in book.pools.items():
        for path in (("pools", key), *(("pools", key, "parts", part) for part in pool.parts)):
            _readable(survey, path, OWN_WORDS, "pool")
            _once(survey, path, seen, path[-1], f"max_{path[-1]}", f"min_{path[-1]}")
    for key in book.numbers:
        _readable(survey, ("numbers", key), OWN_WORDS | {"self"}, "score")
        # A pool's maximum may be typed on the sheet under its own name.
        held = survey.pools.get(key[4:]) if key.startswith("max_") else None
        if held is None:
            _once(survey, ("numbers", key), seen, key)
        elif held.rule.max != key or held.id != held.group:
            mend = f"Make it just that, with max = {quoted(key)}, or call this {quoted(f'base_{held.id}')}."
            survey.require(False, ("numbers", key), f"{quoted(key)} is the maximum of {held.label}. {mend}")
    for key, kind in book.injuries.items():
        _readable(survey, ("injuries", key), (), "injury")
        if kind.absorbs:
            _once(survey, ("injuries", key), set(book.pools) | set(survey.pools) | {"pool"}, key)
        for stage in kind.stages:
            _free(survey, ("injuries", key, "stages", stage), ("next", "previous"), "stage")
        for number in kind.numbers:
            _free(survey, ("injuries", key, "numbers", number), _INJURY_KEYS, "number")
    for key, action in book.actions.items():
        _free(survey, ("actions", key), {*OWN_STEPS, *map(beat_step, book.beats)}, "action")
        for name in action.inputs:
            _readable(survey, ("actions", key, "inputs", name), _INPUT_WORDS, "input")
            _once(survey, ("actions", key, "inputs", name), set(seen), name)
    for key, table in book.tables.items():
        check_input_ids(survey, ("tables", key), table.inputs, taken=("roll",))


def check_input_ids(survey: Survey, path: Path, names: Iterable[str], taken: Iterable[str] = ()) -> None:
    """For the inputs of a table or a check."""
    for name in names:
        _readable(survey, (*path, "inputs", name), {*_INPUT_WORDS, *taken}, "input")
        _once(survey, (*path, "inputs", name), set(survey.scopes.sheet), name)


def check_against_engine(survey: Survey) -> None:
    """Refuse ids that are the engine's own steps and keys. A rulebook already in a campaign is not held to this."""
    book = survey.book
    for key in book.numbers:
        _free(survey, ("numbers", key), _SHEET_KEYS, "score")
    for key, pool in survey.pools.items():
        _free(survey, pool.path if key == pool.group else (*pool.path, "parts", key), _SHEET_KEYS, "pool")
    for key, action in book.actions.items():
        _free(survey, ("actions", key), _COMMON_STEPS, "action")
        for name in action.inputs:
            _free(survey, ("actions", key, "inputs", name), _HARM_KEYS | _NOTE_KEYS, "input")
    for key in book.beats:
        _free(survey, ("beats", key), [key] if beat_step(key) in _COMMON_STEPS else [], "beat")
