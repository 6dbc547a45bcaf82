"""The Hits and caregivers of a skip's nights, in a game that rolls for each night."""

from tracker.engine.actions import phrases
from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import Json, Number
from tracker.engine.forms.blocks import Option, Row, Text
from tracker.engine.forms.form import Form
from tracker.engine.model.campaign import Outsider
from tracker.engine.model.inputs import Helper, Inputs
from tracker.engine.simulation.downtime import Nights, lacks_points
from tracker.engine.simulation.rests import ByName, each_named


class _ForEveryone(Inputs):
    hits: Number


class _ForEach(Inputs):
    hits: ByName[Number]


class NightlyInputs(Inputs):
    hits: Json = None
    """The Hits of each night: one number for everyone, or a number for each name."""
    caregivers: ByName[Helper] = {}


def read_nights(state: WorkingCampaign, step: NightlyInputs) -> Nights:
    roll = state.system.forecast.nightly_roll
    if roll is None:
        if step.hits is not None or step.caregivers:
            key = "caregivers" if step.hits is None else "hits"
            raise Refusal(f"{state.system.info.title} has no nightly roll, so a skip takes no {key}.", key)
        return Nights()
    caregivers: dict[str, Json] = {}
    members: dict[str, str] = {}
    for ref, (patient, given) in zip(
        step.caregivers, each_named(state, step.caregivers, "caregivers"), strict=True
    ):
        caregivers[patient.id] = given
        if isinstance(given, str):
            carer = state.helper(given, Outsider, ("caregivers", ref))
            if carer.id == patient.id:
                raise Refusal(f"{carer.name} cannot be their own caregiver.", ("caregivers", ref))
            if carer.id in state.party and lacks_points(state, patient):
                members[patient.id] = carer.id
    awake = roll.kept_awake(state, members)
    for sheet in state.party.values():
        if sheet.id in awake and lacks_points(state, sheet):
            state.warn(f"{sheet.name} is giving care, and gets no rest.")
    return Nights(_hits_by_id(state, step.hits), caregivers, awake)


def _hits_by_id(state: WorkingCampaign, given: Json) -> dict[str, int]:
    if given is None:
        return {}
    if isinstance(given, dict):
        named = state.read(_ForEach, {"hits": given}).hits
        return {sheet.id: hits for sheet, hits in each_named(state, named, "hits")}
    return dict.fromkeys(state.party, state.read(_ForEveryone, {"hits": given}).hits)


def ask_for_hits(form: Form, state: WorkingCampaign) -> None:
    """One box for everyone's Hits, which a button turns into a row each, with a caregiver."""
    hurt = [sheet for sheet in phrases.living(state) if not sheet.timeless and lacks_points(state, sheet)]
    if not (state.system.forecast.nightly_roll and hurt):
        return
    given = form.get("hits")
    if not (isinstance(given, dict) or form.get("caregivers")):
        spread = {"hits": {sheet.id: given for sheet in hurt}}
        box = form.number("hits", "Hits a night", hint="ask")
        form.say(
            "Each night gives", box, "Hits", aside=form.button("One by one", lambda: spread, key="Alt+O")
        )
        return
    if not isinstance(given, dict):
        form.values["hits"] = {sheet.id: given for sheet in hurt}
    _by_id(form, state, "hits")
    _by_id(form, state, "caregivers")
    rows = []
    carers = phrases.named([*state.present(), *state.campaign.outsiders])
    for sheet in hurt:
        hits = form.under("hits").number(sheet.id, f"{sheet.name}'s Hits", hint="ask")
        options = [Option(None, "Nobody"), *(option for option in carers if option.value != sheet.id)]
        if isinstance(hired := form.under("caregivers").get(sheet.id), dict):
            options.append(Option(hired, str(hired.get("name"))))
        carer = form.under("caregivers").choice(sheet.id, f"{sheet.name}'s caregiver", options)
        rows.append(Row((Text(sheet.name), hits, carer)))
    form.grid("", ("Who rests", "Hits a night", "Caregiver"), rows)


def _by_id(form: Form, state: WorkingCampaign, key: str) -> None:
    """A step that the eraser reopens may name people, where the boxes go by their ids."""
    ids = {person.name: person.id for person in (*state.campaign.outsiders, *state.party.values())}
    if isinstance(given := form.get(key), dict):
        form.values[key] = {
            ids.get(ref, ref): ids.get(value, value)
            if isinstance(value, str) and key == "caregivers"
            else value
            for ref, value in given.items()
        }
