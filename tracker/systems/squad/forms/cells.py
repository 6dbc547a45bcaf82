"""Pieces that this game's dialogs share."""

from collections.abc import Iterable, Sequence

from tracker.engine.actions import phrases
from tracker.engine.base.durations import DAY, HOUR, format_duration
from tracker.engine.base.values import Json
from tracker.engine.forms.blocks import Choice, Option, Row, Text, Typed
from tracker.engine.forms.form import Form
from tracker.engine.model.display import Badge
from tracker.systems.squad.model import Crew, Item, WorkingCampaign
from tracker.systems.squad.sheet import HITS, Sheet, Weapon

NONE = Option(None, "None")


def number_or_zero(value: Json) -> int:
    """A number box's value, or 0 while it is empty or half typed."""
    return value if type(value) is int and value > 0 else 0


def budget(owner: str, used: int, most: int, unit: str = "") -> Badge:
    """`Doc: 3 of 7 hours`. Going over shows in words as well as in colour."""
    text = f"{owner}: {used} of {most} {unit}".rstrip()
    return Badge(f"{text}, too many", "danger") if used > most else Badge(text, "info" if used else "muted")


def length_in(form: Form, unit: str, seconds: int) -> tuple[Typed, str]:
    """The box for `takes`, and its unit. If the usual length is not a whole number of units, there is no unit."""
    number, odd = divmod(seconds, {"hours": HOUR, "days": DAY}[unit])
    if odd:
        return form.duration("takes", "Length", format_duration(seconds)), ""
    return form.duration("takes", unit.title(), f"{number} {unit}", unit=unit), unit


def hits_result(before: Sheet, after: Sheet) -> Text:
    return change_cell(before.hits, after.hits, HITS.maximum(after))


def change_cell(before: int, after: int, maximum: int) -> Text:
    if before == after:
        return Text(f"{before} / {maximum}", "muted")
    return Text(f"{before} → {after} / {maximum}", "good", strong=True)


def compact_grid(
    form: Form, title: str, headers: Sequence[str], rows: Sequence[Row], budgets: Iterable[Badge] = ()
) -> None:
    """A grid without the columns that no row uses, or nothing if it has no rows."""
    used = [column for column in range(len(headers)) if any(row.cells[column] for row in rows)]
    if rows:
        narrowed = (Row(tuple(row.cells[column] for column in used), row.path) for row in rows)
        form.grid(title, [headers[column] for column in used], narrowed, budgets)


def remove_box(form: Form, name: str) -> None:
    """The box that removes the thing being edited."""
    form.say(tick := form.tick("remove", f"Remove {name}"))
    form.act = "Remove it" if tick.value else "Save changes"


def damage_types(sheets: Iterable[Sheet]) -> list[str]:
    spellings: dict[str, str] = {}
    kinds = (kind for sheet in sheets for armor in sheet.armor for kind in armor.dr)
    return list(dict.fromkeys(spellings.setdefault(kind.casefold(), kind) for kind in kinds))


def condition_names(state: WorkingCampaign) -> list[str]:
    borne = (condition.name for sheet in state.party.values() for condition in sheet.active_conditions)
    return list(dict.fromkeys((*(condition.name for condition in state.known_conditions), *borne)))


def crew_of(state: WorkingCampaign, squad: Sequence[Sheet]) -> list[Crew]:
    return [*squad, *state.campaign.outsiders]


def item_label(sheet: Sheet, item: Item) -> str:
    if sheet.locked(item.type):
        return f"{item.name} (locked)"
    return item.name if item.count else f"{item.name} (none left)"


def kit_target(form: Form, sheet: Sheet, items: Iterable[Item]) -> Choice | None:
    """Which armor a kit goes on, if there is a kit and a choice."""
    if len(sheet.armor) < 2 or not any(item.repairs for item in items):
        return None
    return form.choice(
        "armor", f"Armor for {sheet.name}'s kit", (Option(None, "Most damaged"), *phrases.named(sheet.armor))
    )


def weapons_by_key(squad: Iterable[Sheet]) -> dict[str, tuple[Sheet, Weapon]]:
    """Every weapon in the squad with its owner, keyed by a string that can be an option's value."""
    return {f"{sheet.id} {weapon.id}": (sheet, weapon) for sheet in squad for weapon in sheet.weapons}


def weapon_choice(row: Form, weapons: dict[str, tuple[Sheet, Weapon]]) -> tuple[Choice, Weapon]:
    """One choice that fills in both `who` and `weapon`."""
    options = [Option(key, f"{sheet.name}'s {weapon.name}") for key, (sheet, weapon) in weapons.items()]
    field = row.choice("_weapon", "Weapon", options, f"{row.get('who')} {row.get('weapon')}")
    sheet, weapon = weapons[field.value]
    row.fixed("who", sheet.id)
    row.fixed("weapon", weapon.id)
    return field, weapon
