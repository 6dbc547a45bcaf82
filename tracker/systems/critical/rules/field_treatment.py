"""Field Treatment: a few minutes and a First Aid test, which restore Health that was lost lately."""

from tracker.engine.journal import because
from tracker.engine.wording import counted
from tracker.engine.work import claim
from tracker.systems.critical.model import HEALTH, Care, Game, Healer, Sheet
from tracker.systems.critical.rules.care import BookCare, book_care, conclude, new_care
from tracker.systems.critical.rules.health import mended, recent, restore, treatable


def field_treatment(game: Game, step: BookCare) -> None:
    healer, patient = game.helper(step.healer, Healer), game.character(step.who)
    start = claim(game, [healer], "healer")
    reason = f"{patient.name} has lost no Health in the past hour that is still untreated."
    in_time = game.rule(treatable(patient, start), reason, "who")
    care = new_care(game, "field_treatment", step, healer.id, patient.id, start)
    book_care(game, care if in_time else care.but(covers=None), patient.name)


def nothing_treatable(game: Game, sheet: Sheet) -> str:
    return "" if treatable(sheet, game.now) else f"{sheet.name} has lost no Health in the past hour."


def restored(hits: int, limit: int) -> int:
    """Each positive Hit restores 1 Health, up to what can be treated."""
    return min(max(hits, 0), limit)


def begin(game: Game, care: Care) -> None:
    if care.covers is not None:
        losses = recent(game.party[care.patient].losses, game.now)
        game.work[care.id] = care.but(covers=tuple(loss.id for loss in losses))


def finish(game: Game, care: Care) -> None:
    assert care.result
    patient, hits = game.party[care.patient], care.result.positive_hits
    if care.covers is None:
        limit, what = patient.missing, "missing"
        after = restore(game, patient, restored(hits, limit))
    else:
        limit = sum(loss.amount for loss in patient.losses if loss.id in care.covers)
        what, gained = "lost in the past hour", restored(hits, limit)
        after = game.put(
            HEALTH.changed(patient, gained).but(losses=mended(patient.losses, gained, care.covers))
        )
    capped = because(f"{counted(hits, 'Hit')}, limited to the {limit} {what}." if hits > limit else "")
    text = f"{game.person(care.healer).name} treats {patient.name}: {care.result.verdict}."
    conclude(game, care, text, HEALTH.moved(patient, after), capped)
