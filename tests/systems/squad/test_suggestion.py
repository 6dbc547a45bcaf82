from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.suggest_quality import exhaustive, random_squad, suggested
from tests.table import SYSTEMS
from tracker.engine.simulation.play import apply

SYSTEM = SYSTEMS["squad"]
KINDS = st.sampled_from(["stim_break", "lockdown"])


@st.composite
def campaigns(draw):
    """Squads with every kind of hurt, training and lock."""
    small, types = st.integers(0, 4), st.sampled_from(["a", "A", "b", "c", "d", "e"])
    steps = [{"do": "option", "stim_break_heals_cap": draw(st.sampled_from([False, False, True]))}]
    for number in range(draw(st.integers(0, 6))):
        item = {"type": draw(types), "heals": draw(st.integers(1, 6)), "count": draw(small)}
        steps.append({"do": "stock", "item": f"Item {number}", **item})
    for number in range(draw(st.integers(1, 8))):
        name, most = f"Soldier {number}", draw(st.integers(1, 40))
        missing = draw(st.integers(0, most))
        armor = {"name": "Vest", "dr": {"k": 8, "e": 4}, "lost": {"k": 2 * draw(small), "e": draw(small)}}
        sheet = {
            "max_hits": most,
            "hits": most - missing,
            "fresh": draw(st.integers(0, missing) | st.just(missing)),
            "exhaustion": draw(small),
            "locks": draw(st.lists(types, max_size=2)),
            "medic": draw(st.none() | st.fixed_dictionaries({"tier": small, "rank": st.integers(5, 9)})),
            "engineer": draw(st.sampled_from(["no", "no", "yes", "quick repair"])),
            "armor": [armor] * draw(st.integers(0, 2)),
        }
        steps.append({"do": "add", "name": name, **sheet})
        wounds = draw(st.lists(st.booleans(), max_size=2))
        steps += [{"do": "wound", "who": name, "suppressed": suppressed} for suppressed in wounds]
    return apply(SYSTEM, SYSTEM.models.campaign(name="Test"), steps).campaign


def book(campaign, kind, **inputs):
    return apply(SYSTEM, campaign, [{"do": kind, "suggest": True, "overwatch": "A drone", **inputs}])


def total_hits(campaign):
    return sum(
        sheet.hits for sheet in apply(SYSTEM, campaign, [{"do": "advance", "by": "6h"}]).campaign.party
    )


@given(campaigns(), KINDS, st.booleans(), st.booleans())
def test_a_suggested_plan_is_accepted_with_nothing_wasted_and_fills_in_no_roll(
    campaign, kind, items, facility
):
    outcome = book(campaign, kind, use_items=items, **({"facility": facility} if kind == "lockdown" else {}))
    (work,) = outcome.campaign.work
    warnings = [text for text in outcome.warnings if not text.endswith(" at 0 HITS.")]
    assert (warnings, work.weapon_work) == ([], ())
    assert items or not any(care.items for care in work.care)


@given(campaigns(), KINDS)
def test_leaving_out_any_suggested_item_restores_fewer_hits(campaign, kind):
    booked = book(campaign, kind).campaign
    (work,), with_all = booked.work, total_hits(booked)
    for care in work.care:
        for item in care.items:
            fewer = care.replace(items=tuple(other for other in care.items if other != item))
            plan = work.replace(care=tuple(fewer if other is care else other for other in work.care))
            assert total_hits(booked.replace(work=(plan,))) < with_all


@given(campaigns(), KINDS)
def test_the_party_s_order_does_not_change_the_plan(campaign, kind):
    turned = campaign.replace(party=campaign.party[::-1])
    assert book(campaign, kind).campaign.work[0].jobs == book(turned, kind).campaign.work[0].jobs


@pytest.mark.parametrize("kind", ["stim_break", "lockdown"])
def test_on_small_squads_it_matches_an_exhaustive_search(kind):
    random = Random(4)
    for _ in range(25):
        campaign = random_squad(random, random.randint(2, 5), 3, 2)
        assert suggested(campaign, kind) == exhaustive(campaign, kind)


def test_eighty_soldiers_get_every_removal_and_most_of_the_stock_is_put_to_use():
    campaign = random_squad(Random(80), 80, 6, 8)
    surgeons = sum(sheet.medic.rank >= 8 for sheet in campaign.party if sheet.medic)
    removed, _, items = suggested(campaign, "lockdown")
    assert removed == min(6 * surgeons, sum(bool(sheet.injuries) for sheet in campaign.party))
    assert -items > 0.8 * sum(item.count for item in campaign.stock)


def run(squad, kind, **inputs):
    squad.do(kind, suggest=True, **inputs)
    squad.do("advance", by="6h")


def test_a_wound_removed_outranks_hits(squad):
    for number in range(6):
        squad.do("add", name=f"Recruit {number}", max_hits=20, hits=1)
    squad.do("wound", who="Ghost")
    run(squad, "lockdown", use_items=False)
    assert squad["Ghost"]["wounds"] == 0
    assert sorted(squad[f"Recruit {number}"]["hits"] for number in range(6)) == [3, 6, 6, 6, 6, 6]


def test_a_tie_goes_to_the_worst_hurt(squad):
    for name in ("Patch I", "Patch II", "Foam"):
        squad.do("stock", item=name, remove=True)
    squad.do("stock", item="Last patch", heals=1, count=1)
    squad.do("damage", who=["Tank", "Ghost", "Wrench"], amount=6)
    run(squad, "stim_break")
    assert [squad[name]["hits"] for name in ("Tank", "Ghost", "Wrench")] == [19, 6, 4]


def test_the_weakest_item_that_is_enough_is_the_one_spent(squad):
    squad.do("damage", who="Ghost", amount=3)
    run(squad, "stim_break")
    assert squad.status["stock"] == {"Patch I": 3, "Patch II": 4, "Foam": 2, "Kit": 2}


def test_dr_goes_to_the_most_damaged_armor(squad):
    squad.do("damage_armor", who="Ghost", amount=4)
    squad.do("damage_armor", who="Tank", damage_type="kinetic", amount=2)
    squad.do("damage_armor", who="Tank", damage_type="energy", amount=3)
    run(squad, "lockdown")
    assert [squad[who]["armor"][0]["dr"] for who in ("Tank", "Ghost")] == [
        {"kinetic": 12, "energy": 6},
        {"kinetic": 1},
    ]


def test_spare_hours_go_to_banes_and_exhaustion_and_the_med_bay_removes_wounds(squad):
    squad.do("wound", who="Tank", name="Knee")
    squad.do("wound", who="Tank", name="Hand")
    squad.do("afflict", who="Ghost", exhaustion=2)
    run(squad, "lockdown", facility=True)
    assert (squad["Tank"]["wounds"], squad["Tank"]["banes"], squad["Ghost"]["exhaustion"]) == (1, 0, 0)


def test_an_item_that_would_do_as_much_for_either_goes_to_the_worse_hurt_not_the_wounded(squad):
    for name in ("Patch I", "Patch II", "Foam"):
        squad.do("stock", item=name, remove=True)
    squad.do("stock", item="Last patch", heals=1, count=1)
    squad.do("add", name="Sarge", max_hits=25, hits=2)
    squad.do("damage", who="Tank", amount=15)
    squad.do("wound", who="Tank")
    run(squad, "lockdown")
    assert (squad["Sarge"]["hits"], squad["Tank"]["hits"]) == (2 + 5 + 3, 10 + 5)
