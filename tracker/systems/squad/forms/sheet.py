"""The fields of a soldier's sheet, and the dialog for a Medic or an Engineer from outside the squad."""

from tracker.engine.api.action import Action
from tracker.engine.forms.fields import fields_of
from tracker.engine.forms.form import Form
from tracker.systems.squad.forms.cells import remove_box
from tracker.systems.squad.model import WorkingCampaign, with_id
from tracker.systems.squad.rules.specialists import EditSpecialist, edit_specialist
from tracker.systems.squad.sheet import HITS, Sheet, Training


def training(form: Form, old: Training | None) -> None:
    """Whether someone is a Medic or an Engineer. What is unchanged stays out of the step."""
    medic, engineer = (old.medic, old.engineer) if old else (None, None)
    is_medic, skills = form.tick("_medic", "Medic", medic is not None), form.under("medic")
    if is_medic.value:
        tier = skills.number("tier", "Tier", medic.tier if medic else 1, required=True)
        rank = skills.number("rank", "Rank", medic.rank if medic else 1, required=True)
        form.say(is_medic, "of Tier", tier, "and Rank", rank)
        if medic and (tier.value, rank.value) == (medic.tier, medic.rank):
            skills.drop()
    else:
        form.say(is_medic)
        if medic:
            form.fixed("medic", None)
    is_engineer, skills = form.tick("_engineer", "Engineer", engineer is not None), form.under("engineer")
    if is_engineer.value:
        quick = skills.tick("quick_repair", "with Quick Repair", bool(engineer and engineer.quick_repair))
        form.say(is_engineer, quick)
        if engineer and quick.value == engineer.quick_repair:
            skills.drop()
    else:
        form.say(is_engineer)
        if engineer:
            form.fixed("engineer", None)


def sheet_form(form: Form, state: WorkingCampaign, sheet: Sheet | None) -> None:
    hits = HITS.maximum_field(form, sheet), HITS.current_field(form, sheet)
    form.details(*hits, *fields_of(form, Sheet, sheet, ("willpower", "harmony")))
    training(form, sheet)
    burdens = fields_of(form, Sheet, sheet, ("fresh", "exhaustion", "psych", "locks"))
    form.details(*burdens, title="Fresh damage, afflictions and locks")
    if sheet and sheet.reductions:
        _reductions(form, sheet)


def _reductions(form: Form, old: Sheet) -> None:
    """Boxes that correct the size of each reduction. Afflict adds a reduction, and Clear ends one."""
    sizes = form.under("_reductions")
    fields = [
        sizes.number(reduction.attribute, f"{reduction.attribute} reduced by", reduction.by)
        for reduction in old.reductions
    ]
    sizes.drop()
    form.details(*fields)
    pairs = list(zip(old.reductions, fields, strict=True))
    if any(field.value != reduction.by for reduction, field in pairs):
        kept = [
            {"attribute": reduction.attribute, "by": field.value} for reduction, field in pairs if field.value
        ]
        form.fixed("reductions", kept)


def _specialist_form(form: Form, state: WorkingCampaign) -> None:
    form.act = "Remember them"
    if old := with_id(state.campaign.outsiders, form.get("specialist")):
        form.fixed("specialist", old.id)
    form.details(form.text("name", "Name", old.name if old else "", required=True, hint="Station doctor"))
    training(form, old)
    if old:
        remove_box(form, old.name)


SPECIALIST = Action(
    "specialist", "Outside Medic or Engineer", EditSpecialist, edit_specialist, _specialist_form,
    scope="campaign", verbs=("hire",), rule="Medics and Engineers",
)  # fmt: skip
