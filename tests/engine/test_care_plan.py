"""The care plan without its widgets: what it proposes, and what carrying it out does."""

from random import Random

import pytest

from benchmarks.care_quality import times_best
from tests.table import SYSTEMS, Table
from tracker.engine.actions.care.step import care_rules
from tracker.engine.base.dice import Dice
from tracker.engine.base.odds import added, rolled
from tracker.engine.entry.proposal import Proposal
from tracker.engine.forms.blocks import Typed
from tracker.session.samples import sample_steps

SURGERY = {"procedure": "advanced", "to_survive": True, "recovery": "21d"}


def party(*patients, healers=(("Mara", 60),)):
    table = Table("critical")
    for name, skill in healers:
        table.do("add", name=name, max_health=10, first_aid=skill, medicine=skill)
    for name in patients:
        table.do("add", name=name, max_health=10)
    return table


class Plan:
    def __init__(self, table):
        self.table, self.proposal = table, Proposal(table.system, table.campaign, {"do": "care_plan"})

    @property
    def board(self):
        return self.proposal.form.blocks[0]

    def row(self, patient, care=""):
        return next(row for row in self.board.rows if row.patient == patient and row.care.startswith(care))

    def healer(self, patient, care=""):
        choice = self.row(patient, care).healer
        return next(label for value, label in choice.options if value == choice.value)

    def fill(self, patient, care, label, value):
        row = self.row(patient, care)
        field = next(field for field in (row.healer, row.start, *row.rolls) if field and field.label == label)
        self.proposal.edit({field.path: field.read(value) if isinstance(field, Typed) else value})

    def carry_out(self):
        assert self.proposal.main, self.proposal.refusal.reason
        self.table.campaign = self.proposal.main.outcome.campaign


def test_odds_of_two_dice():
    two = added(rolled(Dice(1, 6)), rolled(Dice(1, 6)))
    assert two.chance_of_at_most(4) == pytest.approx(6 / 36)
    assert (rolled(Dice(999, 9999)).lowest, rolled(Dice(999, 9999)).highest) == (999, 999 * 9999)


def test_a_window_is_not_hidden_behind_a_surgery():
    table = party("Dov")
    table.do("damage", who="Dov", amount=6)
    table.do("injure", who="Dov", name="Lung", timer="10m", **SURGERY)
    assert [(row.care, row.by, row.loss.text) for row in Plan(table).board.rows] == [
        ("Stabilization for Lung", "08:10", "or dies"),
        ("Advanced Treatment for Lung", "in 1d6 hours", "or dies"),
        ("Field Treatment", "09:00", "or 6 Health must wait for rest"),
    ]


def test_no_roll_is_assumed():
    table = party("Dov")
    table.do("injure", who="Dov", name="Lung", timer="10m", **SURGERY)
    plan = Plan(table)
    assert plan.proposal.main is None
    assert all(field.value is None for row in plan.board.rows for field in row.rolls)
    assert plan.row("Dov", "Advanced").verdict.text == "58% in time"  # 21 of the 36 pairs of dice


def test_the_hours_that_stabilization_gives_set_the_odds_of_surgery():
    table = party("Dov")
    table.do("injure", who="Dov", name="Lung", timer="10m", **SURGERY)
    plan = Plan(table)
    plan.fill("Dov", "Stabilization", "Hits", "1")
    plan.fill("Dov", "Stabilization", "Hours", "2")
    assert plan.row("Dov", "Advanced").by == "10:00"
    assert plan.row("Dov", "Advanced").verdict.text == "33% in time"
    plan.fill("Dov", "Stabilization", "Result", False)
    assert plan.row("Dov", "Advanced").verdict.text == "Waits for Stabilization for Lung"
    assert [step["do"] for step in plan.proposal.form.step["treatments"]] == ["stabilize"]


def test_a_life_comes_before_a_window_unless_there_is_time_for_both():
    for hours, first in (("6h", "Dov"), ("7h", "Ilse")):
        table = party("Dov", "Ilse")
        table.do("injure", who="Dov", name="Lung", timer=hours, stabilized=True, **SURGERY)
        table.do("damage", who="Ilse", amount=10)
        assert Plan(table).board.lanes[0].bars[0].patient == first


def test_the_best_healer_takes_the_gravest_case_and_the_other_works_meanwhile():
    table = party("Dov", "Ilse", healers=(("Tam", 40), ("Mara", 60)))
    table.do("injure", who="Dov", name="Lung", timer="9h", stabilized=True, **SURGERY)
    table.do("injure", who="Ilse", name="Arm", treatment_required=True, recovery="9d")
    assert (Plan(table).healer("Dov"), Plan(table).healer("Ilse")) == ("Mara", "Tam")


def test_where_nobody_can_be_in_time_it_says_so_and_offers_an_outsider():
    table = party("Dov", "Ilse")
    for name in ("Dov", "Ilse"):
        table.do("injure", who=name, name="Lung", timer="90m", stabilized=True, **SURGERY)
    plan = Plan(table)
    assert plan.board.alerts[0].text.startswith("Nobody can be in time. Ilse: Advanced Treatment")
    plan.proposal.edit(plan.board.outside_help.change())
    for name in ("Dov", "Ilse"):
        plan.fill(name, "", "Hours", "1")
        plan.fill(name, "", "Result", True)
    plan.carry_out()
    assert [table[name]["injuries"][0]["deadline"] for name in ("Dov", "Ilse")] == [None, None]


def test_a_need_that_a_better_chance_crowds_out_is_left_out():
    table = party("Dov", "Ilse")
    table.do("option", advanced_treatment_hours="1d2 + 3")
    for name, recovery in (("Dov", "4h"), ("Ilse", "5h")):
        table.do("injure", who=name, name="Leg", procedure="advanced", consequence="Limp", recovery=recovery)
    plan = Plan(table)
    assert [row.verdict.text for row in plan.board.rows] == ["Nobody can be in time", "In time"]


def test_a_length_that_is_too_long_can_be_corrected():
    table = party("Dov")
    table.do("injure", who="Dov", name="Lung", timer="3h", stabilized=True, **SURGERY)
    plan = Plan(table)
    plan.fill("Dov", "", "Hours", "5")
    assert plan.board.alerts[0].text.startswith("It would be too late.")
    plan.fill("Dov", "", "Hours", "2")
    assert (plan.board.alerts, plan.row("Dov").verdict.text) == ((), "In time")


def test_the_last_supplies_go_to_the_surgery():
    table = party("Dov", "Ilse")
    table.do("counter", name="Kits", value=1)
    table.do("option", supplies_counter="Kits")
    table.do("injure", who="Dov", name="Lung", timer="9h", stabilized=True, **SURGERY)
    table.do("injure", who="Ilse", name="Arm", treatment_required=True, recovery="9d")
    table.do("damage", who="Ilse", amount=3)
    plan = Plan(table)
    plan.fill("Dov", "", "Hours", "2")
    plan.fill("Ilse", "Field", "Minutes", "2")
    assert plan.row("Ilse", "Treatment").verdict.text == "Not enough Kits"
    assert plan.board.budgets[0].text == "Kits: uses 1 of 1"
    assert {step["do"]: step["supplies"] for step in plan.proposal.start.steps[0]["treatments"]} == {
        "field_treatment": False,
        "advanced_treatment": True,
    }


def test_the_clock_stops_at_a_failure_that_was_given_in_advance():
    table = party("Dov", "Ilse", healers=(("Tam", 40), ("Mara", 60)))
    for name, timer in (("Dov", "4h"), ("Ilse", "6h")):
        table.do("injure", who=name, name="Lung", timer=timer, stabilized=True, **SURGERY)
    plan = Plan(table)
    for name, hours, success in (("Dov", "1", False), ("Ilse", "5", True)):
        plan.fill(name, "", "Hours", hours)
        plan.fill(name, "", "Result", success)
    plan.carry_out()
    assert table.status["now"] == "Day 1 09:00:00"


def test_the_gm_can_move_a_row_and_leave_one_out():
    table = party("Dov", "Ilse", "Bram")
    for name, amount in (("Dov", 5), ("Ilse", 4), ("Bram", 3)):
        table.do("damage", who=name, amount=amount)
    plan = Plan(table)
    plan.fill("Bram", "", "Start", -1)
    plan.fill("Ilse", "", "Healer", "")
    assert [bar.patient for bar in plan.board.lanes[0].bars] == ["Bram", "Dov"]


def test_three_tiers_counts_sp_and_leaves_a_grave_injury_to_a_professional():
    table = Table("tiered")
    table.do("add", name="Mara", max_vitality=20, max_sp=5, sp=1, level=7)
    for name in ("Dov", "Ilse"):
        table.do("add", name=name, max_vitality=20, vitality=0)
    table.do("injure", who="Dov", name="Skull", tier="grave")
    plan = Plan(table)
    assert plan.board.alerts[0].text.startswith("It takes a professional.")
    assert (plan.healer("Dov", "Heal"), plan.row("Ilse").verdict.text) == ("Mara", "Nobody has the SP left")
    plan.proposal.edit({plan.row("Dov", "Professional").healer.path: {}})
    plan.fill("Dov", "Heal", "Study check", "2")
    plan.carry_out()
    assert table["Dov"]["injuries"][0]["treated"]


def test_two_surgeons_do_not_operate_on_each_other_at_once():
    table = party(healers=(("Tam", 40), ("Mara", 60)))
    for name in ("Tam", "Mara"):
        table.do("injure", who=name, name="Hand", procedure="advanced", consequence="Stiff", recovery="9d")
    plan = Plan(table)
    assert (plan.healer("Tam"), plan.healer("Mara")) == ("Mara", "Nobody")
    assert plan.row("Mara").verdict.text == "Waits for Mara to finish treating the others"


def test_a_deadline_that_no_healer_can_meet_is_told_and_not_run_past():
    table = Table("basic")
    for name in ("Mara", "Dov", "Pell"):
        table.do("add", name=name)
    table.do("damage", who="Pell", amount=99)
    table.do("advance", by="55m")
    table.do("add_injury", who="Dov", kind="injury")
    plan = Plan(table)
    assert "Pell: Dying turns fatal, at 09:00" in plan.board.alerts[0].text
    assert plan.proposal.passes == ["Pell: Dying turns fatal (09:00)"]


def test_a_treatment_must_name_its_healer():
    refusal = party().refused("care_plan", treatments=[{"do": "advance", "by": "1h"}])
    assert refusal.field == ("treatments", 0, "healer")


@pytest.mark.parametrize("game", [game for game in SYSTEMS if care_rules(SYSTEMS[game])])
@pytest.mark.parametrize("seed", range(2))
def test_whatever_is_rolled_the_rules_accept_the_plan(game, seed):
    table, random = Table(game), Random(seed)
    for step in sample_steps(table.system) if table.system.info.sample else ():
        table.do(step["do"], **{key: value for key, value in step.items() if key != "do"})
    plan = Plan(table)
    if not plan.proposal.form.blocks:
        assert plan.proposal.refusal.reason == "Nobody needs care."
        return
    if plan.board.outside_help:
        plan.proposal.edit(plan.board.outside_help.change())
    while blank := next((field for field in plan.proposal.form.required if field.value is None), None):
        if isinstance(blank, Typed):
            shown = blank.dice.roll(random.randint) if blank.dice else random.randint(1, 20)
            value = blank.read(f"{shown} {blank.dice_unit}".strip())
        else:
            value = random.choice(blank.options[1:]).value
        plan.proposal.edit({blank.path: value})
    plan.carry_out()


def test_no_search_saves_more_lives():
    assert times_best(12, seed=7)["lives"] == 12


def test_what_is_allowed_anyway_in_a_plan_is_logged_once():
    table = party("Dov")
    table.do("damage", who="Dov", amount=6)
    table.do("advance", by="2h")
    late = {"do": "field_treatment", "who": "Dov", "healer": "Mara", "takes": "5m"}
    assert table.refused("care_plan", treatments=[late]).overridable
    table.do("care_plan", treatments=[late], anyway=True)
    assert sum("Allowed anyway" in line for line in table.told()) == 1
