"""One row of the care plan: what the GM has filled in, and the step that it makes.

A row has no fields of its own for rolls. It borrows them from the form of the action that meets its need.
"""

from contextlib import suppress
from dataclasses import dataclass, field

from tracker.engine.api.care import CareNeed, key_of
from tracker.engine.api.working_campaign import WorkingCampaign, matching
from tracker.engine.base.durations import parse_duration
from tracker.engine.base.odds import Odds, certain
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import Json, Path, Step
from tracker.engine.forms.blocks import Choice, Field, Typed
from tracker.engine.forms.form import Form

ROWS = "_rows"
"""The form's values for each row, by the key of its need."""
NOBODY = ""
"""The `healer` of a row that the GM has left out. A row with no `healer` is the planner's to give."""
PLACE = "_place"
"""A row's place in its lane, if the GM has moved it. The planner's own order counts as 0."""
_PLANNED = "_planned"
_NOT_ROLLS = frozenset({"healer", "takes", "supplies", PLACE, _PLANNED})


@dataclass(eq=False)
class PlanRow:
    need: CareNeed
    values: Step
    healer: Json = NOBODY
    """An id, the fields of a new outsider, or `NOBODY`."""
    trouble: str = ""
    """Why nobody gives it."""
    moot: bool = False
    """Other care in the plan has made it needless."""
    waits_for: str = ""
    """What must happen before it can be planned: `Stabilization for Gash`."""
    kept: bool = False
    """See `keep_in_place`."""
    chance: float = 0
    """That it is in time."""
    span: tuple[float, float, float] = (0, 0, 0)
    """Its start and end on average rolls, and its end on the worst, in seconds from now."""
    exact_start: bool = True
    step: Step | None = None
    """None until it has a healer and every roll that it needs."""
    uses_supplies: bool = False
    fields: list[Field] = field(default_factory=list)

    @property
    def path(self) -> Path:
        return ROWS, self.need.key

    @property
    def chosen(self) -> Json:
        """The healer that the planner must keep: the GM's choice, or the one for whom a result was typed."""
        if self.values.get("healer") is not None:
            return self.values["healer"]
        has_result = any(_is_filled(value) for key, value in self.values.items() if key not in _NOT_ROLLS)
        return self.values.get(_PLANNED) if has_result or self.kept else None

    def keep_in_place(self) -> bool:
        """Keep a row whose rolled length is too long with its last healer, or the roll could not be corrected."""
        self.kept = bool(self.values.get("takes") and self.values.get(_PLANNED))
        return self.kept

    def rolled_length(self, state: WorkingCampaign) -> Odds | None:
        with suppress(ValueError):
            return certain(parse_duration(self.values.get("takes"), state.round_seconds))
        return None

    @property
    def is_blank(self) -> bool:
        typed = (value for key, value in self.values.items() if key != _PLANNED)
        return not isinstance(self.healer, dict) and not any(map(_is_filled, typed))

    def lay_out(self, state: WorkingCampaign, blank_forms: dict[object, Form], *, supplied: bool) -> None:
        """Make the fields of its action, and its step if they are all filled in."""
        need = self.need
        self.values[_PLANNED] = self.healer
        if isinstance(self.healer, dict):
            self.healer = {"name": "Outside healer", **(need.outsider or {}), **self.healer}
        try:
            if need.same_form is None or not self.is_blank:
                form = self._form(state, supplied=supplied)
            elif (kind := (need.step["do"], need.same_form, self.healer, supplied)) in blank_forms:
                form = blank_forms[kind]
            else:
                form = blank_forms[kind] = self._form(state, supplied=supplied)
        except Refusal as refusal:
            self.healer, self.trouble = NOBODY, refusal.reason
            return
        own = (part for part in form.fields if part.path[0] not in need.step and part.path != ("healer",))
        self.fields = [part._replace(path=(*self.path, *part.path)) for part in own]
        without = need.without_supplies
        self.uses_supplies = without is None or any(form.get(key) != value for key, value in without.items())
        if all(part.value is not None for part in form.required):
            self.step = form.step | need.step

    def _form(self, state: WorkingCampaign, *, supplied: bool) -> Form:
        need, outside = self.need, isinstance(self.healer, dict) or self.healer not in state.party
        usual = (need.by_outsider if outside else None, None if supplied else need.without_supplies)
        values = {key: value for inputs in usual if inputs for key, value in inputs.items()}
        form = Form({**values, **self.values, **need.step, "healer": self.healer})
        state.system.action(need.step["do"]).form(form, state)
        return form

    def is_outsiders(self, part: Field) -> bool:
        return part.path[len(self.path)] == "healer"

    def is_roll(self, part: Field) -> bool:
        """Whether the field is a length or a result, and so belongs on the row itself."""
        path = part.path[len(self.path) :]
        if isinstance(part, Choice):
            return part.is_outcome or part.buttons
        in_result = path[0] == "result" and "complication" not in path
        return (
            isinstance(part, Typed) and path[0] != "healer" and bool(part.required or part.dice or in_result)
        )


def _is_filled(value: Json) -> bool:
    return any(map(_is_filled, value.values())) if isinstance(value, dict) else value is not None


def row_values(form: Form, state: WorkingCampaign, need: CareNeed) -> Step:
    """What was filled in for that need. In a plan that is opened again to be changed, all else was left out."""
    if ROWS not in form.values:
        form.values[ROWS] = dict(
            _as_row(state, step, place) for place, step in enumerate(_earlier_steps(form))
        )
    values: Step = form.values[ROWS].setdefault(need.key, {"healer": NOBODY} if _earlier_steps(form) else {})
    return values


def _earlier_steps(form: Form) -> list[Step]:
    steps = form.values.get("treatments")
    return [step for step in steps if isinstance(step, dict)] if isinstance(steps, list) else []


def _as_row(state: WorkingCampaign, step: Step, place: int) -> tuple[str, Step]:
    values = {key: value for key, value in step.items() if key not in ("do", "who", "injury")}
    if isinstance(healer := values.get("healer"), str):
        found = matching((*state.party.values(), *state.campaign.outsiders), healer)
        values["healer"] = found[0].id if found else NOBODY
    return key_of(step), values | {PLACE: place + 1}
