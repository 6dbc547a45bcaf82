import pytest

from tracker.engine.simulation.play import apply


def test_a_name_and_max_hits_are_enough(squad):
    squad.do("add", name="Pixel", max_hits=8)
    assert [squad["Pixel"][fact] for fact in ("hits", "fresh", "armor", "weapons")] == [8, 0, [], []]


def test_a_correction_makes_nothing_fresh_and_fresh_is_never_more_than_is_missing(squad):
    squad.do("damage", who="Tank", amount=5)
    squad.do("correct", who="Tank", hits=10)
    assert squad["Tank"]["fresh"] == 5
    squad.do("correct", who="Tank", max_hits=12)
    assert squad["Tank"]["fresh"] == 2
    assert squad.refused("correct", who="Tank", fresh=3).field == ("fresh",)


def test_a_wound_can_be_corrected_and_brought_back(squad):
    squad.do("wound", who="Tank", name="Knee")
    squad.do("catch_up", r_and_r=True)
    squad.do("correct", who="Tank", injury="Knee", healed=False, suppressed=True)
    assert (squad["Tank"]["wounds"], squad["Tank"]["banes"]) == (1, 0)


def test_gear_ids_are_unique_in_the_campaign_whatever_is_given(squad):
    squad.do("add", name="Pixel", max_hits=8, weapons=["Rifle", "Rifle", {"name": "AK-47", "id": "c-1"}])
    ids = [
        gear["id"] for facts in squad.status["party"] for gear in (facts, *facts["weapons"], *facts["armor"])
    ]
    assert len(set(ids)) == len(ids)
    assert "fits more than one" in squad.refused("weapon", who="Pixel", weapon="Rifle", quality=1).reason


def test_editing_armor_keeps_what_was_not_given(squad):
    squad.do("damage_armor", who="Ghost", amount=1)
    squad.do("armor", who="Ghost", armor="Vest", name="Old vest")
    assert [squad["Ghost"]["armor"][0][fact] for fact in ("name", "dr")] == ["Old vest", {"kinetic": 3}]


def test_a_roster_says_in_words_who_is_an_engineer_and_zeros_are_no_medic(squad):
    squad.do("add", name="Pixel", max_hits=8, engineer="quick repair", medic={"tier": 0, "rank": 0})
    assert squad.described("Pixel").stats == "Engineer with Quick Repair"


def test_stock_is_added_to_and_an_item_at_0_stays_listed(squad):
    squad.do("stock", item="foam", count=3)
    squad.do("stock", item="Kit", count=-2)
    assert squad.status["stock"] == {"Patch I": 4, "Patch II": 4, "Foam": 5, "Kit": 0}


def test_the_game_s_own_hot_patch_heals_1(squad):
    squad.do("stock", item="Hot Patch I", count=1)
    assert squad.campaign.stock[-1].heals == 1


@pytest.mark.parametrize(
    ("action", "inputs", "says"),
    [
        ("stock", {}, "Name an item"),
        ("stock", {"item": "Tea"}, "how many HITS"),
        ("stock", {"item": "Tea", "heals": 1, "repairs": 1, "damage_type": "acid"}, "either heals"),
        ("stock", {"item": "Tape", "repairs": 4, "damage_type": "acid"}, "at most 3"),
        ("stock", {"item": "Tape", "repairs": 1}, "which damage type"),
        ("stock", {"item": "Foam", "count": -3}, "only 2"),
        ("stock", {"item": "Foam", "name": "kit"}, "already has"),
        ("stock", {"cores": -4}, "only 3"),
        ("project", {"name": "APC", "lockdowns": 2, "done": 3}, "only 2"),
        ("specialist", {"name": "Okoro"}, "a Medic or an Engineer"),
        (
            "armor",
            {"who": "Doc", "name": "Vest", "ratings": [{"damage_type": "a", "maximum": 1, "current": 2}]},
            "above",
        ),
        (
            "correct",
            {"who": "Doc", "armor": [{"name": "Vest", "dr": {"a": 1}, "lost": {"b": 1}}]},
            "lost more",
        ),
    ],
)
def test_nonsense_is_refused_with_its_cause(squad, action, inputs, says):
    assert says in squad.refused(action, anyway=True, **inputs).reason


def test_the_stock_shows_what_a_break_has_set_aside(squad):
    squad.do("damage", who="Tank", amount=5)
    squad.do("stim_break", care=[{"who": "Tank", "items": ["Foam"]}])
    cards = squad.system.shared.describe(squad.state)[0].cards
    assert [card.title for card in cards if card.note] == ["2 × Foam"]


def test_rows_of_stock_come_to_what_single_steps_would(squad):
    rows = [
        {"item": "Gel I", "heals": 1, "count": 1},
        {"item": "GEL i", "count": 2},
        {"item": "Foam", "name": "Spray"},
        {"item": "Foam", "heals": 4},
        {"item": "Patch I", "remove": True},
        {"item": "Gel II", "heals": 2},
    ]
    singly = apply(squad.system, squad.campaign, [{"do": "stock", **row} for row in rows])
    together = squad.do("stock", rows=rows)
    assert (together.campaign.stock, together.warnings) == (singly.campaign.stock, singly.warnings)
    assert [(item.name, item.count) for item in together.campaign.stock] == [
        *(("Patch II", 4), ("Spray", 2), ("Kit", 2), ("Gel I", 3), ("Foam", 0), ("Gel II", 0))
    ]
