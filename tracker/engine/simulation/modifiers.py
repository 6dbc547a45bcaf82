"""Changes to the numbers of a sheet: reading them, wording them, and keeping pools under their maxima."""

import re
from collections.abc import Mapping

from tracker.engine.api.pool import Revision
from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import MAX_NAME, Json, Step
from tracker.engine.base.wording import label_of, quoted, signed
from tracker.engine.model.campaign import Character
from tracker.engine.model.journal import Line

_AMOUNT = re.compile(r"[+−–-] ?[0-9]{1,15}\b|\b[0-9]{1,15}\b")


def with_modifiers_read(state: WorkingCampaign, given: Step) -> Step:
    """A step's inputs, with its `modifies` under the sheet's own keys."""
    if "modifies" not in given:
        return given
    return {**given, "modifies": read_modifiers(state, given["modifies"])}


def read_modifiers(state: WorkingCampaign, given: Json) -> Json:
    """From `{"Vigor": -20}` or `Vigor −20, max health +5`. Anything else is passed on, to be refused."""
    if given is None or isinstance(given, str):
        pairs = [_pair(part) for part in re.split("[,;]", given or "") if part.strip()]
    elif isinstance(given, dict):
        pairs = list(given.items())
    else:
        return given
    read: dict[str, Json] = {}
    for name, by in pairs:
        if (key := _key(state, name)) in read:
            raise Refusal(f"{state.system.numbers[key]} is changed twice.", "modifies")
        read[key] = by
    return read


def _pair(text: str) -> tuple[str, int]:
    amount = _AMOUNT.search(text[:MAX_NAME])
    name = (text[: amount.start()] + text[amount.end() :]).strip(" :") if amount else ""
    if not amount or not name:
        raise Refusal(f"{quoted(text)} needs the name of a number and a change, such as −2.", "modifies")
    return name, int(re.sub("[−–]", "-", amount[0]).replace(" ", ""))


def _key(state: WorkingCampaign, name: str) -> str:
    from tracker.engine.base.formulas import Names, did_you_mean

    numbers = state.system.numbers
    if found := Names(numbers).values.leading([name]):
        return found[0]
    hint = did_you_mean(name, numbers.values()) or f" {state.system.info.title} has none."
    raise Refusal(f"{quoted(name)} is not a number of the sheet that can be changed.{hint}", "modifies")


def in_words(state: WorkingCampaign, modifies: Mapping[str, int]) -> str:
    """`Vigor −20, Max Health +5`, which `read_modifiers` reads back."""
    numbers = state.system.numbers
    return ", ".join(f"{numbers.get(key) or label_of(key)} {signed(by)}" for key, by in modifies.items())


def within_maxima(state: WorkingCampaign, sheet: Character) -> Character:
    """The sheet with each pool clamped to its maximum."""
    if all(pool.missing(sheet) >= 0 for pool in state.system.sheets.pools):
        return sheet
    revised: Character = state.system.revise(sheet, Revision())
    return revised


def pools_moved(state: WorkingCampaign, before: Character, after: Character) -> list[Line | None]:
    return [pool.moved(before, after) for pool in state.system.sheets.pools]


def follow_maxima(state: WorkingCampaign, before: Mapping[str, Character]) -> bool:
    """Lower the pools whose maximum has fallen under them since the party was as `before`. Returns whether any had."""
    fallen = False
    for person, old in before.items():
        sheet = state.party.get(person, old)
        if sheet is not old and (after := within_maxima(state, sheet)) is not sheet:
            causes = [cause for cause in (*old.modifying, *sheet.modifying) if cause.modifies]
            lines = pools_moved(state, old, state.put(after))
            state.log(f"{sheet.name}'s maximum falls.", *lines, about=[sheet, *causes])
            fallen = True
    return fallen
