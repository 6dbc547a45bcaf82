"""The R&R worksheet."""

from collections.abc import Sequence

from tracker.engine.action import Action
from tracker.engine.durations import spell
from tracker.engine.forms import phrases
from tracker.engine.forms.blocks import Row, Text, Tick
from tracker.engine.forms.form import Form
from tracker.engine.wording import capitalised, counted
from tracker.engine.work_kind import WorkKind
from tracker.systems.squad.forms.cells import armoury, budget, result, table, whole
from tracker.systems.squad.model import Game
from tracker.systems.squad.rules import r_and_r
from tracker.systems.squad.rules.gear import percent
from tracker.systems.squad.rules.r_and_r import USUAL_LEAVE, cleared, rested
from tracker.systems.squad.rules.stock import free_cores
from tracker.systems.squad.sheet import FULL_FAMILIARITY, MOST_ACCURACY, Sheet


def dialog(form: Form, game: Game) -> None:
    takes = form.duration("takes", "Days", spell(USUAL_LEAVE), unit="days")
    form.say("For", takes, "days from", *phrases.starting(form, game))
    form.act, form.shows_results = "Take R&R", True
    everyone = phrases.taking_part(form, game)
    table(
        form, "Recovery", ("Soldier", "HITS", "Psych", "Cleared"), [_soldier(game, *one) for one in everyone]
    )
    _upgrades(form, game, [sheet for tick, sheet in everyone if tick.value])
    _purchases(form, game)


def _soldier(game: Game, tick: Tick, sheet: Sheet) -> Row:
    if not tick.value:
        return Row((tick, None, None, Text("Not taking part", "muted")))
    after = rested(sheet, game.now)
    psych = Text(f"{sheet.psych} → {after.psych}", "good") if sheet.psych else None
    if sheet.psych and after.psych == sheet.psych:
        psych = Text(f"Stays {sheet.psych}: no Willpower or Harmony", "warning")
    wounds = [counted(len(sheet.injuries), "Wound")] if sheet.injuries else []
    exhaustion = [f"Exhaustion {sheet.exhaustion}"] if sheet.exhaustion else []
    gone = Text(capitalised(", ".join((*wounds, *exhaustion, *cleared(sheet)))) or "Nothing", "muted")
    return Row((tick, result(sheet.hits, after.hits, sheet.max_hits), psych, gone))


def _upgrades(form: Form, game: Game, squad: Sequence[Sheet]) -> None:
    rows, cores = [], 0
    for sheet, weapon in armoury(squad).values():
        if weapon.familiarity < FULL_FAMILIARITY or weapon.accuracy >= MOST_ACCURACY:
            continue
        row, name = form.row("upgrades", who=sheet.id, weapon=weapon.id), f"{sheet.name}'s {weapon.name}"
        to = row.number("to", f"New accuracy of {name}", hint=f"up to {MOST_ACCURACY}")
        if to.value is None:
            row.drop()
        cost = max(whole(to.value) - weapon.accuracy, 0) if to.value else 0
        cores += cost
        rows.append(Row((name, percent(weapon.accuracy), to, Text(counted(cost, "core"), "muted")), row.path))
    budgets = [budget("Cores", cores, free_cores(game))]
    table(form, "Upgrades", ("Weapon", "Accuracy", "Upgrade to %", "Cost"), rows, budgets)


def _purchases(form: Form, game: Game) -> None:
    """Two items to a row, so that a long stock list stays on the screen."""
    bought = form.under("purchases")
    cells = [
        (f"{item.name} ({item.count} in stock)", bought.number(item.id, f"{item.name} to buy", hint="0"))
        for item in game.campaign.stock
    ]
    pairs = zip(cells[::2], [*cells[1::2], (None, None)], strict=False)
    table(form, "Purchases", ("Item", "Buy", "Item", "Buy"), [Row((*left, *right)) for left, right in pairs])


LEAVE = WorkKind("r_and_r", r_and_r.finish, cut_short=r_and_r.cut_short)
R_AND_R = Action(
    "r_and_r", "R&R", r_and_r.CallLeave, r_and_r.call_r_and_r, dialog,
    scope="party", key="R", verbs=("leave", "downtime"), button=True, rule="R&R",
)  # fmt: skip
