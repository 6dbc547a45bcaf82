"""Choosing who tends each sleeper in the Rest dialog."""

from collections.abc import Sequence

from tracker.engine.actions import phrases
from tracker.engine.base.values import Json
from tracker.engine.base.wording import listed
from tracker.engine.forms.blocks import Choice, Field, Option, Text
from tracker.engine.forms.fields import fields_of
from tracker.engine.forms.form import Form
from tracker.systems.critical.forms.care import as_typed_so_far
from tracker.systems.critical.model import Healer, Sheet, Skills, WorkingCampaign
from tracker.systems.critical.options import OF_CAREGIVER
from tracker.systems.critical.rules import rest as rule

_SAME_AS = "same as "
"""Starts the value of an option for the new outsider who tends another patient, whose id follows."""
_FEW = 24
"""Above so many, the patients share one list of options, which then holds each of them too."""


class Caregivers:
    """The options are made once, since a list for each patient would cost the square of the party."""

    def __init__(self, form: Form, state: WorkingCampaign, patients: Sequence[Sheet]) -> None:
        self._form, self._state = form.under("caregivers"), state
        self._hired: dict[str, list[Field]] = {}
        self._tended: dict[str, list[str]] = {}
        people = phrases.living(state)
        if patients:
            people.sort(key=lambda one: -rule.target(state, patients[0], [one]).value)
        new = ((one, given) for one in patients if isinstance(given := self._form.get(one.id), dict))
        self._new = {one.id: given for one, given in new}
        self._options = (
            Option(None, "Nobody"),
            *(
                Option(_SAME_AS + person, str(given.get("name") or f"{state.party[person].name}'s caregiver"))
                for person, given in self._new.items()
            ),
            *phrases.named([*people, *state.campaign.outsiders]),
            Option({}, "Someone else…"),
        )
        self._offered = {value for value, _ in self._options if isinstance(value, str)}
        for person in self._new:
            self._hired[person] = self._outsider(person)

    def choose(self, patient: Sheet) -> tuple[Choice, Text]:
        """The choice of that patient's caregiver, and the target of the check with their help."""
        given = self._form.get(patient.id)
        value: Json = given if isinstance(given, str) and given in self._offered else None
        carers: list[Sheet | Healer] = []
        if patient.id in self._new:
            value, carers = {}, [self._hire(patient.id, patient)]
        elif value and value.startswith(_SAME_AS):
            carers = [self._hire(value.removeprefix(_SAME_AS), patient)]
        elif value:
            self._form.fixed(patient.id, value)
            carers = [self._state.helper(value, Healer)]
        options = self._options
        if len(options) <= _FEW:
            options = tuple(
                one
                for one in options
                if one.value not in (patient.id, _SAME_AS + patient.id) or one.value == value
            )
        self._form.fields.append(
            choice := Choice((*self._form.path, patient.id), "Caregiver", value, options)
        )
        return choice, Text(rule.target(self._state, patient, carers).arithmetic, "muted")

    def _hire(self, hirer: str, patient: Sheet) -> Healer:
        boxes = self._hired[hirer]
        self._tended.setdefault(hirer, []).append(patient.name)
        self._form.fixed(patient.id, {box.path[-1]: box.value for box in boxes if box.value is not None})
        return as_typed_so_far(boxes)

    def introduce(self) -> None:
        """The boxes of each new outsider, once, under the names of those whom they tend."""
        for hirer, patients in self._tended.items():
            self._form.fields.extend(self._hired[hirer])
            self._form.say(Text(f"Who tends {listed(patients, most=5)}?", strong=True))
            self._form.details(*self._hired[hirer])

    def _outsider(self, patient: str) -> list[Field]:
        """Made on a form of their own, since they come after the grid that needs their values."""
        form = Form(self._form.values).under(*self._form.path, patient)
        counts = [key for key in OF_CAREGIVER.labels if key in self._state.options.caregiver_bonus]
        name = form.text("name", "Name", required=True, hint="Town doctor")
        return [name, *fields_of(form, Skills, keys=counts or ["medicine"])]
