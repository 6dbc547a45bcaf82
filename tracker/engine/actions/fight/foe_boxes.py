"""The boxes that describe a group of foes, and the box for an initiative. Both take dice."""

import re
from typing import NamedTuple

from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.dice import Dice
from tracker.engine.base.values import MAX_COUNT, Json
from tracker.engine.forms.blocks import Field, Typed
from tracker.engine.forms.box_values import read_number
from tracker.engine.forms.form import Form
from tracker.engine.forms.typed_dice import dice_in, rolls
from tracker.engine.simulation.bestiary import kind_named
from tracker.engine.simulation.fight.foes import foe_names

_DECIMAL = re.compile(r"[+-]?(?:[0-9]{1,9}[.,][0-9]{0,9}|[.,][0-9]{1,9})")
_MOST_ROLLS_SHOWN = 8


class RolledBox(NamedTuple):
    box: Typed
    rolled: str = ""
    """What its dice showed."""


def _replace_last(form: Form, box: Typed) -> Typed:
    form.fields[-1] = box
    return box


def _read_initiative(text: str) -> Json:
    value = read_number(text)
    return float(value.replace(",", ".")) if isinstance(value, str) and _DECIMAL.fullmatch(value) else value


def _rolls(form: Form, state: WorkingCampaign, box: Typed, dice: Dice, times: int) -> list[int]:
    return rolls(form, box, dice, times, salt=state.now + len(state.party))


def initiative_box(
    form: Form,
    state: WorkingCampaign,
    key: str,
    label: str,
    old: float | None = None,
    usual: Dice | None = None,
) -> RolledBox:
    """A number, with or without decimals, or dice. Left blank, it rolls the `usual` dice if there are any."""
    hint = str(usual).replace(" ", "").removeprefix("1") if usual and usual.number == 1 else str(usual or "")
    box = form.number(key, label, old, hint=hint)  # type: ignore[arg-type]
    box = _replace_last(form, box._replace(width=6, dice=None, read=_read_initiative))
    if dice := usual if box.value is None else dice_in(box):
        (total,) = _rolls(form, state, box, dice, 1)
        form.fixed(key, total)
        return RolledBox(box, f"initiative {total}")
    return RolledBox(box)


def name_box(form: Form, state: WorkingCampaign, label: str, *, required: bool) -> Typed:
    box = form.text("name", label, required=required, width=18, hint="Bandit", suggestions=foe_names(state))
    return _replace_last(form, box._replace(completes=True))


def foe_initiative_box(form: Form, state: WorkingCampaign, name: Typed) -> RolledBox:
    """Those who are added together share one roll."""
    kind = kind_named(state, name.value) if isinstance(name.value, str) else None
    return initiative_box(
        form, state, "initiative", "Initiative", usual=kind.initiative_dice if kind else None
    )


def points_box(form: Form, state: WorkingCampaign, count: Typed) -> RolledBox | None:
    """The maximum of the main pool, if the game has one. Dice are rolled for each foe."""
    if not state.system.sheets.pools:
        return None
    pool = state.system.sheets.pools[0]
    box = _replace_last(form, pool.maximum_field(form, None)._replace(width=8))
    times = count.value if isinstance(count.value, int) and 0 < count.value <= MAX_COUNT else 1
    if dice := dice_in(box):
        points = [max(total, 1) for total in _rolls(form, state, box, dice, times)]
        form.fixed(pool.max_key, max((dice.lowest + dice.highest) // 2, 1))
    else:
        points = _rolled_before(form, box, times)
    if not points:
        return RolledBox(box)
    form.fixed("rolled_points", points)
    shown = ", ".join(map(str, points[:_MOST_ROLLS_SHOWN])) + "…" * (len(points) > _MOST_ROLLS_SHOWN)
    return RolledBox(box, f"{pool.label} {shown}")


def _rolled_before(form: Form, box: Typed, times: int) -> list[int]:
    """The rolls of a step that is opened again. They stand until the points or the count are changed."""
    earlier = form.get("rolled_points")
    if not isinstance(earlier, list) or len(earlier) != times:
        return []
    return earlier if form.values.setdefault(f"_points {box.path}", box.value) == box.value else []


def players_boxes(form: Form) -> list[Field]:
    alias = form.text("alias", "The players know them as", hint="their own name")
    form = form.under()
    form.changes_only = True
    return [alias, form.tick("lurking", "Secret until their first turn")]


def rolled_in(*boxes: RolledBox | None) -> str:
    """`Rolled HP 5, 9 · initiative 14`, or nothing."""
    totals = " · ".join(box.rolled for box in boxes if box and box.rolled)
    return totals and f"Rolled {totals}"
