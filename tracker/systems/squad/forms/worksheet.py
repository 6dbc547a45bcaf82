"""What the worksheets of a Stim Break and a Lockdown share."""

from collections.abc import Mapping, Sequence
from functools import partial
from operator import itemgetter

from tracker.engine.actions import phrases
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import MAX_NUMBER, Json, Step
from tracker.engine.forms.blocks import Choice, Option, Text
from tracker.engine.forms.form import Form
from tracker.engine.simulation.work import claim
from tracker.systems.squad.forms.care_grid import CareGrid
from tracker.systems.squad.forms.cells import number_or_zero
from tracker.systems.squad.forms.engineer_grids import EngineerGrids
from tracker.systems.squad.model import WorkingCampaign
from tracker.systems.squad.rules.armor import RepairRow
from tracker.systems.squad.rules.breaks import CallBreak, sheets_at
from tracker.systems.squad.rules.care_limits import CareRow
from tracker.systems.squad.rules.hits_recovery import Terms
from tracker.systems.squad.sheet import Sheet

_SENTRY = "An automated system"


def overwatch_choice(form: Form, state: WorkingCampaign) -> Choice:
    options = (Option(None, "Nobody"), *phrases.named(state.present()), Option(_SENTRY, _SENTRY))
    return form.choice("overwatch", "Overwatch", options)


def _when_it_starts(form: Form, state: WorkingCampaign, squad: Sequence[Sheet]) -> Mapping[str, Sheet]:
    """The sheets as they will be when the break starts, or as they are now if its start is not yet valid."""
    timing = {key: form.step[key] for key in ("start", "if_busy") if form.step.get(key)}
    if not timing:
        return state.party
    trial: WorkingCampaign = WorkingCampaign(state.system, state.campaign)
    try:
        trial.inputs = step = trial.read(CallBreak, timing)
        return sheets_at(trial, claim(trial, squad, "who", step.start))
    except Refusal:
        return state.party


def grids(form: Form, state: WorkingCampaign, terms: Terms) -> EngineerGrids:
    members = phrases.taking_part(form, state)
    then = _when_it_starts(form, state, [sheet for tick, sheet in members if tick.value])
    everyone = [(tick, then[sheet.id]) for tick, sheet in members]
    squad = [sheet for tick, sheet in everyone if tick.value]
    care, gear = CareGrid(form, state, terms, squad), EngineerGrids(form, state, terms, squad)
    care.show(everyone)
    gear.repairs(squad, care.after)
    if (last := form.get("_suggested")) and _adds_nothing(last):
        form.say(Text("Suggest found nothing to add, with the crew, time and stock that it had.", "muted"))
    suggest = partial(_suggested, form, state, terms, squad)
    form.buttons += [
        form.button("Suggest a plan", suggest, "Keep your picks and fill in the rest", "Ctrl+G"),
        form.button(
            "Use no items",
            partial(suggest, use_items=False),
            "Suggest a plan that spends no stock",
            "Ctrl+Shift+G",
        ),
    ]
    form.shows_results = True
    return gear


def _picks(form: Form, key: str, identity: Sequence[str]) -> list[Step]:
    """That grid's rows with only the cells that the GM filled in, leaving out those of an earlier suggestion."""
    identify = itemgetter(*identity)
    earlier = {identify(row): row for row in form.under("_suggested").get(key, ())}
    rows = []
    for row in form.step.get(key, ()):
        suggested = earlier.get(identify(row), {})
        if picked := {
            cell: value
            for cell, value in row.items()
            if cell not in identity and value != suggested.get(cell)
        }:
            rows.append(row if key == "repairs" else {"who": row["who"], **picked})
    return rows


def _suggested(
    form: Form, state: WorkingCampaign, terms: Terms, squad: Sequence[Sheet], *, use_items: bool = True
) -> Mapping[str, Json]:
    from tracker.systems.squad.suggest.filling import fill_in

    picked = {row["who"]: row for row in _picks(form, "care", ["who"])}
    chosen = [
        RepairRow(**row)
        for row in _picks(form, "repairs", ["who", "armor", "damage_type"])
        if 0 < number_or_zero(row["amount"]) <= MAX_NUMBER
    ]
    care, repairs = fill_in(
        state, terms, squad, [CareRow(**row) for row in picked.values()], chosen, use_items=use_items
    )
    cells = [row.model_dump(mode="json", exclude_defaults=True) for row in care]
    if state.options.lockdown_wounds == 1:
        cells = [row | ({"remove": row["remove"][0]} if "remove" in row else {}) for row in cells]
    ours = [row | {cell: None for cell in picked.get(row["who"], ()) if cell != "who"} for row in cells]
    mended = [row.model_dump(mode="json") for row in repairs]
    return {"care": cells, "repairs": mended, "_suggested": {"care": ours, "repairs": mended[len(chosen) :]}}


def _adds_nothing(suggested: Mapping[str, list[Step]]) -> bool:
    cells = (value for row in suggested["care"] for cell, value in row.items() if cell != "who")
    return not suggested["repairs"] and not any(cells)
