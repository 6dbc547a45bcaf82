"""Correcting a wound. A correction restarts no healing and ends no rest."""

from typing import ClassVar

from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import Flag
from tracker.engine.forms.fields import fields_of
from tracker.engine.forms.form import Form
from tracker.engine.model.inputs import InjuryEdit
from tracker.systems.bedrest.model import Days, Severity, Sheet, WorkingCampaign, Wound
from tracker.systems.bedrest.rules.recovery import with_days_rested


class Edit(Severity, InjuryEdit):
    progress: ClassVar[tuple[str, ...]] = ("levels", "minor", "days_rested", "minor_days")

    treated: Flag = False
    minor_days: Days = 0
    half_healed: Flag = False


def keep_days_rested(before: Sheet, after: Sheet, edit: Edit | None) -> Sheet:
    """Days toward the next level are the character's, whichever wound was corrected or removed."""
    if edit and edit.given("days_rested"):
        return with_days_rested(after, edit.days_rested)
    return with_days_rested(after, before.days_rested or after.days_rested)


def correct_wound(state: WorkingCampaign, injury: Wound, edit: Edit) -> Wound:
    if edit.given("treated") and edit.treated == (injury.care == "untreated"):
        injury = injury.replace(treatment="success" if edit.treated else None)
    injury = injury.replace(**edit.given("treatment", "magic", "half_healed", *edit.progress))
    if not injury.levels and not injury.minor:
        raise Refusal("A wound needs a level or a minor HP. If it is gone, mark it as healed.", "levels")
    if edit.days_rested and not injury.levels:
        raise Refusal(f"{injury.name} has no level for those days to count toward.", "days_rested")
    return injury.replace(
        first_levels=max(injury.first_levels, injury.levels),
        first_minor=max(injury.first_minor, injury.minor),
    )


def wound_form(form: Form, state: WorkingCampaign, injury: Wound) -> None:
    bearer = next((sheet for sheet in state.party.values() if injury in sheet.injuries), None)
    rested = (bearer or injury).days_rested
    form.details(
        *fields_of(form, Wound, injury, ("levels", "minor", "treatment", "magic")),
        form.number("days_rested", "Days toward the next level", rested) if injury.levels else None,
        form.number("minor_days", "Days toward minor HP", injury.minor_days) if injury.minor else None,
        form.tick("half_healed", "Half an HP has healed", injury.half_healed) if injury.minor else None,
    )
