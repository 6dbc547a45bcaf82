"""Open5e (v1 and v2, as data files or as pages of its API) and 5e-database. They share most of their keys."""

from tracker.engine.base.dice import read_dice
from tracker.engine.base.values import Json
from tracker.engine.model.bestiary import average_of
from tracker.storage.bestiaries.monster import Monster, initiative_of, modifier_of, sheet_of
from tracker.storage.tables.sheet import Sheet

_MONSTER_MODELS = ("monster", "creature")
"""How the `model` of an Open5e record ends. Its files may hold actions and traits too."""


def monster_sheet(file: Json, name: str) -> Sheet | None:
    """None if the JSON is no list of monsters. Raises a Refusal."""
    listed = file.get("results", [file]) if isinstance(file, dict) else file
    if not isinstance(listed, list) or not any("hit_points" in _fields(record) for record in listed):
        return None
    return sheet_of(name, (_monster(_fields(record)) for record in listed if _may_be_a_monster(record)))


def _may_be_a_monster(record: Json) -> bool:
    model = _object(record).get("model")
    return not isinstance(model, str) or model.lower().endswith(_MONSTER_MODELS)


def _object(value: Json) -> dict[str, Json]:
    return value if isinstance(value, dict) else {}


def _fields(record: Json) -> dict[str, Json]:
    return _object(_object(record).get("fields", record))


def _text(value: Json) -> str:
    """An object that stands for a value, such as a damage type or one of several ACs, gives its name or value."""
    if isinstance(value, dict):
        value = value.get("value", value.get("name", "{…}"))
    return "" if value is None else "[…]" if isinstance(value, dict | list) else str(value)


def _monster(fields: dict[str, Json]) -> Monster:
    armor, points = fields.get("armor_class"), _text(fields.get("hit_points"))
    return Monster(
        _text(fields.get("name")),
        points,
        _text(fields.get("hit_points_roll")) or _whole_dice(fields, points),
        _text(next(iter(armor), None) if isinstance(armor, list) else armor),
        initiative_of(_text(fields.get("initiative_bonus")), _score(fields, "dexterity")),
        *(_damage_types(fields, key) for key in ("resistances", "immunities", "vulnerabilities")),
    )


def _score(fields: dict[str, Json], ability: str) -> str:
    nested = _object(fields.get("ability_scores")).get(ability)
    return _text(fields.get(ability, fields.get(f"ability_score_{ability}", nested)))


def _whole_dice(fields: dict[str, Json], points: str) -> str:
    """5e-database leaves Constitution out of `hit_dice`. It is put back if that gives the monster's points."""
    text, modifier = _text(fields.get("hit_dice")), modifier_of(_score(fields, "constitution"))
    if modifier and (dice := read_dice(text)) and dice.plain:
        whole = dice._replace(plus=dice.number * modifier)
        if str(average_of(whole)) == points.removesuffix(".0"):
            return str(whole)
    return text


def _damage_types(fields: dict[str, Json], key: str) -> str:
    holder = _object(fields.get("resistances_and_immunities")) or fields
    types = holder.get(f"damage_{key}_display") or holder.get(f"damage_{key}")
    return ", ".join(map(_text, types)) if isinstance(types, list) else _text(types)
