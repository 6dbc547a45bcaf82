"""The dialogs for what sets healing back: a wound, and exertion."""

from tracker.engine.actions import phrases
from tracker.engine.actions.appearance import location_box
from tracker.engine.api.action import Action
from tracker.engine.base.values import Step
from tracker.engine.base.wording import counted
from tracker.engine.forms.blocks import Option, Row, Text
from tracker.engine.forms.fields import fields_of
from tracker.engine.forms.form import Form
from tracker.systems.bedrest.describe import gauge
from tracker.systems.bedrest.forms.rest import status_cell
from tracker.systems.bedrest.model import Sheet, WorkingCampaign
from tracker.systems.bedrest.rules.exertion import Exert, Exertion, days_at_stake, exert, sets_back
from tracker.systems.bedrest.rules.wound import AddWound, wound

_DIRE_LEVELS = 3


def _brief(inputs: Step) -> Text:
    """Either number may be dice."""
    levels, minor = inputs.get("levels"), inputs.get("minor")
    words = (levels and f"{levels} {'level' if levels == 1 else 'levels'}", minor and f"{minor} minor HP")
    is_dire = isinstance(levels, int) and levels >= _DIRE_LEVELS
    return Text(" · ".join(filter(None, words)), "danger" if is_dire else "warning" if levels else "info")


def _wound_form(form: Form, state: WorkingCampaign) -> None:
    form.act = "Add the wound"
    who, sheets = phrases.patients(form, state)
    if len(sheets) == 1:
        form.meter(sheets[0].name, gauge(state, sheets[0]))
    # A template's name must be read before the numbers that it fills in, though it is shown after them.
    name = phrases.injury_name(form, state, brief=_brief, first_number="levels")
    levels = form.number("levels", "Levels", required=not form.get("minor"), hint="0")
    minor = form.number("minor", "Minor HP", hint="0")
    form.say(
        who, "is wounded for", levels, "level and" if levels.value == 1 else "levels and", minor, "minor HP"
    )
    form.say("Call it", name._replace(hint="Wound"), "to the", location_box(form))
    phrases.rest_unbroken(form, state, sheets)
    form.details(*phrases.injury_notes(form, state=state), title="Effect, notes and secrets")
    earlier = phrases.ago(form), *fields_of(form, AddWound, keys=("treatment", "magic", "days_rested"))
    form.details(*earlier, title="It happened earlier")


WOUND = Action(
    "wound", "Wound", AddWound, wound, _wound_form,
    scope="each", key="W", verbs=("takes", "suffers", "wounded"), button=True, rule="Wounds",
)  # fmt: skip


_EXERTIONS = (Option("strenuous", "Running or fighting"), Option("extreme", "Extreme exertion"))


def _exertion_form(form: Form, state: WorkingCampaign) -> None:
    form.act = "Record the exertion"
    members = phrases.taking_part(form, state)
    kind = form.choice("kind", "Kind", _EXERTIONS, buttons=True)
    form.say(kind)
    rows = (
        Row((tick, status_cell(state, sheet), _at_stake(state, sheet, kind.value))) for tick, sheet in members
    )
    form.grid("", ("Character", "Status", "At stake"), rows)


def _at_stake(state: WorkingCampaign, sheet: Sheet, kind: Exertion) -> Text:
    days = days_at_stake(state, sheet)
    if not days:
        return Text("nothing", "muted")
    if sets_back(state, sheet, kind):
        return Text(f"{counted(days, 'day')} of rest", "danger")
    return Text(f"not serious: keeps {counted(days, 'day')}", "muted")


EXERTION = Action(
    "exert",
    "Exertion",
    Exert,
    exert,
    _exertion_form,
    "party",
    "X",
    ("fights", "runs"),
    button=True,
    rule="Setbacks",
)
