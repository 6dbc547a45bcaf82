"""Changes to the numbers of a sheet: reading them, wording them, and keeping pools under their maxima."""

import re
from collections.abc import Mapping

from tracker.engine.api.pool import Revision
from tracker.engine.api.working_campaign import AnyGame
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import MAX_NAME, Json, Step
from tracker.engine.base.wording import label_of, quoted, signed
from tracker.engine.model.campaign import Character
from tracker.engine.model.journal import Line

_AMOUNT = re.compile(r"[+−–-] ?[0-9]{1,15}\b|\b[0-9]{1,15}\b")


def with_modifiers_read(game: AnyGame, given: Step) -> Step:
    """A step's inputs, with its `modifies` under the sheet's own keys."""
    if "modifies" not in given:
        return given
    return {**given, "modifies": read_modifiers(game, given["modifies"])}


def read_modifiers(game: AnyGame, given: Json) -> Json:
    """From `{"Vigor": -20}` or `Vigor −20, max health +5`. Anything else is passed on, to be refused."""
    if given is None or isinstance(given, str):
        pairs = [_pair(part) for part in re.split("[,;]", given or "") if part.strip()]
    elif isinstance(given, dict):
        pairs = list(given.items())
    else:
        return given
    read: dict[str, Json] = {}
    for name, by in pairs:
        if (key := _key(game, name)) in read:
            raise Refusal(f"{game.system.numbers[key]} is changed twice.", "modifies")
        read[key] = by
    return read


def _pair(text: str) -> tuple[str, int]:
    amount = _AMOUNT.search(text[:MAX_NAME])
    name = (text[: amount.start()] + text[amount.end() :]).strip(" :") if amount else ""
    if not amount or not name:
        raise Refusal(f"{quoted(text)} needs the name of a number and a change, such as −2.", "modifies")
    return name, int(re.sub("[−–]", "-", amount[0]).replace(" ", ""))


def _key(game: AnyGame, name: str) -> str:
    from tracker.engine.base.formulas import Names, did_you_mean

    numbers = game.system.numbers
    if found := Names(numbers).values.leading([name]):
        return found[0]
    mend = did_you_mean(name, numbers.values()) or f" {game.system.title} has none."
    raise Refusal(f"{quoted(name)} is not a number of the sheet that can be changed.{mend}", "modifies")


def in_words(game: AnyGame, modifies: Mapping[str, int]) -> str:
    """`Vigor −20, Max Health +5`, which `read_modifiers` reads back."""
    numbers = game.system.numbers
    return ", ".join(f"{numbers.get(key) or label_of(key)} {signed(by)}" for key, by in modifies.items())


def within_maxima(game: AnyGame, sheet: Character) -> Character:
    """A pool follows its maximum down, and not up."""
    if all(pool.missing(sheet) >= 0 for pool in game.system.pools):
        return sheet
    revised: Character = game.system.revise(sheet, Revision())
    return revised


def pools_moved(game: AnyGame, before: Character, after: Character) -> list[Line | None]:
    return [pool.moved(before, after) for pool in game.system.pools]


def follow_maxima(game: AnyGame, before: Mapping[str, Character]) -> bool:
    """Lower the pools whose maximum has fallen under them since the party was as `before`. Says if any had."""
    fallen = False
    for person, old in before.items():
        sheet = game.party.get(person, old)
        if sheet is not old and (after := within_maxima(game, sheet)) is not sheet:
            causes = [one for one in (*old.modifying, *sheet.modifying) if one.modifies]
            lines = pools_moved(game, old, game.put(after))
            game.log(f"{sheet.name}'s maximum falls.", *lines, about=[sheet, *causes])
            fallen = True
    return fallen
