"""A corrected field in the GM's words, and not by its key."""

from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.durations import format_duration, parse_duration
from tracker.engine.base.values import Json, Model
from tracker.engine.base.wording import in_figures, label_of
from tracker.engine.forms.fields import Shown, marked
from tracker.engine.model.inputs import Moment
from tracker.engine.model.journal import stamp

_FLAGS = {
    "foe": ("Now a foe", "No longer a foe"),
    "figure": ("The figure is shown", "The figure is hidden"),
    "secret": ("Kept from the players", "Shown to the players"),
    "secret_deadline": ("The deadline is kept from the players", "The deadline is shown to the players"),
    "lost": ("That part is lost", "That part is not lost"),
    "operated": ("Has had surgery", "Has had no surgery"),
    "treatment_required": ("Needs Treatment", "Needs no Treatment"),
    "to_survive": ("Needs surgery to survive", "Needs no surgery to survive"),
    "success": ("Success", "Failure"),
}
_LENGTHS = {
    "timer": "Death timer",
    "left": "Time left",
    "recovery": "Recovery time",
    "recovered": "Recovered so far",
}


def _label(state: WorkingCampaign, model: Model, key: str) -> str:
    shown = marked(type(model), Shown).get(key)
    pools = {pool.key: pool.label for pool in state.system.field_pools}
    return shown.label if shown else state.system.numbers.get(key) or pools.get(key) or label_of(key)


def _flag(key: str, label: str, value: bool) -> str:
    lowered = label[0].lower() + label[1:] if label[1:].islower() else label
    return _FLAGS.get(key, (label, f"Not {lowered}"))[not value]


def _value(value: Json) -> str:
    if type(value) is int:
        return in_figures(value)
    if isinstance(value, dict):
        return ", ".join(f"{label_of(key)} {_value(part)}" for key, part in value.items()) or "none"
    if isinstance(value, list | tuple):
        return ", ".join(map(_value, value)) or "none"
    return "none" if value in (None, "") else str(value)


def changed_from(state: WorkingCampaign, sheet: Model, key: str, old: Json) -> str:
    """`First Aid 0 → 25`, `Now a foe`."""
    label, new = _label(state, sheet, key), getattr(sheet, key)
    if isinstance(new, bool):
        return _flag(key, label, new)
    if key == "gm_notes" or not all(isinstance(value, int | str | None) for value in (old, new)):
        return f"{label} changed"
    return f"{label}: {_value(new)}" if old in (None, "") else f"{label} {_value(old)} → {_value(new)}"


def set_to(state: WorkingCampaign, edit: Model, key: str, typed: Json) -> str:
    """`Recovery time: 6 days`, `Not treated`."""
    label, value = _label(state, edit, key), getattr(edit, key, typed)
    if isinstance(value, bool):
        return _flag(key, label, value)
    if key == "gm_notes":
        return f"{label} changed"
    if isinstance(value, Moment):
        return f"{label}: {stamp(value)}"
    if key in _LENGTHS:
        try:
            return f"{_LENGTHS[key]}: {format_duration(parse_duration(typed, state.round_seconds))}"
        except ValueError:  # it is no length, but a word such as "permanent"
            label = _LENGTHS[key]
    return f"{label}: {_value(typed)}"
