"""The R&R worksheet, and the dialog that credits rest which was already taken."""

from collections.abc import Sequence

from tracker.engine.actions import phrases
from tracker.engine.api.action import Action
from tracker.engine.api.work_kind import WorkKind
from tracker.engine.base.wording import capitalised, counted
from tracker.engine.forms.blocks import Row, Text, Tick
from tracker.engine.forms.form import Form
from tracker.systems.squad.forms.cells import (
    budget,
    compact_grid,
    hits_result,
    length_in,
    number_or_zero,
    weapons_by_key,
)
from tracker.systems.squad.model import WorkingCampaign
from tracker.systems.squad.rules import r_and_r
from tracker.systems.squad.rules.catch_up import CatchUp, catch_up
from tracker.systems.squad.rules.gear import percent
from tracker.systems.squad.rules.r_and_r import after_r_and_r, cleared
from tracker.systems.squad.rules.stock import free_cores
from tracker.systems.squad.sheet import Sheet


def _r_and_r_form(form: Form, state: WorkingCampaign) -> None:
    takes, days = length_in(form, "days", state.options.r_and_r_takes)
    form.say("For", takes, f"{days} from".lstrip(), *phrases.starting(form, state))
    form.act, form.shows_results = "Take R&R", True
    everyone = phrases.taking_part(form, state)
    rows = [_soldier(state, tick, sheet) for tick, sheet in everyone]
    compact_grid(form, "Recovery", ("Soldier", "HITS", "Psych", "Cleared"), rows)
    _upgrades(form, state, [sheet for tick, sheet in everyone if tick.value])
    _purchases(form, state)


def _soldier(state: WorkingCampaign, tick: Tick, sheet: Sheet) -> Row:
    if not tick.value:
        return Row((tick, None, None, Text("Not taking part", "muted")))
    after = after_r_and_r(state, sheet)
    psych = Text(f"{sheet.psych} → {after.psych}", "good") if sheet.psych else None
    if sheet.psych and after.psych == sheet.psych:
        mindless = not (after.number("willpower") or after.number("harmony"))
        psych = Text(f"Stays {sheet.psych}{': no Willpower or Harmony' * mindless}", "warning")
    wounds = [counted(len(sheet.injuries), "Wound")] if sheet.injuries else []
    exhaustion = [f"Exhaustion {sheet.exhaustion}"] if sheet.exhaustion else []
    gone = Text(capitalised(", ".join((*wounds, *exhaustion, *cleared(sheet)))) or "Nothing", "muted")
    return Row((tick, hits_result(sheet, after), psych, gone))


def _upgrades(form: Form, state: WorkingCampaign, squad: Sequence[Sheet]) -> None:
    rows, cores, most = [], 0, state.options.most_accuracy
    for sheet, weapon in weapons_by_key(squad).values():
        if weapon.familiarity < state.options.upgrade_familiarity or weapon.accuracy >= most:
            continue
        row, name = form.row("upgrades", who=sheet.id, weapon=weapon.id), f"{sheet.name}'s {weapon.name}"
        to = row.number("to", f"New accuracy of {name}", hint=f"up to {most}")
        if to.value is None:
            row.drop()
        gain = max(number_or_zero(to.value) - weapon.accuracy, 0) if to.value else 0
        cost = gain * state.options.upgrade_cores
        cores += cost
        rows.append(Row((name, percent(weapon.accuracy), to, Text(counted(cost, "core"), "muted")), row.path))
    budgets = [budget("Cores", cores, free_cores(state))]
    compact_grid(form, "Upgrades", ("Weapon", "Accuracy", "Upgrade to %", "Cost"), rows, budgets)


def _purchases(form: Form, state: WorkingCampaign) -> None:
    """Two items to a row, so that a long stock list stays on the screen."""
    bought = form.under("purchases")
    cells = [
        (f"{item.name} ({item.count} in stock)", bought.number(item.id, f"{item.name} to buy", hint="0"))
        for item in state.campaign.stock
    ]
    pairs = zip(cells[::2], [*cells[1::2], (None, None)], strict=False)
    compact_grid(
        form, "Purchases", ("Item", "Buy", "Item", "Buy"), [Row((*left, *right)) for left, right in pairs]
    )


LEAVE = WorkKind("r_and_r", r_and_r.finish, cut_short=r_and_r.cut_short)
R_AND_R = Action(
    "r_and_r", "R&R", r_and_r.CallLeave, r_and_r.call_r_and_r, _r_and_r_form,
    scope="party", key="R", verbs=("leave", "downtime"), button=True, rule="R&R",
)  # fmt: skip


def _catch_up_form(form: Form, state: WorkingCampaign) -> None:
    form.act = "Credit the rest"
    lockdowns = form.number("lockdowns", "Lockdowns", hint="0")
    form.say("The squad has already had", lockdowns, "Lockdowns", aside=form.tick("r_and_r", "And R&R"))
    everyone = phrases.taking_part(form, state)
    rows = [Row((tick, hits_result(sheet, sheet))) for tick, sheet in everyone]
    compact_grid(form, "", ("Soldier", "HITS"), rows)


CATCH_UP = Action("catch_up", "Catch up", CatchUp, catch_up, _catch_up_form, "party", rule="Catching up")
