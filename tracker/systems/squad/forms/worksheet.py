"""What the worksheets of a Stim Break and a Lockdown share."""

from collections.abc import Mapping, Sequence
from functools import partial

from tracker.engine.forms import phrases
from tracker.engine.forms.blocks import Choice, Option
from tracker.engine.forms.form import Form
from tracker.engine.refusal import Refusal
from tracker.engine.values import Json
from tracker.engine.work import claim
from tracker.systems.squad.forms.care_grid import CareGrid
from tracker.systems.squad.forms.engineer_grids import EngineerGrids
from tracker.systems.squad.model import Crew, Game
from tracker.systems.squad.rules.breaks import CallBreak, sheets_at
from tracker.systems.squad.rules.hits_recovery import Terms
from tracker.systems.squad.sheet import Sheet
from tracker.systems.squad.suggest.plan import suggest_care, suggest_repairs

_SENTRY = "An automated system"


def overwatch_choice(form: Form, game: Game) -> Choice:
    options = (Option(None, "Nobody"), *phrases.named(game.present()), Option(_SENTRY, _SENTRY))
    return form.choice("overwatch", "Overwatch", options)


def _when_it_starts(form: Form, game: Game, squad: Sequence[Sheet]) -> Mapping[str, Sheet]:
    """The sheets that the break will find. While it has no start that can be read, they are today's."""
    timing = {key: form.step[key] for key in ("start", "if_busy") if form.step.get(key)}
    if not timing:
        return game.party
    trial: Game = Game(game.system, game.campaign)
    try:
        trial.inputs = step = trial.read(CallBreak, timing)
        return sheets_at(trial, claim(trial, squad, "who", step.start))
    except Refusal:
        return game.party


def grids(form: Form, game: Game, terms: Terms) -> EngineerGrids:
    members = phrases.taking_part(form, game)
    then = _when_it_starts(form, game, [sheet for tick, sheet in members if tick.value])
    everyone = [(tick, then[sheet.id]) for tick, sheet in members]
    squad = [sheet for tick, sheet in everyone if tick.value]
    care, gear = CareGrid(form, game, terms, squad), EngineerGrids(form, game, terms, squad)
    care.show(everyone)
    gear.repairs(squad, care.after)
    suggest = partial(_suggested, form, game, terms, squad)
    form.buttons += [
        form.button(
            "Suggest a plan", suggest, "Most Wounds removed, then most HITS, then fewest items", "Ctrl+G"
        ),
        form.button(
            "Use no items",
            partial(suggest, use_items=False),
            "Suggest a plan that spends no stock",
            "Ctrl+Shift+G",
        ),
    ]
    form.shows_results = True
    return gear


def _suggested(
    form: Form, game: Game, terms: Terms, squad: Sequence[Sheet], *, use_items: bool = True
) -> Mapping[str, Json]:
    """An outsider may not be within reach, so the plan calls only on those whom the worksheet already does."""
    rows = (*form.step.get("care", ()), *form.step.get("repairs", ()))
    called = {row.get("medic") or row.get("engineer") for row in rows}
    crew: list[Crew] = [*squad, *(outsider for outsider in game.campaign.outsiders if outsider.id in called)]
    care = suggest_care(game, terms, squad, crew, use_items=use_items)
    repairs = suggest_repairs(terms, squad, crew)
    return {
        "care": [row.model_dump(mode="json", exclude_defaults=True) for row in care],
        "repairs": [row.model_dump(mode="json") for row in repairs],
    }
