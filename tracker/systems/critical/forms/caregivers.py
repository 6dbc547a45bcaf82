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
"""Followed by a patient's id, the option for sharing the new outsider who tends that patient."""
_FEW = 24
"""With more options than this, all patients share one list, so each is also offered as their own caregiver."""


class Caregivers:
    """The caregiver column. Its options are built once: a list for each patient would take quadratic time."""

    def __init__(self, form: Form, state: WorkingCampaign, patients: Sequence[Sheet]) -> None:
        self._form, self._state = form.under("caregivers"), state
        self._hired: dict[str, list[Field]] = {}
        self._tended: dict[str, list[str]] = {}
        people = phrases.living(state)
        if patients:
            people.sort(key=lambda sheet: -rule.target(state, patients[0], [sheet]).value)
        chosen = {patient.id: self._form.get(patient.id) for patient in patients}
        self._new = {patient: given for patient, given in chosen.items() if isinstance(given, dict)}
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
            themselves = [own for own in (patient.id, _SAME_AS + patient.id) if own != value]
            options = tuple(option for option in options if option.value not in themselves)
        choice = Choice((*self._form.path, patient.id), "Caregiver", value, options)
        self._form.fields.append(choice)
        return choice, Text(rule.target(self._state, patient, carers).arithmetic, "muted")

    def _hire(self, hirer: str, patient: Sheet) -> Healer:
        boxes = self._hired[hirer]
        self._tended.setdefault(hirer, []).append(patient.name)
        self._form.fixed(patient.id, {box.path[-1]: box.value for box in boxes if box.value is not None})
        return as_typed_so_far(boxes)

    def introduce(self) -> None:
        """Show each new outsider's boxes once, headed by the names of their patients."""
        for hirer, patients in self._tended.items():
            self._form.fields.extend(self._hired[hirer])
            self._form.say(Text(f"Who tends {listed(patients, most=5)}?", strong=True))
            self._form.details(*self._hired[hirer])

    def _outsider(self, patient: str) -> list[Field]:
        """A new outsider's boxes. They are built on a spare form, as the grid above them needs their values."""
        form = Form(self._form.values).under(*self._form.path, patient)
        counts = [key for key in OF_CAREGIVER.labels if key in self._state.options.caregiver_bonus]
        name = form.text("name", "Name", required=True, hint="Town doctor")
        return [name, *fields_of(form, Skills, keys=counts or ["medicine"])]
