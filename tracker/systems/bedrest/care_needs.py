"""What the care plan knows of Days of Rest: who has yet to have a Healing check, and the days that it would save."""

from collections.abc import Iterator, Sequence

from tracker.engine.actions.care.step import care_plan
from tracker.engine.api.care import Candidate, CareNeed, CareRules, Stake
from tracker.engine.base.wording import counted, listed
from tracker.systems.bedrest.model import Sheet, WorkingCampaign
from tracker.systems.bedrest.rules.recovery import days_left


def _unfit(state: WorkingCampaign, sheet: Sheet) -> str:
    """Ruling: the text lets anyone try, but the plan asks nothing of someone at the lowest status."""
    lowest = sheet.levels >= len(state.options.status_names) - 1
    return state.options.status(sheet.levels) if lowest else ""


def _needs(state: WorkingCampaign, patients: Sequence[Sheet], healers: Sequence[Sheet]) -> Iterator[CareNeed]:
    able = {
        sheet.id: Candidate(sheet.number("healing"), f"Healing {sheet.number('healing')}")
        for sheet in healers
    }
    for sheet in patients:
        if wounds := sheet.unchecked:
            treated = sheet.with_changed(wound.replace(treatment="success") for wound in wounds)
            saved = days_left(sheet, state.options) - days_left(treated, state.options)
            yield CareNeed(
                {"do": "treat", "who": sheet.id},
                f"Healing check for {listed((wound.name for wound in wounds), most=2)}",
                Stake.RECOVERY,
                f"or rests {counted(saved, 'day')} longer" if saved > 0 else "or stays untreated",
                able,
                gravity=saved,
                same_form="",
            )


CARE_PLAN = care_plan(CareRules(_needs, _unfit))
