import pytest

from tracker.engine.entry.proposal import Proposal
from tracker.engine.forms.blocks import Grid, Text


class Dialog:
    """A dialog without its widgets, filled in by its labels."""

    def __init__(self, table, action, **values):
        self.proposal = Proposal(table.system, table.campaign, {"do": action, **values})

    def field(self, label):
        return next(field for field in self.proposal.form.fields if field.label == label)

    def set(self, label, value):
        self.proposal.edit({self.field(label).path: value})

    def choose(self, label, option):
        self.set(label, next(one.value for one in self.field(label).options if one.label == option))

    def press(self, label):
        self.proposal.edit(next(one for one in self.proposal.form.buttons if one.label == label).change())

    def grid(self, title):
        return next(one for one in self.proposal.form.blocks if isinstance(one, Grid) and one.title == title)

    def budgets(self, title):
        return [badge.text for badge in self.grid(title).budgets]

    def row(self, name):
        return next(row for row in self.grid("Care").rows if row.cells[0].label == name)

    def told(self, name):
        return [cell.text for cell in self.row(name).cells if isinstance(cell, Text)]


@pytest.fixture
def hurt(squad):
    squad.do("damage", who="Tank", amount=20)
    squad.do("damage", who="Ghost", amount=3)
    squad.do("wound", who="Ghost", name="Hand")
    squad.do("damage_armor", who="Tank", damage_type="kinetic", amount=8)
    return squad


def test_a_row_shows_its_result_and_what_the_cap_cut_off(hurt):
    dialog = Dialog(hurt, "lockdown")
    dialog.choose("Tank's Medic", "Doc")
    dialog.set("Tank's items", [item.id for item in hurt.campaign.stock if item.name == "Foam"])
    assert dialog.told("Tank") == [
        "5 → 18 / 25",
        "13 of 13",
        "2 from rest, 3 by hand, 10 from items, 2 for Tier; capped at 13",
    ]
    assert dialog.budgets("Care") == ["Doc: 1 of 6 hours", "Foam: 1 of 2"]


@pytest.mark.parametrize("action", ["stim_break", "lockdown"])
def test_the_rows_of_a_suggested_plan_show_what_lands_and_the_step_suggests_the_same(hurt, action):
    dialog = Dialog(hurt, action)
    dialog.press("Suggest a plan")
    hurt.do(action, suggest=True)
    assert dialog.proposal.start.outcome.campaign.work == hurt.campaign.work
    hurt.do("advance", by="6h")
    for name in ("Tank", "Ghost"):
        assert f"→ {hurt[name]['hits']} /" in dialog.told(name)[0]


def test_use_no_items_replaces_the_plan(hurt):
    dialog = Dialog(hurt, "lockdown")
    dialog.press("Suggest a plan")
    dialog.press("Use no items")
    assert dialog.budgets("Care") == ["Doc: 2 of 6 hours"]


def test_a_refusal_points_at_its_row_though_rows_above_are_empty_and_nothing_typed_is_lost(hurt):
    dialog = Dialog(hurt, "lockdown")
    dialog.set("DR for Tank's Plate, kinetic", 4)
    dialog.choose("Wound of Ghost's to remove", "Hand")
    assert dialog.proposal.refusal.field == (*dialog.row("Ghost").path, "remove")
    dialog.choose("Ghost's Medic", "Doc")
    assert (dialog.proposal.refusal, dialog.budgets("Repairs")) == (None, ["Wrench: 4 of 6 DR"])


def test_a_budget_that_is_overspent_says_so(hurt):
    dialog = Dialog(hurt, "stim_break")
    dialog.set("DR for Tank's Plate, kinetic", 2)
    assert dialog.budgets("Repairs") == ["Wrench: 2 of 1 DR, too many"]


def test_a_suggestion_calls_on_an_outsider_only_if_the_worksheet_does(hurt):
    hurt.do("correct", who="Doc", medic=None)
    hurt.do("specialist", name="Okoro", medic={"tier": 1, "rank": 8})
    dialog = Dialog(hurt, "lockdown")
    dialog.press("Use no items")
    assert dialog.budgets("Care") == ["Okoro: 0 of 6 hours"]
    dialog.choose("Tank's Medic", "Okoro")
    dialog.press("Use no items")
    assert dialog.budgets("Care") == ["Okoro: 2 of 6 hours"]


def test_editing_a_sheet_sends_only_what_changed(hurt):
    hurt.do("afflict", who="Doc", reduction={"attribute": "Wits", "by": 2})
    doc = hurt["Doc"]["id"]
    dialog = Dialog(hurt, "correct", who=doc)
    assert dialog.proposal.form.step == {"who": doc}
    dialog.set("Medic", False)
    dialog.set("Wits reduced by", 1)
    assert dialog.proposal.form.step == {
        "who": doc,
        "medic": None,
        "reductions": [{"attribute": "Wits", "by": 1}],
    }


def test_a_held_roll_opens_as_it_was_given(hurt):
    hurt.do(
        "lockdown",
        weapon_work=[{"engineer": "Wrench", "who": "Tank", "job": "quality", "success": True, "quality": 5}],
    )
    dialog = Dialog(hurt, "correct", who=hurt["Tank"]["id"], work=hurt.campaign.work[0].id)
    assert (dialog.field("Roll").value, dialog.field("New Quality").value) == (True, 5)
    dialog.set("New Quality", 4)
    assert dialog.proposal.start.outcome.campaign.work[0].weapon_work[0].quality == 4


def test_the_worksheet_marks_what_is_secret(squad):
    squad.do("wound", who="Tank", name="Parasite", secret=True)
    squad.do("correct", who="Ghost", secret=True)
    dialog = Dialog(squad, "lockdown")
    assert dialog.field("Wound of Tank's to remove").options[-1].label == "Parasite (secret)"
    assert "Ghost (secret)" in [row.cells[0].label for row in dialog.grid("Care").rows]


def test_a_later_worksheet_starts_from_what_the_work_before_it_leaves(squad):
    squad.do("damage", who="Tank", amount=20)
    squad.do("use_item", who="Tank", item="Patch I")
    squad.do("lockdown")
    dialog = Dialog(squad, "lockdown", start="14:00")
    assert not any("locked" in one.label for one in dialog.field("Tank's items").options)
    shown = [cell.text for cell in dialog.grid("Care").rows[0].cells if isinstance(cell, Text)]
    assert shown[0].startswith("8 → 10")
