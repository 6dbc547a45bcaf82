"""Field Treatment: a few minutes and a First Aid test, which restore Health that was lost lately."""

from tracker.engine.base.prose import the_past
from tracker.engine.base.wording import counted
from tracker.engine.model.journal import because
from tracker.engine.simulation.work import claim
from tracker.systems.critical.model import HEALTH, Care, Game, Healer, Sheet
from tracker.systems.critical.rules.care import BookCare, book_care, conclude, new_care
from tracker.systems.critical.rules.health import mended, recent, restore, treatable


def _lately(game: Game) -> str:
    return the_past(game.options.treatable_for)


def field_treatment(game: Game, step: BookCare) -> None:
    healer, patient = game.helper(step.healer, Healer), game.character(step.who)
    start = claim(game, [healer], "healer")
    reason = f"{patient.name} has lost no Health in {_lately(game)} that is still untreated."
    in_time = game.rule(treatable(patient, start), reason, "who")
    care = new_care(game, "field_treatment", step, healer.id, patient.id, start)
    book_care(game, care if in_time else care.but(covers=None), patient.name)


def nothing_treatable(game: Game, sheet: Sheet) -> str:
    return "" if treatable(sheet, game.now) else f"{sheet.name} has lost no Health in {_lately(game)}."


def restored(game: Game, hits: int, limit: int) -> int:
    """Each positive Hit restores Health, up to what can be treated."""
    return min(max(hits, 0) * game.options.field_treatment_per_hit, limit)


def begin(game: Game, care: Care) -> None:
    if care.covers is not None:
        losses = recent(game.party[care.patient], game.now)
        game.work[care.id] = care.but(covers=tuple(loss.id for loss in losses))


def finish(game: Game, care: Care) -> None:
    assert care.result
    patient, hits = game.party[care.patient], care.result.positive_hits
    if care.covers is None:
        limit, what = patient.missing, "missing"
        after = restore(game, patient, restored(game, hits, limit))
    else:
        limit = min(sum(loss.amount for loss in patient.losses if loss.id in care.covers), patient.missing)
        what, gained = f"lost in {_lately(game)}", restored(game, hits, limit)
        after = game.put(
            HEALTH.changed(patient, gained).but(losses=mended(patient.losses, gained, care.covers))
        )
    earned = hits * game.options.field_treatment_per_hit
    capped = because(f"{counted(hits, 'Hit')}, limited to the {limit} {what}." if earned > limit else "")
    text = f"{game.person(care.healer).name} treats {patient.name}: {care.result.verdict}."
    conclude(game, care, text, HEALTH.moved(patient, after), capped)
