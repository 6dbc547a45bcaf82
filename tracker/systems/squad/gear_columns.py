"""Armor and weapons in a roster. A cell has a value for each piece, between semicolons: `Rifle; Knife`, `2; 0`."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import zip_longest

from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import Json, Step
from tracker.engine.base.wording import label_of, quoted
from tracker.engine.model.import_spec import Column, ImportSpec
from tracker.systems.squad.sheet import Armor, Sheet

_ANY_DAMAGE = "General"
_NUMBERS = ("quality", "accuracy", "familiarity")
_NOTHING = ("", "-", "–", "—", "n/a", "none")
_RATING = re.compile(r"(?:([^,]*?[^\d\s:=,/])[\s:=]*)?(\d{1,7})(?:\.0)?(?: ?/ ?(\d{1,7}))?")
_RATING_FIRST = re.compile(r"(\d[\d /]*) (?:vs\.? )?([^\d]+)")

_COLUMNS = (
    Column("armor", "Armor", aliases=("Armour", "Armor name"), repeats=True),
    Column(
        "armor.dr",
        "DR",
        aliases=("Armor DR", "Armour DR", "Max DR", "Damage resistance", "Damage reduction"),
        repeats=True,
        sorts=("Ballistic", "Energy", "Kinetic", "Thermal"),
    ),
    Column("weapons", "Weapons", aliases=("Weapon", "Weapon name", "Primary", "Sidearm"), repeats=True),
    Column("weapons.quality", "Quality", aliases=("Weapon quality",), repeats=True),
    Column("weapons.accuracy", "Accuracy", aliases=("Weapon accuracy", "Acc"), repeats=True),
    Column("weapons.familiarity", "Familiarity", aliases=("Weapon familiarity",), repeats=True),
    Column("weapons.accessories", "Accessories", repeats=True),
)


def with_gear(roster: ImportSpec) -> ImportSpec:
    keys = {column.key for column in _COLUMNS}
    others = tuple(column for column in roster.columns if column.key not in keys)
    return roster._replace(columns=(*others, *_COLUMNS), gather=_gather, spread=_spread)


def _gather(row: Step, note: Callable[[str], None]) -> Step:
    keys = {column.key for column in _COLUMNS}
    gear = {"armor": list(_armor(row, note)), "weapons": list(_weapons(row))}
    others = {key: value for key, value in row.items() if key not in keys}
    return others | {key: pieces for key, pieces in gear.items() if pieces}


def _parts(cell: str, *, commas: bool = True) -> list[str]:
    """Commas divide a cell that has no semicolon."""
    parts = cell.removesuffix(";").split(";" if ";" in cell or not commas else ",")
    return ["" if part.strip().casefold() in _NOTHING else part.strip() for part in parts]


def _pieces(row: Step, key: str, *, commas: bool = True) -> list[str]:
    return [part for cell in row.get(key, ()) for part in _parts(cell, commas=commas)]


def _weapons(row: Step) -> Iterator[Step]:
    numbers = (_pieces(row, f"weapons.{key}") for key in _NUMBERS)
    fitted = _pieces(row, "weapons.accessories", commas=False)
    for name, accessories, *texts in zip_longest(_pieces(row, "weapons"), fitted, *numbers, fillvalue=""):
        weapon: Step = {key: _number(text, key) for key, text in zip(_NUMBERS, texts, strict=True) if text}
        if name:
            yield {"name": name, **weapon, "accessories": list(filter(None, _parts(accessories)))}
        elif key := next((key for key in weapon if weapon[key]), "accessories" if accessories else ""):
            raise Refusal(f"There is no weapon for this {label_of(key)}.", ("weapons", key))


def _number(text: str, key: str) -> int:
    if not (found := re.fullmatch(r"([+-]?\d{1,7})(?:\.0+)? ?%?", text.replace("−", "-"))):
        raise Refusal(f"{quoted(text)} is not a whole number.", ("weapons", key))
    return int(found[1])


def _armor(row: Step, note: Callable[[str], None]) -> Iterator[Step]:
    names, cells = _pieces(row, "armor"), row.get("armor.dr", [])
    if len(names) == len(row.get("armor", ())) == len(cells):
        ratings = [cell.replace(";", ",") for cell in cells]
    else:  # each column is one damage type, for every piece
        ratings = [",".join(parts) for parts in zip_longest(*map(_of_each_piece, cells), fillvalue="")]
    for name, rated in zip_longest(names, ratings, fillvalue=""):
        if name.isdigit() and not rated:
            name, rated = "", name
        armor: Step = {"name": name or "Armor", "dr": {}, "lost": {}}
        for text in filter(None, _parts(rated)):
            _rate(armor, text, note)
        if name or any(armor["dr"].values()):
            yield armor


def _of_each_piece(cell: str) -> list[str]:
    """`Ballistic 4; 1` is Ballistic for both."""
    parts = _parts(cell, commas=False)
    first = _RATING.fullmatch(parts[0])
    return [f"{first[1]} {part}" if first and first[1] and part[:1].isdigit() else part for part in parts]


def _rate(armor: Step, text: str, note: Callable[[str], None]) -> None:
    """`Ballistic 4`, or `Ballistic 3/4` where some is lost."""
    if text.rpartition(" ")[2].casefold() in _NOTHING:
        return
    turned = _RATING_FIRST.fullmatch(text)
    if not (found := _RATING.fullmatch(f"{turned[2]} {turned[1]}" if turned else text)):
        raise Refusal(f"{quoted(text)} is not a DR such as Ballistic 4.", ("armor", "dr"))
    kind, current, most = found[1] or _ANY_DAMAGE, int(found[2]), int(found[3] or found[2])
    if not found[1]:
        note(f"A DR that names no damage type is listed as {_ANY_DAMAGE}.")
    if current > most or kind in armor["dr"]:
        fault = "is above its maximum" if current > most else "is the second of its damage type"
        raise Refusal(f"{quoted(text)} {fault}.", ("armor", "dr"))
    armor["dr"][kind], armor["lost"][kind] = most, most - current


def _spread(sheet: Sheet) -> Step:
    return {
        "engineer": "no" if not sheet.engineer else "quick repair" if sheet.engineer.quick_repair else "yes",
        "conditions": [condition.name for condition in sheet.active_conditions],
        "armor": _cell(armor.name for armor in sheet.armor),
        "armor.dr": "; ".join(map(_ratings, sheet.armor)),
        "weapons": _cell(weapon.name for weapon in sheet.weapons),
        **{f"weapons.{key}": _cell(getattr(weapon, key) for weapon in sheet.weapons) for key in _NUMBERS},
        "weapons.accessories": "; ".join(", ".join(weapon.accessories) or "-" for weapon in sheet.weapons),
    }


def _ratings(armor: Armor) -> str:
    return ", ".join(f"{kind} {armor.current(kind)}/{most}" for kind, most in armor.dr.items()) or "-"


def _cell(values: Iterable[Json]) -> str:
    """A semicolon at the end keeps a name with a comma in one piece."""
    text = "; ".join(map(str, values))
    return f"{text};" if "," in text and ";" not in text else text
