"""Field Treatment: a few minutes and a First Aid test, which restore Health that was lost lately."""

from tracker.engine.base.prose import the_past
from tracker.engine.model.journal import because
from tracker.engine.simulation.work import claim
from tracker.systems.critical.model import HEALTH, Care, Healer, Sheet, WorkingCampaign
from tracker.systems.critical.rules.care import BookCare, book_care, finish_care, new_care
from tracker.systems.critical.rules.health import after_healing, recent_losses, restore, treatable


def _window_text(state: WorkingCampaign) -> str:
    return the_past(state.options.treatable_for)


def field_treatment(state: WorkingCampaign, step: BookCare) -> None:
    healer, patient = state.helper(step.healer, Healer), state.character(step.who)
    start = claim(state, [healer], "healer")
    reason = f"{patient.name} has lost no Health in {_window_text(state)} that is still untreated."
    in_time = state.require(treatable(patient, start), reason, "who")
    care = new_care(state, "field_treatment", step, healer.id, patient.id, start)
    book_care(
        state,
        care if in_time else care.replace(covers=None),
        "themselves" if healer.id == patient.id else patient.name,
    )


def nothing_treatable(state: WorkingCampaign, sheet: Sheet) -> str:
    return "" if treatable(sheet, state.now) else f"{sheet.name} has lost no Health in {_window_text(state)}."


def restored(state: WorkingCampaign, hits: int, limit: int) -> int:
    """Each positive Hit restores Health, up to what can be treated."""
    return min(max(hits, 0) * state.options.field_treatment_per_hit, limit)


def begin(state: WorkingCampaign, care: Care) -> None:
    if care.covers is not None:
        losses = recent_losses(state.party[care.patient], state.now)
        state.work[care.id] = care.replace(covers=tuple(loss.id for loss in losses))


def finish(state: WorkingCampaign, care: Care) -> None:
    assert care.result
    patient, hits = state.party[care.patient], care.result.positive_hits
    if care.covers is None:  # the GM waived the time limit
        limit, what = patient.missing, "was missing"
        after = restore(state, patient, restored(state, hits, limit))
    else:
        limit = min(sum(loss.amount for loss in patient.losses if loss.id in care.covers), patient.missing)
        what, gained = f"was lost in {_window_text(state)}", restored(state, hits, limit)
        losses = after_healing(patient.losses, gained, care.covers)
        after = state.put(HEALTH.changed(patient, gained).replace(losses=losses))
    earned = hits * state.options.field_treatment_per_hit
    capped = because(f"{f'Only {limit}' if limit else 'No'} Health {what}." if earned > limit else "")
    healer, whom = state.person(care.healer).name, "themselves" if care.healer == patient.id else patient.name
    text = (
        f"{healer} treats {whom}: {care.result.verdict}."
        if care.result.success
        else f"{healer} fails to treat {whom}."
    )
    finish_care(state, care, text, HEALTH.moved(patient, after), capped)
