"""The Healing check. It takes no time, and keeps the days already rested."""

from tracker.engine.base.values import Label, Ref
from tracker.engine.model.inputs import Helper, Inputs
from tracker.systems.bedrest.model import RESULTS, Game, Healer, Result, Sheet
from tracker.systems.bedrest.wording import COMPLICATIONS, changes, reasons, with_wounds


class Treat(Inputs):
    healer: Helper
    who: Ref
    result: Result
    note: Label = ""
    """A complication, in the GM's words."""


def nothing_to_treat(game: Game, sheet: Sheet) -> str:
    """Why a Healing check is of no use, or an empty string."""
    if sheet.unchecked:
        return ""
    if not sheet.injuries:
        return f"{sheet.name} has no wound."
    return f"Each of {sheet.name}'s wounds has had its Healing check, and there is no second try."


def treat(game: Game, step: Treat) -> None:
    healer, before = game.helper(step.healer, Healer), game.character(step.who)
    game.rule(before.unchecked, nothing_to_treat(game, before), "who")
    failed = [wound for wound in before.injuries if wound.treatment == "failure"]
    # A second try that the GM allows goes to the wounds that failed, and can only better the others.
    improvable = before.injuries if step.result == "total" else ()
    covered = [wound.but(treatment=step.result) for wound in before.unchecked or failed or improvable]
    after = game.put(before.with_changed(covered))
    patient = "their own wounds" if healer.id == before.id else before.name
    game.log(
        f"{healer.name} treats {patient}: {RESULTS[step.result]}.",
        *changes(game, before, after),
        *reasons(game, after, covered),
        ("warning", COMPLICATIONS) if step.result == "failure" and not step.note else None,
        ("warning", f"Complication: {step.note}") if step.note else None,
        about=[*with_wounds(after), healer],
    )
