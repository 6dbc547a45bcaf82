"""The worksheet's Suggest keeps the GM's picks, and is sparing with the stock."""

from hypothesis import given
from hypothesis import strategies as st

from tests.systems.squad.test_suggestion import KINDS, campaigns
from tests.systems.squad.test_worksheets import Dialog
from tests.table import Table


def suggested(dialog, button="Suggest a plan"):
    """Each patient's Medic and items, by name."""
    dialog.press(button)
    assert dialog.proposal.refusal is None
    campaign = dialog.proposal.start.outcome.campaign
    name = {one.id: one.name for one in (*campaign.party, *campaign.stock)}
    return {
        name[care.who]: (name.get(care.by), [name[item] for item in care.items])
        for care in campaign.work[0].care
    }


def test_what_the_gm_chose_stays_and_the_rest_is_filled_in(squad):
    squad.do("damage", who=["Tank", "Ghost"], amount=8)
    dialog = Dialog(squad, "stim_break")
    dialog.choose("Tank's items", "Patch I")
    plan = suggested(dialog)
    assert plan == {"Tank": ("Doc", ["Patch I"]), "Ghost": ("Doc", ["Patch I"])}
    assert suggested(dialog) == plan
    assert suggested(dialog, "Use no items") == {"Tank": ("Doc", ["Patch I"])}


def test_a_suggestion_that_adds_nothing_says_so(squad):
    def says_so():
        return "found nothing to add" in str(dialog.proposal.form.blocks)

    squad.do("damage", who="Tank", amount=8)
    dialog = Dialog(squad, "stim_break")
    assert not says_so()
    assert (suggested(dialog, "Use no items"), says_so()) == ({}, True)
    assert (list(suggested(dialog)), says_so()) == (["Tank"], False)


def test_an_item_that_the_gm_gave_is_not_given_twice(squad):
    squad.do("stock", item="Foam", count=-1)
    squad.do("damage", who=["Tank", "Ghost"], amount=8)
    dialog = Dialog(squad, "stim_break")
    dialog.choose("Ghost's items", "Foam")
    assert suggested(dialog)["Tank"] == ("Doc", ["Patch II"])


def test_a_wound_that_the_gm_picked_gets_its_surgeon(squad):
    for name, secret in (("Leg", False), ("Larva", True)):
        squad.do("wound", who="Tank", name=name, secret=secret)
    dialog = Dialog(squad, "lockdown")
    dialog.choose("Wound of Tank's to remove", "Larva (secret)")
    suggested(dialog)
    assert [(one.name, one.suppressed) for one in dialog.proposal.run.outcome.campaign.party[2].injuries] == [
        ("Leg", True)
    ]


def test_a_repair_that_the_gm_typed_stays_and_the_engineer_s_other_dr_is_shared_out(squad):
    squad.do("damage_armor", who="Tank", damage_type="kinetic", amount=9)
    squad.do("damage_armor", who="Ghost", amount=3)
    dialog = Dialog(squad, "lockdown")
    dialog.set("DR for Ghost's Vest, kinetic", 2)
    dialog.press("Suggest a plan")
    assert [dialog.field(f"DR for {armor}, kinetic").value for armor in ("Tank's Plate", "Ghost's Vest")] == [
        4,
        2,
    ]


def test_lesser_items_go_first_when_they_do_as_much(squad):
    squad.do("stock", item="Gel", heals=2, count=1)
    squad.do("damage", who="Tank", amount=13)  # sleep and Doc's hands give 5, and Doc adds 2 to each item
    assert suggested(Dialog(squad, "lockdown")) == {"Tank": ("Doc", ["Patch II", "Gel"])}
    squad.do("lockdown", suggest=True)  # the step spends the fewest items, as it always has
    assert squad.campaign.work[0].care[0].items == (squad.campaign.stock[2].id,)


def test_a_reserve_is_left_alone_but_the_gm_can_spend_it(squad):
    squad.do("stock", item="Foam", reserve=1)
    squad.do("add", name="Bull", max_hits=25)
    squad.do("damage", who=["Tank", "Bull"], amount=20)
    dialog = Dialog(squad, "stim_break")
    assert sorted(items for _, items in suggested(dialog).values()) == [["Foam"], ["Patch II"]]
    squad.do("stim_break", care=[{"who": who, "items": ["Foam"]} for who in ("Tank", "Bull")])
    assert squad.status["reserves"] == {"Foam": 1}


def test_a_medic_at_0_hits_is_passed_over_unless_the_gm_calls_on_them(squad):
    squad.do("damage", who=["Doc", "Tank"], amount=12)
    dialog = Dialog(squad, "lockdown")
    assert suggested(dialog, "Use no items") == {}
    dialog.choose("Tank's Medic", "Doc")
    assert suggested(dialog, "Use no items")["Tank"] == ("Doc", [])


@given(campaigns(), KINDS, st.integers(0, 3), st.integers(1, 2))
def test_under_any_limits_the_plan_is_accepted_and_pressing_again_changes_nothing(
    campaign, kind, items, most
):
    squad = Table("squad")
    squad.campaign = campaign
    limits = dict.fromkeys(("stim_break_items", "lockdown_items", "stim_break_banes", "medic_hits"), items)
    squad.do("option", **limits, lockdown_wounds=most, stim_break_armors=most, patient_takes=f"{most * 3}h")
    dialog = Dialog(squad, kind)
    plan = suggested(dialog)
    assert suggested(dialog) == plan
